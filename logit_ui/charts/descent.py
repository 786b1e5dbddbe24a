"""Training as it happens: the path over the loss surface, and the loss by step."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.solvers.run import Run, Status
from logit_core.studies.surface import Surface
from logit_core.studies.sweeps import Sweep
from logit_core.wording import counted, decimals, percent
from logit_ui.charts.marks import Line, Mark, Points, Relief, Rule, per_frame
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import INK, MUTED, PATH, TRAINING, VALIDATION

CONTOURS = 11
OPTIMUM_PLACE = 1.25  # on the axis of steps, as a multiple of the last step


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


def rest_of_path(surface: Surface, runs: Sequence[Run], steps: Ints, goes_on: Sequence[bool]) -> list[Mark]:
    """A dashed line from each run's last step to the optimum, if the model goes on to there."""
    if surface.optimum is None or not any(goes_on):
        return []
    ends = np.array([[surface.plane.project(run.theta), surface.optimum] for run in runs])
    not_there = [step <= runs[frame % len(runs)].last_step for frame, step in enumerate(steps.tolist())]
    x, y = per_frame(ends[..., 0]), per_frame(ends[..., 1])
    return [
        Line(x, y, 2, (5, 4), halo=True, color=PATH, hidden=per_frame([not on for on in goes_on])),
        Points(surface.optimum[:1], surface.optimum[1:], size=8, color=PATH, hidden=per_frame(not_there)),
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
    last = max(1, *(run.last_step for run in sweep.runs))
    end = OPTIMUM_PLACE * last if any(sweep.goes_on) else last
    is_beyond = [step > sweep.run_at(frame).last_step for frame, step in enumerate(sweep.steps.tolist())]
    now = np.where(is_beyond, end, sweep.steps)
    here = per_frame(now[:, None])
    marks = [
        Rule(x=per_frame(now), color=MUTED, width=1),
        Line(steps, training, color=TRAINING, label="training", tips={"step": steps, "training loss": training}),
        Line(
            steps, validation, color=VALIDATION, label="validation", tips={"step": steps, "validation loss": validation}
        ),
        *_rest_of_curves(sweep, end),
        Points(here, per_frame(frames.training_loss[:, None]), color=TRAINING),
        Points(here, per_frame(frames.validation_loss[:, None]), color=VALIDATION),
    ]
    # Guessing loses log(classes), which leaves the axis still. Only a bad start, or a lone run that climbs, needs more.
    highest = curves[0][1:, :].max() if len(curves) == 1 else max(curve[1:, 0].max() for curve in curves)
    top = 1.15 * math.log(classes)
    top *= 2 ** max(0, math.ceil(math.log2(max(float(highest), 1e-9) / top)))
    losses = list(zip(frames.training_loss.tolist(), frames.validation_loss.tolist(), strict=True))
    summaries = [
        f"Log loss by step. Now {decimals(train)} on training rows and {decimals(held)} on validation rows."
        for train, held in losses
    ]
    return Panel(
        per_frame(["Loss by step · off the top" if max(pair) > top else "Loss by step" for pair in losses]),
        Axis("step", (-0.02 * end, 1.03 * end), ticks=_step_ticks(sweep, last, end)),
        Axis("log loss", (0, top)),
        marks,
        note=per_frame([_how_far(sweep, index) for index in range(len(sweep.runs))]),
        summary=per_frame(summaries),
    )


def _rest_of_curves(sweep: Sweep, end: float) -> list[Mark]:
    """Dashed, from the last step to the optimum."""
    if not any(sweep.goes_on):
        return []
    lasts, hidden = np.array([curve[:, -1] for curve in sweep.curves]), per_frame([not on for on in sweep.goes_on])
    x = per_frame(np.column_stack([lasts[:, 0], np.full(len(lasts), end)]))
    parts = (1, sweep.optima.training_loss, TRAINING), (2, sweep.optima.validation_loss, VALIDATION)
    return [
        Line(
            x,
            per_frame(np.column_stack(np.broadcast_arrays(lasts[:, row], best))),
            dash=(4, 3),
            color=color,
            hidden=hidden,
        )
        for row, best, color in parts
    ]


def _step_ticks(sweep: Sweep, last: int, end: float) -> dict[float, str] | None:
    if end > last:
        label = "later" if sweep.runs[0].status == Status.SEPARATED else "opt."
        return {**{step: f"{step:,}" for step in sorted({0, last // 3, 2 * last // 3, last})}, end: label}
    return {step: str(step) for step in range(last + 1)} if last < 7 else None


def _how_far(sweep: Sweep, index: int) -> str:
    """How far one of the runs gets."""
    run, best = sweep.runs[index], sweep.optima.training_loss
    steps, reached = counted(run.last_step, "step"), decimals(float(sweep.curves[index][1, -1]))
    if run.status == Status.SEPARATED:
        return f"Training loss is {reached} in {steps}; no optimum exists."
    if run.arrived and sweep.fit_at(-1 if len(sweep.runs) == 1 else index).status != Status.STOPPED_SHORT:
        return f"It converges in {steps}."
    return f"Training loss: {reached} in {steps}, optimum {decimals(float(best[index % len(best)]))}."
