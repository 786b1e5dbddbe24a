"""Several descents at once: their curves, their paths and the table of how they ended."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.optimizers import OPTIMIZERS, SCHEDULES
from logit_core.solvers.run import Status
from logit_core.studies.explaining.race import Lane
from logit_core.studies.surface import Surface
from logit_core.wording import number
from logit_ui.charts.descent import path_marks
from logit_ui.charts.marks import Line, Mark, Points, Rule, Table, per_frame
from logit_ui.charts.overflow import title_with_overflow
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import MUTED, SERIES

_ENDINGS = {
    Status.CONVERGED: "met the tolerance",
    Status.MAX_STEPS: "limit reached",
    Status.DIVERGED: "diverged",
    Status.SEPARATED: "no finite optimum",
}


def log_axis(title: str, curves: Sequence[Floats]) -> Axis:
    """Whole decades around the curves. One that blows up leaves the picture instead of flattening the rest."""
    low = max(min(float(curve.min()) for curve in curves), 1e-12)
    high = min(max(float(curve.max()) for curve in curves), 100 * max(float(curve[0]) for curve in curves))
    bottom = np.floor(np.log10(low))
    return Axis(title, (10**bottom / 1.3, 10 ** max(bottom + 2, np.ceil(np.log10(max(high, low))))), log=True)


def time_axis(stops: Floats | Ints, clock: str = "steps") -> Axis:
    last = max(float(stops[-1]), 1)
    return Axis("step" if clock == "steps" else "passes over the data", (-0.02 * last, 1.03 * last))


def curves_panel(
    title: str,
    y: Axis,
    lanes: Sequence[Lane],
    curves: Sequence[Floats],
    stops: Floats | Ints,
    names: Sequence[str] = (),
    clock: str = "steps",
    **more: Any,
) -> Panel:
    """A curve for each lane, drawn in full up to each of the scrubber's stops and faintly beyond."""
    x, now = more.pop("x", None) or time_axis(stops, clock), np.asarray(stops, float)
    marks: list[Mark] = [Rule(x=per_frame(now), color=MUTED, width=1), *more.pop("marks", ())]
    for index, (lane, curve) in enumerate(zip(lanes, curves, strict=True)):
        times, at, color = lane.times(clock), lane.reached(now, clock), SERIES[index]
        label = names[index] if names else ""
        # Still marks that lie together are painted once, as one layer.
        marks.insert(0, Line(times, curve, 1, color=color, opacity=0.45, tips={x.title: times, y.title: curve}))
        marks += [
            Line(times, curve, 1.8, upto=per_frame(at + 1), color=color, label=label),
            Points(per_frame(times[at, None]), per_frame(curve[at, None]), size=4.5, color=color),
        ]
    return Panel(
        title_with_overflow(title, y, *curves), x, y, marks, **{"summary": f"{title}, a curve for each run.", **more}
    )


def lane_paths(surface: Surface, lane: Lane, stops: Floats | Ints, clock: str, color: str, name: str) -> list[Mark]:
    steps = lane.run.steps[lane.reached(np.asarray(stops, float), clock)]
    return path_marks(surface, [lane.run], steps, [lane.values], color, name)


def lane_names(lanes: Sequence[Lane]) -> list[str]:
    """The optimizers' names, numbered if one runs twice."""
    names = [OPTIMIZERS[lane.training.optimizer].label for lane in lanes]
    return [f"{name} ({at})" if names.count(name) > 1 else name for at, name in enumerate(names, 1)]


def results_panel(lanes: Sequence[Lane], rows: int, note: str) -> Panel:
    def cells(lane: Lane, name: str) -> list[str]:
        run, training = lane.run, lane.training
        rate = f"η = {number(lane.rate)}" if OPTIMIZERS[training.optimizer].rule else "own steps"
        decay = f", {SCHEDULES[training.schedule].label}" * (training.schedule != "constant" and "η" in rate)
        batch = "all rows" if lane.batch_rows == rows else f"batch {lane.batch_rows:,}"
        ending = _ENDINGS[run.status] + ", still bouncing" * (run.bouncing and run.status == Status.MAX_STEPS)
        reached = f"{run.last_step:,}" if run.status == Status.CONVERGED else "–"
        passes = number(lane.times("passes")[-1])
        return [name, f"{rate}, {batch}{decay}", ending, reached, passes, number(lane.gaps[-1], 2)]

    header = ["Run", "Settings", "Why it stopped", "Steps to tolerance", "Passes", "Final gap"]
    table = Table(header, list(map(cells, lanes, lane_names(lanes))), SERIES[: len(lanes)], text_columns=3)
    return Panel("Results", marks=[table], note=note)
