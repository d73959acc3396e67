"""How a gradient becomes a step. To add a rule, write one file like `adagrad.py` and name it here.

PEGASOS and its kernel form choose their own rate and penalty, and so have loops of their own.
"""

from sgd_core.rules.adagrad import ADAGRAD
from sgd_core.rules.adam import ADAM
from sgd_core.rules.nesterov import NESTEROV
from sgd_core.rules.rmsprop import RMSPROP
from sgd_core.rules.rule import Rule
from sgd_core.rules.sgd import SGD

RULES: dict[str, Rule] = {"sgd": SGD, "nesterov": NESTEROV, "adagrad": ADAGRAD, "rmsprop": RMSPROP, "adam": ADAM}
