import os
import subprocess

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from benchmarks.harness import launch, serve
from tests.browser.tab import Tab

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            running = launch(playwright)
        except (Error, subprocess.SubprocessError) as error:
            stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
            stop(f"BROWSER TESTS DID NOT RUN: no Chromium or Chrome on PATH, and none could be fetched ({error})")
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with serve() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new visitor. A script error, or a request to another host, fails the test."""
    tabs = []

    def open_tab(path, url=server.url, **options):
        tabs.append(Tab(browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)))
        return tabs[-1].go(url + path)

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert not [fault for tab in tabs for fault in tab.faults]
