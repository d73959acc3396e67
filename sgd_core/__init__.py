"""Stochastic gradient descent for linear regression and support vector machines."""

from sgd_core.classifier import PegasosClassifier
from sgd_core.exact_regression import least_squares
from sgd_core.exact_svm import svm_optimum
from sgd_core.regressor import GradientDescentRegressor

__all__ = ["GradientDescentRegressor", "PegasosClassifier", "least_squares", "svm_optimum"]
