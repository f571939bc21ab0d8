from types import SimpleNamespace

import pytest

from firmware_bridge import Bridge
from tests.firmware_bridge.rig import Cable, TableUnit, until


@pytest.fixture
def unit(tmp_path):
    with TableUnit(tmp_path) as unit:
        yield unit


@pytest.fixture
def scanner(tmp_path):
    with Cable(tmp_path / "scanner") as cable:
        yield cable


@pytest.fixture
def connect(monkeypatch):
    """Give a function that starts a bridge, waits until it has tried its ports, and collects what it reports."""
    monkeypatch.setattr("firmware_bridge.bridge.SEARCH_EVERY", 0.05)
    bridges = []

    def connect(*ports, on_scan=None):
        app = SimpleNamespace(scans=[], presses=[], statuses=[])
        app.bridge = Bridge(ports, on_scan or app.scans.append, app.presses.append, app.statuses.append)
        bridges.append(app.bridge)
        app.bridge.start()
        until(lambda: len(app.bridge.devices()) >= len(ports))
        return app

    yield connect
    for bridge in bridges:
        bridge.stop()
