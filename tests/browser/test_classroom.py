import re

import pytest
from playwright.sync_api import expect

from benchmarks.harness import serving, settle
from logit_ui.paths import PAGES
from tests.app import MARKUP, MARKUP_TABLE
from tests.browser.driving import await_setting, canvas, drag_scrubber, drawn, stats, upload, visit

MODEL = {
    "dataset": "blobs",
    "classes": 3,
    "rows": 150,
    "noise": 0.6,
    "seed": 5,
    "degree": 2,
    "penalty": "l1",
    "alpha": 0.0123,
    "folds": 3,
}
VIEWS = {
    "data": {"data_view": "paint"},
    "model": {"model_view": "point", "point": "0.5,1"},
    "optimizers": {"optimizers_view": "step", "optimizer": "sgd", "microscope_step": 7},
    "evaluation": {"evaluation_view": "compare", "pinned": "degree:1"},
    "tuning": {"tuning_view": "search", "search_budget": 50, "search_seed": 3, "max_degree": 4},
    "multilabel": {"dataset": "regions"},
    "lessons": {"task": "Find the best α.", "goal": "cv_accuracy:min:0.7"},
}


def share(page):
    page.get_by_role("button", name="Share", exact=True).click()
    return page.get_by_role("dialog").locator("code").inner_text()


def numbers(page):
    return page.locator(".lab-top, .lab-title, .lab-note, .lab-table, .lab-readout, .lab-lesson").all_inner_texts()


def test_a_link_from_each_page_gives_the_same_numbers_after_a_restart(new_page):
    page, made = new_page(), {}
    with serving() as first:
        for name in PAGES:
            visit(page, f"{first.url}/{name.removeprefix('playground')}", **MODEL | VIEWS.get(name, {}))
            shown = numbers(page)
            made[share(page)] = shown
            expect(page.get_by_role("img", name="QR code")).to_be_visible()
    page.close()
    other = new_page()
    with serving(port=first.port):
        for link, shown in made.items():
            other.goto(link)
            settle(other)
            assert re.search(r"\d", "".join(shown))
            assert numbers(other) == shown, link
    assert len(made) == len(PAGES)


def test_an_experiment_file_brings_back_the_page_the_settings_and_the_data(page, new_page):
    visit(page, "/data", penalty="l1", alpha=0.02)
    upload(page, MARKUP_TABLE)
    shown = numbers(page)
    assert "table=" not in share(page)
    page.get_by_text("Put my data in the link").click()
    expect(page.get_by_role("dialog").locator("code")).to_contain_text("&table=")
    settle(page)  # a run replaces the button's file, and the link arrives before the new button
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save settings and data").click()

    other = new_page()
    visit(other, degree=7)
    share(other)
    other.get_by_role("dialog").locator("input[type=file]").set_input_files(
        {"name": "x.json", "mimeType": "", "buffer": b"{}"}
    )
    expect(other.get_by_role("alert")).to_contain_text("nothing was changed")
    other.get_by_role("dialog").locator("input[type=file]").set_input_files(
        {"name": "mine.csv", "mimeType": "", "buffer": saved.value.path().read_bytes()}
    )
    await_setting(other, "table_id")
    assert numbers(other) == shown


def test_the_report_opens_offline_still_live_with_names_as_typed(page, new_page, tmp_path):
    task = "<script>throw Error()</script><img src=x> $part"
    visit(page, "/data", task=task)
    upload(page, MARKUP_TABLE)
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Report").click()
    saved.value.save_as(tmp_path / "report.html")

    report = new_page(offline=True)
    report.goto((tmp_path / "report.html").as_uri())
    expect(report.locator(".xtitle")).to_have_count(5, timeout=20_000)
    expect(report.get_by_text(f"Task: {task}")).to_be_visible()
    for name in MARKUP:
        expect(report.get_by_role("cell", name=name, exact=True)).to_be_visible()
    assert report.locator("a[href], img, i").count() == 0
    before = drawn(report, "boundary")
    drag_scrubber(report, 0)
    assert drawn(report, "boundary") > before
    assert stats(report)["Validation loss"] == "0.693"


def test_presenter_mode_enlarges_folds_and_takes_the_keyboard(page):
    visit(page, step=10)
    small = page.locator(".lab-stats dd").first.bounding_box()["height"]
    page.get_by_role("button", name="Present").click()
    await_setting(page, "presenter")
    assert page.locator(".lab-stats dd").first.bounding_box()["height"] > 1.25 * small
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    page.keyboard.press("ArrowRight")
    assert await_setting(page, "step", "10") == "11"
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause", exact=True)).to_be_visible()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.get_by_role("button", name="Stop presenting")).to_be_visible()


def test_a_page_works_embedded_in_a_slide(page, server, tmp_path):
    (slide := tmp_path / "slide.html").write_text(
        f'<iframe width=1200 height=700 src="{server.url}/?degree=2&embed=true"></iframe>'
    )
    page.goto(slide.as_uri())
    frame = page.frame_locator("iframe")
    expect(frame.locator(".lab-stats dd").last).to_have_text("5 of 5", timeout=30_000)
    frame.get_by_role("slider", name="Polynomial degree").press("ArrowRight")
    expect(frame.locator(".lab-stats dd").last).to_have_text("9 of 9")
    assert "embed=true" in page.frames[1].url
    expect(frame.get_by_test_id("stMainMenu")).to_have_count(0)


def test_a_lesson_moves_from_page_to_page_and_fits_the_screen(page):
    visit(page, "/lessons")
    page.get_by_role("button", name="Sigmoid and threshold").click()
    for path, guess, last in [("/model", "It levels off near 1", "Next"), ("/", "Shifts it", "Finish")]:
        expect(page).to_have_url(re.compile(rf"\d{path}\?.*lesson=sigmoid"))
        settle(page)
        expect(page.locator(".lab-board").first).to_be_in_viewport(ratio=1)
        for label in (guess, "Explain", last):
            settle(page)
            assert "dataset=linear" in page.url  # the sidebar of the page before must not undo the step
            page.get_by_role("button", name=label, exact=True).click()
    expect(page).to_have_url(re.compile("/lessons"))


def test_six_panels_keep_their_height_in_a_presented_lesson(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    visit(page, "/optimizers", lesson="squared-error", optimizers_view="convexity", presenter=True)
    assert canvas(page, "squared").bounding_box()["height"] > 130
    page.get_by_role("button", name="Close", exact=True).click()
    expect(page.get_by_role("navigation")).to_be_visible()
    expect(page.get_by_role("radio", name="Race")).to_be_visible()


def test_the_searches_keep_their_height_and_their_buttons_in_a_presented_lesson(page):
    visit(page, "/tuning", lesson="searches", lesson_step=2, tuning_view="search", presenter=True)
    assert canvas(page, "grid").bounding_box()["height"] > 170
    page.get_by_role("button", name="Adopt the best").click()
    await_setting(page, "alpha")
    page.get_by_role("button", name="Reveal the test score").click()
    expect(page.get_by_role("dialog")).to_contain_text("Refitted on")


def test_what_gives_the_answer_away_is_covered_until_the_prediction(page):
    visit(page, "/evaluation", lesson="spam", lesson_step=2, evaluation_view="threshold", rows=2000, balance=0.05)
    found = page.locator(".lab-stats div", has_text="Rare class found").locator("dd")
    matrix = page.get_by_role("application", name="Confusion matrix")
    expect(page.get_by_role("application", name="ROC curve")).to_be_visible()
    for covered in (found, matrix):
        expect(covered).to_be_hidden()
    page.get_by_role("button", name="Yes").click()
    for covered in (found, matrix):
        expect(covered).to_be_visible()


def test_the_race_shows_every_run_under_a_task_and_a_notice(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    visit(page, "/optimizers", optimizers_view="race", task="Win.", alpha="x")
    expect(page.get_by_test_id("results").locator("tr").last).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(("locked", "disabled"), [(("alpha",), True), (("degree",), False)])
def test_a_lock_holds_the_scrubber(page, locked, disabled):
    visit(page, task="Try.", locked=locked, sweep="alpha")
    assert page.get_by_label("Scrub", exact=True).is_disabled() == disabled
