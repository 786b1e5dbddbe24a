"""The 2D window onto a model: two features vary, and any others stay at typical values."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Bools, Floats, Ints, chunks
from logit_core.coding import Coding, cut
from logit_core.data.sampling import sample_rows
from logit_core.data.split import Split
from logit_core.models.expansion import Expansion, scores_of

Span = tuple[float, float]

MOST_POINTS = 1_200  # drawn; the model always uses every row
GRID_CELLS = 600_000  # numbers in a ready grid, over all frames


@dataclass(frozen=True, eq=False)
class Window:
    key: Hashable
    axes: tuple[int, ...]  # two features, or the only one
    names: tuple[str, ...]
    spans: tuple[Span, ...]
    rows: Ints  # the drawn rows of the data set: training, then validation
    held_out: Bools  # which of those are validation rows
    points: Floats  # their places, shape (axes, rows); NaN where a value is missing
    sample_note: str  # empty if all rows are drawn
    held: Floats  # a value for every feature, at which those off the axes stay
    private: bool

    @property
    def hidden_features(self) -> int:
        return len(self.held) - len(self.axes)


@dataclass(frozen=True, eq=False)
class Polynomials:
    """Scores over a window as Σᵢⱼ C[i, j] · uⁱ vʲ, where (u, v) = (place − center) · gain."""

    coefficients: Floats  # (frames, scores, powers of u, powers of v)
    center: Floats
    gain: Floats
    standardized: bool


@dataclass(frozen=True, eq=False)
class Grid:
    """Scores over a window, ready-made, where they are no polynomial."""

    values: Floats  # (frames, scores, rows up, columns across)
    spans: tuple[Span, ...]

    def shares_above(self, thresholds: Floats) -> Floats:
        """How much of the window has a probability of at least each threshold."""
        return (self.values.ravel() >= cut(thresholds)[:, None]).mean(axis=1)


def window_on(split: Split, x_name: str = "", y_name: str = "") -> Window:
    data = split.dataset
    held, telling = _study_features(split)
    ranked = [x_name, y_name, *data.usual_axes, *(data.feature_names[at] for at in telling)]
    known = [name for name in dict.fromkeys(ranked) if name in data.feature_names]
    if x_name not in known and y_name in known and len(known) > 1:
        known[:2] = known[1::-1]
    names = tuple(known[:2])
    axes = tuple(data.feature_names.index(name) for name in names)

    sample = sample_rows(data.y[split.development], MOST_POINTS, split.seed)
    rows, held_out = split.development[sample.rows], sample.rows >= len(split.train)
    points = data.X[rows][:, axes].T
    spans = tuple(
        data.spans[axis] if data.spans else span_of(values) for axis, values in zip(axes, points, strict=True)
    )
    return Window(
        (split.key, axes), axes, names, spans, rows, held_out, points, sample.drawing_note, held, data.private
    )


def _study_features(split: Split) -> tuple[Floats, list[int]]:
    """Each feature's typical value, and the features with the best two to draw first.

    Typical is the mean of the classes' medians. Extreme rows cannot drag it away, and it lies
    between the classes, so that a slice there meets the boundary.
    """
    data, count = split.dataset, split.dataset.X.shape[1]
    if count <= 2:
        return np.zeros(count), list(range(count))
    rows = split.sampled(MOST_POINTS).train
    X, y = data.X[rows], data.y[rows]
    gaps = np.isnan(X)
    X = np.where(gaps, np.nansum(X, axis=0) / np.maximum(1, (~gaps).sum(axis=0)), X)
    groups = [X[y == k] for k in np.unique(y)]
    between = sum(len(group) * (group.mean(axis=0) - X.mean(axis=0)) ** 2 for group in groups)
    order = np.lexsort([-between / np.maximum(X.var(axis=0), 1e-300), data.indicators]).tolist()
    return np.mean([np.median(group, axis=0) for group in groups], axis=0), [*sorted(order[:2]), *order[2:]]


def span_of(values: Floats) -> Span:
    """A padded range with round ends, which stays still under small changes. Far outliers fall outside."""
    values = values[~np.isnan(values)]
    if not len(values) or np.ptp(values) == 0:
        middle = float(values[0]) if len(values) else 0.0
        return middle - max(1, abs(middle) / 2), middle + max(1, abs(middle) / 2)
    low, high = values.min(), values.max()
    if len(values) >= 1000:
        inner_low, inner_high = np.quantile(values, [0.01, 0.99])
        if margin := (inner_high - inner_low) / 3:
            low, high = max(low, inner_low - margin), min(high, inner_high + margin)
    pad = 0.03 * (high - low)
    unit = 10 ** math.floor(math.log10(high - low))
    unit /= 2 if high - low > 4 * unit else 5 if high - low > 2 * unit else 10
    return math.floor((low - pad) / unit) * unit, math.ceil((high + pad) / unit) * unit


def polynomials(window: Window, expansion: Expansion, thetas: Floats) -> Polynomials:
    """The scores of θ, shape (frames, scores, terms), over the window."""
    axes, basis = list(window.axes), expansion.monomials
    held = expansion.inputs.apply(window.held[:, None].copy())
    held[axes] = 1
    factors = basis.evaluate(held)[:, 0]
    powers = [basis.powers_of(axis) for axis in axes] + [np.zeros(len(basis), int)] * (2 - len(axes))
    size = basis.degree + 1
    gather = np.zeros((len(basis), size, size))
    gather[np.arange(len(basis)), powers[0], powers[1]] = factors
    center, gain = np.zeros((2, 2))
    center[: len(axes)], gain[: len(axes)] = expansion.inputs.center[axes], expansion.inputs.gain[axes]
    return Polynomials(np.tensordot(expansion.polynomial(thetas), gather, axes=1), center, gain, expansion.standardized)


def rows_at(window: Window, places: Floats) -> Floats:
    """Whole rows for places in the window, shape (axes, places)."""
    X = np.tile(window.held, (places.shape[1], 1))
    X[:, window.axes] = places[: len(window.axes)].T
    return X


def grid_places(spans: tuple[Span, ...], size: int) -> Floats:
    """An even grid, shape (axes, size²) row by row from the bottom; (1, size) for one axis."""
    return np.array([axis.ravel() for axis in np.meshgrid(*(np.linspace(*span, size) for span in spans))])


def scores_at(window: Window, expansion: Expansion, thetas: Floats, places: Floats) -> Floats:
    """z, shape (..., scores, places)."""
    parts = chunks(places.shape[1], len(expansion.monomials))
    terms = (expansion.transform(rows_at(window, places[:, part])) for part in parts)
    return np.concatenate([scores_of(thetas, values) for values in terms], axis=-1)


def class_field(
    window: Window, expansion: Expansion, coding: Coding, thetas: Floats, frames: int = 0
) -> Polynomials | Grid:
    """What decides the class at each place: the one score of two classes, or a rank per class.

    `frames` is the length of the whole sweep, where these θ are only a part of it.
    """
    if coding.ranks_are_scores:
        return polynomials(window, expansion, thetas)
    size = int(np.clip(math.sqrt(GRID_CELLS / ((frames or len(thetas)) * coding.classes)), 24, 160))
    places = grid_places(window.spans, size)
    parts = chunks(len(thetas), coding.scores * places.shape[1])
    ranks = np.concatenate([coding.ranks(scores_at(window, expansion, thetas[part], places)) for part in parts])
    return Grid(ranks.reshape(len(thetas), coding.classes, -1, size), window.spans)
