"""The model at every value of one setting. The browser only picks a frame.

The frame at a value is the very model that adopting the value gives: each runs the real optimizer.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Floats, Ints, chunks
from logit_core.optimizers import OPTIMIZERS
from logit_core.progress import each
from logit_core.settings.model import ALPHAS, LEARNING_RATES, Penalty, Training
from logit_core.settings.table import Settings
from logit_core.solvers.run import Run
from logit_core.solvers.train import train, with_separation
from logit_core.studies.frames import Frames, frames_of, join, losses_along
from logit_core.studies.problem import Problem, highest_degree, prepare, run_training
from logit_core.studies.window import Window

THRESHOLDS = tuple(np.round(np.arange(1, 100) / 100, 2).tolist())
FRAME_WORK = 3_000_000  # frames × rows × scores that a sweep of steps may score
RUN_WORK = 8_000_000  # runs × rows × weights that a sweep of whole runs may train


@dataclass(frozen=True)
class Model:
    """All that decides one frame, on a given problem."""

    penalty: Penalty
    training: Training
    step: int | str
    threshold: float

    def step_of(self, run: Run) -> int:
        return min(self.step, run.last_step) if isinstance(self.step, int) else run.last_step


@dataclass(frozen=True, eq=False)
class Sweep:
    """Lists and arrays have an entry per value, or one that all values share."""

    frames: Frames
    steps: Ints  # the step at which each frame's model stands
    runs: Sequence[Run]  # each frame's whole run
    curves: Sequence[Floats]  # along each run: step, training loss, validation loss

    def run_at(self, frame: int) -> Run:
        return self.runs[frame % len(self.runs)]


def single(problem: Problem, window: Window, model: Model, run: Run) -> Frames:
    """The one frame of the model as it is set."""
    return frames_of(problem, window, run.at(model.step_of(run))[None], np.array([model.threshold]))


def _over_steps(problem: Problem, window: Window, model: Model, values: Sequence[float], run: Run) -> Sweep:
    steps = np.array(values, int)
    frames = frames_of(problem, window, run.at(steps), np.array([model.threshold]))
    return Sweep(frames, steps, [run], [np.array([steps, frames.training_loss, frames.validation_loss])])


def _over_thresholds(problem: Problem, window: Window, model: Model, values: Sequence[float], run: Run) -> Sweep:
    step = model.step_of(run)
    frames = frames_of(problem, window, run.at(step)[None], np.array(values))
    return Sweep(frames, np.array([step]), [run], [_curve(problem, run, most=300)])


def _over_alphas(problem: Problem, window: Window, model: Model, values: Sequence[float]) -> Sweep:
    return _over_runs(problem, window, model, [(alpha, model.training) for alpha in values])


def _over_rates(problem: Problem, window: Window, model: Model, values: Sequence[float]) -> Sweep:
    alpha = model.penalty.strength
    return _over_runs(problem, window, model, [(alpha, replace(model.training, learning_rate=rate)) for rate in values])


def _over_runs(problem: Problem, window: Window, model: Model, candidates: list[tuple[float, Training]]) -> Sweep:
    def train_part(part: slice) -> list[Run]:
        alphas, trainings = zip(*candidates[part], strict=True)
        return train(
            problem.design.unpenalized.penalized(alphas, model.penalty.l1_share), trainings, _marks(problem, model)
        )

    parts = chunks(len(candidates), problem.design.unpenalized.targets.size, 1_000_000)
    runs = [run for part in each(train_part, list(parts)) for run in part]
    runs = with_separation(problem.design.objective(model.penalty), runs)
    steps = np.array([model.step_of(run) for run in runs])
    thetas = np.array([run.at(step) for run, step in zip(runs, steps, strict=True)])
    frames = frames_of(problem, window, thetas, np.array([model.threshold]))
    return Sweep(frames, steps, runs, [_curve(problem, run) for run in runs])


def _over_degrees(problem: Problem, window: Window, model: Model, values: Sequence[float]) -> Sweep:
    def at_degree(degree: float) -> tuple[Frames, int, Run, Floats]:
        own = prepare(problem.split, replace(problem.form, degree=int(degree)))
        run = run_training(own, model.penalty, model.training, _marks(own, model))
        step = model.step_of(run)
        frames = frames_of(own, window, run.at(step)[None], np.array([model.threshold]), len(values))
        return frames, step, run, _curve(own, run)

    frames, steps, runs, curves = zip(*each(at_degree, values), strict=True)
    return Sweep(join(frames), np.array(steps), runs, curves)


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
    if name == "learning_rate" and OPTIMIZERS[settings.training.optimizer].rule is None:
        return "Newton's method sets its own step size."
    if name == "threshold" and classes > 2:
        return "With more than two classes, the most probable one is predicted."
    return ""


def sweep_values(name: str, current: float, problem: Problem, run: Run) -> tuple[float, ...]:
    """The stops of a sweep, fewer where each is dear, and always with the current value among them."""
    objective = problem.design.unpenalized
    stops: Sequence[float]
    if name == "step":
        stops = step_marks(run.last_step, frame_budget(problem)).tolist()
    elif name == "degree":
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
    marks = step_marks(model.training.max_steps, max(10, frame_budget(problem) // 3))
    return np.append(marks, model.step) if isinstance(model.step, int) else marks


def _curve(problem: Problem, run: Run, most: int = 102) -> Floats:
    kept = step_marks(len(run.steps) - 1, min(most, frame_budget(problem)))
    return np.concatenate([run.steps[None, kept], losses_along(problem, run.path[kept])])
