"""Other training sets that might have been: fresh draws of simulated data, or bootstrap samples of a table."""

from dataclasses import astuple, dataclass, replace

import numpy as np

from logit_core.arrays import Floats
from logit_core.data.dataset import Dataset
from logit_core.data.generators import generate
from logit_core.data.sampling import REWEIGHTED, is_rare, sample_rows
from logit_core.data.split import Split
from logit_core.settings.data import DataSettings
from logit_core.studies.validation import FoldedRows

SCORED_ROWS = 1_000
POOL_ROWS = 20_000  # drawn afresh to find enough rows of a rare class


@dataclass(frozen=True, eq=False)
class Resamples:
    rows: FoldedRows  # a fold for each; all are scored on the same rows
    fresh: bool
    note: str

    @property
    def scored(self) -> Floats:
        return self.rows.X[self.rows.folds[0][1]]

    @property
    def scored_weights(self) -> Floats | None:
        return self.rows.weights_of(self.rows.folds[0][1])


def resample(split: Split, recipe: DataSettings | None, count: int, most_rows: int) -> Resamples:
    """Training sets as large as the split's, within `most_rows`. `recipe` is how simulated data was made."""
    data, size = split.dataset, min(len(split.train), most_rows)
    fewer = f" (fewer than the {len(split.train):,} training rows)" if size < len(split.train) else ""
    if recipe:
        rows = fresh_draws(split, recipe, count, size, len(split.train))
        note = f"{count} fresh draws of {size:,} rows{fewer}, scored on {SCORED_ROWS:,} more."
    else:
        rows = _bootstrap(split, count, size)
        note = (
            f"{count} bootstrap samples of {size:,} rows{fewer}, scored on {len(rows.folds[0][1]):,} validation rows."
        )
    if rows.weights is not None and _has_rare_class(data):
        note = f"{note} {REWEIGHTED}"
    return Resamples(rows, recipe is not None, note)


def _bootstrap(split: Split, count: int, size: int) -> FoldedRows:
    data, y = split.dataset, split.dataset.y
    fitted = sample_rows(y[split.train], size, split.seed)
    scored = sample_rows(y[split.validation], SCORED_ROWS, split.seed)
    held, weights, chances = split.validation[scored.rows], np.ones(len(y)), None
    if fitted.weights is not None:
        # Any training row may be drawn, and each class as often as the sampler drew it.
        by_class = np.ones(data.classes)
        by_class[y[split.train[fitted.rows]]] = fitted.weights
        weights[split.train] = by_class[y[split.train]]
        chances = 1 / (size * weights[split.train])
    if scored.weights is not None:
        weights[held] = scored.weights
    drawn = np.random.default_rng([split.seed, 4]).choice(split.train, (count, size), p=chances)
    used, places = np.unique(np.concatenate([drawn.ravel(), held]), return_inverse=True)
    folds = [(fit, places[drawn.size :]) for fit in places[: drawn.size].reshape(drawn.shape)]
    own = replace(split, weights=weights).weights_of(used)
    return FoldedRows(data.X[used], y[used], data.classes, folds, data.indicators, own)


def fresh_draws(split: Split, recipe: DataSettings, count: int, size: int, stands_for: int) -> FoldedRows:
    """From the same source under another seed, so that no row of the data set itself is among them.

    With a rare class, the scored rows are a sample of a larger draw, and each training set of up to `stands_for` rows.
    """
    sizes = [SCORED_ROWS, *[size] * count]
    pools = [POOL_ROWS, *[min(stands_for, POOL_ROWS)] * count] if _has_rare_class(split.dataset) else sizes
    data = generate(*astuple(replace(recipe, rows=sum(pools), seed=(recipe.seed + 2**31) % 2**32)))
    kept, weights = [], []
    for pool, most in zip(np.split(np.arange(sum(pools)), np.cumsum(pools)[:-1]), sizes, strict=True):
        sample = sample_rows(data.y[pool], most, split.seed)
        kept.append(pool[sample.rows])
        weights.append(np.ones(most) if sample.weights is None else sample.weights)
    held, fits = np.arange(SCORED_ROWS), SCORED_ROWS + np.arange(count * size).reshape(count, size)
    rows, own = np.concatenate(kept), None if pools == sizes else np.concatenate(weights)
    return FoldedRows(data.X[rows], data.y[rows], data.classes, [(fit, held) for fit in fits], data.indicators, own)


def _has_rare_class(data: Dataset) -> bool:
    return bool(is_rare(np.bincount(data.y, minlength=data.classes)).any())
