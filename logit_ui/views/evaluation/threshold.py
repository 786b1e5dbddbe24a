"""Every score that depends on the threshold, moving with it."""

import streamlit as st

from logit_core.studies.explaining.costs import Costs
from logit_core.studies.explaining.report import Report, criteria, suggestions
from logit_core.studies.explaining.significance import SIGNIFICANT
from logit_core.studies.reading import Advice, Reading
from logit_core.wording import counted, number, quoted
from logit_ui.board import Board
from logit_ui.charts.confusion import confusion_panel
from logit_ui.charts.headline import stat
from logit_ui.charts.judging import classes_panel, criteria_panel, histogram_panel, precision_recall_panel, scores_panel
from logit_ui.charts.roc import roc_panel
from logit_ui.charts.validation import nearest
from logit_ui.controls import control
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.scrubbing import Scrubbing
from logit_ui.unfinished import flagged
from logit_ui.views.evaluation.common import beside_baseline, report_of
from logit_ui.views.explaining import Maths, formulas, offer, tex

NEAR = 0.05  # a saving that is not worth a word, as a share of what the model can save at best

_SUGGESTIONS = {
    "cost": ("Cheapest", "The lowest total cost on the validation rows."),
    "youden": ("Youden", "The highest recall + specificity − 1 on the validation rows."),
    "f1": ("Best F1", "The highest F1 on the validation rows."),
}

EXPERIMENTS = (
    Experiment(
        "Be fooled by accuracy",
        "With 5% positives, accuracy is over 90% while most positives are missed. Lower τ to find them.",
        {"evaluation_view": "threshold", "rows": 2000, "noise": 0.7, "balance": 0.05},
    ),
    Experiment(
        "Price a lost email",
        "When blocking a real email costs 10 times as much as letting spam through, the cheapest τ is above 0.7.",
        {"evaluation_view": "threshold", "dataset": "spam", "false_positive_cost": 10.0},
    ),
)


def draw(lab: Lab) -> Maths:
    return _two_classes(lab) if lab.dataset.classes == 2 else _more_classes(lab)


def _two_classes(lab: Lab) -> Maths:
    scrubbing, data, settings = Scrubbing(lab, "threshold"), lab.dataset, lab.settings.explaining
    thresholds, scrub = scrubbing.values, scrubbing.scrub
    report = report_of(lab, thresholds)
    costs = Costs(report.confusion, settings.false_positive_cost, settings.false_negative_cost)
    curves = criteria(report, costs)
    best = suggestions(curves)
    columns = st.container(key="controls-row").columns(5, vertical_alignment="bottom")
    for column, name in zip(columns, ("false_positive_cost", "false_negative_cost"), strict=False):
        with column:
            control(name, typed=True)
    for column, (name, (label, meaning)) in zip(columns[2:], _SUGGESTIONS.items(), strict=True):
        with column:
            if name in best:
                at = thresholds[best[name]]
                offer(f"{label}: τ = {at:.2f}", {"threshold": at}, help=meaning, width="stretch", key=f"suggest:{name}")
            else:
                st.button(f"{label}: undefined", disabled=True, help="A class has no validation rows.", width="stretch")

    def adopt(at: float, _: float) -> dict[str, float]:
        return {"threshold": nearest(thresholds, at, log=False)}

    meaning = (
        f"Of the errors on the validation rows, at your prices. Never alarming costs {_price(costs.never)}, "
        f"and always alarming {_price(costs.always)}."
    )
    clicks = {"on_click": adopt, "hint": "Click to put τ here"}
    Board("threshold", ["histogram roc precision", "criteria confusion scores"], columns="1.15fr 1fr 1fr").send(
        {
            "histogram": histogram_panel(data, report, 1, **clicks),
            "roc": roc_panel(scrubbing.sweep.frames, data.class_names),
            "precision": precision_recall_panel(data, report),
            "criteria": criteria_panel(report, curves, best, **clicks),
            "confusion": confusion_panel(report.confusion, data.class_names),
            "scores": scores_panel(data, report),
        },
        scrub=scrub,
        stats=[*beside_baseline(lab, report, "Log loss"), stat("Total cost", costs.totals, _price, meaning)],
        reading=scrubbing.flagged([read_cost(report, costs, frame, best["cost"]) for frame in range(len(thresholds))]),
    )
    (tn, fp), (fn, tp) = report.confusion[scrub.index].tolist()
    now = {name: tex(values[scrub.index % len(values)], 3) for name, values in report.scores.items()}
    return formulas(
        (
            "**Precision** is how many alarms are real, **recall** how many positives are found, and **specificity** "
            "how many negatives are left alone.",
            rf"\text{{precision}} = \frac{{{tp}}}{{{tp} + {fp}}} = {now['Precision']}, \quad"
            rf"\text{{recall}} = \frac{{{tp}}}{{{tp} + {fn}}} = {now['Recall']}, \quad"
            rf"\text{{specificity}} = \frac{{{tn}}}{{{tn} + {fp}}} = {now['Specificity']}",
        ),
        (
            "**F1** is the harmonic mean of precision and recall. "
            "**Balanced accuracy** is the mean of recall and specificity.",
            rf"F_1 = \frac{{2 \cdot {tp}}}{{2 \cdot {tp} + {fp} + {fn}}} = {now['F1']}, \quad"
            rf"\text{{balanced accuracy}} = {now['Balanced accuracy']}",
        ),
        (
            "If the probabilities were exact, the **cheapest threshold** would follow from the costs alone.",
            rf"\tau^* = \frac{{c_{{FP}}}}{{c_{{FP}} + c_{{FN}}}} = {tex(costs.break_even, 3)}",
        ),
    )


def _more_classes(lab: Lab) -> Maths:
    data, report = lab.dataset, report_of(lab)
    counts = report.confusion[0]
    true, predicted, count = report.commonest_error
    names = data.class_names
    taken = f"{quoted(names[true], 20)} for {quoted(names[predicted], 20)}"
    worst = f"No error is commoner than taking {taken}: {counted(count, 'row')}."
    text = (
        f"{worst if count else 'Every validation row is right.'} The likeliest class is predicted: "
        f"no threshold applies."
    )
    Board("classes", ["confusion roc precision", "confusion scores classes"], columns="1.3fr 1fr 1fr").send(
        {
            "confusion": confusion_panel(report.confusion, names),
            "roc": roc_panel(lab.frames, names),
            "precision": precision_recall_panel(data, report),
            "scores": scores_panel(data, report),
            "classes": classes_panel(data, report),
        },
        stats=beside_baseline(lab, report, "Log loss", "Brier score"),
        reading=flagged(lab, _verdict(report, lab.split.rare_class, text)),
    )
    return formulas(
        (
            "Right predictions lie on the **diagonal** of the matrix C. "
            "A class's recall divides its entry there by its "
            "row, and its precision by its column.",
            rf"\text{{accuracy}} = \frac{{{counts.trace()}}}{{{counts.sum()}}}, \quad"
            r"\text{recall}_k = \frac{C_{kk}}{\sum_j C_{kj}}, \quad \text{precision}_k = \frac{C_{kk}}{\sum_j C_{jk}}",
        )
    )


def _price(cost: float) -> str:
    return number(cost, 6)


def read_cost(report: Report, costs: Costs, frame: int, cheapest: int) -> Reading:
    """One threshold, against the cheapest one and against the cheaper of always and never alarming."""
    (_, false), (missed, found) = report.confusion[frame].tolist()
    cost, lowest = costs.totals[[frame, cheapest]].tolist()
    baseline, rule = min(costs.never, costs.always), "never" if costs.never <= costs.always else "always"
    other = float(report.thresholds[cheapest])
    text = f"It finds {found:,} of {counted(found + missed, 'positive')}, with {counted(false, 'false alarm')}."
    if not baseline:
        return Reading("Nothing to weigh", f"{text} The validation rows hold only one class.", "neutral")
    rival = f"τ = {other:.2f} costs {_price(lowest)}, and " if lowest < cost else ""
    text += f" That costs {_price(cost)}; {rival}{rule} alarming {_price(baseline)}."
    advice = Advice(f"Use τ = {other:.2f}", {"threshold": other}) if lowest < min(cost, baseline) else None
    if cost >= baseline:
        return Reading(f"No cheaper than {rule} alarming", text, "warning", advice)
    is_near = cost - lowest <= NEAR * (baseline - lowest)
    if not is_near and costs.differ_clearly(frame, cheapest):
        return Reading("Another τ is cheaper", text, "warning", advice)
    if not is_near or not costs.differs_from_baseline(frame):
        return Reading("Too close to tell", text, "neutral")
    if missed > found:
        return Reading("Cheap, but misses most positives", text, "neutral")
    return Reading("Near the cheapest" if lowest < cost else "No τ is cheaper", text, "good")


def _verdict(report: Report, rare_class: int | None, text: str) -> Reading:
    if report.scores["Accuracy"][0] <= report.baseline["Accuracy"]:
        return Reading("No more accurate than the baseline", text, "warning")
    if rare_class is not None and report.by_class["Recall"][0, rare_class] < 0.5:
        return Reading("Misses most of the rare class", text, "warning")
    if report.baseline_p >= SIGNIFICANT:
        return Reading("May be no better than the baseline", text, "neutral")
    if not report.has_lower_loss:
        return Reading("More accurate, with a poor log loss", text, "neutral")
    return Reading("Beats the baseline", text, "good")
