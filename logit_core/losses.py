"""The loss of one row as a function of its scores, each formula beside its derivative.

Scores z and 0/1 targets y have shape (..., scores, rows).
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from logit_core.arrays import Floats


@dataclass(frozen=True)
class Loss:
    value: Callable[[Floats, Floats], Floats]
    slope: Callable[[Floats, Floats], Floats]  # ∂value/∂z
    coupled: bool = False  # whether one score's slope depends on the other scores


def softplus(z: Floats) -> Floats:
    """log(1 + eᶻ), written so that no z overflows."""
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))


def sigmoid(z: Floats) -> Floats:
    """1/(1 + e⁻ᶻ) to within 10⁻¹⁶, which is all a slope needs. NumPy's tanh is several times as fast as `expit`."""
    return 0.5 * np.tanh(0.5 * z) + 0.5


def softmax(z: Floats) -> Floats:
    powers = np.exp(z - z.max(axis=-2, keepdims=True))
    return powers / powers.sum(axis=-2, keepdims=True)


def log_softmax(z: Floats) -> Floats:
    shifted = z - z.max(axis=-2, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-2, keepdims=True))


# −log σ(z) where y = 1, and −log σ(−z) where y = 0.
SIGMOID_LOSS = Loss(
    value=lambda z, y: softplus((1 - 2 * y) * z),
    slope=lambda z, y: sigmoid(z) - y,
)

# (σ(z) − y)², for comparison. It is not convex in z, and its slope vanishes where the model is surely wrong.
SQUARED_LOSS = Loss(
    value=lambda z, y: (expit(z) - y) ** 2,
    slope=lambda z, y: 2 * (expit(z) - y) * expit(z) * expit(-z),
)

# −Σₖ yₖ log softmax(z)ₖ
SOFTMAX_LOSS = Loss(
    value=lambda z, y: -(y * log_softmax(z)).sum(axis=-2, keepdims=True),
    slope=lambda z, y: softmax(z) - y,
    coupled=True,
)
