"""How classes become scores to fit, and fitted scores become classes again.

Raw scores z have shape (..., scores, rows); everything per class has shape (..., classes, rows).
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.special import expit

from logit_core.arrays import Floats, Ints
from logit_core.losses import SIGMOID_LOSS, SOFTMAX_LOSS, Loss, log_softmax, softplus


@dataclass(frozen=True)
class Coding:
    """Softmax: one score per class, fitted together. The other codings say how they differ."""

    classes: int
    label: ClassVar[str] = "Softmax"
    lacks: ClassVar[str] = ""  # what a reader of its losses and probabilities must know
    loss: ClassVar[Loss] = SOFTMAX_LOSS
    ranks_are_scores: ClassVar[bool] = True

    @property
    def scores(self) -> int:
        return self.classes

    def score_names(self, class_names: tuple[str, ...]) -> tuple[str, ...]:
        return class_names

    def targets(self, y: Ints) -> Floats:
        return (y == np.arange(self.classes)[:, None]).astype(float)

    def shares(self, y: Ints, weights: Floats | None = None) -> Floats:
        """Each row's share of the mean loss."""
        return np.full((1, len(y)), 1 / len(y)) if weights is None else weights[None] / weights.sum()

    def log_probabilities(self, z: Floats) -> Floats:
        return log_softmax(z)

    def ranks(self, z: Floats) -> Floats:
        """A number per class; the largest is the prediction."""
        return z

    def predict(self, z: Floats, threshold: float | Floats = 0.5) -> Ints:
        return self.ranks(z).argmax(axis=-2)


class Binary(Coding):
    """Two classes: one score, for class 1."""

    label = "Sigmoid"
    loss = SIGMOID_LOSS

    @property
    def scores(self) -> int:
        return 1

    def score_names(self, class_names: tuple[str, ...]) -> tuple[str, ...]:
        return class_names[1:]

    def targets(self, y: Ints) -> Floats:
        return y[None].astype(float)

    def log_probabilities(self, z: Floats) -> Floats:
        return -softplus(np.concatenate([z, -z], axis=-2))

    def predict(self, z: Floats, threshold: float | Floats = 0.5) -> Ints:
        return (z[..., 0, :] >= cut(threshold)[..., None]).astype(np.intp)


class OneVsRest(Coding):
    """One sigmoid model per class, against all the others."""

    label = "One-vs-rest"
    lacks = (
        "One-vs-rest has no joint likelihood: training lowers the sum of its models' own losses, "
        "and the log loss shown is of their probabilities rescaled to sum to 1."
    )
    loss = SIGMOID_LOSS

    def log_probabilities(self, z: Floats) -> Floats:
        # σ(z)/Σσ(z), in logs, so that scores of −800 do not give 0/0.
        return log_softmax(-softplus(-z))


class OneVsOne(Coding):
    """One sigmoid model per pair of classes, on those classes' rows. A positive score is a vote for the second."""

    label = "One-vs-one"
    lacks = (
        "One-vs-one has no joint likelihood and no probabilities of its own. Those shown are coupled "
        "from the pairs, and can disagree with the vote, which decides the class."
    )
    loss = SIGMOID_LOSS
    ranks_are_scores = False

    @property
    def pairs(self) -> tuple[Ints, Ints]:
        first, second = np.triu_indices(self.classes, 1)
        return first, second

    @property
    def scores(self) -> int:
        return self.classes * (self.classes - 1) // 2

    def score_names(self, class_names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(f"{class_names[b]} over {class_names[a]}" for a, b in zip(*self.pairs, strict=True))

    def targets(self, y: Ints) -> Floats:
        return (y == self.pairs[1][:, None]).astype(float)

    def shares(self, y: Ints, weights: Floats | None = None) -> Floats:
        inside = (y == self.pairs[0][:, None]) | (y == self.pairs[1][:, None])
        counted = inside if weights is None else inside * weights
        totals = counted.sum(axis=1, keepdims=True)
        return counted / np.where(totals > 0, totals, 1)

    def votes(self, z: Floats) -> Floats:
        return self._tally((z >= 0).astype(float))

    def summed_probabilities(self, z: Floats) -> Floats:
        return self._tally(expit(z))

    def ranks(self, z: Floats) -> Floats:
        # The sum is under the number of classes, so it breaks ties and never outweighs a vote.
        return self.votes(z) + self.summed_probabilities(z) / self.classes

    def log_probabilities(self, z: Floats) -> Floats:
        # pₖ ∝ 1/(1 + Σⱼ odds of j over k), which is exact when the pairs agree with some softmax.
        first, second = self.pairs
        against = [
            np.concatenate([z[..., first == k, :], -z[..., second == k, :]], axis=-2) for k in range(self.classes)
        ]
        return log_softmax(np.stack([-softplus(np.logaddexp.reduce(odds, axis=-2)) for odds in against], axis=-2))

    def _tally(self, for_second: Floats) -> Floats:
        first, second = (np.eye(self.classes)[:, side] for side in self.pairs)
        return second @ for_second + first @ (1 - for_second)


STRATEGIES: dict[str, type[Coding]] = {"softmax": Coding, "ovr": OneVsRest, "ovo": OneVsOne}


def coding_for(classes: int, strategy: str = "softmax") -> Coding:
    return Binary(2) if classes == 2 else STRATEGIES[strategy](classes)


def cut(threshold: float | Floats) -> Floats:
    """logit(τ): the score at which the prediction changes."""
    share = np.asarray(threshold)
    return np.asarray(np.log(share / (1 - share)))
