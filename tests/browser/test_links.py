"""The address bar, the history, reloading, and Copy link."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def copied(tab):
    tab.button("Copy link").click()
    expect(tab.button("Copied")).to_be_visible()
    return dict(parse_qsl(urlsplit(tab.page.evaluate("navigator.clipboard.readText()")).query))


def test_back_and_forward_keep_each_page_s_own_settings(visit):
    tab = visit("/regression?k=3")
    tab.open("PEGASOS")
    tab.expect_verdict("objective")
    tab.type_value("Batch size", "9")
    tab.expect_link("k", "9")
    for move, chart, size in ((tab.page.go_back, "loss", "3"), (tab.page.go_forward, "objective", "9")):
        move()
        tab.wait_for_plot(chart, "true")
        tab.expect_value("Batch size", size)
        tab.expect_link("k", size)


def test_a_jump_between_two_entries_of_one_page(visit):
    tab = visit("/regression?k=3")
    tab.open("PEGASOS")
    tab.open("Regression")
    tab.wait_for_plot("loss", "true")
    tab.type_value("Batch size", "9")
    tab.expect_link("k", "9")
    tab.page.evaluate("history.go(-2)")
    tab.expect_value("Batch size", "3")


def test_back_from_a_reloaded_lesson_goes_home(visit):
    tab = visit("/")
    tab.page.get_by_role("link", name="The learning-rate cliff").click()
    tab.button("Show the answer").click()
    tab.button("Next").click()
    tab.expect_link("step", "2")
    tab.page.reload()
    expect(tab.page.locator(".st-key-lesson")).to_contain_text("Predict (2 of 4)")
    tab.page.go_back()
    expect(tab.page.get_by_role("heading", name="Lessons")).to_be_visible()


def test_back_from_a_cell_of_the_heat_map_returns_to_the_comparison(visit):
    tab = visit("/compare?model=pegasos&dataset=blobs&values=1,0.01&map=on")
    tab.expect_settled()
    tab.expect_link("vary", "lam")
    link, entries = tab.link, tab.page.evaluate("history.length")
    tab.page.mouse.click(*tab.spot("map", 0.1, 4.5 / 7))
    tab.wait_for_plot("boundary", "true")
    assert (tab.link["lam"], tab.link["dataset"], tab.page.evaluate("history.length")) == ("1e-5", "blobs", entries + 1)
    tab.page.go_back()
    expect(tab.page.get_by_role("textbox", name="Values")).to_have_value("1, 0.01")
    tab.wait_for_plot("map", "true")
    assert tab.link == link


@pytest.mark.parametrize("path", ["/regression?rows=100000&k=70000&iterations=2000", "/compare?vary=k"])
def test_a_value_that_was_only_just_typed_is_copied(visit, path):
    tab = visit(path, **CLIPBOARD)
    tab.page.get_by_label("Type a value: Learning rate").fill("0.123")
    link = copied(tab)
    assert (link["rate"], "at" in link) == ("0.123", False)


def test_where_the_clipboard_is_refused_the_link_is_shown(visit):
    tab, shown = visit("/regression?k=3"), []
    tab.page.evaluate("navigator.clipboard.writeText = () => Promise.reject(new Error('refused')); 0")
    tab.page.on("dialog", lambda dialog: (shown.append(dialog.default_value), dialog.dismiss()))
    with tab.page.expect_event("dialog"):
        tab.button("Copy link").click()
    assert "k=3" in shown[0]


def test_a_reload_just_after_a_drag_keeps_it(visit):
    tab = visit("/regression")
    box = tab.slider("Iterations").bounding_box()
    tab.drag(*((box["x"] + share * box["width"], box["y"] + 8) for share in (0.5, 0.2)))
    value = tab.page.evaluate("""() => {
      setTimeout(() => location.reload());
      document.body.dataset.old = true;
      return document.querySelector("[aria-label^='Type a value: Iterations']").value;
    }""")
    expect(tab.page.locator("body")).not_to_have_attribute("data-old", "true")
    tab.expect_value("Iterations", value)
    assert value != "200"


@pytest.mark.parametrize("reloaded", ["PEGASOS", "Your data"])
def test_a_reload_keeps_the_other_pages(visit, reloaded):
    tab = visit("/regression?k=3&schedule=linear")
    tab.open(reloaded)
    tab.page.reload()
    tab.open("Regression")
    tab.expect_value("Batch size", "3")
    tab.unfold()
    expect(tab.page.get_by_role("combobox", name="Schedule")).to_have_value("Linear, to zero")


def test_what_the_tab_remembers_does_not_undo_a_later_change(visit):
    tab = visit("/")
    tab.open("Regression")
    tab.expect_link("dataset", "line")
    tab.select("Dataset", "Draw your own")  # its tools move the stage, which mounts it anew
    tab.wait_for_plot("fit", "plot.data.at(-1).ids?.length === 8")
    tab.expect_link("dataset", "drawn")
