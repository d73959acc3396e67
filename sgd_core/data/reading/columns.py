"""Works out each column's format from its cells, and reads the column by it."""

from dataclasses import replace
from typing import TypeAlias

import numpy as np
import pandas as pd

from sgd_core.data.reading import dates, number_columns
from sgd_core.data.reading.cells import GAPS, Cells, Column, matches
from sgd_core.data.reading.dates import Dates
from sgd_core.data.reading.durations import Durations, guess_durations
from sgd_core.data.reading.labels import Labels, gap_words_in
from sgd_core.data.reading.missing_codes import find_gap_codes
from sgd_core.data.reading.number_columns import Dressed, Plain
from sgd_core.data.reading.numbers import Numbers, whole_if_possible
from sgd_core.data.reading.options import Reading, counted, listed, quoted
from sgd_core.fast.threads import in_threads
from sgd_core.limits import DataError

Format: TypeAlias = Numbers | Dates | Durations | Labels

MOST_STRAYS = 1000
TALL = 10_000  # rows, from which a column is worth a thread


class _Interpreter:
    """Each pass settles the columns of one kind, and leaves the rest in `unsettled` for the next."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.unsettled: dict[str, Cells] = {}
        self.formats: dict[str, Format] = {}
        self.values: dict[str, np.ndarray | pd.Series] = {}

    def _settle(self, name: str, how: Numbers | Dates | Durations, distinct_values: np.ndarray) -> None:
        cells = self.unsettled.pop(name)
        strays = cells.filled & pd.isna(distinct_values)
        words = frozenset(word.lower() for word in cells.distinct.filter(strays)[:MOST_STRAYS].to_pylist())
        self.formats[name], self.values[name] = replace(how, strays=words), distinct_values[cells.codes]
        if strays.any():
            self.reading.notes.append(
                f"{quoted(name)} holds {how.noun}s; {counted(cells.counts[strays].sum(), 'cell')} "
                f"such as {quoted(cells.example(strays))} could not be read, and became gaps."
            )

    def _open_to_guesses(self) -> dict[str, Cells]:
        told = {*self.reading.labels, *self.reading.numbers}
        return {name: cells for name, cells in self.unsettled.items() if name not in told}

    def durations(self) -> None:
        for name, cells in self._open_to_guesses().items():
            if how := guess_durations(cells):
                self._settle(name, how, how.parse(cells.distinct))
                self.reading.notes.append(f"{quoted(name)} holds lengths of time, {how.explanation}.")

    def numbers(self, plain: dict[str, Plain]) -> None:
        reading = self.reading
        dressed = {
            name: column
            for name, cells in self.unsettled.items()
            if name not in reading.labels and (column := number_columns.read_dressed(cells, name in reading.numbers))
        }
        self._set_labels_aside(dressed, plain)
        shown = {column.mark for column in (plain | dressed).values() if column.mark}
        usual = reading.found["decimal"] = number_columns.usual_mark(dressed, shown, reading)
        if "," in shown:
            reading.notes.append("Read commas in numbers as decimal marks.")
        contrary = [name for name, column in (plain | dressed).items() if column.mark not in (None, reading.decimal)]
        if reading.decimal and all(column.mark for column in dressed.values()):  # it settled nothing
            reading.overrule("decimal", contrary)
        for name, quick in plain.items():
            how = Numbers(quick.mark or usual, is_fractions=number_columns.are_fractions(quick.values))
            self.formats[name], self.values[name] = how, quick.values
        for name, column in dressed.items():
            how = number_columns.format_of(name, column, usual, reading)
            self._settle(name, how, how.parse(column.numerals))

    def _set_labels_aside(self, dressed: dict[str, Dressed], plain: dict[str, Plain]) -> None:
        """Take out of `dressed` the columns whose digits are no quantity."""
        guessed = {name: column.cells for name, column in dressed.items() if name not in self.reading.numbers}
        codes = [name for name, cells in guessed.items() if number_columns.looks_like_codes(cells)]
        if recurring := [name for name in codes if guessed[name].counts.mean() >= 2]:
            self.reading.doubt("numbers", f"The zeros in front make {listed(recurring)} look like codes, not amounts.")
        ticks = [name for name, cells in guessed.items() if number_columns.looks_like_ticks(cells)]
        shown = {column.mark for name, column in (plain | dressed).items() if name not in ticks}
        lists = []
        for name in ticks:
            cells = guessed[name]
            example = f"{quoted(cells.example(matches(cells.distinct, ',')))} in {quoted(name)}"
            if matches(cells.distinct, ",.*,").any() or ("." in shown and "," not in shown):
                lists.append(name)
                self.reading.doubt("numbers", f"{example} was read as a list of ticked boxes, not as a decimal.")
            elif "," not in shown and self.reading.found.get("separator") != ";":
                self.reading.doubt("labels", f"{example} was read as a decimal, but could be a list of ticked boxes.")
        for name in (*codes, *lists):
            del dressed[name]

    def gap_codes(self) -> None:
        formats = {name: how for name, how in self.formats.items() if isinstance(how, Numbers)}
        for name, codes in find_gap_codes({name: self.values[name] for name in formats}, self.reading).items():
            self.formats[name] = replace(formats[name], gap_codes=codes)
            self.values[name] = np.where(np.isin(self.values[name], codes), np.nan, self.values[name])

    def dates(self) -> None:
        columns = {name: cells for name, cells in self._open_to_guesses().items() if dates.holds_dates(cells)}
        orders = {name: dates.shown_order(cells.distinct) for name, cells in columns.items()}
        shown = {order for order in orders.values() if order is not None}
        if columns:
            self.reading.found.setdefault("day_first", None)
        if self.reading.day_first is not None and None not in orders.values():
            self.reading.overrule("day_first", [name for name in orders if orders[name] != self.reading.day_first])
        for name, cells in columns.items():
            if (day_first := orders[name]) is None:
                day_first = self._guess_order(name, cells, shown)
            else:
                self.reading.found["day_first"] = day_first
            how = Dates(day_first, self._first_year(name, cells))
            if cells.mostly(~np.isnat(parsed := how.parse(cells.distinct))):
                self._settle(name, how, parsed)

    def _guess_order(self, name: str, cells: Cells, shown: set[bool]) -> bool | None:
        """None if nothing needs an order, so that none is made up for new rows either."""
        reading, doubtful = self.reading, dates.open_to_both_orders(cells.distinct)
        example = cells.example(doubtful) if doubtful.any() else None
        if reading.day_first is not None:
            day_first = reading.day_first
        elif len(shown) == 1:
            [day_first] = shown
        elif example:
            day_first = reading.found["decimal"] == "," or "/" not in example
        else:
            return None
        if example:
            reading.found["day_first"] = day_first
            taken = "day, then month" if day_first else "month, then day"
            doubt = f"{quoted(example)} in {quoted(name)} could be either way round; it was read as {taken}."
            reading.doubt("day_first", doubt)
        return day_first

    def _first_year(self, name: str, cells: Cells) -> int:
        if not (span := dates.short_year_span(cells, self.reading.century)):
            return Dates.first_year
        first, last = span
        self.reading.found["century"] = first // 100 * 100
        taken = f"The two-digit years in {quoted(name)} were read as {first} to {last}."
        if last - first >= max(len(cells.distinct) - 1, 3) and first > 2000 and last <= 2031:  # a new one in every row
            self.reading.doubt("century", f"{taken} If they are days, write the dates with their full year.")
        elif 2000 <= first <= last <= pd.Timestamp.now().year:
            self.reading.notes.append(taken)
        else:
            self.reading.doubt("century", taken)
        return first - (99 - (last - first)) // 2  # as much room for earlier years as for later ones

    def labels(self) -> None:
        reading = self.reading
        readings: dict[tuple[str, bool], list[str]] = {}
        for name, cells in self.unsettled.items():
            gaps = GAPS
            for word, looks_like_label in gap_words_in(cells).items():
                is_gap = not looks_like_label if reading.gap_words is None else reading.gap_words
                readings.setdefault((word, is_gap), []).append(name)
                gaps = gaps if is_gap else gaps - {word.lower()}
            self.formats[name] = how = Labels(gaps)
            self.values[name], respelled = how.parse(cells)
            if respelled:
                reading.notes.append(
                    f"In {quoted(name)}, {counted(respelled, 'label')} differed only in case, and were merged."
                )
        for (word, is_gap), names in readings.items():
            reading.found["gap_words"] = is_gap
            taken = "a gap, not as a label" if is_gap else "a label, not as a gap"
            reading.doubt("gap_words", f"“{word}” in {listed(names)} was read as {taken}.")


def interpret(
    written: dict[str, Column], declared: dict[str, Format], reading: Reading
) -> tuple[pd.DataFrame, dict[str, Format]]:
    """The values, and each column's format. `written` is emptied on the way, to free its memory."""
    names, told = list(written), {*reading.labels, *reading.numbers}
    if unknown := sorted(told - set(names)):
        raise DataError(f"There is no column {listed(unknown)}; the table has {listed(names)}.")
    interpreter = _Interpreter(reading)
    for name, how in declared.items():
        if name not in told:
            interpreter.formats[name], interpreter.values[name] = how, how.read(written.pop(name))

    def first_look(name: str) -> Plain | Cells:
        column = written.pop(name)
        return (name not in reading.labels and number_columns.read_plain(column)) or Cells.of(column)

    undeclared = list(written)
    each = in_threads if undeclared and len(written[undeclared[0]]) > TALL else map
    looks = dict(zip(undeclared, each(first_look, undeclared), strict=True))
    interpreter.unsettled = {name: look for name, look in looks.items() if isinstance(look, Cells)}
    interpreter.durations()
    interpreter.numbers({name: look for name, look in looks.items() if isinstance(look, Plain)})
    del looks
    interpreter.gap_codes()
    interpreter.dates()
    interpreter.labels()

    def finished(name: str) -> np.ndarray | pd.Series:
        values = interpreter.values.pop(name)
        return whole_if_possible(values) if values.dtype.kind == "f" else values

    frame = pd.DataFrame({name: finished(name) for name in names}, copy=False)
    return frame, {name: interpreter.formats[name] for name in names}
