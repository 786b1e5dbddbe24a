"""Training as it happens: the path over the loss surface, and the loss by step."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.solvers.run import Run
from logit_core.studies.surface import Surface
from logit_core.studies.sweeps import Sweep
from logit_core.wording import decimals, percent
from logit_ui.charts.marks import Line, Mark, Points, Relief, Rule, per_frame
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import INK, MUTED, PATH, TRAINING, VALIDATION

CONTOURS = 11


def relief_mark(values: Floats, spans: Sequence[Sequence[float]]) -> Relief:
    """A loss surface, with its contours closer together near the bottom, where the descent ends."""
    height = values - values.min()
    scaled = np.log1p(height / max(float(np.quantile(height, 0.03)), 1e-300))
    scaled /= max(float(scaled.max()), 1e-300)
    return Relief(scaled.astype(np.float32), spans, np.linspace(0, 1, CONTOURS + 2)[1:-1].tolist())


def path_marks(
    surface: Surface, runs: Sequence[Run], steps: Ints, values: Sequence[Floats], color: str = PATH, label: str = "path"
) -> list[Mark]:
    """A path up to each frame's step. There is a run, with J along it, for each frame or one for all."""
    x, y = zip(*(surface.plane.project(run.path) for run in runs), strict=True)
    reached = [int(runs[f % len(runs)].steps.searchsorted(step, side="right")) for f, step in enumerate(steps)]
    heads = np.array([[x[f % len(runs)][count - 1], y[f % len(runs)][count - 1]] for f, count in enumerate(reached)])
    tips = {"step": per_frame([run.steps for run in runs]), "true loss J": per_frame(values)}
    return [
        Line(per_frame(x), per_frame(y), 1.2, color=color, opacity=0.35, tips=tips),
        Line(per_frame(x), per_frame(y), 2.2, upto=per_frame(reached), halo=True, color=color, label=label),
        Points(x[0][:1], y[0][:1], style="hollow", color=color),
        Points(per_frame(heads[:, :1]), per_frame(heads[:, 1:]), size=5, color=color),
    ]


def surface_panel(
    surface: Surface, paths: Sequence[Mark], shares: Sequence[float], title: str = "Loss surface", **more: Any
) -> Panel:
    """`shares` is how much of the paths' movement the plane holds: at each frame, or one for all."""
    marks = [relief_mark(surface.values, surface.spans), *paths]
    if surface.optimum is not None:
        marks.append(Points(surface.optimum[:1], surface.optimum[1:], "star", 5.5, color=INK, label="optimum"))
    x, y = (Axis(name, span) for name, span in zip(surface.axis_names, surface.spans, strict=True))
    note = per_frame([slice_note(surface, share) for share in shares])
    return Panel(
        title, x, y, marks, **{"note": note, "summary": "Contours of the loss, with the optimizer's path.", **more}
    )


def slice_note(surface: Surface, share: float) -> str:
    held = "the optimum" if surface.optimum is not None else "a good fit"
    if surface.is_whole:
        note = "The whole surface: the model has no other parameters."
    elif surface.weights:
        note = f"A slice, with the other weights at {held}."
    else:
        note = f"A slice that holds {percent(share, 0)} of the movement."
    return note + f" From {surface.sampled_rows:,} rows." * bool(surface.sampled_rows)


def loss_panel(sweep: Sweep, classes: int) -> Panel:
    curves, frames = sweep.curves, sweep.frames
    steps, training, validation = (
        per_frame([curve[row].clip(max=1e30).astype(np.float32) for curve in curves]) for row in range(3)
    )
    here = per_frame(sweep.steps[:, None])
    marks = [
        Rule(x=per_frame(sweep.steps), color=MUTED, width=1),
        Line(steps, training, color=TRAINING, label="training", tips={"step": steps, "training loss": training}),
        Line(
            steps, validation, color=VALIDATION, label="validation", tips={"step": steps, "validation loss": validation}
        ),
        Points(here, per_frame(frames.training_loss[:, None]), color=TRAINING),
        Points(here, per_frame(frames.validation_loss[:, None]), color=VALIDATION),
    ]
    last = max(1, *(run.last_step for run in sweep.runs))
    # Guessing loses log(classes), which leaves the axis still. Only a bad start, or a lone run that climbs, needs more.
    highest = curves[0][1:, :].max() if len(curves) == 1 else max(curve[1:, 0].max() for curve in curves)
    top = 1.15 * math.log(classes)
    top *= 2 ** max(0, math.ceil(math.log2(max(float(highest), 1e-9) / top)))
    summaries = [
        f"Log loss by step. Now {decimals(train)} on training rows and {decimals(held)} on validation rows."
        for train, held in zip(frames.training_loss.tolist(), frames.validation_loss.tolist(), strict=True)
    ]
    ticks = {float(step): str(step) for step in range(last + 1)} if last < 7 else None
    x = Axis("step", (-0.02 * last, 1.03 * last), ticks=ticks)
    titles = per_frame(["Loss by step" + " · off the top" * (loss > top) for loss in frames.training_loss.tolist()])
    return Panel(titles, x, Axis("log loss", (0, top)), marks, summary=per_frame(summaries))
