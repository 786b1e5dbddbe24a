"""The loss surface as contours and in 3D, with the shared model's path over it."""

from logit_core.studies.surface import path_on_slice
from logit_ui.board import Board
from logit_ui.charts.headline import headline
from logit_ui.charts.scene import loss_scene
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.scrubbing import Scrubbing
from logit_ui.views import playground
from logit_ui.views.explaining import Maths

_TWO_WEIGHTS = {"optimizers_view": "surface", "dataset": "linear", "noise": 1.0, "degree": 1, "fit_intercept": False}
EXPERIMENTS = (
    Experiment(
        "See a whole surface",
        "Two weights and no intercept leave nothing to slice. Click anywhere: every start ends at the same bottom.",
        {**_TWO_WEIGHTS, "alpha": 0.03, "optimizer": "gd", "learning_rate": 2.0, "start": ((0.0, 0.5, 2.0),)},
    ),
    Experiment(
        "Roll past the bottom",
        "Momentum carries the path beyond the optimum and back, so the loss rises on the way.",
        {**_TWO_WEIGHTS, "alpha": 0.03, "start": ((0.0, 0.5, 2.0),)},
    ),
)


def draw(lab: Lab) -> Maths:
    scrubbing = Scrubbing(lab, "step")
    contours = playground.descent_panel(lab, scrubbing)
    board = Board("surface", ["surface scene"], columns="1fr 1.15fr")
    board.send(
        {"surface": contours},
        scrub=scrubbing.scrub,
        stats=headline(scrubbing.sweep.frames)[:3],
        reading=scrubbing.readings,
    )
    surface = playground.surface_of(lab)
    path, heights, losses = path_on_slice(lab.problem, lab.settings.penalty, surface, scrubbing.sweep.thetas)
    board.send({"scene": loss_scene(surface, path, heights, losses)})
    return lambda: playground.maths(lab)
