"""When one model's held-out score counts as better than another's, or than guessing."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Floats
from logit_core.data.split import Split
from logit_core.metrics import METRICS, mean_of_defined
from logit_core.studies.baseline import majority_baseline
from logit_core.studies.candidates import Candidate
from logit_core.studies.curves import TIE, Curve, merit_of, standard_error
from logit_core.studies.diagnosis import CLEAR_GAIN, LEAST_SIGNAL
from logit_core.wording import number

CLEAR_SHARE = 0.02  # a difference that matters in a score from 0 to 1, such as accuracy
_NAMES = {"degree": "degree ", "alpha": "α = ", "learning_rate": "η = ", "batch_size": "batch ", "max_steps": "steps "}


def setting_at(setting: str, value: float) -> str:
    return _NAMES[setting] + number(value, 4)


def metric_name(scoring: str) -> str:
    """As it reads inside a sentence."""
    label = METRICS[scoring].label
    return label if label.isupper() or label == "F1" else label.lower()


def clear_gain(scoring: str) -> float:
    """The least difference in this score that is worth acting on. In log loss it is the Playground's."""
    return CLEAR_GAIN if scoring == "neg_log_loss" else CLEAR_SHARE


def baseline_score(split: Split, scoring: str) -> float:
    """The best that a model which ignores the features scores on the training and validation rows."""
    guess = majority_baseline(replace(split, train=split.development, validation=split.development))
    metric = METRICS[scoring]
    # F1 is highest for calling every row positive, which a threshold near zero does.
    scores = [float(metric.measure(replace(guess, threshold=threshold))) for threshold in (0.5, 1e-12)]
    return max(scores, key=lambda score: np.nan_to_num(metric.sign * score, nan=-np.inf))


@dataclass(frozen=True, eq=False)
class Score:
    """One model's held-out scores, in the metric's own sign."""

    candidate: Candidate
    folds: Floats
    fault: int
    scoring: str

    @property
    def mean(self) -> float:
        return float(mean_of_defined(self.folds))

    @property
    def error(self) -> float:
        return float(standard_error(self.folds))

    @property
    def merit(self) -> float:
        return float(merit_of(np.array(self.mean), np.array(self.fault), self.scoring))

    def ties(self, other: "Score") -> bool:
        return abs(self.merit - other.merit) <= TIE

    def is_within_one_error_of(self, best: "Score") -> bool:
        return self.merit >= best.merit - best.error - TIE

    def is_far_behind(self, best: "Score") -> bool:
        return best.merit - self.merit > clear_gain(self.scoring)

    def clearly_beats(self, other: "Score") -> bool:
        """By enough to matter, and by more than the folds disagree about it. Both must be of the same folds."""
        error = float(standard_error(self.folds - other.folds))
        return other.is_far_behind(self) and self.merit - other.merit > error

    def beats_baseline(self, baseline: float) -> bool:
        return self.merit - METRICS[self.scoring].sign * baseline > LEAST_SIGNAL

    def clearly_beats_baseline(self, baseline: float) -> bool:
        return self.beats_baseline(baseline) and abs(self.mean - baseline) > self.error


def scores_along(curve: Curve, base: Candidate) -> list[Score]:
    parts = zip(base.over(curve.setting, curve.values), curve.scores, curve.fault.tolist(), strict=True)
    return [Score(candidate, folds, fault, curve.scoring) for candidate, folds, fault in parts]


def best_of(scores: Iterable[Score]) -> Score | None:
    """The best that is sound, if any. A tie goes to the first."""
    sound = [score for score in scores if np.isfinite(score.merit)]
    top = max((score.merit for score in sound), default=0)
    return next((score for score in sound if score.merit >= top - TIE), None)
