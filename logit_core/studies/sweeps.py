"""The model at every value of one setting. The browser only picks a frame.

The frame at a value is the very model that adopting the value gives.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice
from typing import Any

import numpy as np

from logit_core.arrays import Floats, Ints, chunks
from logit_core.progress import each
from logit_core.settings.model import ALPHAS, LEARNING_RATES
from logit_core.settings.table import Settings
from logit_core.solvers.path import alpha_path
from logit_core.solvers.run import Run, Status
from logit_core.solvers.train import train, with_separation
from logit_core.studies.fitting import Model, exact_optimum, fit_from, run_training
from logit_core.studies.frames import Frames, frames_of, join, losses_along
from logit_core.studies.problem import Problem, highest_degree, prepare
from logit_core.studies.window import Window

THRESHOLDS = tuple(np.round(np.arange(1, 100) / 100, 2).tolist())
FRAME_WORK = 3_000_000  # frames × rows × scores that a sweep of steps may score
RUN_WORK = 8_000_000  # runs × rows × weights that a sweep of whole runs may train


@dataclass(frozen=True, eq=False)
class Sweep:
    """Each field has an entry for every value, or one that all values share."""

    frames: Frames
    fits: Sequence[Run]  # each frame's model, as `fit_from` gives it
    steps: Ints  # the step at which that model stands; one past the run's last for an optimum beyond it
    runs: Sequence[Run]  # each frame's whole run
    curves: Sequence[Floats]  # along each run: step, training loss, validation loss
    optima: Frames  # where each run is heading
    goes_on: Sequence[bool]  # whether the run is continued to an optimum that its steps did not reach

    def run_at(self, frame: int) -> Run:
        return self.runs[frame % len(self.runs)]

    def fit_at(self, frame: int) -> Run:
        return self.fits[frame % len(self.fits)]

    @property
    def thetas(self) -> Floats:
        return np.array([fit.theta for fit in self.fits])


def _sweep(
    problem: Problem,
    window: Window,
    models: Sequence[Model],
    runs: Sequence[Run],
    optima: Sequence[Run],
    thresholds: Sequence[float] = (),
    of_sweep: int = 0,
) -> Sweep:
    """There is a run and an optimum for each model, or one for all."""
    own_runs, own_optima = (list(islice(cycle(parts), len(models))) for parts in (runs, optima))
    fits = list(map(partial(fit_from, problem), models, own_runs, own_optima))
    steps = np.array([model.frame_in(run) for model, run in zip(models, own_runs, strict=True)])
    levels = np.array(thresholds or [models[0].threshold])

    def frames_at(points: Sequence[Run]) -> Frames:
        return frames_of(problem, window, np.array([point.theta for point in points]), levels, of_sweep)

    frames = frames_at(fits)
    curves = [_curve(problem, run, 300 if len(runs) == 1 and not of_sweep else 102) for run in runs]
    goes_on = [model.last_frame(run) > run.last_step for model, run in zip(models, runs, strict=False)]
    return Sweep(frames, fits, steps, runs, curves, frames if fits == list(optima) else frames_at(optima), goes_on)


def _over_steps(problem: Problem, window: Window, model: Model, values: Sequence[Any], run: Run) -> Sweep:
    models = [replace(model, step=step) for step in values]
    return _sweep(problem, window, models, [run], [exact_optimum(problem, model.penalty)])


def _over_thresholds(problem: Problem, window: Window, model: Model, values: Sequence[Any], run: Run) -> Sweep:
    return _sweep(problem, window, [model], [run], [exact_optimum(problem, model.penalty)], values)


def _over_alphas(problem: Problem, window: Window, model: Model, values: Sequence[Any]) -> Sweep:
    models = [replace(model, penalty=replace(model.penalty, alpha=alpha)) for alpha in values]
    thetas = alpha_path(problem.design.unpenalized, np.array(values), model.penalty.l1_share)
    optima = [Run(np.zeros(1, int), theta, Status.CONVERGED) for theta in thetas]
    return _sweep(problem, window, models, _runs_of(problem, models), optima)


def _over_rates(problem: Problem, window: Window, model: Model, values: Sequence[Any]) -> Sweep:
    models = [replace(model, training=replace(model.training, learning_rate=rate)) for rate in values]
    optimum = exact_optimum(problem, model.penalty)
    runs = with_separation(problem.design.objective(model.penalty), _runs_of(problem, models), optimum.theta)
    return _sweep(problem, window, models, runs, [optimum])


def _runs_of(problem: Problem, models: Sequence[Model]) -> list[Run]:
    def train_part(part: slice) -> list[Run]:
        alphas, trainings = zip(*((model.penalty.strength, model.training) for model in models[part]), strict=True)
        objective = problem.design.unpenalized.penalized(alphas, models[0].penalty.l1_share)
        return train(objective, trainings, _marks(problem, models[0]))

    parts = chunks(len(models), problem.design.unpenalized.targets.size, 1_000_000)
    return [run for part in each(train_part, list(parts)) for run in part]


def _over_degrees(problem: Problem, window: Window, model: Model, values: Sequence[Any]) -> Sweep:
    def at_degree(degree: int) -> Sweep:
        own = prepare(problem.split, replace(problem.form, degree=degree))
        run = run_training(own, model.penalty, model.training, _marks(own, model))
        return _sweep(own, window, [model], [run], [exact_optimum(own, model.penalty)], of_sweep=len(values))

    sweeps = each(at_degree, values)
    return Sweep(
        frames=join([sweep.frames for sweep in sweeps]),
        fits=[sweep.fits[0] for sweep in sweeps],
        steps=np.concatenate([sweep.steps for sweep in sweeps]),
        runs=[sweep.runs[0] for sweep in sweeps],
        curves=[sweep.curves[0] for sweep in sweeps],
        optima=join([sweep.optima for sweep in sweeps]),
        goes_on=[sweep.goes_on[0] for sweep in sweeps],
    )


# Steps and thresholds retrain nothing, so those two also take the run.
SWEEPS: dict[str, Callable[..., Sweep]] = {
    "step": _over_steps,
    "alpha": _over_alphas,
    "degree": _over_degrees,
    "learning_rate": _over_rates,
    "threshold": _over_thresholds,
}


def sweep_obstacle(name: str, settings: Settings, classes: int) -> str:
    """Why a setting has no effect on this model, or nothing if it has."""
    if name == "alpha" and settings.penalty.penalty == "none":
        return "There is no penalty to strengthen."
    if name == "learning_rate" and settings.training.is_newton:
        return "Newton's method sets its own step size."
    if name == "threshold" and classes > 2:
        return "With more than two classes, the most probable one is predicted."
    return ""


def step_values(problem: Problem, model: Model, run: Run) -> tuple[int, ...]:
    """The steps to play, with the current one and the last frame among them."""
    stops = step_marks(run.last_step, frame_budget(problem)).tolist()
    return tuple(sorted({*stops, model.frame_in(run), model.last_frame(run)}))


def sweep_values(name: str, current: float, problem: Problem) -> tuple[float, ...]:
    """The stops of any other sweep, fewer where each is dear, and always with the current value among them."""
    objective = problem.design.unpenalized
    stops: Sequence[float]
    if name == "degree":
        stops = range(1, highest_degree(problem.dataset, 500 // objective.shape[0], 2_000_000) + 1)
    elif name == "threshold":
        stops = THRESHOLDS
    else:
        every = ALPHAS if name == "alpha" else LEARNING_RATES
        affordable = RUN_WORK // (objective.terms.size * objective.shape[0])
        stops = every[:: next((stride for stride in (1, 2, 3) if len(every) <= stride * affordable), 6)]
    return tuple(sorted({*stops, current}))


def step_marks(last: int, most: int) -> Ints:
    """Every step up to `last` if that is at most `most` steps; else every early one, and fewer later on."""
    if last <= most:
        return np.arange(last + 1)
    share = np.linspace(0, 1, most + 1)
    return np.round(most * share + (last - most) * share**3).astype(int)


def frame_budget(problem: Problem) -> int:
    most = 300 if problem.coding.ranks_are_scores else 60
    return int(np.clip(FRAME_WORK // (len(problem.dataset.y) * problem.coding.scores**1.5), 20, most))


def _marks(problem: Problem, model: Model) -> Ints:
    marks = step_marks(model.training.step_limit, max(10, frame_budget(problem) // 3))
    return np.append(marks, model.step) if isinstance(model.step, int) else marks


def _curve(problem: Problem, run: Run, most: int) -> Floats:
    kept = step_marks(len(run.steps) - 1, min(most, frame_budget(problem)))
    return np.concatenate([run.steps[None, kept], losses_along(problem, run.path[kept])])
