"""Formats that declare their own structure: Parquet, ARFF and LIBSVM."""

import io
import re
from collections.abc import Iterable

import arff
import numpy as np
import pyarrow as pa
from pyarrow import parquet
from scipy import sparse
from sklearn.datasets import load_svmlight_file

from sgd_core.data.limits import MAX_SPARSE_FEATURES, MAX_UNPACKED_BYTES, DataError, require_table_fits
from sgd_core.data.reading.body import Column
from sgd_core.data.reading.options import Reading, counted, quoted
from sgd_core.data.reading.tidying import unique_names
from sgd_core.rows import Matrix

_LIBSVM_LINE = re.compile(r"\s*[+-]?[\d.,eE+-]+(\s+qid:\d+)?(\s+\d+:[^\s:]+)*\s*")


def read_parquet(data: bytes, reading: Reading) -> dict[str, Column]:
    file = parquet.ParquetFile(pa.BufferReader(data))
    facts = file.metadata
    require_table_fits(facts.num_rows, facts.num_columns)
    if sum(facts.row_group(i).total_byte_size for i in range(facts.num_row_groups)) > MAX_UNPACKED_BYTES:
        raise DataError(f"Unpacked, the file is larger than the limit of {MAX_UNPACKED_BYTES >> 30} GB.")
    reading.notes.append("Read as Parquet.")
    columns = []
    for name in dict.fromkeys(field.name for field in file.schema_arrow if not field.name.startswith("__index_")):
        if any(pa.types.is_nested(field.type) for field in file.schema_arrow if field.name == name):
            reading.notes.append(f"Left out {quoted(name)}, whose cells are lists or records.")
            continue
        for column in file.read([name]).columns:
            is_number = (
                pa.types.is_integer(column.type)
                or pa.types.is_floating(column.type)
                or pa.types.is_decimal(column.type)
            )
            columns.append(
                (
                    name,
                    column.cast(pa.float64(), safe=False).to_numpy().copy()
                    if is_number
                    else column.cast(pa.large_string()),
                )
            )
    return dict(zip(unique_names([name for name, _ in columns], reading), (cells for _, cells in columns), strict=True))


def _content(lines: Iterable[str], comment: str) -> list[str]:
    return [text for line in lines if (text := line.split(comment)[0].strip())]


def is_arff(opening: list[str]) -> bool:
    return "".join(_content(opening, "%")[:1]).lower().startswith("@relation")


def read_arff(lines: list[str], reading: Reading) -> dict[str, Column]:
    declared = sum(line.lstrip()[:10].lower() == "@attribute" for line in lines)
    require_table_fits(len(lines) - declared, declared)
    # The library knows no date attributes, and wants a space after each keyword.
    lines = [
        re.sub(r"(?i)\sdate(\s+[\"'y].*)?$", " string", line.strip().replace("\t", " "))
        if line.lstrip()[:1] == "@"
        else line.strip()
        for line in lines
    ]
    try:
        content = arff.load(iter(lines))
    except arff.ArffException as error:
        raise DataError(f"The ARFF file has a fault: {error}") from None
    reading.notes.append("Read as ARFF.")
    names = unique_names([name for name, _ in content["attributes"]], reading)
    columns = zip(names, content["attributes"], zip(*content["data"], strict=True), strict=False)
    return {
        name: np.array(cells, float)
        if kind in ("NUMERIC", "REAL", "INTEGER")
        else pa.chunked_array([cells], pa.string())
        for name, (_, kind), cells in columns
    }


def is_libsvm(opening: list[str]) -> bool:
    lines = _content(opening, "#")
    pairs = [
        line
        for line in lines
        if re.search(r"\s\d+:", line) and _LIBSVM_LINE.fullmatch(line[:2000].rsplit(":", 1)[0] + ":0")
    ]
    clock_times = all(re.fullmatch(r"\S+\s+\d\d?:[0-5]\d", line) for line in pairs) and len(pairs) > 2
    return len(pairs) > len(lines) / 2 and not clock_times


def read_libsvm(lines: list[str], reading: Reading) -> tuple[Matrix, np.ndarray]:
    def parse(part: list[str]) -> tuple[Matrix, np.ndarray]:
        X, y = load_svmlight_file(io.BytesIO("\n".join(part).encode()), zero_based=True)
        if X.shape[1] > MAX_SPARSE_FEATURES + 1:
            raise OverflowError
        if not (np.isfinite(X.data).all() and np.isfinite(y).all()):
            raise ValueError("a value is not a finite number")
        return X, y

    lines = [line.rstrip() for line in lines]
    try:
        X, y = parse(lines)
    except (ValueError, OverflowError) as error:
        first, last = 0, len(lines)
        while last - first > 1:  # the library names no line, so find it by halving
            middle = (first + last) // 2
            try:
                parse(lines[first:middle])
                first = middle
            except (ValueError, OverflowError):
                last = middle
        too_wide = f"a feature's number is past the limit of {MAX_SPARSE_FEATURES:,}"
        cause = too_wide if isinstance(error, OverflowError) else str(error)[:100]
        raise DataError(f"Line {first + 1:,} of the LIBSVM file has a fault: {cause}") from None
    if X.indices.min(initial=1) > 0 and X.shape[1] > 1:  # the usual numbering starts at 1
        X = sparse.csr_array((X.data, X.indices - 1, X.indptr), (X.shape[0], X.shape[1] - 1))
    else:
        reading.found["first_feature"] = 0
    reading.notes.append(f"Read as LIBSVM: {counted(X.shape[1], 'feature')}, kept sparse.")
    return sparse.csr_array((X.data, X.indices.astype(np.int32), X.indptr.astype(np.int32)), X.shape), y
