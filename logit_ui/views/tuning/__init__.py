"""The Tuning page's views and experiments."""

from logit_ui.footer import Experiment
from logit_ui.views.tuning.curves import curves_view
from logit_ui.views.tuning.folds import folds_view
from logit_ui.views.tuning.heatmap import heatmap_view
from logit_ui.views.tuning.search import search_view

VIEWS = {"folds": folds_view, "curves": curves_view, "heatmap": heatmap_view, "search": search_view}

EXPERIMENTS = (
    Experiment(
        "Distrust one split",
        "Reshuffle the same 120 rows: ten folds agree on a degree more often than one hold-out split does.",
        {"tuning_view": "folds", "rows": 150, "noise": 0.35, "alpha": 1e-4},
    ),
    Experiment(
        "Find the true degree",
        "The boundary is a parabola. Training loss keeps falling with the degree, but the held-out loss picks 2.",
        {"tuning_view": "curves", "dataset": "curved", "noise": 1.0, "degree": 8, "alpha": 1e-4},
    ),
    Experiment(
        "Search with a real optimizer",
        "The largest learning rates diverge. Those trials are crossed out, and cannot win.",
        {"tuning_view": "search", "search_over": ("alpha", "learning_rate"), "folds": 5, "search_budget": 100},
    ),
)
