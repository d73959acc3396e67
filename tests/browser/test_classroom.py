import re

from playwright.sync_api import expect

from tests.browser.test_own_data import download


def test_drawing(visit):
    tab = visit("/pegasos?dataset=drawn")
    tab.button("Clear").click()
    tab.expect_verdict("Draw some data")
    tab.page.mouse.click(*tab.spot("boundary", 0.2, 0.7))
    tab.expect_link("points", "-3_-2_A")
    tab.page.get_by_role("radio", name="Add B").click()
    tab.expect_link("tool", "b")
    tab.page.mouse.click(*tab.spot("boundary", 0.8, 0.3))
    tab.expect_verdict("training error is 0.0%")
    before = tab.trace("boundary", "boundary", "x")[:2]

    tab.drag(tab.spot("boundary", 0.8, 0.3), tab.spot("boundary", 0.3, 0.1))
    tab.expect_link("points", "-3_-2_A~-2_4_B")
    tab.wait_for_plot("boundary", f"plot.data.find((t) => t.meta === 'boundary').x[0] !== {before[0]}")
    assert visit("/pegasos?" + tab.page.url.split("?")[1]).trace("boundary", "B") == [4]

    tab.page.get_by_role("radio", name="Remove").click()
    tab.expect_link("tool", "remove")
    tab.page.mouse.click(*tab.spot("boundary", 0.2, 0.7))
    tab.expect_link("points", "-2_4_B")


def test_this_step_follows_the_timeline_to_any_iteration(visit):
    tab = visit("/pegasos?iterations=50000&at=0")
    tab.page.get_by_role("tab", name="This step").click()
    caption = tab.page.locator(".figures p")
    tab.button("Step forward").click()
    expect(caption).to_contain_text("Step 1 ")
    expect(tab.page.locator(".katex").first).to_be_visible()
    tab.iteration.fill("31415")
    tab.iteration.press("Enter")
    expect(caption).to_contain_text("Step 31,415 ")
    expect(tab.iteration).to_have_value("31415")
    tab.button("Go to the start").click()
    tab.page.get_by_label("Playback speed").select_option("0.25")
    tab.button("Play").click()
    expect(caption).to_contain_text(re.compile(r"Step \d{2,3} "))
    expect(tab.button("Pause")).to_be_visible()
    expect(tab.page.locator(".katex-error")).to_have_count(0)


def test_pinning(visit):
    tab = visit("/regression")
    pinned = tab.trace("loss", "training")
    tab.page.get_by_role("button", name="Pin this run").click()
    expect(tab.page.get_by_role("button", name="Unpin")).to_be_visible()
    tab.type_value("Learning rate", "0.003")
    tab.expect_verdict("Too slow")
    assert tab.trace("loss", "pinned: rate 0.03") == pinned


def test_a_lesson_from_start_to_end_by_keyboard(visit):
    tab = visit("/")
    tab.page.get_by_role("link", name="The learning-rate cliff").press("Enter")
    banner = tab.page.locator(".st-key-lesson")
    tab.button("Show the answer").focus()
    for number, verdict in enumerate(["Converged", "Converged", "Diverged", "by iteration 14"], 1):
        expect(banner).to_contain_text(f"Predict ({number} of 4)")
        tab.page.keyboard.press("Enter")
        expect(banner).to_contain_text(f"Answer ({number} of 4)")
        tab.expect_verdict(verdict)
        expect(tab.verdict).to_be_in_viewport(ratio=1)
        tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_role("heading", name="Lessons")).to_be_visible()


def test_a_presenter_link(visit):
    tab = visit(
        "/regression?present=on&show=k,timeline,schedule&at=5", permissions=["clipboard-read", "clipboard-write"]
    )
    expect(tab.page.get_by_role("slider")).to_have_count(2)
    expect(tab.page.get_by_role("combobox", name="Schedule")).to_be_visible()
    for chrome in (tab.page.get_by_role("link", name="PEGASOS"), tab.page.get_by_role("tab"), tab.verdict):
        expect(chrome).to_be_hidden()
    assert tab.plot("fit", "plot.layout.font.size") > 1.2 * visit("/regression").plot("fit", "plot.layout.font.size")
    tab.page.keyboard.press("ArrowRight")
    tab.button("Copy link").click()
    expect(tab.button("Copied")).to_be_visible()
    copied = visit("", tab.page.evaluate("navigator.clipboard.readText()"))
    expect(copied.iteration).to_have_value("6")
    copied.page.keyboard.press("Space")
    expect(copied.button("Pause")).to_be_visible()


def test_in_a_presented_lesson_space_plays_and_the_arithmetic_fits(visit):
    tab = visit("/regression?lesson=one-update&present=on")
    tab.button("Show the answer").click()
    expect(tab.page.locator(".figures tr").nth(5)).to_be_in_viewport(ratio=0.99)
    tab.page.keyboard.press("Space")
    expect(tab.button("Pause")).to_be_visible()
    tab.expect_link("answer", "on")
    assert "step" not in tab.link


def test_presenting_starts_from_the_menu_and_ends_on_exit(visit):
    tab = visit("/pegasos")
    tab.page.get_by_role("button", name="Present").click()
    tab.button("Start presenting").click()
    tab.expect_link("present", "on")
    expect(tab.verdict).to_be_in_viewport(ratio=1)
    tab.button("Exit").click()
    expect(tab.page.get_by_role("link", name="Regression")).to_be_visible()


def test_the_downloaded_page_plays_offline(visit, tmp_path):
    tab = visit("/pegasos?iterations=12&tab=download")
    tab.expect_verdict("The training objective")
    (tmp_path / "run.html").write_bytes(
        download(tab, tab.page.get_by_role("button", name="Playable page")).read_bytes()
    )
    offline = visit("", (tmp_path / "run.html").as_uri(), offline=True)
    assert offline.trace("objective", "this run") == tab.trace("objective", "this run")
    offline.page.keyboard.press("ArrowLeft")
    offline.wait_for_plot("objective", "plot.data[0].x.length === 12")
    offline.page.keyboard.press("Space")
    expect(offline.iteration).to_have_value("12")


def test_charts_have_text_alternatives(visit):
    expect(
        visit("/regression").page.get_by_role("img", name=re.compile(r"The loss\. It goes from \d+"))
    ).to_be_visible()


def test_a_double_click_on_next_does_not_skip_a_question(visit):
    tab = visit("/regression?lesson=cliff&answer=on")
    banner, box = tab.page.locator(".st-key-lesson"), tab.button("Next").bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] - 10, box["y"] + 10)
    for count in (1, 2):  # the second click lands after the button has changed
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        expect(banner).to_contain_text("Predict (2 of 4)")
    tab.button("Back").click()
    expect(banner).to_contain_text("Answer (1 of 4)")


def test_a_double_click_removes_one_point_and_undo_brings_it_back(visit):
    tab = visit("/pegasos?dataset=drawn&tool=remove&points=0_0_A~0.1_0_A~-3_0_A~3_3_B~4_4_B")
    tab.expect_settled()
    tab.page.mouse.dblclick(*tab.spot("boundary", 0.5, 0.5))
    tab.page.mouse.click(*tab.spot("boundary", 0.9, 0.1))
    tab.expect_link("points", "0.1_0_A~-3_0_A~3_3_B")
    tab.drag(tab.spot("boundary", 0.2, 0.5), tab.spot("boundary", 0.1, 0.9))
    tab.expect_link("points", "0.1_0_A~-4_-4_A~3_3_B")
    for points in ("0.1_0_A~-3_0_A~3_3_B", "0.1_0_A~-3_0_A~3_3_B~4_4_B"):
        tab.button("Undo").click()
        tab.expect_link("points", points)


def test_moving_a_point_drops_the_pin_and_its_button_says_so(visit):
    tab = visit("/regression?dataset=drawn&pin=rate:0.1")
    expect(tab.page.get_by_role("button", name="Unpin")).to_be_visible()
    tab.page.mouse.click(*tab.spot("fit", 0.1, 0.1))
    expect(tab.page.get_by_role("button", name="Pin this run")).to_be_visible()


def test_a_clicker_moves_through_a_lesson_and_escape_leaves(visit):
    tab = visit("/regression?lesson=cliff&present=on")
    banner = tab.page.locator(".st-key-lesson")
    tab.slider("Learning rate").focus()  # which would take these keys for itself
    for key, place in (("PageDown", "Answer (1"), ("PageDown", "Predict (2"), ("PageUp", "Answer (1")):
        tab.page.keyboard.press(key)
        expect(banner).to_contain_text(place)
    tab.expect_value("Learning rate", "0.5")
    expect(tab.button("Exit")).to_be_in_viewport(ratio=1)
    tab.page.keyboard.press("Escape")
    expect(tab.page.get_by_role("link", name="Regression")).to_be_visible()


def test_when_presenting_space_plays_wherever_the_focus_is(visit):
    tab = visit("/regression?present=on&show=rate,timeline,loss,log&iterations=5000")
    boxes = tab.page.get_by_label("Type a value"), tab.page.get_by_role("combobox", name="Loss")
    for control, then in zip(
        (tab.button("Exit"), *boxes, tab.page.get_by_role("switch")), ["Pause", "Play"] * 2, strict=True
    ):
        control.press("Space")
        expect(tab.button(then)).to_be_visible()
    assert tab.link["present"] == "on"
    assert "log" not in tab.link


def test_every_chosen_panel_shows_and_the_type_follows_the_window(visit):
    tab = visit("/pegasos?present=on&show=timeline,verdict,step,results,formulas")
    for panel in (".verdict", ".st-key-equations", ".st-key-results", ".st-key-formulas"):
        expect(tab.page.locator(panel)).to_be_visible()
    size = tab.plot("boundary", "plot.layout.font.size")
    tab.page.set_viewport_size({"width": 1920, "height": 1080})
    tab.wait_for_plot("boundary", f"plot.layout.font.size > 1.3 * {size}")
