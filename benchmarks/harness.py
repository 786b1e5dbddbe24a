"""A real server on loopback and a real browser, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[1]
APP = [sys.executable, "-m", "logit_ui.launch", "--no-browser", "--port"]

_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
SETTLED = """() => document.querySelector('[data-test-script-state=notRunning] .lab-question, .lab-notice')
    && document.querySelector('[data-test-script-state=notRunning]')
    && !document.querySelector('.lab-waiting, .lab-stale, .lab-chart[aria-busy=true], .stMainBlockContainer[inert]')
    && !document.querySelector('.lab-resuming, [class*=st-key-board-]:not(:has(.lab-board))')"""


@dataclass(frozen=True)
class Server:
    url: str
    port: int
    pid: int
    log: Path


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serving(command: Sequence[str] = APP, folder: Path = ROOT, port: int = 0) -> Iterator[Server]:
    """Run a command that ends in its port option, until it answers; stop it afterward."""
    port = port or free_port()
    url = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as scratch, (log := Path(scratch, "server.log")).open("w") as output:
        process = subprocess.Popen([*command, str(port)], cwd=folder, stdout=output, stderr=output)
        try:
            deadline = time.monotonic() + 60
            while not answers(url):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{log.read_text()}")
                time.sleep(0.02)
            yield Server(url, port, process.pid, log)
        finally:
            process.kill()
            process.wait()


def answers(url: str) -> bool:
    try:
        with urllib.request.urlopen(f"{url}/_stcore/health", timeout=2):
            return True
    except OSError:
        return False


def find_browser() -> str | None:
    """An installed Chrome or Chromium. The CHROME variable names one elsewhere."""
    return next(filter(None, map(shutil.which, [os.environ.get("CHROME", "chromium"), *_BROWSERS])), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        yield browser
        browser.close()


def settle(page: Page, quiet_ms: int = 120) -> None:
    """Wait until the script has ended and every panel is drawn and current, and stays so."""
    while True:
        page.wait_for_function(SETTLED, timeout=60_000)
        page.wait_for_timeout(quiet_ms)
        if page.evaluate(SETTLED):
            return


class MemoryWatch:
    """Samples a process's resident memory, in MB, while the block runs."""

    def __init__(self, pid: int) -> None:
        self._process, self._over = psutil.Process(pid), threading.Event()
        self.first = self.peak = self.now()

    def now(self) -> float:
        return float(self._process.memory_info().rss / 2**20)

    @property
    def growth(self) -> float:
        return max(1.0, self.peak - self.first)

    def __enter__(self) -> Self:
        def sample() -> None:
            while not self._over.wait(0.02):
                self.peak = max(self.peak, self.now())

        threading.Thread(target=sample, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
