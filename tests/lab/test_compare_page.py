import gzip
import io
import re
import urllib.error

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import _rcv1 as sklearn_rcv1
from sklearn.datasets import dump_svmlight_file

from sgd_core import GradientDescentRegressor, generate, synthetic_corpus
from sgd_core.data import rcv1
from sgd_core.theory.optimum import Optimum
from sgd_lab.runs.run import Prepared
from sgd_lab.runs.workspace import Workspace
from sgd_lab.server import command
from sgd_lab.views.compare.studies import STUDIES
from tests.lab.pages import View, Visit
from tests.outside import outside


@pytest.fixture
def no_exact_svms(monkeypatch):
    """On a corpus they take most of a minute, and the studies' conclusions do not use them."""
    monkeypatch.setattr(Prepared, "optimum", lambda *_: Optimum(None, 1, False))


def test_it_opens_on_the_study_of_learning_rates():
    visit = Visit("compare")
    assert re.search(r"too slow for rate 0.001; converged for .*rate 0.05;.*diverged for rate 1.1\.", visit.verdict)
    assert "Lowest test squared error: rate 0.0" in visit.tables
    labels = visit.charts["map"]["traces"][0]["text"]
    assert (set(labels[-1]), "✕" in labels[0]) == ({"✕"}, False)
    visit.check_figures()


def first_within_two_percent(data, *settings):
    model = GradientDescentRegressor(*settings, "constant", "random", checkpoints=10**6, random_state=0)
    losses = model.fit(data.X_train, data.y_train).history(data.X_train, data.y_train)["mse"]
    x, y = data.X_train[:, 0], data.y_train
    return losses[losses <= 1.02 * np.mean((np.polyval(np.polyfit(x, y, 1), x) - y) ** 2)].index.min()


def test_who_arrives_first_and_when_is_exact():
    first, second = (View("compare", **study).verdict for study in list(STUDIES.values())[:2])
    arrivals = {rate: first_within_two_percent(generate("line"), rate, 32, 200) for rate in (0.01, 0.05, 0.6)}
    assert (min(arrivals, key=arrivals.get), arrivals[0.6]) == (0.6, 8)
    assert "First within 2% of the optimum: rate 0.6, at iteration 8." in first
    small, large = (first_within_two_percent(generate("line", 10_000), *run, 1500) for run in ((0.002, 1), (0.2, 7500)))
    assert f"K = 1 takes {small} iterations against {large} for full batch" in second
    assert f"against {7500 * large:,}: {7500 * large / small:.0f} times less work" in second


@pytest.mark.parametrize("part", ["training", "test"])
def test_the_conclusion_is_about_the_rows_on_show(part):
    view = View("compare", model="pegasos", part=part)
    ends = {name: view.curve("error", name)[-1] for name in view.names("error")}
    best = ", ".join(name for name in ends if ends[name] == min(ends.values()))
    assert re.search(rf"The {part} error ends lowest for {best} \((a tie at )?{min(ends.values()):.1%}", view.verdict)


@pytest.mark.parametrize("real", [False, True])
def test_the_rcv1_studies(real, no_exact_svms):
    visit, data = Visit("data"), "your data" if real else "synthetic corpus"
    if real:
        visit.upload("rcv1", outside("rcv1/rcv1_ccat.svm.bz2").read_bytes())
    visit.go("compare", model="pegasos", dataset="upload" if real else "blobs").set("selectbox", "Study", "3. Lambda")
    assert f"3. Lambda ({data})" in visit.app.main.selectbox[0].options
    assert ("synthetic" in visit.verdict) != real
    assert "stay flat for λ = 10, λ = 1; oscillate for λ = 1e-8; end lowest for λ = 1e-6" in visit.verdict
    assert re.search(r"training error ends lowest for λ = (0.0001|1e-5)", visit.verdict)
    assert list(visit.charts) == ["margin_violations", "error"]
    assert re.search(
        r"K = (500|1,000) \S+ is about as good as K = 3,000", visit.set("selectbox", "Study", "4. Batch size").verdict
    )


def test_a_curve_is_the_median_of_the_library_s_runs():
    visit = Visit("compare", vary="k", values="3,9", repeats=3, part="test", x="examples", iterations=50, seed=4)
    data = generate("line")
    runs = [GradientDescentRegressor(0.03, 9, 50, "constant", "random", random_state=seed) for seed in (4, 5, 6)]
    curves = [model.fit(data.X_train, data.y_train).history(data.X_test, data.y_test)["mse"] for model in runs]
    np.testing.assert_allclose(visit.curve("mse", "K = 9"), np.median(curves, axis=0))
    assert visit.curve("mse", "K = 9", "x")[-1] == 450
    visit.check_figures()


def test_another_curve_or_axis_does_not_retrain(monkeypatch):
    visit = Visit("compare", model="pegasos", map="on")
    monkeypatch.delattr(Workspace, "run")
    visit.set("selectbox", "Curve", "error").set("selectbox", "Against", "examples").set("selectbox", "Rows", "test")
    assert visit.charts["error"]["title"] == "Test error"


@pytest.mark.parametrize("vary", ["rate", "k", "schedule", "momentum", "average", "rule", "loss"])
def test_every_variable_has_values_to_start_from(vary):
    assert len(View("compare", dataset="auto_mpg", vary=vary).charts["mse"]["traces"]) >= 3


def test_one_typo_leaves_the_other_values():
    visit = Visit("compare", vary="k", rows=10_000).set("text_input", "Values", "1, quick, 1,000")
    assert visit.names("mse") == ["K = 1", "K = 1,000", "optimum"]
    assert "“quick”" in visit.notices
    assert visit.set("text_input", "Values", "2x").link["values"] == "1,1000"
    assert "“2x”" in visit.notices


@pytest.mark.parametrize("link", [{"rate": "fast"}, {"vary": "kernel"}, {"model": "tree"}, {"values": "x"}])
def test_a_bad_value_in_a_link_gets_its_notice(link):
    assert "must be" in View("compare", **link).notices


def test_it_takes_over_the_dataset_on_entering():
    visit = Visit("pegasos", dataset="penguins", features="1,3").go("compare")
    assert [visit.link[key] for key in ("model", "dataset", "features")] == ["pegasos", "penguins", "1,3"]
    assert visit.set("selectbox", "Study", "1. Learning rates").go("pegasos").go("compare").link["dataset"] == "line"
    assert visit.go("pegasos").move(dataset="overlapping").go("compare").link["dataset"] == "overlapping"
    assert visit.go("regression", rows=1000).go("home").go("compare").link["rows"] == "1000"


@pytest.mark.parametrize(("dataset", "varied"), [("line", "k"), ("scaled", "rate")])
def test_after_a_reload_the_remembered_comparison_returns_unless_the_data_is_another(dataset, varied):
    view = View("regression", dataset=dataset)
    view.visitor.arrive("compare", {})
    for remembered in ("k", "schedule"):  # only the first request counts
        view.visitor.recall("compare", {"dataset": "line", "vary": remembered})
    assert (view.run().link["dataset"], view.link["vary"]) == (dataset, varied)


def test_a_setting_with_no_effect_is_not_compared():
    assert "no effect" in View("compare", vary="momentum", rule="adam").notices


def test_many_kernel_widths_on_a_wide_table_come_to_an_end():
    table = pd.read_csv(io.BytesIO(wide_table(800, 180)))
    visit = Visit("data").upload("a.csv", table.assign(target=table["target"] > 0).to_csv(index=False).encode())
    visit.go("compare", model="pegasos", dataset="upload", vary="width", iterations=20)
    assert "…" not in visit.tables


def test_the_kernel_is_on_only_while_its_width_is_varied():
    view = View("compare", model="pegasos", vary="width").move(vary="lam")
    assert not View("compare", **view.link).settings["kernel"]


def wide_table(rows, columns):
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, columns)) + 3 * random.normal(size=(rows, 1))
    table = pd.DataFrame(X).add_prefix("x").assign(target=X @ random.normal(size=columns) + random.normal(size=rows))
    return table.round(3).to_csv(index=False).encode()


def test_whitening_too_many_features_is_a_message():
    visit = Visit("data").upload("wide.csv", wide_table(400, 320)).go("compare", dataset="upload", standardize="whiten")
    assert re.match("Not run.*whiten", visit.verdict, re.I)


@pytest.mark.parametrize("shape", [(1000, 320), (1500, 200)])
def test_its_own_defaults_are_never_too_much_work(shape):
    visit = Visit("data").upload("wide.csv", wide_table(*shape)).go("compare", dataset="upload", map="on")
    assert visit.title == "What the runs show"


@pytest.fixture
def data_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path))
    return tmp_path


def test_fetching_without_a_network_says_so(data_home, monkeypatch):
    def offline(*arguments, **options):
        raise urllib.error.URLError("Name or service not known")

    monkeypatch.setattr(sklearn_rcv1, "_fetch_remote", offline)
    with pytest.raises(SystemExit, match=r"Could not download RCV1.*network"):
        command.main(["fetch-rcv1"])
    assert "Reuters RCV1" not in next(box for box in Visit("pegasos").app.selectbox if box.label == "Dataset").options
    assert "fetch-rcv1" in Visit("pegasos", dataset="rcv1").messages("warning")


def test_once_fetched_rcv1_is_offered_and_used(data_home, monkeypatch, capsys, no_exact_svms):
    """Only the download is faked. scikit-learn parses, stores and loads the files as it would the real ones."""
    corpus, total = synthetic_corpus(2500, 0), 804_414
    stories = np.arange(total) + 1

    def download(remote, dirname, **options):
        path = data_home / "RCV1" / remote.filename
        with gzip.open(path, "wb", compresslevel=1) as file:
            if "topics" in remote.filename:
                topics = [f"T{story % 102}" for story in stories]
                topics[:2500] = np.where(corpus.y_train > 0, "CCAT", "T0")
                file.write(
                    "".join(f"{topic} {story} 1\n" for topic, story in zip(topics, stories, strict=True)).encode()
                )
            elif "train" in remote.filename:
                dump_svmlight_file(corpus.X_train, stories[:2500], file, zero_based=False)
            else:
                part = np.array_split(stories[2500:], 4)[int(remote.filename.split("pt")[1][0])]
                file.write("".join(f"{story} 1:1\n" for story in part).encode())
        return str(path)

    monkeypatch.setattr(sklearn_rcv1, "_fetch_remote", download)
    command.main(["fetch-rcv1"])
    assert re.search("656 MB.*ready", capsys.readouterr().out, re.DOTALL)
    data = rcv1.load_rcv1()
    assert (data.X_train.shape, data.X_test.shape[0]) == ((100_000, 47_236), total - 100_000)
    assert (data.y_train[:2500] == corpus.y_train).all()
    visit = Visit("compare").set("selectbox", "Study", "3. Lambda")
    assert (visit.link["dataset"], len(visit.charts["error"]["traces"])) == ("rcv1", 6)
