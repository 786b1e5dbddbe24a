"""Whether a difference between two ways of predicting the same rows is more than luck."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import bdtr, stdtr

from logit_core.arrays import Bools, Floats
from logit_core.metrics import ratio

SIGNIFICANT = 0.05
SWAPS = 4000


def binomial_p(hits: int, misses: int, chance: float = 0.5) -> float:
    """The exact two-sided p of so many hits, if each try hits by this chance. At ½ it is McNemar's test."""
    tries = hits + misses
    return min(1.0, 2 * float(min(bdtr(hits, tries, chance), bdtr(misses, tries, 1 - chance))))


def paired_p(differences: Floats) -> float:
    """The two-sided p of the paired t-test."""
    rows = len(differences)
    if rows < 2 or not differences.any():
        return 1.0
    error = max(float(differences.std(ddof=1)) / np.sqrt(rows), 1e-150)
    return float(2 * stdtr(rows - 1, -abs(differences.mean()) / error))


def f1_difference_p(true: Bools, first: Bools, second: Bools) -> float:
    """The two-sided p of a difference in F1, from swapping the two answers of each row at random."""
    sides, differ = np.array([true, ~true]), first != second
    agreed, disputed, by_first = ((sides & rows).sum(axis=1) for rows in (first & second, differ, first & differ))
    # The rows as they are, then each random swap: the disputed true and false alarms that go to the first.
    drawn = np.vstack([by_first, np.random.default_rng(0).binomial(disputed, 0.5, (SWAPS, 2))])
    alarms = agreed + np.array([drawn, disputed - drawn])
    f1s = np.nan_to_num(ratio(2 * alarms[..., 0], true.sum() + alarms.sum(axis=-1)))
    gaps = np.abs(f1s[0] - f1s[1])
    return float((gaps >= gaps[0] - 1e-12).mean())


@dataclass(frozen=True)
class Standings:
    ranked: list[str]  # by the rows that each gets right, the most first
    behind: list[str]  # those that trail the first by more than luck


def standings(right: Mapping[str, Bools]) -> Standings:
    """From the rows that each method gets right. Any pair could differ by luck, so each must clear a higher bar."""
    ranked = sorted(right, key=lambda name: -right[name].sum())
    best, pairs = right[ranked[0]], len(ranked) * (len(ranked) - 1) // 2

    def is_behind(own: Bools) -> bool:
        return binomial_p(int((best & ~own).sum()), int((own & ~best).sum())) < SIGNIFICANT / pairs

    return Standings(ranked, [name for name in ranked[1:] if is_behind(right[name])])
