import os
import socket
from pathlib import Path

import pytest

from tests.web.evening import Evening
from tools import browsers
from tools.programs import need


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture(scope="module")
def browser(request):
    kind = getattr(request.module, "BROWSER", "chromium")
    need(kind)
    with browsers.browser(kind) as opened:
        yield opened


@pytest.fixture
def evening(browser, port, tmp_path):
    shots = Path(os.environ.get("WEB_SCREENSHOTS", tmp_path))
    shots.mkdir(exist_ok=True)
    evening = Evening(browser, port, shots)
    yield evening
    for context in browser.contexts:
        context.close()
    evening.stop()
    assert evening.errors == []
