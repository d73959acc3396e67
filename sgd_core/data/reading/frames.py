"""Tables whose columns already have types: Parquet files and DataFrames."""

from collections.abc import Iterable, Iterator

import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from sgd_core.data.reading.cells import Column, column_of, holds_numbers
from sgd_core.data.reading.columns import Format
from sgd_core.data.reading.durations import Durations
from sgd_core.data.reading.labels import Labels
from sgd_core.data.reading.options import Reading, quoted
from sgd_core.data.reading.tidying import unique_names
from sgd_core.data.reading.written import Written
from sgd_core.limits import MAX_UNPACKED_BYTES, DataError, require_table_fits

_Typed = tuple[str, Column, Format | None]


def _from_series(name: str, series: pd.Series) -> _Typed:
    if isinstance(series.dtype, pd.CategoricalDtype):
        return name, column_of(series), Labels(frozenset([""]), is_declared=True)
    return name, column_of(series), Durations() if series.dtype.kind == "m" else None


def _written(typed: Iterable[_Typed], reading: Reading) -> Written:
    columns = list(typed)
    named = dict(zip(unique_names([name for name, _, _ in columns], reading), columns, strict=True))
    return Written(
        {name: column for name, (_, column, _) in named.items()},
        {name: how for name, (_, _, how) in named.items() if how},
    )


def read_frame(frame: pd.DataFrame, reading: Reading) -> Written:
    """An index that has a name is a column like the others."""
    require_table_fits(*frame.shape)
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    return _written((_from_series(str(name), series.infer_objects()) for name, series in frame.items()), reading)


def _parquet_columns(file: parquet.ParquetFile, reading: Reading) -> Iterator[_Typed]:
    schema = file.schema_arrow
    for name in dict.fromkeys(name for name in schema.names if not name.startswith("__index_")):
        if any(pa.types.is_nested(schema.field(j).type) for j in schema.get_all_field_indices(name)):
            reading.notes.append(f"Left out {quoted(name)}, whose cells are lists or records.")
            continue
        for column in file.read([name]).columns:
            if holds_numbers(column) or pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
                yield name, column, None
            elif pa.types.is_decimal(column.type):
                yield name, column.cast(pa.float64(), safe=False), None
            elif "binary" in str(column.type) or isinstance(column.type, pa.BaseExtensionType):  # such as a UUID
                yield _from_series(name, pd.Series(map(_decoded, column.to_pylist()), dtype=object))
            else:
                yield _from_series(name, column.to_pandas())


def _decoded(cell: object) -> object:
    return cell.decode(errors="backslashreplace") if isinstance(cell, bytes) else cell


def read_parquet(data: bytes, reading: Reading) -> Written:
    file = parquet.ParquetFile(pa.BufferReader(data))
    facts = file.metadata
    require_table_fits(facts.num_rows, facts.num_columns)
    if sum(facts.row_group(i).total_byte_size for i in range(facts.num_row_groups)) > MAX_UNPACKED_BYTES:
        raise DataError(f"Unpacked, the file is larger than the limit of {MAX_UNPACKED_BYTES >> 30} GB.")
    reading.notes.append("Read as Parquet.")
    return _written(_parquet_columns(file, reading), reading)
