"""PEGASOS at the scale of RCV1: study 3 beside a plain SciPy loop, and what one step costs."""

import threading
import time

import numpy as np
import psutil

from benchmarks.timing import fastest, heading, ms, race, row
from benchmarks.training import sparse_rows
from sgd_core import PegasosClassifier, synthetic_corpus
from sgd_core.fast.rows import Matrix
from sgd_core.warm_up import warm_up
from sgd_lab.memo import Memo
from sgd_lab.runs.workspace import Workspace
from sgd_lab.views.compare.page import train_all

LAMBDAS = (10, 1, 1e-4, 1e-5, 1e-6, 1e-8)


def plain_run(X: Matrix, y: np.ndarray, lam: float) -> list[tuple[float, float, float]]:
    random, w, curves = np.random.default_rng(0), np.zeros(X.shape[1]), []
    for t in range(1, 101):
        batch = random.choice(len(y), 1000, replace=False)
        rows = X[batch]
        w = (1 - 1 / t) * w + rows.T @ (y[batch] * (y[batch] * (rows @ w) < 1)) / (lam * t * 1000)
        w *= min(1, 1 / np.sqrt(lam * (w @ w)))
        margins = y * (X @ w)
        curves.append(
            (lam / 2 * (w @ w) + np.maximum(1 - margins, 0).mean(), (margins <= 0).mean(), (margins < 1).mean())
        )
    return curves


def model(lam: float) -> PegasosClassifier:
    return PegasosClassifier(lam, 1000, 100, fit_intercept=False, random_state=0)


def study() -> None:
    started = time.perf_counter()
    data = synthetic_corpus(held_out=0)
    made, X, y, workspace = time.perf_counter() - started, data.X_train, data.y_train, Workspace(data)
    sizes, finished = [], threading.Event()

    def watch_memory() -> None:
        while not finished.wait(0.01):
            sizes.append(psutil.Process().memory_info().rss)

    threading.Thread(target=watch_memory).start()
    heading("100,000 × 47,236, with three curves over all rows at every iteration", "Job", "Ours", "SciPy", "Speed-up")

    def sweep() -> None:
        workspace.histories = Memo(400)  # or it would train only once
        train_all(workspace, [model(lam) for lam in LAMBDAS], lambda share_done: None)

    row(
        "Study 3",
        *race(*fastest(sweep, lambda: [plain_run(X, y, lam) for lam in LAMBDAS], rounds=3)),
    )
    row(
        "One fit and its history",
        *race(*fastest(lambda: model(1e-6).fit(X, y).history(X, y), lambda: plain_run(X, y, 1e-6))),
    )
    finished.set()
    print(f"\nPeak memory of the process: {max(sizes) / 1e6:.0f} MB. Making the corpus: {ms(made)}.")


def step_cost(n: int, d: int) -> float:
    """Twice the steps less once the steps, so that what a fit does only once cancels out."""
    X, y = sparse_rows(n, d, 78), np.arange(n) % 2
    once, twice = (PegasosClassifier(1e-4, 1, steps, standardize=False, checkpoints=0) for steps in (10**6, 2 * 10**6))
    short, long = fastest(lambda: once.fit(X, y), lambda: twice.fit(X, y), rounds=3)
    return (long - short) / 10**6


def main() -> None:
    warm_up()
    study()
    heading("One PEGASOS step at K = 1, 78 non-zeros a row", "Rows", "Features", "Time")
    for n, d in ((100_000, 47_236), (1_000_000, 47_236), (100_000, 472_360)):
        row(f"{n:,}", f"{d:,}", f"{step_cost(n, d) * 1e9:.0f} ns")


if __name__ == "__main__":
    main()
