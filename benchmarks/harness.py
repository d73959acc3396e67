"""A real server on loopback and a real browser, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Playwright

ROOT = Path(__file__).parents[1]
SGD_LAB = (sys.executable, "-m", "sgd_lab", "--no-browser", "--port")
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
START_SECONDS = 240  # a first start compiles the training loops


class Server(NamedTuple):
    url: str
    pid: int


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serve(
    command: Sequence[str] = SGD_LAB, port: int = 0, prefix: str = "", cwd: Path = ROOT, **environment: Any
) -> Iterator[Server]:
    """Runs `command` with a port as its last argument, until the block ends."""
    port = port or free_port()
    url = f"http://localhost:{port}{prefix}"
    process = subprocess.Popen([*command, str(port)], cwd=cwd, env=os.environ | environment, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _answers(f"{url}/_stcore/health"):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.05)
        yield Server(url, process.pid)
    finally:
        process.kill()
        process.wait()


def serve_plain() -> AbstractContextManager[Server]:
    """The app to beat. It runs under our Streamlit settings, so that only the apps differ."""
    options = "--server.headless=true", "--logger.level=error", "--server.port"
    return serve(
        (sys.executable, "-m", "streamlit", "run", "benchmarks/plain_app.py", *options),
        PYTHONPATH=".",
        PYTHONWARNINGS="ignore",
    )


def _answers(url: str) -> bool:
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=5):
            return True
    except OSError:
        return False


def launch(playwright: Playwright) -> Browser:
    """A Chromium or Chrome on PATH, or else Playwright's own, which is fetched if need be."""
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not found:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True, timeout=600)
    return playwright.chromium.launch(executable_path=found)
