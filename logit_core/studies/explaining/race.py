"""Several optimizers from one start, on one clock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.limits import MAX_PATH_CELLS
from logit_core.models.fit import gradient_norms
from logit_core.objective import Objective
from logit_core.settings.model import MAX_STEPS, Penalty, Training
from logit_core.settings.structured import Racer
from logit_core.solvers.auto import learning_rates
from logit_core.solvers.run import Run, Status
from logit_core.solvers.train import train, with_separation
from logit_core.studies.fitting import NEAR_IN_LOSS
from logit_core.studies.problem import Problem
from logit_core.studies.sweeps import frame_budget, step_marks
from logit_core.studies.window import Grid, Polynomials, Window, class_field

MOST_RECORDED = 500
MOST_STOPS = 150
ABOUT_AS_NEAR = 1.1  # a ratio of gaps
MOST_WORK = 500_000_000  # steps × rows × weights: every step is checked on all rows
SMALLEST_GAP = 1e-12  # below this, rounding and the optimum's own tolerance take over


@dataclass(frozen=True, eq=False)
class Lane:
    """One run, with an entry in each array for each recorded step."""

    training: Training
    run: Run
    batch_rows: int
    steps_per_pass: int
    values: Floats  # J
    gaps: Floats  # J less the lowest J there is
    gradient_norms: Floats

    @property
    def rate(self) -> float:
        return float(self.training.learning_rate)

    def times(self, clock: str) -> Floats:
        return self.run.steps / (self.steps_per_pass if clock == "passes" else 1)

    def budget(self, clock: str) -> int:
        """The time that the run was allowed."""
        return self.training.step_limit // (self.steps_per_pass if clock == "passes" else 1)

    def reached(self, times: Floats, clock: str) -> Ints:
        """The last recorded step at each time, as an index."""
        return self.times(clock).searchsorted(times + 1e-9, side="right") - 1


def race_runs(objective: Objective, trainings: Sequence[Training]) -> list[Run]:
    most = min(MOST_RECORDED, MAX_PATH_CELLS // (len(trainings) * int(np.prod(objective.shape))))
    runs: dict[int, Run] = {}
    for limit in {training.step_limit for training in trainings}:
        alike = [at for at, training in enumerate(trainings) if training.step_limit == limit]
        own = train(objective, [trainings[at] for at in alike], step_marks(limit, max(most, 10)))
        runs |= zip(alike, own, strict=True)
    return [runs[at] for at in range(len(trainings))]


def steps_per_pass(training: Training, rows: int) -> int:
    return -(-rows // training.batch_rows(rows))


def with_equal_passes(objective: Objective, trainings: Sequence[Training], wanted: int) -> list[Training]:
    """Each gets the same number of passes: as many as wanted, or as the smallest batch can afford, and at least 1."""
    paces = [steps_per_pass(training, objective.rows) for training in trainings]
    most_steps = max(wanted, min(MAX_STEPS, MOST_WORK // (objective.rows * int(np.prod(objective.shape)))))
    passes = max(1, min(wanted, most_steps // max(paces)))
    return [replace(training, max_steps=passes * pace) for training, pace in zip(trainings, paces, strict=True)]


def race(
    problem: Problem, penalty: Penalty, shared: Training, racers: tuple[Racer, ...], optimum: Run, clock: str = "steps"
) -> list[Lane]:
    """`shared` gives the start, the tolerance, the order of the rows, and the limit, which counts on the clock."""
    objective = problem.design.objective(penalty)
    trainings = [replace(shared, **racer._asdict()) for racer in racers]
    if clock == "passes":
        trainings = with_equal_passes(objective, trainings, shared.step_limit)
    rates = learning_rates(objective, trainings).tolist()
    trainings = [replace(training, learning_rate=rate) for training, rate in zip(trainings, rates, strict=True)]
    runs = with_separation(objective, race_runs(objective, trainings), optimum.theta)
    runs = [replace(run, path=problem.design.reported(run.path, penalty)) for run in runs]
    lowest = float(objective.value(optimum.theta[None])[0])
    return [lane_of(objective, training, run, lowest) for training, run in zip(trainings, runs, strict=True)]


def lane_of(objective: Objective, training: Training, run: Run, lowest: float = 0.0) -> Lane:
    values, rows = objective.values_at(run.path), training.batch_rows(objective.rows)
    gaps, norms = np.maximum([values - lowest, gradient_norms(objective, run.path)], SMALLEST_GAP)
    return Lane(training, run, rows, steps_per_pass(training, objective.rows), values, gaps, norms)


def clock_stops(problem: Problem, lanes: Sequence[Lane], clock: str) -> Floats:
    """Times from 0 to the end of the longest run, closer together early on."""
    last = max(float(lane.times(clock)[-1]) for lane in lanes)
    most = min(MOST_STOPS, frame_budget(problem))
    stops = step_marks(int(np.ceil(last)), most).astype(float)
    if clock == "passes" and max(lane.steps_per_pass for lane in lanes) > 1:
        stops = np.union1d(stops, np.arange(1, 10 * min(3, stops[-1])) / 10)
    return stops


def boundaries(
    problem: Problem, window: Window, lanes: Sequence[Lane], stops: Floats, clock: str
) -> list[Polynomials | Grid]:
    expansion, frames = problem.design.expansion, len(stops) * len(lanes)
    thetas = (lane.run.path[lane.reached(stops, clock)] for lane in lanes)
    return [class_field(window, expansion, problem.coding, theta, frames) for theta in thetas]


def winners(lanes: Sequence[Lane], clock: str) -> list[Lane]:
    """The first to meet the tolerance: none, one, or all that tie."""
    times = {lane: lane.times(clock)[-1] for lane in lanes if lane.run.arrived}
    return [lane for lane, time in times.items() if time == min(times.values())]


def closest(lanes: Sequence[Lane]) -> list[Lane]:
    """Those that ended nearest the lowest J, with any that are about as near."""
    smallest = min(lane.gaps[-1] for lane in lanes)
    return [lane for lane in lanes if lane.gaps[-1] <= ABOUT_AS_NEAR * smallest]


@dataclass(frozen=True, eq=False)
class RateStudy:
    """What the learning rate is up against, and J where each run ended."""

    values: Floats
    lowest: float
    smoothness: float  # L, the largest curvature anywhere
    curvature: float  # the largest at the optimum; zero if there is no optimum
    best: int  # the run that did best: by the lowest J, and of those at the optimum, by the fewest steps

    def is_at_optimum(self, index: int) -> bool:
        return bool(self.values[index] - self.lowest <= NEAR_IN_LOSS)


def rate_study(problem: Problem, penalty: Penalty, runs: tuple[Run, ...], optimum: Run) -> RateStudy:
    objective = problem.design.objective(penalty)
    *values, lowest = objective.values_at(np.array([run.theta for run in (*runs, optimum)]))
    has_curvature = optimum.status == Status.CONVERGED and optimum.theta.size <= 700
    curvature = np.linalg.eigvalsh(hessian_at(objective, optimum.theta)).max() if has_curvature else 0
    arrived = [at for at, run in enumerate(runs) if run.arrived and values[at] - lowest <= NEAR_IN_LOSS]
    best = min(arrived, key=lambda at: runs[at].last_step, default=int(np.argmin(values)))
    return RateStudy(np.array(values), float(lowest), smoothness_of(objective), float(curvature), best)


def smoothness_of(objective: Objective) -> float:
    return max(float(objective.smoothness()[0]), 1e-12)


def hessian_at(objective: Objective, theta: Floats) -> Floats:
    return objective.hessian(objective.loss.slope(objective.scores(theta[None]), objective.targets))
