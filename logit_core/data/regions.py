"""Simulated multi-label data: each label is a disc in the plane, and the discs overlap."""

from string import ascii_uppercase

import numpy as np
import pandas as pd

from logit_core.data.generators import mislabeled

DEPENDENCES = {"independent": "Independent", "correlated": "Correlated", "exclusive": "Mutually exclusive"}
MOST_REGIONS = 8
RADIUS = 2.0


class Regions:
    label = "Regions (multi-label)"
    teaches = "Overlapping discs, one for each label: a row can have none, one or several."


REGIONS = {"regions": Regions}


def regions_table(rows: int, noise: float, label_noise: float, seed: int, dependence: str, count: int) -> pd.DataFrame:
    """Two features, then a 0/1 column for each label. The draws depend on the seed alone."""
    places, blurs = np.random.default_rng(seed).spawn(2)
    X, errors = places.uniform(-3, 3, (rows, 2)), blurs.normal(size=(rows, MOST_REGIONS))
    correlated = dependence == "correlated"
    centers = (0.45 if correlated else 1.25) * np.exp(2j * np.pi * (np.arange(count) / count + 1 / 4))
    distances = np.abs((X[:, 0] + 1j * X[:, 1])[:, None] - centers)
    depths = RADIUS - distances + noise * errors[:, : 1 if correlated else count]
    inside = depths > 0
    if dependence == "exclusive":
        inside &= depths == depths.max(axis=1, keepdims=True)
    labels = mislabeled(inside.ravel().astype(int), label_noise, 2, seed).reshape(inside.shape)
    return pd.DataFrame({"x₁": X[:, 0], "x₂": X[:, 1], **dict(zip(ascii_uppercase, labels.T, strict=False))})
