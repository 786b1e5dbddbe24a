"""What a penalty does to the weights: paths over α, two weights in the plane, and features of pure noise."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Bools, Floats, Ints
from logit_core.data.split import Split
from logit_core.losses import SIGMOID_LOSS
from logit_core.models.design import Design
from logit_core.objective import Objective
from logit_core.settings.model import Form, Penalty, log_stops
from logit_core.solvers.path import alpha_path
from logit_core.studies.candidates import Candidate, form_for, solve
from logit_core.studies.effort import affordable_rows
from logit_core.studies.frames import Frames, frames_of
from logit_core.studies.problem import check_size, prepare
from logit_core.studies.window import Span, Window, grid_places, window_on

GEOMETRY_ALPHAS = log_stops(1e-3, 1, (1, 1.2, 1.5, 1.8, 2.2, 2.6, 3, 3.5, 4, 5, 6, 7, 8.5))
GEOMETRY_ROWS, GEOMETRY_GRID, LARGEST_WEIGHT = 500, 71, 10
FIT_TOL = 1e-7


@dataclass(frozen=True, eq=False)
class Fits:
    """Candidates fitted on the training rows, one frame each."""

    frames: Frames
    names: tuple[str, ...]  # of the weights, score by score, without the intercepts
    weights: Floats  # (candidates, weights)
    scores: int
    loss: Floats  # the two parts of the objective
    price: Floats
    faults: Ints
    note: str

    def sums(self, frame: int) -> tuple[float, float]:
        """Σw² and Σ|w|, which the penalties price."""
        weights = self.weights[frame]
        return float(weights @ weights), float(np.abs(weights).sum())


def affordable_split(split: Split, form: Form, candidates: Sequence[Candidate]) -> Split:
    """As many rows as the candidates can be fitted to while the user waits."""
    return split.sampled(3 * affordable_rows(split.dataset, form, candidates, 3), validation_too=True)


def fit_candidates(
    split: Split, window: Window, form: Form, candidates: Sequence[Candidate], threshold: float = 0.5
) -> Fits:
    split = affordable_split(split, form, candidates)
    problem = prepare(split, form_for(form, candidates))
    design = problem.design
    solved, faults, _ = solve(design.unpenalized, candidates, split.dataset.indicators, FIT_TOL)
    thetas = design.reported(solved[:, 0], candidates[0].penalty)
    objective = design.unpenalized.penalized(
        *np.array([(c.penalty.strength, c.penalty.l1_share) for c in candidates]).T
    )
    scores = problem.coding.score_names(split.dataset.class_names)
    return Fits(
        frames_of(problem, window, thetas, np.array([threshold])),
        tuple(
            f"{term} ({score})" if len(scores) > 1 else term for score in scores for term in problem.weight_names[1:]
        ),
        thetas[..., 1:].reshape(len(thetas), -1),
        len(scores),
        design.unpenalized.values_at(thetas),
        objective.penalty(thetas),
        faults[:, 0],
        split.sample_note,
    )


def noise_columns(rows: int, count: int, seed: int) -> Floats:
    """Standard normal values. Asking for more columns keeps the earlier ones."""
    return np.random.default_rng([seed, 2]).normal(size=(count, rows)).T


def fit_with_noise(split: Split, form: Form, candidates: Sequence[Candidate], count: int) -> tuple[Fits, Bools]:
    """The fits with `count` noise features added, and which weights belong to those."""
    data = split.dataset
    # Marked as indicators, they enter at degree 1 only.
    wider = replace(data, indicators=data.indicators + (True,) * count)
    fewer = affordable_split(replace(split, dataset=wider), form, candidates)
    rows = fewer.development
    wider = replace(
        wider,
        X=np.column_stack([data.X[rows], noise_columns(len(rows), count, split.seed)]),
        y=data.y[rows],
        feature_names=data.feature_names + tuple(f"noise {index + 1}" for index in range(count)),
    )
    train, validation = np.split(np.arange(len(rows)), [len(fewer.train)])
    noisy = replace(
        fewer,
        key=None,
        dataset=wider,
        train=train,
        validation=validation,
        test=rows[:0],
        weights=fewer.weights_of(rows),
    )
    fits = fit_candidates(noisy, window_on(noisy), form, candidates)
    term = np.arange(len(fits.names)) % (len(fits.names) // fits.scores) - data.X.shape[1]
    return fits, (term >= 0) & (term < count)


@dataclass(frozen=True, eq=False)
class Geometry:
    """The model z = w₁φ₁ + w₂φ₂, which has no other parameter, so its whole loss surface can be drawn."""

    spans: tuple[Span, Span]
    surface: Floats  # mean log loss, (rows up, columns across)
    optima: dict[str, Floats]  # by penalty, (alphas, 2)
    losses: dict[str, Floats]  # at those optima
    pulls: dict[str, Floats]  # −∇loss there
    note: str


def two_weights(split: Split, degree: int, terms: tuple[int, int], alphas: tuple[float, ...]) -> Geometry:
    """Class 1 against the rest, from two standardized terms, counted from 1."""
    data, split = split.dataset, split.sampled(GEOMETRY_ROWS)
    check_size(data, Form(degree))
    X, y, weights = data.X[split.train], (data.y[split.train] == 1).astype(int), split.weights_of(split.train)
    design = Design.of(X, y, 2, Form(degree), data.indicators, weights).unpenalized
    values = design.terms[0, [0, *terms]]
    values[0] = 0  # a term of zeros keeps a weight of zero: there is no intercept
    objective = Objective.unpenalized(SIGMOID_LOSS, values, design.targets[0], design.weights[0])
    paths = {name: alpha_path(objective, np.array(alphas), Penalty(name).l1_share) for name in ("l2", "l1")}
    weakest = paths["l2"][0, 0, 0, 1:]
    reach = float(np.clip(np.abs(weakest).max(), 0.05, LARGEST_WEIGHT))
    middle = 0.25 * np.clip(weakest, -reach, reach)
    across, up = ((center - 1.25 * reach, center + 1.25 * reach) for center in middle.tolist())
    # Drawn to equal scales, the panel shows more than these spans along one axis.
    spans = (across[0] - reach / 2, across[1] + reach / 2), (up[0] - reach / 2, up[1] + reach / 2)
    places = np.pad(grid_places(spans, GEOMETRY_GRID).T, [(0, 0), (1, 0)])[:, None]
    return Geometry(
        spans,
        objective.values_at(places).reshape(GEOMETRY_GRID, -1),
        {name: path[:, 0, 0, 1:] for name, path in paths.items()},
        {name: objective.values_at(path[:, 0]) for name, path in paths.items()},
        {name: -objective.gradient(path)[:, 0, 0, 1:] for name, path in paths.items()},
        split.sample_note,
    )


def penalty_balls(optima: Floats, power: int) -> Floats:
    """For each optimum, the outline of all weights with its penalty: shape (2, optima, points)."""
    angles = np.linspace(0, 2 * np.pi, 73)
    outline = np.array([np.cos(angles), np.sin(angles)])
    outline /= np.linalg.norm(outline, power, axis=0)
    return outline[:, None] * np.linalg.norm(optima, power, axis=1)[:, None]
