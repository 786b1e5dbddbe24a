import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from benchmarks.harness import settle
from logit_core.data.painting import Painting
from tests.app import MARKUP, MARKUP_TABLE
from tests.browser.driving import address, await_setting, drawn, go_to, pixel_of, stats, upload, visit


def painted(page):
    return Painting.from_text(address(page)["painting"])


def drag(page, *places):
    old = address(page).get("painting")
    first, *rest = (pixel_of(page, "boundary", *place) for place in places)
    page.mouse.move(*first)
    page.mouse.down()
    for pixel in rest:
        page.mouse.move(*pixel, steps=8)
    page.mouse.up()
    await_setting(page, "painting", old)


def choose(page, name):
    page.get_by_role("radio", name=name).click()
    settle(page)


def test_one_click_drops_an_outlier_and_undo_takes_it_back(page):
    visit(page, "/data", data_view="paint", dataset="separable", rows=50, degree=1)
    before = drawn(page, "boundary")
    drag(page, (3, -1))
    assert np.allclose(painted(page).places[-1], [3, -1], atol=0.05)
    assert stats(page)["Points"] == "51"
    assert stats(page)["Training accuracy"] != "100.0%"
    assert drawn(page, "boundary") > before
    page.get_by_role("button", name="Undo").click()
    assert await_setting(page, "dataset", "painted") == "separable"


def test_paint_erase_and_reload(page):
    visit(page, "/data", data_view="paint")
    page.get_by_role("button", name="Clear").click()
    await_setting(page, "painting")
    expect(page.get_by_test_id("reading")).to_contain_text("Keep painting")
    drag(page, (-2, 2), (2, 2))
    choose(page, "Class 0")
    drag(page, (-2, -2), (2, -2))
    assert stats(page)["Validation accuracy"] == "100.0%"
    count = len(painted(page).points)
    choose(page, "Eraser")
    drag(page, (-2, -2), (0, -2))
    left = stats(page)
    assert 0.7 * count < int(left["Points"]) < 0.9 * count
    page.reload()
    settle(page)
    assert stats(page) == left


def test_a_finger_paints(new_page):
    page = new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    visit(page, "/data", data_view="paint", dataset="painted")
    touch = page.context.new_cdp_session(page)
    for step, pixel in enumerate([pixel_of(page, "boundary", 0, y) for y in np.linspace(2, -2, 9)]):
        points = [dict(zip("xy", pixel, strict=True))]
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await_setting(page, "painting")
    assert np.ptp(painted(page).places[:, 1]) > 3


def test_a_thumbnail_picks_its_data_and_settings_follow_to_other_pages(page):
    visit(page, "/data", data_view="examples", optimizer="adam")
    card = page.locator(".st-key-card-penguins")
    expect(card).to_contain_text("Palmer Station")
    card.scroll_into_view_if_needed()
    box = card.locator("img").bounding_box()
    page.mouse.click(box["x"] + 30, box["y"] + 30)
    assert await_setting(page, "dataset") == "penguins"
    go_to(page, "Playground")
    assert stats(page)["Weights in use"] == "12 of 12"
    assert {"dataset": "penguins", "optimizer": "adam"}.items() <= address(page).items()


def test_names_that_look_like_markup_are_shown_as_typed(page):
    visit(page, "/data")
    upload(page, MARKUP_TABLE)
    page.get_by_role("button", name="Features:").click()
    for name in MARKUP:
        expect(page.get_by_test_id("stPopoverBody").get_by_text(name, exact=True)).to_be_attached()
    page.keyboard.press("Escape")
    boundary = page.get_by_test_id("boundary")
    boundary.get_by_label("Across").select_option(MARKUP[0])
    await_setting(page, "x_axis")
    boundary.get_by_label("Up", exact=True).select_option(MARKUP[1])
    await_setting(page, "y_axis")
    assert boundary.locator(".xtitle, .ytitle").all_text_contents() == MARKUP[:2]
    expect(boundary.locator(".lab-legend")).to_contain_text("<i>yes</i>")
    expect(page.get_by_test_id("reading")).to_contain_text("“<i>yes</i>”")
    assert page.locator("a[href=x], img[src=x], .stMain .katex").count() == 0


def test_an_upload_is_private_and_out_of_the_address_even_once_painted_on(page, new_page):
    visit(page, "/data")
    upload(page, MARKUP_TABLE)
    choose(page, "Paint")
    page.mouse.click(*pixel_of(page, "boundary", 0, 0))
    await_setting(page, "private_painting")
    assert len(page.url) < 200
    other = new_page()
    other.goto(page.url.replace("/data?", "/?"))
    expect(other.locator(".lab-notice")).to_contain_text("not here")


def test_download_then_predict_a_second_file(page):
    visit(page, "/data", dataset="iris")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download this data").click()
    choose(page, "Predict")
    page.locator(".stMain input[type=file]").set_input_files(saved.value.path())
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download with predictions").click()
    answers = pd.read_csv(saved.value.path())
    assert (answers["predicted species"] == answers["species"]).mean() > 0.9
    assert np.allclose(answers.filter(like="P(").sum(axis=1), 1)


def test_a_cell_can_be_edited(page):
    visit(page, "/data", data_view="edit", rows=20, degree=4)
    box = page.locator(".stDataFrame canvas").first.bounding_box()
    page.mouse.dblclick(box["x"] + 120, box["y"] + 52, delay=60)
    page.locator("#portal input").fill("2.5")
    page.keyboard.press("Enter")
    page.wait_for_timeout(500)  # the editor reports its changes after a pause
    page.get_by_role("button", name="Use the edited table").click()
    expect(page).to_have_url(re.compile("dataset=upload.*degree=4"))
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download this data").click()
    assert pd.read_csv(saved.value.path()).iloc[0, 0] == 2.5


def test_a_file_over_the_limit_gets_its_reason_until_another_is_chosen(page, tmp_path):
    (large := tmp_path / "large.csv").write_bytes(b"1,2\n" * 14_000_000)
    (small := tmp_path / "small.csv").write_bytes(b"x,y\n" + b"1,a\n2,b\n" * 20)
    visit(page, "/data")
    reason = page.get_by_text("over the limit of 50 MB")
    expect(reason).to_be_hidden()
    page.locator(".stMain input[type=file]").set_input_files(large)
    expect(reason).to_be_visible()
    page.locator(".stMain input[type=file]").set_input_files(small)
    expect(reason).to_be_hidden()
