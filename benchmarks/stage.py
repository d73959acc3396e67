"""In Chromium: key press to paint beside the plain app, redraws during a drag, and playback."""

from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import launch, serve, serve_plain
from benchmarks.timing import heading, race, row

# A page, its link, and the iterations that both apps run.
CASES = (
    ("regression", "", 200),
    ("regression", "", 1000),
    ("regression", "tab=step", 200),
    ("pegasos", "", 200),
    ("pegasos", "", 1000),
    ("pegasos", "tab=step", 200),
    ("compare", "vary=rate&values=0.001,0.01,0.05,0.6,1.1&map=on&k=200", 200),
    ("gradient-descent", "", 25),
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


def visit(page: Page, url: str) -> None:
    page.goto(url)
    page.wait_for_selector(".js-plotly-plot .main-svg", timeout=120_000)
    page.wait_for_timeout(1500)


def answer_seconds(page: Page, plain: bool) -> float:
    """The first slider moves one stop a press, always to a value that no cache has seen."""
    page.locator("[data-testid=stMain]").get_by_role("slider").first.focus()
    times = []
    for _ in range(PRESSES):
        page.evaluate(TIME_ANSWER)
        page.keyboard.press("ArrowRight" if plain else "ArrowLeft")
        times.append(page.evaluate("window.answer") / 1000)
    return median(times)


def redraws_a_second(page: Page) -> float:
    box = page.locator(".slider input[type=range]").first.bounding_box()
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


def main() -> None:
    columns = "Page", "Iterations", "Ours", "Plain", "Speed-up", "Redraws/s in a drag", "Frames/s"
    heading("Key press to the last chart painted", *columns)
    with serve() as ours, serve_plain() as plain, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1366, "height": 768})
        for name, link, iterations in CASES:
            visit(page, f"{plain.url}/?page={name}&iterations={iterations}")
            theirs = answer_seconds(page, plain=True)
            visit(page, f"{ours.url}/{name}?{link}&iterations={iterations}")
            times = race(answer_seconds(page, plain=False), theirs)
            title = f"{name}, This step open" if link == "tab=step" else name
            row(title, f"{iterations:,}", *times, f"{redraws_a_second(page):.0f}", playback(page))


if __name__ == "__main__":
    main()
