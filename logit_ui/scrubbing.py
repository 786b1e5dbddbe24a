"""The current model swept over one setting, with the scrubber and the sentences that go with it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from propcache.api import cached_property

from logit_core.settings.table import SETTINGS
from logit_core.studies.reading import Reading, read, yardsticks_for
from logit_core.studies.sweeps import SWEEPS, Sweep, sweep_obstacle, sweep_values
from logit_core.wording import number
from logit_ui.cache import cached
from logit_ui.charts.marks import per_frame
from logit_ui.charts.panel import Scrub, family_of, picker
from logit_ui.lab import Lab

_SYMBOLS = {"alpha": "α = ", "learning_rate": "η = ", "threshold": "τ = ", "degree": "degree ", "step": "step "}


@dataclass(frozen=True)
class Scrubbing:
    lab: Lab
    setting: str
    offers_choice: bool = False

    @classmethod
    def chosen(cls, lab: Lab) -> "Scrubbing":
        """Over the setting that the user picked; over steps if that one has no effect."""
        name = lab.settings.view.sweep
        return cls(lab, "step" if sweep_obstacle(name, lab.settings, lab.dataset.classes) else name, True)

    @property
    def current(self) -> Any:
        return self.lab.step if self.setting == "step" else self.lab.settings[self.setting]

    @cached_property
    def values(self) -> tuple[float, ...]:
        return sweep_values(self.setting, self.current, self.lab.problem, self.lab.run)

    @cached_property
    def promise(self) -> Scrub:
        """The scrubber before its frames are ready."""
        lab = self.lab
        others = lab.settings.change(**{self.setting: SETTINGS[self.setting].default})
        obstacles = {name: why for name in SWEEPS if (why := sweep_obstacle(name, lab.settings, lab.dataset.classes))}
        menu = picker("sweep", self.setting, obstacles) if self.offers_choice else None
        return Scrub(
            family_of(lab.dataset.key, others, self.setting, self.values), SETTINGS[self.setting].label, picker=menu
        )

    @property
    def scrub(self) -> Scrub:
        texts = [SETTINGS[self.setting].kind.text(value) for value in self.values]
        if self.setting == "step":
            texts[-1] = "last"
        show = "{:.2f}".format if self.setting == "threshold" else lambda value: number(value, 4)
        labels = [_SYMBOLS[self.setting] + show(value) for value in self.values]
        return replace(
            self.promise, labels=labels, index=self.values.index(self.current), setting=self.setting, values=texts
        )

    @cached_property
    def sweep(self) -> Sweep:
        # Asked from the first stop, so that every position of the thumb finds the same cached sweep.
        first = self.lab.but(**{self.setting: self.values[0]})
        known_run = [self.lab.run] * (self.setting in ("step", "threshold"))
        return cached(SWEEPS[self.setting], first.problem, first.window, first.model, self.values, *known_run)

    @property
    def readings(self) -> Any:
        sweep, yardsticks = self.sweep, cached(yardsticks_for, self.lab.split)
        steps = sweep.steps.tolist()
        return per_frame(
            [
                read(sweep.frames, f, steps[f % len(steps)], sweep.run_at(f), self.lab.settings.training, yardsticks)
                for f in range(len(self.values))
            ]
        )


def scrub_of(lab: Lab, setting: str, values: Sequence[Any], labels: Sequence[str], index: int) -> Scrub:
    """A scrubber over a page's own setting, for frames that the page computes."""
    entry = SETTINGS[setting]
    family = family_of(lab.dataset.key, lab.settings.change(**{setting: entry.default}), setting)
    return Scrub(family, entry.label, labels, index, setting, [entry.kind.text(value) for value in values])


def timeline(lab: Lab, setting: str, stops: Sequence[float], unit: str = "step") -> Scrub:
    """A scrubber through time, whose setting is a number or "last". The thumb is on the last stop reached."""
    now = lab.settings[setting]
    index = len(stops) - 1 if now == "last" else max(0, bisect_right(stops, now) - 1)
    return scrub_of(lab, setting, [*stops[:-1], "last"], [f"{unit} {number(stop, 4)}" for stop in stops], index)


def reading_of(lab: Lab) -> Reading:
    return read(lab.frames, 0, lab.step, lab.run, lab.settings.training, cached(yardsticks_for, lab.split))
