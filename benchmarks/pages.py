"""Every page in the browser: scrubbing, settling after a change, and growth with the rows."""

import time
from collections.abc import Iterator
from statistics import median

from benchmarks import choosing, explaining, many
from benchmarks.browser import ALL_CURRENT, ANY_PICTURE, PLAIN_PICTURE, SCREEN, baseline, change_times, scrub_rate
from benchmarks.harness import MemoryWatch, chromium, serving, settle
from benchmarks.report import Row, duration, faster
from logit_ui.paths import PAGES

SWEEPS = [f"/?sweep={sweep}" for sweep in ("step", "alpha", "degree", "learning_rate", "threshold")]
SCRUBBED = [*SWEEPS, *explaining.SCRUBBED, *choosing.SCRUBBED, *many.SCRUBBED]
# Each page's default view, on data that it applies to.
DEFAULT_VIEWS = {name: f"/{name}?" for name in PAGES if name != "lessons"} | {
    "playground": "/?",
    "multiclass": "/multiclass?dataset=stripes",
    "multilabel": "/multilabel?dataset=regions",
}
FEW_ROWS = 10_000


def scrub_rows() -> Iterator[Row]:
    with chromium() as browser, serving() as server:
        page = browser.new_page(viewport=SCREEN)
        rates = sorted((scrub_rate(page, server.url + path), path) for path in SCRUBBED)
    slow = [pair for pair in rates if pair[0] < 50]
    for rate, path in slow:
        yield Row(f"Scrubbing `{path}`", "", "", rate, 50, " fps")
    rate, path = rates[min(len(slow), len(rates) - 1)]
    yield Row(
        f"Scrubbing: slowest of {len(rates) - len(slow)} {'other ' * bool(slow)}sweeps",
        f"`{path}`",
        "",
        rate,
        50,
        " fps",
    )


def settle_rows() -> Iterator[Row]:
    plain, settled = [], {}
    with chromium() as browser, baseline() as plain_server, serving() as server:
        page = browser.new_page(viewport=SCREEN)
        for turn, (name, path) in enumerate(DEFAULT_VIEWS.items()):
            if turn % 3 == 0:
                plain += change_times(page, plain_server.url, turn, PLAIN_PICTURE)
            settled[name] = median(change_times(page, server.url + path, turn, ANY_PICTURE, ALL_CURRENT))
    for name, took in settled.items():
        yield faster(f"Sidebar change → {PAGES[name]} settled", took, "plain app", median(plain), 1)


def growth_rows() -> Iterator[Row]:
    """Each page on a fresh server, from its link to its last panel."""
    growths = []
    with chromium() as browser:
        for name, path in DEFAULT_VIEWS.items():
            page, costs = browser.new_page(viewport=SCREEN), []
            with serving() as server:
                for rows in (300, FEW_ROWS, 10 * FEW_ROWS):  # the first only loads code
                    with MemoryWatch(server.pid) as memory:
                        started = time.perf_counter()
                        page.goto(f"{server.url}{path}&rows={rows}")
                        settle(page, 0)
                    costs.append((time.perf_counter() - started, memory.peak, memory.first))
            page.close()
            _, (few, few_peak, idle), (more, peak, _) = costs
            growths.append((PAGES[name], few, more, max(1, few_peak - idle), max(1, peak - idle)))
    title, few, more, _, _ = max(growths, key=lambda cost: cost[2] / cost[1])
    yield Row(
        f"100,000 rows against 10,000: time, worst page ({title})",
        duration(more),
        duration(few),
        more / few,
        10,
        at_most=True,
    )
    title, _, _, few, more = max(growths, key=lambda cost: cost[4] / cost[3])
    yield Row(
        f"The same: memory, worst page ({title})", f"{more:.0f} MB", f"{few:.0f} MB", more / few, 10, at_most=True
    )
