"""Training played back: the regions, the weights and the loss at every step."""

from dataclasses import replace

from logit_ui.board import Board
from logit_ui.charts.descent import loss_panel
from logit_ui.charts.headline import headline
from logit_ui.charts.multiclass import weights_panel
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.scrubbing import Scrubbing
from logit_ui.views.explaining import Maths, formulas, tex
from logit_ui.views.multiclass.common import FORMULAS, strategy_picker

_HERE = {"multiclass_view": "training", "dataset": "blobs", "classes": 4, "degree": 1}
EXPERIMENTS = (
    Experiment(
        "Start from nothing",
        "With all weights zero, each of four classes gets ¼, and the loss is log 4 = 1.386. Press play.",
        {**_HERE, "optimizer": "gd", "step": 0},
    ),
    Experiment(
        "Let L1 pick the measurements",
        "As training goes on, over half of the weights end at exactly zero: each cultivar keeps a few.",
        {"multiclass_view": "training", "dataset": "wine", "penalty": "l1", "alpha": 0.03},
    ),
)


def draw(lab: Lab) -> Maths:
    data, problem, scrubbing = lab.dataset, lab.problem, Scrubbing(lab, "step")
    sweep = scrubbing.sweep
    boundary = scrubbing.boundary("Regions", 0.85)
    panels = {
        "map": replace(boundary, pickers=[strategy_picker(lab), *boundary.pickers]),
        "weights": weights_panel(problem, problem.design.reported(sweep.thetas, lab.settings.penalty)),
        "loss": loss_panel(sweep, data.classes),
    }
    Board("playback", ["map weights", "map loss"], "1.25fr 1fr").send(
        panels, scrub=scrubbing.scrub, stats=headline(sweep.frames), reading=scrubbing.readings
    )
    return formulas(
        FORMULAS[lab.settings.form.multiclass],
        (
            "Each score's **gradient** has the two-class form: probabilities minus 0/1 targets, times the terms. "
            "At zero weights every class is equally likely.",
            rf"\nabla = \Phi^\top (P - Y)/n, \qquad \text{{loss at zero}} = \log K = \log {tex(data.classes)}",
        ),
    )
