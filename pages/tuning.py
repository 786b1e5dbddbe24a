"""Choosing settings by cross-validation, and scoring the choice once."""

import streamlit as st

from logit_ui import shell
from logit_ui.final_score import count_looks, final_score_dialog
from logit_ui.footer import the_maths, try_this
from logit_ui.sections import section
from logit_ui.views.tuning import EXPERIMENTS, VIEWS

lab = shell.page("Which settings should I choose?")
views, reveal = st.columns([3.4, 1])
with views:
    view = section("tuning_view")
with reveal, st.container(key="reveal"):
    final_score_dialog(lab)
maths = VIEWS[view](lab)
count_looks(lab)
try_this(EXPERIMENTS)
the_maths(maths)
