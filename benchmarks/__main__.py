"""Print the table: every part, or those named."""

import argparse

from threadpoolctl import threadpool_limits

from benchmarks import browser, choosing, explaining, load, loading, pages, shapes, solvers, verdicts
from benchmarks.report import HEADER

PARTS = {
    "solvers": solvers.rows,
    "verdicts": verdicts.rows,
    "race": explaining.rows,
    "studies": choosing.rows,
    "change": browser.rows,
    "scrub": pages.scrub_rows,
    "settle": pages.settle_rows,
    "upload": loading.rows,
    "growth": pages.growth_rows,
    "shapes": shapes.rows,
    "class": load.rows,
    "soak": load.soak_rows,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="part", help=", ".join(PARTS))
parts = parser.parse_args().parts or list(PARTS)
if unknown := set(parts) - PARTS.keys():
    parser.error(f"there is no part called {unknown.pop()}")

print(HEADER)
with threadpool_limits(1):
    for part in parts:
        for row in PARTS[part]():
            print(row.line, flush=True)
