"""Results of the core as panels to draw. Nothing here knows Streamlit."""
