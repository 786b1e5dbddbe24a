"""Every search on the same folds, seed and budget, over a landscape to replay them on."""

from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from logit_core.arrays import Floats, Ints, spread
from logit_core.data.split import Split
from logit_core.errors import InputError
from logit_core.metrics import METRICS
from logit_core.progress import each
from logit_core.settings.model import Form
from logit_core.studies.candidates import Fault
from logit_core.studies.choosing.searching.space import Landscape, Point, Space, scorer_for
from logit_core.studies.choosing.searching.strategies import SEARCHES, Belief, Ledger, Trial
from logit_core.studies.choosing.verdicts import Score
from logit_core.studies.effort import row_work
from logit_core.studies.validation import Judging
from logit_core.wording import counted

MOST_WORK = 3e10  # in the units of `row_work`: about half a minute


@dataclass(frozen=True, eq=False)
class Race:
    landscape: Landscape
    axes: tuple[int, ...]  # the one or two settings along which the landscape runs
    folds: int
    budget: int
    trials: dict[str, list[Trial]]  # by search
    beliefs: list[Belief]
    fold_scores: dict[Point, Floats]  # of each point that was tried on all folds

    def score(self, trial: Trial) -> Score:
        """Of a trial on all folds."""
        candidate = self.landscape.space.candidate(trial.point)
        return Score(candidate, self.fold_scores[trial.point], trial.fault, self.landscape.scoring)

    @property
    def faults(self) -> Ints:
        return np.array([trial.fault for trials in self.trials.values() for trial in trials])

    def leader(self, spent: int, *searches: str) -> Trial | None:
        """The best trial on all folds that these searches, or any, had made for that cost."""
        done = [
            trial
            for name in searches or self.trials
            for trial in self.trials[name]
            if trial.folds == self.folds and trial.spent <= spent
        ]
        best = self.landscape.space.best_of([trial.point for trial in done], np.array([trial.merit for trial in done]))
        return None if best is None else done[best]

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "search": SEARCHES[name].label,
                "trial": number,
                "cost so far": trial.spent,
                **self.landscape.space.settings(trial.point),
                "folds": trial.folds,
                METRICS[self.landscape.scoring].label: trial.score,
                "fault": Fault(trial.fault).name.lower(),
            }
            for name, trials in self.trials.items()
            for number, trial in enumerate(trials, 1)
        )


def run_searches(split: Split, form: Form, space: Space, judging: Judging, budget: int, seed: int) -> Race:
    if budget < judging.folds:
        raise InputError(f"A budget of {counted(budget, 'fit')} cannot pay for one trial on {judging.folds} folds.")
    axes, drawn = _slice_of(space)
    most_trials = min(space.size, len(SEARCHES) * budget // judging.folds)
    planned = drawn + space.points(spread(space.size, most_trials)) * (len(drawn) < space.size)
    scorer, notes = scorer_for(split, form, space, judging, planned)
    work = len(scorer.rows.y) * judging.folds * row_work(split.dataset, form, map(space.candidate, planned))
    if work > MOST_WORK:
        raise InputError(
            f"This search is too large: about {len(planned) * judging.folds:,} fits of these models are "
            f"{work / MOST_WORK:.1f} times the limit. Lower the budget, the folds, the highest degree or the "
            "step limit, or search fewer settings."
        )
    ledgers = {name: Ledger(scorer, budget, seed, drawn) for name in SEARCHES}
    # The landscape goes first: it is fitted along whole paths of α, and the searches then find much done.
    each(
        lambda name: SEARCHES[name].run(ledgers[name]) if name else scorer.score(drawn, judging.folds), ["", *SEARCHES]
    )
    full = {trial.point for ledger in ledgers.values() for trial in ledger.trials if trial.folds == judging.folds}
    return Race(
        Landscape(space, drawn, *scorer.score(drawn, judging.folds), judging.scoring, notes),
        axes,
        judging.folds,
        budget,
        {name: ledger.trials for name, ledger in ledgers.items()},
        [belief for ledger in ledgers.values() for belief in ledger.beliefs],
        {point: scorer.score([point], judging.folds)[0][0] for point in full},
    )


def _slice_of(space: Space) -> tuple[tuple[int, ...], list[Point]]:
    """The first two settings that vary, and their points with any other setting at its middle value.

    A real optimizer has no path to follow along α, so its landscape takes every third value.
    """
    axes = tuple(axis for axis, size in enumerate(space.shape) if size > 1)[:2] or (0,)
    stride = 3 if space.base.training else 1
    ranges = [
        range(stride // 2 * (size > 15), size, stride if size > 15 else 1) if axis in axes else [size // 2]
        for axis, size in enumerate(space.shape)
    ]
    return axes, list(product(*ranges))
