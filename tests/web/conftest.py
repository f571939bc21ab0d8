import os
import socket
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.web.evening import Evening
from tools.programs import need, path_of


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture(scope="module")
def browser():
    need("chromium")
    quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        rules = "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND"
        chromium = playwright.chromium.launch(
            executable_path=path_of("chromium"), args=[rules, "--no-proxy-server", *quiet]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def evening(window, browser, port, tmp_path):
    shots = Path(os.environ.get("PHONE_SCREENSHOTS", tmp_path))
    shots.mkdir(exist_ok=True)
    evening = Evening(browser, port, shots)
    yield evening
    for context in browser.contexts:
        context.close()
    evening.finger.leave()
