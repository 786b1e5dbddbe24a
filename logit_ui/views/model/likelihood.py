"""From the likelihood to cross-entropy, as training goes on."""

from logit_core.studies.explaining.likelihood import row_losses
from logit_core.studies.reading import Reading
from logit_core.wording import decimals, number, percent
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.headline import stat
from logit_ui.charts.scoring import likelihood_panel, losses_panel
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.scrubbing import Scrubbing
from logit_ui.views.explaining import Maths, formulas, tex

EXPERIMENTS = (
    Experiment(
        "Start from ignorance",
        "At step 0 every row has probability ½ and loses log 2 = 0.693. Press play: the likelihood climbs.",
        {"model_view": "likelihood", "step": 0, "optimizer": "gd"},
    ),
    Experiment(
        "Mislabel some rows",
        "A wrong label deep in the other class costs over 2 in log loss. Squared error never charges more than 1.",
        {"model_view": "likelihood", "dataset": "separable", "degree": 1, "label_noise": 0.05},
    ),
)


def draw(lab: Lab) -> Maths:
    scrubbing, data, count = Scrubbing(lab, "step"), lab.dataset, len(lab.split.train)
    rows = cached(row_losses, lab.problem, tuple(scrubbing.sweep.fits), lab.settings.view.threshold)
    losses, scrub = rows.means["log loss"], scrubbing.scrub
    readings = [
        Reading(
            "Likelier is lower",
            f"The {count:,} true classes get a probability of {percent(chance)} each, as a geometric mean. "
            f"Minus its log is the log loss, {decimals(loss)}.",
            "neutral",
        )
        for loss, chance in zip(losses.tolist(), rows.typical_likelihood.tolist(), strict=True)
    ]
    board = Board("likelihood", ["losses likelihood", "losses boundary"], columns="1.5fr 1fr")
    board.send(
        {"losses": losses_panel(data, rows), "likelihood": likelihood_panel(data, rows)},
        scrub=scrub,
        stats=[
            stat("Likelihood", rows.log10_likelihood, _power_of_ten, "The product of the true classes' probabilities."),
            stat("Log loss", losses, decimals, "Also called cross-entropy. The mean over the training rows."),
            stat("Squared error", rows.means["squared error"], decimals, "The mean of (1 − p of the true class)²."),
            stat("0–1 loss", rows.means["0–1 loss"], decimals, "The share of training rows predicted wrong."),
        ],
        reading=scrubbing.flagged(readings),
    )
    board.send({"boundary": scrubbing.boundary(scale=0.7)})
    return formulas(
        (
            "The **likelihood** is the probability that the model gives to all the true classes at once.",
            rf"\mathcal L = \prod_i p(y_i \mid x_i) = 10^{{{tex(rows.log10_likelihood[scrub.index])}}}",
        ),
        (
            "Its log turns the product into a sum. Negated and averaged, that is the **cross-entropy**, so the "
            "likeliest model has the lowest loss. The 0–1 loss has no slope to follow.",
            rf"-\frac1n \log \mathcal L = -\frac{{1}}{{{count}}} \sum_i \log p(y_i \mid x_i) = "
            rf"{tex(losses[scrub.index])}",
        ),
    )


def _power_of_ten(exponent: float) -> str:
    if exponent > -3:
        return number(10**exponent, 2)
    return "10" + f"{max(exponent, -1e9):.0f}".translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
