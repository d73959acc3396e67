"""Every claim of every lesson, against the run that its page shows."""

from types import SimpleNamespace

import numpy as np
import pytest

from sgd_core.losses import SQUARED
from sgd_core.sampling import Random
from sgd_core.steps import batch_gradients, descent_step, pegasos_step
from sgd_core.theory.stability import least_squares_limit
from sgd_lab.lessons import catalogue
from sgd_lab.lessons.catalogue import LESSONS
from tests.lab.pages import View, Visit

FIRST_RELEASE = """
title = "A tiny rate"
page = "regression"

[[steps]]
before = "dataset=line"
question = "What happens at a hundredth of this rate?"
after = "rate=0.0003"
explanation = "It heads the right way, but does not arrive."
checks = ["verdict == 'Too slow'"]
"""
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
        facts["hand_loss"] = float(visit.charts["fit"]["title"].split()[-1])
        facts["optimum"] = np.mean((np.polyval(np.polyfit(x, y, 1), x) - y) ** 2)
    elif page == "gradient-descent":
        unheld = View(page, **{key: text for key, text in visit.link.items() if key != "lesson"})
        facts["is_fair"] = "Each has the best rate" in unheld.verdict
        facts["adam"] = [y for name in visit.names("function") if "Adam" in name for y in visit.curve("function", name)]
    else:
        facts |= (regression_facts if page == "regression" else pegasos_facts)(visit, visit.trained)
    return facts


def regression_facts(visit, run):
    model, problem, optimum, at = run.estimator, run.rows.train, run.rows.optimum(run.objective), visit.settings["at"]
    losses, here = run.last_iterate[0]["mse"], model.run_.weights[-1 if at is None else at]
    batches = Random(problem.n_rows, model.batch_size_, 99).draw(np.arange(2000 if model.batch_size_ < 99 else 2))
    noise = np.vstack([batch_gradients(problem, rows, here) for rows in batches]) - problem.gradient(here[0], SQUARED)
    pinned = [t["meta"] for t in visit.charts["loss"]["traces"] if t.get("meta", "").startswith("pinned")]
    return {
        "model": model,
        "x": run.data.X_train[:, 0],
        "y": run.data.y_train,
        "rows_seen": len(set(model._batches().draw(np.arange(1, model.n_iter_ + 1)).ravel())),
        "problem": problem,
        "late_gap": losses[run.iterations >= model.n_iter_ / 2].mean() / optimum.value - 1,
        "test_loss": run.test and run.test["mse"][-1],
        "losses": losses,
        "optimum": optimum.value,
        "gap": run.train["mse"][-1] / optimum.value - 1,
        "floor": losses[run.iterations > model.n_iter_ / 4].mean() / optimum.value - 1,
        "descent": run.iterations[np.argmax(losses < 2 * optimum.value)],
        "limit": least_squares_limit(problem),
        "curvatures": np.linalg.eigvalsh(problem.surface.hessian),
        "away": model.run_.weights[:, 0] - optimum.weights,
        "steepness": np.linalg.norm(problem.gradient(here[0], SQUARED)),
        "scatter": np.sqrt(np.square(noise).sum(axis=1).mean()),
        "bias": np.linalg.norm(noise.mean(axis=0)),
        "ghost": visit.curve("loss", pinned[0]) if pinned else None,
        "step": descent_step(model, problem, at) if at else None,
    }


def pegasos_facts(visit, run):
    model, at = run.estimator, visit.settings["at"]
    margins = run.rows.train.targets[0] * run.rows.train.scores(model.run_.result[-1, 0])
    is_sure = np.abs(margins) > np.log(9)
    return {
        "clearance": margins.min() / np.linalg.norm(model.run_.result[-1, 0, :-1]) if margins.any() else 0,
        "right_when_sure": np.mean(margins[is_sure] > 0) if is_sure.any() else None,
        "late_errors": run.train["error"][run.iterations >= model.n_iter_ / 2],
        "model": model,
        "errors": run.train["error"],
        "error": run.train["error"][-1],
        "violations": run.train["margin_violations"][-1],
        "test_error": run.test and run.test["error"][-1],
        "gap": run.train["objective"][-1] / (run.rows.optimum(run.objective).value or np.nan) - 1,
        "length": np.linalg.norm(model.run_.weights[-1, 0, :-1]),
        "row_length": run.rows.train.row_length,
        "step": pegasos_step(model, run.rows.train, at) if at else None,
    }


@pytest.mark.parametrize("name", LESSONS)
def test_every_claim_holds(name):
    lesson, broken = LESSONS[name], []
    for number, step in enumerate(lesson.steps, 1):
        assert View(lesson.page, lesson=name, step=number).title == "Predict first"
        before = SimpleNamespace(**page_facts(View(lesson.page, **lesson.link(number, answered=False))))
        visit = View(lesson.page, lesson=name, step=number, answer="on")
        assert not visit.cures
        assert not visit.notices
        visit.check_figures()
        facts = page_facts(visit) | {"before": before, "near": near, "norm": np.linalg.norm}
        facts |= {"median": np.median, "polyfit": np.polyfit, "polyval": np.polyval}
        assert step.checks
        broken += [(number, check) for check in step.checks if not eval(check, facts)]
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


@pytest.mark.parametrize("name", ["work", "noise-floor", "lambda"])
def test_the_explanation_and_the_results_wait_for_the_answer(name):
    lesson = LESSONS[name]
    visit = Visit("home", lesson=name)
    assert lesson.steps[0].question in visit.messages("markdown")
    assert lesson.steps[0].explanation not in visit.messages("markdown")
    assert not visit.tables
    visit.go(lesson.page).click("Show the answer")
    assert lesson.steps[0].explanation in visit.messages("markdown")
    assert visit.tables
    assert not visit.click("Next").tables


def test_marks_that_give_the_answer_away_wait_for_it():
    def shown(name, step, chart):
        views = (View(LESSONS[name].page, lesson=name, step=step, answer=answer) for answer in ("off", "on"))
        return [str(view.names(chart)) + str(view.scene["sliders"][0]["marks"]) for view in views]

    for place, mark in (
        (("by-hand", 2, "path"), "optimum"),
        (("local-minima", 2, "function"), "minimum"),
        (("standardise", 2, "loss"), "limit"),
    ):
        assert [mark in text for text in shown(*place)] == [False, True]


def test_reset_returns_to_the_step_s_settings():
    visit = Visit("regression", lesson="standardise", step=2, answer="on")
    link = visit.link
    assert visit.move(rate=0.7, k=3, standardize="on").click("Reset").link == link


def test_a_lesson_file_from_the_first_release_opens_whole(tmp_path):
    (path := tmp_path / "13-tiny.toml").write_text(FIRST_RELEASE)
    name, lesson = catalogue.read(path)
    assert (name, lesson.link(1, answered=True)) == ("tiny", {"dataset": "line", "rate": "0.0003"})
    assert eval(lesson.steps[0].checks[0], page_facts(View(lesson.page, **lesson.link(1, answered=True))))
