"""The kinds of setting. Each reads its value from a link's text, and writes it back."""

import re
from dataclasses import dataclass, field
from typing import Any, ClassVar

from sgd_lab.text import number


@dataclass(frozen=True)
class Setting:
    label: str
    default: Any
    help: str = ""

    def parse(self, text: str) -> Any:
        """The value, or a ValueError that completes the sentence "It must be …"."""
        raise NotImplementedError

    def format(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True, kw_only=True)
class Number(Setting):
    low: float
    high: float
    whole: bool = False
    step: float | None = None  # between the stops of a linear slider

    def parse(self, text: str) -> float:
        text = text.strip().replace("−", "-")
        grouped = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
        try:
            value = float(text.replace(",", "" if grouped else "."))
        except ValueError:
            value = float("nan")
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            raise ValueError(f"a {'whole ' * self.whole}number from {number(self.low)} to {number(self.high)}")
        return int(value) if self.whole else value

    def format(self, value: float) -> str:
        return repr(value).removesuffix(".0").replace("e-0", "e-").replace("e+", "e")


@dataclass(frozen=True, kw_only=True)
class Position(Number):
    """An iteration, or None for the end of the run."""

    def parse(self, text: str) -> Any:
        return None if text == "end" else super().parse(text)


@dataclass(frozen=True)
class Choice(Setting):
    options: dict[str, str] = field(kw_only=True)  # the link's word, and the label

    def parse(self, text: str) -> str:
        if text.lower() not in self.options:
            raise ValueError(f"one of {', '.join(self.options)}")
        return text.lower()


@dataclass(frozen=True)
class Word(Setting):
    """Text whose meaning depends on other settings."""

    def parse(self, text: str) -> str:
        if len(text) > 40:
            raise ValueError("at most 40 characters")
        return text


@dataclass(frozen=True)
class Points(Setting):
    """Drawn points, as in 1.5_-2_A~3_4_B: characters that a link need not escape."""

    MOST: ClassVar = 100
    REACH: ClassVar = 5.0

    def parse(self, text: str) -> tuple[tuple[float, float, str], ...]:
        found = [
            re.fullmatch(r"(-?\d(?:\.\d{1,3})?)_(-?\d(?:\.\d{1,3})?)(?:_([AB]))?", part)
            for part in filter(None, text.split("~"))
        ]
        points = tuple((float(match[1]), float(match[2]), match[3] or "A") for match in found if match)
        if (
            len(points) < len(found)
            or len(points) > self.MOST
            or any(max(abs(x), abs(y)) > self.REACH for x, y, _ in points)
        ):
            raise ValueError(f"at most {self.MOST} points such as 1.5_-2_A~3_4_B, each within {self.REACH:g} of 0")
        return points

    def format(self, value: tuple[tuple[float, float, str], ...]) -> str:
        return "~".join(f"{x:g}_{y:g}_{label}" for x, y, label in value)


@dataclass(frozen=True)
class Flag(Setting):
    def parse(self, text: str) -> bool:
        if text.lower() not in ("1", "true", "on", "0", "false", "off"):
            raise ValueError("on or off")
        return text.lower() in ("1", "true", "on")

    def format(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True, kw_only=True)
class Several(Setting):
    """A tuple of another kind's values, joined by commas."""

    item: Setting
    most: int

    def parse(self, text: str) -> tuple[Any, ...]:
        parts = text.split(",") if text else []
        if len(parts) > self.most:
            raise ValueError(f"a list of at most {self.most:,}")
        try:
            return tuple(self.item.parse(part.strip()) for part in parts)
        except ValueError as error:
            raise ValueError(f"a list with commas, each {error}") from None

    def format(self, value: tuple[Any, ...]) -> str:
        return ",".join(map(self.item.format, value))
