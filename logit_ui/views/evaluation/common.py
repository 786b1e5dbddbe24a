"""The shared model's report, and the headline that keeps the baseline, or a rare class, in view."""

from logit_core.studies.explaining.report import Mistakes, Report, mistakes, report_on
from logit_core.wording import decimals, percent
from logit_ui.cache import cached
from logit_ui.charts.boundary import class_label
from logit_ui.charts.headline import rare_class_found, stat
from logit_ui.charts.panel import Stat
from logit_ui.lab import Lab


def report_of(lab: Lab, thresholds: tuple[float, ...] = ()) -> Report:
    return cached(report_on, lab.problem, lab.fit, thresholds or (lab.settings.view.threshold,))


def mistakes_of(lab: Lab) -> Mistakes:
    return cached(mistakes, lab.problem, lab.fit, lab.settings.view.threshold)


def beside_baseline(lab: Lab, report: Report, *more: str) -> list[Stat]:
    always = (
        f"The accuracy of always predicting {class_label(lab.dataset, report.majority)}, the commonest in training."
    )
    baseline = Stat("Majority baseline", percent(report.baseline["Accuracy"]), always)
    help = f"The share of validation rows predicted right. The baseline's is {baseline.value}."
    stats = [stat("Validation accuracy", report.scores["Accuracy"], percent, help), baseline]
    if (rare_class := lab.split.rare_class) is not None:
        stats = [rare_class_found(report.confusion, rare_class, lab.dataset.class_names), stats[0]]
    return stats + [
        stat(name, report.scores[name], decimals, f"The baseline's is {decimals(report.baseline[name])}.")
        for name in more
    ]
