import os

import pytest

from benchmarks.harness import chromium, find_browser, serving


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "No Chrome or Chromium found. Install one, or set CHROME."
        )
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with serving() as server:
        yield server


@pytest.fixture
def new_page(browser, server):
    """Opens pages, each as a new user. The test fails on a script error, a traceback or an outside request."""
    contexts, faults = [], []
    logged = len(server.log.read_text())

    def check_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            faults.append(request.url)

    def make(**options):
        contexts.append(
            browser.new_context(**{"base_url": server.url, "viewport": {"width": 1366, "height": 768}, **options})
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", check_request)
        return page

    yield make
    for context in contexts:
        context.close()
    assert not faults
    assert "Traceback" not in server.log.read_text()[logged:]


@pytest.fixture
def page(new_page):
    return new_page()
