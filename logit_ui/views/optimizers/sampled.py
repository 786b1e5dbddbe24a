"""The lab as the views that train many runs see it: on a sample of the rows, where there are many."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from propcache.api import cached_property

from logit_core.arrays import Ints
from logit_core.data.split import Split
from logit_core.studies.explaining.focus import affordable, against_rest
from logit_core.studies.explaining.race import Lane
from logit_core.studies.frames import Frames, frames_of
from logit_core.studies.problem import Problem, prepare
from logit_ui.cache import cached
from logit_ui.lab import Lab
from logit_ui.views.explaining import focus, focus_note


@dataclass(frozen=True)
class Sampled(Lab):
    def but(self, **values: Any) -> "Sampled":
        return type(self)(self.settings.change(**values))

    @cached_property
    def problem(self) -> Problem:
        # In the form as it is set: runs by other rules than Newton's are not the same in any units.
        return cached(affordable, cached(prepare, self.split, self.settings.form))

    def titled(self, title: str) -> str:
        return f"{title}, on a sample" if self.problem.split.sample_note else title

    @property
    def note(self) -> str:
        note = self.problem.split.sample_note
        return f" {note}" if note else ""


@dataclass(frozen=True)
class TwoClasses(Sampled):
    @cached_property
    def split(self) -> Split:
        whole = Lab(self.settings)
        return against_rest(whole.split, focus(whole))

    @property
    def note(self) -> str:
        return focus_note(self) + super().note

    def frames_along(self, lane: Lane, stops: Ints) -> Frames:
        thetas = lane.run.path[lane.reached(stops.astype(float), "steps")]
        return frames_of(self.problem, self.window, thetas, np.array([0.5]))
