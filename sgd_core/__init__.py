"""Stochastic gradient descent for linear regression and support vector machines."""

from sgd_core.classifier import PegasosClassifier
from sgd_core.data.corpus import synthetic_corpus
from sgd_core.data.dataset import Dataset
from sgd_core.data.generators import from_points, generate
from sgd_core.data.limits import DataError
from sgd_core.data.new_rows import read_new_rows
from sgd_core.data.preparing import load_dataset
from sgd_core.data.rcv1 import load_rcv1
from sgd_core.data.reading.table import read_table
from sgd_core.data.samples import load_sample
from sgd_core.exact_regression import least_squares
from sgd_core.exact_svm import svm_optimum
from sgd_core.kernel_classifier import KernelPegasosClassifier
from sgd_core.regressor import GradientDescentRegressor

__all__ = [
    "DataError",
    "Dataset",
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
