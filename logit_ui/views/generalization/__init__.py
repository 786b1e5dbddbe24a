"""The Generalization page's views and experiments."""

from logit_ui.footer import Experiment
from logit_ui.views.generalization.learning import learning_view
from logit_ui.views.generalization.quality import quality_view
from logit_ui.views.generalization.refits import bias_view, refits_view

VIEWS = {"refits": refits_view, "bias": bias_view, "learning": learning_view, "quality": quality_view}

EXPERIMENTS = (
    Experiment(
        "Trade bias for variance",
        "On 60 training rows, degree 1 errs mostly by bias. Drag the degree to 10, and variance takes over.",
        {"generalization_view": "bias", "rows": 100, "degree": 1, "alpha": 1e-5},
    ),
    Experiment(
        "Cure it with more rows",
        "Degree 8 overfits 50 rows badly. With 1,000 rows, its two curves have almost met.",
        {"generalization_view": "learning", "degree": 8, "alpha": 1e-4},
    ),
    Experiment(
        "Rescue a rare class",
        "With 5% of its rows left, most of class 1 is missed. Class weights bring most of it back.",
        {"generalization_view": "quality", "dataset": "blobs", "noise": 0.5, "degree": 1, "damage": 5},
    ),
)
