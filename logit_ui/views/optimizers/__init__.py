"""The views of the Optimizers page."""

from logit_ui.views.optimizers import convexity, race, rate, scaling, separable, step, surface, warmup

VIEWS = {
    "warmup": warmup,
    "surface": surface,
    "race": race,
    "step": step,
    "rate": rate,
    "scaling": scaling,
    "convexity": convexity,
    "separable": separable,
}
