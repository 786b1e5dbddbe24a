"""Whether the probabilities mean what they say."""

from dataclasses import replace

from logit_core.data.dataset import Dataset
from logit_core.studies.explaining.report import OF_PROBABILITIES, Calibration, Report, calibration
from logit_core.studies.reading import Reading
from logit_core.wording import counted, decimals, percent
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.boundary import class_label
from logit_ui.charts.judging import calibration_panel, histogram_panel, moving
from logit_ui.charts.marks import Table
from logit_ui.charts.panel import Panel
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.unfinished import flagged
from logit_ui.views.evaluation.common import beside_baseline, report_of
from logit_ui.views.explaining import Maths, focus, focus_pickers, formulas, tex

NOTICEABLE = 0.02  # between confidence and the rate of being right
VAGUE = 0.05  # with a wider margin of error than this, no model is called honest

_MANY_ROWS = {"evaluation_view": "calibration", "noise": 0.45, "rows": 3000}
EXPERIMENTS = (
    Experiment(
        "Make it timid",
        "A strong penalty pulls the probabilities toward ½, so the model is right more often than it claims.",
        {**_MANY_ROWS, "alpha": 1.0},
    ),
    Experiment(
        "Make it brash",
        "Degree 10 with almost no penalty on 120 training rows claims more certainty than it has.",
        {**_MANY_ROWS, "rows": 200, "degree": 10, "alpha": 1e-6},
    ),
    Experiment(
        "Make it honest", "With 1,800 training rows and a light penalty, the curve follows the diagonal.", _MANY_ROWS
    ),
)


def draw(lab: Lab) -> Maths:
    data, report, k = lab.dataset, report_of(lab), focus(lab)
    curve = cached(calibration, lab.problem, lab.fit)
    rows = [[name, moving(report.scores[name]), decimals(report.baseline[name])] for name in OF_PROBABILITIES]
    rows.append(["Calibration error", decimals(curve.error), ""])
    note = "The baseline gives every row the classes' shares in training. For the last three, lower is better."
    panel = calibration_panel(data, curve, report.judged.tolist(), k)
    Board("calibration", ["calibration histogram", "calibration scores"], columns="1.3fr 1fr").send(
        {
            "calibration": replace(panel, pickers=focus_pickers(lab)),
            "histogram": histogram_panel(data, report, k),
            "scores": Panel("Scores that need no threshold", marks=[Table(["", "Model", "Baseline"], rows)], note=note),
        },
        stats=beside_baseline(lab, report, "Log loss", "Brier score"),
        reading=flagged(lab, _read(data, report, curve)),
    )
    squares = r"(p_i - y_i)^2" if data.classes == 2 else r"\sum_k (p_{ik} - y_{ik})^2"
    return formulas(
        (
            "Both scores are lowest, on average, for the **true probabilities**. "
            "Log loss punishes a sure mistake far harder.",
            rf"\text{{log loss}} = -\frac1n \sum_i \log p(y_i \mid x_i) = "
            rf"{tex(report.scores['Log loss'][0], 3)}, \qquad"
            rf"\text{{Brier}} = \frac1n \sum_i {squares} = {tex(report.scores['Brier score'][0], 3)}",
        ),
        (
            "The **calibration error** is the bins' mean distance from the diagonal. Few rows inflate it.",
            rf"\sum_b \frac{{n_b}}{{n}}\,|\bar p_b - \bar y_b| = {tex(curve.error, 3)}",
        ),
    )


def _read(data: Dataset, report: Report, curve: Calibration) -> Reading:
    text = (
        f"Its likeliest class gets {percent(curve.confidence)} on average, "
        f"and is right {percent(curve.hit_rate)} of the time."
    )
    excess = curve.confidence - curve.hit_rate
    margin = 2 * curve.hit_error
    if abs(excess) > max(NOTICEABLE, margin):
        return Reading("Overconfident" if excess > 0 else "Underconfident", text, "warning")
    # Errors in opposite directions cancel in the averages, and the curve still shows them.
    if stray := curve.stray_bin:
        text = (
            f"It gives {counted(int(curve.rows[stray]), 'row')} about {percent(curve.predicted[stray], 0)} for "
            f"{class_label(data, int(report.judged[stray[0]]))}, and {percent(curve.observed[stray], 0)} of them are."
        )
        return Reading("Off the diagonal", text, "warning")
    if abs(excess) > NOTICEABLE or margin > VAGUE:
        doubt = f"Luck alone can move that by {100 * margin:.0f} points."
        return Reading("Too close to tell", f"{text} {doubt}", "neutral")
    if not report.has_lower_loss:
        return Reading("Honest, but weak", f"{text} Its log loss is not clearly below the baseline's.", "neutral")
    return Reading("As sure as it should be", text, "good")
