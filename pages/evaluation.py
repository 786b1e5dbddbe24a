"""Scoring: thresholds, calibration, mistakes, comparisons and the test score."""

from logit_ui import shell
from logit_ui.sections import section
from logit_ui.views.evaluation import VIEWS
from logit_ui.views.explaining import show

lab = shell.page("How good is it, and where should the threshold be?")
show(VIEWS[section("evaluation_view")], lab)
