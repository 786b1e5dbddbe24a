"""A lost connection, a restart, and parts that fail: nothing is lost or missing in silence."""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks.harness import free_port, serving, settle
from tests.browser.driving import address, await_setting, drag_scrubber, go_to, pixel_of, stats, visit


def test_the_first_change_after_a_restart_is_made_and_drawn(page):
    port = free_port()
    with ExitStack() as running:
        url = running.enter_context(serving(port=port)).url

        def restart():
            running.close()
            expect(page.get_by_role("alert").filter(has_text="connection to the server is lost")).to_be_visible()
            expect(page.get_by_test_id("stMainBlockContainer")).to_have_css("opacity", "0.4")
            running.enter_context(serving(port=port))
            expect(page.locator(".lab-banner")).to_have_count(0, timeout=60_000)

        def press_degree(degree):
            page.get_by_role("slider", name="Polynomial degree").press("ArrowRight")
            assert await_setting(page, "degree", str(degree - 1)) == str(degree)
            terms = degree * (degree + 3) // 2
            assert stats(page)["Weights in use"] == f"{terms} of {terms}"

        visit(page, url, degree=1, sweep="alpha")
        for degree in (2, 3, 4):  # so that the old session has run more often than the new one will have
            press_degree(degree)
        restart()
        press_degree(5)

        restart()
        drag_scrubber(page, 0.8)
        page.mouse.up()
        assert float(await_setting(page, "alpha")) > 0.01
        assert address(page)["degree"] == "5"

        restart()
        go_to(page, "Model")
        assert address(page)["degree"] == "5"


# A socket that can go dead unnoticed. It leaves out the third protocol, the session's id, so that a page
# that comes back gets a new session, as it does after a long cut.
UNRELIABLE_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(url, protocols) { super(url, protocols.slice(0, 2)); }
    send(message) { if (window.messagesToLose-- > 0) this.close(); else super.send(message); }
}"""


def test_a_click_into_a_dead_connection_counts_in_the_next_session(page):
    page.add_init_script(UNRELIABLE_SOCKET)
    visit(page, "/model", model_view="point")
    before = page.get_by_test_id("reading").inner_text()
    page.evaluate("messagesToLose = 2")  # the click, and the first request after reconnecting
    page.mouse.click(*pixel_of(page, "boundary", 1, 0.5))
    assert json.loads(f"[{await_setting(page, 'point')}]") == pytest.approx([1, 0.5], abs=0.05)
    assert page.get_by_test_id("reading").inner_text() != before
    page.evaluate("messagesToLose = 1")
    go_to(page, "Data")


@pytest.mark.parametrize(
    ("label", "setting", "before", "after"),
    [
        ("Polynomial degree", "degree", "3", "4"),
        ("Strength α", "alpha", None, "0.0015"),
        ("Learning rate η", "learning_rate", None, "1"),
    ],
)
def test_a_slider_moved_on_a_dead_connection_counts_in_the_next_session(page, label, setting, before, after):
    page.add_init_script(UNRELIABLE_SOCKET)
    visit(page, dataset="moons", degree=3, penalty="elasticnet")
    others = address(page)
    page.evaluate("messagesToLose = 1")
    page.get_by_role("slider", name=label).press("ArrowRight")
    assert await_setting(page, setting, before) == after
    assert address(page) == {**others, setting: after}


@pytest.fixture
def failing_page(browser, server):
    """A page whose script errors are expected."""
    with browser.new_context(base_url=server.url, viewport={"width": 1366, "height": 768}) as context:
        yield context.new_page()


@pytest.mark.parametrize("file", ["panel.js", "board.css"])
def test_a_board_that_cannot_load_says_so(failing_page, file):
    failing_page.route(f"**/{file}", lambda route: route.abort())
    failing_page.goto("/")
    message = failing_page.get_by_text("Some charts could not be loaded")
    expect(message.nth(1)).to_be_in_viewport(timeout=30_000)  # that of a later part


def test_panels_say_that_plotly_is_missing_and_recover(failing_page):
    page = failing_page
    page.route("**/plotly.min.js", lambda route: route.abort())
    visit(page)
    expect(page.get_by_test_id("boundary").get_by_role("alert")).to_contain_text("could not be drawn")
    page.unroute("**/plotly.min.js")
    page.get_by_role("slider", name="Polynomial degree").press("ArrowRight")
    await_setting(page, "degree", "3")
    expect(page.locator(".lab-failed")).to_have_count(0)
    expect(page.get_by_test_id("boundary").locator(".xtick").first).to_be_visible()


def test_a_panel_that_fails_says_so_and_the_others_are_drawn(failing_page):
    failing_page.add_init_script(
        """const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (...given) {
            if (this.closest("[data-testid=boundary]")) throw new Error("out of memory");
            return getContext.apply(this, given);
        };"""
    )
    visit(failing_page)
    expect(failing_page.locator(".lab-failed")).to_have_count(1)
    expect(failing_page.get_by_test_id("boundary").get_by_role("alert")).to_be_in_viewport()
    expect(failing_page.locator(".lab-panel[data-drawn='0']:not(.lab-failed)")).to_have_count(0)


@pytest.mark.parametrize(
    ("path", "values", "label", "shown"),
    [
        ("/model", {"hand_line": (0.5, 1.0, 2.0)}, "Weight w₂", "2"),
        ("/evaluation", {"false_positive_cost": 4.0}, "False positive costs", "4"),
    ],
)
def test_an_emptied_number_box_changes_nothing(page, path, values, label, shown):
    visit(page, path, **values)
    box = page.get_by_role("spinbutton", name=label, exact=True)
    for typed in (None, "7"):  # as the link set it, and after a change
        if typed:
            box.fill(shown := typed)
            box.press("Enter")
            settle(page, 300)
        before = address(page)
        box.fill("")
        box.press("Enter")
        settle(page, 300)
        assert float(box.input_value()) == float(shown)
        assert address(page) == before


def test_a_run_that_reaches_the_board_late_does_not_replace_a_newer_one(page):
    visit(page)
    shown = page.evaluate(
        """async () => {
            const board = await import(new URL("component/logit_ui.board.live/board.js", document.baseURI).href);
            const parentElement = document.querySelector(".lab-question").parentElement;
            return [["old session", 2], ["old session", 1], ["new session", 1]].map(([session, run]) => {
                const reading = { verdict: "", text: `${session} ${run}`, tone: "neutral" };
                const frame = { name: "test", rows: ["."], columns: "", height: 1 };
                const part = { board: frame, session, run, index: 0, panels: {}, reading };
                board.receive({ parentElement, data: { part: JSON.stringify(part) } });
                return document.querySelector("[data-board=test] .lab-reading p").textContent;
            });
        }"""
    )
    assert shown == ["old session 2", "old session 2", "new session 1"]
