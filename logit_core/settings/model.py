"""Settings that define a model and its training. Their names are the estimator's."""

from dataclasses import dataclass

from logit_core.coding import STRATEGIES
from logit_core.limits import MAX_DEGREE
from logit_core.optimizers import OPTIMIZERS, SCHEDULES
from logit_core.settings.kinds import Choice, Matrix, Number, Switch, choice_of, log_stops, setting, whole

ALPHAS = log_stops(1e-6, 10)
LEARNING_RATES = log_stops(1e-3, 100)
MAX_STEPS = 5_000
DESCENT_STEPS, NEWTON_STEPS = 300, 500  # what the step limit "auto" means
_AUTO = {"auto": "Auto"}


@dataclass(frozen=True)
class Form:
    """What is fitted: the terms, how the classes are coded, and how much each class counts."""

    degree: int = setting(
        3,
        "Polynomial degree",
        whole(1, MAX_DEGREE),
        "The highest power of the features. Degree 1 draws a straight boundary; higher degrees let it bend.",
    )
    standardize: bool = setting(
        True, "Standardize", Switch(), "Give every term mean 0 and spread 1, measured on the training rows."
    )
    fit_intercept: bool = setting(
        True, "Intercept", Switch(), "Fit a constant b, which shifts the boundary. It is never penalized."
    )
    class_weight: str | tuple[float, ...] = setting(
        "none",
        "Class weights",
        Choice({"none": "Every row counts the same", "balanced": "Every class counts the same"}),
        "Weighting rows by the rarity of their class keeps a small class from being ignored.",
    )
    multiclass: str = setting(
        "softmax",
        "More than two classes",
        choice_of(STRATEGIES),
        "Fit all classes together, each against the rest, or every pair.",
    )


@dataclass(frozen=True)
class Penalty:
    penalty: str = setting(
        "l2",
        "Penalty",
        Choice({"none": "None", "l2": "L2", "l1": "L1", "elasticnet": "Elastic net"}),
        "A price on large weights. L2 shrinks them all, L1 sets some to zero, and elastic net mixes the two.",
    )
    alpha: float = setting(
        1e-3,
        "Strength α",
        Number(1e-12, 1e6, stops=ALPHAS),
        "How much the penalty counts. A larger α gives a smoother, less certain model. "
        "scikit-learn's C is 1/(nα) for n training rows.",
    )
    l1_ratio: float = setting(0.5, "L1 share", Number(0, 1, 0.05), "The elastic net's mix: 0 is L2 and 1 is L1.")

    @property
    def strength(self) -> float:
        """α as it applies: zero without a penalty."""
        return 0.0 if self.penalty == "none" else self.alpha

    @property
    def l1_share(self) -> float:
        return {"l1": 1.0, "elasticnet": self.l1_ratio}.get(self.penalty, 0.0)

    def sklearn_c(self, rows: int) -> float:
        return 1 / (rows * self.strength) if self.strength else float("inf")


@dataclass(frozen=True)
class Training:
    optimizer: str = setting(
        "momentum",
        "Optimizer",
        choice_of(OPTIMIZERS),
        "How the weights are found. Newton uses the curvature and needs few steps; the others follow the slope.",
    )
    learning_rate: float | str = setting(
        "auto",
        "Learning rate η",
        Number(1e-9, 1e6, stops=LEARNING_RATES, words=_AUTO),
        "The size of a step. Too small crawls; too large overshoots. Auto takes a safe rate from the curvature of "
        "the loss. With a rate of your own, the model is whatever the run reaches.",
    )
    batch_size: int | str = setting(
        "auto",
        "Batch size",
        whole(1, 200_000, (1, 2, 4, 8, 16, 32, 64, 128, 256, 512), all="All rows", auto="Auto"),
        "Rows used for each step. Auto is 16 for SGD, and all rows for the others.",
    )
    schedule: str = setting(
        "constant",
        "Learning-rate schedule",
        choice_of(SCHEDULES),
        "A rate that decays with the step t lets a noisy run settle.",
    )
    max_steps: int | str = setting(
        "auto",
        "Step limit",
        whole(1, MAX_STEPS, (1, 2, 5, 10, 20, 50, 100, 200, 300, 500, 1000, 2000, MAX_STEPS), **_AUTO),
        f"Training stops here if it has not converged. Auto draws up to {DESCENT_STEPS} steps, and then goes on to "
        "the optimum, unless you have set a rate, a tolerance or a batch.",
    )
    tol: float | str = setting(
        "auto",
        "Tolerance",
        Number(0, 1, stops=log_stops(1e-10, 0.1, (1,)), words=_AUTO),
        "Training stops when no slope of the objective is steeper than this. Auto is small enough to stop only near "
        "the optimum, however weak the penalty.",
    )
    random_state: int = setting(0, "Batch seed", whole(0, 2**32 - 1), "Decides the order in which rows are drawn.")
    start: tuple[tuple[float, ...], ...] = setting(
        (),
        "Start point",
        Matrix(),
        "The intercept and weights that training starts from, one row per score. Missing ones are zero.",
    )

    @property
    def is_newton(self) -> bool:
        return OPTIMIZERS[self.optimizer].rule is None

    @property
    def step_limit(self) -> int:
        if isinstance(self.max_steps, str):
            return NEWTON_STEPS if self.is_newton else DESCENT_STEPS
        return self.max_steps

    @property
    def batch(self) -> int | None:
        """How many rows a step may use, or None for all."""
        optimizer = OPTIMIZERS[self.optimizer]
        size = optimizer.usual_batch if self.batch_size == "auto" else self.batch_size
        return size if optimizer.takes_batches and isinstance(size, int) else None

    def batch_rows(self, rows: int) -> int:
        """How many of `rows` training rows each step uses."""
        return min(self.batch or rows, rows)

    @property
    def is_automatic(self) -> bool:
        """Whether the user has left training to the app. The model is then the exact optimum."""
        return not self.way_to_optimum

    @property
    def way_to_optimum(self) -> dict[str, str]:
        """The changes that would leave training to the app."""
        limits = ("max_steps", "tol") if self.is_newton else ("learning_rate", "max_steps", "tol")
        changes = {name: "auto" for name in limits if getattr(self, name) != "auto"}
        if self.batch:
            changes["batch_size"] = "all" if OPTIMIZERS[self.optimizer].usual_batch else "auto"
        return changes


# The training that finds the exact optimum.
EXACT = Training(optimizer="newton")
