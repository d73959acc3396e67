"""What a verdict should say of a regression besides the shape of its curve."""

from dataclasses import replace

import numpy as np

from sgd_core.losses import SQUARED
from sgd_core.theory.optimum import Optimum
from sgd_lab.charts.figures import drawn_rows
from sgd_lab.models.model import Remark
from sgd_lab.runs.run import Run
from sgd_lab.text import number

STRAY = 2.2  # the root mean square miss over the median one. Normal errors give 1.5.
ROWS_CHECKED = 2000


def _on_the_test_rows(run: Run, not_reached: Optimum | None) -> Remark:
    if not run.test:
        return Remark()
    ours, train, problem = run.test["mse"][-1], run.train["mse"][-1], run.rows.train
    if not not_reached and ours > 3 * train + 0.05 * problem.variance:
        return Remark(f"But the squared error is {number(ours)} on the test rows, against {number(train)}.")
    if not_reached and not problem.is_narrow and 1.5 * ours < (theirs := run.rows.test.mse(not_reached.weights[0])):
        text = f"On the test rows, its squared error is {number(ours)} and the optimum's is {number(theirs)}."
        return Remark(text, "Stopped early, for the better")
    return Remark()


def remark(run: Run, not_reached: Optimum | None) -> Remark:
    problem, rows = run.rows.train, drawn_rows(run.n_rows, ROWS_CHECKED)
    misses = np.abs(problem.scores(run.estimator.run_.result[-1, 0], rows) - problem.y[rows])
    typical = float(np.median(misses))
    has_strays = np.sqrt(np.mean(misses**2)) > STRAY * max(typical, 0.02 * np.sqrt(problem.variance)) > 0
    could_fit_every_row = len(rows) <= 3 * problem.X.shape[1]  # its misses then say little
    if has_strays and run.objective.loss == SQUARED and not (not_reached or could_fit_every_row):
        text = f"A typical row misses by {number(typical, 2)}, but some by {number(misses.max(), 2)}."
        result = Remark(text, is_poor=True)
    else:
        result = _on_the_test_rows(run, not_reached)
    return replace(result, misfit=typical, fit=f"a typical miss of {number(typical, 2)}")
