"""The current model swept over one setting, with the scrubber and the sentences that go with it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from propcache.api import cached_property

from logit_core.settings.kinds import with_auto
from logit_core.settings.model import LEARNING_RATES
from logit_core.settings.table import SETTINGS
from logit_core.solvers.run import Status
from logit_core.studies.reading import Reading
from logit_core.studies.sweeps import SWEEPS, Sweep, step_values, sweep_obstacle, sweep_values
from logit_core.wording import number
from logit_ui.cache import cached
from logit_ui.charts.boundary import boundary_panel, optimum_mark
from logit_ui.charts.marks import per_frame
from logit_ui.charts.panel import Panel, Scrub, family_of, picker
from logit_ui.lab import Lab
from logit_ui.unfinished import flagged
from logit_ui.verdicts import Shown, candidate_in, read_optima, read_unfinished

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
        lab = self.lab
        return lab.model.frame_in(lab.run) if self.setting == "step" else lab.settings[self.setting]

    @cached_property
    def values(self) -> tuple[Any, ...]:
        lab = self.lab
        if self.setting == "step":
            return step_values(lab.problem, lab.model, lab.run)
        if self.setting != "learning_rate":
            return sweep_values(self.setting, self.current, lab.problem)
        rates = sweep_values(self.setting, LEARNING_RATES[0] if self.current == "auto" else self.current, lab.problem)
        return tuple(with_auto(rates, self.auto_rate))

    @property
    def auto_rate(self) -> float:
        return self.lab.but(learning_rate="auto").rate

    @cached_property
    def promise(self) -> Scrub:
        """The scrubber before its frames are ready."""
        lab = self.lab
        others = lab.settings.change(**{self.setting: SETTINGS[self.setting].default})
        obstacles = {name: why for name in SWEEPS if (why := sweep_obstacle(name, lab.settings, lab.dataset.classes))}
        menu = picker("sweep", self.setting, obstacles) if self.offers_choice else None
        # The steps are known only once the optimizer has run, which the first chart does not wait for.
        stops = () if self.setting == "step" else self.values
        return Scrub(family_of(lab.dataset.key, others, self.setting, stops), SETTINGS[self.setting].label, picker=menu)

    @property
    def scrub(self) -> Scrub:
        texts = [SETTINGS[self.setting].kind.text(value) for value in self.values]
        labels = list(map(self._label, self.values))
        if self.setting == "step":
            texts[-1] = "last"
            if self.lab.settings.training.is_automatic:
                labels[-1] = "optimum" if self.lab.optimum.arrived else "much later"
        index = self.values.index(self.current)
        return replace(self.promise, labels=labels, index=index, setting=self.setting, values=texts)

    def _label(self, value: Any) -> str:
        if value == "auto":
            return f"η = {number(self.auto_rate)} (auto)"
        return _SYMBOLS[self.setting] + (f"{value:.2f}" if self.setting == "threshold" else number(value, 4))

    @cached_property
    def sweep(self) -> Sweep:
        # Asked from the first stop, so that every position of the thumb finds the same cached sweep.
        first = self.lab.but(**{self.setting: self.values[0]})
        model = replace(first.model, step=first.settings.view.step)
        known_run = [self.lab.run] if self.setting in ("step", "threshold") else []
        return cached(SWEEPS[self.setting], first.problem, first.window, model, self.values, *known_run)

    @property
    def readings(self) -> Any:
        sweep, base = self.sweep, candidate_in(self.lab)
        changes_model = self.setting in ("alpha", "degree")
        candidates = base.over(self.setting, self.values) if changes_model else [base] * len(self.values)
        shown = [Shown(candidate, sweep.fit_at(at).status, sweep.frames, at) for at, candidate in enumerate(candidates)]
        finished = [own for own in shown if own.is_finished]
        verdicts = dict(zip(finished, read_optima(self.lab, finished), strict=True))

        def unfinished(own: Shown) -> Reading:
            # At another rate, the way to the optimum is another one too.
            lab = self.lab.but(learning_rate=self.values[own.frame]) if self.setting == "learning_rate" else self.lab
            return read_unfinished(
                lab, own, sweep.fit_at(own.frame), sweep.run_at(own.frame), own.value(sweep.optima.validation_loss)
            )

        return per_frame([verdicts.get(own) or unfinished(own) for own in shown])

    def flagged(self, readings: Sequence[Reading]) -> Any:
        """A view's own sentence for each frame, with a word on those whose model is unfinished."""
        return per_frame([flagged(self.lab, own, self.sweep.fit_at(at)) for at, own in enumerate(readings)])

    def boundary(self, title: str = "Decision boundary", scale: float = 1) -> Panel:
        """With the optimum's boundary dashed, in the frames that show another model."""
        sweep, data = self.sweep, self.lab.dataset
        panel = boundary_panel(data, self.lab.window, sweep.frames, title, scale)
        hidden = [fit.arrived or sweep.run_at(at).status == Status.SEPARATED for at, fit in enumerate(sweep.fits)]
        if all(hidden):
            return panel
        optimum = optimum_mark(sweep.optima.field, data.classes, sweep.optima.thresholds, hidden)
        return replace(panel, marks=[*panel.marks, optimum])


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
