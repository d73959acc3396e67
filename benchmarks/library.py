"""`fit`, `history` and `predict` on large inputs, beside the obvious NumPy or SciPy code for each."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse
from sklearn import config_context

from benchmarks.timing import fastest, heading, ms, row
from benchmarks.training import sparse_rows
from sgd_core import GradientDescentRegressor, PegasosClassifier
from sgd_core.fast.rows import Matrix
from sgd_core.warm_up import warm_up

CHECKPOINTS = 50


def tables() -> Iterator[tuple[str, Matrix]]:
    random = np.random.default_rng(0)
    yield "dense 400,000 × 12", random.normal(size=(400_000, 12))
    yield "dense 10,000 × 1,500", random.normal(size=(10_000, 1500))
    yield "sparse 300,000 × 150", sparse_rows(300_000, 150, 12)
    yield "sparse 60,000 × 300,000", sparse_rows(60_000, 300_000, 60)


def obvious_fit(X: Matrix, y: np.ndarray, size: int, steps: int, hinge: bool, standardize: bool = False) -> None:
    if standardize:
        X = (
            X / np.maximum(abs(X).max(axis=0).toarray(), 1)
            if sparse.issparse(X)
            else (X - X.mean(axis=0)) / X.std(axis=0)
        )
        X = X.tocsr() if sparse.issparse(X) else X
    random, w, b = np.random.default_rng(0), np.zeros(X.shape[1]), 0.0
    for t in range(1, steps + 1):
        batch = random.choice(len(y), size, replace=False) if size < len(y) else slice(None)
        rows, targets = (X[batch], y[batch]) if size < len(y) else (X, y)
        if hinge:
            pull = targets * (targets * (rows @ w + b) < 1) / (1e-3 * t * size)
            w, b = (1 - 1 / t) * w + pull @ rows, (1 - 1 / t) * b + pull.sum()
            w *= min(1, 1 / np.sqrt(1e-3 * (w @ w)))
        else:
            pull = (targets - rows @ w - b) * (2e-4 / size)
            w, b = w + pull @ rows, b + pull.sum()


def obvious_history(X: Matrix, y: np.ndarray, weights: np.ndarray, hinge: bool) -> None:
    for w in weights:
        scores = X @ w[:-1] + w[-1]
        _ = (
            (np.maximum(1 - y * scores, 0).mean(), (y * scores <= 0).mean(), (y * scores < 1).mean())
            if hinge
            else np.mean((y - scores) ** 2)
        )


def ratios(X: Matrix, hinge: bool) -> Iterator[str]:
    y = X @ np.random.default_rng(1).normal(size=X.shape[1])
    y, kind = (np.where(y > 0, 1.0, -1.0), PegasosClassifier) if hinge else (y, GradientDescentRegressor)
    make: Any = kind

    def ratio(ours: Any, theirs: Any, rounds: int = 3) -> str:
        own, other = fastest(ours, theirs, rounds=rounds)
        return f"{own / other:.2f} ({ms(own)})"

    for size, steps in ((1, 3000), (32, 2000), (1000, 300), (len(y), CHECKPOINTS)):
        model = make(1e-3 if hinge else 1e-4, size, steps, standardize=False, checkpoints=CHECKPOINTS)
        yield ratio(lambda m=model: m.fit(X, y), lambda k=size, t=steps: obvious_fit(X, y, k, t, hinge))
    # At the defaults, the obvious code takes the same batch size and steps; past 3,000 its time is scaled up.
    auto = make(random_state=0).fit(X, y)
    auto_steps = min(auto.n_iter_, 3000)
    own, other, fixed = fastest(
        lambda: auto.fit(X, y),
        lambda: obvious_fit(X, y, auto.batch_size_, auto_steps, hinge, True),
        lambda: obvious_fit(X, y, auto.batch_size_, 0, hinge, True),
        rounds=2,
    )
    yield f"{own / (fixed + (other - fixed) * auto.n_iter_ / auto_steps):.2f} ({ms(own)})"
    yield ratio(lambda: model.history(X, y), lambda: obvious_history(X, y, model.run_.weights[:, 0], hinge))
    w, b = model.coef_.ravel(), model.intercept_
    with config_context(assume_finite=True):
        yield ratio(lambda: model.predict(X), lambda: np.where(X @ w + b > 0, 1.0, -1.0) if hinge else X @ w + b, 9)


def main() -> None:
    warm_up()
    columns = "fit, K = 1", "K = 32", "K = 1,000", "K = n", "defaults", "history", "predict"
    heading("Our time as a share of the obvious code's, and our time", "Data", "Model", *columns)
    for name, X in tables():
        row(name, "regressor", *ratios(X, hinge=False))
        row(name, "PEGASOS", *ratios(X, hinge=True))


if __name__ == "__main__":
    main()
