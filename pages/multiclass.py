"""Softmax, one-vs-rest and one-vs-one: side by side, from the inside, and at one point."""

from logit_ui import shell
from logit_ui.sections import section
from logit_ui.views.multiclass import VIEWS, show_on_many_classes

lab = shell.page("How do two-class models handle many classes?")
show_on_many_classes(VIEWS[section("multiclass_view")], lab)
