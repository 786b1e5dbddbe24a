"""From an uploaded file to the fitted Playground, and how that grows with the rows, and what a refusal costs."""

import io
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Browser
from sklearn.linear_model import LogisticRegression

from benchmarks.browser import OUR_PICTURE, SCREEN
from benchmarks.harness import MemoryWatch, chromium, serving, settle
from benchmarks.oversized import FILES, refusal_cost
from benchmarks.report import Row, best_time, duration
from logit_core.data.reading.text import decode


def table_file(rows: int, seed: int = 0) -> bytes:
    """Twenty columns: nineteen measurements with six decimals, and a class."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 19))
    label = np.where(X @ random.normal(size=19) / 2 + random.logistic(size=rows) > 0, "yes", "no")
    frame = pd.DataFrame(X.round(6)).add_prefix("x").assign(label=label)
    return frame.to_csv(index=False).encode()


def plain_load(data: bytes) -> None:
    frame = pd.read_csv(io.BytesIO(data))
    LogisticRegression().fit(frame.drop(columns="label"), frame["label"])


def upload_cost(browser: Browser, rows: int) -> tuple[float, float]:
    """Seconds from choosing the file to the Playground's boundary, and the server's growth in MB until it settles."""
    with serving() as server, tempfile.TemporaryDirectory() as folder:
        page = browser.new_page(viewport=SCREEN)
        for size in (100, rows):  # the first only loads code
            (path := Path(folder, f"{size}.csv")).write_bytes(table_file(size))
            page.goto(f"{server.url}/data")
            settle(page)
            with MemoryWatch(server.pid) as memory:
                started = time.perf_counter()
                page.locator(".stMain input[type=file]").set_input_files(path)
                page.wait_for_function("() => location.search.includes('table_id')")
                page.locator(".lab-nav a").first.dispatch_event("click")
                page.wait_for_function(f"() => document.querySelector('[data-board=playground]') && {OUR_PICTURE} > 0")
                took = time.perf_counter() - started
                settle(page)
        page.close()
    return took, memory.growth


def refusal_rows() -> Iterator[Row]:
    for name, make in FILES.items():
        data = make()
        seconds, megabytes = refusal_cost(data)
        size = f"a file of {len(data) / 2**20:.2g} MB"
        yield Row(f"Refusal: {name}", size, "", seconds, 3, " s", at_most=True)
        yield Row("The same: memory", "", "", megabytes, 500, " MB", at_most=True)
    legacy = "0.123456,1.234567,-0.5,Köln\n".encode("cp1252") * 1_850_000
    yield Row("Detect and decode 50 MB", "", "", best_time(lambda: decode(legacy, None, None)), 1, " s", at_most=True)


def rows() -> Iterator[Row]:
    data = table_file(100_000)
    plain = best_time(lambda: plain_load(data))
    with chromium() as browser:
        (small, small_memory), (large, large_memory) = (upload_cost(browser, size) for size in (10_000, 100_000))
    allowed = max(2, 3 * plain)
    against = f"read_csv and one fit {duration(plain)}"
    yield Row("Upload 100,000 × 20 → Playground", "", against, large, round(allowed, 1), " s", at_most=True)
    yield Row(
        "That upload against a tenth of it: time", duration(large), duration(small), large / small, 10, at_most=True
    )
    growth = large_memory / small_memory
    yield Row("The same: memory", f"{large_memory:.0f} MB", f"{small_memory:.0f} MB", growth, 10, at_most=True)
    yield from refusal_rows()
