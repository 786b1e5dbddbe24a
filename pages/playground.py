"""One model, seen five ways at once."""

from logit_ui import shell
from logit_ui.board import Board
from logit_ui.footer import the_maths, try_this
from logit_ui.scrubbing import Scrubbing
from logit_ui.views import playground

lab = shell.page("What does each setting do to the model?")
scrubbing = Scrubbing.chosen(lab)
board = Board("playground", playground.ROWS, playground.COLUMNS)
for panels, extras in playground.parts(lab, scrubbing):
    board.send(panels, **extras)

playground.data_notes(lab)
try_this(playground.EXPERIMENTS)
the_maths(lambda: playground.maths(lab))
