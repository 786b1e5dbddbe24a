import base64
import io
import re

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect
from scipy.special import logit

from benchmarks.harness import settle
from logit_core import LogitClassifier
from logit_core.data.generators import generate
from logit_core.data.split import split_rows
from logit_core.settings.data import SplitSettings
from logit_ui.charts.theme import BLUE, FIELD_OPACITY, ORANGE
from tests.browser.driving import (
    address,
    await_setting,
    canvas,
    drag_scrubber,
    drawn,
    go_to,
    pixel_of,
    ranges,
    stats,
    visit,
)

DATA = generate("moons")
SPLIT = split_rows(DATA, SplitSettings(), 42)
MODEL = {"degree": 3, "optimizer": "momentum", "learning_rate": 1.0, "alpha": 1e-3, "max_steps": 300, "tol": 1e-4}


def assert_boundary_shows(page, model, threshold):
    """Pixel by pixel: the shading is the model's probability, and the ink lies on its boundary."""
    url = canvas(page, "boundary").evaluate("canvas => canvas.toDataURL()")
    pixels = np.array(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB"), float)
    (left, right), (bottom, top) = ranges(page, "boundary")
    height, width, _ = pixels.shape
    x, y = np.meshgrid(
        left + (np.arange(width) + 0.5) * (right - left) / width,
        top - (np.arange(height) + 0.5) * (top - bottom) / height,
    )
    z = model.decision_function(np.c_[x.ravel(), y.ravel()]).reshape(x.shape)
    off_line = np.abs(z - logit(threshold)) / np.hypot(*np.gradient(z))
    free = np.ones(x.shape, bool)
    for at_x, at_y in DATA.X[SPLIT.development]:
        free &= np.hypot((x - at_x) * width / (right - left), (y - at_y) * height / (top - bottom)) > 9

    strength = (FIELD_OPACITY[-1] * np.abs(np.tanh(z / 2)))[..., None]
    color = np.where(z[..., None] > 0, ImageColor.getrgb(ORANGE), ImageColor.getrgb(BLUE))
    error = np.abs(pixels - (strength * color + (1 - strength) * 245)).max(axis=2)
    assert np.quantile(error[free & (off_line > 4)], 0.99) < 5
    on_line = pixels[free & (off_line < 0.4), 0]  # in red, the optimum's green dashes are as dark as the ink
    assert len(on_line) > 50
    assert (on_line < 110).mean() > 0.97


@pytest.mark.parametrize(
    ("sweep", "share", "follow"),
    [
        ("step", 0.04, {"surface", "loss", "roc"}),
        ("alpha", 0.75, {"loss", "roc", "cv"}),
        ("degree", 0.45, {"loss", "roc", "cv"}),
        ("learning_rate", 0.15, {"surface", "loss", "roc"}),
        ("threshold", 0.85, {"roc"}),
    ],
)
def test_scrubbing_draws_the_cores_numbers_without_the_server(page, sweep, share, follow):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    visit(page, sweep=sweep, **MODEL)
    before, messages = {name: drawn(page, name) for name in ("boundary", "surface", "loss", "roc", "cv")}, len(sent)
    old = address(page).get(sweep)

    drag_scrubber(page, share)
    value = float(page.locator(".lab-readout").inner_text().split()[-1])
    change = {"step": {"max_steps": int(value)}, "degree": {"degree": int(value)}, "threshold": {}}.get(
        sweep, {sweep: value}
    )
    model = LogitClassifier(**MODEL | change, batch_size=None).fit(DATA.X[SPLIT.train], DATA.y[SPLIT.train])
    threshold = value if sweep == "threshold" else 0.5
    right = (model.predict_proba(DATA.X[SPLIT.validation])[:, 1] >= threshold) == DATA.y[SPLIT.validation]
    assert len(sent) == messages > 0
    assert {name for name, count in before.items() if drawn(page, name) > count} == {"boundary", *follow}
    assert page.locator(".lab-panel.lab-stale").count() == (sweep in ("alpha", "degree"))
    assert_boundary_shows(page, model, threshold)
    while_dragging = stats(page)
    assert while_dragging["Validation accuracy"] == f"{right.mean():.1%}"

    page.mouse.up()
    assert float(await_setting(page, sweep, old)) == value
    assert stats(page) == while_dragging
    assert_boundary_shows(page, model, threshold)


def test_play_pause_and_single_steps(page):
    visit(page)
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".lab-readout")).to_have_text(re.compile(r"step [1-6]\d$"))
    page.get_by_role("button", name="Pause").click()
    paused = int(await_setting(page, "step"))
    for name in ("Step forward", "Step forward", "Step forward", "Step back"):
        page.get_by_role("button", name=name).click()
    expect(page).to_have_url(re.compile(f"step={paused + 2}"))
    settle(page)
    expect(page.get_by_test_id("reading")).to_contain_text(f"At step {paused + 2} ")


def test_the_address_keeps_up_with_a_step_that_is_taken_back_at_once(page):
    visit(page, step=20)
    there_and_back = """async gap => {
        document.querySelector('[aria-label="Step forward"]').click();
        await new Promise(resolve => setTimeout(resolve, gap));
        document.querySelector('[aria-label="Step back"]').click();
    }"""
    for gap in (4, 8, 12, 20, 40):
        page.evaluate(there_and_back, gap)
        settle(page, 300)
        expect(page).to_have_url(re.compile(r"step=20\b"))


def test_a_click_on_the_contour_sets_the_start(page):
    visit(page, surface="weights")
    before = ranges(page, "surface")
    place = before @ [0.8, 0.2]
    page.mouse.click(*pixel_of(page, "surface", *place))
    start = np.array(await_setting(page, "start").split(","), float)
    assert np.allclose(start[1:3], place, atol=0.02 * np.ptp(before[0]))
    assert np.array_equal(ranges(page, "surface"), before)


@pytest.mark.parametrize(("over", "place", "text"), [("alpha", -1, "0.1"), ("degree", 7.2, "7")])
def test_a_click_on_the_cv_curve_adopts_the_setting(page, over, place, text):
    visit(page, cv_over=over)
    page.mouse.click(*pixel_of(page, "cv", place, 0.1))
    assert await_setting(page, over) == text


def test_zoom_survives_a_change(page):
    visit(page)
    home, corners = ranges(page, "boundary"), [pixel_of(page, "boundary", *place) for place in [(0, 1), (1, 0)]]
    page.mouse.move(*corners[0])
    page.mouse.down()
    page.mouse.move(*corners[1], steps=4)
    page.mouse.up()
    expect(page.get_by_role("button", name="Reset zoom")).to_be_visible()
    page.get_by_role("slider", name="Polynomial degree").press("ArrowRight")
    assert await_setting(page, "degree") == "4"
    assert np.allclose(ranges(page, "boundary"), [[0, 1], [0, 1]], atol=0.03)
    axis = page.get_by_test_id("boundary").locator(".lab-chart").evaluate("chart => chart.layout.xaxis.range")
    assert np.allclose(axis, ranges(page, "boundary")[0])
    page.get_by_role("button", name="Reset zoom").click()
    assert np.array_equal(ranges(page, "boundary"), home)


def test_settings_survive_a_reload_and_back_undoes_a_change(page):
    visit(page, degree=4, optimizer="adam")
    first = stats(page)
    page.get_by_role("slider", name="Polynomial degree").press("ArrowRight")
    await_setting(page, "degree", "4")
    second = stats(page)
    expect(page.get_by_role("slider", name="Noise")).to_have_value("0.25")
    expect(page.get_by_role("slider", name="Polynomial degree")).to_be_focused()
    page.reload()
    settle(page)
    assert stats(page) == second != first
    page.go_back()
    expect(page.locator(".lab-stats dd").last).to_have_text(first["Weights in use"])


@pytest.mark.parametrize("size", [(1366, 768), (1440, 900)])
def test_everything_fits_the_first_screen(new_page, size):
    page = new_page(viewport={"width": size[0], "height": size[1]})
    visit(page)
    for part in (page.locator(".lab-board"), page.get_by_text("More about training")):
        expect(part).to_be_in_viewport(ratio=1)
    areas = [
        box["width"] * box["height"] for box in (panel.bounding_box() for panel in page.locator(".lab-panel").all())
    ]
    assert areas[0] > 3 * max(areas[1:])


def test_a_phone_needs_no_sideways_scrolling_and_keeps_the_scrubber_in_reach(new_page):
    page = new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True, color_scheme="dark")
    visit(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
    expect(page.get_by_test_id("boundary")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Scrub", exact=True)).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Step back").tap()
    assert await_setting(page, "step").isdigit()
    page.get_by_test_id("roc").scroll_into_view_if_needed()
    expect(page.get_by_role("navigation")).to_be_in_viewport(ratio=1)
    go_to(page, "Model")
    expect(page.get_by_role("link", name="Optimizers")).to_be_in_viewport(ratio=0.9)


def test_a_chart_saves_as_an_image_with_its_field(page):
    visit(page)
    with page.expect_download() as saved:
        page.get_by_test_id("boundary").get_by_role("button", name="Save as an image").click()
    pixels = np.array(Image.open(saved.value.path()).convert("RGB"), int)
    warmth = pixels[..., 0] - pixels[..., 2]
    assert min((warmth > 30).mean(), (warmth < -30).mean()) > 0.2
