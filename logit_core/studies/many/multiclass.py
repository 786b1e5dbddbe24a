"""Inside softmax, one-vs-rest and one-vs-one: their models, where those disagree, and one point worked through."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from logit_core.arrays import Bools, Floats, Ints
from logit_core.coding import STRATEGIES, Coding, OneVsOne
from logit_core.data.split import Split
from logit_core.metrics import Scored, accuracy, f1, log_loss, ratio
from logit_core.solvers.run import Run
from logit_core.studies.explaining.probe import nearest_row
from logit_core.studies.many.areas import as_grid, coverage, grid_size, middles
from logit_core.studies.problem import Problem
from logit_core.studies.window import Grid, Polynomials, Window, grid_places, polynomials, scores_at

COMPARED_CELLS = 400_000  # training rows × scores, over the three strategies
FEWEST_COMPARED_ROWS = 600


def compared_rows(split: Split) -> Split:
    """As many rows as all three strategies can be fitted to while the user waits."""
    scores = sum(strategy(split.dataset.classes).scores for strategy in STRATEGIES.values())
    return split.sampled(max(FEWEST_COMPARED_ROWS, COMPARED_CELLS // scores))


@dataclass(frozen=True, eq=False)
class Outcome:
    """One strategy on the validation rows."""

    predicted: Ints
    right: Bools
    confusion: Ints
    accuracy: float
    macro_f1: float
    loss: float


def outcome_of(problem: Problem, fit: Run) -> Outcome:
    scored = problem.on_validation(fit.theta)
    scores = (float(score(scored)) for score in (accuracy, f1, log_loss))
    return Outcome(scored.predicted, scored.predicted == scored.y, scored.confusion, *scores)


def closest_duels(coding: OneVsOne, z: Floats) -> Floats:
    """Each class's score against its strongest opponent. It is positive for a class that wins every duel."""
    first, second = coding.pairs
    return np.array([np.concatenate([-z[first == k], z[second == k]]).min(axis=0) for k in range(coding.classes)])


def confidence_field(problem: Problem, window: Window, fit: Run) -> Polynomials | Grid:
    """The predicted class leads at each place, by about its log odds over the runner-up."""
    coding, expansion, theta = problem.coding, problem.design.expansion, fit.theta
    if not isinstance(coding, OneVsOne):
        return polynomials(window, expansion, theta[None])
    size = grid_size(coding.classes)
    z = scores_at(window, expansion, theta, grid_places(window.spans, size))
    leads, winners, places = closest_duels(coding, z) / 2, coding.predict(z), np.arange(z.shape[1])
    # Where no class wins every duel, the count of votes may pick another than the closest.
    leads[winners, places] = leads.max(axis=0) + 1e-3 * (leads.argmax(axis=0) != winners)
    return as_grid(window, leads, size)


def own_scores(coding: Coding, z: Floats) -> Floats:
    """The log odds of each two-class question. Softmax asks none, so it gives each class's against the rest."""
    return Scored(coding, z, np.zeros(0, int)).log_odds if coding.loss.coupled else z


def disputes(coding: Coding, z: Floats) -> dict[str, Floats]:
    """By kind of dispute, a margin that is positive where the models leave the answer open."""
    if isinstance(coding, OneVsOne):
        votes = np.sort(coding.votes(z), axis=0)
        return {"tied vote": np.where(votes[-1] == votes[-2], 1, -1) * np.maximum(np.abs(z).min(axis=0), 1e-9)}
    ranked = np.sort(own_scores(coding, z), axis=0)
    if coding.loss.coupled:
        return {"no class reaches ½": -ranked[-1]}
    return {"no model claims": -ranked[-1], "several claim": ranked[-2]}


@dataclass(frozen=True, eq=False)
class Inside:
    """The first kind of place is the undisputed one; the others are the keys of `disputed`."""

    disputed: dict[str, Floats]  # the coverage of the grid by each kind of dispute
    area_shares: Floats
    rows: Ints  # validation rows in each kind of place
    accuracies: Floats
    vote_places: Floats  # (2, areas), for one-vs-one
    votes: Ints  # (areas, classes)
    model_rows: Ints  # the training rows of each model
    model_accuracies: Floats  # at its own question, on validation rows


def inside(problem: Problem, window: Window, fit: Run) -> Inside:
    coding, theta = problem.coding, fit.theta
    size = grid_size(coding.classes)
    z = scores_at(window, problem.design.expansion, theta, grid_places(window.spans, size))
    scored, margins = problem.on_validation(theta), disputes(coding, z)
    kinds = _kinds(disputes(coding, scored.z))
    vote_places: Floats = np.zeros((2, 0))
    votes = np.zeros((0, coding.classes), int)
    if isinstance(coding, OneVsOne):
        tallies = coding.votes(z).astype(int).T
        areas = np.unique(tallies, axis=0, return_inverse=True)[1]
        nodes, vote_places = middles(window, areas, size)
        votes = tallies[nodes]
    asked = rows_of_models(coding, scored.y)
    right = (own_scores(coding, scored.z) >= 0) == coding.targets(scored.y)
    return Inside(
        {name: coverage(margin, size) for name, margin in margins.items()},
        _kinds(margins).mean(axis=1),
        kinds.sum(axis=1),
        ratio((kinds & (scored.predicted == scored.y)).sum(axis=1), kinds.sum(axis=1)),
        vote_places,
        votes,
        rows_of_models(coding, problem.dataset.y[problem.split.train]).sum(axis=1),
        ratio((right & asked).sum(axis=1), asked.sum(axis=1)),
    )


def _kinds(margins: dict[str, Floats]) -> Bools:
    disputed = np.array(list(margins.values())) > 0
    return np.vstack([~disputed.any(axis=0), disputed])


def rows_of_models(coding: Coding, y: Ints) -> Bools:
    """Which rows each model sees, shape (scores, rows)."""
    return np.broadcast_to(coding.shares(y) > 0, (coding.scores, len(y)))


def model_field(problem: Problem, window: Window, fit: Run, model: int) -> Polynomials | Grid:
    """One model's log odds over the window."""
    coding, expansion, theta = problem.coding, problem.design.expansion, fit.theta
    if not coding.loss.coupled:
        return polynomials(window, expansion, theta[None, model, None])
    size = grid_size(2 * coding.classes) // 2
    z = scores_at(window, expansion, theta, grid_places(window.spans, size))
    return as_grid(window, own_scores(coding, z)[model, None], size)


@dataclass(frozen=True, eq=False)
class Worked:
    """One place, from its scores to its loss."""

    z: Floats
    log_probabilities: Floats
    predicted: int
    true_class: int

    @property
    def probabilities(self) -> Floats:
        return np.exp(self.log_probabilities)

    @property
    def powers(self) -> Floats:
        """Softmax before it is divided by its sum."""
        return np.exp(self.z - self.z.max())

    @property
    def sigmoids(self) -> Floats:
        """Each two-class model's own probability."""
        return expit(self.z)

    @property
    def loss(self) -> float:
        return -float(self.log_probabilities[self.true_class])


def work_through(problem: Problem, window: Window, theta: Floats, place: Floats, class_name: str) -> Worked:
    """Its true class is the named one, or else that of the nearest row."""
    data, coding = problem.dataset, problem.coding
    nearest = int(data.y[window.rows[nearest_row(window, place)[0]]])
    z = scores_at(window, problem.design.expansion, theta, place[:, None])
    own = data.class_names.index(class_name) if class_name in data.class_names else nearest
    return Worked(z[:, 0], coding.log_probabilities(z)[:, 0], int(coding.predict(z)[0]), own)
