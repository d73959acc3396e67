"""The fitted equation, and the run's figures beside least squares' and scikit-learn's."""

import numpy as np
import streamlit as st
from sklearn.linear_model import SGDRegressor

from sgd_lab.settings.state import Settings
from sgd_lab.stage.scene import Scene
from sgd_lab.text import html_table, number
from sgd_lab.workspace import Prepared, Trial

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


def rival(scene: Scene, settings: Settings, trial: Trial | None) -> np.ndarray | None:
    """scikit-learn's weights, if they are ready. Otherwise the scene asks again."""
    if trial is None or settings.open_tab() != "results":
        return None
    rows = trial.rows
    job = settings.jobs.start("rival", rows, lambda _: rows.facts.get("rival", lambda: _scikit_learn(rows)))
    weights = job.result(patience=0.01)
    scene.incomplete = weights is None
    return weights


def equation(trial: Trial) -> str:
    model, data = trial.model, trial.data
    largest = np.sort(np.argsort(-np.abs(model.coef_ * model.scaling_.scale))[:TERMS_SHOWN])
    terms = [(model.coef_[j], f" × {data.feature_names[j]}") for j in largest] + [(model.intercept_, "")]
    text = " ".join(f"{'−' if value < 0 else '+'} {number(abs(value), 4)}{name}" for value, name in terms)
    hidden = len(model.coef_) - len(largest)
    return f"{data.target_name} = {text.removeprefix('+ ')}" + (f" + {hidden:,} smaller terms" if hidden else "")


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


def show(trial: Trial, rival_weights: np.ndarray | None) -> None:
    rows = trial.rows
    header = ["Model", "Training MSE", "Training R²", *(["Test MSE", "Test R²"] if rows.test else [])]
    contenders = {
        "This run": trial.model.run_.weights[-1, 0],
        **({"Its average": trial.model.run_.result[-1, 0]} if trial.model.average else {}),
        "Least squares": rows.optimum().weights[0],
        "scikit-learn's SGDRegressor, with its defaults": rival_weights,
    }
    st.html(html_table(equation(trial), header, ([name, *_figures(rows, w)] for name, w in contenders.items())))
