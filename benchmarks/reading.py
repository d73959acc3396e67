"""`read_table` beside `pandas.read_csv` on clean files. Each read is a fresh process, so its memory is its own."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import ROOT
from benchmarks.timing import heading, ms, row

_MEASURE = """
import sys, threading, time, pandas, psutil, sgd_core
read = {"ours": sgd_core.read_table, "pandas": pandas.read_csv}[sys.argv[1]]
read(sys.argv[3])  # a first call loads parts of either library
memory = psutil.Process().memory_info
samples = [memory().rss]
def watch():
    while True:
        samples.append(memory().rss)
        time.sleep(0.002)
threading.Thread(target=watch, daemon=True).start()
started = time.perf_counter()
table = read(sys.argv[2])
print(time.perf_counter() - started, samples[0] / 1e6, max(*samples, memory().rss) / 1e6)
"""


def measure(reader: str, path: Path) -> tuple[float, ...]:
    """Seconds, and the process's megabytes before and at the peak: the quickest of three."""
    runs = (
        subprocess.check_output([sys.executable, "-c", _MEASURE, reader, path, ROOT / "data/concrete.csv"])
        for _ in range(3)
    )
    return min(tuple(map(float, output.split())) for output in runs)


def write(path: Path, kind: str, megabytes: int) -> None:
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(20_000, 12)) * 100).add_prefix("x")
    if kind == "mixed":
        frame = frame.round(2).assign(town=random.choice(["Bath", "York", "Leeds"], len(frame)), n=frame.index)
    header, rows = frame.to_csv(index=False).encode().split(b"\n", 1)
    text = rows * (megabytes * 10**6 // len(rows) + 1)
    path.write_bytes(header + b"\n" + text[: text.index(b"\n", megabytes * 10**6) + 1])


def main() -> None:
    columns = "Ours", "pandas", "Time ratio", "Peak memory, ours", "pandas", "Added by the read, ours", "pandas"
    heading("Reading a clean CSV", "File", *columns)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for kind in ("full-precision", "mixed"):
            for megabytes in (10, 100):
                write(path, kind, megabytes)
                ours, theirs = measure("ours", path), measure("pandas", path)
                memory = (f"{size:.0f} MB" for size in (ours[2], theirs[2], ours[2] - ours[1], theirs[2] - theirs[1]))
                row(f"{megabytes} MB, {kind}", ms(ours[0]), ms(theirs[0]), f"{ours[0] / theirs[0]:.2f}", *memory)


if __name__ == "__main__":
    main()
