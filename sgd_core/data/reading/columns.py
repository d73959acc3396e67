"""From columns of cells to columns of numbers, dates or labels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sgd_core.compiled import THREADS
from sgd_core.data.reading import dates
from sgd_core.data.reading.body import Column
from sgd_core.data.reading.missing_codes import blank_out_codes
from sgd_core.data.reading.numbers import GAPS, NUMBER_GAPS, Numerals, among
from sgd_core.data.reading.options import Reading, counted, listed, quoted

# The share of a column's filled cells that decides its kind. Less will do where they are too varied to be labels.
AGREEMENT, AGREEMENT_IF_VARIED, VARIED = 0.9, 0.8, 30


@dataclass
class Cells:
    """A column of text, held as its distinct cells, so that each is read once."""

    distinct: pa.Array
    codes: np.ndarray

    @classmethod
    def of(cls, column: pa.ChunkedArray) -> "Cells":
        encoded = pc.dictionary_encode(column.fill_null("")).combine_chunks()
        return cls(pc.utf8_trim_whitespace(encoded.dictionary), np.asarray(encoded.indices))

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.codes, minlength=len(self.distinct))

    @property
    def filled(self) -> np.ndarray:
        return ~among(self.distinct, NUMBER_GAPS)

    def mostly(self, agrees: np.ndarray) -> bool:
        share = AGREEMENT_IF_VARIED if agrees.sum() > VARIED else AGREEMENT
        return bool(agrees.any() and self.counts[agrees].sum() >= share * self.counts[self.filled].sum())

    def note_strays(self, name: str, understood: np.ndarray, kind: str, reading: Reading) -> None:
        if len(strays := np.flatnonzero(self.filled & ~understood)):
            cells, example = counted(self.counts[strays].sum(), "cell"), quoted(self.distinct[strays[0]])
            reading.notes.append(f"{quoted(name)} holds {kind}; {cells} such as {example} became gaps.")


def whole_if_possible(values: np.ndarray) -> np.ndarray:
    def whole(part: np.ndarray) -> bool:
        return bool((np.abs(part) < 2**53).all() and (part == part.round()).all())

    return values.astype(np.int64) if whole(values[:100]) and whole(values) else values


def _labels(name: str, cells: Cells, reading: Reading) -> pd.Series:
    """Spellings that differ only in case or spacing become the commonest of them."""
    spellings = pd.Series(pc.replace_substring_regex(cells.distinct, "[\\s\u00a0]+", " "), dtype="str")
    spellings = spellings.mask(among(cells.distinct, GAPS))
    groups = pd.factorize(spellings.str.lower(), use_na_sentinel=False)[0]
    by_count = np.argsort(-cells.counts, kind="stable")
    commonest = by_count[np.unique(groups[by_count], return_index=True)[1]][groups]
    merged = spellings.take(commonest).reset_index(drop=True)
    if changed := cells.counts[(merged != spellings) & spellings.notna()].sum():
        reading.notes.append(f"In {quoted(name)}, {counted(changed, 'label')} differed only in case, and were merged.")
    return merged.take(cells.codes).reset_index(drop=True)


def _dates(name: str, cells: Cells, reading: Reading) -> np.ndarray | None:
    text = pd.Series(cells.distinct, dtype="str")
    if np.mean([dates.is_date(cell) for cell in text[cells.filled][:50]]) < 0.5:
        return None
    day_first, example = dates.order_of(text)
    if day_first is None and reading.day_first is None and example:
        day_first = reading.found.get("day_first", "/" not in example or reading.found.get("decimal") == ",")
        taken = "day, then month" if day_first else "month, then day"
        reading.doubts["day_first"] = (
            f"{quoted(example)} in {quoted(name)} could be either way round; it was read as {taken}."
        )
    day_first = reading.day_first if day_first is None else day_first
    parsed = dates.parse_dates(text, bool(day_first))
    if not cells.mostly(~np.isnat(parsed)):
        return None
    if day_first is not None:
        reading.found["day_first"] = day_first
    cells.note_strays(name, ~np.isnat(parsed), "dates", reading)
    return parsed[cells.codes]


def _mark_for_doubtful(doubtful: dict[str, Numerals], certain: set[str], reading: Reading) -> str:
    """The decimal mark for columns in which every mark has three digits after it, as in 25.461."""
    numerals = next(iter(doubtful.values()))
    example = numerals.bare.filter(numerals.has_mark & numerals.valid["."] & numerals.valid[","])[0].as_py()
    written = "." if "." in example else ","
    if reading.decimal:
        return reading.decimal
    if len(certain) == 1 and reading.found.get("separator") != ",":  # comma-separated files use the point
        [mark] = certain
    else:
        mark = "," if written == "," and ("," in certain or reading.found.get("separator") == ";") else "."
    if certain != {written}:
        value = example.replace(written, "." if written == mark else "")
        reading.doubts["decimal"] = (
            f"In {listed(list(doubtful))}, the “{written}” could be a decimal mark or a thousands mark. "
            f"{quoted(example)} was read as {value}."
        )
    return mark


def _unpacked(column: Column) -> np.ndarray | Cells:
    if not isinstance(column, np.ndarray):
        return Cells.of(column)
    column[np.isinf(column)] = np.nan
    return whole_if_possible(column)


def to_frame(columns: dict[str, Column], reading: Reading) -> pd.DataFrame:
    """Columns of floats stay so. For columns of text, the cells decide. `columns` is emptied on the way."""
    result: dict[str, np.ndarray | pd.Series] = dict.fromkeys(columns, np.empty(0))
    numeric: dict[str, tuple[Cells, Numerals]] = {}
    other: dict[str, Cells] = {}
    certain: set[str] = set()  # the decimal marks that some column leaves no doubt about
    for name, cells in zip(result, THREADS.map(_unpacked, map(columns.pop, result)), strict=True):
        if isinstance(cells, np.ndarray):
            result[name] = cells
            certain.update("." * bool((cells[:1000] % 1 > 0).any()))
            continue
        numerals = Numerals(cells.distinct)
        if cells.mostly(numerals.valid["."] | numerals.valid[","]) or among(cells.distinct, GAPS).all():
            numeric[name] = cells, numerals
        else:
            other[name] = cells

    marks = {name: numerals.mark(cells.counts) for name, (cells, numerals) in numeric.items()}
    certain.update(filter(None, marks.values()))
    doubtful = {
        name: numerals
        for name, (_, numerals) in numeric.items()
        if not marks[name] and (numerals.has_mark & numerals.valid["."] & numerals.valid[","]).any()
    }
    usual = _mark_for_doubtful(doubtful, certain, reading) if doubtful else "," if certain == {","} else "."
    reading.found["decimal"] = usual
    if "," in certain:
        reading.notes.append("Read commas in numbers as decimal marks.")
    for name, (cells, numerals) in numeric.items():
        values = numerals.values(marks[name] or usual)
        cells.note_strays(name, ~np.isnan(values), "numbers", reading)
        result[name] = whole_if_possible(values[cells.codes])
    result |= blank_out_codes(
        {name: values for name, values in result.items() if name not in other and isinstance(values, np.ndarray)},
        reading,
    )
    for name, cells in other.items():
        parsed = _dates(name, cells, reading) if cells.filled.any() else None
        result[name] = _labels(name, cells, reading) if parsed is None else parsed
    return pd.DataFrame(result, copy=False)
