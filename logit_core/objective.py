"""J(θ) = weighted mean loss + l2/2 · ‖w‖² + l1 · ‖w‖₁, for a batch of runs at once.

θ has shape (runs, scores, terms), and term 0 is the intercept. Every array of an objective has a
leading axis of runs, or of length one where the runs share it. That axis carries folds, α values,
learning rates and resamples; a single fit is a batch of one.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from propcache.api import cached_property

from logit_core.arrays import Bools, Floats, Ints, chunks, root_mean_square
from logit_core.losses import Loss


@dataclass(frozen=True, eq=False)
class Objective:
    loss: Loss
    terms: Floats  # (runs, terms, rows); a term that is all zeros keeps a weight of zero
    targets: Floats  # (runs, scores, rows)
    weights: Floats  # (runs, 1 or scores, rows); 1/n for a plain mean
    units: Floats  # (runs, 1, terms); the size of each term, 1 when standardized
    l2: Floats  # (runs, 1, terms); zero for the intercept
    l1: Floats

    @classmethod
    def unpenalized(
        cls, loss: Loss, terms: Floats, targets: Floats, weights: Floats, row_weights: Floats | None = None
    ) -> Self:
        """One run, from arrays without the axis of runs. `row_weights` only measure the size of the terms."""
        units = np.maximum(1, root_mean_square(terms, row_weights))
        zeros = np.zeros((1, 1, len(terms)))
        return cls(loss, terms[None], targets[None], weights[None], units[None, None], zeros, zeros)

    @property
    def runs(self) -> int:
        return max(len(self.terms), len(self.weights), len(self.l2))

    @property
    def rows(self) -> int:
        return self.terms.shape[-1]

    @property
    def shape(self) -> tuple[int, int]:
        """(scores, terms): the shape of one run's θ."""
        return self.targets.shape[1], self.terms.shape[1]

    def penalized(self, alpha: ArrayLike, l1_share: ArrayLike) -> Self:
        """The same data under α and an L1 share: one number each, or one per run."""
        strength = np.asarray(alpha).reshape(-1, 1, 1) * (np.arange(self.shape[1]) > 0)
        share = np.asarray(l1_share).reshape(-1, 1, 1)
        return replace(self, l2=strength * (1 - share), l1=strength * share)

    def stronger(self, factor: float | Floats) -> Self:
        return replace(self, l2=self.l2 * factor, l1=self.l1 * factor)

    @cached_property
    def has_l1(self) -> bool:
        return bool(self.l1.any())

    @property
    def strength(self) -> Floats:
        """Each run's α."""
        return (self.l1 + self.l2).max(axis=(1, 2))

    def take(self, runs: Ints | Bools) -> Self:
        parts = {name: getattr(self, name) for name in ("terms", "targets", "weights", "units", "l2", "l1")}
        return replace(self, **{name: part[runs] for name, part in parts.items() if len(part) > 1})

    def on_terms(self, terms: Ints | slice) -> Self:
        """With every other weight held at zero. An array has a row of terms for each run."""

        def kept(part: Floats) -> Floats:
            return part[:, terms] if isinstance(terms, slice) else part[np.arange(len(part))[:, None], terms]

        units, l2, l1 = (kept(part[:, 0])[:, None] for part in (self.units, self.l2, self.l1))
        return replace(self, terms=kept(self.terms), units=units, l2=l2, l1=l1)

    def on_rows(self, rows: Ints) -> Self:
        """The estimate of this objective from some of its rows, as a minibatch gives it."""
        return replace(
            self,
            terms=self.terms.take(rows, axis=-1),
            targets=self.targets.take(rows, axis=-1),
            weights=self.weights.take(rows, axis=-1) * (self.rows / len(rows)),
        )

    def scores(self, theta: Floats) -> Floats:
        """z = θΦᵀ. θ may have further leading axes, such as the steps of a path."""
        return _product(theta, self.terms)

    def mean_loss(self, z: Floats) -> Floats:
        return np.vecdot(self.loss.value(z, self.targets), self.weights).sum(axis=-1)

    def penalty(self, theta: Floats) -> Floats:
        return (self.l2 / 2 * theta**2 + self.l1 * np.abs(theta)).sum(axis=(-2, -1))

    def value(self, theta: Floats) -> Floats:
        return self.mean_loss(self.scores(theta)) + self.penalty(theta)

    def values_at(self, points: Floats) -> Floats:
        """J of a one-run objective at each of many points, shape (points, scores, terms)."""
        parts = chunks(len(points), self.targets.size)
        return np.concatenate([self.value(points[part, None])[:, 0] for part in parts])

    def gradient(self, theta: Floats) -> Floats:
        """Φᵀ(p − y)/n + l2 · w: the gradient of all but the L1 part, which has a corner."""
        return self.gradient_from(self.loss.slope(self.scores(theta), self.targets), theta)

    def gradient_from(self, slope: Floats, theta: Floats) -> Floats:
        return _product(slope * self.weights, self.terms.mT) + self.l2 * theta

    def steepest(self, theta: Floats, gradient: Floats) -> Floats:
        """The smallest subgradient of J. It is zero at the optimum and nowhere else."""
        if not self.has_l1:
            return gradient
        return soft_threshold(gradient + self.l1 * np.sign(theta), self.l1 * (theta == 0))

    def residual(self, theta: Floats, gradient: Floats) -> Floats:
        """The optimality (KKT) residual: the largest entry of `steepest`, in each term's own units."""
        return (np.abs(self.steepest(theta, gradient)) / self.units).max(axis=(-2, -1))

    def hessian(self, slope: Floats, rough: Floats | None = None) -> Floats:
        """Φᵀ diag(p(1 − p)) Φ/n + l2, for the log loss.

        Independent scores give one block each, (runs · scores, terms, terms). Softmax couples its
        scores by −pⱼpₖ and gives (runs, scores · terms, scores · terms). `rough` is the terms in
        single precision, which halve the cost.
        """
        runs, (scores, terms) = len(slope), self.shape
        values, p = self.terms if rough is None else rough, slope + self.targets
        if not self.loss.coupled:
            blocks = _gram(values, np.sqrt(self.weights * p * (1 - p)), (runs, scores, terms))
            diagonal(blocks)[...] += self.l2
            return blocks.reshape(-1, terms, terms)
        full = -_gram(values, np.sqrt(self.weights) * p, (runs, scores * terms))
        # pₖ(1 − pₖ) = Σⱼ pₖpⱼ over the other classes. Summed so, it keeps its digits where pₖ rounds to 1.
        blocks, own = full.reshape(runs, scores, terms, scores, terms), np.arange(scores)
        blocks[:, own, :, own] = 0
        blocks[:, own, :, own] = -blocks.sum(axis=3).swapaxes(0, 1)
        diagonal(full)[...] += np.tile(self.l2[:, 0], scores)
        return full

    def smoothness(self) -> Floats:
        """L, the largest curvature J can have. Gradient descent with η ≤ 1/L never raises J."""
        root = np.sqrt(self.weights.max(axis=1, keepdims=True))
        largest = np.linalg.eigvalsh(_gram(self.terms, root, (max(len(root), len(self.terms)), self.shape[1])))[:, -1]
        return self._curvature_from(largest)

    def row_smoothness(self) -> Floats:
        """The largest L of any batch of one row."""
        squares = np.einsum("rtn,rtn->rn", self.terms, self.terms)
        return self._curvature_from((squares * self.weights.max(axis=1)).max(axis=1) * self.rows)

    def _curvature_from(self, of_terms: Floats) -> Floats:
        return of_terms * (0.5 if self.loss.coupled else 0.25) + self.l2.max(axis=(1, 2))


def stack(objectives: Sequence[Objective]) -> Objective:
    """One-run objectives as one batch. Shorter ones are padded with rows of no weight."""
    if len(objectives) == 1:
        return objectives[0]

    def joined(name: str) -> Floats:
        parts = [getattr(objective, name)[0] for objective in objectives]
        whole = np.zeros((len(parts), len(parts[0]), max(part.shape[1] for part in parts)))
        for slot, part in zip(whole, parts, strict=True):
            slot[:, : part.shape[1]] = part
        return whole

    return Objective(objectives[0].loss, *map(joined, ("terms", "targets", "weights", "units", "l2", "l1")))


def soft_threshold(values: Floats, by: Floats) -> Floats:
    """Shrink toward zero and stop there: the proximal step of the L1 penalty."""
    return values - np.minimum(np.maximum(values, -by), by)


def diagonal(matrices: Floats) -> Floats:
    """A writable view of the diagonals of a contiguous stack of square matrices."""
    size = matrices.shape[-1]
    return matrices.reshape(*matrices.shape[:-2], size * size)[..., :: size + 1]


def _product(left: Floats, right: Floats) -> Floats:
    # Runs are multiplied one by one, so a run rounds the same alone as in a batch, even a chaotic one.
    # Points along further leading axes share one faster product.
    if left.ndim == 3:
        return left @ right
    if len(right) == 1:
        return (left.reshape(-1, left.shape[-1]) @ right[0]).reshape(*left.shape[:-1], -1)
    by_run = np.moveaxis(left, -3, 0)
    product = by_run.reshape(len(by_run), -1, left.shape[-1]) @ right
    return np.moveaxis(product.reshape(len(right), *by_run.shape[1:-1], -1), 0, -3)


def _gram(terms: Floats, factors: Floats, shape: tuple[int, ...]) -> Floats:
    """AAᵀ, where A holds the terms times each score's factors, laid out as `shape` by rows."""
    total, factors = np.zeros((*shape, shape[-1])), factors.astype(terms.dtype, copy=False)
    for rows in chunks(terms.shape[-1], min(math.prod(shape), 250)):
        scaled = (terms[:, None, :, rows] * factors[:, :, None, rows]).reshape(*shape, -1)
        total += scaled @ scaled.mT
    return total
