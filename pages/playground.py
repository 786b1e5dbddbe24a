"""One model, seen five ways at once."""

from logit_ui import shell
from logit_ui.board import Board
from logit_ui.charts.boundary import boundary_panel
from logit_ui.charts.descent import loss_panel
from logit_ui.charts.headline import headline
from logit_ui.charts.roc import roc_panel
from logit_ui.footer import the_maths, try_this
from logit_ui.scrubbing import Scrubbing, reading_of
from logit_ui.views import playground

lab = shell.page("What does each setting do to the model?")
data, scrubbing = lab.dataset, Scrubbing.chosen(lab)

board = Board("playground", ["boundary surface loss", "boundary roc cv"], columns="1.75fr 1fr 1fr")
board.send(
    {"boundary": boundary_panel(data, lab.window, lab.frames)},
    scrub=scrubbing.promise,
    stats=headline(lab.frames),
    reading=reading_of(lab),
)

sweep = scrubbing.sweep
board.send(
    {
        "boundary": boundary_panel(data, lab.window, sweep.frames),
        "loss": loss_panel(sweep, data.classes),
        "roc": roc_panel(sweep.frames, data.class_names),
    },
    scrub=scrubbing.scrub,
    stats=headline(sweep.frames),
    reading=scrubbing.readings,
)
board.send({"surface": playground.descent_panel(lab, scrubbing)})
board.send({"cv": playground.cv_panel(lab, scrubbing)})

playground.data_notes(lab)
try_this(playground.EXPERIMENTS)
the_maths(lambda: playground.maths(lab))
