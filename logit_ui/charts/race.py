"""Searches replayed by cost: their trials over the landscape, the Bayesian belief, and the best so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from propcache.api import cached_property

from logit_core.arrays import Floats
from logit_core.metrics import METRICS
from logit_core.studies.choosing.searching.race import Race
from logit_core.studies.choosing.searching.space import Point
from logit_core.studies.choosing.searching.strategies import SEARCHES, Trial
from logit_core.studies.choosing.verdicts import metric_name
from logit_core.wording import decimals
from logit_ui.charts.landscape import Shading, cell_axis, cells, landscape_cells, settings_text
from logit_ui.charts.marks import Band, Line, Mark, Points, Rule, per_frame
from logit_ui.charts.panel import Axis, Panel, picker
from logit_ui.charts.theme import GOLD, INK, MUTED, PATH, RED, RELIEF, SERIES, VIOLET
from logit_ui.charts.validation import score_axis


@dataclass(frozen=True)
class Replay:
    race: Race
    costs: Sequence[int]  # at each frame

    @cached_property
    def leaders(self) -> dict[str, list[Trial | None]]:
        return {name: [self.race.leader(cost, name) for cost in self.costs] for name in SEARCHES}

    @property
    def is_flat(self) -> bool:
        """With one setting to vary, the landscape is a curve and height is the score."""
        return len(self.race.axes) == 1

    @cached_property
    def axes(self) -> tuple[Axis, Axis]:
        landscape = self.race.landscape
        *up, across = (
            cell_axis(landscape.space.names[a], landscape.space.values[a], 4 if a == self.race.axes[-1] else 6)
            for a in self.race.axes
        )
        if self.is_flat:
            return across, score_axis(landscape.scoring, np.nan_to_num(landscape.mean), from_zero=False)
        return across, Axis(up[0].title, up[0].span, ticks=up[0].ticks, room=0 if up[0].title == "degree" else 10)

    def places(self, points: Sequence[Point | None], scores: Any) -> Floats:
        """(2, points); NaN for None."""
        across, up = (
            [point[axis] if point else np.nan for point in points] for axis in np.take(self.race.axes, [-1, 0])
        )
        return np.array([across, np.clip(scores, *self.axes[1].span) if self.is_flat else up], np.float32)

    def _places_of(self, trials: Sequence[Trial | None]) -> Floats:
        return self.places([t.point if t else None for t in trials], [t.score if t else np.nan for t in trials])

    def _dots(self, name: str) -> list[Mark]:
        trials = self.race.trials[name]
        x, y = self._places_of(trials)
        made = np.array([trial.spent for trial in trials]) <= np.array(self.costs)[:, None]
        partial, failed = np.array([[t.folds < self.race.folds, t.fault > 0] for t in trials]).T
        tips = {
            "trial": [settings_text(self.race.landscape.space.settings(trial.point)) for trial in trials],
            "folds": [trial.folds for trial in trials],
            metric_name(self.race.landscape.scoring): [trial.score for trial in trials],
        }
        return [
            Points(x, y, size=2.2, only=per_frame(made & partial & ~failed), tips=tips, opacity=0.6),
            Points(x, y, size=3.8, only=per_frame(made & ~partial & ~failed), tips=tips),
            Points(x, y, "cross", 3.8, only=per_frame(made & failed), tips=tips, color=RED),
        ]

    def trials_panel(self, name: str) -> Panel:
        landscape, leaders = self.race.landscape, self.leaders[name]
        if self.is_flat:
            along, scores = self.places(landscape.points, landscape.mean)
            ground: Mark = Line(along, scores, 2.5, color=RELIEF)
        else:
            ground = landscape_cells(landscape, self.race.axes[1], self.race.axes[0])
        x, y = self._places_of(leaders)[..., None]
        texts = [f"best {decimals(trial.score)}" if trial else "no full trial yet" for trial in leaders]
        star = Points(per_frame(x), per_frame(y), "star", 6.5, color=PATH, label=per_frame(texts))
        summary = per_frame([f"{SEARCHES[name].label} search: {text}." for text in texts])
        marks = [ground, *self._dots(name), star]
        note = SEARCHES[name].how
        if self.is_flat and np.nan_to_num(landscape.mean).max() > self.axes[1].span[1]:
            note += " Higher losses are drawn at the top edge."
        return Panel(SEARCHES[name].label, *self.axes, marks, note=note, summary=summary)

    def belief_panel(self, shown: str) -> Panel:
        landscape, beliefs = self.race.landscape, self.race.beliefs
        known = np.searchsorted([belief.spent for belief in beliefs], self.costs, side="right") - 1
        held = [beliefs[max(at, 0)] for at in known.tolist()]
        hidden, sign = per_frame((known < 0).tolist()), METRICS[landscape.scoring].sign
        low, mean, high = (np.array([belief.merit(side) for belief in held]) for side in (-2, 0, 2))
        doubt, gain = np.array([[belief.doubt, belief.gain] for belief in held]).swapaxes(0, 1)
        gain = gain / np.maximum(gain.max(axis=1, keepdims=True), 1e-300)
        x, y = self.places(landscape.points, landscape.mean)
        next_x, next_y = self.places([belief.next for belief in held], np.zeros(len(held)))
        marks: list[Mark]
        if self.is_flat:
            bottom, top = self.axes[1].span
            hill = per_frame(bottom + gain * (top - bottom) / 4)
            marks = [
                Band(x, per_frame(sign * low), per_frame(sign * high), color=VIOLET, opacity=0.2, hidden=hidden),
                Line(x, per_frame(sign * mean), color=VIOLET, hidden=hidden, label="mean ± 2 sd"),
                Band(x, 0 * x + bottom, hill, color=GOLD, opacity=0.6, hidden=hidden, label="EI"),
                Rule(x=per_frame(next_x), color=PATH, hidden=hidden),
            ]
        else:
            strengths, color = {
                "mean": (Shading.of(landscape.merit).strengths(mean), RELIEF),
                "doubt": (0.8 * doubt / np.maximum(doubt.max(axis=1, keepdims=True), 1e-300), VIOLET),
                "gain": (0.9 * gain, GOLD),
            }[shown]
            target = per_frame(next_x[:, None]), per_frame(next_y[:, None])
            marks = [
                cells(x, y, per_frame(strengths.astype(np.float32)), color=color, hidden=hidden),
                Points(*target, "diamond", 6, color=PATH, hidden=hidden, label="next trial"),
            ]
        return Panel(
            "Belief",
            *self.axes,
            [*marks, *self._dots("bayes")],
            note="The Bayesian search's Gaussian process.",
            summary="What the Bayesian search believes about the landscape.",
            pickers=[] if self.is_flat else [picker("search_belief", shown)],
        )

    def progress_panel(self) -> Panel:
        landscape, costs = self.race.landscape, np.array(self.costs)
        bests = np.array([[trial.score if trial else np.nan for trial in self.leaders[name]] for name in SEARCHES])
        if np.isnan(bests).all():
            return Panel("Best so far", message="No trial has a sound score.")
        marks: list[Mark] = [Rule(x=per_frame(costs), color=MUTED, width=1)]
        for rank, (search, best, color) in enumerate(zip(SEARCHES.values(), bests, SERIES, strict=False)):
            steps = costs.repeat(2)[1:], best.repeat(2)[:-1]
            marks += [
                # Thinner lines lie on top, so that searches which tie all stay visible.
                Line(*steps, 4.4 - 0.7 * rank, upto=per_frame(2 * np.arange(len(costs)) + 1), color=color),
                Points(
                    per_frame(costs[:, None]),
                    per_frame(best[:, None]),
                    size=7 - 0.8 * rank,
                    color=color,
                    label=search.label,
                ),
            ]
        ends = bests[~np.isnan(bests)]
        if landscape.best is not None:
            ends = np.append(ends, landscape.mean[landscape.best])
            marks.append(Rule(y=ends[-1], color=INK, width=1, label="best of the landscape"))
        # The first trials may be far off; the axis is for the part where the searches differ.
        merits = METRICS[landscape.scoring].sign * ends
        reach = max(min(float(np.ptp(merits)), 6 * float(merits.max() - np.quantile(merits, 0.25))), 0.004)
        low, high = sorted(METRICS[landscape.scoring].sign * (merits.max() + reach * np.array([0.06, -1.06])))
        note = "Only trials on every fold count."
        if np.nanmin(bests) < low or np.nanmax(bests) > high:
            note += " The worst scores are off the chart."
        return Panel(
            "Best so far",
            Axis("cost in fits", (0, 1.05 * self.race.budget)),
            Axis(metric_name(landscape.scoring), (low, high), room=8),
            marks,
            note=note,
            summary="The best score of each search against its cost.",
        )
