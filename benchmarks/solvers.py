"""`cv_path` and single fits against their peers, with the accuracy of each.

Accuracy is the largest optimality (KKT) residual over all folds and α. Ours is timed at its default
tolerance, 1e-8, and again at the loosest power of ten that leaves it as accurate as the peer.
"""

import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from benchmarks.peers import PEERS, Outcome, Task
from benchmarks.report import Row, best_time, duration, faster
from logit_core import LogitClassifier, cv_path
from logit_core.arrays import Floats, Ints
from logit_core.data.generators import generate
from logit_core.data.source import bundled_source, dataset_of
from logit_core.models.design import Design
from logit_core.models.fit import fit_design
from logit_core.objective import Objective, stack
from logit_core.settings.data import Columns
from logit_core.settings.model import EXACT, Form, Penalty
from logit_core.solvers.auto import EXACT_TOL
from logit_core.solvers.path import alpha_path

LOOSEST = 1e-4  # scikit-learn's default; ours is never timed with less accuracy than that
USUAL_PENALTY = Penalty("l2", 1e-3, 0.5)


@dataclass(frozen=True)
class Case:
    name: str
    X: Floats
    y: Ints
    degree: int
    over_sklearn: float  # the targets; zero for none
    over_fastest: float
    alphas: int = 100
    folds: int = 10
    penalties: tuple[str, ...] = ("l2", "l1")


def _rows_of(name: str, rows: int = 0, classes: int = 2) -> tuple[Floats, Ints]:
    data = generate(name, rows, 0.3, classes=classes, seed=7) if rows else dataset_of(bundled_source(name), Columns())
    return data.X, data.y


def _residual(objective: Objective, thetas: Floats) -> float:
    return float(objective.residual(thetas, objective.gradient(thetas)).max())


def _peer_residual(task: Task, outcome: Outcome) -> float:
    worst = 0.0
    for (train, _), path, alphas in zip(task.folds, outcome.paths, outcome.alphas, strict=True):
        design = Design.of(task.terms[train], task.y[train], task.classes, Form(1, standardize=False))
        worst = max(worst, _residual(design.unpenalized.penalized(alphas, task.l1_share), path))
    return worst


def _our_residual(case: Case, task: Task, tol: float) -> float:
    folds = stack(
        [
            Design.of(case.X[train], case.y[train], task.classes, Form(case.degree)).unpenalized
            for train, _ in task.folds
        ]
    )
    path = alpha_path(folds, task.alphas, task.l1_share, np.full(len(task.alphas), tol))
    return max(
        _residual(folds.penalized(alpha, task.l1_share), thetas)
        for alpha, thetas in zip(task.alphas, path, strict=True)
    )


def _matching(residual: float) -> float:
    return min(LOOSEST, 10.0 ** math.floor(math.log10(max(residual, 1e-12))))


def path_rows(case: Case, penalty: str) -> Iterator[Row]:
    terms = Design.of(case.X, case.y, int(case.y.max()) + 1, Form(case.degree)).unpenalized.terms[0, 1:].T.copy()
    folds = list(StratifiedKFold(case.folds, shuffle=True, random_state=0).split(case.X, case.y))
    task = Task(terms, case.y, folds, np.logspace(0, -4, case.alphas), float(penalty == "l1"))
    wanted = PEERS if case.over_fastest else {"scikit-learn": PEERS["scikit-learn"]}
    outcomes = {name: peer(task) for name, peer in wanted.items()}
    ran = [outcome for outcome in outcomes.values() if outcome]
    fastest = min(ran, key=lambda outcome: outcome.seconds)
    others = [
        f"{outcome.name} {duration(outcome.seconds)}"
        if outcome
        else f"{name} {'cannot' if name == 'glum' and task.classes > 2 else 'missing'}"
        for name, outcome in outcomes.items()
        if outcome is not fastest
    ]

    def ours(tol: float | str) -> float:
        model = LogitClassifier(degree=case.degree, penalty=penalty, tol=tol)
        return best_time(lambda: cv_path(model, case.X, case.y, task.alphas, folds, "accuracy"))

    default = ours(LogitClassifier().tol)
    for outcome, target, more in [(ran[0], case.over_sklearn, []), (fastest, case.over_fastest, others)]:
        if target:
            # A peer that was cut short has no accuracy to match, so ours stays at its default.
            residual = _peer_residual(task, outcome) if outcome.paths.size else 0
            tol = _matching(residual) if residual else EXACT_TOL
            our_note = f", KKT {_our_residual(case, task, tol):.0e}; {duration(default)} at the default"
            their_note = "; ".join([f", KKT {residual:.0e}" * bool(residual), *more])
            yield faster(
                f"CV path, {case.name}, {penalty.upper()}",
                ours(tol),
                outcome.name,
                outcome.seconds,
                target,
                our_note,
                their_note,
            )


def best_pipeline(X: Floats, y: Ints, degree: int, penalty: Penalty) -> tuple[float, Pipeline]:
    """The same model in scikit-learn, fitted by its fastest solver for the case, and the seconds that took."""

    def timed(solver: str) -> tuple[float, Pipeline]:
        model = LogisticRegression(C=penalty.sklearn_c(len(y)), l1_ratio=penalty.l1_share, solver=solver, max_iter=1000)
        powers = [PolynomialFeatures(degree, include_bias=False), StandardScaler()] * (degree > 1)
        pipeline = make_pipeline(StandardScaler(), *powers, model)
        return best_time(partial(pipeline.fit, X, y)), pipeline

    solvers = ["saga", *["liblinear"] * int(y.max() == 1)] if penalty.l1_share else ["lbfgs", "newton-cholesky"]
    return min(map(timed, solvers), key=lambda pair: pair[0])


def fit_row(name: str, X: Floats, y: Ints, target: float, degree: int = 1, penalty: Penalty = USUAL_PENALTY) -> Row:
    """Both sides standardize and expand the rows, and then fit."""
    design = Design.of(X, y, int(y.max()) + 1, Form(degree))
    objective, (seconds, pipeline) = design.objective(penalty), best_pipeline(X, y, degree, penalty)
    theirs = pipeline[-1]
    residual = _residual(objective, np.column_stack([theirs.intercept_, theirs.coef_])[None])
    model, tol = LogitClassifier(degree=degree, penalty=penalty.penalty, alpha=penalty.alpha), min(LOOSEST, residual)
    default, matched = (best_time(partial(model.set_params(tol=own).fit, X, y)) for own in ("auto", tol))
    reached = _residual(objective, fit_design(design, penalty, replace(EXACT, tol=tol)).run.theta[None])
    notes = f", KKT {reached:.0e}; {duration(default)} at the default", f", KKT {residual:.0e}"
    return faster(f"One fit, {name}", matched, f"scikit-learn {theirs.solver}", seconds, target, *notes)


def _measurements(rows: int) -> tuple[Floats, Ints]:
    """Twenty correlated features."""
    random = np.random.default_rng(rows)
    X = random.normal(size=(rows, 20)) + 0.7 * random.normal(size=(rows, 1))
    return X, (X @ random.normal(size=20) / 2 + random.logistic(size=rows) > 0).astype(int)


def cases() -> list[Case]:
    return [
        Case("300 rows, degree 5", *_rows_of("moons", 300), 5, 30, 4),
        Case("2,000 rows, degree 8", *_rows_of("moons", 2000), 8, 0, 2),
        Case("Spam", *_rows_of("spam"), 1, 0, 2),
        Case("3 classes, 300 rows, degree 5", *_rows_of("spirals", 300, 3), 5, 0, 2),
        Case("3 classes, degree 4, 50 α × 5 folds", *_rows_of("blobs", 300, 3), 4, 10, 0, 50, 5, ("l2",)),
    ]


def rows() -> Iterator[Row]:
    with warnings.catch_warnings(action="ignore"):  # the peers' notes that they did not converge
        for case in cases():
            for penalty in case.penalties:
                yield from path_rows(case, penalty)
        yield fit_row("300 × 20", *_measurements(300), 2)
        yield fit_row("Spam", *_rows_of("spam"), 2)
        yield fit_row("100,000 × 20", *_measurements(100_000), 2)
        yield fit_row("digits", *_rows_of("digits"), 1)
