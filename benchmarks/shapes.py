"""Shapes of data that nothing was tuned to: the Python API against scikit-learn, and the slowest view of each."""

import asyncio
import warnings
from collections.abc import Iterator
from urllib.parse import urlencode

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import validation_curve
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from benchmarks.harness import Server, serving
from benchmarks.load import Tally, connected, rerun
from benchmarks.report import Row, best_time, duration, faster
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
    """Against scikit-learn's best solver at its default tolerance, with ours at 1e-8."""
    lab = Lab(Settings().change(**shape))
    X, y, degree, penalty = lab.dataset.X, lab.dataset.y, lab.settings.form.degree, lab.settings.penalty
    ours = LogitClassifier(degree=degree, penalty=penalty.penalty, alpha=penalty.alpha)

    def pipeline(solver: str) -> Pipeline:
        model = LogisticRegression(C=penalty.sklearn_c(len(y)), l1_ratio=penalty.l1_share, solver=solver, max_iter=1000)
        return make_pipeline(StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler(), model)

    solvers = ("liblinear", "saga") if penalty.l1_share else ("lbfgs", "newton-cholesky")
    pipelines = {solver: pipeline(solver) for solver in solvers}
    seconds, solver = min((best_time(lambda own=own: own.fit(X, y), 0.3), solver) for solver, own in pipelines.items())  # type: ignore[misc]
    theirs, alphas = pipelines[solver], np.geomspace(penalty.alpha, 1, 20)
    grid = {"param_name": "logisticregression__C", "param_range": 1 / (len(y) * alphas), "scoring": "neg_log_loss"}
    times = {
        "fit": (best_time(lambda: ours.fit(X, y), 0.3), seconds),
        "predict_proba": (best_time(lambda: ours.predict_proba(X)), best_time(lambda: theirs.predict_proba(X))),
        "cv_path": (
            best_time(lambda: cv_path(ours, X, y, alphas, 5), 0.5),
            best_time(lambda: validation_curve(theirs, X, y, cv=5, **grid), 0.5),
        ),
    }
    worst = min(times, key=lambda call: times[call][1] / times[call][0])
    others = "".join(f"; `{call}` {peer / own:.3g}×" for call, (own, peer) in times.items() if call != worst)
    yield faster(f"{name}: `{worst}`", times[worst][0], f"scikit-learn {solver}", times[worst][1], 1, "", others)


def rows() -> Iterator[Row]:
    with warnings.catch_warnings(action="ignore"):  # scikit-learn's notes that it did not converge
        for name, shape in SHAPES.items():
            yield from api_rows(name, shape)
    with serving() as server:
        for name, shape in SHAPES.items():
            times = asyncio.run(view_times(server, shape))
            slowest, usual = max(times, key=times.__getitem__), duration(float(np.median(list(times.values()))))
            work = f"{name}: slowest of {len(times)} views"
            yield Row(work, f"{slowest}; median {usual}", "", times[slowest], PATIENCE, " s", at_most=True)
