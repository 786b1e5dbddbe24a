"""The Streamlit app around logit_core."""
