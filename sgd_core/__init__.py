"""Stochastic gradient descent for linear regression, logistic regression and support vector machines."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sgd_core.estimators.descent_classifier import GradientDescentClassifier
from sgd_core.estimators.kernel_pegasos import KernelPegasosClassifier
from sgd_core.estimators.pegasos import PegasosClassifier
from sgd_core.estimators.regressor import GradientDescentRegressor
from sgd_core.limits import DataError
from sgd_core.theory.exact_regression import least_squares
from sgd_core.theory.exact_svm import svm_optimum

if TYPE_CHECKING:
    from sgd_core.data.corpus import synthetic_corpus
    from sgd_core.data.dataset import Dataset
    from sgd_core.data.generators import from_points, generate
    from sgd_core.data.new_rows import read_new_rows
    from sgd_core.data.preparing import load_dataset
    from sgd_core.data.rcv1 import load_rcv1
    from sgd_core.data.reading.table import read_table
    from sgd_core.data.samples import load_sample

# These bring the file parsers with them, so each is imported only when it is first used.
_IN_DATA = {
    "Dataset": "dataset",
    "from_points": "generators",
    "generate": "generators",
    "load_dataset": "preparing",
    "load_rcv1": "rcv1",
    "load_sample": "samples",
    "read_new_rows": "new_rows",
    "read_table": "reading.table",
    "synthetic_corpus": "corpus",
}

__all__ = [
    "DataError",
    "Dataset",
    "GradientDescentClassifier",
    "GradientDescentRegressor",
    "KernelPegasosClassifier",
    "PegasosClassifier",
    "from_points",
    "generate",
    "least_squares",
    "load_dataset",
    "load_rcv1",
    "load_sample",
    "read_new_rows",
    "read_table",
    "svm_optimum",
    "synthetic_corpus",
]


def __getattr__(name: str) -> Any:
    if name not in _IN_DATA:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"sgd_core.data.{_IN_DATA[name]}"), name)


def __dir__() -> list[str]:
    return __all__
