"""Parts of the window, found on a grid: their outlines, and where to write their names."""

import math

import numpy as np
from scipy.ndimage import distance_transform_cdt, maximum_filter, minimum_filter

from logit_core.arrays import Floats, Ints
from logit_core.studies.window import Grid, Window, grid_places

LAYER_CELLS = 130_000  # numbers in a grid, over all its layers
ROOMY = 0.035  # an area gets a name if it reaches this share of the window from its middle, every way


def grid_size(layers: int) -> int:
    return int(np.clip(math.sqrt(LAYER_CELLS / layers), 50, 140))


def as_grid(window: Window, layers: Floats, size: int) -> Grid:
    """From values at `grid_places`, shape (layers, places)."""
    return Grid(layers.reshape(1, len(layers), -1, size).clip(-1e30, 1e30).astype(np.float32), window.spans)


def coverage(margin: Floats, size: int) -> Floats:
    """How much of each grid cell has a positive margin, shape (rows up, columns across). Edges come out smooth."""
    values = margin.reshape(-1, size)
    step = sum(np.abs(np.gradient(values, axis=axis)) for axis in (0, 1) if values.shape[axis] > 1)
    # A margin may touch zero without crossing it, and that is no edge.
    least, most = minimum_filter(values > 0, 3), maximum_filter(values > 0, 3)
    return np.asarray(np.clip(0.5 + values / np.maximum(step, 1e-12), least, most), np.float32)


def middles(window: Window, areas: Ints, size: int) -> tuple[Ints, Floats]:
    """The innermost node of each area that has room for a name, roomiest first, and its place, shape (2, areas)."""
    plane = np.broadcast_to(areas.reshape(-1, size), (size, size))
    inner = np.zeros((size, size), bool)
    inner[1:-1, 1:-1] = (plane[:-2, 1:-1] == plane[2:, 1:-1]) & (plane[1:-1, :-2] == plane[1:-1, 2:])
    depth = distance_transform_cdt(inner).ravel()
    deepest_first = np.argsort(-depth, kind="stable")
    nodes = deepest_first[np.unique(plane.ravel()[deepest_first], return_index=True)[1]]
    nodes = nodes[np.argsort(-depth[nodes], kind="stable")]
    nodes = nodes[depth[nodes] >= ROOMY * size]
    # With one feature, the vertical axis is a probability.
    return nodes % len(areas), grid_places((*window.spans, (0.0, 1.0))[:2], size)[:, nodes]
