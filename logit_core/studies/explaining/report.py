"""One model judged on the validation rows: scores at every threshold, curves, calibration and mistakes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from logit_core import metrics
from logit_core.arrays import Floats, Ints, spread
from logit_core.metrics import Scored, ratio
from logit_core.solvers.run import Run
from logit_core.studies.baseline import majority_baseline
from logit_core.studies.explaining.costs import Costs
from logit_core.studies.explaining.inference import Z_95
from logit_core.studies.explaining.significance import SIGNIFICANT, binomial_p, paired_p
from logit_core.studies.problem import Problem

HISTOGRAM_BINS = 25
CALIBRATION_BINS = 10
CURVE_POINTS = 300
CLEAR_GAIN = 0.05  # as a share of the baseline's log loss
FAR_OFF = 0.05  # a bin's distance from the diagonal that matters

OF_PREDICTIONS: dict[str, Callable[[Scored], Floats]] = {
    "Accuracy": metrics.accuracy,
    "Balanced accuracy": metrics.balanced_accuracy,
    "Precision": metrics.precision,
    "Recall": metrics.recall,
    "Specificity": metrics.specificity,
    "F1": metrics.f1,
}
OF_PROBABILITIES: dict[str, Callable[[Scored], Floats]] = {
    "AUC": metrics.auc,
    "Average precision": metrics.average_precision,
    "Log loss": metrics.log_loss,
    "Brier score": metrics.brier,
}


@dataclass(frozen=True, eq=False)
class Report:
    thresholds: Floats
    scores: dict[str, Floats]  # one per threshold, or one for all
    baseline: dict[str, float]
    majority: int  # the class that the baseline always predicts
    confusion: Ints  # (thresholds, true class, predicted class)
    judged: Ints  # the classes that have curves
    by_class: dict[str, Floats]  # (thresholds or 1, judged classes)
    recall_precision: Floats  # (2, judged classes, points)
    histograms: Ints  # of a judged class's probability: (judged classes, other rows and its own, bins)

    @property
    def rows(self) -> int:
        return int(self.confusion[0].sum())

    @property
    def commonest_error(self) -> tuple[int, int, int]:
        """Its true class, its predicted class and its count."""
        errors = self.confusion[0] * (1 - np.eye(len(self.confusion[0]), dtype=int))
        return *divmod(int(errors.argmax()), len(errors)), int(errors.max())

    @property
    def baseline_p(self) -> float:
        """McNemar's p against always predicting the commonest class, at the first threshold."""
        counts, common = self.confusion[0], self.majority
        both = counts[common, common]
        return binomial_p(int(counts.trace() - both), int(counts[common].sum() - both))

    @property
    def has_lower_loss(self) -> bool:
        """Whether the log loss is under the baseline's by enough to matter."""
        return bool(self.scores["Log loss"][0] < (1 - CLEAR_GAIN) * self.baseline["Log loss"])

    @property
    def prevalence(self) -> Floats:
        return self.confusion[0].sum(axis=1)[self.judged] / self.rows


def report_on(problem: Problem, fit: Run, thresholds: tuple[float, ...]) -> Report:
    scored, baseline = problem.on_validation(fit.theta[None], np.array(thresholds)), majority_baseline(problem.split)
    measures, judged = OF_PREDICTIONS | OF_PROBABILITIES, scored.judged_classes
    false_rates, recalls = metrics.operating_points(scored)
    by_class = {
        "Precision": metrics.class_precisions(scored)[:, judged],
        "Recall": recalls,
        "Specificity": 1 - false_rates,
        "F1": metrics.class_f1s(scored)[:, judged],
        "AUC": metrics.class_aucs(scored),
    }
    curve = np.array(scored.recall_precision)[:, 0]
    histograms = [
        [np.histogram(p[own == side], HISTOGRAM_BINS, (0, 1))[0] for side in (False, True)]
        for p, own in zip(scored.probabilities[0], scored.belongs, strict=True)
    ]
    return Report(
        np.array(thresholds),
        {name: measure(scored) for name, measure in measures.items()},
        {name: float(measure(baseline)) for name, measure in measures.items()},
        int(baseline.predicted[0]),
        scored.confusion,
        judged,
        by_class,
        curve[..., spread(curve.shape[-1], CURVE_POINTS)],
        np.array(histograms),
    )


def criteria(report: Report, costs: Costs) -> dict[str, Floats]:
    """What a threshold can be chosen by, at each threshold. The cost is a share of the worst possible."""
    return {
        "youden": report.scores["Recall"] + report.scores["Specificity"] - 1,
        "f1": report.scores["F1"],
        "cost": costs.totals / (costs.always + costs.never),
    }


def suggestions(curves: dict[str, Floats]) -> dict[str, int]:
    """The best threshold by each criterion that is defined, as an index. Of equals, the middle one."""
    best = {}
    for name, values in curves.items():
        merit = -values if name == "cost" else values
        if not np.isnan(merit).all():
            equals = np.flatnonzero(merit >= np.nanmax(merit) - 1e-12)
            best[name] = int(equals[len(equals) // 2])
    return best


@dataclass(frozen=True, eq=False)
class Calibration:
    """Each array has shape (judged classes, bins), with NaN for an empty bin."""

    rows: Ints
    predicted: Floats
    observed: Floats
    low: Floats  # Wilson's 95% interval for what was observed
    high: Floats
    confidence: float  # the mean probability of the most probable class
    hit_rate: float  # how often that class is the true one
    hit_error: float  # the standard error of that rate, were the probabilities exact

    @property
    def error(self) -> float:
        """The mean distance from the diagonal, by rows: the expected calibration error."""
        return float(np.nansum(self.rows * np.abs(self.predicted - self.observed)) / self.rows.sum())

    @property
    def stray_bin(self) -> tuple[int, int] | None:
        """The judged class and the bin that lie most surely off the diagonal, if luck cannot explain it."""
        hits = np.nan_to_num(self.observed * self.rows).round().astype(int)
        chances = {
            (k, at): binomial_p(hits[k, at], self.rows[k, at] - hits[k, at], self.predicted[k, at])
            for k, at in np.argwhere(np.abs(self.predicted - self.observed) > FAR_OFF).tolist()
        }
        worst = min(chances, key=chances.__getitem__, default=None)
        # Any of the bins could have strayed, so each must clear a higher bar.
        return worst if worst and chances[worst] < SIGNIFICANT / np.count_nonzero(self.rows) else None


def calibration(problem: Problem, fit: Run) -> Calibration:
    scored = problem.on_validation(fit.theta)
    bins = np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1].searchsorted(scored.probabilities)

    def totals(values: np.ndarray) -> np.ndarray:
        return np.array([np.bincount(at, own, CALIBRATION_BINS) for at, own in zip(bins, values, strict=True)])

    rows = totals(np.ones(bins.shape)).astype(int)
    observed, pull = ratio(totals(scored.belongs), rows), ratio(np.array(Z_95**2), rows)
    middle = (observed + pull / 2) / (1 + pull)
    half = np.sqrt(pull * observed * (1 - observed) + pull**2 / 4) / (1 + pull)
    top = np.exp(scored.log_probabilities.max(axis=0))
    hit_rate = float((scored.log_probabilities.argmax(axis=0) == scored.y).mean())
    hit_error = float(np.sqrt((top * (1 - top)).sum()) / len(top))
    predicted = ratio(totals(scored.probabilities), rows)
    return Calibration(rows, predicted, observed, middle - half, middle + half, float(top.mean()), hit_rate, hit_error)


@dataclass(frozen=True, eq=False)
class Mistakes:
    """The validation rows predicted wrong, the largest loss first."""

    rows: Ints  # of the data set
    predicted: Ints
    losses: Floats
    all_losses: Floats  # of every validation row, in the split's order

    @property
    def probabilities(self) -> Floats:
        """Given to the true class."""
        return np.exp(-self.losses)

    def table(self, problem: Problem) -> pd.DataFrame:
        data = problem.dataset
        names = np.array(data.class_names)
        facts = {
            "row": data.row_numbers(self.rows),
            "true class": names[data.y[self.rows]],
            "predicted class": names[self.predicted],
            "probability of the true class": self.probabilities,
            "loss": self.losses,
        }
        return pd.concat([pd.DataFrame(facts), pd.DataFrame(data.X[self.rows], columns=data.feature_names)], axis=1)


def mistakes(problem: Problem, fit: Run, threshold: float) -> Mistakes:
    scored = problem.on_validation(fit.theta, threshold)
    losses, wrong = scored.row_losses, np.flatnonzero(scored.predicted != scored.y)
    wrong = wrong[np.argsort(-losses[wrong], kind="stable")]
    return Mistakes(problem.split.validation[wrong], scored.predicted[wrong], losses[wrong], losses)


def disagreement(first: Mistakes, second: Mistakes) -> tuple[int, int, float]:
    """The rows that only the first model gets right, those that only the second does, and McNemar's exact p."""
    wins, losses = len(np.setdiff1d(second.rows, first.rows)), len(np.setdiff1d(first.rows, second.rows))
    return wins, losses, binomial_p(wins, losses)


def loss_difference(first: Mistakes, second: Mistakes) -> tuple[float, float]:
    """The first model's log loss less the second's, and the p of the paired t-test."""
    differences = first.all_losses - second.all_losses
    return float(differences.mean()), paired_p(differences)
