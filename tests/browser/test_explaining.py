"""Dragging, clicking, scrubbing and turning on the Model, Optimizers and Evaluation pages."""

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle
from tests.browser.driving import address, await_setting, canvas, drag_scrubber, drawn, pixel_of, stats, visit


def numbers(text):
    return np.array(text.split(","), float)


def test_the_loss_follows_a_dragged_line_and_the_link_keeps_it(page):
    visit(page, "/model", dataset="linear", hand_line=(0.0, 0.0, 1.0))
    before = stats(page)["Your loss"]
    page.mouse.move(*pixel_of(page, "boundary", 2.1, 0))
    page.mouse.down()
    page.mouse.move(*pixel_of(page, "boundary", 2, 2), steps=5)
    expect(page.locator(".lab-stats dd").first).not_to_have_text(before, timeout=30_000)
    assert address(page)["hand_line"] == "0,0,1"
    page.mouse.up()
    b, across, up = numbers(await_setting(page, "hand_line", "0,0,1"))
    assert [b + across * x + up * y for x, y in ((-2.1, 0), (2, 2))] == pytest.approx([0, 0], abs=0.1)
    after = stats(page)
    assert float(after["Your loss"]) < float(before)
    page.reload()
    settle(page)
    assert stats(page) == after


def test_a_click_works_out_a_point(page):
    visit(page, "/model", model_view="point", point_model="example")
    page.mouse.click(*pixel_of(page, "boundary", -2.57, -1.09))
    assert await_setting(page, "point") == "-2.572868,-1.086146"
    expect(page.get_by_test_id("reading")).to_contain_text("z = −0.599")


def test_the_camera_survives_a_new_start(page):
    visit(page, "/optimizers", optimizers_view="surface")
    chart = page.get_by_test_id("scene").locator(".lab-chart")

    def eye():
        return chart.evaluate("chart => Object.values(chart._fullLayout.scene._scene.getCamera().eye)")

    first, box = eye(), chart.bounding_box()
    page.mouse.move(box["x"] + 200, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + 320, box["y"] + 220, steps=4)
    page.wait_for_timeout(300)
    page.mouse.up()
    page.wait_for_timeout(300)
    turned = eye()
    assert turned != pytest.approx(first, abs=0.2)
    page.mouse.click(*pixel_of(page, "surface", 3, 4))
    await_setting(page, "start")
    assert chart.evaluate("chart => [chart.data[1].x[0], chart.data[1].y[0]]") == pytest.approx([3, 4], abs=0.1)
    assert eye() == pytest.approx(turned, abs=0.1)


def test_one_scrubber_moves_the_whole_race(page):
    visit(page, "/optimizers")
    before = {name: drawn(page, name) for name in ("surface", "boundary", "gap", "norm")}
    drag_scrubber(page, 0.3)
    assert all(drawn(page, name) > count for name, count in before.items())
    shown = page.locator(".lab-readout").inner_text()
    page.mouse.up()
    assert f"step {await_setting(page, 'race_time')}" == shown
    page.get_by_label("Race by").select_option("passes")
    await_setting(page, "race_clock")
    expect(page.locator(".lab-readout")).to_contain_text("pass")


def test_scores_under_the_thumb_are_those_of_its_threshold(page):
    def on_screen():
        matrix = canvas(page, "confusion").get_attribute("aria-label")
        return matrix, page.get_by_test_id("scores").locator("td").all_inner_texts(), stats(page)

    visit(page, "/evaluation")
    before = on_screen()
    drag_scrubber(page, 0.85)
    dragged = on_screen()
    assert all(now != then for now, then in zip(dragged, before, strict=True))
    page.mouse.up()
    visit(page, "/evaluation", threshold=await_setting(page, "threshold"))
    assert on_screen() == dragged
