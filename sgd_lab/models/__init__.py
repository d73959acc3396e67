"""One description a model. The training pages and Compare know nothing else about them."""

from sgd_lab.models.by_descent import ByDescent, Perceptron
from sgd_lab.models.model import Model
from sgd_lab.models.pegasos import KernelSvm, Pegasos
from sgd_lab.models.regression import Regression
from sgd_lab.settings import method
from sgd_lab.settings.values import Settings


def model_of(settings: Settings) -> Model:
    if settings.model == "regression":
        return Regression(settings)
    if not method.is_linear(settings):
        return KernelSvm(settings)
    if method.is_perceptron(settings):
        return Perceptron(settings)
    return Pegasos(settings) if method.rule(settings) == "pegasos" else ByDescent(settings)
