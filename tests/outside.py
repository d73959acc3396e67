"""Outside data that is not part of the project. Tests that need it skip where it is absent."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_svmlight_file

ROOT = Path(__file__).parents[1]
FOLDER = ROOT.parent / "shared" / "data"


def outside(name):
    if not (FOLDER / name).exists():
        pytest.skip(f"needs the outside data file ../shared/data/{name}")
    return FOLDER / name


@cache
def rcv1():
    return load_svmlight_file(outside("rcv1/rcv1_ccat.svm.bz2"), n_features=47_236)


def nist(name):
    """X, y and the certified coefficients (intercept first) of a NIST reference dataset."""
    lines = outside(f"reference/{name}.dat").read_text().splitlines()
    certified = [float(line.split()[1]) for line in lines[:60] if line.strip()[:2] in {f"B{j}" for j in range(9)}]
    table = np.loadtxt(lines[60:])
    return table[:, 1:], table[:, 0], np.array(certified)
