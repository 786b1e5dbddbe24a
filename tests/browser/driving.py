"""What a user does on a page, and what a user sees."""

import json
from urllib.parse import parse_qsl, urlencode, urlparse

import numpy as np
from playwright.sync_api import expect

from benchmarks.harness import settle
from tests.app import link_texts


def visit(page, path="/", **values):
    page.goto(f"{path}?{urlencode(link_texts(values))}")
    settle(page)


def address(page):
    return dict(parse_qsl(urlparse(page.url).query))


def await_setting(page, name, other_than=None):
    """Wait until the address holds a new value of a setting and the page has followed; return its text."""
    page.wait_for_function(
        "([name, old]) => new URLSearchParams(location.search).get(name) !== old", arg=[name, other_than]
    )
    settle(page)
    return address(page).get(name)


def stats(page):
    return dict(
        zip(
            page.locator(".lab-stats dt").all_inner_texts(),
            page.locator(".lab-stats dd").all_inner_texts(),
            strict=True,
        )
    )


def ranges(page, panel):
    """A panel's axis ranges; log₁₀ on a log axis."""
    return np.array(json.loads(page.get_by_test_id(panel).get_attribute("data-ranges")))


def canvas(page, panel):
    return page.get_by_test_id(panel).locator(".lab-plot > canvas")


def pixel_of(page, panel, x, y):
    """Where a place in a panel's units (log₁₀ on a log axis) is on the screen."""
    canvas(page, panel).scroll_into_view_if_needed()
    box, ((left, right), (bottom, top)) = canvas(page, panel).bounding_box(), ranges(page, panel)
    return box["x"] + box["width"] * (x - left) / (right - left), box["y"] + box["height"] * (top - y) / (top - bottom)


def drag_scrubber(page, share, scrubber=None):
    """Press the thumb and move it to a share of the way, without letting go. Returns the frame."""
    scrubber = scrubber or page.get_by_label("Scrub", exact=True)
    scrubber.scroll_into_view_if_needed()
    box, now = scrubber.bounding_box(), int(scrubber.input_value()) / int(scrubber.get_attribute("max"))
    height = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 8 + now * (box["width"] - 16), height)
    page.mouse.down()
    page.mouse.move(box["x"] + 8 + share * (box["width"] - 16), height, steps=4)
    page.evaluate("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return int(scrubber.input_value())


def drawn(page, panel):
    return int(page.get_by_test_id(panel).get_attribute("data-drawn"))


def go_to(page, title):
    """Change page by the navigation bar."""
    page.get_by_role("navigation").get_by_role("link", name=title).click()
    expect(page).to_have_title(f"{title} · Logit Lab")
    settle(page)


def upload(page, frame):
    """On the Data page."""
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": frame.to_csv(index=False).encode()}
    old = address(page).get("table_id")
    page.locator(".stMain input[type=file]").set_input_files(file)
    await_setting(page, "table_id", old)
