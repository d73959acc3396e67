"""The optimal weights against λ, with the run's own on the line of its λ."""

import numpy as np

from sgd_core.fast.rows import BIAS
from sgd_lab.charts import figures as f
from sgd_lab.charts.scene import Chart
from sgd_lab.runs.run import Run

WEIGHTS_DRAWN = 12
WEIGHTS_NAMED = 4
TITLE = "The optimal weights against λ"


def chart(run: Run, lams: np.ndarray, optima: np.ndarray | None) -> Chart:
    """`optima` has a row of weights for each of `lams`."""
    model, lam = run.estimator, run.objective.lam
    if optima is None:
        return Chart(
            "lambda",
            TITLE,
            "Not found yet.",
            [],
            f.layout(f.axis("λ", (0, 1), visible=False), f.axis("", (0, 1), visible=False)),
        )
    sizes = np.abs(optima[len(optima) // 2 :]).sum(axis=0)  # those that last longest matter most
    order = np.argsort(-sizes, kind="stable")[:WEIGHTS_DRAWN]
    ours, final = model.run_.weights[:, 0, order], model.run_.weights[-1, 0, :BIAS]
    limits = f.span(0, np.clip(optima[:, order], *f.span(0, optima[np.searchsorted(lams[:-1], lam / 30)], pad=0.5)))
    traces = [f.line(None, [lam, lam], limits, f.QUIET, 1.5, "dot")]
    for j, color in zip(order[:WEIGHTS_NAMED], f.CLASSES, strict=False):
        traces.append(f.line(run.term_names[j][:18], lams, optima[:, j], color, 2.5))
    if len(rest := order[WEIGHTS_NAMED:]):
        heights = np.vstack([optima[:, rest], np.full(len(rest), np.nan)]).T.ravel()
        traces.insert(1, f.line("others", np.tile(np.append(lams, np.nan), len(rest)), heights, f.QUIET, 1.2))
    traces.append(f.moving(f.points("this run", np.full(len(order), lam), ours, f.MODEL, 9)))

    x = f.axis("λ", f.span(np.log10([lams[0], lams[-1], lam]), pad=0.01), type="log", tickformat="~g", nticks=6)
    y = f.axis("weight" if model.scaling_.is_identity else "weight (standardised)", limits)
    zeros = f"{np.count_nonzero(final == 0)} of the run's {len(final)} end at exactly 0"
    title = TITLE + (f": {zeros}" if not final.all() else "")
    note = f"the largest {len(order)}" if len(order) < len(final) else ""
    return Chart(
        "lambda", title, f"{zeros}.", traces, f.layout(x, y | {"zeroline": True, "zerolinecolor": f.QUIET}), note=note
    )
