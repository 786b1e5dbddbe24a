from playwright.sync_api import expect

from tests.browser.driving import address, await_setting, visit


def test_the_sidebar_follows_settings_that_arrive_with_a_change_of_page(page):
    visit(page, "/lessons")
    page.get_by_role("button", name="Sigmoid and threshold").click()
    await_setting(page, "lesson")
    before = address(page)
    expect(page.get_by_role("combobox", name="Data")).to_have_value("Linear")
    page.get_by_role("slider", name="Strength α").press("ArrowRight")
    alpha = await_setting(page, "alpha")
    assert address(page) == before | {"alpha": alpha}
