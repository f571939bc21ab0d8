import pytest

from companion.demo.user import User
from companion.hub.hub import Hub
from companion.record.journal import Journal
from tools.tables import referee_for


@pytest.fixture
def user_at():
    """Like `app`, but gives a user who needs no window."""
    users = []

    def sit_down(record="", **options):
        journal = Journal(None)
        users.append(User(Hub(journal, referee_for(record, journal, **options) if record else None)))
        return users[-1]

    yield sit_down
    for user in users:
        user.leave()


@pytest.fixture
def folder(window, monkeypatch, tmp_path):
    monkeypatch.setattr("companion.table.app.files._stick", lambda: None)
    return tmp_path / "documents" / "Pandemic"
