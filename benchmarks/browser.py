"""Speed as a user sees it, in Chromium, beside the plain baseline app."""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page, ViewportSize

from benchmarks.harness import ROOT, Server, chromium, serving, settle
from benchmarks.report import Row, faster

SCREEN = ViewportSize(width=1366, height=768)
OUR_PICTURE = "document.querySelector('[data-testid=boundary]')?.dataset.drawn"
PLAIN_PICTURE = "document.querySelector('.js-plotly-plot .hm image')?.getAttribute('href')"
ALL_CURRENT = "!document.querySelector('.lab-waiting, .lab-stale, .lab-chart[aria-busy=true]')"
ANY_PICTURE = "[...document.querySelectorAll('.lab-panel')].map(panel => panel.dataset.drawn).join()"

# From the key press to the end of the first frame in which the picture is new and `done` holds.
_WATCH = """() => {
    const picture = () => PICTURE, done = () => DONE, before = picture();
    window.took = new Promise(resolve => addEventListener('keydown', event => {
        const look = () => picture() && picture() !== before && done()
            ? setTimeout(() => resolve(performance.now() - event.timeStamp)) : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, {once: true, capture: true}));
}"""

# Moves the thumb at every animation frame for two seconds, and counts the frames in which a panel was repainted.
_DRAG = """async range => {
    const board = range.closest('.lab-board');
    const picture = () => [...board.querySelectorAll('.lab-panel')].map(panel => panel.dataset.drawn).join();
    const began = performance.now(), stops = Number(range.max) + 1;
    let painted = 0, last = picture();
    while (performance.now() - began < 2000) {
        range.value = (Number(range.value) + 1) % stops;
        range.dispatchEvent(new Event('input', {bubbles: true}));
        await new Promise(requestAnimationFrame);
        painted += picture() !== last;
        last = picture();
    }
    return 1000 * painted / (performance.now() - began);
}"""


@contextmanager
def baseline() -> Iterator[Server]:
    """Run from an empty folder, so that none of our configuration applies."""
    script = ROOT / "benchmarks" / "baseline_app.py"
    flags = [
        "--server.headless=true",
        "--server.address=127.0.0.1",
        "--browser.gatherUsageStats=false",
        "--server.port",
    ]
    with (
        tempfile.TemporaryDirectory() as empty,
        serving([sys.executable, "-m", "streamlit", "run", str(script), *flags], Path(empty)) as server,
    ):
        yield server


def change_times(page: Page, url: str, seed: int, picture: str, done: str = "true") -> list[float]:
    """Seconds from each of six sidebar changes to its picture. The seed makes them new to the server."""
    page.goto(f"{url}{'&' if '?' in url else '?'}seed={seed}")
    page.wait_for_function(f"() => {picture} && {picture} !== '0'")
    page.wait_for_timeout(2000)
    times = []
    for label in ("Polynomial degree", "Noise") * 3:
        page.get_by_role("slider", name=label).focus()
        page.evaluate(_WATCH.replace("PICTURE", picture).replace("DONE", done))
        page.wait_for_timeout(250)
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("window.took") / 1000)
        page.wait_for_selector("[data-test-script-state=notRunning]")
        page.wait_for_timeout(400)
    return times


def scrub_rate(page: Page, url: str) -> float:
    """Frames a second of the slowest scrubber on a page."""
    page.goto(url)
    settle(page)
    rates = []
    for scrubber in page.get_by_label("Scrub", exact=True).filter(visible=True).all():
        scrubber.scroll_into_view_if_needed()
        rates.append(scrubber.evaluate(_DRAG))
    return float(min(rates))


def first_chart(browser: Browser, plain: bool) -> float:
    """Seconds from starting the server to its first chart, in a browser with nothing cached."""
    page = browser.new_page(viewport=SCREEN)
    started = time.perf_counter()
    with baseline() if plain else serving() as server:
        page.goto(server.url)
        picture = PLAIN_PICTURE if plain else OUR_PICTURE
        page.wait_for_function(f"() => {picture} && {picture} !== '0'")
        took = time.perf_counter() - started
        page.close()
    return took


def rows() -> Iterator[Row]:
    with chromium() as browser:
        page = browser.new_page(viewport=SCREEN)
        with baseline() as plain_server, serving() as server:
            plain, painted = [], []
            for seed in range(100, 104):  # in turns, since the machine's speed drifts
                plain += change_times(page, plain_server.url, seed, PLAIN_PICTURE)
                painted += change_times(page, server.url, seed, OUR_PICTURE)
            yield faster("Sidebar change → painted boundary", median(painted), "plain app", median(plain), 3)
            memory = psutil.Process(server.pid).memory_info().rss / 2**20
            yield Row("Server memory after that", "", "", memory, 400, " MB", at_most=True)
        page.close()
        ours, theirs = (min(first_chart(browser, plain) for _ in range(2)) for plain in (False, True))
        yield faster("Cold start → first chart", ours, "plain app", theirs, 1)
