"""The chosen strategy's buttons, its regions, and the formulas of all three."""

from typing import Any

from logit_core.studies.explaining.probe import clicked_place
from logit_core.studies.many.multiclass import confidence_field
from logit_core.studies.window import Grid, Polynomials, Window
from logit_ui.cache import cached
from logit_ui.charts.panel import Picker, picker
from logit_ui.lab import Lab

FORMULAS = {
    "softmax": (
        "**Softmax** fits one model with a score for each class. Its probabilities sum to 1 by construction.",
        r"z = W\varphi(x) + b, \qquad p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}",
    ),
    "ovr": (
        "**One-vs-rest** fits K sigmoid models, each on all rows. The largest score wins, even if it is negative.",
        r"\hat y = \arg\max_k z_k, \qquad p_k = \frac{\sigma(z_k)}{\sum_j \sigma(z_j)}",
    ),
    "ovo": (
        "**One-vs-one** fits K(K − 1)/2 sigmoid models, each on two classes' rows. The most votes win, and summed "
        "probability breaks a tie. Its p couples the pairs' odds, and can favor another class than the vote.",
        r"\text{votes}_k = \sum_{j \ne k} [z_{kj} > 0], \qquad s_k = \sum_{j \ne k} \sigma(z_{kj}), \qquad "
        r"p_k \propto \frac{1}{1 + \sum_{j \ne k} e^{-z_{kj}}}",
    ),
}


def strategy_picker(lab: Lab) -> Picker:
    return picker("multiclass", lab.settings.form.multiclass)


def field_of(lab: Lab, window: Window) -> Polynomials | Grid:
    return cached(confidence_field, lab.problem, window, lab.fit)


def opens_point(lab: Lab, strategy: str) -> dict[str, Any]:
    """The parts of a panel whose click works out the clicked place."""
    window, values = lab.window, {"multiclass_view": "point", "multiclass": strategy, "point_class": ""}
    return {"on_click": lambda x, y: {**values, "point": clicked_place(window, x, y)}, "hint": "Click for the numbers"}
