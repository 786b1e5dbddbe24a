"""What a penalty does to the weights and the boundary."""

from logit_ui import shell
from logit_ui.footer import the_maths, try_this
from logit_ui.sections import section
from logit_ui.views.regularization import EXPERIMENTS, VIEWS

lab = shell.page("What does the penalty do?")
maths = VIEWS[section("regularization_view")](lab)
try_this(EXPERIMENTS)
the_maths(maths)
