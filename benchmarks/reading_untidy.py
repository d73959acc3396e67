"""`read_table`, told nothing, beside `pandas.read_csv` given the right options, on large untidy files."""

import io
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.timing import fastest, heading, ms, row
from sgd_core import read_table

ROWS = 250_000


def cases() -> Iterator[tuple[str, bytes, dict[str, Any]]]:
    """A name, the file, and the options that pandas needs for it."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(ROWS, 8)) * 100).round(2).add_prefix("x")
    frame = frame.assign(town=random.choice(["Bath", "York", "Leeds"], ROWS), n=random.integers(0, 1000, ROWS))
    text = frame.to_csv(index=False, lineterminator="\n")
    header, *lines = text.splitlines(keepends=True)
    yield "Clean", text.encode(), {}
    yield "One footer line", f"{text}Source: a survey\n".encode(), {"nrows": ROWS}
    yield "UTF-16", text.encode("utf-16"), {"encoding": "utf-16"}
    pages = "".join(header + "".join(lines[start : start + 1000]) for start in range(0, ROWS, 1000))
    yield "Repeated headers", pages.encode(), {"skiprows": list(range(1001, ROWS + ROWS // 1000, 1001))}
    aligned = "".join("".join(f"{cell:>10}" for cell in line[:-1].split(",")) + "\n" for line in [header, *lines])
    yield "Aligned columns", aligned.encode(), {"sep": r"\s+"}
    yield "Decimal commas", frame.to_csv(index=False, sep=";", decimal=",").encode(), {"sep": ";", "decimal": ","}
    spelling = "%d/%m/%Y %H:%M"
    dated = frame.assign(when=pd.date_range("2015-01-01", periods=ROWS, freq="17min").strftime(spelling))
    options = {"parse_dates": ["when"], "date_format": spelling}
    yield "Day-first dates with times", dated.to_csv(index=False).encode(), options
    wide = pd.DataFrame(random.normal(size=(200, 20_000))).round(3).add_prefix("gene")
    yield "200 × 20,000", wide.to_csv(index=False).encode(), {}


def _with_pandas(content: bytes, options: dict[str, Any]) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(content), **options)


def main() -> None:
    heading("Reading untidy files", "File", "Ours", "pandas", "Time ratio")
    for name, content, options in cases():
        pd.testing.assert_frame_equal(read_table(content).frame, _with_pandas(content, options), check_dtype=False)
        ours, theirs = fastest(partial(read_table, content), partial(_with_pandas, content, options), rounds=3)
        row(name, ms(ours), ms(theirs), f"{ours / theirs:.1f}")


if __name__ == "__main__":
    main()
