"""What a setting's specification says, and the kinds of setting. Each reads its value from a link's text."""

import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Literal

from sgd_core import formulas
from sgd_lab.text import number

Point = tuple[float, float, str]  # x, y and class


@dataclass(frozen=True)
class Setting:
    label: str
    default: Any
    help: str = ""
    _: KW_ONLY
    # A pin keeps what is about the run. Reset keeps the data and the audience. Compare takes over the data.
    about: Literal["data", "run", "view", "audience"] = "run"
    place: Literal["stage", "top", "sidebar", "data", "more", "heading", "own"] = "own"  # of its control
    applies: Callable[[Any], bool] = lambda settings: True  # otherwise it has no control
    follows: tuple[str, ...] = ()  # a change of any of these gives it up
    resets: tuple[str, ...] = ()  # given up when its control is used, to be replaced by what suits the new value
    reshapes: bool = False  # it changes the rows or the objective, so the optimum must be found afresh
    in_link: Literal["always", "if changed", "never"] = "if changed"  # "always" while it applies
    short: str = ""  # a value in a legend or on a button, such as "K = {}"
    compared: tuple[Any, ...] | None = None  # values for Compare to start from; empty if they depend on the data

    def parse(self, text: str) -> Any:
        """The value, or a ValueError that completes the sentence "It must be …"."""
        raise ValueError("left out of links")

    def format(self, value: Any) -> str:
        return str(value)

    def named(self, value: Any) -> str:
        text = f"{value:,}" if type(value) is int else self.format(value)
        return (self.short or f"{self.label.lower()} {{}}").format(text)


@dataclass(frozen=True, kw_only=True)
class Number(Setting):
    low: float
    high: float
    whole: bool = False
    stops: tuple[float, ...] = ()  # of its slider, unless they depend on the data
    switch: Callable[[Any], float] | None = None  # what a switch takes it to from `low`. Only then has it a slider.

    def is_on(self, value: float) -> bool:
        return value > self.low

    def parse(self, text: str) -> float:
        text = text.strip().replace("−", "-")
        grouped = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
        try:
            value = float(text.replace(",", "" if grouped else "."))
        except ValueError:
            value = float("nan")
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            noun = "whole number" if self.whole else "number"
            raise ValueError(f"a {noun} from {number(self.low)} to {number(self.high)}")
        return int(value) if self.whole else value

    @staticmethod
    def format(value: float) -> str:
        return str(value).removesuffix(".0").replace("e-0", "e-").replace("e+", "e")


@dataclass(frozen=True, kw_only=True)
class Position(Number):
    """An iteration, or None for the end of the run."""

    def parse(self, text: str) -> Any:
        return None if text == "end" else super().parse(text)


@dataclass(frozen=True, kw_only=True)
class Choice(Setting):
    options: Mapping[str, str]  # the link's word, and the label
    is_offered: Callable[[str], bool] = lambda word: True

    def parse(self, text: str) -> str:
        if text.lower() not in self.options:
            raise ValueError(f"one of {', '.join(self.options)}")
        return text.lower()

    def named(self, value: str) -> str:
        return self.short.format(value, label=self.options[value]) if self.short else super().named(value)


@dataclass(frozen=True, kw_only=True)
class Word(Setting):
    """Text whose meaning depends on other settings."""

    longest: int = 40

    def parse(self, text: str) -> str:
        if len(text) > self.longest:
            raise ValueError(f"at most {self.longest} characters")
        return text


class Formula(Setting):
    def parse(self, text: str) -> str:
        formulas.landscape(text.strip())
        return text.strip()


_WORD = Word("", "")


class Points(Setting):
    """Drawn points, as in 1.5_-2_A~3_4_B: characters that a link need not escape."""

    MOST: ClassVar = 100
    REACH: ClassVar = 5.0

    def parse(self, text: str) -> tuple[Point, ...]:
        pattern = r"(-?\d(?:\.\d{1,3})?)_(-?\d(?:\.\d{1,3})?)(?:_([AB]))?"
        found = [re.fullmatch(pattern, part) for part in text.split("~") if part]
        points = tuple((float(match[1]), float(match[2]), match[3] or "A") for match in found if match)
        farthest = max((max(abs(x), abs(y)) for x, y, _ in points), default=0)
        if len(points) < len(found) or len(points) > self.MOST or farthest > self.REACH:
            raise ValueError(f"at most {self.MOST} points such as 1.5_-2_A~3_4_B, each within {self.REACH:g} of 0")
        return points

    def format(self, value: tuple[Point, ...]) -> str:
        return "~".join(f"{x:g}_{y:g}_{label}" for x, y, label in value)


class Flag(Setting):
    def parse(self, text: str) -> bool:
        if text.lower() not in ("1", "true", "on", "0", "false", "off"):
            raise ValueError("on or off")
        return text.lower() in ("1", "true", "on")

    def format(self, value: bool) -> str:
        return "on" if value else "off"


class FlagOrShare(Flag):
    def parse(self, text: str) -> Any:
        if re.fullmatch(r"0?\.[0-9]{1,4}", text) and float(text):
            return float(text)
        try:
            return super().parse(text)
        except ValueError:
            raise ValueError("on, off, or a share such as 0.5") from None

    def format(self, value: Any) -> str:
        return super().format(value) if isinstance(value, bool) else str(value)


@dataclass(frozen=True, kw_only=True)
class Several(Setting):
    """A tuple of another kind's values, joined by commas."""

    most: int
    item: Setting = _WORD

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


@dataclass(frozen=True, kw_only=True)
class Pairs(Setting):
    """A value for each of several names, as in sgd:0.1,adam:0.5."""

    name: Choice
    item: Setting

    def parse(self, text: str) -> tuple[tuple[str, Any], ...]:
        parts = (part.strip().partition(":") for part in text.split(",") if part)
        try:
            return tuple({self.name.parse(name): self.item.parse(value) for name, _, value in parts}.items())
        except ValueError as error:
            raise ValueError(f"a list such as sgd:0.1,adam:0.5, where a part is not {error}") from None

    def format(self, value: tuple[tuple[str, Any], ...]) -> str:
        return ",".join(f"{name}:{self.item.format(each)}" for name, each in value)
