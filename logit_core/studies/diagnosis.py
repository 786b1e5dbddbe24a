"""Whether an optimum underfits, overfits or fits well, found by holding it against other degrees and α.

docs/maths.md gives the rule in words, and the benchmark holds it against fresh rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from scipy.special import entr

from logit_core.arrays import Floats
from logit_core.data.dataset import Dataset
from logit_core.data.split import Split
from logit_core.limits import MAX_CELLS
from logit_core.metrics import log_loss, mean_of_defined
from logit_core.models.monomials import count_terms
from logit_core.settings.model import Form, Penalty, log_stops
from logit_core.studies.baseline import majority_baseline
from logit_core.studies.candidates import LIVE_TOL, Candidate, form_for, solve
from logit_core.studies.curves import folded_rows
from logit_core.studies.effort import affordable_rows, count_weights, row_work, stops_of
from logit_core.studies.problem import judged_loss, prepare
from logit_core.studies.validation import over_folds

USUAL_DEGREES, HIGHER_DEGREES = (1, 2, 3, 5), (7, 9)
RIVAL_ALPHAS = log_stops(1e-5, 1, (1,))
MOST_RIVAL_WEIGHTS = 110
# With more rows the validation rows alone are evidence enough, and with more work the folds would take too long.
MOST_FOLDED_ROWS, MOST_FOLDED_WORK = 2_000, 1e9

# All in log loss.
CLEAR_GAIN = 0.04  # by a rival, for it to be recommended
LARGEST_RISK = 0.08  # of a good fit: the most that it may plausibly lose to the best rival
LEAST_SIGNAL = 0.01  # the lead over the baseline that counts as one
SMALL_LOSS = 0.015  # what a simpler recommendation may give up against the best
FEWEST_ROWS = 50  # for a fit to be called good


class Verdict(Enum):
    GOOD = auto()
    UNDERFITTING = auto()
    OVERFITTING = auto()
    NO_SIGNAL = auto()  # no model tried is clearly better than the baseline
    UNCLEAR = auto()


@dataclass(frozen=True, eq=False)
class Trial:
    """One optimum's log losses. Under balanced class weights, each class counts the same in them."""

    candidate: Candidate
    training: float
    validation: float
    folds: Floats | None  # None where the rows are not cross-validated

    @property
    def held_out(self) -> float:
        """The best single estimate of its loss on new rows."""
        return self.validation if self.folds is None else float(mean_of_defined(self.folds))


@dataclass(frozen=True, eq=False)
class Diagnosis:
    verdict: Verdict
    own: Trial
    rival: Trial  # the one to switch to, if the verdict calls for a change; otherwise the best
    baseline: float  # the held-out loss of a model that ignores the features
    is_far_ahead: bool = False  # of the baseline: by so much that no luck in these rows explains it


def path_of(data: Dataset, form: Form, model: Candidate) -> tuple[Candidate, ...]:
    """The same degree and kind of penalty at each rival α. Where there is no penalty, it is L2."""
    penalty = Penalty(model.penalty.penalty, l1_ratio=model.penalty.l1_ratio) if model.penalty.l1_share else Penalty()
    return Candidate(model.degree, penalty).over("alpha", stops_of("alpha", data, form, model.degree, RIVAL_ALPHAS))


def _grid(data: Dataset, form: Form, degrees: Sequence[int]) -> list[Candidate]:
    """L2 at each rival α, for those of the degrees that add terms and can be afforded."""

    def is_affordable(degree: int) -> bool:
        terms = count_terms(data.indicators, degree)
        is_small = count_weights(data, form, degree) <= MOST_RIVAL_WEIGHTS and terms * len(data.y) <= MAX_CELLS
        return degree == 1 or (is_small and terms > count_terms(data.indicators, degree - 1))

    paths = (path_of(data, form, Candidate(degree, Penalty())) for degree in filter(is_affordable, degrees))
    return [candidate for path in paths for candidate in path]


def grid_trials(split: Split, form: Form, folds: int) -> list[Trial]:
    """The rivals of every model on these rows. A higher degree is tried while the last one still gained."""
    trials = trials_of(split, form, _grid(split.dataset, form, USUAL_DEGREES), folds)
    for degree in HIGHER_DEGREES:
        candidates, highest = _grid(split.dataset, form, [degree]), trials[-1].candidate.degree
        best_below = min((trial.held_out for trial in trials if trial.candidate.degree < highest), default=np.inf)
        if not candidates or min(trial.held_out for trial in trials) > best_below - SMALL_LOSS:
            break
        trials += trials_of(split, form, candidates, folds)
    return trials


def folds_for(split: Split, form: Form, model: Candidate, wanted: int) -> int:
    """How many folds to judge on: as many as the cross-validation curve has, or none."""
    data, rows = split.dataset, len(split.development)
    work = rows * wanted * row_work(data, form, [*_grid(data, form, USUAL_DEGREES), *path_of(data, form, model)])
    counts = np.bincount(data.y[split.development])
    can_be_folded = rows >= wanted and counts[counts > 0].min() >= (2 if split.stratify else wanted)
    return wanted if can_be_folded and rows <= MOST_FOLDED_ROWS and work <= MOST_FOLDED_WORK else 0


def fold_losses(split: Split, form: Form, candidates: Sequence[Candidate], folds: int) -> Sequence[Floats | None]:
    if not folds:
        return [None] * len(candidates)
    rows = folded_rows(split, folds)[0]
    by_fold = over_folds(rows, form, candidates, lambda fit: fit.measured(lambda s: judged_loss(s, form)), LIVE_TOL)
    return list(np.transpose(by_fold))


def trials_of(split: Split, form: Form, candidates: Sequence[Candidate], folds: int) -> list[Trial]:
    problem = prepare(split.sampled(affordable_rows(split.dataset, form, candidates, 3)), form_for(form, candidates))
    thetas = solve(problem.design.unpenalized, candidates, split.dataset.indicators)[0][:, 0]
    training, validation = (
        judged_loss(on(thetas), form).tolist() for on in (problem.on_training, problem.on_validation)
    )
    return list(map(Trial, candidates, training, validation, fold_losses(split, form, candidates, folds)))


def baseline_trial(split: Split, form: Form, folds: int) -> Trial:
    data, nothing = split.dataset, Candidate(0, Penalty("none"))
    shares = np.bincount(data.y[split.development]) / len(split.development)
    if form.class_weight != "none":
        loss = validation = float(np.log(np.count_nonzero(shares)))
    else:
        loss, validation = float(entr(shares).sum()), float(log_loss(majority_baseline(split)))
    return Trial(nothing, loss, validation, np.full(folds, loss) if folds else None)


def diagnose(own: Trial, rivals: Sequence[Trial], baseline: Trial, split: Split) -> Diagnosis:
    validation_rows = len(split.validation)

    def lead(trial: Trial, over: Trial) -> tuple[float, float]:
        """By how much a trial is better on held-out rows, and the standard error of that."""
        gain = over.held_out - trial.held_out
        if trial.folds is None or over.folds is None:
            # The variance of a log likelihood ratio is about twice its mean.
            return gain, float(np.sqrt(2 * abs(gain) / validation_rows))
        return gain, _standard_error(over.folds - trial.folds)

    def beats_baseline(trial: Trial) -> bool:
        return baseline.held_out - trial.held_out > LEAST_SIGNAL and trial.validation < baseline.validation

    def is_clearly_better(trial: Trial) -> bool:
        gain, error = lead(trial, own)
        return gain > max(CLEAR_GAIN, error)

    best = min(rivals, key=_cautious_loss)
    gain, error = lead(best, own)
    # A model that is much better on its own rows than on others is also likelier to have been lucky on those.
    optimism = max(0.0, own.held_out - own.training)
    risk = (gain + own.validation - best.validation) / 2 + error + optimism / 2

    if is_clearly_better(best):
        about_as_good = [trial for trial in rivals if _cautious_loss(trial) <= _cautious_loss(best) + SMALL_LOSS]
        rival = min(filter(is_clearly_better, about_as_good), key=lambda trial: _size_of_change(own, trial))
        return Diagnosis(_direction(own, rival), own, rival, baseline.held_out)
    if risk <= LARGEST_RISK and beats_baseline(own) and len(split.development) >= FEWEST_ROWS:
        verdict = Verdict.GOOD
    elif baseline.held_out - min(best.held_out, own.held_out) <= 2 * LEAST_SIGNAL:
        verdict = Verdict.NO_SIGNAL
    else:
        verdict = Verdict.UNCLEAR
    over_baseline, doubt = lead(own, baseline)
    return Diagnosis(verdict, own, best, baseline.held_out, is_far_ahead=over_baseline > 4 * doubt + 2 * optimism)


def _standard_error(values: Floats) -> float:
    return float(np.std(values, ddof=1) / np.sqrt(len(values)))


def _cautious_loss(trial: Trial) -> float:
    """Of many rivals, an erratic one is likely to look best by luck."""
    return trial.held_out + (0 if trial.folds is None else _standard_error(trial.folds) / 2)


def _differs_only_in_alpha(trial: Trial, own: Trial) -> bool:
    one, other = trial.candidate, own.candidate
    return one.degree == other.degree and one.penalty.l1_share == other.penalty.l1_share


def _size_of_change(own: Trial, rival: Trial) -> tuple[bool, int, float]:
    """Sorts a change of α alone first, then the lowest degree, then the best α."""
    return not _differs_only_in_alpha(rival, own), rival.candidate.degree, _cautious_loss(rival)


def _direction(own: Trial, rival: Trial) -> Verdict:
    """A model that is worse on new rows overfits if it follows its training rows more closely than the rival."""
    if _differs_only_in_alpha(rival, own):
        overfits = own.candidate.penalty.strength < rival.candidate.penalty.strength
    else:
        overfits = own.training < rival.training
    return Verdict.OVERFITTING if overfits else Verdict.UNDERFITTING
