import io

import numpy as np
import pandas as pd
import pytest

from sgd_lab.views.exports import files, predictions
from tests.core.test_reading import saved
from tests.lab.pages import Visit
from tests.lab.test_uploads import houses, trained

DOSES = pd.DataFrame(
    {
        "id": [f"{17 * i:06}" for i in range(40)],
        "day": pd.date_range("2024-04-03", periods=40, freq="7D").strftime("%d/%m/%Y"),
        "dose": [f"{i * 7 % 5 - 1},5" for i in range(40)],
    }
).assign(effect=lambda f: [f"{7 * i + 10 * float(dose.replace(',', '.')):g}" for i, dose in enumerate(f["dose"])])


def predicting(content=None):
    return trained(content or DOSES.to_csv(index=False, sep=";").encode()).move(tab="predict")


def answer(visit):
    shown = visit.messages("success") + visit.messages("info")
    return float(shown.split("**")[1].replace("−", "-").replace(",", "")) if shown else None


def downloaded(frame):
    return pd.read_csv(io.BytesIO(files.to_csv(frame)), dtype=str, keep_default_na=False, encoding="utf-8-sig")


def test_typed_values_are_read_as_the_training_file_s_were_and_survive_another_tab():
    visit = predicting().set("text_input", "day", "01/12/2024").set("text_input", "dose", "1,250")
    days = (pd.Timestamp("2024-12-01") - pd.Timestamp("2024-04-03")).days
    assert answer(visit) == pytest.approx(days + 12.5, abs=1)
    assert "“01/12/2024” was read as 1 Dec 2024" in visit.messages("text")
    assert answer(visit) == answer(visit.move(tab="results").move(tab="predict"))


@pytest.mark.parametrize(
    ("label", "text", "kind", "said", "has_answer"),
    [
        ("dose", "", "text", "the training median", True),
        ("dose", "lots", "error", "“lots” is not clearly a number", False),
        ("day", "12/25/2024", "error", "is not clearly a date", False),
        ("dose", "1e308", "warning", "overflows", False),
    ],
)
def test_a_doubtful_value_is_never_answered_in_green(label, text, kind, said, has_answer):
    visit = predicting().set("text_input", label, text)
    assert said in visit.messages(kind)
    assert (visit.messages("success"), answer(visit) is not None) == ("", has_answer)


@pytest.mark.parametrize("link", [{"rate": 5}, {"rate": 0.9, "k": 1, "iterations": 10}])
def test_a_diverged_run_predicts_nothing(link):
    visit = Visit("regression", tab="predict", **link).upload("new.csv", b"x\n1\n")
    assert "no predictions" in visit.messages("warning")
    assert (answer(visit), len(visit.app.dataframe)) == (None, 0)
    assert next(button for button in visit.move(tab="download").app.button if button.label == "Predictions").disabled


def test_a_second_file_survives_another_tab_and_keeps_its_cells():
    visit = predicting().upload("new.csv", DOSES.iloc[:2, :3].to_csv(index=False).encode())
    shown = visit.move(tab="results").move(tab="predict").app.dataframe[0].value
    pd.testing.assert_frame_equal(downloaded(shown).iloc[:, 1:], DOSES.iloc[:2, :3])
    np.testing.assert_allclose(shown["predicted effect"], DOSES["effect"][:2].astype(float), atol=1)
    assert not visit.click("Remove new.csv").app.dataframe


def test_a_second_workbook_s_sheet_is_named_and_offered():
    def write(file):
        with pd.ExcelWriter(file) as book:
            for name, rows in (("May", 3), ("June", 2)):
                DOSES[:rows].to_excel(book, sheet_name=name, index=False)

    visit = predicting().upload("new.xlsx", saved(write))
    assert (visit.value("selectbox", "Sheet"), len(visit.app.dataframe[0].value)) == ("May", 3)
    assert len(visit.set("selectbox", "Sheet", "June").app.dataframe[0].value) == 2


def test_each_row_with_a_stand_in_says_so():
    visit = predicting(houses()).upload("new.csv", b"size,town\n50,Bath\n,Leeds\n")
    assert visit.app.dataframe[0].value["caveats"].tolist() == ["", "size: blank; town: unseen"]


def test_the_predictions_join_back_to_the_source():
    source = DOSES.assign(effect=DOSES["effect"].mask(DOSES.index == 5, ""))
    visit = trained(source.to_csv(index=False, sep=";").encode())
    frame = downloaded(predictions.for_the_data(visit.visitor.desk.upload.chosen, visit.trained))
    pd.testing.assert_frame_equal(frame[list(source)], source)
    assert frame["used for"].value_counts().to_dict() == {"training": 29, "test": 10, "neither": 1}
    np.testing.assert_allclose(frame["predicted"].astype(float), DOSES["effect"].astype(float), atol=1)
