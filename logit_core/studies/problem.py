"""A split data set expanded into terms: what every live view trains on and scores."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.coding import Coding, coding_for
from logit_core.data.dataset import Dataset
from logit_core.data.split import Split
from logit_core.limits import MAX_DEGREE, check_model_size
from logit_core.metrics import Scored, balanced_log_loss, log_loss
from logit_core.models.design import Design
from logit_core.models.expansion import scores_of
from logit_core.models.monomials import count_terms
from logit_core.settings.model import Form
from logit_core.wording import listed

COLLINEARITY_CHECK_INPUTS = 300
PRIME_NOTE = "x′ is x in standard deviations from its mean."


@dataclass(frozen=True, eq=False)
class Problem:
    key: Hashable
    split: Split
    form: Form
    design: Design
    validation_terms: Floats

    @property
    def dataset(self) -> Dataset:
        return self.split.dataset

    @property
    def private(self) -> bool:
        return self.dataset.private

    @property
    def coding(self) -> Coding:
        return self.design.coding

    @property
    def term_names(self) -> tuple[str, ...]:
        """The plain terms, which weights in the user's units multiply. The intercept is first."""
        return self.design.expansion.monomials.names(self.dataset.feature_names)

    @property
    def weight_names(self) -> tuple[str, ...]:
        """The terms that the columns of θ multiply."""
        monomials, features = self.design.expansion.monomials, self.dataset.feature_names
        return monomials.centered_names(features) if self.form.standardize else self.term_names

    @property
    def weight_note(self) -> str:
        """What the primes in `weight_names` mean, if there are any."""
        return PRIME_NOTE if self.weight_names != self.term_names else ""

    def on_training(self, theta: Floats, threshold: float | Floats = 0.5) -> Scored:
        """θ has shape (..., scores, terms), and the thresholds its leading shape."""
        z = scores_of(theta, self.design.unpenalized.terms[0])
        return self._scored(z, self.split.train, threshold)

    def on_validation(self, theta: Floats, threshold: float | Floats = 0.5) -> Scored:
        z = scores_of(theta, self.validation_terms)
        return self._scored(z, self.split.validation, threshold)

    def _scored(self, z: Floats, rows: Ints, threshold: float | Floats) -> Scored:
        return Scored(self.coding, z, self.dataset.y[rows], threshold, self.split.weights_of(rows))

    def sampled(self, most: int) -> Self:
        """With at most so many training rows. The scaling stays, so that a θ means the same model in both."""
        whole, split = self.split, self.split.sampled(most)
        if split is whole:
            return self
        objective = self.design.unpenalized.on_rows(np.flatnonzero(np.isin(whole.train, split.train)))
        # Each row's share of the loss grows as its weight did, and not evenly as in a minibatch.
        before, after = (1 if own.weights is None else own.weights[split.train] for own in (whole, split))
        objective = replace(objective, weights=objective.weights * after / before * most / len(whole.train))
        return replace(
            self, key=(self.key, "sample", most), split=split, design=replace(self.design, unpenalized=objective)
        )

    def disagreement(self, theta: Floats, other: Floats) -> float:
        """The largest difference between two models' probabilities on the validation rows."""
        first, second = (np.exp(self.on_validation(own).log_probabilities) for own in (theta, other))
        return float(np.abs(first - second).max())


def judged_loss(scored: Scored, form: Form) -> Floats:
    """The log loss that a model of this form is trained for."""
    return log_loss(scored) if form.class_weight == "none" else balanced_log_loss(scored)


def prepare(split: Split, form: Form) -> Problem:
    data = split.dataset
    check_size(data, form)
    X, y, weights = data.X[split.train], data.y[split.train], split.weights_of(split.train)
    design = Design.of(X, y, data.classes, form, data.indicators, weights)
    return Problem((split.key, form), split, form, design, design.expansion.transform(data.X[split.validation]))


def check_size(data: Dataset, form: Form) -> None:
    scores = coding_for(data.classes, form.multiclass).scores
    check_model_size(len(data.y), count_terms(data.indicators, form.degree), scores)


def highest_degree(data: Dataset, most_terms: int, most_cells: int) -> int:
    """The highest degree that stays within a budget and still adds terms; at least 1."""
    budget = min(most_terms, most_cells // len(data.y))
    fitting = [degree for degree in range(2, MAX_DEGREE + 1) if count_terms(data.indicators, degree) <= budget]
    return 1 if all(data.indicators) else max(fitting, default=1)


def redundant_features(problem: Problem) -> tuple[str, ...]:
    """Notes that name the features which are constant, or which others fully determine, on the training rows."""
    names = np.array(problem.dataset.feature_names)
    values = problem.design.unpenalized.terms[0, 1 : len(names) + 1]
    varies = np.ptp(values, axis=1) > 0
    notes = []
    if not varies.all() and problem.form.fit_intercept:
        notes.append(f"Constant on the training rows, so given a weight of zero: {listed(names[~varies].tolist())}.")
    if 1 < varies.sum() <= min(COLLINEARITY_CHECK_INPUTS, values.shape[1] - 1):
        sizes, directions = np.linalg.eigh(np.corrcoef(values[varies]))
        involved = (np.abs(directions[:, sizes < 1e-12]) > 1e-4).any(axis=1)
        if involved.any():
            notes.append(
                f"{listed(names[varies][involved].tolist())} are collinear. Predictions are sound, "
                "but the data cannot tell their weights apart."
            )
    return tuple(notes)
