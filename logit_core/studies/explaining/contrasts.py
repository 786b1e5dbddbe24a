"""Pairs of descents on two classes that differ in one thing: the scaling, the loss or the penalty.

All use gradient descent at η = 1/L, the largest rate that is sure to go downhill, so no rate is tuned to a side.
"""

from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.losses import SIGMOID_LOSS, SQUARED_LOSS
from logit_core.metrics import accuracy, balanced_accuracy
from logit_core.objective import Objective
from logit_core.progress import each
from logit_core.settings.model import Penalty, Training
from logit_core.solvers.descent import descend
from logit_core.solvers.run import Status
from logit_core.studies.explaining.race import Lane, hessian_at, lane_of, smoothness_of
from logit_core.studies.fitting import exact_optimum
from logit_core.studies.problem import Problem
from logit_core.studies.surface import Plane, Surface, values_over
from logit_core.studies.sweeps import step_marks

STEPS = step_marks(500, 100)
LONG_STEPS = np.unique(np.geomspace(1, 3000, 110).round().astype(int))


def _descent(objective: Objective, steps: Ints, start: Floats, tol: float | str = 0.0, lowest: float = 0.0) -> Lane:
    training = Training("gd", 1 / smoothness_of(objective), max_steps=int(steps[-1]), tol=tol)
    (run,) = descend(objective, [training], start[None], steps)
    return lane_of(objective, training, run, lowest)


@dataclass(frozen=True, eq=False)
class Valley:
    surface: Surface  # through the optimum, along its flattest and steepest directions
    condition: float  # the ratio of those two curvatures
    reach: float  # holds the whole path; the surface goes farther, to fill a panel that is not square
    lane: Lane
    penalty_added: bool  # since there was no optimum without one

    def is_ahead_of(self, other: "Valley") -> bool:
        """Whether its descent converges sooner; or, if neither converges, ends nearer its optimum."""
        own, theirs = self.lane, other.lane
        if own.run.arrived or theirs.run.arrived:
            return own.run.arrived and (not theirs.run.arrived or own.run.last_step < theirs.run.last_step)
        return bool(own.gaps[-1] < theirs.gaps[-1])


def valley(problem: Problem, penalty: Penalty, tol: float | str) -> Valley:
    optimum = exact_optimum(problem, penalty)
    if separated := optimum.status == Status.SEPARATED:
        penalty = Penalty()
        optimum = exact_optimum(problem, penalty)
    objective, best = problem.design.objective(penalty), optimum.theta
    free = objective.terms[0].any(axis=1)
    free[:2] |= free.sum() < 2  # a plane needs two directions
    curvatures, axes = np.linalg.eigh(hessian_at(objective, best)[0][np.ix_(free, free)])
    directions = np.zeros((2, *best.shape))
    directions[:, 0, free] = axes.T[[0, -1]]
    # Signed so that the start, at zero, is to the lower left.
    plane = Plane(best, directions * np.where(directions @ best[0] < 0, -1, 1)[..., None])
    lane = _descent(objective, STEPS, np.zeros_like(best), tol, float(objective.value(best[None])[0]))
    reach = 1.25 * float(np.abs(plane.project(lane.run.path)).max()) or 1.0
    spans = (-1.7 * reach, 1.7 * reach), (-1.7 * reach, 1.7 * reach)
    names = "flattest direction", "steepest direction"
    values = values_over(objective, plane, spans, size=71)
    surface = Surface(plane, spans, values, np.zeros(2), names, free.sum() == 2, None, 0)
    singular = curvatures[0] <= 1e-15 * curvatures[-1]
    return Valley(surface, np.inf if singular else float(curvatures[-1] / curvatures[0]), reach, lane, separated)


@dataclass(frozen=True, eq=False)
class Profile:
    """One loss along the line θ = t · a good model, and its descent from the wrong end of that line."""

    places: Floats  # t
    values: Floats
    lane: Lane
    right: Floats  # training accuracy at each recorded step; balanced accuracy, if a class is rare
    attainable: float  # the same for the good model

    def excess(self, first: int, last: int) -> float:
        """How far the loss rises above its chord between two places. A convex loss never does."""
        chord = np.linspace(self.values[first], self.values[last], last - first + 1)
        return float((self.values[first : last + 1] - chord).max())

    @property
    def chord(self) -> tuple[int, int]:
        """From the start to the lowest place."""
        return 0, max(2, int(self.values.argmin()))


def loss_profiles(problem: Problem, wrongness: float) -> list[Profile]:
    """Cross-entropy and squared error, unpenalized. At the start, the median |z| is `wrongness`."""
    good = exact_optimum(problem, Penalty()).theta
    reach = wrongness / max(float(np.median(np.abs(problem.on_training(good).z))), 1e-3)
    places = np.linspace(-reach, max(2.0, reach / 2), 181)

    measure = accuracy if problem.split.rare_class is None else balanced_accuracy
    attainable = float(measure(problem.on_training(good)))

    def profile(objective: Objective) -> Profile:
        values, lane = objective.values_at(places[:, None, None] * good), _descent(objective, STEPS, -reach * good)
        return Profile(places, values, lane, measure(problem.on_training(lane.run.path)), attainable)

    return each(profile, [replace(problem.design.unpenalized, loss=loss) for loss in (SIGMOID_LOSS, SQUARED_LOSS)])


@dataclass(frozen=True, eq=False)
class Growth:
    lanes: list[Lane]  # without the penalty, and with it
    separated: bool
    penalized_norm: float  # ‖w‖ at the penalized optimum

    @property
    def norms(self) -> list[Floats]:
        return [np.linalg.norm(lane.run.path[:, 0, 1:], axis=1) for lane in self.lanes]


def growth(problem: Problem, penalty: Penalty) -> Growth:
    objectives = [problem.design.unpenalized, problem.design.objective(penalty)]
    start = np.zeros(objectives[0].shape)
    return Growth(
        each(lambda objective: _descent(objective, LONG_STEPS, start), objectives),
        exact_optimum(problem, Penalty("none")).status == Status.SEPARATED,
        float(np.linalg.norm(exact_optimum(problem, penalty).theta[0, 1:])),
    )
