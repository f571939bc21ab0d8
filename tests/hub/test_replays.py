"""No tap has the hub's thread replay a whole game."""

from threading import current_thread, main_thread

import pytest

from companion.demo.user import User
from companion.hub.hub import Hub
from companion.record.journal import Journal
from companion.referee.move import Move
from tools.tables import referee_for
from tools.touching import GAME, taps

DRIVES = f"{GAME}; p1 drive miami; p1 drive bogota; p1 drive lima"


@pytest.fixture
def played_here(monkeypatch):
    """The moves that are made or made again on this thread."""
    play, moves = Move.play, []

    def noting(*args):
        move = play(*args)
        if current_thread() is main_thread():
            moves.append(move)
        return move

    monkeypatch.setattr(Move, "play", noting)
    return moves


def test_a_rename_and_the_opening_of_a_saved_game(played_here):
    journal = Journal(None)
    referee_for(DRIVES, journal)
    user = User(Hub(journal, referee_for(GAME, journal)))
    played_here.clear()
    taps(user, "menu saved game:1 menu cards role:p1 rename key:x done")
    state = user.client.referee.state
    assert (state.pawns["p1"], state.names["p1"][-1], played_here) == ("lima", "x", [])
    user.leave()


def test_a_fix_after_a_restart(played_here, tmp_path):
    journal = Journal(tmp_path / "games")
    user = User(Hub(journal, referee_for(DRIVES, journal)))
    taps(user, "menu history turn:1 step:4 fix").leave()
    user = User(Hub.open(tmp_path / "games"))
    played_here.clear()
    taps(user, "fix:cancel")
    assert (user.client.referee.state.pawns["p1"], played_here) == ("lima", [])
    user.leave()
