"""The objective over a plane in weight space. With more than two parameters, that is only a slice."""

from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Floats, chunks
from logit_core.objective import Objective
from logit_core.progress import each
from logit_core.settings.model import Penalty, Training
from logit_core.solvers.run import Run, Status
from logit_core.solvers.train import start_point, train
from logit_core.studies.problem import Problem
from logit_core.studies.window import Span, grid_places

SURFACE_WORK = 8_000_000  # grid points × rows × scores
GUIDE_STEPS = 80


@dataclass(frozen=True, eq=False)
class Plane:
    """θ = origin + x · first direction + y · second; the directions are perpendicular and of length 1."""

    origin: Floats  # (scores, terms)
    directions: Floats  # (2, scores, terms)

    def project(self, thetas: Floats) -> Floats:
        """(..., scores, terms) → (2, ...)."""
        return np.tensordot(self.directions, thetas - self.origin, axes=([1, 2], [-2, -1]))

    def point(self, places: Floats) -> Floats:
        """(2, ...) → (..., scores, terms)."""
        return self.origin + np.tensordot(places, self.directions, axes=(0, 0))

    def share_of_movement(self, *paths: Floats) -> float:
        """How much of the paths' squared distance from their mean lies in this plane."""
        points = np.concatenate(paths)
        centered = points - points.mean(axis=0)
        whole = (centered**2).sum()
        return float((self.project(centered + self.origin) ** 2).sum() / whole) if whole else 1.0


@dataclass(frozen=True, eq=False)
class Surface:
    plane: Plane
    spans: tuple[Span, Span]
    values: Floats  # (rows up, columns across)
    optimum: Floats | None  # its place in the plane; None under separation
    axis_names: tuple[str, str]
    is_whole: bool  # the model has no other parameters
    weights: tuple[int, int] | None  # the two that vary, if the plane is of weights
    sampled_rows: int  # if J was estimated from only so many rows


def plane_of_weights(anchor: Floats, first: int, second: int) -> Plane:
    """Two parameters, counted through θ row by row, with the rest held at `anchor`."""
    directions = np.zeros((2, anchor.size))
    directions[[0, 1], [first, second]] = 1
    origin = anchor.flatten()
    origin[[first, second]] = 0
    return Plane(origin.reshape(anchor.shape), directions.reshape(2, *anchor.shape))


def plane_of_path(anchor: Floats, path: Floats) -> Plane:
    """The plane through zero and `anchor` that holds the most of the path."""
    flat = path.reshape(len(path), -1)
    toward = anchor.ravel() if anchor.any() else np.eye(1, anchor.size, anchor.size - 1)[0]
    toward = toward / np.linalg.norm(toward)
    sideways = flat - np.outer(flat @ toward, toward)
    bend = np.linalg.svd(sideways, full_matrices=False)[2][0]
    if np.linalg.norm(sideways) <= 1e-9 * np.linalg.norm(flat):  # a straight path leaves the choice open
        bend = np.eye(1, anchor.size, int(np.abs(toward).argmin()))[0]
    bend = bend - (bend @ toward) * toward
    bend *= (1 if (flat @ bend).sum() >= 0 else -1) / np.linalg.norm(bend)
    return Plane(np.zeros(anchor.shape), np.array([toward, bend]).reshape(2, *anchor.shape))


def loss_surface(
    problem: Problem,
    penalty: Penalty,
    optimum: Run,
    weights: tuple[int, int] | None = None,
    start: tuple[tuple[float, ...], ...] = (),
) -> Surface:
    """J over two chosen weights, or else over the plane of descent.

    The plane and its extent come from standard descents from zero, not from the user's run, so the
    picture stays still while the optimizer, the learning rate or the start changes.
    """
    whole = problem.design.objective(penalty)
    most_rows = SURFACE_WORK // (25**2 * whole.shape[0])
    objective = problem.sampled(most_rows).design.objective(penalty)
    rate = 0.5 / max(float(objective.smoothness()[0]), 1e-12)
    guides = Training("nesterov", rate, "all", max_steps=GUIDE_STEPS, tol=0), Training(max_steps=GUIDE_STEPS)
    steady, usual = train(objective, guides)
    guide = steady.path
    separated = optimum.status == Status.SEPARATED
    anchor = 1.5 * guide[-1] if separated else problem.design.reported(optimum.theta, penalty)

    free = np.flatnonzero(np.broadcast_to(whole.terms[0].any(axis=1), whole.shape))
    is_whole = len(free) <= 2
    if is_whole:
        weights = (int(free[0]), int(free[1])) if len(free) == 2 else (0, int(free.max(initial=1)) or 1)
    if weights:
        plane, names = plane_of_weights(anchor, *weights), parameter_names(problem)
        across, up = (f"{names[at]} (′ = standardized)" if "′" in names[at] else names[at] for at in weights)
        axis_names = across, up
    else:
        plane = plane_of_path(anchor, guide)
        axis_names = "toward better fits" if separated else "toward the optimum", "sideways"

    reach = usual.path if usual.status != Status.DIVERGED and not usual.bouncing else ()
    spans = spans_around(plane, np.array([*guide, anchor, *reach]), start_point(Training(start=start), whole.shape))
    sampled = objective.rows if objective.rows < whole.rows else 0
    place = None if separated else plane.project(anchor)
    return Surface(plane, spans, values_over(objective, plane, spans), place, axis_names, is_whole, weights, sampled)


def spans_around(plane: Plane, thetas: Floats, also: Floats | None = None) -> tuple[Span, Span]:
    """A square around some points, with room to overshoot. It grows only if `also` would fall outside."""
    places = plane.project(thetas)
    middle = (places.max(axis=1) + places.min(axis=1)) / 2
    half = max(0.75 * float(np.ptp(places, axis=1).max()), 1e-9) if np.ptp(places) else 1.0
    if also is not None and (distance := float(np.abs(plane.project(also) - middle).max())) > 1.001 * half:
        half = 1.1 * distance
    return (middle[0] - half, middle[0] + half), (middle[1] - half, middle[1] + half)


def values_over(objective: Objective, plane: Plane, spans: tuple[Span, Span], size: int = 0) -> Floats:
    """J on a grid over the plane. Scores are linear in θ, so three products give them everywhere."""
    size = size or int(np.clip(np.sqrt(SURFACE_WORK / 8 / objective.targets.size), 25, 41))
    places = grid_places(spans, size)
    corners = objective.scores(np.array([plane.origin, *plane.directions])).reshape(3, -1)
    mixes = np.column_stack([np.ones(size**2), *places])

    def values_of(part: slice) -> Floats:
        z = (mixes[part] @ corners).reshape(-1, *objective.targets.shape[1:])
        return objective.mean_loss(z) + objective.penalty(plane.point(places[:, part]))

    parts = chunks(size**2, max(objective.targets.size, plane.origin.size), 50_000)
    return np.concatenate(each(values_of, list(parts))).reshape(size, size)


def parameter_names(problem: Problem) -> tuple[str, ...]:
    """A name for each entry of θ, row by row."""
    terms = ("intercept b", *(f"weight of {name}" for name in problem.weight_names[1:]))
    scores = problem.coding.score_names(problem.dataset.class_names)
    return terms if len(scores) == 1 else tuple(f"{term} ({score})" for score in scores for term in terms)


def start_at(plane: Plane, x: float, y: float) -> tuple[tuple[float, ...], ...]:
    """A place in the plane as the `start` setting, rounded to keep links short."""
    return tuple(tuple(float(f"{value:.4g}") for value in row) for row in plane.point(np.array([x, y])))


def path_on_slice(problem: Problem, penalty: Penalty, surface: Surface, path: Floats) -> tuple[Floats, Floats, Floats]:
    """A path's places in the plane, the slice's height at each, and the true J."""
    objective, path = problem.design.objective(penalty), problem.design.reported(path, penalty)
    places = surface.plane.project(path)
    drawn = problem.sampled(surface.sampled_rows or objective.rows).design.objective(penalty)
    return places, drawn.values_at(surface.plane.point(places)), objective.values_at(path)
