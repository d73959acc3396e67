"""Numbers as people write them: either decimal mark, thousands marks, signs, limits, currency and units."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sgd_core.data.reading.cells import NUMBER_GAPS, Cells, Column, Measure, as_text, holds_numbers, is_gap, matches
from sgd_core.data.reading.units import unit_key

# Every pattern here but the unit's is written so that Python and Arrow read it alike.
CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪฿¢]|USD|EUR|GBP|CHF|INR|zł|Kč|kr\.?|Rs\.?)"
SIGN = rf"(?P<sign>{CURRENCY}|%)"
_WITH_UNIT = r'^(?P<number>[+-]?[\d.,\' ]*\d) ?(?P<unit>[\pL°"][\pL²³/. ]{0,11}|[ck]?m[23])$'
_LIMIT = r"^[<>≤≥]=? ?|(\d)\+( |$)"  # <0.2, 10+
_EXPONENT = r"(?:[eE][+-]?\d{1,3})?"


def _pattern(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{2,3}})*[{thousands} '’]\d{{3}}"  # India groups by two
    return rf"^[+-]?(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+){_EXPONENT}$"


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_PLAIN = re.compile(rf"[+-]?(?:\d+\.?\d*|\.\d+){_EXPONENT}", re.ASCII)
_ANY_NUMBER = re.compile("|".join(_PATTERNS.values()), re.ASCII)
_COULD_BE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_TIDYING = (
    ("−", "-"),
    ("[\u00a0\u202f\u2009]", " "),
    (r"(\d)(?: ?[*#†]+| [bepu]{1,2})$", r"\1"),  # a statistical office's flags
    (_LIMIT, r"\1\2"),
    (rf"^{CURRENCY} *-$|^- *{CURRENCY}$", "0"),
    (rf"^([+(-]?){CURRENCY} ?| ?{CURRENCY}(\)?)$| ?%$", r"\1\2"),
    (r"^(\d[\d.,]*)-$", r"-\1"),
    (r"^\((.*)\)$", r"-\1"),
)
_GAP_SPELLINGS = pa.array({spell(gap) for gap in NUMBER_GAPS for spell in (str.lower, str.upper, str.title)})


def _other(mark: str) -> str:
    return "." if mark == "," else ","


def is_number(cell: str) -> bool:
    if _PLAIN.fullmatch(cell):
        return True
    for pattern, replacement in _TIDYING:
        cell = re.sub(pattern, replacement, cell)
    return bool(_ANY_NUMBER.match(cell))


def whole_if_possible(values: np.ndarray) -> np.ndarray:
    is_whole = values.size and values[0] % 1 == 0 and (np.abs(values) < 2**53).all() and not (values % 1).any()
    return values.astype(np.int64) if is_whole else values


def evident_mark(opening: list[str]) -> str | None:
    """The decimal mark of plain numbers that leave no doubt about it, "" for whole ones, and otherwise None."""
    filled = [cell for cell in map(str.strip, opening) if not is_gap(cell)]
    for cell in filled:
        if not _PLAIN.fullmatch(cell.replace(",", ".")):
            return None
        if ("." in cell or "," in cell) and not _COULD_BE_THOUSANDS.fullmatch(cell):
            return "." if "." in cell else ","
    return "" if filled and not any("." in cell or "," in cell for cell in filled) else None


def plain_numbers(column: Column, mark: str) -> np.ndarray | None:
    """The quick way, for a column of nothing but gaps and bare numbers with this decimal mark. Otherwise None."""
    if not holds_numbers(column) and mark != ".":
        if pc.any(pc.match_substring(column, ".")).as_py():
            return None
        column = pc.replace_substring(column, ",", ".") if mark else column
    try:
        numbers = column.cast(pa.float64(), safe=False)
    except pa.ArrowInvalid:
        trimmed = pc.ascii_trim_whitespace(column)
        try:
            numbers = pc.if_else(pc.is_in(trimmed, _GAP_SPELLINGS), None, trimmed).cast(pa.float64())
        except pa.ArrowInvalid:
            return None
    values = np.concatenate([chunk.to_numpy(zero_copy_only=False) for chunk in numbers.chunks] or [np.empty(0)])
    values[np.isinf(values)] = np.nan
    return values


class Numerals:
    """Trimmed cells, each taken apart into a bare number and its unit."""

    def __init__(self, cells: pa.Array) -> None:
        self.cells = cells
        self.bare, self.is_limit = cells, np.zeros(len(cells), bool)
        self.units, self.unit_codes = [""], np.zeros(len(cells), int)
        if matches(cells, r"[^0-9.,+-]|[+-]$").any():
            self._undress(pc.if_else(matches(cells, "[０-９]"), pc.utf8_normalize(cells, "NFKC"), cells))
        self.valid = {mark: matches(self.bare, pattern) for mark, pattern in _PATTERNS.items()}
        self.is_number = self.valid["."] | self.valid[","]
        self.is_ambiguous = self.valid["."] & self.valid[","] & matches(self.bare, "[.,]")

    def _undress(self, cells: pa.Array) -> None:
        self.is_limit = matches(cells, _LIMIT)
        for pattern, replacement in _TIDYING:
            cells = pc.replace_substring_regex(cells, pattern, replacement)
        parts = pc.extract_regex(cells, _WITH_UNIT)
        self.bare = pc.coalesce(pc.struct_field(parts, "number"), cells)
        units = pc.dictionary_encode(pc.struct_field(parts, "unit").fill_null(""))
        self.units, self.unit_codes = units.dictionary.to_pylist(), np.asarray(units.indices)

    def unit_counts(self, counts: np.ndarray) -> Counter[str]:
        written: Counter[str] = Counter()
        for unit, count in zip(self.units, np.bincount(self.unit_codes, counts * self.is_number), strict=True):
            written[unit] += int(count)
        return +written

    def factors(self, by_unit: dict[str, float]) -> np.ndarray:
        """What each cell's number is to be multiplied by. NaN for a unit that does not convert."""
        return np.array([by_unit.get(unit_key(unit), np.nan) for unit in self.units])[self.unit_codes]

    def mark(self, counts: np.ndarray) -> str | None:
        """The decimal mark that reads more of the cells, if either does."""
        point, comma = (counts[valid].sum() for valid in self.valid.values())
        return None if point == comma else "." if point > comma else ","

    def values(self, mark: str) -> np.ndarray:
        """NaN where a cell is not a number. A cell that only the other mark can read is read with that."""
        result = np.full(len(self.bare), np.nan)
        other = _other(mark)
        for decimal, thousands, chosen in (
            (mark, other, self.valid[mark]),
            (other, mark, self.valid[other] & ~self.valid[mark]),
        ):
            digits = pc.replace_substring_regex(self.bare.filter(chosen), f"[{thousands} '’+]", "")
            result[chosen] = np.asarray(pc.cast(pc.replace_substring(digits, decimal, "."), pa.float64()))
        return result


@dataclass(frozen=True)
class Numbers(Measure):
    """How a column's cells are read as numbers."""

    noun: ClassVar = "number"
    mark: str = "."
    unit: str = ""
    factors: dict[str, float] = field(default_factory=lambda: {"": 1.0})  # from each readable unit to `unit`
    gap_codes: tuple[float, ...] = ()
    signs: tuple[str, ...] = ()  # the currencies, or %, that the training cells had
    is_fractions: bool = False  # bare numbers up to 1, which is how a workbook stores percentages

    def parse(self, numerals: Numerals) -> np.ndarray:
        with np.errstate(over="ignore"):
            values = numerals.values(self.mark) * numerals.factors(self.factors)
        if self.is_fractions:
            values[matches(numerals.cells, "%")] /= 100
        if self.signs:  # another currency is no amount of this one
            values[matches(numerals.cells, SIGN) & ~matches(numerals.cells, "|".join(map(re.escape, self.signs)))] = (
                np.nan
            )
        return np.where(np.isinf(values), np.nan, values)

    def read(self, column: Column) -> np.ndarray:
        values = plain_numbers(column, self.mark)
        if values is None:
            cells = Cells.of(column)
            values = self.parse(Numerals(cells.distinct))[cells.codes]
        return np.where(np.isin(values, self.gap_codes), np.nan, values)

    def write(self, value: float) -> str:
        return f"{value:.10g}".replace(".", self.mark) + (f" {self.unit}" if self.unit else "")

    def gaps_among(self, cells: Cells) -> np.ndarray:
        is_code = np.isin(self.parse(Numerals(cells.distinct)), self.gap_codes)
        return super().gaps_among(cells) | is_code

    def in_doubt(self, column: Column) -> np.ndarray:
        """Cells such as 1.250, in a column whose others are written with the other decimal mark.

        And 0.2 where training had 20%.
        """
        if "%" in self.signs and not matches(as_text(column), "%").any():
            sizes = np.nan_to_num(np.abs(self.read(column)))
            return (sizes > 0) & (sizes.max() <= 1)
        if holds_numbers(column) or not pc.any(pc.match_substring(column, _other(self.mark))).as_py():
            return super().in_doubt(column)
        cells = Cells.of(column)
        numerals = Numerals(cells.distinct)
        return numerals.is_ambiguous[cells.codes] & (numerals.mark(cells.counts) == _other(self.mark))
