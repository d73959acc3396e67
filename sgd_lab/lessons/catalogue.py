"""The lessons, read from their files in the order of the files' names."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl


@dataclass(frozen=True)
class Step:
    """Settings are spelled as in a link, and each adds to those before it in the lesson."""

    question: str
    after: str  # the settings that answer it
    explanation: str
    checks: list[str]  # its claims as Python expressions, which the tests hold against the run
    before: str = ""  # the settings on show while the class predicts
    hides: Sequence[str] = ()  # until the answer, besides the verdict and the results: "marks", "optimum"


@dataclass(frozen=True)
class Lesson:
    number: int
    title: str
    page: str
    steps: list[Step]
    unit: str  # neighbours with the same one stand together on the home page

    def link(self, step: int, answered: bool) -> dict[str, str]:
        """The settings of a step, which counts from 1."""
        stages = [text for earlier in self.steps[:step] for text in (earlier.before, earlier.after)]
        return dict(parse_qsl("&".join(filter(None, stages if answered else stages[:-1])), keep_blank_values=True))


def read(path: Path) -> tuple[str, Lesson]:
    number, _, name = path.stem.partition("-")
    content = tomllib.loads(path.read_text(encoding="utf-8"))
    steps = [Step(**step) for step in content["steps"]]
    return name, Lesson(int(number), content["title"], content["page"], steps, content.get("unit", "More lessons"))


LESSONS = dict(map(read, sorted(Path(__file__).parent.glob("*.toml"))))
