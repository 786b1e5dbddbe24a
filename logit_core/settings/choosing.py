"""Settings of the Regularization, Tuning and Generalization pages."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choosing:
    pass
