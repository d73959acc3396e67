"""The size of things, on a projector and a phone, and what axe-core finds."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sgd_lab.lessons.catalogue import LESSONS

PAGES = ["/regression", "/pegasos", "/gradient-descent", "/compare"]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

# Text that lies past the screen's edge, or past that of a box that clips or scrolls it.
CUT_OFF = """() => [...document.querySelectorAll(
  ".figures :is(td, th), .katex-html .base, .legend li, [class*=st-key-card] a p")]
  .filter((node) => {
    const { right, width } = node.getBoundingClientRect();
    const edge = node.closest(".figures > div, [data-testid=stMain]").getBoundingClientRect().right;
    return width > 0 && right > edge + 1;
  })
  .map((node) => node.textContent)"""

CONTROLS = """() => [...document.querySelectorAll(`
  [data-testid=stSidebar] :is([role=combobox], [role=switch], summary, button[kind=tertiary]),
  :is(.st-key-heading, .st-key-sweep) :is(input, button[kind=tertiary]), .slider`)]
  .filter((node) => node.getClientRects().length).length"""


def pixels(area):
    return area["width"] * area["height"]


def stretch(tab, chart):
    """Pixels for a unit across, over those for a unit up."""
    area, (across, up) = tab.area(chart), tab.plot(chart, "[plot.layout.xaxis.range, plot.layout.yaxis.range]")
    return area["width"] / (across[1] - across[0]) * (up[1] - up[0]) / area["height"]


@pytest.mark.parametrize("path", PAGES)
def test_a_page_opens_on_one_large_chart_and_few_controls(visit, path):
    tab = visit(path)
    tab.expect_settled()
    assert pixels(tab.area()) >= 2 * 277 * 285
    assert 5 < tab.page.evaluate(CONTROLS) <= 16
    expect(tab.verdict).to_be_in_viewport(ratio=1)


def test_every_lesson_has_a_large_chart_and_fits_the_screen(visit):
    tab = visit("/")
    home = tab.page.url
    for name, lesson in LESSONS.items():
        tab.go(f"{home}{lesson.page}?lesson={name}&step={len(lesson.steps)}&answer=on").expect_settled()
        expect(
            tab.page.locator(".st-key-equations" if "step" in tab.link.get("tab", "") else ".verdict")
        ).to_be_in_viewport(ratio=1)
        assert pixels(tab.area()) >= 110_000, name


def test_any_chart_can_be_the_main_one_and_the_link_keeps_it(visit):
    tab = visit("/pegasos?dataset=breast_cancer")
    first = tab.page.locator("figure").first
    tab.page.get_by_role("button", name="Enlarge: The largest weights").press("Enter")
    expect(first).to_have_attribute("data-chart", "weights")
    expect(first).to_be_focused()
    tab.expect_link("main", "weights")
    tab.page.reload()
    expect(first).to_have_attribute("data-chart", "weights")


@pytest.mark.parametrize(
    ("path", "chart"),
    [("/regression?lesson=standardise&present=on", "path"), ("/gradient-descent?function=valley", "function")],
)
def test_a_filled_surface_keeps_equal_scales_in_any_window(visit, path, chart):
    tab = visit(path)
    expect(tab.page.locator(f"[data-chart={chart}] .imagelayer image")).to_have_count(1)
    for width, height in ((1366, 768), (1920, 700), (700, 1100)):
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.wait_for_plot(chart, "Math.abs(plot.layout.width - plot.clientWidth) < 3")
        assert stretch(tab, chart) == pytest.approx(1, abs=0.02)


def test_the_batch_is_ringed_only_while_stepping(visit):
    tab = visit("/pegasos")
    rings, key = "plot.data.some((t) => t.passing && t.x.some(Number.isFinite))", tab.page.get_by_text("its violators")
    tab.wait_for_plot("boundary", f"!{rings}")
    expect(key).to_be_hidden()
    tab.button("Step back").click()
    tab.wait_for_plot("boundary", rings)
    expect(key).to_be_visible()


@pytest.mark.parametrize(
    ("path", "last"),
    [
        ("/", "[class*=st-key-card] a"),
        ("/regression", ".figures td"),
        ("/regression?tab=step&rule=adam&loss=huber&lam=1", ".st-key-equations .katex"),
        ("/pegasos?dataset=penguins", ".figures td"),
        ("/pegasos?tab=step", ".st-key-equations .katex"),
        ("/gradient-descent?function=pits&momentum=0.5", ".st-key-equations .katex"),
        ("/compare", ".figures td"),
    ],
)
def test_nothing_is_cut_off_on_a_phone(visit, path, last):
    tab = visit(path, **PHONE)
    expect(tab.page.locator(last).last).to_be_visible()
    assert tab.page.evaluate(CUT_OFF) == []
    assert tab.page.locator("[data-testid=stMain]").evaluate("(main) => main.scrollWidth <= main.clientWidth")
    expect(tab.page.locator(".slider").first).to_be_in_viewport()
    expect(tab.page.locator(".area").first).to_be_in_viewport(ratio=0.9)


def test_this_step_shows_every_row_and_its_residual(visit):
    tab = visit("/regression?dataset=twenty&k=32&tab=step")
    expect(tab.page.locator("td[data-name='residual e']")).to_have_count(32)
    assert tab.page.evaluate(CUT_OFF) == []


def test_the_home_page_has_a_live_slider_and_a_card_for_each_lesson(visit):
    tab = visit("/", reduced_motion="reduce")
    end = tab.trace("path", "this run")[-1]
    tab.type_value("Learning rate", "0.005")
    tab.wait_for_plot("path", f"plot.data.find((t) => t.meta === 'this run').y.at(-1) < {end} - 100")
    pictures = tab.page.locator("[class*=st-key-card] img")
    expect(pictures).to_have_count(len(LESSONS))
    tab.page.wait_for_function("[...document.images].every((image) => image.naturalWidth)")
    pictures.last.scroll_into_view_if_needed()
    box = pictures.last.bounding_box()
    tab.page.mouse.click(box["x"] + 30, box["y"] + 30)
    tab.expect_link("lesson", "adam")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, scheme):
    tab, found = visit("/", color_scheme=scheme), []
    home = tab.page.url
    for path in (
        "",
        "regression?tab=step&race=sgd,adam",
        "pegasos?lesson=lambda&present=on",
        "pegasos?dataset=penguins",
        "gradient-descent?function=typed",
        "compare",
        "data",
    ):
        tab.go(home + path)
        if path != "data":
            tab.expect_settled()
            tab.area()  # once it has come to rest
        for violation in Axe().run(tab.page).response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                found += [
                    (path, violation["id"], node["html"][:200], node["failureSummary"][:200])
                    for node in violation["nodes"]
                ]
    assert not found, "\n".join(map(str, found))
