"""Weka's ARFF files. What a file declares about its attributes is believed."""

import math
from array import array
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pyarrow as pa
from scipy import sparse

from sgd_core.data.reading import arff_syntax as syntax
from sgd_core.data.reading.arff_syntax import Attribute
from sgd_core.data.reading.cells import Column
from sgd_core.data.reading.columns import Format
from sgd_core.data.reading.dates import Dates
from sgd_core.data.reading.labels import Labels
from sgd_core.data.reading.options import Reading, counted, quoted
from sgd_core.data.reading.tidying import unique_names
from sgd_core.data.reading.written import Written
from sgd_core.limits import MAX_SPARSE_FEATURES, DataError, require_table_fits

MOST_DENSE = 200  # attributes of a sparse file that become ordinary columns


def is_arff(opening: list[str]) -> bool:
    first = next((text for line in opening if (text := line.split("%")[0].strip())), "")
    return first.lower().startswith("@relation")


class _Values:
    """An attribute's values, held as Weka holds them: as numbers, with any text counted by its place in a list."""

    def __init__(self, attribute: Attribute) -> None:
        self.attribute = attribute
        # A sparse row leaves out value 0: the first label, or no text.
        self.places = {label: place for place, label in enumerate(dict.fromkeys(attribute.labels or [""]))}

    def number(self, token: str) -> float:
        if token == "?":
            return math.nan
        text, attribute = syntax.unquoted(token), self.attribute
        if attribute.kind == "numeric":
            try:
                return float(text)
            except ValueError:
                raise ValueError(f"{quoted(attribute.name)} is numeric, but holds {quoted(text)}") from None
        if attribute.kind == "nominal" and text not in self.places:
            raise ValueError(f"{quoted(text)} is not among the labels declared for {quoted(attribute.name)}")
        return self.places.setdefault(text, len(self.places))

    def column(self, numbers: np.ndarray) -> Column:
        if self.attribute.kind == "numeric":
            return pa.chunked_array([numbers])
        texts = pa.array([*self.places, ""])
        return pa.chunked_array([texts.take(np.nan_to_num(numbers, nan=len(self.places)).astype(int))])

    @property
    def format(self) -> Format | None:
        if self.attribute.kind == "date":
            return Dates(pattern=self.attribute.pattern)
        return Labels(frozenset([""]), is_declared=True) if self.attribute.kind == "nominal" else None


class _File:
    """Takes an ARFF file a line at a time."""

    def __init__(self) -> None:
        self.attributes: list[_Values] = []
        self.numbers, self.positions, self.starts = array("d"), array("i"), array("q", [0])
        self.is_sparse = self.is_weighted = False
        self.take: Callable[[list[str]], None] = self._take_declaration

    def _take_declaration(self, words: list[str]) -> None:
        keyword = words[0].lower()
        if keyword == "@attribute":
            self.attributes.append(_Values(syntax.attribute(words[1:])))
        elif keyword == "@data" and self.attributes:
            self.take = self._take_row
        elif keyword != "@relation":
            raise ValueError(f"@attribute was expected, not {quoted(words[0])}")
        if len(self.attributes) > MAX_SPARSE_FEATURES:
            raise ValueError(f"the attributes are past the limit of {MAX_SPARSE_FEATURES:,}")

    def _take_row(self, words: list[str]) -> None:
        words, weight = syntax.without_weight(words)
        self.is_weighted |= weight != 1
        width = len(self.attributes)
        positions: Iterable[int] = range(width)
        if words[0] == "{":
            self.is_sparse = True
            positions, words = syntax.sparse_row(words, width)
        else:
            require_table_fits(len(self.starts), len(syntax.dense_row(words, width)))
        self.numbers.extend([self.attributes[j].number(word) for j, word in zip(positions, words, strict=True)])
        self.positions.extend(positions)
        self.starts.append(len(self.numbers))

    def matrix(self) -> sparse.csc_array:
        shape = len(self.starts) - 1, len(self.attributes)
        return sparse.csr_array((self.numbers, self.positions, self.starts), shape).tocsc()


def _dense_positions(file: _File) -> list[int]:
    """Of a wide sparse file: text, labels unless there are many, and the two ends, where Weka puts the class."""
    kinds = [values.attribute.kind for values in file.attributes]
    if not file.is_sparse or len(kinds) <= MOST_DENSE:
        return list(range(len(kinds)))
    dense = {"string", "date"} | ({"nominal"} if kinds.count("nominal") <= MOST_DENSE else set())
    return [j for j, kind in enumerate(kinds) if kind in dense or j in (0, len(kinds) - 1)]


def _sparse_features(
    X: sparse.csc_array, attributes: list[_Values], names: list[str], reading: Reading
) -> tuple[sparse.csr_array, list[str]]:
    """A number is one feature. Each label but the first, which rows leave out, is a 0-or-1 feature."""
    labels = [
        [f"{name} = {label}" for label in list(values.places)[1:]] if values.attribute.labels else [name]
        for name, values in zip(names, attributes, strict=True)
    ]
    firsts = np.cumsum([0, *map(len, labels)])
    is_nominal = np.array([bool(values.attribute.labels) for values in attributes])
    cells = X.tocoo()
    if gaps := (~np.isfinite(cells.data)).sum():
        reading.notes.append(f"Counted {counted(gaps, 'gap')} in the sparse features as 0.")
    kept = np.isfinite(cells.data) & (cells.data != 0)
    rows, columns, numbers = cells.row[kept], cells.col[kept], cells.data[kept]
    features = (firsts[columns] + np.where(is_nominal[columns], numbers - 1, 0)).astype(np.int32)
    entries = np.where(is_nominal[columns], 1.0, numbers), (rows.astype(np.int32), features)
    return sparse.csr_array(entries, (X.shape[0], firsts[-1])), [label for group in labels for label in group]


def read_arff(lines: Iterator[str], reading: Reading) -> Written:
    file = _File()
    for number, line in enumerate(lines, 1):
        try:
            if words := syntax.tokens(line):
                file.take(words)
        except DataError:
            raise
        except ValueError as fault:
            raise DataError(f"Line {number:,} of the ARFF file has a fault: {fault}.") from None
    if len(file.starts) == 1:
        raise DataError("The ARFF file has no rows under @data.")
    X, dense = file.matrix(), _dense_positions(file)
    require_table_fits(X.shape[0], len(dense))
    names = unique_names([values.attribute.name for values in file.attributes], reading)
    columns = {names[j]: file.attributes[j].column(X[:, [j]].toarray().ravel()) for j in dense}
    declared = {names[j]: how for j in dense if (how := file.attributes[j].format)}
    if file.is_weighted:
        reading.notes.append("The file gives its rows weights. Training counts every row once.")
    if not len(rest := np.setdiff1d(np.arange(len(names)), dense)):
        reading.notes.append("Read as ARFF.")
        return Written(columns, declared)
    matrix, labels = _sparse_features(X[:, rest], [file.attributes[j] for j in rest], [names[j] for j in rest], reading)
    reading.notes.append(f"Read as ARFF, with {counted(len(labels), 'feature')} kept sparse.")
    return Written(columns, declared, matrix, labels)
