"""What a solver hands back."""

from dataclasses import dataclass
from enum import StrEnum

from logit_core.arrays import Floats, Ints


class Status(StrEnum):
    CONVERGED = "converged"
    MAX_STEPS = "max_steps"
    DIVERGED = "diverged"
    SEPARATED = "separated"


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

    def at(self, steps: Ints | int) -> Floats:
        """θ at recorded steps. A run that has stopped stays where it is."""
        return self.path[self.steps.searchsorted(steps, side="right") - 1]
