"""The table of optimizers and learning-rate schedules.

An update rule turns the gradient g at step t = 1, 2, … into a direction, and θ ← θ − η · direction.
It also gives its gain, the factor by which a steady gradient would be scaled. The L1 step is scaled
by the same gain, so that every optimizer aims at the same optimum.
"""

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


@dataclass(frozen=True)
class Optimizer:
    label: str
    formula: str  # LaTeX
    rule: Rule | None  # None for Newton, which needs the Hessian
    takes_batches: bool = True
    usual_batch: int | None = None  # what the batch size "auto" means; None is all rows


OPTIMIZERS = {
    "newton": Optimizer("Newton", r"\theta \leftarrow \theta - H^{-1} g", None, takes_batches=False),
    "gd": Optimizer("Gradient descent", r"\theta \leftarrow \theta - \eta\, g", plain, takes_batches=False),
    "sgd": Optimizer("SGD", r"\theta \leftarrow \theta - \eta\, g_{\text{batch}}", plain, usual_batch=16),
    "momentum": Optimizer(
        "Momentum", rf"v \leftarrow {MOMENTUM}\,v + g,\quad \theta \leftarrow \theta - \eta\, v", momentum
    ),
    "nesterov": Optimizer(
        "Nesterov",
        rf"v \leftarrow {MOMENTUM}\,v + g,\quad \theta \leftarrow \theta - \eta\,(g + {MOMENTUM}\,v)",
        nesterov,
    ),
    "adagrad": Optimizer(
        "AdaGrad", r"s \leftarrow s + g^2,\quad \theta \leftarrow \theta - \eta\, g / \sqrt{s}", adagrad
    ),
    "rmsprop": Optimizer(
        "RMSProp",
        rf"s \leftarrow {RMSPROP_DECAY}\,s + {1 - RMSPROP_DECAY:.1f}\,g^2,\quad "
        r"\theta \leftarrow \theta - \eta\, g / \sqrt{s}",
        rmsprop,
    ),
    "adam": Optimizer(
        "Adam",
        rf"m \leftarrow {MOMENTUM}\,m + {1 - MOMENTUM:.1f}\,g,\quad "
        rf"s \leftarrow {ADAM_DECAY}\,s + {1 - ADAM_DECAY:.3f}\,g^2,\quad "
        r"\theta \leftarrow \theta - \eta\, \hat m / \sqrt{\hat s}",
        adam,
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
