"""Whatever is loaded, picked or painted here drives every page."""

import streamlit as st

from logit_ui import shell
from logit_ui.footer import the_maths, try_this
from logit_ui.sections import section
from logit_ui.views.data import about, bringing, edit, gallery, overview, paint, predict

VIEWS = {"load": overview, "examples": gallery, "paint": paint, "edit": edit, "predict": predict}

lab = shell.page("What will the model learn from?")
if bringing.take_offer():
    st.rerun()
VIEWS[section("data_view")].draw(lab)
try_this(about.EXPERIMENTS)
the_maths(lambda: about.maths(lab))
