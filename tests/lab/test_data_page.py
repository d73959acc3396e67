"""What the Your data page shows is what is trained, and a mistake there loses nothing."""

import gc
import runpy
import weakref

import numpy as np
import pandas as pd
import pytest

from tests.core.test_reading import saved
from tests.lab.pages import Visit
from tests.lab.test_uploads import NASTY, houses


def flats(rows=80):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"size": random.uniform(30, 90, rows).round(1), "age": random.uniform(0, 50, rows).round(1)})
    frame["rent"] = (9 * frame["size"] + random.normal(size=rows) * 40).round(2)
    return frame.assign(floor=random.integers(0, 3, rows), outcome=random.choice(["let", "empty"], rows))


def given(frame):
    return Visit("data").upload("flats.csv", frame.to_csv(index=False).encode())


def paste(visit, cells):
    visit.app.text_area[0].set_value(cells)
    return visit.click("Use these cells")


def test_a_new_task_keeps_the_target_on_show():
    visit = given(flats().drop(columns="outcome").rename(columns={"rent": "paid"}))
    assert (visit.value("selectbox", "Column to predict"), visit.value("selectbox", "Predict it as")) == (
        "floor",
        "classification",
    )
    visit.set("selectbox", "Predict it as", "regression")
    assert visit.go("regression", dataset="upload").trained.data.target_name == "floor"


def test_the_other_page_has_the_same_features_and_test_share():
    visit = given(flats()).set("multiselect", "Features", ["size", "rent"]).set("slider", "Test share", 0.1)
    data = visit.go("regression", dataset="upload").trained.data
    assert (data.target_name, data.feature_columns, len(data.y_test)) == ("rent", ["size", "outcome"], 8)


def test_a_feature_that_was_left_out_stays_out_under_a_new_target():
    visit = (
        given(flats()).set("multiselect", "Features", ["size", "rent"]).set("selectbox", "Column to predict", "rent")
    )
    assert visit.value("multiselect", "Features") == ["size", "outcome"]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda visit: visit.upload("bad.csv", b'a,b\n1,2\n"3,4\n5,6\n'),
        lambda visit: paste(visit, " \n"),
        lambda visit: paste(visit, "one line"),
        lambda visit: visit.set("selectbox", "Header row", 5).set("selectbox", "Header row", None),
        lambda visit: visit.set("selectbox", "Separator", ";").click("Go back to it"),
        lambda visit: visit.set("multiselect", "Features", []).click("Go back to it"),
    ],
)
def test_a_mistake_leaves_the_good_data_and_its_choices(mistake):
    visit = given(flats()).set("selectbox", "Column to predict", "rent").set("multiselect", "Features", ["age"])
    mistake(visit)
    assert "flats.csv is ready" in visit.messages("success")
    assert (visit.value("selectbox", "Column to predict"), visit.value("multiselect", "Features")) == ("rent", ["age"])
    assert visit.go("regression", dataset="upload").trained.data.feature_names == ["age"]


def test_removing_the_file_frees_its_data():
    visit = Visit("data").upload("houses.csv", houses())
    visit.go("compare", dataset="upload").go("pegasos", dataset="upload").move(tab="download")
    visit.go("regression", dataset="upload").move(tab="predict").upload("new.csv", houses(5)).go("data")
    upload = visit.visitor.desk.upload
    held = [weakref.ref(thing) for thing in (upload.table, upload.request.file, upload.chosen.data)]
    del upload
    visit.click("Remove")
    gc.collect()
    assert [reference() for reference in held] == [None] * 3
    assert "not here" in visit.go("regression", dataset="upload").messages("warning")


def test_a_workbook_offers_its_sheets_even_when_the_one_read_is_no_table():
    def write(file):
        with pd.ExcelWriter(file) as book:
            pd.DataFrame({"Read me": ["a note"]}).to_excel(book, sheet_name="Notes", index=False)
            flats().to_excel(book, sheet_name="Flats", index=False)

    visit = Visit("data").upload("flats.xlsx", saved(write)).set("selectbox", "Sheet", "Notes")
    assert visit.messages("error")
    assert "80 rows" in visit.set("selectbox", "Sheet", "Flats").messages("success")


def test_a_small_table_matches_a_spreadsheet_s_trend_line():
    x, y = np.arange(1, 11), np.array([3.1, 4.8, 7.4, 8.7, 11.5, 12.6, 15.3, 17.2, 18.4, 21.9])
    visit = paste(Visit("data"), pd.DataFrame({"x": x, "y": y}).to_csv(index=False, sep="\t"))
    assert "every row is used" in visit.messages("caption")
    model = visit.go("regression", dataset="upload").trained.estimator
    np.testing.assert_allclose([model.coef_[0], model.intercept_], np.polyfit(x, y, 1), rtol=1e-3)


def test_one_click_leaves_out_a_column_that_gives_the_target_away():
    visit = given(flats().drop(columns="outcome").assign(log=lambda frame: np.log(frame["rent"])))
    visit.set("selectbox", "Column to predict", "rent")
    assert "“log” may give “rent” away" in visit.messages("warning")
    visit.click("Leave it out")
    assert (visit.value("multiselect", "Features"), visit.messages("warning")) == (["size", "age", "floor"], "")


def test_the_other_page_names_a_giveaway_and_takes_no_quantity_for_classes():
    frame = flats().drop(columns=["outcome", "floor"]).assign(dear=lambda f: np.where(f["rent"] > 500, "yes", "no"))
    visit = given(frame).set("selectbox", "Column to predict", "rent").go("pegasos", dataset="upload")
    assert visit.trained.data.target_name == "dear"
    assert "“rent” may give “dear” away" in visit.messages("warning")


def test_the_example_is_tidied_as_it_promises():
    visit = Visit("data").click("Try an untidy example")
    assert "57 rows and 3 features, to predict species" in visit.messages("success")
    frame = visit.visitor.desk.upload.table.frame
    assert frame.iloc[0].tolist() == ["0001", 39.1, 181, 3750, "Adelie"]
    assert (frame["flipper length"].isna().sum(), frame["species"].nunique()) == (3, 3)
    assert visit.go("pegasos", dataset="upload").verdict.startswith("Converged")


def test_pasted_cells_travel_inside_the_script(tmp_path, monkeypatch):
    visit = paste(Visit("data"), houses(40, NASTY, NASTY[:2]).decode()).go("regression", dataset="upload")
    script = visit.move(tab="download").app.code[0].value
    assert "python sgd_run.py" in script
    (tmp_path / "sgd_run.py").write_text(script, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    np.testing.assert_allclose(runpy.run_path("sgd_run.py")["model"].coef_, visit.trained.estimator.coef_, rtol=1e-9)
