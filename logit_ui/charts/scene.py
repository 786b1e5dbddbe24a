"""Surfaces in 3D. Plotly draws them, and the browser keeps the camera while they change."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.special import expit

from logit_core.arrays import Floats
from logit_core.coding import cut
from logit_core.data.dataset import Dataset
from logit_core.data.sampling import sample_rows
from logit_core.studies.explaining.probe import crossings
from logit_core.studies.surface import Surface
from logit_core.studies.window import Grid, Span, Window
from logit_ui.charts.boundary import class_label
from logit_ui.charts.descent import relief_mark
from logit_ui.charts.marks import per_frame
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import BLUE, GOLD, GREY, ORANGE, PATH, RELIEF, class_color
from logit_ui.charts.wire import plain

MOST_ROWS = 400  # drawn in a scene

Trace = dict[str, Any]


def scene_panel(title: str, axes: Sequence[Axis], traces: Sequence[Trace], eye: Sequence[float], **more: Any) -> Panel:
    scene: dict[str, Any] = {
        f"{name}axis": {"title": {"text": plain(axis.title)}, "range": list(axis.span), "nticks": 6}
        for name, axis in zip("xyz", axes, strict=True)
    }
    scene["camera"] = {"eye": dict(zip("xyz", eye, strict=True)), "center": {"x": 0, "y": 0, "z": -0.17}}
    scene |= {"aspectmode": "manual", "aspectratio": {"x": 1, "y": 1, "z": 0.65}, "dragmode": "turntable"}
    return Panel(title, traces=traces, layout={"scene": scene}, **more)


def sheet(heights: Any, spans: Sequence[Span], size: int, colors: Sequence[str], **more: Any) -> Trace:
    x, y = (np.linspace(*span, size) for span in spans)
    return {
        "type": "surface",
        "x": x,
        "y": y,
        "z": heights,
        "colorscale": [[at / (len(colors) - 1), color] for at, color in enumerate(colors)],
        "showscale": False,
        "hoverinfo": "skip",
        "lighting": {"ambient": 0.85, "diffuse": 0.35, "specular": 0},
        "contours": {name: {"highlight": False} for name in "xyz"},
        **more,
    }


def dots(x: Any, y: Any, z: Any, color: str, size: float, **more: Any) -> Trace:
    style: Mapping[str, Any] = {"mode": "markers", "marker": {"color": color, "size": size}, "hoverinfo": "skip"}
    return {"type": "scatter3d", "x": x, "y": y, "z": z, **style, **more}


def probability_scene(data: Dataset, window: Window, log_odds: Grid, thresholds: Sequence[float], **more: Any) -> Panel:
    """For two classes. The surface is drawn from every other node of the grid, and the cut from all."""
    z, spans = log_odds.values[0, 0], window.spans
    cuts = [crossings(z, spans, float(cut(threshold))).astype(np.float32) for threshold in thresholds]
    x, y = (per_frame([places[axis] for places in cuts]) for axis in (0, 1))
    heights = per_frame([np.full(c.shape[1], at, np.float32) for c, at in zip(cuts, thresholds, strict=True)])
    surface = expit(z[::2, ::2]).astype(np.float32)
    traces = [
        sheet(surface, spans, len(surface), [BLUE, "#e4e6ea", ORANGE], cmin=0, cmax=1),
        sheet(per_frame([[[at, at]] * 2 for at in thresholds]), spans, 2, [GREY, GREY], opacity=0.4, cmin=0, cmax=1),
        dots(x, y, heights, PATH, 3),
    ]
    drawn = sample_rows(data.y[window.rows], MOST_ROWS, seed=0).rows
    points, classes = window.points[:, drawn], data.y[window.rows[drawn]]
    for k, height in enumerate((-0.015, 1.015)):
        across, up = points[:, classes == k]
        edge = {"color": class_color(k), "size": 3, "line": {"color": "#30343c", "width": 1}}
        traces.append(dots(across, up, np.full(len(up), height), class_color(k), 3, marker=edge))
    axes = [*map(Axis, window.names, spans), Axis(f"P({class_label(data, 1)})", (-0.04, 1.04))]
    summary = "The probability surface, cut by the level plane of the threshold."
    return scene_panel("Probability surface", axes, traces, (-1.25, -1.3, 0.6), summary=summary, **more)


def loss_scene(surface: Surface, path: Floats, heights: Floats, losses: Floats) -> Panel:
    """`path` is in the plane, with the slice's `heights` and the true `losses` along it. Each point is a frame."""
    low, high = float(surface.values.min()), float(surface.values.max())
    lift = 0.015 * (high - low) or 0.01  # keeps the path from sinking into the sheet
    shade = relief_mark(surface.values, surface.spans).grid
    x, y, z = *path, heights + lift
    hover = {
        "customdata": losses,
        "hoverinfo": "text",
        "hovertemplate": "true loss J: %{customdata:.4g}<extra></extra>",
    }
    traces = [
        sheet(
            surface.values,
            surface.spans,
            len(surface.values),
            ["#12666b", RELIEF, "#a9d6d6", "#dfe9ea"],
            surfacecolor=shade,
        ),
        dots(x, y, z, PATH, 2, mode="lines", line={"color": PATH, "width": 6}, **hover),
        dots(per_frame(x[:, None]), per_frame(y[:, None]), per_frame(z[:, None]), PATH, 6),
    ]
    if surface.optimum is not None:
        traces.append(dots(surface.optimum[:1], surface.optimum[1:], [low + lift], GOLD, 4))
    axes = [*map(Axis, surface.axis_names, surface.spans), Axis("J", (low - lift, high + 3 * lift))]
    note = "Drag to turn it. The path is laid on the slice, and its hover gives the true loss."
    return scene_panel("The same surface in 3D", axes, traces, (1.3, -1.4, 1.1), note=note, summary=note)
