import gzip
import re
import urllib.error

import numpy as np
import pytest
from sklearn.datasets import _rcv1 as sklearn_rcv1
from sklearn.datasets import dump_svmlight_file

from sgd_core import GradientDescentRegressor, generate, synthetic_corpus
from sgd_core.data import rcv1
from sgd_core.theory.optimum import Optimum
from sgd_lab import command
from sgd_lab.compare import sweep
from tests.lab.pages import Visit
from tests.outside import outside


@pytest.fixture
def no_exact_svms(monkeypatch):
    """On a corpus they take most of a minute, and the studies' conclusions do not use them."""
    monkeypatch.setattr(sweep.Sweep, "optima", lambda self, wanted, jobs: [Optimum(None, 1, False)] * len(wanted))


def test_it_opens_on_the_study_of_learning_rates():
    visit = Visit("compare")
    assert re.search(r"Too slow: rate 0.001\. Converged: .*rate 0.05\..*Diverged: rate 1.1\.", visit.verdict)
    assert "Best on the held-out rows: rate 0.0" in visit.tables
    labels = visit.charts["map"]["traces"][0]["text"]
    assert (set(labels[-1]), "✕" in labels[0]) == ({"✕"}, False)
    visit.check_figures()


def test_the_study_of_batch_sizes():
    verdict = Visit("compare").click("2. Full batch, mini-batch, K = 1").verdict
    apart, _, _, small, large, *_, saving = (
        float(n.replace(",", "")) for n in re.findall(r"\d[\d,]*\.?\d*", verdict)[1:]
    )
    assert apart < 3
    assert small > 20 * large
    assert saving > 10
    assert "less work" in verdict


@pytest.mark.parametrize("real", [False, True])
def test_the_rcv1_studies(real, no_exact_svms):
    visit = Visit("data")
    if real:
        visit.upload("rcv1", outside("rcv1/rcv1_ccat.svm.bz2").read_bytes())
    visit.go("compare", model="pegasos", dataset="upload" if real else "blobs").click("3. RCV1: λ")
    assert ("synthetic" in visit.verdict) != real
    assert "stay flat for λ = 10, λ = 1; oscillate for λ = 1e-8; end lowest for λ = 1e-6" in visit.verdict
    assert "instead" in visit.verdict
    assert list(visit.charts) == ["margin_violations", "error"]
    assert re.search(r"K = (500|1,000) \S+ is about as good as K = 3,000", visit.click("4. RCV1: batch size").verdict)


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
    monkeypatch.delattr(sweep, "outcome")
    visit.set("selectbox", "Curve", "objective").set("selectbox", "Against", "examples").set(
        "selectbox", "Rows", "test"
    )
    assert visit.charts["objective"]["title"] == "Test objective"


@pytest.mark.parametrize("vary", ["rate", "k", "schedule", "momentum", "average"])
def test_every_variable_has_values_to_start_from(vary):
    assert len(Visit("compare", dataset="auto_mpg", vary=vary).charts["mse"]["traces"]) >= 3


def test_values_that_do_not_fit_get_a_notice():
    assert "each must be a number" in Visit("compare").set("text_input", "Values", "0.1, quick").notices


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
    visit = Visit("compare").click("3. RCV1: λ")
    assert (visit.link["dataset"], len(visit.charts["error"]["traces"])) == ("rcv1", 6)
