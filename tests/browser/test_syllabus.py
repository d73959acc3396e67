"""Losses, rules, penalties, races and typed functions, by their controls."""

from playwright.sync_api import expect


def test_the_perceptron_its_average_and_logistic_regression_are_a_choice_away(visit):
    tab = visit("/pegasos")
    formulas = tab.page.locator(".st-key-formulas")
    tab.select("Loss", "Perceptron")
    tab.expect_verdict("never comes to rest")
    expect(tab.slider("Lambda")).to_have_count(0)
    tab.page.get_by_text("Average the iterates").click()
    tab.expect_verdict("The average ends")
    tab.select("Loss", "Logistic")
    expect(tab.page.get_by_text("deeper at 75%")).to_be_visible()
    expect(formulas).to_contain_text("log")
    expect(tab.slider("Learning rate")).to_have_count(0)
    tab.select("Rule", "Adam")
    expect(tab.slider("Learning rate")).to_be_visible()
    expect(formulas).to_contain_text("0.999")


def test_epochs_and_sampling(visit):
    tab = visit("/regression?dataset=sorted&k=1&rate=0.01")
    tab.unfold()
    tab.page.locator("[data-testid=stSidebar]").get_by_text("Epochs", exact=True).click()
    tab.type_value("Epochs", "6")
    expect(tab.iteration).to_have_value("1350")
    tab.wait_for_plot("loss", "plot.layout.xaxis.title.text === 'epoch' && plot.data[0].x.at(-1) === 6")
    tab.select("Sampling", "Rows in order")
    tab.verdict.get_by_role("button", name="Try Shuffled rows").click()
    tab.expect_link("sampling", "shuffled")


def test_a_degree_and_then_lasso(visit):
    tab = visit("/regression?dataset=wave&rows=24")
    tab.type_value("Polynomial degree", "12")
    tab.expect_verdict("on the test rows")
    tab.select("Penalty", "L1 (lasso)")
    tab.type_value("Lambda", "0.1")
    expect(tab.page.locator("[data-chart=lambda] figcaption")).to_contain_text("of the run's 12 end at exactly 0")
    tab.select("Penalty", "No penalty")
    expect(tab.slider("Lambda")).to_have_count(0)
    tab.expect_verdict("on the test rows")


def test_huber_is_the_cure_for_outliers(visit):
    tab = visit("/regression?dataset=outliers")
    tab.verdict.get_by_role("button", name="Try Huber loss").click()
    expect(tab.page.locator(".figures p")).to_contain_text("y = 1.9")


def test_a_race_is_made_fair_by_one_click_and_plays_on_one_timeline(visit):
    tab = visit("/gradient-descent?function=rosenbrock")
    tab.select("Race against", "Adam")
    tab.page.keyboard.press("Escape")
    tab.verdict.get_by_role("button", name="Make it fair").click()
    tab.expect_verdict("Adam wins")
    tab.expect_verdict("Each has the best rate")
    tab.button("Go to the start").click()
    tab.button("Step forward").click()
    tab.wait_for_plot("function", "plot.data.filter((t) => t.revealed && t.x.length === 2).length === 2")
    tab.select("Rule", "Adam")
    expect(tab.page.locator(".st-key-equations")).to_contain_text("Step size for each variable")
    tab.expect_value("Learning rate", "1")


def test_a_typed_function_with_a_mistake_and_then_without(visit):
    tab = visit("/gradient-descent")
    tab.select("Function", "Type your own")
    box = tab.page.get_by_role("textbox", name="Formula")
    box.fill("(x - 2)^2 + <b>y")
    box.press("Enter")
    expect(tab.page.locator("[data-testid=stAlert]")).to_contain_text("▸<◂")
    box.fill("(x - 2)^2 + y^2")
    box.press("Enter")
    tab.expect_verdict("at (2, 0)")
    tab.expect_link("formula", "(x - 2)^2 + y^2")
    visit("", tab.page.url).expect_verdict("at (2, 0)")
    expect(tab.page.locator(".katex-error")).to_have_count(0)
