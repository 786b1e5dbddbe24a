"""The parts of a board: panels, headline numbers and the scrubber."""

import hashlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from logit_core.settings.kinds import Choice
from logit_core.settings.table import SETTINGS
from logit_ui.charts.marks import Mark, PerFrame


@dataclass(frozen=True)
class Axis:
    """Its range is given, never fitted to the marks, so that it stays still while they move."""

    title: str
    span: tuple[float, float]
    log: bool = False
    ticks: Mapping[float, str] | None = None  # by place; evenly spaced numbers by default
    format: str = ""  # a d3 format, such as ".0%"
    room: int = 0  # extra pixels for long tick labels


@dataclass(frozen=True)
class Picker:
    """A small menu on a board that changes a setting."""

    setting: str
    value: str
    options: Sequence[tuple[str, str]]  # the value as link text, and its label
    label: str
    obstacles: Mapping[str, str] = field(default_factory=dict)  # why an option is disabled


def picker(setting: str, value: str, obstacles: Mapping[str, str] | None = None) -> Picker:
    """The menu of a setting that is a choice."""
    entry = SETTINGS[setting]
    assert isinstance(entry.kind, Choice)
    return Picker(setting, value, list(entry.kind.labels.items()), entry.label, obstacles or {})


@dataclass(frozen=True)
class Panel:
    """Plotly draws the axes and any `traces`; the marks go on a canvas under it. All text is shown as typed,
    except inside `traces` and `layout`, where users' text must pass through `plain`.
    """

    title: str | PerFrame
    x: Axis | None = None  # without axes: a 3D scene, or only the message
    y: Axis | None = None
    marks: Sequence[Mark] = ()
    traces: Sequence[Mapping[str, Any]] = ()  # Plotly traces; slower than marks, so for 3D
    layout: Mapping[str, Any] = field(default_factory=dict)
    note: str | PerFrame = ""  # small print under the chart
    hint: str = ""  # what a click or a drag does, shown on hover
    message: str = ""  # why there is no chart
    summary: str | PerFrame = ""  # for screen readers; by default, its title, axes, legend and note
    pickers: Sequence[Picker] = ()
    equal_scales: bool = False
    zoom_key: str = ""  # zoom lasts while this and the axis titles stay the same
    lags: bool = False  # depends on the scrubbed setting but has no frames: dims until release
    brush: str = ""  # the color of a stroke under way, if dragging paints
    handles: Sequence[Sequence[float]] = ()  # two places on a line that can be dragged; one if it stays upright
    # Each returns the settings to adopt, if any.
    on_click: Callable[[float, float], Mapping[str, Any] | None] | None = None
    on_stroke: Callable[[list[list[float]]], Mapping[str, Any] | None] | None = None  # places along a drag
    on_drag: Callable[[list[list[float]]], Mapping[str, Any]] | None = None  # the handles' new places


@dataclass(frozen=True)
class Stat:
    label: str
    value: str | PerFrame
    help: str = ""


@dataclass(frozen=True)
class Scrub:
    """The scrubber's stops. With no labels it is a promise: the frames follow in a later part."""

    family: str  # the same for sweeps that differ only in where the thumb is
    title: str = ""
    labels: Sequence[str] = ()
    index: int = 0
    setting: str = ""  # adopted on release, if any
    values: Sequence[str] = ()  # at each stop, as link text
    picker: Picker | None = None
    locked: bool = False  # by an assignment
    also: Mapping[str, str] = field(default_factory=dict)  # settings adopted with the stop, as link text


def family_of(*parts: Hashable) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
