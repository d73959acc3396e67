"""Draws each lesson's card and the README's screenshot from the running app. `make pictures` runs it."""

import io
from base64 import b64decode
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import launch, serve
from sgd_lab import WEB_FOLDER
from sgd_lab.lessons.catalogue import LESSONS

SCREENSHOT = "pegasos?dataset=penguins&loss=logistic&lam=0.002&iterations=1000"

# The answer that pictures a lesson, unless that is its first.
POSES = {
    "one-update": "step=1&at=5",
    "cliff": "step=2&iterations=12&rate=0.9&k=30",
    "local-minima": "step=3&iterations=60",
    "standardise": "step=3",
    "noise-floor": "step=2",
    "work": "step=2",
    "pegasos-step": "step=2",
    "bias-and-kernels": "step=2",
    "epochs": "step=2&main=path",
    "outliers": "step=2",
    "three-losses": "step=4",
    "adam": "step=3",
}

# The main chart, with no axes, on a clear background that suits either theme.
DRAW = """async () => {
  const { data, layout } = document.querySelector(".charts .plot");
  const bare = (axis) => ({ ...axis, visible: false });
  const { xaxis, yaxis } = layout;
  const margin = { l: 0, r: 0, t: 0, b: 0 };
  const figure = { data, layout: { ...layout, margin, xaxis: bare(xaxis), yaxis: bare(yaxis) } };
  return Plotly.toImage(figure, { format: "png", width: 400, height: 250, scale: 1.2 });
}"""


def open_settled(page: Page, url: str) -> None:
    page.goto(url)
    page.wait_for_selector(".verdict[data-waiting=false]", state="attached", timeout=120_000)
    page.wait_for_timeout(1000)


def main() -> None:
    with serve() as app, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1100, "height": 820})
        for name, lesson in LESSONS.items():
            open_settled(page, f"{app.url}/{lesson.page}?lesson={name}&answer=on&{POSES.get(name, '')}")
            picture = Image.open(io.BytesIO(b64decode(page.evaluate(DRAW).split(",")[1])))
            picture.save(WEB_FOLDER / "pictures" / f"{name}.webp", quality=85)
        page.set_viewport_size({"width": 1366, "height": 768})
        open_settled(page, f"{app.url}/{SCREENSHOT}")
        page.screenshot(path=Path(__file__).parent.parent / "docs" / "screenshot.png")


if __name__ == "__main__":
    main()
