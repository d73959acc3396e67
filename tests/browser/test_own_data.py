import sys

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.harness import serve
from tests.lab.test_uploads import NASTY, houses


def give(tab, content, name="houses.csv"):
    tab.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})


def train(tab, content):
    give(tab, content)
    tab.page.get_by_role("button", name="Train on").click()
    tab.expect_verdict("Converged")


def download(tab, button):
    with tab.page.expect_download() as pending:
        button.click()
    return pending.value.path()


def test_from_upload_to_download(visit):
    tab = visit("/data")
    train(tab, b"Houses\n\n" + houses().replace(b",", b";").replace(b".", b","))
    expect(tab.page.get_by_text("does not carry the file")).to_be_visible()
    tab.page.locator("[data-chart=loss]").hover()
    for kind, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg")):
        assert download(tab, tab.page.locator("[data-chart=loss]").get_by_text(kind)).read_bytes().startswith(start)

    tab.page.get_by_role("tab", name="Download").click()
    coefficients = pd.read_csv(download(tab, tab.page.get_by_role("button", name="Coefficients")))
    assert coefficients["coefficient"][0] == pytest.approx(3, abs=0.02)

    tab.page.get_by_role("tab", name="Predict").click()
    give(tab, b"TOWN,size\nyork,100\nLeeds,100\n", "new.csv")
    predicted = pd.read_csv(download(tab, tab.page.get_by_role("button", name="these predictions")))["predicted price"]
    assert predicted[0] == pytest.approx(300, abs=1)
    assert 310 < predicted[1] < 340  # an unseen town counts as the average one

    tab.page.reload()
    expect(tab.page.get_by_text("Upload it again")).to_be_visible()
    expect(tab.page.locator(".js-plotly-plot")).to_have_count(0)


def test_a_bad_file_loses_nothing_and_remove_empties_the_page(visit):
    tab = visit("/data")
    give(tab, houses())
    tab.select("Column to predict", "size")
    expect(tab.page.get_by_text("to predict size")).to_be_visible()
    give(tab, b'a,b\n1,2\n"3,4\n5,6\n', "bad.csv")
    expect(tab.page.get_by_text("Line 3 has an unclosed quote")).to_be_visible()
    expect(tab.page.get_by_text("houses.csv is ready")).to_contain_text("to predict size")
    tab.button("Go back to it").click()
    expect(tab.page.get_by_text("Line 3")).to_have_count(0)
    tab.button("Remove").click()
    expect(tab.button("Try an untidy example")).to_be_visible()


def test_what_was_given_to_predict_survives_another_tab(visit):
    tab = visit("/data")
    train(tab, houses())
    tab.page.get_by_role("tab", name="Predict").click()
    size = tab.page.get_by_role("textbox", name="size", exact=True)
    size.fill("1,250")
    size.press("Enter")
    expect(tab.page.get_by_text("was read as 1250")).to_be_visible()
    give(tab, houses(7), "new.csv")
    expect(tab.page.get_by_text("Predicted for 7 rows")).to_be_visible()
    tab.page.get_by_role("tab", name="Results").click()
    expect(size).to_have_count(0)
    tab.page.get_by_role("tab", name="Predict").click()
    expect(size).to_have_value("1,250")
    expect(tab.page.get_by_text("Predicted for 7 rows")).to_be_visible()


def test_two_visitors_with_files_of_the_same_name(visit):
    tabs = {target: visit("/data") for target in ("rent", "value")}
    for target, tab in tabs.items():
        train(tab, houses(names=("size", "town", target)))
    for target, tab in tabs.items():
        tab.type_value("Iterations", "777")
        tab.expect_link("iterations", "777")
        expect(tab.page.locator(".figures p")).to_contain_text(f"{target} = ")


def test_pasted_markup_stays_text(visit):
    names = [NASTY[0], "**:red[a]** :smile: $x$", "www.a.example <a href='//a.example'>y</a>"]
    tab = visit("/data")
    tab.page.get_by_role("tab", name="Paste cells").click()
    tab.page.get_by_label("Cells copied").fill(houses(names=names).decode())
    tab.button("Use these cells").click()
    expect(tab.page.get_by_text("is ready")).to_contain_text("<a href=")
    marked_up = tab.page.locator("[data-testid=stMain]").locator(
        "img, a, .katex:not(.st-key-formulas *), .plot tspan[style*=bold]"
    )
    expect(marked_up).to_have_count(0)
    tab.page.get_by_role("button", name="Train on").click()
    expect(tab.page.locator("[data-chart=weights]")).to_contain_text("<b>x</b>")
    tab.page.get_by_role("tab", name="Predict").click()
    expect(tab.page.get_by_text("Predicted www")).to_be_visible()
    expect(marked_up).to_have_count(0)


def test_a_large_upload_never_touches_the_disk(visit):
    no_temporary_files = (
        "import tempfile; del tempfile.SpooledTemporaryFile.rollover; from sgd_lab.server.command import main; main()"
    )
    with serve([sys.executable, "-c", no_temporary_files, "--no-browser", "--port"]) as server:
        tab = visit("/data", server.url)
        give(tab, houses(200_000))
        expect(tab.page.get_by_text("is ready: 200,000 rows")).to_be_visible()
