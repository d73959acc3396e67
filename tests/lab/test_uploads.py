import csv
import io
import json
import runpy

import numpy as np
import pandas as pd
import pytest

from sgd_lab.models.regression import Regression
from sgd_lab.session import desk, upload
from sgd_lab.views.exports import files
from tests.lab.pages import Visit
from tests.outside import outside

NASTY = ["<b>x</b> ![i](http://a.example/i)", "=cmd|'/c calc'!A0", 'q"""\\\'); import os #']


def houses(rows=60, names=("size", "town", "price"), towns=("Bath", "York")):
    random = np.random.default_rng(0)
    size, town = random.uniform(30, 200, rows).round(1), random.choice(towns, rows)
    price = (3 * size + 50 * (town == towns[0]) + random.normal(size=rows)).round(2)
    return pd.DataFrame(dict(zip(names, (size, town, price), strict=True))).to_csv(index=False).encode()


def trained(content, page="regression", name="houses.csv"):
    return Visit("data").upload(name, content).go(page, dataset="upload")


@pytest.mark.parametrize("number", range(14))
def test_a_real_file_opens_on_settings_that_converge(number):
    expected = json.loads(outside("uploads/expected.json").read_text())[number]
    visit = Visit("data").upload("file", outside(f"uploads/{expected['file']}").read_bytes())
    visit.set(
        "selectbox",
        "Column to predict",
        visit.visitor.desk.draft.table.columns.columns[expected["target_index"]],
    )
    assert "is ready" in visit.messages("success")
    assert visit.go(
        "regression" if expected["task"] == "regression" else "pegasos", dataset="upload"
    ).verdict.startswith("Converged")


def test_text_shows_its_most_telling_words():
    visit = trained(outside("reference/sentiment_sentences.csv").read_bytes(), "pegasos")
    assert {"“great”", "“not”"} <= set(visit.charts["weights"]["layout"]["yaxis"]["ticktext"])
    assert visit.trained.test["error"][-1] <= 0.2


def test_rcv1_uploads_and_trains():
    visit = trained(outside("rcv1/rcv1_ccat.svm.bz2").read_bytes(), "pegasos")
    assert visit.verdict.startswith("Converged")
    assert visit.trained.test["error"][-1] <= 0.07


def test_a_bad_file_leaves_the_earlier_one_in_use():
    visit = Visit("data").upload("houses.csv", houses()).upload("bad.csv", b'a,b\n1,2\n"3,4\n5,6\n')
    assert "Line 3 has an unclosed quote" in visit.messages("error")
    assert "price = " in visit.go("regression", dataset="upload").tables


def test_a_link_without_its_file_says_so_and_keeps_its_settings():
    visit = Visit("regression", dataset="upload", rate=0.07)
    assert "does not carry the file" in visit.messages("warning")
    assert not visit.charts
    visit.go("data").upload("houses.csv", houses()).go("regression")
    assert (visit.link["rate"], len(visit.charts)) == ("0.07", 3)


def test_the_upload_is_offered_for_the_other_task_too():
    assert "Always answering" in trained(houses(200), "pegasos").tables


def test_one_changed_cell_in_100_000_rows_changes_the_result():
    lines = houses(100_000).splitlines()
    visit = trained(b"\n".join(lines))
    before = visit.trained.train["mse"][-1], visit.trained.test["mse"][-1]
    lines[54_321] = lines[54_321].rsplit(b",", 1)[0] + b",99999"
    visit.go("data").upload("houses.csv", b"\n".join(lines)).go("regression")
    assert (visit.trained.train["mse"][-1], visit.trained.test["mse"][-1]) != before


def test_a_new_setting_neither_reads_nor_prepares_again(monkeypatch):
    visit = trained(houses())
    rows = visit.trained.rows
    monkeypatch.delattr(desk, "read_table")
    monkeypatch.delattr(upload, "prepare")
    visit.unfold().set("selectbox", "Schedule", "constant").go("data").go("regression")
    assert visit.trained.estimator.schedule == "constant"
    assert visit.trained.rows is rows


def test_the_switch_for_an_ambiguous_number():
    visit = Visit("data").upload("a.csv", b"x,y\n" + b"".join(b"%d,%d.125\n" % (i, i) for i in range(1, 9)))
    assert "“1.125” was read as 1.125" in visit.messages("warning")
    visit.set("selectbox", "Decimal mark", ",")
    assert visit.visitor.desk.upload.table.frame["y"][0] == 1125


def test_predictions_for_typed_values():
    visit = trained(houses()).move(tab="predict")
    visit.app.text_input[0].set_value("100")
    visit.run()
    assert float(visit.messages("success").split("**")[1]) == pytest.approx(350, abs=1)
    visit.app.text_input[0].set_value("big")
    assert "not clearly a number" in visit.run().messages("error")


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("regression", {"dataset": "upload"}),
        ("pegasos", {"dataset": "upload", "features": "1"}),
        ("regression", {"dataset": "auto_mpg", "schedule": "inverse_sqrt", "seed": 4, "init": "point", "slope": 1}),
        ("pegasos", {"dataset": "penguins", "balanced": "on", "projection": "off"}),
        ("regression", {"momentum": 0.5, "average": "on"}),
        ("regression", {"loss": "huber", "rule": "adam", "momentum": 0.5}),
        ("pegasos", {"dataset": "moons", "width": 0.4, "average": "on"}),
        ("pegasos", {"dataset": "drawn"}),
        ("pegasos", {"dataset": "blobs", "rows": 50, "noise": 2}),
    ],
)
def test_the_script_reproduces_the_page(page, link, tmp_path, monkeypatch):
    name, content = 'it\'s "mine".csv', houses(200, NASTY, NASTY[:2])
    visit = Visit("data").upload(name, content).go(page, **link).move(tab="download")
    (tmp_path / name).write_bytes(content)
    (tmp_path / "run.py").write_text(visit.app.code[0].value, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    result, run = runpy.run_path("run.py"), visit.trained
    history = result["model"].history(result["data"].X_train, result["data"].y_train)
    for curve, values in run.train.items():
        np.testing.assert_allclose(history[curve], values, rtol=1e-9)


def test_downloads_hold_the_model_and_no_formulas():
    run = trained(houses(200, ("=size", "town", "price"))).trained
    rows = list(
        csv.reader(
            io.StringIO(files.to_csv(files.coefficients(run, Regression(None).coefficients(run))).decode("utf-8-sig"))
        )
    )
    assert [name for name, _ in rows] == ["feature", "'=size", "town = York", "(intercept)"]
    np.testing.assert_allclose([float(value) for _, value in rows[1:]], [3, -50, 50], atol=0.5)
    tricky = files.to_csv(pd.DataFrame({"@a": ["-1", "-x", "+1+1", "\t=a"]})).decode("utf-8-sig")
    assert [cell for [cell] in csv.reader(io.StringIO(tricky))] == ["'@a", "-1", "'-x", "'+1+1", "'\t=a"]


def test_a_rare_class_s_cure_is_one_that_gets_it_predicted():
    random = np.random.default_rng(0)
    X = random.normal(size=(2000, 3))
    table = (
        pd.DataFrame(X).add_prefix("x").assign(fraud=np.where(X[:, 0] + 2 * random.normal(size=2000) > 3, "yes", "no"))
    )
    visit = trained(table.to_csv(index=False).encode(), "pegasos").move(iterations=5000)
    assert visit.title == "A class is never predicted"
    cures = list(visit.cures.values())
    assert cures[0] == {"balanced": "on"}
    for cure in cures:
        assert visit.move(**{"balanced": "off"} | cure).title != "A class is never predicted"
