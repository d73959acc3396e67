"""`fit` at K = 1 beside scikit-learn's SGD: the same number of updates, no standardising, no checkpoints."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import SGDClassifier, SGDRegressor

from benchmarks.timing import fastest, heading, ms, race, row
from sgd_core import GradientDescentClassifier, GradientDescentRegressor, PegasosClassifier
from sgd_core.fast.rows import Matrix
from sgd_core.warm_up import warm_up

EPOCHS = 5


def sparse_rows(n: int, d: int, per_row: int) -> Matrix:
    return sparse.random_array((n, d), density=per_row / d, format="csr", rng=0) / np.sqrt(per_row)


def tables() -> Iterator[tuple[str, Matrix]]:
    random = np.random.default_rng(0)
    for n, d in ((100, 2), (500, 13), (100_000, 2), (100_000, 5), (100_000, 20), (100_000, 200), (1_000_000, 20)):
        yield f"dense {n:,} × {d}", random.normal(size=(n, d))
    for n, d, per_row in ((500, 1000, 10), (100_000, 47_236, 78), (1_000_000, 10_000, 15)):
        yield f"sparse {n:,} × {d:,}", sparse_rows(n, d, per_row)


def compare(X: Matrix) -> tuple[str, ...]:
    y = X @ np.random.default_rng(1).normal(size=X.shape[1])
    ours: dict[str, Any] = {
        "batch_size": 1,
        "iterations": EPOCHS * len(y),
        "standardize": False,
        "checkpoints": 0,
    }
    theirs = {"max_iter": EPOCHS, "tol": None}
    times = fastest(
        lambda: GradientDescentRegressor(1e-3, schedule="constant", **ours).fit(X, y),
        lambda: SGDRegressor(penalty=None, learning_rate="constant", eta0=2e-3, **theirs).fit(X, y),
        lambda: PegasosClassifier(1e-4, **ours).fit(X, y > 0),
        lambda: SGDClassifier(alpha=1e-4, **theirs).fit(X, y > 0),
        rounds=5 if len(y) > 1000 else 50,
    )
    return *race(*times[:2]), *race(*times[2:])


def other_losses(X: Matrix) -> Iterator[str]:
    y = X @ np.random.default_rng(1).normal(size=X.shape[1])
    run: dict[str, Any] = {"batch_size": 1, "iterations": EPOCHS * len(y), "standardize": False, "checkpoints": 0}
    ours: dict[str, Any] = run | {"learning_rate": 1e-3, "schedule": "constant", "lam": 1e-4}
    theirs = {"max_iter": EPOCHS, "tol": None, "learning_rate": "constant", "eta0": 1e-3, "alpha": 1e-4}
    pairs = (
        (GradientDescentRegressor(loss="huber", **ours), SGDRegressor("huber", epsilon=1, **theirs), y),
        (
            GradientDescentRegressor(loss="absolute", **ours),
            SGDRegressor("epsilon_insensitive", epsilon=0, **theirs),
            y,
        ),
        (GradientDescentClassifier(loss="logistic", **ours), SGDClassifier("log_loss", **theirs), y > 0),
        (GradientDescentClassifier(loss="perceptron", **ours), SGDClassifier("perceptron", **theirs), y > 0),
    )
    for model, peer, targets in pairs:
        own, other = fastest(partial(model.fit, X, targets), partial(peer.fit, X, targets), rounds=3)
        yield f"{other / own:.1f}× ({ms(own)})"


def main() -> None:
    warm_up()
    columns = "Regressor", "SGDRegressor", "Speed-up", "PEGASOS", "SGDClassifier", "Speed-up"
    heading(f"Training at K = 1, {EPOCHS} epochs", "Data", *columns)
    for name, X in tables():
        row(name, *compare(X))
    heading(
        "The other losses with L2: the speed-up, and our time", "Data", "Huber", "Absolute", "Logistic", "Perceptron"
    )
    for name, X in tables():
        if X.shape[0] >= 100_000:
            row(name, *other_losses(X))


if __name__ == "__main__":
    main()
