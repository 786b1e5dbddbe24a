"""The Regularization page's views and experiments."""

from logit_ui.footer import Experiment
from logit_ui.views.regularization.geometry import geometry_view
from logit_ui.views.regularization.noise import noise_view
from logit_ui.views.regularization.paths import compare_view, degrees_view, path_view

VIEWS = {
    "path": path_view,
    "degrees": degrees_view,
    "compare": compare_view,
    "geometry": geometry_view,
    "noise": noise_view,
}

EXPERIMENTS = (
    Experiment(
        "Tame every degree at once",
        "With almost no penalty, degree 10 overfits 90 noisy rows. Drag α up to 0.01 and it no longer does.",
        {"regularization_view": "degrees", "rows": 150, "noise": 0.35, "alpha": 1e-6},
    ),
    Experiment(
        "Land on a corner",
        "At α = 0.26 the diamond is met at a corner, so L1 sets one weight to zero. The circle keeps both.",
        {"regularization_view": "geometry", "alpha": 0.26},
    ),
    Experiment(
        "Drop the noise",
        "Twenty columns of pure noise join a straight boundary. At α = 0.07, L1 drops all of them and L2 none.",
        {"regularization_view": "noise", "dataset": "linear", "degree": 1, "noise": 1.0, "alpha": 0.07},
    ),
)
