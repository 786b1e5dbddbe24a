"""A seeded random walk through the app. After each step, everything on offer must be of one model."""

import io
import random
import re
import runpy
import zipfile

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle
from logit_core.wording import decimals, percent
from logit_ui.paths import PAGES
from tests.app import boards, open_app, run
from tests.browser.driving import address, canvas, drag_scrubber, go_to, stats, visit

STEPS = 14
SLIDERS = ("Noise", "Polynomial degree", "Strength α", "Learning rate η")
ADOPTING_VIEWS = [("Tuning", "Validation curves"), ("Tuning", "Degree × α"), ("Regularization", "Weight paths")]


def move_a_slider(page, chance):
    slider = page.get_by_role("slider", name=chance.choice(SLIDERS))
    if slider.is_enabled():
        slider.press(chance.choice(["ArrowLeft", "ArrowRight", "PageUp", "PageDown"]))


def choose_a_penalty(page, chance):
    page.get_by_test_id("stSidebar").get_by_text(chance.choice(["None", "L2", "L1"]), exact=True).click()


def scrub(page, chance):
    if page.get_by_label("Scrub", exact=True).first.is_visible():
        drag_scrubber(page, chance.random(), page.get_by_label("Scrub", exact=True).first)
        page.mouse.up()


def follow_advice(page, chance):
    if page.locator(".lab-advice").first.is_visible():
        page.locator(".lab-advice").first.click()


def adopt(page, chance):
    title, view = chance.choice(ADOPTING_VIEWS)
    go_to(page, title)
    page.locator(".st-key-sections").get_by_text(view, exact=True).click()
    settle(page, 300)
    best = page.get_by_role("button", name="Adopt the best")
    if best.count() and best.is_enabled() and chance.random() < 0.6:
        best.click()
    else:
        box = canvas(page, page.locator(".lab-clicks").first.get_attribute("data-testid")).bounding_box()
        page.mouse.click(box["x"] + chance.uniform(0.1, 0.9) * box["width"], box["y"] + box["height"] / 2)


def try_an_experiment(page, chance):
    go_to(page, chance.choice(["Playground", "Regularization", "Optimizers"]))
    buttons = page.locator(".stMain [data-testid=stHorizontalBlock]").last.get_by_role("button")
    buttons.nth(chance.randrange(buttons.count())).click()


def change_page(page, chance):
    go_to(page, chance.choice(list(PAGES.values())))


def go_back(page, chance):
    if page.evaluate("navigation.canGoBack"):
        page.go_back()


def reload(page, chance):
    page.reload()


ACTIONS = [
    move_a_slider,
    choose_a_penalty,
    scrub,
    follow_advice,
    adopt,
    try_an_experiment,
    change_page,
    go_back,
    reload,
]


def exported(page, folder):
    """The script and the predictions that this very tab exports."""
    page.get_by_role("button", name="Export", exact=True).click()
    files = []
    for label in ("Script, notebook and data", "Predictions"):
        with page.expect_download() as download:
            page.get_by_role("dialog").get_by_role("button", name=label).click()
        files.append(download.value.path().read_bytes())
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    zipfile.ZipFile(io.BytesIO(files[0])).extractall(folder)
    return (folder / "model.py").read_text(encoding="utf-8"), pd.read_csv(io.BytesIO(files[1]))


def printed_by(code, folder, capsys):
    """The accuracy and the log loss."""
    (folder / "model.py").write_text(code, encoding="utf-8")
    runpy.run_path(str(folder / "model.py"))
    accuracy, loss = re.search(r"accuracy: ([\d.]+)%\n.* log loss: (\S+)", capsys.readouterr().out).groups()
    return float(accuracy) / 100, float(loss)


def assert_one_model(page, folder, capsys):
    assert not page.locator("[data-testid=stException], .lab-failed, .lab-banner").count()
    on_screen, values = stats(page), address(page)
    code, predictions = exported(page, folder)

    # The address is opened anew, as by a colleague, so that nothing is shared with the tab but the settings.
    headline = boards(open_app(**{**values, "sweep": "threshold", "folds": "2"}))["playground"]["stats"]
    if page.title().startswith(("Playground", "Evaluation", "Optimizers")):
        assert all(on_screen[name] == headline[name] for name in on_screen.keys() & headline.keys())
    accuracy, loss = printed_by(code, folder, capsys)
    assert (percent(accuracy), decimals(loss)) == (headline["Validation accuracy"], headline["Validation loss"])
    held_out = predictions[predictions["used for"] == "validation"]
    assert percent(np.mean(held_out["class"] == held_out["predicted class"])) == headline["Validation accuracy"]

    app = open_app("evaluation", **{**values, "evaluation_view": "test", "folds": "2"})
    tested = boards(run(next(button for button in app.button if "Reveal" in button.label).click()))["final"]["stats"]
    accuracy, loss = printed_by(code.replace("FINAL = False", "FINAL = True"), folder, capsys)
    assert (decimals(accuracy), decimals(loss)) == (tested["Accuracy"], tested["Log loss"])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("seed", [0, 1])
def test_headline_test_score_and_export_describe_the_same_weights(page, seed, tmp_path, monkeypatch, capsys):
    chance = random.Random(seed)
    monkeypatch.chdir(tmp_path)
    visit(page)
    # Every kind of step comes once before any comes again.
    for action in [*chance.sample(ACTIONS, len(ACTIONS)), *chance.choices(ACTIONS, k=STEPS - len(ACTIONS))]:
        action(page, chance)
        settle(page, 300)
        assert_one_model(page, tmp_path, capsys)
