"""Rows to predict for, read just as the training rows were. Nothing about a column is guessed afresh."""

import contextlib
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse

from sgd_core.data.dataset import Dataset
from sgd_core.data.encoding import Encoder
from sgd_core.data.reading.cells import Column
from sgd_core.data.reading.dialect import SEPARATORS, UNSPLIT
from sgd_core.data.reading.numbers import Numbers
from sgd_core.data.reading.options import Reading, counted, listed
from sgd_core.data.reading.sources import Source, read_written
from sgd_core.data.reading.written import Written, feature_names
from sgd_core.data.stand_ins import Caveat, caveats_of
from sgd_core.data.steps import Quantity, Step
from sgd_core.fast.rows import Matrix
from sgd_core.limits import DataError

ROWS_TRIED = 200


@dataclass(frozen=True)
class NewRows:
    X: Matrix
    cells: pd.DataFrame  # every column of the source, as it was written
    caveats: list[Caveat]  # about values that were blank, unseen, unreadable or in doubt
    reading: Reading

    @property
    def warnings(self) -> list[str]:
        return [*self.reading.doubts.values(), *(caveat.text for caveat in self.caveats)]


def encoder_of(data: Dataset) -> Encoder:
    """Generated data has no encoder, but each of its features is simply a column, or a feature of a LIBSVM file."""
    if data.encoder:
        return data.encoder
    names, target = data.feature_names, data.target_name
    if sparse.issparse(data.X_train):
        numbered = [f"feature {name.split()[-1]}" for name in names]  # the corpus calls its features words
        return Encoder({}, [target], target, is_sparse=True, matrix_labels=numbered)
    steps: dict[str, Step] = {
        name: Quantity(name, Numbers(), pd.Series(data.X_train[:, j])) for j, name in enumerate(names)
    }
    return Encoder(steps, [*names, target], target)


@dataclass(frozen=True)
class _Attempt:
    """One way to split the source into columns, in which the model's own were found."""

    written: Written
    reading: Reading
    has_header: bool
    columns: dict[str, Column]

    def merit(self, encoder: Encoder) -> tuple[bool, float, bool]:
        if encoder.target_step and encoder.target in self.columns:  # "dull, really" is not a review and its label
            encoder = replace(encoder, steps=encoder.steps | {encoder.target: encoder.target_step})
        opening = {name: column[:ROWS_TRIED] for name, column in self.columns.items()}
        caveats = caveats_of(encoder.steps, opening, encoder.read(opening))
        misfits = sum(caveat.rows.mean() for caveat in caveats if caveat.cause != "blank")
        # 2,9 is one cell under a header of one name, or for a model that was trained on decimal commas.
        has_commas = any(getattr(step.format, "mark", "") == "," for step in encoder.steps.values())
        return self.has_header, -misfits, self.reading.separator == UNSPLIT and (self.has_header or has_commas)


def _attempt(source: Source, encoder: Encoder, sheet: str | int | None, separator: str | None) -> _Attempt:
    reading = Reading(separator=separator, sheet=sheet, known_names=encoder.columns, known=encoder.found)
    written = read_written(source, reading)
    has_header = reading.found.get("header") is not False
    return _Attempt(written, reading, has_header, encoder.match(written.columns, has_header))


def _split(source: Source, encoder: Encoder, sheet: str | int | None) -> _Attempt:
    """Rows that name their columns settle how they are split. Otherwise the model's own values do."""
    attempts, detected, faults = [], [], []
    try:
        first = _attempt(source, encoder, sheet, None)
        if "separator" not in first.reading.found or (first.has_header and len(encoder.steps) > 1):
            return first
        detected.append(first)
    except DataError as fault:
        faults.append(fault)
    separators = dict.fromkeys([encoder.found.get("separator", ","), *SEPARATORS, UNSPLIT])
    for separator in () if encoder.matrix_labels else separators:
        with contextlib.suppress(DataError):
            attempts.append(_attempt(source, encoder, sheet, separator))
    if not attempts and faults:
        raise faults[0]
    return max(attempts + detected, key=lambda attempt: attempt.merit(encoder))


def _by_feature_name(encoder: Encoder, written: Written, reading: Reading) -> Matrix | None:
    """A LIBSVM file is only as wide as its last non-zero, and may have features that training never saw."""
    if bool(encoder.matrix_labels) != (written.matrix is not None):
        libsvm = "LIBSVM rows. Each needs a label, which may be any number, and then pairs, as in “0 1:0.5 7:2”"
        kind = libsvm if encoder.takes_libsvm else "a sparse ARFF file" if encoder.matrix_labels else "a table"
        raise DataError(f"These rows are not of the kind that the model was trained on: {kind}.")
    if written.matrix is None:
        return None
    names = feature_names(written.matrix_labels)
    places = pd.Index(feature_names(encoder.matrix_labels)).get_indexer(names)
    if unseen := [names[j] for j in np.unique(written.matrix.indices) if places[j] < 0]:
        reading.doubts["features"] = f"Training never saw {listed(unseen)}, so those values were ignored."
    known = np.flatnonzero(places >= 0)
    shape = len(places), len(encoder.matrix_labels)
    return written.matrix @ sparse.csr_array((np.ones(len(known)), (known, places[known])), shape)


def read_new_rows(source: Source, data: Dataset, sheet: str | int | None = None) -> NewRows:
    """X for a path, bytes or a DataFrame with the columns that `data` was made from, in any order.

    >>> from sgd_core import load_dataset
    >>> data = load_dataset(b"dose;effect\\n" + b"".join(b"%d,5;%d\\n" % (i, 3 * i) for i in range(9)))
    >>> read_new_rows(b"1,250\\n4,5", data).X.tolist()
    [[1.25], [4.5]]
    """
    encoder = encoder_of(data)
    attempt = _split(source, encoder, sheet)
    matrix = _by_feature_name(encoder, attempt.written, attempt.reading)
    if not attempt.has_header:
        columns = counted(len(attempt.written.columns), "column")
        attempt.reading.doubts["header"] = f"Found {columns} and no header, so the training data's order was assumed."
    values = encoder.read(attempt.columns)
    caveats = caveats_of(encoder.steps, attempt.columns, values)
    cells = attempt.written.as_frame()
    if not attempt.has_header:
        cells.columns = encoder.layout_of(cells.shape[1])
    return NewRows(encoder.encode(values, matrix), cells, caveats, attempt.reading)
