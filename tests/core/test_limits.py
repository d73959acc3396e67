"""Input just past each limit is refused, in a process that could not hold it."""

import bz2
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest

from sgd_core.limits import MAX_UNPACKED_BYTES
from tests.outside import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory needs Linux")

READ_UNDER_A_CAP = """
import resource, sys, psutil, sgd_core
sgd_core.load_dataset(sys.argv[1])  # starts the threads, whose stacks would count
resource.setrlimit(resource.RLIMIT_DATA, (psutil.Process().memory_info().data + 700 * 2**20,) * 2)
for path in sys.argv[2:]:
    try:
        sgd_core.load_dataset(path)
        print("accepted")
    except sgd_core.DataError as error:
        print(error)
"""


def test_each_limit_holds_under_a_cap_on_memory(tmp_path):
    piece = b"1,2\n" * 2**22
    (tmp_path / "bz2").write_bytes(bz2.compress(b"1" * 2**24) * (MAX_UNPACKED_BYTES // 2**24) + bz2.compress(b"1"))
    with (
        zipfile.ZipFile(tmp_path / "zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a", "w") as file,
    ):
        for _ in range(MAX_UNPACKED_BYTES // len(piece) + 1):
            file.write(piece)
    (tmp_path / "libsvm").write_bytes(b"1 1:1\n-1 2000000000:1\n" * 5)
    (tmp_path / "cells").write_bytes(b"1,2,3,4,5,6,7,8,9,0\n" * 10_000_001)
    pd.DataFrame({"a": np.zeros(4_000_001, bool)}).assign(**{f"b{j}": lambda f: f["a"] for j in range(24)}).to_parquet(
        tmp_path / "parquet"
    )
    labels = pd.Series(np.arange(40_004) % 50).map("c{}".format)
    pd.DataFrame({f"x{j}": labels for j in range(50)} | {"y": labels.index / 7}).to_csv(
        tmp_path / "encoded", index=False
    )
    expected = {
        "bz2": "limit of 1 GB",
        "zip": "limit of 1 GB",
        "libsvm": "limit of 5,000,000",
        "cells": "10,000,001 rows of 10 columns",
        "parquet": "4,000,001 rows of 25 columns",
        "encoded": "accepted",  # sparse, since 2,500 dense features would not fit
    }
    paths = [ROOT / "data/concrete.csv", *(tmp_path / name for name in expected)]
    lines = subprocess.check_output([sys.executable, "-c", READ_UNDER_A_CAP, *paths], cwd=ROOT, text=True).splitlines()
    assert [message for message, line in zip(expected.values(), lines, strict=True) if message not in line] == []
