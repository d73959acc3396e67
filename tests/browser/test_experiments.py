from playwright.sync_api import expect


def test_a_click_on_the_heat_map_opens_that_run(visit):
    tab = visit("/compare")
    tab.expect_verdict("diverged for rate 1.1")
    expect(tab.verdict).to_be_in_viewport(ratio=1)
    tab.page.mouse.click(*tab.spot("map", 0.1, 0.05))
    tab.page.wait_for_url("**/regression?*")
    tab.expect_verdict("Diverged")
    assert (tab.link["rate"], tab.link["k"]) == ("2", "1")


def test_a_long_sweep_shows_its_finished_curves_and_gives_way(visit):
    tab = visit("/compare?rows=100000&vary=k&values=1,70000&iterations=5")
    tab.expect_settled()  # or a quick machine could finish the sweep while the page loads
    tab.type_value("Iterations", "9000")
    is_half_done = "document.querySelector('.verdict').textContent.includes('1 of 2 runs are done')"
    tab.wait_for_plot("mse", f"{is_half_done} && plot.data[0].meta === 'K = 1' && plot.data[0].x.at(-1) === 9000")
    tab.type_value("Iterations", "5")
    expect(tab.verdict).to_contain_text("What the runs show", timeout=4000)


def test_the_corpus_opens_on_the_settings_of_the_studies(visit):
    tab = visit("/pegasos?dataset=corpus")
    tab.expect_link("seed", "0")
    assert tab.link == {
        "dataset": "corpus",
        "lam": "1e-6",
        "k": "1000",
        "iterations": "100",
        "seed": "0",
        "bias": "off",
        "log": "on",
    }
    expect(tab.page.get_by_text("Synthetic: generated")).to_be_visible()
    tab.expect_verdict("The training objective")


def test_a_click_or_the_keyboard_sets_the_start_of_a_walk(visit):
    tab = visit("/gradient-descent?function=wells")
    tab.expect_verdict("Stuck")
    tab.page.mouse.click(*tab.spot("function", 0.1, 0.5))
    tab.expect_verdict("reached the global minimum")
    tab.slider("Noise").focus()
    for key in ["Tab"] + ["ArrowRight"] * 8 + ["Enter"]:
        tab.page.keyboard.press(key)
    tab.expect_verdict("Stuck")


def test_the_surface_follows_the_timeline(visit):
    tab = visit("/gradient-descent?function=saddle&surface=on&at=3")
    tab.wait_for_plot("surface", "plot.data[1].z.length === 4")
    tab.button("Step forward").click()
    tab.wait_for_plot("surface", "plot.data[1].z.length === 5")
