"""Training: surfaces, races, single steps, and the ways a descent goes wrong."""

from logit_ui import shell
from logit_ui.sections import section
from logit_ui.views.explaining import show
from logit_ui.views.optimizers import VIEWS

lab = shell.page("How is the best model found?")
show(VIEWS[section("optimizers_view")], lab)
