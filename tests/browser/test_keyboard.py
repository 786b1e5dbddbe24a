"""The app without a mouse."""

import numpy as np
from playwright.sync_api import expect

from benchmarks.harness import settle
from tests.browser.driving import await_setting, ranges, visit


def tab_to(page, control, key="Tab"):
    handle = control.element_handle()
    for _ in range(60):
        page.keyboard.press(key)
        if handle.evaluate("node => node === document.activeElement"):
            return control
    raise AssertionError(f"{key} does not reach {control}")


def test_tab_reaches_every_kind_of_control_and_the_focus_survives_its_change(page):
    visit(page)
    tab_to(page, page.get_by_test_id("stSidebarCollapseButton").locator("button"))
    for control, key, setting in [
        (page.get_by_role("slider", name="Noise"), "ArrowRight", "noise"),
        (page.get_by_role("application", name="Loss surface"), "Enter", "start"),
        (page.get_by_label("Scrub", exact=True), "ArrowLeft", "step"),
    ]:
        tab_to(page, control)
        page.keyboard.press(key)
        await_setting(page, setting)
        expect(control).to_be_focused()

    tab_to(page, page.get_by_role("application", name="Decision boundary"), "Shift+Tab")
    whole = np.diff(ranges(page, "boundary"))
    page.keyboard.press("+")
    assert np.allclose(np.diff(ranges(page, "boundary")), whole / 2)

    share = tab_to(page, page.get_by_role("button", name="Share"), "Shift+Tab")
    page.keyboard.press("Enter")
    settle(page)
    tab_to(page, page.get_by_role("dialog").get_by_role("button", name="Copy to clipboard"))
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Escape")
    expect(share).to_be_focused()

    tab_to(page, page.get_by_role("link", name="Data"), "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page).to_have_title("Data · Logit Lab")


def press(page, label):
    expect(page.get_by_role("navigation")).to_be_visible()  # its script also keeps the focus
    page.get_by_role("button", name=label).press("Enter")


def test_a_lesson_is_followed_by_enter_alone_from_page_to_page(page):
    visit(page, "/lessons")
    press(page, "Sigmoid and threshold")
    for label in ("It grows without end", "Explain", "Next", "Shifts it", "Explain", "Finish"):
        expect(page.get_by_role("button", name=label)).to_be_focused(timeout=30_000)
        page.keyboard.press("Enter")
    # The page's tabs join the tab order a moment after they are drawn, so either can be its first control.
    first_control = page.get_by_role("tab", name="Lessons").or_(page.get_by_role("button", name="1. Sigmoid"))
    expect(first_control.and_(page.locator(":focus"))).to_be_visible(timeout=30_000)


def test_the_focus_stays_near_a_button_that_goes_away(page):
    visit(page, step=5, start="1,1", lesson="sigmoid", lesson_step=2)
    page.get_by_test_id("stSidebar").get_by_role("button", name="Train to the optimum").press("Enter")
    expect(page.get_by_role("button", name="Start from zero again")).to_be_focused(timeout=30_000)
    page.keyboard.press("Enter")
    expect(page.locator("summary", has_text="More about training")).to_be_focused(timeout=30_000)
    press(page, "Close")
    expect(page.get_by_role("application", name="Decision boundary")).to_be_focused(timeout=30_000)
