"""The table of optimizers and learning-rate schedules.

An update rule turns the gradient g at step t = 1, 2, … into a direction, and θ ← θ − η · direction.
It also gives its gain, the factor by which a steady gradient would be scaled. The L1 step is scaled
by the same gain, so that every optimizer aims at the same optimum.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from logit_core.arrays import Floats

Memory = tuple[Any, Any]  # a rule's running sums, zeros at the start
Update = tuple[Floats, Floats | float, Memory]  # direction, gain, memory
Rule = Callable[[Floats, Memory, int], Update]

NO_MEMORY: Memory = (0.0, 0.0)
MOMENTUM = 0.9
RMSPROP_DECAY = 0.9
ADAM_DECAY = 0.999
EPSILON = 1e-8


def plain(g: Floats, memory: Memory, t: int) -> Update:
    return g, 1.0, memory


def momentum(g: Floats, memory: Memory, t: int) -> Update:
    velocity = MOMENTUM * memory[0] + g
    return velocity, (1 - MOMENTUM**t) / (1 - MOMENTUM), (velocity, 0.0)


def nesterov(g: Floats, memory: Memory, t: int) -> Update:
    # θ is kept at the look-ahead point, so that g is the gradient there.
    velocity, gain, memory = momentum(g, memory, t)
    return g + MOMENTUM * velocity, 1 + MOMENTUM * gain, memory


def adagrad(g: Floats, memory: Memory, t: int) -> Update:
    squares = memory[1] + g * g
    gain = 1 / (np.sqrt(squares) + EPSILON)
    return gain * g, gain, (0.0, squares)


def rmsprop(g: Floats, memory: Memory, t: int) -> Update:
    squares = RMSPROP_DECAY * memory[1] + (1 - RMSPROP_DECAY) * g * g
    gain = 1 / (np.sqrt(squares) + EPSILON)
    return gain * g, gain, (0.0, squares)


def adam(g: Floats, memory: Memory, t: int) -> Update:
    mean = MOMENTUM * memory[0] + (1 - MOMENTUM) * g
    squares = ADAM_DECAY * memory[1] + (1 - ADAM_DECAY) * g * g
    gain = 1 / (np.sqrt(squares / (1 - ADAM_DECAY**t)) + EPSILON)
    return gain * mean / (1 - MOMENTUM**t), gain, (mean, squares)


# A learning rate that does not diverge, from the largest curvature L, the number of weights, and whether batches
# make the gradient noisy.
SafeRate = Callable[[float, int, bool], float]


def plain_rate(curvature: float, weights: int, is_noisy: bool) -> float:
    return 1 / curvature


def momentum_rate(curvature: float, weights: int, is_noisy: bool) -> float:
    """The velocity adds up a batch's noise over about ten steps, which a smaller rate makes up for."""
    return (1 - MOMENTUM if is_noisy else 1) / curvature


def adaptive_rate(size: float) -> SafeRate:
    """Such a rule moves every weight by about η, whatever its slope. That can raise J by L · weights · η²/2."""
    return lambda curvature, weights, is_noisy: (size / 2 if is_noisy else size) / math.sqrt(curvature * weights)


@dataclass(frozen=True)
class Optimizer:
    label: str
    formula: str  # LaTeX
    rule: Rule | None  # None for Newton, which needs the Hessian
    takes_batches: bool = True
    usual_batch: int | None = None  # what the batch size "auto" means; None is all rows
    safe_rate: SafeRate = plain_rate  # what the learning rate "auto" means


OPTIMIZERS = {
    "newton": Optimizer("Newton", r"\theta \leftarrow \theta - H^{-1} g", None, takes_batches=False),
    "gd": Optimizer("Gradient descent", r"\theta \leftarrow \theta - \eta\, g", plain, takes_batches=False),
    "sgd": Optimizer("SGD", r"\theta \leftarrow \theta - \eta\, g_{\text{batch}}", plain, usual_batch=16),
    "momentum": Optimizer(
        "Momentum",
        rf"v \leftarrow {MOMENTUM}\,v + g,\quad \theta \leftarrow \theta - \eta\, v",
        momentum,
        safe_rate=momentum_rate,
    ),
    "nesterov": Optimizer(
        "Nesterov",
        rf"v \leftarrow {MOMENTUM}\,v + g,\quad \theta \leftarrow \theta - \eta\,(g + {MOMENTUM}\,v)",
        nesterov,
        safe_rate=momentum_rate,
    ),
    "adagrad": Optimizer(
        "AdaGrad",
        r"s \leftarrow s + g^2,\quad \theta \leftarrow \theta - \eta\, g / \sqrt{s}",
        adagrad,
        safe_rate=adaptive_rate(1.5),
    ),
    "rmsprop": Optimizer(
        "RMSProp",
        rf"s \leftarrow {RMSPROP_DECAY}\,s + {1 - RMSPROP_DECAY:.1f}\,g^2,\quad "
        r"\theta \leftarrow \theta - \eta\, g / \sqrt{s}",
        rmsprop,
        safe_rate=adaptive_rate(0.1),
    ),
    "adam": Optimizer(
        "Adam",
        rf"m \leftarrow {MOMENTUM}\,m + {1 - MOMENTUM:.1f}\,g,\quad "
        rf"s \leftarrow {ADAM_DECAY}\,s + {1 - ADAM_DECAY:.3f}\,g^2,\quad "
        r"\theta \leftarrow \theta - \eta\, \hat m / \sqrt{\hat s}",
        adam,
        safe_rate=adaptive_rate(0.5),
    ),
}


@dataclass(frozen=True)
class Schedule:
    label: str
    factor: Callable[[Floats], Floats]  # of the learning rate, after t steps


# None depends on the step limit, so a shorter run is the start of a longer one.
SCHEDULES = {
    "constant": Schedule("Constant", np.ones_like),
    "sqrt": Schedule("η / √(1 + t/10)", lambda t: 1 / np.sqrt(1 + t / 10)),
    "inverse": Schedule("η / (1 + t/50)", lambda t: 1 / (1 + t / 50)),
    "exponential": Schedule("Halved every 100 steps", lambda t: 0.5 ** (t / 100)),
}
