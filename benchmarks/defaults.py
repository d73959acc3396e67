"""`fit` with no settings at all, beside scikit-learn's SGD with none, on data that is already standardised."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer, load_diabetes, load_digits, load_wine
from sklearn.linear_model import SGDClassifier, SGDRegressor
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import scale

from benchmarks.tables import dense, with_lambdas
from benchmarks.timing import fastest, heading, ms, row
from sgd_core import GradientDescentClassifier, GradientDescentRegressor, PegasosClassifier
from sgd_core.fast.rows import Matrix


def tables() -> Iterator[tuple[str, Matrix, np.ndarray]]:
    for name, load in (("wine", load_wine), ("breast cancer", load_breast_cancer), ("digits", load_digits)):
        X, y = load(return_X_y=True)
        yield name, scale(X), y
    for rows, columns in ((200, 5), (2000, 13), (27_000, 20)):
        yield f"dense {rows:,} × {columns}", *dense(rows, columns)
    for name, X, y, _ in with_lambdas():
        yield name, X, y


def quantities() -> Iterator[tuple[str, Matrix, np.ndarray]]:
    X, y = load_diabetes(return_X_y=True)
    yield "diabetes", scale(X), scale(y)
    random = np.random.default_rng(1)
    for name, X, _ in tables():
        signal = scale(X @ random.normal(size=X.shape[1]))
        yield name, X, signal + random.normal(size=len(signal)) / 2


def compare(ours: Any, theirs: Any, X: Matrix, y: np.ndarray) -> tuple[str, ...]:
    """The times, their ratio, and both test scores."""
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    fits = (partial(model.set_params(random_state=0).fit, X_train, y_train) for model in (ours, theirs))
    own, other = fastest(*fits, rounds=3 if len(y) > 10_000 else 15)
    return ms(own), ms(other), f"{own / other:.2f}", *(f"{model.score(X_test, y_test):.3f}" for model in (ours, theirs))


def main() -> None:
    warnings.simplefilter("ignore")
    columns = "Data", "Ours", "scikit-learn", "Time ratio", "Our test score", "Theirs"
    for title, ours, theirs, data in (
        ("PEGASOS beside SGDClassifier", PegasosClassifier(), SGDClassifier(), tables),
        ("The logistic loss beside SGDClassifier's", GradientDescentClassifier(), SGDClassifier("log_loss"), tables),
        ("The regressor beside SGDRegressor", GradientDescentRegressor(), SGDRegressor(), quantities),
    ):
        heading(title, *columns)
        for name, X, y in data():
            row(name, *compare(ours, theirs, X, y))
    X, y = dense(50_000, 30, 100)
    model = PegasosClassifier(random_state=0)
    heading("100 classes, 50,000 × 30", "fit", "history")
    row(*map(ms, fastest(partial(model.fit, X, y), partial(model.history, X, y), rounds=2)))


if __name__ == "__main__":
    main()
