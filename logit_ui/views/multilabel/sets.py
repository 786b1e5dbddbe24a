"""Which labels occur together, and how thinly the rows spread over the label sets."""

from logit_core.data.labels import Labeled
from logit_core.studies.many.multilabel import RARE, census
from logit_core.studies.reading import Reading
from logit_core.wording import counted, number, percent
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.multilabel import counts_panel, growth_panel, together_panel
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.messages import aside
from logit_ui.views.explaining import Maths, formulas, tex

MANY_NEW = 0.05  # of the validation rows

_HERE = {"multilabel_view": "sets", "dataset": "regions"}
EXPERIMENTS = (
    Experiment(
        "Use eight labels",
        "Of 256 possible sets, under a third occur, and most of those have fewer than five rows.",
        {**_HERE, "region_count": 8},
    ),
    Experiment(
        "Make the labels exclusive",
        "No two labels share a row, so four sets are left: this is multiclass data again.",
        {**_HERE, "dependence": "exclusive"},
    ),
    Experiment(
        "Make them correlated",
        "Every pair of labels now has a correlation over 0.4.",
        {**_HERE, "dependence": "correlated"},
    ),
)


def draw(lab: Lab, data: Labeled) -> Maths:
    known = cached(census, data)
    seen, rare = int(known.seen[-1]), int(known.seen[-1] - known.learnable[-1])
    text = (
        f"The training rows hold {seen:,} of {number(known.possible[-1], 7)} possible sets, {rare or 'none'} of them "
        f"with under {counted(RARE, 'row')}."
    )
    if known.new_share:
        text += f" The powerset must miss the {percent(known.new_share)} of validation rows whose set is new."
    if 2 * rare > seen or known.new_share > MANY_NEW:
        reading = Reading("Sparse", text, "warning")
    elif rare or known.new_share:
        reading = Reading("Partly filled", text, "neutral")
    else:
        reading = Reading("Well filled", text, "good")
    panels = {
        "counts": counts_panel(data, known),
        "together": together_panel(data, known),
        "growth": growth_panel(data, known),
    }
    Board("sets", ["counts together", "counts growth"], "1.1fr 1fr").send(panels, reading=reading)
    if max(data.sizes) > 2:
        aside("In the pairs, a target with more than two levels counts as present at any but its first.")
    return formulas(
        (
            "Each label multiplies the number of **possible sets** by its levels, while the rows stay as many.",
            rf"\textstyle\prod_l \text{{levels}}_l = {tex(known.possible[-1], 7)}, \qquad "
            rf"n = {tex(int(known.counts.sum()), 7)}",
        ),
        (
            "The shade of a pair is the **correlation** of its two 0/1 columns.",
            r"\phi = \frac{p_{ab} - p_a p_b}{\sqrt{p_a (1 - p_a)\, p_b (1 - p_b)}}",
        ),
    )
