"""Bias, variance, too few rows and spoiled rows."""

from logit_ui import shell
from logit_ui.footer import the_maths, try_this
from logit_ui.sections import section
from logit_ui.views.generalization import EXPERIMENTS, VIEWS

lab = shell.page("Why does it fail on new data?")
maths = VIEWS[section("generalization_view")](lab)
try_this(EXPERIMENTS)
the_maths(maths)
