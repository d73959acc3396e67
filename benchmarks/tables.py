"""Classification tables for the benchmarks. The real ones are left out where `../shared/data` is absent."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from sklearn.datasets import load_svmlight_file

from benchmarks.harness import ROOT
from sgd_core import synthetic_corpus
from sgd_core.fast.rows import Matrix

OUTSIDE = ROOT.parent / "shared" / "data"


def dense(rows: int, columns: int, classes: int = 2) -> tuple[np.ndarray, np.ndarray]:
    """Standardised, mildly correlated features, and labels that a linear model gets about nine in ten of."""
    random = np.random.default_rng(0)
    X = (random.normal(size=(rows, columns)) + 0.5 * random.normal(size=(rows, 1))) / np.sqrt(1.25)
    scores = X @ random.normal(size=(columns, classes)) / np.sqrt(columns)
    return X, (scores + 0.3 * random.normal(size=scores.shape)).argmax(axis=1)


def with_lambdas() -> Iterator[tuple[str, Matrix, np.ndarray, float]]:
    """A name, X, y as ±1, and a λ that suits them."""
    for name, file, lam in (("RCV1, 27,613 rows", "rcv1/rcv1_ccat.svm.bz2", 1e-4), ("a9a", "reference/a9a", 1e-3)):
        if not (OUTSIDE / file).exists():
            print(f"Left out {name}, which needs ../shared/data/{file}.")
            continue
        X, y = load_svmlight_file(OUTSIDE / file)
        X.indices, X.indptr = X.indices.astype(np.int32), X.indptr.astype(np.int32)  # as the peers insist
        yield name, X, y, lam
    corpus = synthetic_corpus(held_out=0)
    yield "synthetic corpus", sparse.csr_matrix(corpus.X_train), corpus.y_train.astype(float), 1e-4
    for rows, columns in ((300_000, 40), (100_000, 200)):
        X, y = dense(rows, columns)
        yield f"dense {rows:,} × {columns}", X, 2.0 * y - 1, 1e-3
