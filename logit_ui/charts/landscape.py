"""Scores over a grid of two settings. Places are counted in cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from logit_core.arrays import Bools, Floats
from logit_core.metrics import METRICS
from logit_core.settings.choosing import SEARCHABLE
from logit_core.studies.candidates import Candidate
from logit_core.studies.choosing.searching.space import Landscape
from logit_core.studies.choosing.verdicts import metric_name
from logit_core.wording import decimals, number
from logit_ui.charts.marks import Boxes, Line, Mark, Points, per_frame
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import PATH, RED, RELIEF

PENALTY_NAMES = {"l2": "L2", "l1": "L1", "elasticnet": "elastic net"}


def value_text(value: Any) -> str:
    return PENALTY_NAMES[value] if isinstance(value, str) else number(value)


def setting_name(setting: str) -> str:
    return SEARCHABLE.get(setting, setting).lower()


def settings_text(values: dict[str, Any]) -> str:
    return ", ".join(
        f"{setting_name(name)} {'= ' * (name == 'alpha')}{value_text(value)}" for name, value in values.items()
    )


def cell_axis(setting: str, values: Sequence[Any], most_ticks: int = 12) -> Axis:
    every = -(-len(values) // most_ticks)
    every = every if every <= 2 else 4 * -(-every // 4)  # α has four values a decade
    ticks = {float(at): value_text(values[at]).removeprefix("elastic ") for at in range(0, len(values), every)}
    return Axis(setting_name(setting), (-0.5, len(values) - 0.5), ticks=ticks)


def cell_at(place: float, count: int) -> int:
    return int(np.clip(round(place), 0, count - 1))


@dataclass(frozen=True)
class Shading:
    """Full color at the best merit, fading with the distance from it, so that the good region has detail."""

    best: float
    scale: float

    @classmethod
    def of(cls, merits: Floats) -> "Shading":
        sound = merits[np.isfinite(merits)]
        if not len(sound):
            return cls(0, 1)
        return cls(float(sound.max()), max(float(sound.max() - np.median(sound)), float(np.ptp(sound)) / 50, 1e-9))

    def strengths(self, merits: Floats) -> Floats:
        return (0.9 / (1 + np.maximum(0, self.best - merits) / self.scale)).astype(np.float32)

    def key(self, scoring: str) -> list[Mark]:
        merits = self.best - self.scale * np.array([0, 0.5, 2])
        texts = [decimals(METRICS[scoring].sign * merit) for merit in merits.tolist()]
        texts[0] = f"{metric_name(scoring)} {texts[0]}"
        return [
            Boxes([], [], [], [], color=RELIEF, opacity=strength, label=text)
            for strength, text in zip(self.strengths(merits).tolist(), texts, strict=True)
        ]


def cells(x: Floats, y: Floats, strengths: Any, **style: Any) -> Boxes:
    half_x, half_y = (np.diff(np.unique(places)).max(initial=1) / 2 for places in (x, y))
    return Boxes(x - half_x, y - half_y, x + half_x, y + half_y, strengths=strengths, **{"color": RELIEF, **style})


def crosses(x: Floats, y: Floats, faults: np.ndarray, **style: Any) -> list[Mark]:
    failed = faults > 0
    return [Points(x[failed], y[failed], "cross", 3.5, color=RED, **style)] if failed.any() else []


def outline(x: np.ndarray, y: np.ndarray, height: float = 1, color: str = PATH, width: float = 1) -> Line:
    """A frame around one cell at each frame of the scrubber."""
    across, up = np.array([[-1, 1, 1, -1, -1], [1, 1, -1, -1, 1]]) / 2
    corners = per_frame(x[:, None] + width * across), per_frame(y[:, None] + height * up)
    return Line(*corners, 2.5, halo=True, color=color, label="current")


def landscape_cells(landscape: Landscape, across: int, up: int) -> Boxes:
    space, points = landscape.space, np.array(landscape.points, float)
    tips: dict[str, Any] = {
        setting_name(name): [value_text(values[point[axis]]) for point in landscape.points]
        for axis, (name, values) in enumerate(zip(space.names, space.values, strict=True))
    }
    tips[metric_name(landscape.scoring)] = landscape.mean.astype(np.float32)
    return cells(points[:, across], points[:, up], Shading.of(landscape.merit).strengths(landscape.merit), tips=tips)


def heatmap_panel(landscape: Landscape, own: Candidate, close: Bools) -> Panel:
    """Over degree and α, with a dot on the `close` cells and a frame on the `own` model. A click picks a cell."""
    (degrees, alphas), (y, x) = landscape.space.values, np.array(landscape.points, float).T
    across = np.interp(np.log(own.penalty.alpha), np.log(alphas), np.arange(len(alphas)), left=np.nan, right=np.nan)
    marks = [
        landscape_cells(landscape, 1, 0),
        *Shading.of(landscape.merit).key(landscape.scoring),
        Points(x[close], y[close], size=2, opacity=0.7, label="within 1 SE of the best"),
    ]
    if own.penalty.strength and own.degree in degrees and not np.isnan(across):
        marks.append(outline(np.array([across]), np.array([own.degree - 1.0])))
    if landscape.best is not None:
        marks.append(Points(x[[landscape.best]], y[[landscape.best]], "star", 5.5, label="best"))
    return Panel(
        f"Cross-validation over degree and α, under {PENALTY_NAMES[landscape.space.base.penalty.penalty]}",
        cell_axis("alpha", alphas),
        cell_axis("degree", degrees),
        marks,
        note=" ".join([f"{landscape.scores.shape[1]} folds, exact optimum.", *landscape.notes[:1]]),
        hint="Click to adopt",
        summary="The held-out score at each degree and α.",
        on_click=lambda right, up: landscape.space.settings((cell_at(up, len(degrees)), cell_at(right, len(alphas)))),
    )
