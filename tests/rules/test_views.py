"""No viewer can tell two histories apart that differ only in what it may not know."""

from itertools import pairwise

import pytest

from companion.record import parse_entry
from companion.rules import PLAYERS, TABLE, TERRORIST, Viewer, apply, may, new_game, seen_entries, seen_happenings, view
from companion.rules.play.engine import is_legal
from companion.rules.play.game import Options
from companion.text import say
from tests.scenario import NINE_INFECTIONS, position
from tests.twins import Twins
from tools import bot

VIEWERS = [TABLE, PLAYERS, TERRORIST, *map(Viewer, ("p1", "p2", "p3", "p4", "t1", "t2"))]
TEAM_GAME = "game roles=medic,pilot,scientist,archivist with=team hands=hidden"


def story(steps, viewer):
    """After each step of several entries: the view, and the happenings, log and entries that the viewer gets."""
    state, seen = new_game(), []
    for lines in steps:
        before, entries, happenings = state, [parse_entry(line.strip()) for line in lines], []
        for entry in entries:
            state = apply(state, entry)
            happenings += state.happenings
        shown, told = view(state, viewer), seen_happenings(state, viewer, happenings)
        assert view(shown, viewer) == shown
        assert shown.happenings == list(seen_happenings(state, viewer, state.happenings))
        seen.append((shown, told, [say(each, shown) for each in told], seen_entries(before, viewer, entries)))
    return seen


def who_can_tell(one, other):
    return {viewer.id for viewer in VIEWERS if story(one, viewer) != story(other, viewer)}


@pytest.mark.parametrize("seed", range(4))
def test_only_the_bio_terrorist_knows_what_he_did_unseen(seed):
    one, other = zip(*Twins(seed).steps, strict=True)
    assert who_can_tell(one, other) == {"bt"}


DEAL = f"game roles=medic,scientist hands=hidden; {NINE_INFECTIONS}; deal p1 paris lima tokyo cairo"
HIDDEN = "game roles=medic,scientist hands=hidden; position"


@pytest.mark.parametrize(
    ("script", "one", "other", "knowing"),
    [
        (DEAL + "; deal p2 {} | first p1", "essen milan miami osaka", "airlift essen milan lagos", "p2 t1"),
        (HIDDEN + "; p1 end; draw {} | infect lima", "paris airlift", "tokyo essen", "p1 t1"),
        (HIDDEN + "; p1 end | draw {} | bottom lima", "paris epidemic", "epidemic forecast", "p1 t1"),
        (HIDDEN + " | set hand p2 {} | overrule; p1 direct lima", "lima", "tokyo", "p2 t1"),
        (HIDDEN + "; set hand p1 lima {} | p1 direct lima", "paris", "essen", "p1 t1"),
        (TEAM_GAME + "; position; p1 end | p2 end; draw paris; draw {}", "bonus-1", "essen", "p2 t1"),
        (TEAM_GAME + "; position; p1 end; p2 end | draw {} | draw paris", "bonus-1", "bonus-2", "p1 t1"),
        (TEAM_GAME + "; position | set hand p3 {}", "paris", "bonus-7", "p3 t2"),
    ],
)
def test_a_hidden_hand_is_known_to_its_seat_its_team_and_the_shared_screen(script, one, other, knowing):
    games = ([step.split(";") for step in script.format(cards).split("|")] for cards in (one, other))
    assert who_can_tell(*games) == {"players", *knowing.split()}


def test_a_goal_is_known_to_its_team_alone():
    games = ([[TEAM_GAME, "goal t1 goal-1"], [f"goal t2 {goal}"], ["position"]] for goal in ("goal-2", "goal-3"))
    assert who_can_tell(*games) == {"t2", "p3", "p4"}


def test_a_view_keeps_the_number_of_cards_and_the_odds():
    state = position("set hand p1 paris airlift; set hand p2 lima", hands="hidden")
    seen = view(state, Viewer("p2"))
    assert seen.hands == {"p1": ("?", "?"), "p2": ("lima",)}
    assert seen.player_deck.size == state.player_deck.size
    assert seen.player_deck.epidemic_odds(2) == state.player_deck.epidemic_odds(2)


def test_open_hands_and_those_of_a_finished_game_are_in_every_view():
    lost = position("set hand p1 paris; set player-deck 0; p1 end", hands="hidden")
    assert view(lost, TABLE).hands["p1"] == view(position("set hand p1 paris"), TABLE).hands["p1"] == ("paris",)


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        ("p1 drive miami", "players p1 t1"),
        ("p3 event airlift p1 lima", "players p3 t2"),
        ("cdc drive miami", "players p1"),
        ("cdc draw paris", "players p1"),
        ("set hand p2 lima", "players p2 t1"),
        ("goal t2 goal-1", "players p3 p4 t2"),
        ("infect lima", "players p1 p2 p3 p4 t1 t2"),
        ("bt drive lima", "bt"),
        ("set hand bt lima", "bt"),
        ("name bt Eve", "players bt"),
    ],
)
def test_who_may_make_an_entry(line, allowed):
    assert {viewer.id for viewer in VIEWERS if may(viewer, parse_entry(line))} == set(allowed.split())


def test_an_unknown_viewer_is_an_error():
    with pytest.raises(ValueError, match="p9"):
        Viewer("p9")


@pytest.mark.parametrize("seed", range(3))
def test_a_view_refuses_no_draw_that_the_whole_game_allows(seed):
    """A pile's Bonus card may be in a hidden hand, so no view can insist that it has yet to come."""
    options = Options(("medic", "pilot", "scientist", "archivist"), challenges=("team",), hidden_hands=True)
    for (_, before), (entry, _) in pairwise(bot.play(options, seed)):
        if entry.verb == "draw":
            for viewer in (Viewer(before.turn), Viewer("players", frozenset(before.roles))):
                assert is_legal(view(before, viewer), entry)
