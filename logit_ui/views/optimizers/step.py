"""One step of the shared model's training, under the microscope."""

from dataclasses import replace

import numpy as np
import streamlit as st

from logit_core.arrays import Ints
from logit_core.optimizers import OPTIMIZERS, SCHEDULES
from logit_core.studies.explaining.microscope import Steps, examine
from logit_core.studies.reading import Reading
from logit_core.studies.surface import parameter_names
from logit_core.studies.sweeps import frame_budget, step_marks
from logit_core.studies.window import class_field
from logit_core.wording import counted, decimals, number
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.boundary import axis_pickers, field_mark, point_places, row_marks, window_panel
from logit_ui.charts.gradients import arrows_panel, gradient_bars
from logit_ui.charts.marks import Points, Table, per_frame
from logit_ui.charts.panel import Panel
from logit_ui.charts.theme import MUTED, PATH
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.messages import aside, notice
from logit_ui.scrubbing import scrub_of
from logit_ui.views.explaining import Maths, formulas, offer, tex, tex_factor

MOST_STEPS = 100
MOST_WEIGHTS = 7

_SGD = {"optimizer": "sgd", "batch_size": 16}
EXPERIMENTS = (
    Experiment(
        "One row at a time",
        "A single row's gradient often points more than 90° from the full one, and then the step raises J.",
        {"optimizers_view": "step", **_SGD, "batch_size": 1, "learning_rate": 0.3},
    ),
    Experiment(
        "A bigger batch",
        "With 64 rows, the first step's gradient is within 20° of the full one, for about a third of the work.",
        {"optimizers_view": "step", **_SGD, "batch_size": 64},
    ),
)


def draw(lab: Lab) -> Maths:
    training, last, rows = lab.settings.training, lab.run.last_step, len(lab.split.train)
    optimizer = OPTIMIZERS[training.optimizer]
    rule = f"**{optimizer.label}** turns the gradient g into a move.", optimizer.formula
    if not last:
        reason = "its start already meets the tolerance" if lab.run.arrived else "none could be made from its start"
        notice(f"Training took no step: {reason}.")
        offer("Use simulated data and SGD", {"dataset": "moons", "tol": "auto", "start": (), "penalty": "l2", **_SGD})
        return formulas(rule)
    if training.batch_rows(rows) == rows:
        with st.container(horizontal=True, vertical_alignment="center"):
            offer("Use SGD with small batches", {**_SGD, "batch_size": min(16, max(1, rows // 4))})
            aside(f"{optimizer.label} is using every row at every step, so its gradient is the full one.")
    now = min(lab.settings.explaining.microscope_step, last)
    stops = tuple(sorted({*step_marks(last, min(MOST_STEPS, frame_budget(lab.problem)))[1:].tolist(), now}))
    steps = cached(examine, lab.problem, lab.settings.penalty, training, lab.run, stops)
    weights = np.sort(np.argsort(-np.abs(steps.full_gradients[0]).ravel(), kind="stable")[:MOST_WEIGHTS])
    index = stops.index(now)
    Board("step", ["boundary arrows bars", "boundary numbers numbers"], columns="1.7fr 1fr 1fr").send(
        {
            "boundary": _batch_panel(lab, steps),
            "arrows": arrows_panel(steps),
            "bars": gradient_bars(steps, weights),
            "numbers": _numbers_panel(lab, steps, weights),
        },
        scrub=scrub_of(lab, "microscope_step", stops, [f"step {step:,}" for step in stops], index),
        reading=per_frame([_read(steps, at, angle, rows) for at, angle in enumerate(steps.angles.tolist())]),
    )
    before, after, gradient = (
        part[index].flat[weights[0]] for part in (steps.before, steps.after, steps.batch_gradients)
    )
    rate = lab.rate * float(SCHEDULES[training.schedule].factor(np.array(now - 1.0)))
    is_plain = training.optimizer in ("gd", "sgd") and not lab.settings.penalty.l1_share
    move = rf"- {tex(rate)} \cdot {tex_factor(gradient)}" if is_plain else f"+ {tex_factor(after - before)}"
    return formulas(
        (
            "A batch B's **gradient** equals the full one on average. The smaller the batch, the more it strays.",
            rf"g = \frac{{1}}{{{steps.batch_sizes[index]}}} \sum_{{i \in B}} (p_i - y_i)\,\varphi(x_i) + "
            rf"\alpha (1 - r)\, w",
        ),
        rule,
        (f"For weight 1 of the table, at step {now:,}:", rf"\theta \leftarrow {tex(before)} {move} = {tex(after)}"),
    )


def _batch_panel(lab: Lab, steps: Steps) -> Panel:
    data, window, problem = lab.dataset, lab.window, lab.problem
    before, after = (
        class_field(window, problem.design.expansion, problem.coding, thetas, 2 * len(thetas))
        for thetas in (steps.before, steps.after)
    )
    # Rows that are drawn are ringed where they are drawn; the others get a place of their own.
    lit = np.unique(np.concatenate(steps.batches))
    rows = np.concatenate([window.rows, np.setdiff1d(lit, window.rows)])
    places = np.array(point_places(data, replace(window, rows=rows, points=data.X[rows][:, window.axes].T)))
    order = rows.argsort()
    rings = [places[:, order[rows.searchsorted(batch, sorter=order)]] for batch in steps.batches]
    x, y = (per_frame([ring[axis] for ring in rings]) for axis in (0, 1))
    threshold = (lab.settings.view.threshold,)
    marks = [
        field_mark(after, data.classes, threshold, label="after"),
        field_mark(before, data.classes, threshold, colors=(), color=MUTED, width=1.2, label="before"),
        *(replace(mark, opacity=0.75 if len(lit) else 1.0) for mark in row_marks(data, window, 0.85)),
        *[Points(x, y, size=size, style="ring", color=PATH, label=name) for size, name in ((6.5, "batch"), (7.5, ""))]
        * bool(len(lit)),
    ]
    some = f"{len(steps.batches[0])} of the batch's rows are ringed." * (
        0 < len(steps.batches[0]) < int(steps.batch_sizes[0])
    )
    sliced = " A slice through two features." * bool(window.hidden_features)
    return window_panel(
        "The run at this step", data, window, marks, note=some + sliced, pickers=axis_pickers(data, window)
    )


def _numbers_panel(lab: Lab, steps: Steps, weights: Ints) -> Panel:
    names = parameter_names(lab.problem)
    columns = steps.before, steps.full_gradients, steps.batch_gradients, steps.after - steps.before, steps.after
    numbers = np.array(columns).reshape(len(columns), len(steps.before), -1)[..., weights].T.tolist()
    rows = [
        [
            f"{at}. {names[weight].removeprefix('weight of ')}",
            *(per_frame([decimals(value, 4) for value in cell]) for cell in zip(*own, strict=True)),
        ]
        for at, (weight, own) in enumerate(zip(weights, numbers, strict=True), 1)
    ]
    header = ["Weight", "Before", "Full gradient", "Batch gradient", "Move", "After"]
    note = f"The {len(weights)} of {len(names):,} weights with the steepest slope at the start." * (
        len(weights) < len(names)
    )
    return Panel("The update", marks=[Table(header, rows)], note=f"{note} {lab.problem.weight_note}".strip())


def _read(steps: Steps, at: int, angle: float, rows: int) -> Reading:
    (before, after), size = steps.values[at], int(steps.batch_sizes[at])
    used = f"The gradient of {counted(size, 'row')} is {angle:.0f}° off that of all {rows:,}, and the step"
    used = used if size < rows else f"The step uses all {rows:,} rows, and"
    if after == before:
        return Reading("Level", f"{used} leaves J at {number(after, 5)}.", "neutral")
    change = f"J by {number(abs(after - before), 2)}, to {number(after, 5)}."
    if after < before:
        return Reading("Downhill", f"{used} lowers {change}", "good")
    return Reading("Uphill", f"{used} raises {change}", "warning")
