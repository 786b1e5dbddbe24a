"""What a solver hands back."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from logit_core.arrays import Floats, Ints


class Status(StrEnum):
    CONVERGED = "converged"
    MAX_STEPS = "max_steps"
    DIVERGED = "diverged"
    SEPARATED = "separated"
    # A solver never ends so. These are of a model that is taken from a run.
    PAUSED = "paused"
    STOPPED_SHORT = "stopped_short"  # by a loose tolerance, away from the optimum


@dataclass(frozen=True, eq=False)
class Run:
    """One optimizer's way down, at the recorded steps. The first and last steps are always recorded."""

    steps: Ints
    path: Floats  # (recorded steps, scores, terms)
    status: Status
    bouncing: bool = False  # it reached its step limit with J still jumping up and down

    @property
    def theta(self) -> Floats:
        return self.path[-1]

    @property
    def last_step(self) -> int:
        return int(self.steps[-1])

    @property
    def arrived(self) -> bool:
        return self.status == Status.CONVERGED

    def stopped_at(self, step: int, status: Status) -> "Run":
        """Just the point at a recorded step."""
        return Run(np.array([step]), self.at(step)[None].copy(), status, self.bouncing)

    def at(self, steps: Ints | int) -> Floats:
        """θ at recorded steps. A run that has stopped stays where it is."""
        return self.path[self.steps.searchsorted(steps, side="right") - 1]
