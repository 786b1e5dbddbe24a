"""Where the app's own files are, in a checkout or an installed copy."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# Holds app.py, pages/ and .streamlit/.
SITE = PACKAGE / "site" if (PACKAGE / "site").is_dir() else PACKAGE.parent
