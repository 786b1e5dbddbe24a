"""The one way to use fewer rows than there are: a seeded, stratified sample, with weights that undo its bias."""

from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Bools, Floats, Ints

RARE_SHARE = 0.1  # a rare class has less than this share of the rows,
RARE_OF_EVEN = 0.5  # and less than this part of an even share, so that twenty equal classes are not rare
REWEIGHTED = "Rare-class rows are drawn more often, and weighted to their true share."


@dataclass(frozen=True, eq=False)
class Sample:
    rows: Ints  # places among the rows that it was drawn from, rising
    weights: Floats | None  # how many of those each row stands for; None if each counts once
    total: int
    rare_kept: int = 0
    rare_total: int = 0

    def note(self, verb: str, noun: str = "rows") -> str:
        """For a sample that is fitted or scored, such as “Fitted on a sample of 400 of the 900 training rows.”"""
        if len(self.rows) == self.total:
            return ""
        note = f"{verb} a sample of {len(self.rows):,} of the {self.total:,} {noun}."
        return f"{note} It has {self._rare_rows}, weighted to their true share." if self.rare_total else note

    @property
    def drawing_note(self) -> str:
        """For a sample that is only drawn, where no weight can undo the rare rows' larger share."""
        if len(self.rows) == self.total:
            return ""
        note = f"Drawing {len(self.rows):,} of {self.total:,} rows"
        return f"{note}, with {self._rare_rows}." if self.rare_total else f"{note}."

    @property
    def _rare_rows(self) -> str:
        kept = "all" if self.rare_kept == self.rare_total else f"{self.rare_kept:,} of the"
        return f"{kept} {self.rare_total:,} rare-class rows" if self.rare_total > 1 else "the one rare-class row"


def is_rare(counts: Ints | Floats) -> Bools:
    """For each class, given the rows of each."""
    return counts < counts.sum() * min(RARE_SHARE, RARE_OF_EVEN / np.count_nonzero(counts))


def sample_rows(y: Ints, most: int, seed: int, weights: Floats | None = None) -> Sample:
    """At most `most` of the rows whose classes are y. Under one seed, a smaller sample is part of a larger one.

    A rare class is drawn as if it had half an even share, until it runs out. `weights` are those that the rows
    have already, and each class keeps its sum of them.
    """
    if len(y) <= most:
        return Sample(np.arange(len(y)), weights, len(y))
    counts = np.bincount(y)
    rare = is_rare(counts)
    shares = np.where(rare, RARE_OF_EVEN / np.count_nonzero(counts), counts / len(y))
    rows = np.sort(stratified_order(y, seed, shares)[:most])
    own = np.ones(most) if weights is None else weights[rows]
    stands_for = np.bincount(y, weights)[y[rows]] / np.bincount(y[rows], own)[y[rows]]
    return Sample(rows, own * stands_for, len(y), int(rare[y[rows]].sum()), int(counts[rare].sum()))


def stratified_order(y: Ints, seed: int, shares: Floats | None = None) -> Ints:
    """The rows shuffled so that, however many are taken from the start, each class has its share and at least one.

    The shares are the classes' own, unless others are given.
    """
    counts = np.bincount(y)
    shuffled = np.random.default_rng([seed, 5]).permutation(len(y))
    by_class = shuffled[np.argsort(y[shuffled].astype(np.int16), kind="stable")]  # short integers sort far quicker
    # A class's n-th row takes its turn at time n / share.
    place_in_class = np.arange(len(y)) - (counts.cumsum() - counts).repeat(counts)
    turns = place_in_class / (counts if shares is None else shares).repeat(counts)
    return by_class[np.argsort(turns, kind="stable")]
