"""What a panel can draw on its canvas. Places are in the axes' units, sizes in pixels.

Any field may be `PerFrame`, and then follows the scrubber with no trip to the server. A NaN place
draws nothing. A mark with a `label` gets a legend entry.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from logit_core.arrays import Floats
from logit_ui.charts.theme import FIELD_LEAD, FIELD_OPACITY, INK, MUTED, RELIEF


@dataclass(frozen=True)
class PerFrame:
    """One value for each frame of the scrubber: a list, or an array whose first axis is the frames."""

    frames: Any


def per_frame(values: Sequence[Any] | np.ndarray) -> Any:
    """`PerFrame`, or the plain value where there is just one."""
    return values[0] if len(values) == 1 else PerFrame(values)


Numbers = np.ndarray | Sequence[float] | PerFrame
Number = float | PerFrame
Color = str | PerFrame


@dataclass(frozen=True, kw_only=True)
class Mark:
    label: str | PerFrame = ""
    color: Color = INK
    opacity: Number = 1.0
    hidden: bool | PerFrame = False


@dataclass(frozen=True)
class Line(Mark):
    x: Numbers
    y: Numbers
    width: float = 2
    dash: Sequence[float] = ()
    upto: int | PerFrame | None = None  # draw only this many points
    halo: bool = False  # an outline in the paper's color, to stand out from a field
    tips: Mapping[str, Any] = field(default_factory=dict)  # shown on hover: per name, a value or one per point


@dataclass(frozen=True)
class Points(Mark):
    x: Numbers
    y: Numbers
    shape: str = "circle"  # square, triangle, diamond, down, plus, cross, star
    size: float = 4  # the radius
    style: str = "solid"  # "hollow" is filled with paper, and "ring" is not filled
    only: Numbers | None = None  # which points to draw
    tips: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Band(Mark):
    x: Numbers
    low: Numbers
    high: Numbers


@dataclass(frozen=True)
class Rule(Mark):
    """A line across the whole panel, at an x or at a y."""

    x: Number | None = None
    y: Number | None = None
    width: float = 1.5
    dash: Sequence[float] = (4, 3)


@dataclass(frozen=True)
class Segments(Mark):
    x: Numbers
    y: Numbers
    to_x: Numbers
    to_y: Numbers
    width: float = 2
    dash: Sequence[float] = ()
    arrows: bool = False


@dataclass(frozen=True)
class Boxes(Mark):
    """Bars, or the cells of a table."""

    x: Numbers
    y: Numbers
    to_x: Numbers
    to_y: Numbers
    colors: Sequence[str] | PerFrame | None = None  # one each, in place of `color`
    strengths: Numbers | None = None  # an opacity each
    tips: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Labels(Mark):
    x: Numbers
    y: Numbers
    texts: Sequence[str] | PerFrame
    size: float = 12
    align: str = "center"  # left, right
    shift: tuple[float, float] = (0, 0)  # right and down
    bold: bool = False


@dataclass(frozen=True)
class Table(Mark):
    """Text in rows and columns: the only mark of a panel without axes. Any cell may be `PerFrame`."""

    header: Sequence[str]
    rows: Sequence[Sequence[Any]] | PerFrame
    colors: Sequence[str] = ()  # a swatch before each row
    text_columns: int = 1  # so many are aligned left; the rest hold numbers


@dataclass(frozen=True)
class Field(Mark):
    """Class regions and their boundaries, from scores given as a polynomial or as a ready grid.

    One score is shaded by its sign, with the boundary at `level`. Of several, the largest wins.
    """

    coefficients: Floats | PerFrame | None = None  # (scores, powers of u, powers of v)
    center: Sequence[float] = (0, 0)
    gain: Sequence[float] = (1, 1)
    grid: Floats | PerFrame | None = None  # (scores, rows up, columns across)
    spans: Sequence[Sequence[float]] = ()  # of the grid
    level: Number = 0.0
    colors: Sequence[str] = ()  # a class each; none draws the boundary alone
    width: float = 2.2  # of the boundary; zero draws the shading alone
    dash: Sequence[float] = ()
    lead: float = FIELD_LEAD  # the lead at which the shading is deepest
    ramp: Floats = field(default_factory=lambda: FIELD_OPACITY)


@dataclass(frozen=True)
class Relief(Mark):
    """A smooth quantity on a grid: shaded from full at 0 to none at 1, with contour lines at `levels`."""

    grid: Floats | PerFrame  # (rows up, columns across), scaled to 0..1
    spans: Sequence[Sequence[float]]
    levels: Sequence[float] = ()
    color: Color = field(default=RELIEF, kw_only=True)
    line_color: str = MUTED
