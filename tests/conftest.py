import pytest

from companion.record.journal import Journal
from companion.text import set_language
from tools.programs import need
from tools.tables import referee_for


@pytest.fixture(autouse=True)
def own_data_folder(monkeypatch, tmp_path):
    """No test touches the user's saved games or documents."""
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(tmp_path / "documents"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield
    monkeypatch.undo()
    set_language("en")


@pytest.fixture(scope="session")
def window():
    """A real Kivy window, off screen. Modules that draw can be imported only once it exists."""
    from companion.screen.window import open_window

    need("opengl")
    open_window((800, 480), offscreen=True, unthrottled=True)
    from kivy.core.window import Window

    assert tuple(Window.size) == (800, 480), "A test module has opened the window by importing a module that draws."


@pytest.fixture
def app(window):
    """Opens the app on a record, or on no game, and gives the finger that touches it."""
    from companion.demo.finger import Finger
    from companion.hub.hub import Hub

    fingers = []

    def open_app(record="", journal=None, settings=None, **options):
        journal = journal or Journal(None)
        referee = referee_for(record, journal, **options) if record else None
        fingers.append(Finger(Hub(journal, referee, settings=settings)))
        return fingers[-1]

    yield open_app
    for finger in fingers:
        if finger.root.parent:
            finger.leave()
