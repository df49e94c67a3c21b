import os
import shutil
import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn
from fastapi.testclient import TestClient
from playwright.sync_api import sync_playwright

import jiedu
from jiedu import examples
from jiedu.server.app import create_app


@pytest.fixture
def table(tmp_path):
    """Save rows of text as a csv."""

    def save(*lines, name="table.csv"):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def small(table):
    """Revenue rose 15.0% to 920万元 (C3), and profit fell 20.0% to 80万元 (C4)."""
    return table("岚桥食品,,", "项目（万元）,2023年,2024年", "营业收入,800,920", "净利润,100,80")


@pytest.fixture
def market(table):
    """Make a panel in which every company's profit is steady, but for Firm 7, which falls into loss."""

    def make(count):
        rows = ["Company,Year,Revenue (USD million),Net income (USD million)"]
        for n in range(count):
            revenue, profit = (400, -300) if n == 7 else (1010 + n, 101)
            rows += [f"Firm {n},2023,{1000 + n},100", f"Firm {n},2024,{revenue},{profit}"]
        return table(*rows, name="market.csv")

    return make


@pytest.fixture(scope="session")
def tree():
    return jiedu.mine(examples.documents(), domains=examples.FOLDER / "domains.yaml", vectors="corpus")


@pytest.fixture(scope="session")
def client():
    return TestClient(create_app(), base_url="http://127.0.0.1:8000")


@pytest.fixture(scope="session")
def serving():
    """Run an app on a free loopback port."""

    @contextmanager
    def run(app):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                server.should_exit = True
                thread.join()

    return run


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A tab. The test fails on a script error, a blocked style or script, or a request to anywhere else."""
    tab = browser.new_page(locale="en-GB", viewport={"width": 1280, "height": 800})
    faults = []
    own = ("file:", "blob:", "http://127.0.0.1:")
    tab.on("pageerror", faults.append)
    tab.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    tab.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield tab
    tab.close()
    assert faults == []
