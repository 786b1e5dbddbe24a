"""axe-core on every page. `make lint` installs it."""

import os

import pytest

from benchmarks.harness import ROOT, settle
from benchmarks.pages import DEFAULT_VIEWS

AXE = ROOT / "node_modules/axe-core/axe.min.js"
PATHS = [*DEFAULT_VIEWS.values(), "/lessons", "/data?data_view=examples", "/?lesson=sigmoid&task=Try&degree=x"]
# Streamlit's own markup, and the labels of disabled controls, which need no contrast.
EXCUSED = {
    "presentation-role-conflict": "[data-testid=stFileUploaderDropzone]",
    "color-contrast": "[data-testid=stWidgetLabel][disabled] *",
}


@pytest.mark.parametrize(("paths", "scheme"), [(PATHS, "light"), (PATHS[-2:], "dark")], ids=["light", "dark"])
def test_whole_pages_have_no_violations_and_every_chart_has_a_summary(new_page, paths, scheme):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is not installed: run `npm ci`.")
    page = new_page(color_scheme=scheme)
    for path in paths:
        assert_accessible(page, path)


def assert_accessible(page, path):
    page.goto(path)
    settle(page)
    page.add_script_tag(path=AXE)
    violations = page.evaluate(
        """async excused => (await axe.run()).violations.flatMap(({id, nodes}) =>
            nodes.filter(node => !(id in excused && document.querySelector(node.target[0]).matches(excused[id])))
                .map(node => `${id}: ${node.html}`))""",
        EXCUSED,
    )
    assert violations == [], path
    bare = page.locator(".lab-panel:not(.lab-tabular)").evaluate_all(
        """panels => panels
            .filter(panel => panel.querySelector('[role=img]').ariaLabel === panel.querySelector('h2').textContent)
            .map(panel => panel.dataset.testid)"""
    )
    assert bare == [], path
