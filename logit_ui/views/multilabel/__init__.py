"""The views of the Multi-label page. Each has EXPERIMENTS, and a `draw(lab, data)` that returns its maths."""

from types import ModuleType

from logit_core.data.labels import label_names, labeled
from logit_core.data.regions import REGIONS
from logit_core.errors import InputError
from logit_core.settings.data import Columns
from logit_core.studies.many.multilabel import affordable
from logit_ui.cache import cached
from logit_ui.controls import control
from logit_ui.footer import the_maths, try_this
from logit_ui.lab import Lab
from logit_ui.messages import aside, notice
from logit_ui.views.explaining import offer, toolbar
from logit_ui.views.many import offer_data, stand_in_for
from logit_ui.views.multilabel import compare, labels, sets

VIEWS = {"compare": compare, "labels": labels, "sets": sets}

_OFFERS = {"Use the regions": {"dataset": "regions"}, "Digit labels": {"dataset": "digit_labels"}}


def show_on_labels(view: ModuleType, lab: Lab) -> None:
    """A simulated shape gives way to the regions, to which the same sidebar applies."""
    stands_in = stand_in_for(lab, "multilabel")
    if stands_in:
        lab = lab.but(dataset=stands_in, **vars(Columns()))
    names = label_names(lab.source, lab.columns, lab.source.guesses) if lab.source else ()
    maths = None
    with toolbar():
        if stands_in:
            offer_data("Your data has one label, so the regions stand in for it here.", _OFFERS)
        elif not names:
            offer_data("This data has one target for each row, and this page needs several.", _OFFERS)
        _choose_labels(lab, names)
        if names and view is not sets:
            control("chain_order", options=names, placeholder="Table order")
    if names and lab.source:
        own = lab.but(labels=names, target="", positive="")
        try:
            data = cached(labeled, lab.source, own.split, names, lab.settings.many.many_levels, own.columns)
            data = data if view is sets else affordable(data)
            if data.notes:
                aside(" ".join(data.notes))
            maths = view.draw(own, data)
        except InputError as error:  # the way to put it right is on this page, so it stays
            notice(str(error), "bad")
    try_this(view.EXPERIMENTS)
    if maths:
        the_maths(maths)


def _choose_labels(lab: Lab, names: tuple[str, ...]) -> None:
    if lab.settings.data.dataset in REGIONS:
        control("dependence")
        control("region_count")
    elif source := lab.source:
        control("labels", options=list(source.profiles), shown=names)
        if any(source.profiles[name].distinct > 2 for name in names if name in source.profiles):
            control("many_levels")
        if names and lab.columns.labels is None and not source.usual.labels:
            offer("Use on every page", {"labels": names, "target": ""}, help="These label columns are a guess.")
