"""Time to within 1% of the optimal objective, each solver at its cheapest setting that gets there."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import snapml
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.svm import LinearSVC

from benchmarks.tables import with_lambdas
from benchmarks.timing import fastest, heading, ms, row
from sgd_core import PegasosClassifier, svm_optimum
from sgd_core.fast.rows import Matrix
from sgd_core.fast.threads import CORES
from sgd_core.losses import LOSSES

EPOCHS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, 48, 64, 128)

Ladder = Callable[[int], Any]  # from an effort to a model


def ladders(loss: str, lam: float, n: int) -> dict[str, list[Ladder]]:
    """Each solver's variants. All minimise the same objective, with no bias."""
    C, plain = 1 / (lam * n), {"fit_intercept": False, "random_state": 0}

    def ours(average: float, epochs: int) -> Any:
        settings: dict[str, Any] = {"standardize": False, "checkpoints": 0, "sampling": "shuffled", **plain}
        return PegasosClassifier(lam, 1, epochs * n, loss=loss, average=average, **settings)

    def snap(threads: int, epochs: int) -> Any:
        kind = snapml.SupportVectorMachine if loss == "hinge" else snapml.LogisticRegression
        return kind(max_iter=epochs, regularizer=1 / C, n_jobs=threads, tol=1e-12, **plain)

    def liblinear(dual: bool, epochs: int) -> Any:
        if loss == "hinge":
            return LinearSVC(loss="hinge", C=C, max_iter=epochs, **plain)
        return LogisticRegression(C=C, solver="liblinear", dual=dual, max_iter=epochs, **plain)

    def sgd(average: bool, epochs: int) -> Any:
        name = "hinge" if loss == "hinge" else "log_loss"
        return SGDClassifier(name, alpha=lam, max_iter=epochs, tol=None, average=average and epochs * n // 2, **plain)

    return {
        "Ours": [partial(ours, average) for average in (0, 0.5)],
        "Snap ML": [partial(snap, threads) for threads in {1, CORES}],
        "LIBLINEAR": [partial(liblinear, dual) for dual in {True, loss == "hinge"}],
        "scikit-learn": [partial(sgd, average) for average in (False, True)],
    }


def cheapest(ladder: Ladder, X: Matrix, y: np.ndarray, is_close: Callable[[np.ndarray], bool]) -> Any:
    return next((ladder(epochs) for epochs in EPOCHS if is_close(np.ravel(ladder(epochs).fit(X, y).coef_))), None)


def times(X: Matrix, y: np.ndarray, lam: float, loss: str) -> Iterator[float]:
    model = PegasosClassifier(lam, 1, 1, fit_intercept=False, standardize=False, loss=loss)
    best = model.fit(X, y).optimum(model.prepare(X, y))
    assert best.certified

    def is_close(w: np.ndarray) -> bool:
        return bool(lam / 2 * np.sum(w**2) + LOSSES[loss].value(X @ w, y).mean() <= 1.01 * best.value)

    solvers = ladders(loss, lam, len(y))
    found = [(name, cheapest(ladder, X, y, is_close)) for name, variants in solvers.items() for ladder in variants]
    found = [(name, model) for name, model in found if model is not None]
    seconds = fastest(*(partial(model.fit, X, y) for _, model in found))
    for solver in solvers:
        yield min((time for (name, _), time in zip(found, seconds, strict=True) if name == solver), default=np.inf)


def main() -> None:
    warnings.simplefilter("ignore")  # the peers warn that they were stopped early
    tables = list(with_lambdas())
    heading("To within 1% of the optimum", "Data", "Loss", *ladders("hinge", 1, 1), "Speed-up on the best")
    for loss, (name, X, y, lam) in product(("hinge", "logistic"), tables):
        ours, *peers = times(X, y, lam, loss)
        row(name, loss, *(ms(time) if time < np.inf else "–" for time in (ours, *peers)), f"{min(peers) / ours:.1f}×")
    heading("The exact SVM, certified to 0.1%", "Data", "From nothing", "From a neighbouring λ")
    for name, X, y, lam in tables:
        problem = PegasosClassifier(standardize=False).prepare(X, y)
        near = svm_optimum(problem, 1.5 * lam)
        assert near.certified
        solve = partial(svm_optimum, problem, lam)
        row(name, *map(ms, fastest(solve, partial(solve, start=near.weights), rounds=3)))


if __name__ == "__main__":
    main()
