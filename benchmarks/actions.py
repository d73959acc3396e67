"""In Chromium: how long each thing that a visitor does takes, from a cold start to a million rows."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright
from sklearn.linear_model import SGDRegressor

from benchmarks.harness import launch, serve, serve_plain
from benchmarks.reading import write
from benchmarks.stage import answer_seconds, new_page, visit
from benchmarks.timing import fastest, heading, ms, race, row
from sgd_core import generate

MILLION = 1_333_333  # a quarter are held out, which leaves a million to train on


def until(page: Page, action: Callable[[], object], selector: str, text: str = "") -> float:
    started = time.perf_counter()
    action()
    shown = "([selector, text]) => [...document.querySelectorAll(selector)].some((e) => e.textContent.includes(text))"
    page.wait_for_function(shown, arg=[selector, text])
    return time.perf_counter() - started


def first_chart(browser: Browser, url: str) -> float:
    """For a new visitor, with nothing in the browser's cache."""
    page = new_page(browser)
    seconds = until(page, lambda: page.goto(url, wait_until="commit"), ".js-plotly-plot .trace")
    page.close()
    return seconds


def tour(page: Page, url: str) -> None:
    def click(role: str, name: str) -> Callable[[], object]:
        return page.get_by_role(role, name=name).first.click  # type: ignore[arg-type]

    visit(page, url)
    for name, chart in (
        ("Gradient descent", "function"),
        ("Regression", "loss"),
        ("PEGASOS", "errors"),
        ("Compare", "error"),
    ):
        row(f"Switch to {name}", ms(until(page, click("link", name), f"[data-chart={chart}] .main-svg")))
    for title, study, finding in (
        ("Study 2", "Full batch", "less work"),
        ("Study 3, making the corpus too", "Lambda", "oscillate"),
    ):
        click("combobox", "Study")()
        row(title, ms(until(page, click("option", study), ".verdict", finding)))
    visit(page, url)
    row("Open a lesson", ms(until(page, click("link", "The learning-rate cliff"), ".verdict", "Predict first")))
    row("Show its answer", ms(until(page, click("button", "Show the answer"), ".st-key-lesson", "Answer")))
    with tempfile.TemporaryDirectory() as folder:
        for megabytes in (1, 100):
            write(path := Path(folder) / f"{megabytes}.csv", "mixed", megabytes)
            page.goto(f"{url}/data")
            box = page.locator("input[type=file]")
            box.wait_for(state="attached")
            row(
                f"Upload {megabytes} MB",
                ms(until(page, partial(box.set_input_files, path), "[role=alert], [role=status]", "is ready")),
            )
            row("Train on it", ms(until(page, click("button", "Train on"), ".verdict", "ends")))
            click("tab", "Download")()
            for name in ("Predictions", "Playable page"):
                page.get_by_role("button", name=name).wait_for()
                started = time.perf_counter()
                with page.expect_download() as download:
                    click("button", name)()
                download.value.path()
                row(f"Download: {name}", ms(time.perf_counter() - started))


def million_rows(page: Page, url: str) -> None:
    heading("A million rows by 20 columns", "", "Ours", "One SGDRegressor epoch", "Speed-up")
    data = generate("twenty", MILLION)
    [epoch] = fastest(lambda: SGDRegressor().partial_fit(data.X_train, data.y_train))
    visit(page, f"{url}/regression?dataset=twenty&rows={MILLION}")
    page.wait_for_function("!document.querySelector('.verdict em').textContent")
    [answer] = answer_seconds([page], "Learning rate", "ArrowLeft")
    row("Key press to the last chart painted", *race(answer, epoch))


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        heading("What a visitor waits for", "Action", "Time")
        with tempfile.TemporaryDirectory() as empty:
            for name, cache in (
                ("The very first start, which compiles", {"NUMBA_CACHE_DIR": empty}),
                ("A later start", {}),
            ):
                started = time.perf_counter()
                with serve(**cache) as server:  # type: ignore[arg-type]
                    first_chart(browser, server.url)
                    row(f"{name}, to the first chart", ms(time.perf_counter() - started))
        with serve() as ours, serve_plain() as plain:
            tour(new_page(browser), ours.url)
            browser.contexts[0].close()
            heading("The first chart on a warm server", "Page", "Ours", "Plain", "Speed-up")
            for name in ("gradient-descent", "regression", "pegasos", "compare"):
                urls = f"{ours.url}/{name}", f"{plain.url}/?page={name}"
                rounds = [[first_chart(browser, url) for url in urls] for _ in range(6)][1:]
                row(name, *race(*map(median, zip(*rounds, strict=True))))
            million_rows(new_page(browser), ours.url)


if __name__ == "__main__":
    main()
