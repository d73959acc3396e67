import pytest

from sgd_lab.settings.datasets import titles
from tests.lab.pages import View, Visit

DATASETS = [("regression", name) for name in titles("regression")]
DATASETS += [("pegasos", name) for name in titles("classification")]
DATASETS = [(page, name) for page, name in DATASETS if name not in ("upload", "corpus", "rcv1")]


@pytest.mark.parametrize(("page", "dataset"), DATASETS)
@pytest.mark.parametrize("features", [None, "", "1"])
def test_every_dataset_opens_on_settings_that_converge(page, dataset, features):
    visit = View(page, dataset=dataset, **({} if features is None else {"features": features}))
    one_feature_is_too_few = (page, features) == ("pegasos", "1") and "never predicted" in visit.verdict
    assert visit.verdict.startswith("Converged") or one_feature_is_too_few
    assert len(visit.charts) >= 3
    visit.check_figures()


def test_a_link_gives_the_same_run():
    first = (
        Visit("regression", dataset="penguins", rate=0.01, k=5, seed=3).unfold().set("selectbox", "Schedule", "linear")
    )
    assert first.link["schedule"] == "linear"
    assert Visit("regression", **first.link).charts == first.charts


def test_settings_survive_a_page_switch():
    visit = Visit("regression", rate=0.2, k=7).go("pegasos").go("regression")
    assert (visit.link["rate"], visit.link["k"]) == ("0.2", "7")


def test_a_new_dataset_gives_up_the_old_rate():
    visit = Visit("regression", rate=5, seed=2).set("selectbox", "Dataset", "concrete")
    assert visit.verdict.startswith("Converged")
    assert visit.link["seed"] == "2"


@pytest.mark.parametrize("link", [{"rate": "fast"}, {"seed": "inf"}, {"k": 0}, {"dataset": "nope"}, {"features": 9}])
def test_a_nonsensical_value_falls_back_with_a_notice(link):
    visit = Visit("regression", **link)
    assert next(iter(link)) in visit.notices
    assert visit.link == Visit("regression").link


def test_the_results_stand_beside_their_references():
    assert all(name in Visit("regression").tables for name in ("y = ", "Least squares", "SGDRegressor"))
    assert "Always answering Adelie" in Visit("pegasos", dataset="penguins").tables


def test_a_refused_run_leaves_no_results_behind():
    visit = Visit("pegasos", dataset="blobs", rows=10_000)
    assert "Accuracy" in visit.tables
    assert visit.set("toggle", "RBF kernel", True).title == "Not run"
    assert not visit.tables


@pytest.mark.parametrize("page", ["regression", "pegasos"])
def test_the_figures_of_an_average_say_so(page):
    visit = Visit(page, average="on")
    assert "The average's training" in visit.verdict
    assert "The average" in visit.tables
