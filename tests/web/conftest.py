import os
from pathlib import Path

import pytest

from tests.web.evening import Evening
from tools import browsers
from tools.programs import need
from tools.soak import free_port


@pytest.fixture
def port():
    return free_port()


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
