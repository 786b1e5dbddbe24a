"""Logit Lab. Start it with `logit-lab`, or `streamlit run app.py`."""

from logit_ui import shell

shell.run()
