import re

import pytest

from docs.make_reference import FILE, reference
from logit_core import LogitClassifier
from logit_core.settings.table import parse_settings
from logit_ui.paths import PAGES, SITE

DOCS = [SITE / "README.md", SITE / "CONTRIBUTING.md", *sorted((SITE / "docs").rglob("*.md"))]


def test_the_settings_reference_is_current():
    assert FILE.read_text(encoding="utf-8") == reference(), "run `make docs`"


@pytest.mark.parametrize(
    "doc", [doc for doc in DOCS if "```python" in doc.read_text(encoding="utf-8")], ids=lambda doc: doc.name
)
def test_python_examples_run(doc):
    names = {}
    for code in re.findall("```python\n(.*?)```", doc.read_text(encoding="utf-8"), re.DOTALL):
        exec(code, names)
    assert names["model"].status_ == "converged"


def test_every_parameter_is_documented():
    text = (SITE / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in LogitClassifier().get_params() if f"`{name}`" not in text] == []


def test_example_addresses_are_valid():
    found = [
        link for doc in DOCS for link in re.findall(r"[\s`]/(\w*)\?([\w=&.,:-]+)", doc.read_text(encoding="utf-8"))
    ]
    assert found
    for page, query in found:
        assert page in ("", *PAGES)
        assert parse_settings(dict(pair.split("=") for pair in query.split("&")))[1] == []


def test_links_between_docs_lead_somewhere_and_every_doc_is_linked():
    linked = set()
    for doc in DOCS:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", doc.read_text(encoding="utf-8")):
            target = (doc.parent / path).resolve() if path else doc
            linked.add(target)
            assert target.exists(), (doc.name, path)
            if anchor:
                headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings], (doc.name, anchor)
    assert set(DOCS[1:]) <= linked
