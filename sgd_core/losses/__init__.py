"""How wrong a score is. To add a loss, write one file like these and name it here."""

from sgd_core.losses.absolute import ABSOLUTE
from sgd_core.losses.hinge import HINGE
from sgd_core.losses.huber import HUBER
from sgd_core.losses.logistic import LOGISTIC
from sgd_core.losses.loss import Loss
from sgd_core.losses.perceptron import PERCEPTRON
from sgd_core.losses.squared import SQUARED

LOSSES: dict[str, Loss] = {
    "squared": SQUARED,
    "huber": HUBER,
    "absolute": ABSOLUTE,
    "hinge": HINGE,
    "logistic": LOGISTIC,
    "perceptron": PERCEPTRON,
}
