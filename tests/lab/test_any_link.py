"""Any settings, and any text in any link parameter, give charts or a clear message: never a traceback."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sgd_lab.lessons.catalogue import LESSONS
from sgd_lab.settings import table
from sgd_lab.settings.datasets import CATALOGUE
from sgd_lab.settings.kinds import Choice, Flag, Number
from tests.lab.pages import View, Visit

TABLES = {
    **{page: settings for page, settings in table.TABLES.items() if page != "home"},
    "compare": table.COMPARE_TABLES["pegasos"] | table.COMPARE_TABLES["regression"],
}
# Extreme, but quick to run. The limits themselves have tests of their own.
EXAMPLES = {
    "rows": ["8", "9", "300"],
    "iterations": ["1", "2", "7", "300"],
    "repeats": ["1", "2"],
    "at": ["0", "1", "5", "100000"],
    "features": ["", "1", "2,1", "1,1", "1,2,3", "99"],
    "points": ["", "0_0", "0_0_A~0_0_B", "1_1~2_1", "1_1_A~1_2_B~-5_5_B"],
    "start": ["", "0", "1000", "0,0", "-1000,1000"],
    "values": ["", "1", "1e-12,1e6", "0.5,0.5", "linear", "on,off", "adam,pegasos", "ADAM,none"],
    "pin": [
        "rate:1e6",
        "kernel:on",
        "lam:1e-12,k:1",
        "start:1;1",
        "standardize:whiten",
        "k",
        "degree:5",
        "loss:perceptron",
        "lam:1,race:adam;sgd",
    ],
    "undo": [""],
    "draft": [""],
    "epochs": ["0", "0.001", "3"],
    "degree": ["1", "2", "12"],
    "race": ["", "adam", "sgd,sgd", "sgd,nesterov,adagrad", "rmsprop,adam"],
    "rates": ["", "adam:1e6", "sgd:0.1,nesterov:1e-30"],
    "main": ["", "loss", "weights", "height", "none such"],
    "formula": ["x", "1/x", "log(x)+y", "tan(xy)", "x^20", "e^x^x", "|x|", "x-x", "sqrt(1-x^2-y^2)", "1e-30x^2"],
    "dataset": sorted(CATALOGUE.keys() - {"corpus"}),
    "vary": [
        "rate",
        "lam",
        "k",
        "width",
        "rule",
        "loss",
        "momentum",
        "average",
        "schedule",
        "degree",
        "penalty",
        "sampling",
    ],
    "curve": ["mse", "objective", "error"],
    "show": ["", "step", "dataset,seed,momentum,pin,results", "hand,fan,function,surface,map"],
}
HEAVY = {"many-features"}
JUNK = st.text(max_size=12) | st.sampled_from(["nan", "inf", "-1", "1e999", "0", " ", "<b>", "1,,2", "9" * 5000, "１"])


def sensible(key, setting):
    if key in EXAMPLES:
        return st.sampled_from(EXAMPLES[key])
    match setting:
        case Choice(options=options):
            return st.sampled_from(sorted(options))
        case Flag():
            return st.sampled_from(["on", "off"])
        case Number(low=low, high=high, default=default):
            return st.sampled_from([low, high, default, default, min(1, high)]).map(setting.format)


@st.composite
def links(draw, page):
    known = TABLES[page]
    keys = draw(st.lists(st.sampled_from(sorted(known.keys() - {"lesson"})), max_size=14, unique=True))
    keys += [key for key in ("dataset", "function", "model") if key in known]
    link = {key: draw(sensible(key, known[key])) for key in keys}
    if draw(st.integers(0, 9)) == 9:
        link["lesson"] = draw(
            st.sampled_from([n for n, lesson in LESSONS.items() if lesson.page == page and n not in HEAVY])
        )
    return link | draw(st.dictionaries(st.sampled_from(sorted(known)), JUNK, max_size=2))


@pytest.mark.parametrize("page", TABLES)
@settings(max_examples=35)
@given(data=st.data())
def test_any_link_gives_charts_or_a_message(page, data):
    visit = Visit(page, **data.draw(links(page)))
    assert visit.messages("warning") or visit.charts or visit.verdict.startswith("Not run")


@pytest.mark.parametrize("page", ["home", "data"])
@settings(max_examples=10)
@given(link=st.dictionaries(st.sampled_from(["lesson", "dataset", "present"]), JUNK))
def test_pages_without_settings_ignore_a_link(page, link):
    assert Visit(page, **link).app.title


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("pegasos", {"dataset": "corpus", "k": 100_000, "iterations": 100_000}),
        ("compare", {"rows": 100_000, "k": 75_000, "iterations": 20_000, "repeats": 15}),
        ("compare", {"model": "pegasos", "dataset": "corpus", "iterations": 100_000, "map": "on"}),
    ],
)
def test_no_link_can_ask_for_more_work_than_the_cap(page, link):
    assert "times the limit on work" in View(page, **link).verdict
