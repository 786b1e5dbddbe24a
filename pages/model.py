"""The model itself: lines, scores, probabilities, losses and coefficients."""

from logit_ui import shell
from logit_ui.sections import section
from logit_ui.views.explaining import show
from logit_ui.views.model import VIEWS

lab = shell.page("How does a score become a probability?")
show(VIEWS[section("model_view")], lab)
