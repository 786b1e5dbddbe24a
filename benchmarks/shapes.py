"""Shapes of data that nothing was tuned to: the Python API against scikit-learn, and the slowest view of each."""

import asyncio
import warnings
from collections.abc import Iterator
from urllib.parse import urlencode

import numpy as np
from sklearn.model_selection import validation_curve

from benchmarks.harness import Server, serving
from benchmarks.load import Tally, connected, rerun
from benchmarks.report import Row, best_time, duration, faster
from benchmarks.solvers import best_pipeline, fit_row
from logit_core import LogitClassifier, cv_path
from logit_core.settings.table import SETTINGS, Settings
from logit_ui.lab import Lab
from logit_ui.paths import PAGES

SHAPES: dict[str, dict[str, object]] = {
    "XOR, 5,000 rows": {"dataset": "xor", "rows": 5000},
    "Spirals, degree 12": {"dataset": "spirals", "degree": 12},
    "10 classes": {"dataset": "blobs", "classes": 10, "rows": 1000},
    "Circles, α = 1e-08": {"dataset": "circles", "degree": 6, "alpha": 1e-8},
    "Nearly separable, L1": {"dataset": "separable", "degree": 6, "alpha": 1e-5, "penalty": "l1"},
    "10 classes, degree 6, L1": {"dataset": "blobs", "classes": 10, "rows": 1000, "degree": 6, "penalty": "l1"},
}
# These have no α path to compare.
UNPENALIZED: dict[str, dict[str, object]] = {
    "6 classes, degree 8, no penalty": {"dataset": "blobs", "classes": 6, "degree": 8, "penalty": "none"},
}
PATIENCE = 3  # seconds that a view may take, with a progress bar


def addresses() -> list[tuple[str, dict[str, object]]]:
    """Every view of every page, and every sweep of the Playground."""
    choices = {page: "sweep" if page == "playground" else f"{page}_view" for page in PAGES if page != "lessons"}
    return [(page, {name: view}) for page, name in choices.items() for view in SETTINGS[name].kind.labels]  # type: ignore[attr-defined]


async def view_times(server: Server, shape: dict[str, object]) -> dict[str, float]:
    """Seconds to each view's last panel. Each has a seed of its own, so nothing is cached."""
    times = {}
    async with connected(server) as socket:
        for seed, (page, view) in enumerate(addresses()):
            tally = Tally()
            await rerun(socket, page.removeprefix("playground"), urlencode({**shape, **view, "seed": seed}), tally)
            if tally.errors:
                raise RuntimeError(f"{page} failed on {shape | view}")
            times[f"{PAGES[page]}, {next(iter(view.values()))}"] = tally.times[0]
    return times


def api_rows(name: str, shape: dict[str, object]) -> Iterator[Row]:
    """One fit at equal accuracy. In the other calls scikit-learn keeps its default tolerance, and ours 1e-8."""
    lab = Lab(Settings().change(**shape))
    X, y, degree, penalty = lab.dataset.X, lab.dataset.y, lab.settings.form.degree, lab.settings.penalty
    yield fit_row(name, X, y, 1, degree, penalty)
    ours = LogitClassifier(degree=degree, penalty=penalty.penalty, alpha=penalty.alpha).fit(X, y)
    theirs, alphas = best_pipeline(X, y, degree, penalty)[1], np.geomspace(penalty.alpha, 1, 20)
    grid = {"param_name": "logisticregression__C", "param_range": 1 / (len(y) * alphas), "scoring": "neg_log_loss"}
    predicting = best_time(lambda: theirs.predict_proba(X)) / best_time(lambda: ours.predict_proba(X))
    own = best_time(lambda: cv_path(ours, X, y, alphas, 5), 0.5)
    peer = best_time(lambda: validation_curve(theirs, X, y, cv=5, **grid), 0.5)
    yield faster(f"`cv_path`, {name}", own, "`validation_curve`", peer, 2, f"; `predict_proba` {predicting:.2g}×")


def rows() -> Iterator[Row]:
    with warnings.catch_warnings(action="ignore"):  # scikit-learn's notes that it did not converge
        for name, shape in SHAPES.items():
            yield from api_rows(name, shape)
    with serving() as server:
        for name, shape in (SHAPES | UNPENALIZED).items():
            times = asyncio.run(view_times(server, shape))
            slowest, usual = max(times, key=times.__getitem__), duration(float(np.median(list(times.values()))))
            work = f"{name}: slowest of {len(times)} views"
            yield Row(work, f"{slowest}; median {usual}", "", times[slowest], PATIENCE, " s", at_most=True)
