"""The fitted equation, and the run's figures beside least squares' and scikit-learn's."""

import numpy as np
from sklearn.linear_model import SGDRegressor

from sgd_core.problems.objective import Objective
from sgd_lab.runs.run import Prepared, Run
from sgd_lab.runs.work import Work
from sgd_lab.text import html_table, number

TERMS_SHOWN = 12


def _scikit_learn(rows: Prepared) -> np.ndarray:
    """SGDRegressor's weights on the same features, with its own defaults."""
    problem = rows.train
    epochs = int(np.clip(2e8 / max(problem.X.size, 1), 5, 1000))
    try:
        model = SGDRegressor(max_iter=epochs, random_state=0).fit(problem.X, problem.y)
    except ValueError:  # it overflowed
        return np.full(problem.X.shape[1] + 1, np.nan)
    return np.append(model.coef_, model.intercept_)


def equation(run: Run) -> str:
    model, data = run.estimator, run.data
    largest = np.sort(np.argsort(-np.abs(model.coef_ * model.scaling_.scale))[:TERMS_SHOWN])
    largest = largest[model.coef_[largest] != 0]
    terms = [(model.coef_[j], f" × {run.term_names[j]}") for j in largest] + [(model.intercept_, "")]
    text = " ".join(f"{'−' if value < 0 else '+'} {number(abs(value), 4)}{name}" for value, name in terms)
    if hidden := np.count_nonzero(model.coef_) - len(largest):
        text += f" + {hidden:,} smaller terms"
    return f"{data.target_name} = {text.removeprefix('+ ')}{run.meaning_of_u(4)}"


def _figures(rows: Prepared, weights: np.ndarray | None) -> list[str]:
    cells = []
    for problem in filter(None, (rows.train, rows.test)):
        if weights is None:
            cells += ["…", "…"]
        elif not (mse := problem.mse(weights)) < 1e6 * (problem.variance or np.inf):
            cells += ["diverged", "–"]
        else:
            cells += [number(mse, 4), number(1 - mse / problem.variance) if problem.variance else "–"]
    return cells


def results(run: Run, work: Work) -> str:
    rows, path = run.rows, run.estimator.run_
    theirs = work.result("peer", rows, lambda _: rows.facts.get("peer", lambda: _scikit_learn(rows)), patience=0.01)
    best = rows.optima.peek(run.objective)
    header = ["Model", "Training MSE", "Training R²", *(["Test MSE", "Test R²"] if rows.test else [])]
    contenders = {
        "This run": path.weights[-1, 0],
        **({"Its average": path.result[-1, 0]} if run.is_average else {}),
        **({} if run.is_least_squares else {"The optimum of its objective": best and best.weights[0]}),
        "Least squares": rows.optimum(Objective()).weights[0],
        "scikit-learn's SGDRegressor, with its defaults": theirs,
    }
    caption = f"The average: {equation(run)}" if run.is_average else equation(run)
    return html_table(caption, header, ([name, *_figures(rows, w)] for name, w in contenders.items()))
