"""The form for a new game: levels, role cards, and joining."""

import pytest

from companion.demo.user import User
from companion.hub.hub import Hub
from companion.record import format_entry
from companion.record.journal import Journal
from companion.rules.model.level import Level
from tools.touching import taps


@pytest.fixture
def user():
    user = User(Hub(Journal(None), None))
    yield user
    user.leave()


def game_line(user):
    return format_entry(user.client.referee.entries[0])


def test_role_cards_seat_the_players_and_bring_their_boxes(user):
    taps(user, "level:actions")
    for role in ("medic", "pilot", "medic", "bio-terrorist", "researcher-lab"):
        user.show(f"role-{role}")
    taps(user, "start")
    assert game_line(user) == "game boxes=base,brink,lab epidemics=4 roles=medic,pilot,researcher with=bio-terrorist"


def test_a_role_card_too_many_is_refused(user):
    taps(user, "level:actions with:solo")
    user.show("role-medic")
    user.show("role-scientist")
    assert user.client.refused
    taps(user, "start")
    assert game_line(user) == "game boxes=base,lab epidemics=4 roles=medic with=solo"


@pytest.mark.parametrize("level", Level)
def test_the_level_and_the_players_are_remembered(user, level):
    taps(user, f"level:{level} next players:3 name:p1 key:a done next")
    before = user.taps
    taps(user, "menu new start")
    state = user.client.referee.state
    assert (state.level, state.names, len(state.roles)) == (level, {"p1": "A"}, 3)
    while user.sees("next"):
        taps(user, "next")
    assert state.awaiting == "infect" and user.taps - before <= 5


def test_joining_a_full_game_asks_for_the_roles(user):
    taps(user, "join level:actions next role:p1 pick:medic next")
    assert user.client.refused and not user.client.referee
    taps(user, "role:p2 pick:scientist next")
    assert user.client.table.checking == 0 and user.client.referee.state.awaiting == "action"
