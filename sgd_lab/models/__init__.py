"""One description a model. The training pages and Compare know nothing else about them."""

from sgd_lab.models.model import Model
from sgd_lab.models.regression import Regression
from sgd_lab.models.svm import KernelSvm, LinearSvm
from sgd_lab.settings.values import Settings


def model_of(settings: Settings) -> Model:
    if settings.model == "regression":
        return Regression(settings)
    return KernelSvm(settings) if settings.applies("width") else LinearSvm(settings)
