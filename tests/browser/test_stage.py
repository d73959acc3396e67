import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.harness import serve


@pytest.mark.parametrize("path", ["/regression", "/pegasos"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_stage_fits_a_projector(visit, path, scheme):
    tab = visit(path, color_scheme=scheme)
    tab.expect_verdict("Converged")
    expect(tab.verdict).to_be_in_viewport(ratio=1)
    expect(tab.page.locator(".js-plotly-plot")).to_have_count(3)


def test_it_fits_a_phone(visit):
    tab = visit("/regression", viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    assert tab.page.locator("[data-testid=stMain]").evaluate("(main) => main.scrollWidth <= main.clientWidth")
    expect(tab.slider("Learning rate")).to_be_in_viewport()


def test_charts_redraw_during_a_drag_without_being_rebuilt(visit):
    tab = visit("/regression")
    tab.plot("loss", "plot.original = true")
    entries = tab.page.evaluate("history.length")
    box = tab.slider("Learning rate").bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 8)
    tab.page.mouse.down()
    for share, verdict in ((0.05, "Too slow"), (0.99, "Diverged")):
        tab.page.mouse.move(box["x"] + share * box["width"], box["y"] + 8, steps=5)
        tab.expect_verdict(verdict)  # with the button still down
    tab.page.mouse.up()
    assert tab.plot("loss", "plot.original")
    tab.page.wait_for_function("new URLSearchParams(location.search).get('rate') > 1")
    assert tab.page.evaluate("history.length") == entries


def test_typed_values_and_the_batch_names(visit):
    tab = visit("/regression")
    for typed, spoken in (("1", "1 SGD"), ("77", "77 mini-batch"), ("5,000", "225 full batch")):
        tab.type_value("Batch size", typed)
        expect(tab.slider("Batch size")).to_have_attribute("aria-valuetext", spoken)
    tab.type_value("Learning rate", "soon")
    expect(tab.page.locator(".notices")).to_contain_text("must be a number")
    expect(tab.page.get_by_label("Type a value: Learning rate")).to_have_value("0.03")


def test_one_timeline_moves_every_chart(visit):
    tab = visit("/regression?iterations=20")
    final_line = tab.trace("fit", "this run")
    tab.button("Go to the start").click()
    tab.button("Step forward").click()
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        tab.page.keyboard.press(key)
    expect(tab.iteration).to_have_value("2")
    tab.expect_link("at", "2")
    for chart in ("loss", "path"):
        tab.wait_for_plot(chart, "plot.data.every((trace) => !trace.revealed || trace.x.length === 3)")
    assert tab.trace("fit", "this run") != final_line
    tab.page.locator("h1").click()
    tab.page.keyboard.press("Space")
    expect(tab.button("Pause")).to_be_visible()
    expect(tab.iteration).to_have_value("20")
    expect(tab.button("Play")).to_be_visible()


@pytest.mark.parametrize("path", ["/regression?fan=on", "/pegasos?dataset=moons", "/gradient-descent?function=pits"])
def test_swapping_data_in_draws_what_a_full_drawing_does(visit, path):
    shapes = """() => [...document.querySelectorAll(".scatterlayer path")]
      .map((path) => `${path.getAttribute("d")} ${path.getAttribute("transform")}`).sort()"""
    tab = visit(f"{path}&at=9")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        tab.page.keyboard.press(key)
    tab.expect_link("at", "11")
    fresh = visit("", tab.page.url)
    fresh.expect_settled()
    drawn = fresh.page.evaluate(shapes)
    assert drawn
    tab.page.wait_for_function(f"(drawn) => ({shapes})().join() === drawn.join()", arg=drawn)


def test_the_short_cuts_through_plotly_still_apply(visit):
    tab = visit("/regression?at=9")
    tab.expect_settled()
    tab.plot("loss", "(plot.before = plot._fullData[0], 0)")
    tab.button("Step forward").click()
    tab.wait_for_plot("loss", "plot.data[0].x.length === 11")
    assert tab.plot("loss", "plot._fullData[0] === plot.before")  # the defaults were not worked out again
    assert tab.plot("loss", "'marker' in plot.before._module.attributes")
    assert "marker" not in tab.plot("loss", "Object.keys(plot.before._module.attributes)")


def test_a_cure_is_a_button_that_does_what_it_says(visit):
    tab = visit("/pegasos?dataset=rings&kernel=off")
    cure = tab.verdict.get_by_role("button", name="Try kernel on")
    promised = cure.text_content().split("with ")[1].split()[0]
    expect(tab.verdict).to_be_in_viewport(ratio=1)
    cure.click()
    tab.expect_verdict(f"training error is {promised}")
    expect(tab.page.get_by_role("switch", name="RBF kernel")).to_be_checked()


def test_a_step_is_one_iteration_even_in_a_long_run(visit):
    tab = visit("/regression?iterations=50000&tab=step")
    for _ in range(3):
        tab.button("Step back").click()
    expect(tab.page.locator(".figures p")).to_contain_text("Step 49,997 ")
    tab.button("Step forward").click()
    tab.wait_for_plot("loss", "plot.data[0].x.at(-1) === 49998")
    expect(tab.iteration).to_have_value("49998")


def test_a_focused_slider_keeps_its_arrow_keys(visit):
    tab = visit("/regression")
    tab.slider("Iterations").press("ArrowLeft")
    tab.expect_link("iterations", "170")
    expect(tab.iteration).to_have_value("170")


def test_zoom_survives_a_change(visit):
    tab = visit("/regression")
    tab.drag(tab.spot("loss", 0.1, 0.3), tab.spot("loss", 0.5, 0.9))
    expect(tab.button("Reset zoom")).to_be_visible()
    zoom = tab.plot("loss", "plot.layout.xaxis.range")
    tab.type_value("Iterations", "500")
    expect(tab.iteration).to_have_value("500")
    assert tab.plot("loss", "plot.layout.xaxis.range") == zoom
    tab.button("Reset zoom").click()
    assert tab.plot("loss", "plot.layout.xaxis.range")[1] > 500


def test_a_click_on_the_contours_sets_the_start(visit):
    tab = visit("/regression")
    low, high = tab.plot("path", "plot.layout.xaxis.range")
    tab.page.mouse.click(*tab.spot("path", 0.8, 0.8))
    tab.expect_link("init", "point")
    start = low + 0.8 * (high - low)
    tab.wait_for_plot("path", f"Math.abs(plot.data.find((t) => t.uid === 'start').x[0] - {start}) < 0.2")


def test_a_slow_run_shows_progress_and_gives_way(visit):
    tab = visit("/regression?rows=100000")
    tab.type_value("Iterations", "25000")
    tab.type_value("Batch size", "70000")
    tab.expect_verdict("Training…")
    tab.type_value("Batch size", "32")
    expect(tab.verdict).not_to_contain_text("Training…", timeout=5000)
    expect(tab.iteration).to_have_value("25000")


def test_settings_survive_a_page_switch_and_a_fresh_server(visit):
    tab = visit("/pegasos")
    tab.type_value("Lambda", "1e-3")
    tab.expect_link("lam", "0.001")
    tab.page.get_by_role("link", name="Regression").click()
    tab.expect_link("rate", "0.03")
    tab.page.get_by_role("link", name="PEGASOS").click()
    tab.expect_link("lam", "0.001")
    tab.wait_for_plot("objective", "true")
    with serve() as fresh:
        again = visit("/pegasos?" + tab.page.url.split("?")[1], fresh.url)
        assert again.trace("objective", "this run") == tab.trace("objective", "this run")


def test_the_home_page_moves_unless_motion_is_unwelcome(visit):
    expect(visit("/").button("Pause")).to_be_visible()
    expect(visit("/", reduced_motion="reduce").button("Play")).to_be_visible()


def test_the_server_listens_on_loopback_only(server):
    connections = psutil.Process(server.pid).net_connections()
    assert {connection.laddr.ip for connection in connections} == {"127.0.0.1"}


def test_the_home_page_s_example_stays_where_it_is_paused(visit):
    tab = visit("/", reduced_motion="reduce")
    tab.button("Go to the start").click()
    tab.button("Step forward").click()
    tab.page.emulate_media(color_scheme="dark")  # which makes Streamlit mount it again
    tab.wait_for_plot("fit", "plot.layout.font.color.startsWith('rgb(2')")
    expect(tab.iteration).to_have_value("1")
