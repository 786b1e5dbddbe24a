"""Choosing settings by cross-validation, and scoring the choice once."""

from logit_ui import shell
from logit_ui.final_score import final_score
from logit_ui.footer import the_maths, try_this
from logit_ui.sections import section
from logit_ui.views.tuning import EXPERIMENTS, VIEWS

lab = shell.page("Which settings should I choose?")
maths = VIEWS[section("tuning_view")](lab)
final_score(lab)
try_this(EXPERIMENTS)
the_maths(maths)
