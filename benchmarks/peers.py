"""Other libraries' cross-validated paths, each at its own default tolerance.

They are handed the terms ready-made and scale no fold anew, which only spares them work.
"""

import importlib.util
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegressionCV

from benchmarks.report import best_time
from logit_core.arrays import Floats, Ints
from logit_core.data.split import Fold

LONGEST_RUN = 15
LONGEST_FOLD = 1.0  # seconds; a solver that needs more is far from the fastest, and is not run on every fold


@dataclass(frozen=True)
class Task:
    terms: Floats  # (rows, terms), standardized
    y: Ints
    folds: list[Fold]
    alphas: Floats  # falling
    l1_share: float

    @property
    def classes(self) -> int:
        return int(self.y.max()) + 1


@dataclass(frozen=True)
class Outcome:
    name: str
    seconds: float
    paths: Floats  # (folds, alphas, scores, terms), the intercept first
    alphas: Floats  # (folds, alphas): what was in effect


def _timed(fit: Callable[[], Any]) -> tuple[float, Any]:
    fits = []
    return best_time(lambda: fits.append(fit()), 2.0, 3), fits[-1]


def scikit_learn(task: Task) -> Outcome:
    """LogisticRegressionCV with its best solver, and accuracy, its quickest scoring."""
    rows = len(task.folds[0][0])

    def fit(solver: str, folds: list[Fold]) -> Any:
        options = {"scoring": "accuracy", "refit": False, "use_legacy_attributes": False}
        model = LogisticRegressionCV(
            Cs=1 / (rows * task.alphas), l1_ratios=[task.l1_share], cv=folds, solver=solver, **options
        )
        return model.fit(task.terms, task.y)

    # liblinear penalizes the intercept, so it solves a slightly different problem; it is timed all the same.
    solvers = ["saga"] if task.l1_share else ["newton-cholesky", "lbfgs"]
    solvers += ["liblinear"] * (task.classes == 2)
    one_fold, best = min((best_time(partial(fit, solver, task.folds[:1]), 0.1), solver) for solver in solvers)
    if one_fold > LONGEST_FOLD:
        return Outcome(f"scikit-learn {best}, from one fold,", one_fold * len(task.folds), np.zeros(0), np.zeros(0))
    seconds, model = _timed(lambda: fit(best, task.folds))
    alphas = np.array([task.alphas * rows / len(train) for train, _ in task.folds])
    return Outcome(f"scikit-learn {best}", seconds, np.roll(model.coefs_paths_[:, 0], 1, axis=-1), alphas)


def glum(task: Task) -> Outcome | None:
    if task.classes > 2 or not importlib.util.find_spec("glum"):
        return None
    from glum import GeneralizedLinearRegressor

    def fit() -> list[Any]:
        models = []
        for train, held in task.folds:
            model = GeneralizedLinearRegressor(
                family="binomial", alpha=task.alphas.tolist(), alpha_search=True, l1_ratio=task.l1_share
            )
            models.append(model.fit(task.terms[train], task.y[train]))
            task.terms[held] @ model.coef_path_.T
        return models

    seconds, models = _timed(fit)
    paths = np.array([np.column_stack([model.intercept_path_, model.coef_path_])[:, None] for model in models])
    return Outcome("glum", seconds, paths, np.tile(task.alphas, (len(models), 1)))


def glmnet(task: Task) -> Outcome | None:
    if (
        not shutil.which("Rscript")
        or subprocess.run(["Rscript", "-e", "library(glmnet)"], capture_output=True).returncode
    ):
        return None
    fold_of = np.empty(len(task.y))
    for fold, (_, held) in enumerate(task.folds):
        fold_of[held] = fold
    with tempfile.TemporaryDirectory() as folder:
        for name, values in {"X": task.terms, "y": task.y, "folds": fold_of, "alphas": task.alphas}.items():
            np.savetxt(Path(folder, f"{name}.csv"), values, delimiter=",")
        command = ["Rscript", str(Path(__file__).with_name("glmnet.R")), folder, str(task.l1_share)]
        try:
            seconds = float(subprocess.run(command, capture_output=True, check=True, timeout=LONGEST_RUN).stdout)
        except subprocess.TimeoutExpired:
            return Outcome("glmnet, stopped at", LONGEST_RUN, np.zeros(0), np.zeros(0))
        paths = np.fromfile(Path(folder, "paths.bin")).reshape(
            len(task.folds), len(task.alphas), -1, task.terms.shape[1] + 1
        )
    return Outcome("glmnet", seconds, paths, np.tile(task.alphas, (len(task.folds), 1)))


PEERS: dict[str, Callable[[Task], Outcome | None]] = {"scikit-learn": scikit_learn, "glum": glum, "glmnet": glmnet}
