"""The target, the features and the positive class that a table opens on."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

from sgd_core import PegasosClassifier, load_dataset

ROWS = 120


@pytest.fixture
def random():
    return np.random.default_rng(0)


def table(layout, random):
    """Columns by name: `name:` holds labels, `name?` holds 0 or 1, and any other holds measurements."""
    makers = {":": lambda: random.choice(["p", "q", "r"], ROWS), "?": lambda: random.integers(0, 2, ROWS)}
    return pd.DataFrame(
        {name.rstrip(":?"): makers.get(name[-1], lambda: random.normal(size=ROWS))() for name in layout.split()}
    )


@pytest.mark.parametrize(
    ("layout", "target"),
    [
        ("Survived? Pclass Sex: Age Fare Embarked:", "Survived"),
        ("carat cut: depth price x y z", "price"),
        ("median_income median_house_value ocean_proximity:", "median_house_value"),
        ("Gender: Class: Delay satisfaction:", "satisfaction"),
        ("class: odor: habitat:", "class"),
        ("Ozone Wind Temp Month Day", "Ozone"),
        ("ram battery price_range:", "price_range"),
        ("cement water slag days_cured", "days_cured"),
        ("digit: " + " ".join(f"pixel{j}" for j in range(12)), "digit"),
        ("y x", "y"),
    ],
)
def test_the_customary_target_is_suggested(layout, target, random):
    assert load_dataset(table(layout, random)).target_name == target


@pytest.mark.parametrize(("yes", "no"), [("Yes", "no"), ("+", "-"), ("TRUE", "false"), ("Y", "n"), ("Ja", "Nein")])
def test_the_yes_is_positive(yes, no):
    data = load_dataset(pd.DataFrame({"x": np.arange(20) / 3, "k": [no] * 10 + [yes] * 10}))
    model = PegasosClassifier(positive=data.positive)
    assert model.prepare(data.X_train, data.y_train).classes.tolist() == [no, yes]


def test_a_counter_is_a_feature_only_if_it_helps_or_is_alone(random):
    count, area = np.arange(1, ROWS + 1), random.normal(size=ROWS)
    assert load_dataset(
        pd.DataFrame({"instant": count, "area": area, "y": area + random.normal(size=ROWS)})
    ).feature_names == ["area"]
    assert load_dataset(pd.DataFrame({"depth": count, "area": area, "y": area + count})).feature_names == [
        "depth",
        "area",
    ]
    for name in ("Week number", "x"):
        assert load_dataset(pd.DataFrame({name: count, "y": area})).feature_names == [name]


def test_short_text_is_a_feature_only_if_it_helps(random):
    mood = random.choice(["awful", "great"], ROWS)
    words = [" ".join(random.choice(list("abcdefghijkl"), 2)) for _ in range(2 * ROWS)]
    frame = pd.DataFrame(
        {"headline": mood + " " + words[:ROWS], "shop": words[ROWS:], "votes": random.normal(size=ROWS)}
    )
    assert load_dataset(frame.assign(label=mood == "great")).feature_columns == ["headline", "votes"]


@pytest.mark.parametrize(("rows", "labels"), [(3000, 200), (30_000, 2000)])
def test_every_label_that_recurs_counts(rows, labels, random):
    country = np.arange(rows) % labels
    data = load_dataset(pd.DataFrame({"country": [f"c{j}" for j in country], "y": random.normal(size=labels)[country]}))
    assert len(data.feature_names) == labels
    assert isinstance(data.X_train, np.ndarray) == (labels == 200)
    assert LinearRegression().fit(data.X_train, data.y_train).score(data.X_test, data.y_test) > 0.99


def test_labels_that_recur_only_among_the_test_rows_are_left_out():
    frame = pd.DataFrame({"who": list("abcdefgh"), "x": np.arange(8) / 3, "y": np.arange(8) / 7})
    frame.loc[load_dataset(frame).source_rows[-1], "who"] = "a"
    assert load_dataset(frame).feature_columns == ["x"]


def test_a_mark_in_some_rows_is_a_feature(random):
    frame = table("a y", random).assign(ticked=random.choice(["x", ""], ROWS))
    assert "ticked = x" in load_dataset(frame).feature_names


GIVEAWAYS = {
    "its logarithm": lambda f: f.assign(leak=np.log(f["y"]).round(4)),
    "its rank": lambda f: f.assign(leak=(-f["y"]).rank() / 2),
    "its band": lambda f: f.assign(leak=np.where(f["y"] > 1, "high", "low")),
    "its sign": lambda f: f.assign(leak=f["y"] - 1, y=f["y"] > 1),
    "its reason": lambda f: f.assign(leak=np.where(f["y"] > 1, "moved", ""), y=f["y"] > 1),
    "its parts": lambda f: f.assign(leak=f["y"] - f["b"]),
}


@pytest.mark.parametrize("leak", GIVEAWAYS)
def test_a_column_that_gives_the_target_away_is_named(leak, random):
    honest = table("a b c:", random)
    honest["y"] = np.exp(honest["a"] + random.normal(size=ROWS) / 5)
    assert not load_dataset(honest).giveaways
    data = load_dataset(GIVEAWAYS[leak](honest))
    assert [giveaway.columns for giveaway in data.giveaways] == [["b", "leak"] if leak == "its parts" else ["leak"]]
    assert data.giveaways[0].text in data.notes
