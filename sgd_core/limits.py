"""How much data is taken. Each limit is checked before the memory is spent."""

MAX_FILE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 2**30
MAX_COLUMNS = 25_000
MAX_CELLS = 100_000_000
MAX_SPARSE_FEATURES = 5_000_000
MAX_CLASSES = 100
MAX_KERNEL_ROWS = 3_000
MIN_ROWS = 5


class DataError(ValueError):
    """The data cannot be used as it is. The message says why, and what to do."""


def require_table_fits(rows: int, columns: int, what: str = "The table") -> None:
    if columns > MAX_COLUMNS:
        raise DataError(f"{what} has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise DataError(f"{what} has {rows:,} rows of {columns:,} columns; the limit is {MAX_CELLS:,} cells.")
