"""Every page in Firefox and in WebKit, Safari's engine.

Playwright drives only its own builds of these, so Mozilla's Marionette and Selenium drive the installed ones.
"""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest
from marionette_driver.marionette import Marionette
from selenium.webdriver import WebKitGTK, WebKitGTKService

from benchmarks.harness import SETTLED, free_port
from logit_ui.paths import PAGES

# What is wrong with the page, in words. A panel counts as drawn if it has a table, a message, or ink and axes.
_FAULTS = """
const hasInk = (canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
const isDrawn = (panel) => panel.matches(".lab-tabular, .lab-empty")
    || (panel.querySelector(".main-svg") && hasInk(panel.querySelector(".lab-plot > canvas")));
const errors = document.querySelectorAll(".lab-banner, .lab-failed, [data-testid=stException]");
const blank = [...document.querySelectorAll(".lab-panel")].filter((panel) => !isDrawn(panel));
return [...errors, ...blank].map((node) => node.textContent);
"""


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed.")
    return path


@contextmanager
def firefox(folder):
    path = program("firefox-esr", "firefox")
    driver = Marionette(bin=path, port=free_port(), headless=True, gecko_log=str(folder / "firefox.log"))
    try:
        driver.start_session()
        driver.set_window_rect(width=1366, height=850)
        yield driver.navigate, driver.execute_script
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder):
    path, screen = program("WebKitWebDriver"), program("Xvfb")
    with ExitStack() as stack:
        # WebKitGTK has no headless mode. Xvfb picks a free display and prints its number.
        command = [screen, "-displayfd", "1", "-screen", "0", "1366x850x24", "-nolisten", "tcp"]
        xvfb = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(xvfb.terminate)
        environment = {**os.environ, "DISPLAY": f":{xvfb.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
        service = WebKitGTKService(path, env=environment, log_output=str(folder / "webkit.log"))
        driver = stack.enter_context(WebKitGTK(service=service))
        driver.set_window_size(1366, 850)
        yield driver.get, driver.execute_script


def wait_for(run, condition):
    deadline = time.monotonic() + 60
    while not run(f"return Boolean({condition})"):
        assert time.monotonic() < deadline, run("return document.title + document.body.innerText")
        time.sleep(0.1)


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_every_page_draws_all_its_panels(engine, server, tmp_path):
    with engine(tmp_path) as (open_url, run):
        open_url(server.url)
        for name, title in PAGES.items():
            if name != "playground":
                run(f"document.querySelector('.lab-nav a[href={name}]').click()")
            wait_for(run, f"document.title.startsWith('{title} ') && ({SETTLED})()")
            assert run(_FAULTS) == [], title
            panels = run("return document.querySelectorAll('.lab-panel').length")
            assert panels or name == "lessons", title
