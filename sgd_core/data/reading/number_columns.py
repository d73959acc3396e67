"""Which columns hold numbers, and the decimal mark and unit of each."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from sgd_core.data.reading.cells import GAPS, Cells, Column, among, holds_numbers, matches
from sgd_core.data.reading.numbers import SIGN, Numbers, Numerals, evident_mark, plain_numbers
from sgd_core.data.reading.options import Reading, counted, listed, quoted
from sgd_core.data.reading.units import choose_unit, unit_key

CELLS_PEEKED = 30
MOST_TICK_BOXES = 30


@dataclass(frozen=True)
class Plain:
    """A column that took the quick way."""

    values: np.ndarray
    mark: str | None  # the decimal mark that it shows


@dataclass(frozen=True)
class Dressed:
    """A column whose numbers had to be taken apart."""

    cells: Cells
    numerals: Numerals
    mark: str | None


def read_plain(column: Column) -> Plain | None:
    if holds_numbers(column):
        mark: str | None = "."
    else:
        opening = column[:CELLS_PEEKED].to_pylist()
        mark = evident_mark([cell or "" for cell in opening])
        # Whatever might be a code or a list of ticks gets a closer look.
        if mark is None or (not mark and any(re.match(r"\s*0\d", cell or "") for cell in opening)):
            return None
        if mark == "," and all(_could_be_ticks(cell or "") for cell in opening):
            return None
    values = plain_numbers(column, mark or "")
    return None if values is None else Plain(values, None if holds_numbers(column) else mark or None)


def read_dressed(cells: Cells, insist: bool) -> Dressed | None:
    """The column, if it holds numbers or is said to."""
    if not insist and len(cells.distinct) > 1000 and not Numerals(cells.opening).is_number.any():
        return None
    numerals = Numerals(cells.distinct)
    factors = choose_unit(numerals.unit_counts(cells.counts))[1]
    understood = numerals.is_number & ~np.isnan(numerals.factors(factors))
    exact = understood & ~numerals.is_limit
    # Too few to be measurements: "<=50K" and ">50K", or "2WD" and "4WD".
    is_bands = exact.sum() < 3 and ((understood & numerals.is_limit).any() or len(factors) == 2)
    is_grades = matches(cells.distinct, r"^\d\+$").any() and matches(cells.distinct, r"^\d-$").any()
    if insist or among(cells.distinct, GAPS).all() or (cells.mostly(understood) and not is_bands and not is_grades):
        return Dressed(cells, numerals, numerals.mark(cells.counts * understood))
    return None


def _could_be_ticks(cell: str) -> bool:
    boxes = cell.strip().split(",")
    if not all(re.fullmatch(r"[1-9]?[0-9]|", box) for box in boxes):
        return False
    ticked = [int(box) for box in boxes if box]
    return ticked == sorted(set(ticked)) and max(ticked, default=0) <= MOST_TICK_BOXES


def looks_like_ticks(cells: Cells) -> bool:
    """Cells such as 2 and 1,3 and 1,2,4: the boxes that were ticked, in order."""
    texts = cells.distinct.filter(cells.filled)
    return bool(matches(texts, ",").any()) and all(_could_be_ticks(cell.as_py()) for cell in texts)


def looks_like_codes(cells: Cells) -> bool:
    """Digits padded with zeros to one width, such as 01, 02 and 17."""
    texts = cells.distinct.filter(cells.filled)
    if not matches(texts, r"^0\d+$").any():
        return False
    return bool(matches(texts, r"^\d+$").all()) and len(pc.unique(pc.utf8_length(texts))) == 1


def usual_mark(dressed: dict[str, Dressed], shown: set[str], reading: Reading) -> str:
    """The decimal mark for columns that do not show their own. `shown` are those that other columns do."""
    doubtful = {name: c for name, c in dressed.items() if not c.mark and c.numerals.is_ambiguous.any()}
    if not doubtful:
        return reading.decimal or ("," if shown == {","} else ".")
    if reading.decimal:
        return reading.decimal
    numerals = next(iter(doubtful.values())).numerals
    example = numerals.bare.filter(numerals.is_ambiguous)[0].as_py()
    written = "." if "." in example else ","
    if len(shown) == 1 and reading.found.get("separator") != ",":  # comma-separated files use the point
        [mark] = shown
    else:
        mark = "," if written == "," and ("," in shown or reading.found.get("separator") == ";") else "."
    if shown != {written}:
        value = example.replace(written, "." if written == mark else "")
        reading.doubt(
            "decimal",
            f"In {listed(list(doubtful))}, the “{written}” could be a decimal mark or a thousands mark. "
            f"{quoted(example)} was read as {value}.",
        )
    return mark


def are_fractions(values: np.ndarray) -> bool:
    return bool(np.fmax.reduce(values, initial=0) <= 1 and np.fmin.reduce(values, initial=0) >= -1)


def format_of(name: str, column: Dressed, usual: str, reading: Reading) -> Numbers:
    """The column's format, with a note on whatever changes a value."""
    cells, numerals = column.cells, column.numerals
    units = numerals.unit_counts(cells.counts)
    numbers = Numbers(column.mark or usual, *choose_unit(units))
    values = numbers.parse(numerals)
    is_read = ~np.isnan(values)

    def counts_as(chosen: np.ndarray) -> str:
        return f"{quoted(cells.example(chosen))} counts as {values[chosen][0]:,.10g}"

    if numbers.unit:
        reading.notes.append(f"{quoted(name)} is counted in {quoted(numbers.unit)}.")
    if (limits := numerals.is_limit & is_read).any():
        count = counted(cells.counts[limits].sum(), "cell")
        reading.notes.append(f"{quoted(name)} has {count} given as a limit: {counts_as(limits)}.")
    written = {unit_key(numerals.units[code]): code for code in np.unique(numerals.unit_codes[is_read])}
    if len(written) > 1:
        examples = "; ".join(counts_as(is_read & (numerals.unit_codes == code)) for code in list(written.values())[:4])
        if "" in written or ("m" in written and not numbers.unit):  # of what, and metres or millions?
            reading.doubt("labels", f"{quoted(name)} mixes ways to write an amount: {examples}.")
        else:
            reading.notes.append(f"{quoted(name)} mixes units: {examples}.")
    found = pc.struct_field(pc.extract_regex(cells.distinct.filter(is_read), SIGN), "sign")
    if len(signs := pc.unique(found.drop_null()).to_pylist()) > 1:
        reading.doubt("labels", f"{quoted(name)} mixes {listed(signs)}, which were not converted.")
    return replace(numbers, signs=tuple(signs), is_fractions=not signs and are_fractions(values))
