"""A tab's work survives a reload, Back and a new session, stays its own, and is dropped in the end."""

import json
import re
import time
import urllib.request

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from benchmarks.harness import APP, serving, settle
from tests.browser.driving import address, await_setting, canvas, go_to, stats, upload, visit
from tests.browser.test_failures import UNRELIABLE_SOCKET


def table(rows=80):
    X = np.random.default_rng(0).normal(size=(rows, 2)).round(4)
    return pd.DataFrame(
        {"dose": X[:, 0], "age": X[:, 1], "cured": np.where(X.sum(axis=1) > np.arange(rows) % 3 - 1, "yes", "no")}
    )


def reload(page):
    page.reload()
    settle(page, 300)


def open_view(page, name):
    page.locator(".st-key-sections").get_by_text(name, exact=True).click()
    settle(page, 300)


def sentence(page):
    return page.get_by_test_id("reading").inner_text()


def test_a_table_and_the_count_of_test_looks_survive_a_reload_and_a_sleep_and_stay_private(new_page):
    page = new_page()
    page.add_init_script(UNRELIABLE_SOCKET)
    visit(page, "/data")
    upload(page, table())
    go_to(page, "Evaluation")
    open_view(page, "Test score")
    page.get_by_role("button", name="Reveal the test score").click()
    expect(page.get_by_text("consulted for 1 model")).to_be_visible()
    settle(page)
    before = stats(page)

    reload(page)
    expect(page.get_by_text("consulted for 1 model")).to_be_visible()
    assert stats(page) == before

    page.evaluate("messagesToLose = 1")
    page.get_by_role("slider", name="Polynomial degree").press("ArrowRight")
    assert await_setting(page, "degree", "2") == "3"
    expect(page.get_by_text("consulted for 1 model")).to_be_visible()

    for other in (new_page(), page.context.new_page()):
        other.goto(page.url)
        expect(other.get_by_text("that is not here")).to_be_visible(timeout=30_000)


def test_a_painting_over_an_upload_survives_a_reload(page):
    visit(page, "/data")
    upload(page, table())
    open_view(page, "Paint")
    for _ in range(2):
        points = str(int(stats(page)["Points"]) + 1)
        canvas(page, "boundary").click()
        expect(page.locator(".lab-stats dd").first).to_have_text(points)
        settle(page)
        reload(page)
        assert stats(page)["Points"] == points
    assert "painting" not in address(page)


def test_an_edit_waits_through_another_view_and_back_undoes_it(page):
    visit(page, "/data")
    upload(page, table())
    original = address(page)["table_id"]
    open_view(page, "Edit")
    box = page.get_by_test_id("stDataFrame").bounding_box()
    page.mouse.dblclick(box["x"] + 120, box["y"] + 52)
    page.locator("#portal input").fill("77")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Discard changes")).to_be_enabled()
    open_view(page, "Examples")
    open_view(page, "Edit")
    page.get_by_role("button", name="Use the edited table").click()
    await_setting(page, "table_id", original)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this data").click()
    assert pd.read_csv(download.value.path())["dose"][0] == 77

    page.go_back()
    settle(page, 300)
    assert address(page)["table_id"] == original
    open_view(page, "Load and split")
    assert sentence(page).startswith("mine.csv. 80 rows")


def test_replaced_settings_come_back_in_one_click_even_after_a_reload(page):
    visit(page, "/evaluation", dataset="circles", degree=4, alpha=0.02, evaluation_view="test")
    tuned = address(page)
    page.get_by_role("button", name="Open the Spam filter").first.click()
    await_setting(page, "dataset", "circles")
    reload(page)
    page.get_by_role("button", name="Restore my work").click()
    await_setting(page, "dataset", "spam")
    assert address(page) == tuned
    expect(page.get_by_role("button", name="Restore my work")).to_have_count(0)


def test_a_large_assignment_travels_in_a_file_and_its_table_survives_the_students_reload(new_page):
    teacher, student = new_page(), new_page()
    visit(teacher, "/data")
    upload(teacher, table(3000))
    go_to(teacher, "Lessons")
    teacher.get_by_role("tab", name="Set an assignment").click()
    teacher.get_by_role("textbox", name="Task").fill("Keep it small.")
    teacher.keyboard.press("Control+Enter")
    with teacher.expect_download() as download:
        teacher.get_by_role("button", name="Save the assignment").click()
    saved = json.loads(download.value.path().read_text())["settings"]
    assert (saved["task"], "dataset" in saved["locked"]) == ("Keep it small.", True)

    visit(student)
    student.get_by_role("button", name="Share").click()
    student.get_by_role("dialog").locator("input[type=file]").set_input_files(download.value.path())
    await_setting(student, "table_id")
    before = stats(student)
    reload(student)
    expect(student.get_by_text("Keep it small.")).to_be_visible()
    assert stats(student) == before


def uploaded_bytes(server):
    with urllib.request.urlopen(f"{server.url}/_stcore/metrics") as answer:
        return sum(map(int, re.findall(r"UploadedFileManager.*} (\d+)", answer.read().decode())))


def test_an_idle_server_drops_an_upload_with_no_other_visitor(page, monkeypatch):
    monkeypatch.setenv("LOGIT_LAB_KEEP_MINUTES", "0.01")
    monkeypatch.setenv("STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL", "1")
    with serving(APP) as server:
        visit(page, f"{server.url}/data")
        upload(page, table())
        page.wait_for_timeout(1500)  # longer than the lifetime, which does not run while the tab is connected
        go_to(page, "Playground")
        assert stats(page)
        assert uploaded_bytes(server)

        link = page.url
        page.goto("about:blank")
        deadline = time.monotonic() + 30
        while uploaded_bytes(server) and time.monotonic() < deadline:
            time.sleep(0.2)
        assert not uploaded_bytes(server)
        visit(page, link.split("?")[0], **dict(pair.split("=") for pair in link.split("?")[1].split("&")))
        expect(page.get_by_text("that is not here")).to_be_visible()
