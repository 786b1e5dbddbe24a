"""The views of the Multiclass page."""

from types import ModuleType

from logit_ui.footer import try_this
from logit_ui.lab import Lab
from logit_ui.views.explaining import show, toolbar
from logit_ui.views.many import offer_data, stand_in_for
from logit_ui.views.multiclass import compare, models, point, training

VIEWS = {"compare": compare, "models": models, "point": point, "training": training}

_OFFERS: dict[str, dict[str, object]] = {
    "Use the stripes": {"dataset": "stripes", "degree": 1},
    "Penguins": {"dataset": "penguins"},
    "Digits": {"dataset": "digits"},
}


def show_on_many_classes(view: ModuleType, lab: Lab) -> None:
    """A simulated shape with two classes gives way to the stripes, to which the same sidebar applies."""
    if lab.dataset.classes > 2:
        show(view, lab)
    elif stand_in := stand_in_for(lab, "multiclass"):
        with toolbar():
            offer_data("Your data has two classes, so the stripes stand in for it here.", _OFFERS)
        show(view, lab.but(dataset=stand_in))
    else:
        with toolbar():
            offer_data("This data has two classes, for which all three strategies are the same sigmoid model.", _OFFERS)
        try_this(view.EXPERIMENTS)
