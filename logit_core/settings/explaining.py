"""Settings of the Model, Optimizers and Evaluation pages."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Explaining:
    pass
