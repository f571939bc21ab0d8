"""A slice of `python -m tools.soak.games`."""

from collections import Counter

import pytest

from companion.rules.actions.move import Drive
from companion.rules.model.cities import CITIES
from tools.invariants import legal_games
from tools.soak import games


def test_a_game_of_every_second_combination_survives_undo_corrections_and_wrong_entries(monkeypatch):
    monkeypatch.setattr(games, "AUDIT_EVERY", 10)
    tally = Counter()
    for number in range(0, len(legal_games()), 2):
        games.attempt(number, 0, tally)
    for what in ("undos", "redos", "corrections", "overrulings", "unlisted entries refused", "records replayed"):
        assert tally[what], what


@pytest.mark.parametrize(
    ("destinations", "fault"),
    [
        (lambda origin: CITIES[origin].links[:1], "not listed is accepted"),
        (lambda origin: tuple(CITIES), "listed entry is refused"),
    ],
    ids=["too few", "too many"],
)
def test_a_wrong_list_is_noticed(monkeypatch, destinations, fault):
    # An audit would notice it too, in other words, if it happened to come first.
    monkeypatch.setattr(games, "AUDIT_EVERY", 10**9)
    monkeypatch.setattr(Drive, "destinations", lambda self, state, seat, origin: destinations(origin))
    with pytest.raises(AssertionError, match=fault):
        for number in range(100):
            games.attempt(number, 0, Counter())
