"""One point followed from its place to its score, probability and loss; and probability over the whole window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from logit_core.arrays import Floats
from logit_core.coding import cut
from logit_core.data.dataset import Dataset
from logit_core.data.split import Split
from logit_core.losses import SIGMOID_LOSS
from logit_core.settings.model import Form
from logit_core.studies.explaining.focus import log_odds_at
from logit_core.studies.problem import Problem, prepare
from logit_core.studies.window import Grid, Span, Window, grid_places, rows_at, window_on

EXAMPLE_THETA = np.array([[-1.0, -1.0, 2.0]])
EXAMPLE_POINTS = np.array([[2.489186, -0.779048], [-2.572868, -1.086146], [2.767143, 2.432104]])
EXAMPLE_CLASSES = np.array([0, 1, 0])
SNAP = 0.015  # a click within this share of the window from a row means that row


@dataclass(frozen=True, eq=False)
class Probe:
    """With more than two classes, z is the log odds of the point's own class, and y is 1."""

    place: Floats
    true_class: int
    y: int
    z: float
    level: float  # the z of the boundary
    foot: Floats | None  # the nearest place on the boundary, if one was found
    norm: float | None  # ‖w‖ over the drawn features, if z is linear in them
    weights: Floats  # z = weights · terms in the user's units; empty with more than two classes
    terms: Floats

    @property
    def probability(self) -> float:
        return float(expit(self.z))

    @property
    def loss(self) -> float:
        return float(SIGMOID_LOSS.value(np.array(self.z), np.array(self.y)))

    @property
    def likelihood(self) -> float:
        """The probability of the point's own class."""
        return float(np.exp(-self.loss))

    @property
    def distance(self) -> float:
        """Signed: positive on the side where z is above the boundary's."""
        if self.foot is None:
            return np.nan
        return float(np.copysign(np.linalg.norm(self.place - self.foot), self.z - self.level))


def three_points() -> tuple[Problem, Window]:
    """The worked example, to be scored by EXAMPLE_THETA."""
    data = Dataset("three points", EXAMPLE_POINTS, EXAMPLE_CLASSES, ("x₁", "x₂"), ("0", "1"), (False, False))
    none = np.zeros(0, int)
    split = Split(data.key, data, np.arange(3), none, none, 0, False, ())
    return prepare(split, Form(1, standardize=False)), replace(window_on(split), spans=((-4, 4), (-3.5, 3.5)))


def worked_rows(problem: Problem, theta: Floats) -> tuple[Floats, Floats]:
    """z, p and loss of each training row as columns, and each row's gradient (p − y)·φ."""
    scored = problem.on_training(theta)
    p = scored.probabilities[0]
    gradients = ((p - scored.y) * problem.design.unpenalized.terms[0]).T
    return np.column_stack([scored.z[0], p, scored.row_losses]), gradients


def nearest_row(window: Window, place: Sequence[float] | Floats) -> tuple[int, float]:
    """The nearest drawn row, and its distance as a share of the window."""
    offsets = (window.points.T - np.asarray(place)) / np.ptp(window.spans, axis=1)
    distances = np.nan_to_num(np.linalg.norm(offsets, axis=1), nan=np.inf)
    return int(distances.argmin()), float(distances.min())


def place_of(window: Window, given: Sequence[float]) -> Floats:
    """The place as given; or a row in the lower part of the window, if it is for another number of features."""
    if len(given) == len(window.axes):
        return np.array(given, float)
    low, high = np.transpose(window.spans)
    aim = low + np.array([0.6, 0.2])[: len(low)] * (high - low)
    row, distance = nearest_row(window, aim)
    return np.array(clicked_place(window, *(window.points[:, row] if np.isfinite(distance) else aim)))


def clicked_place(window: Window, *click: float) -> tuple[float, ...]:
    """A row's own place if the click was on it; otherwise the click, without needless digits."""
    place = click[: len(window.axes)]
    row, distance = nearest_row(window, place)
    if distance < SNAP:
        return tuple(float(f"{value:.7g}") for value in window.points[:, row])
    digits = np.ceil(np.log10(300 / np.ptp(window.spans, axis=1))).astype(int).tolist()
    return tuple(float(round(value, count)) for value, count in zip(place, digits, strict=True))


def widened(window: Window, place: Floats) -> Window:
    """The window, grown if need be to show a place."""
    spans = tuple(
        (low, high) if low <= at <= high else (min(low, at - 0.1 * (high - at)), max(high, at + 0.1 * (at - low)))
        for (low, high), at in zip(window.spans, place.tolist(), strict=True)
    )
    return replace(window, key=(window.key, spans), spans=spans)


def probe(problem: Problem, window: Window, theta: Floats, place: Floats, class_name: str, threshold: float) -> Probe:
    data, expansion = problem.dataset, problem.design.expansion
    known = class_name in data.class_names
    own = data.class_names.index(class_name) if known else int(data.y[window.rows[nearest_row(window, place)[0]]])
    binary = data.classes == 2
    level = float(cut(threshold)) if binary else 0.0

    def score(places: Floats) -> Floats:
        return log_odds_at(problem, window, theta, own, places)

    z, norm = float(score(place[:, None])[0]), None
    weights: Floats = np.zeros(0)
    terms: Floats = np.zeros(0)
    foot: Floats | None
    if binary:
        weights = expansion.in_user_units(theta)[0]
        terms = expansion.monomials.evaluate(rows_at(window, place[:, None]).T)[:, 0]
    if binary and problem.form.degree == 1:
        w = weights[1:][list(window.axes)]
        norm = float(np.linalg.norm(w))
        foot = place - (z - level) * w / norm**2 if norm else None
    else:
        foot = _nearest_crossing(score, level, place, window.spans)
    return Probe(place, own, own if binary else 1, z, level, foot, norm, weights, terms)


def log_odds_grid(problem: Problem, window: Window, theta: Floats, focus: int, size: int) -> Grid:
    z = log_odds_at(problem, window, theta, focus, grid_places(window.spans, size))
    return Grid(z.reshape(1, 1, -1, size), window.spans)


def crossings(values: Floats, spans: tuple[Span, ...], level: float) -> Floats:
    """Where a grid, (rows up, columns across), passes a level between neighbors. Shape (axes, crossings)."""
    places = grid_places(spans, values.shape[1]).reshape(len(spans), *values.shape)
    found = []
    for heights, at in ((values - level, places), (values.T - level, places.mT)):
        row, column = np.nonzero(np.diff(heights < 0))
        share = heights[row, column] / (heights[row, column] - heights[row, column + 1])
        found.append(at[:, row, column] + share * (at[:, row, column + 1] - at[:, row, column]))
    return np.concatenate(found, axis=1)


def _nearest_crossing(
    score: Callable[[Floats], Floats], level: float, place: Floats, spans: tuple[Span, ...]
) -> Floats | None:
    """A search of the window, repeated ever closer around the best crossing so far."""
    best = None
    for size in (81, 21, 21, 21):
        found = crossings(score(grid_places(spans, size)).reshape(-1, size), spans, level)
        if not found.size:
            break
        best = found[:, np.linalg.norm(found.T - place, axis=1).argmin()]
        reach = 2 * np.ptp(spans, axis=1) / (size - 1)
        spans = tuple(zip((best - reach).tolist(), (best + reach).tolist(), strict=True))
    return best
