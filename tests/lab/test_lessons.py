"""Every claim of every lesson, against the run that its page shows."""

from types import SimpleNamespace

import numpy as np
import pytest

from sgd_core.losses import SQUARED
from sgd_core.sampling import Random
from sgd_core.steps import batch_gradients, descent_step, pegasos_step
from sgd_core.theory.stability import least_squares_limit
from sgd_lab.lessons.catalogue import LESSONS
from tests.lab.pages import Visit

SIZES = {"K = 1": 1, "K = 32": 32, "full batch": 7500}


def near(value, expected, tolerance=1e-3):
    return np.allclose(value, expected, rtol=tolerance, atol=1e-9)


def page_facts(visit):
    facts = {"verdict": visit.scene["verdict"]["title"], "text": visit.scene["verdict"]["text"]}
    page = visit.settings.page
    if page == "compare":
        curves = {t["meta"]: visit.curve("mse", t["meta"]) for t in visit.charts["mse"]["traces"]}
        if (optimum := curves.pop("optimum", None)) is not None:
            close = {label: np.argmax(curve <= 1.02 * optimum[0]) for label, curve in curves.items()}
            per = dict.fromkeys(curves, 1) if visit.settings["x"] == "iterations" else SIZES
            facts["arrives"] = {label: visit.curve("mse", label, "x")[at] / per[label] for label, at in close.items()}
        facts["ends"] = {label: curve[-1] for label, curve in curves.items()}
    elif page == "regression" and visit.settings["hand"]:
        x, y = visit.curve("fit", "data", "x"), visit.curve("fit", "data")
        facts["hand_loss"] = float(facts["text"].split(" is ")[1].split(",")[0])
        facts["optimum"] = np.mean((np.polyval(np.polyfit(x, y, 1), x) - y) ** 2)
    elif page != "gradient-descent":
        facts |= (regression_facts if page == "regression" else pegasos_facts)(visit, visit.trial)
    return facts


def regression_facts(visit, trial):
    model, problem, optimum, at = trial.model, trial.rows.train, trial.rows.optimum(), visit.settings["at"]
    losses, here = trial.last_iterate[0]["mse"], model.run_.weights[-1 if at is None else at]
    batches = Random(problem.n_rows, model.batch_size_, 99).draw(np.arange(2000 if model.batch_size_ < 99 else 2))
    noise = np.vstack([batch_gradients(problem, rows, here) for rows in batches]) - problem.gradient(here[0], SQUARED)
    pinned = [t["meta"] for t in visit.charts["loss"]["traces"] if t.get("meta", "").startswith("pinned")]
    return {
        "model": model,
        "losses": losses,
        "optimum": optimum.value,
        "gap": trial.train["mse"][-1] / optimum.value - 1,
        "floor": losses[trial.iterations > model.n_iter_ / 4].mean() / optimum.value - 1,
        "descent": trial.iterations[np.argmax(losses < 2 * optimum.value)],
        "limit": least_squares_limit(problem),
        "curvatures": np.linalg.eigvalsh(problem.surface.hessian),
        "away": model.run_.weights[:, 0] - optimum.weights,
        "steepness": np.linalg.norm(problem.gradient(here[0], SQUARED)),
        "scatter": np.sqrt(np.square(noise).sum(axis=1).mean()),
        "bias": np.linalg.norm(noise.mean(axis=0)),
        "ghost": visit.curve("loss", pinned[0]) if pinned else None,
        "step": descent_step(model, problem, at) if at else None,
    }


def pegasos_facts(visit, trial):
    model, at = trial.model, visit.settings["at"]
    return {
        "model": model,
        "errors": trial.train["error"],
        "error": trial.train["error"][-1],
        "violations": trial.train["margin_violations"][-1],
        "test_error": trial.test and trial.test["error"][-1],
        "gap": trial.train["objective"][-1] / trial.rows.optimum(model.lam_).value - 1,
        "length": np.linalg.norm(model.run_.weights[-1, 0, :-1]),
        "row_length": trial.rows.train.row_length,
        "step": pegasos_step(model, trial.rows.train, at) if at else None,
    }


@pytest.mark.parametrize("name", LESSONS)
def test_every_claim_holds(name):
    lesson, broken = LESSONS[name], []
    visit = Visit(lesson.page, lesson=name)
    for number, step in enumerate(lesson.steps, 1):
        assert step.question in visit.messages("markdown")
        assert step.explanation not in visit.messages("markdown")
        before = SimpleNamespace(**page_facts(visit))
        visit.click("Show the answer")
        assert step.explanation in visit.messages("markdown")
        assert not visit.notices
        visit.check_figures()
        facts = page_facts(visit) | {"before": before, "near": near, "norm": np.linalg.norm}
        assert step.checks
        broken += [(number, check) for check in step.checks if not eval(check, facts)]
        if number < len(lesson.steps):
            visit.click("Next")
    assert not broken


def test_the_home_page_lists_them_in_order():
    links = [link.proto.query_string for link in Visit("home").app.get("page_link")]
    assert [lesson.number for lesson in LESSONS.values()] == list(range(1, len(LESSONS) + 1))
    assert links[-len(LESSONS) :] == [f"lesson={name}" for name in LESSONS]


def test_a_link_resumes_a_lesson_with_the_sliders_as_they_were():
    visit = Visit("regression", lesson="cliff", step=3, answer="on")
    assert visit.link["rate"] == "1.01"
    again = Visit("regression", **visit.move(rate=0.7).link)
    assert (again.link["rate"], again.link["step"], again.link["answer"]) == ("0.7", "3", "on")
