"""The test of the layout: a rule or a loss that is only registered in the core is all over the app."""

import subprocess
import sys

PROGRAM = r"""
import numpy as np
from sgd_core.losses import LOSSES, Loss
from sgd_core.rules import RULES, Rule

def update(w, g, m, s, rate, t, beta):
    return w - rate * np.sign(g), m, s

def value(score, y):
    return np.sqrt(1 + (score - y) ** 2) - 1

def slope(score, y):
    return (score - y) / np.sqrt(1 + (score - y) ** 2)

RULES["sign"] = Rule(r"\operatorname{sign}(g)", update)
LOSSES["soft"] = Loss("regression", r"\sqrt{1 + e^2} - 1", value, slope, curvature=1)

from tests.lab.pages import View, Visit

visit = Visit("regression", rule="sign", loss="soft", rate=0.01, tab="step")
assert (visit.link["rule"], visit.link["loss"], visit.title) == ("sign", "soft", "Too slow") and visit.cures
assert RULES["sign"].formula in visit.latex and LOSSES["soft"].formula in visit.latex
script = {}
exec(visit.move(tab="download").app.code[0].value, script)
assert script["model"].coef_ == visit.trained.estimator.coef_ and script["model"].rule == "sign"
assert np.allclose(np.diff(View("gradient-descent", rule="sign").curve("function", "this run", "x")), 0.1)
assert "sign" in View("compare", vary="rule", values="sgd,sign").names("mse")
assert "Soft loss" in View("compare", vary="loss").names("mse")
"""


def test_a_new_rule_and_a_new_loss_need_no_change_to_the_app():
    result = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
