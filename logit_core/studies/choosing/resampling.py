"""Other training sets that might have been: fresh draws of simulated data, or bootstrap samples of a table."""

from dataclasses import astuple, dataclass, replace

import numpy as np

from logit_core.arrays import Floats
from logit_core.data.generators import generate
from logit_core.data.split import Split
from logit_core.settings.data import DataSettings
from logit_core.studies.validation import FoldedRows

SCORED_ROWS = 1_000


@dataclass(frozen=True, eq=False)
class Resamples:
    rows: FoldedRows  # a fold for each; all are scored on the same rows
    fresh: bool
    note: str

    @property
    def scored(self) -> Floats:
        return self.rows.X[self.rows.folds[0][1]]


def resample(split: Split, recipe: DataSettings | None, count: int, most_rows: int) -> Resamples:
    """Training sets as large as the split's, within `most_rows`. `recipe` is how simulated data was made."""
    data, size = split.dataset, min(len(split.train), most_rows)
    fewer = f" (fewer than the {len(split.train):,} training rows)" * (size < len(split.train))
    if recipe:
        note = f"{count} fresh draws of {size:,} rows{fewer}, scored on {SCORED_ROWS:,} more."
        return Resamples(fresh_draws(recipe, count, size), True, note)
    drawn = np.random.default_rng([split.seed, 4]).choice(split.train, (count, size))
    held = split.validation[:SCORED_ROWS]
    used, places = np.unique(np.concatenate([drawn.ravel(), held]), return_inverse=True)
    folds = [(fit, places[drawn.size :]) for fit in places[: drawn.size].reshape(drawn.shape)]
    note = f"{count} bootstrap samples of {size:,} rows{fewer}, scored on {len(held):,} validation rows."
    return Resamples(FoldedRows(data.X[used], data.y[used], data.classes, folds, data.indicators), False, note)


def fresh_draws(recipe: DataSettings, count: int, size: int) -> FoldedRows:
    """From the same source under another seed, so that no row of the data set itself is among them."""
    data = generate(*astuple(replace(recipe, rows=SCORED_ROWS + count * size, seed=(recipe.seed + 2**31) % 2**32)))
    held, fits = np.arange(SCORED_ROWS), SCORED_ROWS + np.arange(count * size).reshape(count, size)
    return FoldedRows(data.X, data.y, data.classes, [(fit, held) for fit in fits], data.indicators)
