"""deploy/nginx.conf, run for real on loopback with two replicas."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack

import psutil
import pytest

from benchmarks.harness import ROOT, answers, free_port, serving, settle
from tests.app import MARKUP_TABLE
from tests.browser.driving import await_setting, stats, upload, visit

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


@pytest.fixture
def site(tmp_path, monkeypatch):
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed.")
    monkeypatch.setenv("STREAMLIT_SERVER_COOKIE_SECRET", "the same on every replica")
    with ExitStack() as running:
        replicas, port = [running.enter_context(serving()) for _ in range(2)], free_port()
        config = (ROOT / "deploy/nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
        for usual, replica in zip((8511, 8512), replicas, strict=True):
            config = config.replace(f":{usual};", f":{replica.port};")
        scratch = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; pid {tmp_path}/pid; events {{}} http {{ {scratch}\n{config} }}"
        )
        nginx = subprocess.Popen([NGINX, "-e", tmp_path / "log", "-c", tmp_path / "nginx.conf"])
        running.callback(nginx.wait)
        running.callback(nginx.terminate)
        while not answers(url := f"http://127.0.0.1:{port}"):
            assert nginx.poll() is None, (tmp_path / "log").read_text()
            time.sleep(0.05)
        yield url, replicas


def test_uploads_work_and_a_reload_outlives_a_replica(site, new_page):
    url, replicas = site
    page = new_page(base_url=url)
    visit(page, "/data", optimizer="adam")
    upload(page, MARKUP_TABLE)
    visit(page, dataset="circles", optimizer="adam")
    page.get_by_role("slider", name="Polynomial degree").press("ArrowRight")
    await_setting(page, "degree")
    before = stats(page)

    def is_in_use(replica):
        return any(link.status == "ESTABLISHED" for link in psutil.Process(replica.pid).net_connections())

    (used,) = filter(is_in_use, replicas)
    psutil.Process(used.pid).kill()
    page.reload()
    settle(page)
    assert stats(page) == before
    visit(page, "/data")
    upload(page, MARKUP_TABLE)
