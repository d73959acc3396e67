"""In Chromium: key press to paint beside the plain app, redraws during a drag, and playback."""

from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import launch, serve, serve_plain
from benchmarks.timing import heading, ms, race, row

STUDY = "vary=rate&values=0.001,0.01,0.05,0.6,1.1&map=on"
# A page, its link, the iterations that both apps run, and the sliders to time.
CASES = (
    ("gradient-descent", "", 25, ("Learning rate", "Iterations", "Noise")),
    ("regression", "", 200, ("Learning rate", "Batch size", "Iterations")),
    ("regression", "", 1000, ("Learning rate",)),
    ("regression", "tab=step", 200, ("Learning rate",)),
    ("pegasos", "", 200, ("Lambda", "Batch size", "Iterations")),
    ("pegasos", "", 1000, ("Lambda",)),
    ("pegasos", "tab=step", 200, ("Lambda",)),
    ("compare", STUDY, 200, ("Batch size", "Iterations")),
)
# Data that the plain app does not have.
OTHERS = (
    "regression?dataset=concrete",
    "regression?rows=100000",
    "regression?rows=100000&loss=huber",
    "regression?dataset=wave&degree=10&lam=0.01",
    "regression?race=sgd,adagrad,adam",
    "pegasos?loss=logistic&rule=adam",
    "pegasos?dataset=penguins",
    "pegasos?dataset=breast_cancer",
    "pegasos?dataset=moons",
    "pegasos?rows=100000",
    "compare?model=pegasos&map=on",
    "gradient-descent?function=typed",
    "gradient-descent?function=pits&surface=on",
)
PRESSES = 15

# The milliseconds from the next key press to the end of the last frame in which any chart changed.
TIME_ANSWER = """() => {
  let changed = false, painted = 0;
  const watcher = new MutationObserver((records) => {
    changed ||= records.some(({ target }) => target.closest?.(".js-plotly-plot"));
  });
  watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["d", "transform"] });
  window.answer = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
    const frameEnded = () => {
      if (changed) [changed, painted] = [false, performance.now()];
      const waiting = document.querySelector(".verdict em")?.textContent;
      const settled = painted && performance.now() > painted + 400 && !waiting;
      if (!settled) return requestAnimationFrame(() => setTimeout(frameEnded));
      watcher.disconnect();
      resolve(painted - timeStamp);
    };
    frameEnded();
  }, { once: true, capture: true }));
}"""

COUNT_REDRAWS = """() => {
  window.redraws = 0;
  window.since = performance.now();
  addEventListener("stage-drawn", () => window.redraws++);
}"""

FRAMES_A_SECOND = """() => new Promise((resolve) => {
  let frames = 0;
  const start = performance.now();
  const count = () => {
    const elapsed = performance.now() - start;
    elapsed < 2500 ? (frames++, requestAnimationFrame(count)) : resolve(frames / elapsed * 1000);
  };
  requestAnimationFrame(count);
})"""


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(120_000)
    return page


def visit(page: Page, url: str) -> None:
    page.goto(url)
    page.wait_for_selector(".js-plotly-plot .main-svg")
    page.wait_for_timeout(1500)


def answer_seconds(pages: list[Page], slider: str, key: str = "ArrowRight", presses: int = PRESSES) -> list[float]:
    """The median for each page. They take turns, and each press is to a value that no cache has seen."""

    def press(page: Page) -> float:
        page.evaluate(TIME_ANSWER)
        page.keyboard.press(key)
        return page.evaluate("window.answer") / 1000

    for page in pages:
        page.locator("[data-testid=stMain]").get_by_role("slider", name=slider).focus()
    rounds = [list(map(press, pages)) for _ in range(presses)]
    return list(map(median, zip(*rounds, strict=True)))


def redraws_a_second(page: Page, slider: str) -> float:
    box = page.locator(".sliders").get_by_role("slider", name=slider).bounding_box()
    assert box
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 0.6 * box["width"], y)
    page.mouse.down()
    page.evaluate(COUNT_REDRAWS)
    for step in range(150):
        page.mouse.move(box["x"] + (0.3 + 0.3 * abs(step % 50 - 25) / 25) * box["width"], y)
    rate = page.evaluate("window.redraws / (performance.now() - window.since) * 1000")
    page.mouse.up()
    page.wait_for_timeout(500)
    return rate


def playback(page: Page) -> str:
    """At twice the speed, every screen frame has a new iteration to draw."""
    play = page.get_by_role("button", name="Play", exact=True)
    if not play.is_visible():
        return "–"
    page.get_by_label("Playback speed").select_option("2")
    play.click()
    return f"{page.evaluate(FRAMES_A_SECOND):.0f}"


def beside_the_plain_app(page: Page, rival: Page, ours: str, plain: str) -> None:
    columns = "Page", "Iterations", "Slider", "Ours", "Plain", "Speed-up", "Redraws/s in a drag", "Frames/s"
    heading("Key press to the last chart painted", *columns)
    for name, link, iterations, sliders in CASES:
        for slider in sliders:
            visit(rival, f"{plain}/?page={name}&iterations={iterations}")
            # Our stops are logarithmic. From here, the middle press lands on about the same iterations.
            start = round(0.4 * iterations) if slider == "Iterations" else iterations
            visit(page, f"{ours}/{name}?{link}&iterations={start}")
            own, theirs = answer_seconds([page, rival], slider)
            title = f"{name}, This step open" if link == "tab=step" else name
            redraws = redraws_a_second(page, slider)
            visit(page, f"{ours}/{name}?{link}&iterations={iterations}")
            row(title, f"{iterations:,}", slider, *race(own, theirs), f"{redraws:.0f}", playback(page))


def on_other_data(page: Page, ours: str) -> None:
    heading("Other data, at its opening settings", "Link", "Each slider in turn", "Frames/s")
    for link in OTHERS:
        visit(page, f"{ours}/{link}")
        names = [str(box.get_attribute("aria-label")) for box in page.locator(".slider input[type=range]").all()]
        times = [answer_seconds([page], name, "ArrowRight" if name == "Noise" else "ArrowLeft", 7)[0] for name in names]
        row(f"`/{link}`", ", ".join(map(ms, times)), playback(page))


def main() -> None:
    with serve() as ours, serve_plain() as plain, sync_playwright() as playwright:
        browser = launch(playwright)
        page = new_page(browser)
        beside_the_plain_app(page, new_page(browser), ours.url, plain.url)
        on_other_data(page, ours.url)


if __name__ == "__main__":
    main()
