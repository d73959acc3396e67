"""Numbers as people write them: either decimal mark, thousands marks, signs, percent and currency."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# Every pattern here is written so that Python and Arrow read it alike.
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪฿¢]|USD|EUR|GBP|CHF|INR|zł|Kč|kr\.?|Rs\.?)"
_DECORATION = rf"{_CURRENCY} ?| ?{_CURRENCY}| ?%$"
_WITH_UNIT = r"^(?P<number>[+-]?[\d.,]*\d)(?P<unit> [A-Za-zµ°][A-Za-z²³/]{0,7}|[kcm]?[gm]|°[CF]?)$"
_EXPONENT = r"(?:[eE][+-]?\d{1,3})?"


def _pattern(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{2,3}})*[{thousands} '’]\d{{3}}"  # India groups by two
    return rf"^[+-]?(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+){_EXPONENT}$"


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
PLAIN = re.compile(rf"[+-]?(?:\d+\.?\d*|\.\d+){_EXPONENT}", re.ASCII)

_TIDYING = (
    ("−", "-"),
    ("[\u00a0\u202f\u2009]", " "),
    (rf"^{_CURRENCY} *-$|^- *{_CURRENCY}$", "0"),
    (_DECORATION, ""),
    (r"^(\d[\d.,]*)-$", r"-\1"),
    (r"^\((.*)\)$", r"-\1"),
)
_ANY_NUMBER = re.compile("|".join(PATTERNS.values()), re.ASCII)

# What stands for a gap. In a column of labels, "none" and the like are labels.
GAPS = frozenset(["", "?", "na", "n/a", "n.a.", "nan", "null", "#n/a", "<na>", "nat", "-", ".", "\\n"])
NUMBER_GAPS = GAPS | {"none", "nil", "missing", "unknown", "--", "---", "..", "...", "–", "—", ":", "nd", "n.d.", "*"}
NUMBER_GAPS |= {"#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!", "inf", "-inf", "+inf", "infinity"}


def is_gap(cell: str) -> bool:
    return cell.lower() in NUMBER_GAPS


def is_number(cell: str) -> bool:
    if PLAIN.fullmatch(cell):
        return True
    for pattern, replacement in _TIDYING:
        cell = re.sub(pattern, replacement, cell)
    return bool(_ANY_NUMBER.match(cell))


def is_unmistakable(cells: list[str]) -> bool:
    """Whether these are plain numbers that mean the same whatever the decimal mark turns out to be."""
    pointed = [cell for cell in cells if "." in cell]
    could_be_thousands = pointed and all(re.match(PATTERNS[","], cell) for cell in pointed)
    return all(PLAIN.fullmatch(cell) or is_gap(cell) for cell in cells) and not could_be_thousands


def among(cells: pa.Array, words: frozenset[str]) -> np.ndarray:
    return np.asarray(pc.is_in(pc.utf8_lower(cells), pa.array(sorted(words))))


def _without_shared_unit(cells: pa.Array) -> pa.Array:
    """“39 mm” becomes “39”, but only if no cell has another unit."""
    units = pc.unique(pc.struct_field(pc.extract_regex(cells, _WITH_UNIT), "unit").drop_null())
    return pc.replace_substring_regex(cells, _WITH_UNIT, r"\1") if len(units) == 1 else cells


class Numerals:
    """Trimmed cells, and which of them are numbers under each decimal mark."""

    def __init__(self, cells: pa.Array) -> None:
        self.bare = cells
        if pc.any(pc.match_substring_regex(cells, r"[^0-9.,+-]|-$")).as_py():
            wide_digits = pc.match_substring_regex(cells, "[０-９]")
            self.bare = _without_shared_unit(pc.if_else(wide_digits, pc.utf8_normalize(cells, "NFKC"), cells))
            for pattern, replacement in _TIDYING:
                self.bare = pc.replace_substring_regex(self.bare, pattern, replacement)
        self.valid = {mark: np.asarray(pc.match_substring_regex(self.bare, p)) for mark, p in PATTERNS.items()}
        self.has_mark = np.asarray(pc.match_substring_regex(self.bare, "[.,]"))

    def mark(self, counts: np.ndarray) -> str | None:
        """The decimal mark that reads more of the cells, if either does."""
        point, comma = (counts[valid].sum() for valid in self.valid.values())
        return None if point == comma else "." if point > comma else ","

    def values(self, mark: str) -> np.ndarray:
        """NaN where a cell is not a number. A cell that only the other mark can read is read with that."""
        result = np.full(len(self.bare), np.nan)
        other = ",."[mark == ","]
        for decimal, thousands, chosen in (
            (mark, other, self.valid[mark]),
            (other, mark, self.valid[other] & ~self.valid[mark]),
        ):
            digits = pc.replace_substring_regex(self.bare.filter(chosen), f"[{thousands} '’+]", "")
            result[chosen] = np.asarray(pc.cast(pc.replace_substring(digits, decimal, "."), pa.float64()))
        return np.where(np.isfinite(result), result, np.nan)
