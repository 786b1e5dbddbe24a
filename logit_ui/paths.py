"""Where the app's own files are, in a checkout or an installed copy."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# Holds app.py, pages/ and .streamlit/.
SITE = PACKAGE / "site" if (PACKAGE / "site").is_dir() else PACKAGE.parent

# Each page's path, which is also its file's name, and its title.
PAGES = {
    "playground": "Playground",
    "data": "Data",
    "model": "Model",
    "optimizers": "Optimizers",
    "evaluation": "Evaluation",
    "regularization": "Regularization",
    "tuning": "Tuning",
    "generalization": "Generalization",
    "multiclass": "Multiclass",
    "multilabel": "Multi-label",
    "lessons": "Lessons",
}


def page_file(name: str) -> Path:
    return SITE / "pages" / f"{name}.py"
