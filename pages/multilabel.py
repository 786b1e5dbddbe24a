"""Binary relevance, the classifier chain and the label powerset."""

from logit_ui import shell
from logit_ui.sections import section
from logit_ui.views.multilabel import VIEWS, show_on_labels

lab = shell.page("What if a row has several labels?")
show_on_labels(VIEWS[section("multilabel_view")], lab)
