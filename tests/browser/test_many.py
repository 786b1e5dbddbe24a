"""The Multiclass and Multi-label pages under a mouse."""

import pytest
from playwright.sync_api import expect

from logit_core.data.regions import regions_table
from tests.browser.driving import address, await_setting, drag_scrubber, go_to, pixel_of, stats, upload, visit


def test_a_click_on_a_strategy_works_out_that_point(page):
    visit(page, "/multiclass", dataset="stripes", degree=1)
    page.mouse.click(*pixel_of(page, "ovo", 2, 0))
    place = await_setting(page, "point")
    assert [float(part) for part in place.split(",")] == pytest.approx([2, 0], abs=0.15)
    assert (address(page)["multiclass"], address(page)["multiclass_view"]) == ("ovo", "point")
    expect(page.get_by_text("It has the most votes. The true class, class 2")).to_be_visible()
    page.mouse.click(*pixel_of(page, "map", -2, 0))
    expect(page.get_by_text("Predicts class 0")).to_be_visible()


def test_any_pair_can_be_opened(page):
    visit(page, "/multiclass", dataset="blobs", classes=5, degree=1, multiclass="ovo", multiclass_view="models")
    page.get_by_test_id("disputes").get_by_label("Show").select_option(label="show 3 against 4")
    expect(page.get_by_test_id("model2")).to_contain_text("3 against 4")


def test_softmax_training_plays_back_under_the_thumb(page):
    visit(page, "/multiclass", dataset="blobs", classes=4, multiclass_view="training")
    assert drag_scrubber(page, 0) == 0
    assert stats(page)["Validation loss"] == "1.386"


def test_an_uploads_labels_reach_the_chain_and_the_other_pages(page):
    visit(page, "/data")
    upload(page, regions_table(120, 0.25, 0, 0, "independent", 3))
    go_to(page, "Multi-label")
    page.get_by_role("combobox", name="Chain order").click()
    page.get_by_role("option", name="C", exact=True).click()
    expect(page.get_by_test_id("chain")).to_contain_text("C → A → B")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Use on every page").click()
    await_setting(page, "labels")
    go_to(page, "Playground")
    expect(page.get_by_test_id("boundary")).to_contain_text("A = 1")
