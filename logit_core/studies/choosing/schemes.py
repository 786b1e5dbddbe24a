"""One hold-out split against K folds: what each trains on, and how steady the setting is that each chooses."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from logit_core.arrays import Bools, Floats, Ints
from logit_core.data.sampling import stratified_order
from logit_core.data.split import Fold, Split, make_folds
from logit_core.metrics import METRICS
from logit_core.settings.model import Form
from logit_core.studies.candidates import LIVE_TOL, Candidate
from logit_core.studies.curves import Curve, folded_rows
from logit_core.studies.effort import affordable_repeats, affordable_rows
from logit_core.studies.problem import check_size
from logit_core.studies.validation import FoldedRows, FoldFit, Judging, fold_scores, over_folds
from logit_core.studies.window import Grid, Polynomials, Window, class_field

RESHUFFLES = 20
STEADIER_ERRORS = 1.64  # standard errors: one-sided, at 5%


@dataclass(frozen=True, eq=False)
class Folds:
    """The hold-out split first, then each fold."""

    rows: FoldedRows
    held_out: Bools  # (splits, rows)
    fields: list[Polynomials | Grid]
    scores: Floats
    faults: Ints
    notes: tuple[str, ...]


def _hold_out(order: Ints, split: Split) -> Fold:
    """The last rows are held out, in the share that the split keeps for validation."""
    cut = int(np.clip(round(len(order) * len(split.train) / len(split.development)), 1, len(order) - 1))
    return order[:cut], order[cut:]


def _reshuffled(rows: FoldedRows, split: Split, seed: int) -> Ints:
    return stratified_order(rows.y if split.stratify else np.zeros_like(rows.y), seed)


def fit_folds(split: Split, window: Window, form: Form, candidate: Candidate, judging: Judging) -> Folds:
    check_size(split.dataset, replace(form, degree=candidate.degree))
    rows, notes = folded_rows(split, judging.folds, affordable_rows(split.dataset, form, [candidate], judging.folds))
    order: Ints = np.arange(len(rows.y))
    if len(order) < len(split.development):  # a sample has no validation rows of its own
        order = _reshuffled(rows, split, split.seed)
    rows = replace(rows, folds=[_hold_out(order, split), *rows.folds])

    def judge(fit: FoldFit) -> tuple[Polynomials | Grid, float, int]:
        field = class_field(window, fit.design.expansion, fit.design.coding, fit.theta, len(rows.folds))
        return field, fit.measured(METRICS[judging.scoring].measure, judging.threshold)[0], fit.faults[0]

    fields, scores, faults = zip(*over_folds(rows, form, [candidate], judge, LIVE_TOL), strict=True)
    held_out = np.array([np.isin(np.arange(len(order)), held) for _, held in rows.folds])
    return Folds(rows, held_out, list(fields), np.array(scores), np.array(faults), notes)


@dataclass(frozen=True, eq=False)
class Choices:
    values: tuple[Any, ...]
    counts: Ints  # (hold-out and K-fold, values): how many reshuffles chose each
    reshuffles: int
    notes: tuple[str, ...]

    def span(self, scheme: int) -> tuple[Any, Any] | None:
        """The lowest and the highest value that a scheme chose."""
        chosen = np.flatnonzero(self.counts[scheme])
        return (self.values[chosen[0]], self.values[chosen[-1]]) if len(chosen) else None

    @property
    def agreement(self) -> Floats:
        """For each scheme, the share of reshuffles that made its most common choice."""
        return self.counts.max(axis=1) / self.reshuffles

    @property
    def steadier(self) -> int | None:
        """The scheme that agrees with itself more often, unless so few reshuffles could show that by luck."""
        shares = self.agreement
        error = float(np.sqrt(shares @ (1 - shares) / self.reshuffles))
        return int(shares.argmax()) if np.ptp(shares) > max(STEADIER_ERRORS * error, 1.5 / self.reshuffles) else None


def reshuffled_choices(
    split: Split, form: Form, base: Candidate, setting: str, values: tuple[Any, ...], judging: Judging
) -> Choices:
    """The same rows are dealt again and again, and each scheme picks its best value every time."""
    data, candidates, each_deal = split.dataset, base.over(setting, values), judging.folds + 1
    deals = affordable_repeats(data, form, candidates[-1], RESHUFFLES)
    rows, notes = folded_rows(split, judging.folds, affordable_rows(data, form, candidates, deals * each_deal))
    random, folds = np.random.default_rng([split.seed, 3]), []
    for seed in random.integers(2**31, size=deals).tolist():
        folds += [_hold_out(_reshuffled(rows, split, seed), split)]
        folds += make_folds(rows.y, judging.folds, seed, split.stratify)
    found = fold_scores(replace(rows, folds=folds), form, candidates, judging, tol=1e-4)
    counts = np.zeros((2, len(values)), int)
    for first in range(0, len(folds), each_deal):
        for scheme, own in enumerate([slice(first, first + 1), slice(first + 1, first + each_deal)]):
            best = Curve(setting, values, found.held_out[:, own], judging.scoring, (), faults=found.faults[:, own]).best
            if best is not None:
                counts[scheme, best] += 1
    return Choices(values, counts, deals, notes)
