"""The views of the Evaluation page."""

from logit_ui.views.evaluation import calibration, compare, final, mistakes, threshold

VIEWS = {"threshold": threshold, "calibration": calibration, "mistakes": mistakes, "compare": compare, "test": final}
