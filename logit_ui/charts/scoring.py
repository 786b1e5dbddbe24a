"""From a line to scores, from a score to a probability and a loss, and the weights behind them."""

from typing import Any

import numpy as np
from scipy.special import expit

from logit_core.arrays import Floats
from logit_core.data.dataset import Dataset
from logit_core.losses import SIGMOID_LOSS
from logit_core.studies.explaining.inference import Z_95, Coefficients
from logit_core.studies.explaining.likelihood import MARGIN_LOSSES, RowLosses
from logit_core.studies.explaining.probe import Probe
from logit_core.studies.window import Window
from logit_core.wording import decimals, number, shortened
from logit_ui.charts.boundary import class_label
from logit_ui.charts.marks import Boxes, Labels, Line, Mark, Points, Rule, Segments, per_frame
from logit_ui.charts.overflow import title_with_overflow
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import BLUE, FAINT, GREEN, INK, MUTED, ORANGE, PATH, VIOLET, class_color, class_shape

MARGIN_REACH = 8.0
MOST_BARS = 16
_LOSS_COLORS = dict(zip(MARGIN_LOSSES, (PATH, GREEN, VIOLET), strict=True))


def steepness_panel(norms: Floats, losses: Floats, best_loss: float) -> Panel:
    """A frame for each steepness."""
    marks = [
        Rule(y=best_loss, color=GREEN, label="best of all lines"),
        Line(norms, losses, color=PATH, label="your boundary", tips={"‖w‖": norms, "loss": losses}),
        Points(per_frame(norms[:, None]), per_frame(losses[:, None]), size=6, color=PATH),
    ]
    x = Axis("steepness ‖w‖", (norms[0] / 1.2, norms[-1] * 1.2), log=True)
    note = "Scaling b and w together leaves the boundary in place, and changes how sure the model is."
    y = Axis("mean log loss", (0, 1.5))
    return Panel(title_with_overflow("Loss against steepness", y, losses), x, y, marks, note=note, summary=note)


def probe_marks(window: Window, probe: Probe) -> list[Mark]:
    """The point, and its perpendicular to the boundary."""

    def drawn(place: Floats) -> tuple[list[float], list[float]]:
        return [place[0]], [place[1] if len(window.axes) == 2 else 0.5]

    marks: list[Mark] = []
    if probe.foot is not None:
        label = f"distance {number(abs(probe.distance))}"
        marks += [
            Segments(*drawn(probe.place), *drawn(probe.foot), 2.5, color=PATH, label=label),
            Points(*drawn(probe.foot), size=3.5, color=PATH),
        ]
    return [
        *marks,
        Points(*drawn(probe.place), size=11, style="hollow", color=PATH),
        Points(*drawn(probe.place), size=6, color=class_color(probe.true_class)),
    ]


def _read_off(title: str, y: Axis, curve: Any, probe: Probe, name: str, *others: Mark) -> Panel:
    """A function of z, with the point's value read off it."""
    reach = MARGIN_REACH * 2 ** max(0, np.ceil(np.log2(abs(probe.z) / 7.5 + 1e-9)))
    z, value = np.linspace(-reach, reach, 241), float(curve(np.array(probe.z)))
    marks = [
        *others,
        Line(z, curve(z), 2.2, color=INK),
        Line([probe.z, probe.z, -reach], [y.span[0], value, value], 1.5, (4, 3), color=PATH),
        Points([probe.z], [value], size=6, color=PATH, label=f"{name} = {number(value, 4)}"),
    ]
    summary = f"At z = {decimals(probe.z)}, {name} = {number(value, 4)}."
    return Panel(title, Axis("score z", (-reach, reach)), y, marks, summary=summary)


def sigmoid_panel(probe: Probe) -> Panel:
    threshold = Rule(y=float(expit(probe.level)), color=FAINT, label="boundary")
    return _read_off("Score → probability", Axis("p = σ(z)", (-0.05, 1.05)), expit, probe, "p", threshold)


def point_loss_panel(probe: Probe) -> Panel:
    y = Axis("−log p" if probe.y else "−log(1 − p)", (-0.3, max(MARGIN_REACH, 1.2 * probe.loss)))
    return _read_off("Score → loss", y, lambda z: SIGMOID_LOSS.value(z, np.array(probe.y)), probe, "loss")


def _row_points(data: Dataset, rows: RowLosses, heights: Floats, name: str, legend: bool = False) -> list[Mark]:
    marks: list[Mark] = []
    for k in np.unique(rows.y).tolist():
        margins, own = rows.margins[:, rows.y == k], per_frame(heights[:, rows.y == k])
        x, tips = per_frame(margins.clip(-MARGIN_REACH, MARGIN_REACH)), {"class": data.class_names[k], name: own}
        label = class_label(data, k) * (legend and data.classes <= 4)
        marks.append(Points(x, own, class_shape(k, data.classes), 3.6, color=class_color(k), tips=tips, label=label))
    return marks


def _margin_axis(data: Dataset) -> Axis:
    title = "score toward the true class: z or −z" if data.classes == 2 else "log odds of the true class"
    return Axis(title, (-MARGIN_REACH - 0.2, MARGIN_REACH + 0.2))


def likelihood_panel(data: Dataset, rows: RowLosses) -> Panel:
    margins = np.linspace(-MARGIN_REACH, MARGIN_REACH, 161)
    marks = [Line(margins, expit(margins), color=MUTED), *_row_points(data, rows, expit(rows.margins), "p", True)]
    y = Axis("p of the true class", (-0.05, 1.05))
    return Panel("Each row's likelihood", _margin_axis(data), y, marks, note="Their product is the likelihood.")


def losses_panel(data: Dataset, rows: RowLosses) -> Panel:
    margins = np.insert(np.linspace(-MARGIN_REACH, MARGIN_REACH, 161), 80, -1e-9)
    marks: list[Mark] = [
        Line(margins, loss(margins), 2.5, color=_LOSS_COLORS[name], label=name) for name, loss in MARGIN_LOSSES.items()
    ]
    for name, losses in rows.losses.items():
        marks += _row_points(data, rows, losses, name)
    marks.append(Labels([-5.5, 5.5], [2.4, 2.4], ["← wrong side", "right side →"], 13, color=MUTED))
    note = f"Each training row appears once for each loss. Scores past ±{MARGIN_REACH:g} are drawn at the edge."
    y = Axis("loss", (-0.15, 5))
    titles = [title_with_overflow("Each row's loss", y, losses) for losses in rows.losses["log loss"]]
    return Panel(per_frame(titles), _margin_axis(data), y, marks, note=f"{note} {rows.note}".strip())


def weights_panel(
    weights: Coefficients, score: int, toward: tuple[str, str], title: str, note: str, **more: Any
) -> Panel:
    """The largest standardized weights as bars. `toward` names what a negative and a positive one speak for."""
    terms = sorted(weights.strongest(score, MOST_BARS), key=lambda term: weights.standardized[score, term])
    values, y = weights.standardized[score, terms], np.arange(len(terms), dtype=float)
    whole_names = [weights.standardized_names[term] for term in terms]
    names = shortened(whole_names, 20, ending=3)  # the ending holds the prime and the power
    tips = {"term": whole_names, "standardized weight": values}
    marks: list[Mark] = [
        Boxes(0 * y, y - 0.36, np.where(side, values, np.nan), y + 0.36, color=color, label=f"for {name}", tips=tips)
        for side, color, name in zip((values < 0, values >= 0), (BLUE, ORANGE), toward, strict=True)
    ]
    marks.append(Rule(x=0, color=MUTED, dash=(), width=1))
    reach = np.abs(values)
    if weights.standardized_errors is not None:
        half = Z_95 * weights.standardized_errors[score, terms]
        marks.append(Segments(values - half, y, values + half, y, 1.8, label="95% interval"))
        reach = reach + half
    edge, count = 1.08 * float(reach.max()) or 1.0, len(weights.names) - 1
    up = Axis("", (-0.7, len(terms) - 0.3), ticks=dict(enumerate(names)), room=max(4, 6 * max(map(len, names)) - 16))
    if len(terms) < count:
        note = f"The {len(terms)} largest of {count:,} weights. {note}".strip()
    summary = f"The largest standardized weights, from the most negative: {', '.join(names)}."
    return Panel(title, Axis("standardized weight", (-edge, edge)), up, marks, note=note, summary=summary, **more)
