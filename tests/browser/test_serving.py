import http.client
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT, serving
from tests.browser.driving import stats, visit

PLAIN_STREAMLIT = [
    sys.executable,
    "-m",
    "streamlit",
    "run",
    str(ROOT / "app.py"),
    "--server.headless=true",
    "--server.port",
]


def websocket_status(port, host):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=10)
    upgrade = {
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    connection.request(
        "GET", "/_stcore/stream", headers={"Host": f"{host}:{port}", "Origin": f"http://{host}:{port}", **upgrade}
    )
    return connection.getresponse().status


def assert_local_only(server):
    listening = {link.laddr.ip for link in psutil.Process(server.pid).net_connections() if link.status == "LISTEN"}
    assert listening == {"127.0.0.1"}
    assert [websocket_status(server.port, host) for host in ("localhost", "elsewhere.example")] == [101, 403]


def test_the_command_serves_this_computer_only(server):
    assert_local_only(server)


def test_a_deep_link_to_a_cold_server_has_the_shell(page, tmp_path):
    with serving(PLAIN_STREAMLIT, tmp_path) as server:
        assert_local_only(server)
        visit(page, f"{server.url}/playground", dataset="circles", degree=2, noise="lots")
        expect(page.get_by_role("slider", name="Polynomial degree")).to_have_value("2")
        expect(page.locator(".lab-notice")).to_contain_text("noise=lots")
        assert stats(page)["Weights in use"] == "5 of 5"


@pytest.mark.skipif(os.name == "nt", reason="the paths are POSIX ones")
def test_an_installed_wheel_runs_from_any_folder(page, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "--wheel", "-o", tmp_path, ROOT],
        check=True,
        capture_output=True,
    )
    venv.create(home := tmp_path / "venv")
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "--no-deps", wheel],
        check=True,
        capture_output=True,
    )
    (packages,) = home.glob("lib/*/site-packages")
    assert {path.name.split("-")[0] for path in packages.iterdir()} == {"logit_core", "logit_ui", "logit_lab"}
    # The dependencies are borrowed, since installing them again would take minutes.
    Path(packages, "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    with serving([str(home / "bin/logit-lab"), "--no-browser", "--port"], tmp_path) as server:
        visit(page, server.url, dataset="penguins")
        assert stats(page)["Weights in use"] == "12 of 12"
