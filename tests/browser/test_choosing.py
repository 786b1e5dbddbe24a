"""Dragging and clicking on the Regularization, Tuning and Generalization pages."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from logit_core.studies.choosing.searching.strategies import SEARCHES
from logit_core.studies.effort import GRID_ALPHAS
from tests.browser.driving import address, await_setting, canvas, drag_scrubber, pixel_of, stats, visit


def picture(page, panel):
    return canvas(page, panel).evaluate("canvas => canvas.toDataURL()")


@pytest.mark.parametrize(
    ("path", "values", "setting", "panels"),
    [
        ("/regularization", {"penalty": "l1"}, "alpha", ["boundary", "path", "bars", "objective"]),
        ("/generalization", {"generalization_view": "bias"}, "degree", ["parts", "truth"]),
    ],
    ids=["path", "bias"],
)
def test_dragging_moves_every_panel_and_release_keeps_the_numbers(page, path, values, setting, panels):
    visit(page, path, **values)
    old, before, numbers = address(page).get(setting), [picture(page, name) for name in panels], stats(page)
    drag_scrubber(page, 0.7)
    dragged = stats(page)
    assert dragged != numbers
    assert all(picture(page, name) != was for name, was in zip(panels, before, strict=True))
    assert address(page).get(setting) == old
    page.mouse.up()
    await_setting(page, setting, old)
    assert stats(page) == dragged


def test_a_click_on_the_diagram_shows_that_fold(page):
    visit(page, "/tuning", tuning_view="folds", folds=5, max_degree=3)
    before = picture(page, "boundary")
    page.mouse.click(*pixel_of(page, "diagram", 100, -4))
    assert await_setting(page, "fold") == "4"
    expect(page.get_by_test_id("boundary").locator("h2")).to_contain_text("Fold 4")
    assert picture(page, "boundary") != before


def test_a_click_on_the_heatmap_adopts_the_cell(page):
    visit(page, "/tuning", tuning_view="heatmap", folds=3, max_degree=6)
    page.mouse.click(*pixel_of(page, "heatmap", 17, 4))
    assert float(await_setting(page, "alpha")) == GRID_ALPHAS[17]
    assert address(page)["degree"] == "5"


def test_the_space_is_picked_and_the_trials_download(page):
    visit(page, "/tuning", tuning_view="search", folds=3, max_degree=3, search_budget=20)
    page.locator('[class*="search_over"]').get_by_text("Penalty").click()
    assert await_setting(page, "search_over") == "degree,alpha,penalty"
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the trials").click()
    trials = pd.read_csv(download.value.path())
    assert set(trials["search"]) == {search.label for search in SEARCHES.values()}
    assert set(trials["penalty"]) == {"l1", "l2", "elasticnet"}
    assert trials["cost so far"].max() <= 20


def test_a_long_search_shows_progress_and_gives_way(page):
    page.goto("/tuning?tuning_view=search&search_over=degree,alpha,batch_size&search_budget=500")
    expect(page.get_by_text("Change any control to stop")).to_be_visible(timeout=30_000)
    page.get_by_text("Validation curves").click()
    expect(page.get_by_test_id("curve")).to_be_visible(timeout=10_000)
    expect(page.get_by_text("Change any control to stop")).to_be_hidden(timeout=10_000)
