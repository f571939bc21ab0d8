"""The search for the actions behind a stated result."""

import pytest

from companion.analysis.catching_up import GONE, SPENT, Result, find
from companion.analysis.catching_up.finding import EFFORT
from companion.record import format_entry
from companion.rules import apply
from companion.rules.play.game import Options
from companion.rules.play.views import public
from tools.invariants import MIXED_GAMES, cast
from tools.soak.games import whole_game
from tools.tables import referee_for
from tools.turns import turns

BLUE = ("chicago", "essen", "london", "madrid", "milan")


def position(lines="", roles="researcher,scientist", game=""):
    return referee_for(f"game roles={roles} {game}; position; {lines}").state


def lines(way):
    return [format_entry(entry) for entry in way.entries]


def only_way(state, result):
    found = find(state, result)
    assert (found.objection, found.likeliest) == (None, 1)
    return found.ways[0]


def played(state, way):
    for entry in way.entries:
        state = apply(state, entry)
    return state


@pytest.mark.parametrize(("challenges", "players"), MIXED_GAMES, ids=str)
def test_the_result_of_every_turn_of_a_seeded_game_is_found(challenges, players):
    stretches = []
    for whims in (0, 0.3, 1):
        seed = f"{challenges} {players} {whims}"
        game = whole_game(Options(cast(challenges, players, seed), challenges=challenges), seed, whims)
        stretches += (stretch for turn in turns(game) for stretch in turn)
    assert len(stretches) > 10
    for stretch in stretches:
        found = find(stretch.before, stretch.result)
        way = next(filter(stretch.is_reached_by, found.ways), None)
        assert way and not found.objection, list(map(format_entry, stretch.entries))
        assert played(stretch.before, way) == way.after
        assert way.after.actions_left >= stretch.after.actions_left


def test_ways_that_leave_the_same_behind_need_no_question():
    # The pawn may have gone through Chicago or through Miami.
    assert only_way(position(), Result({"p1": "mexico-city"})).actions == 2


def test_a_card_is_not_spent_where_the_actions_are_enough():
    way = only_way(position("set hand p1 essen"), Result({"p1": "essen"}))
    assert (way.actions, way.after.hands["p1"]) == (4, ("essen",))


def test_ways_that_spend_different_cards_are_a_question():
    found = find(position("set hand p1 atlanta delhi"), Result({"p1": "delhi"}))
    assert sorted(map(lines, found.ways[: found.likeliest])) == [["p1 charter delhi"], ["p1 direct delhi"]]


def test_without_guessing_no_card_is_spent_that_was_not_named():
    assert find(position("set hand p1 delhi"), Result({"p1": "delhi"}), guessing=False).objection


def test_a_spent_card_of_a_linked_city_may_have_been_a_station_or_a_flight():
    found = find(position("set hand p1 miami", "medic,scientist"), Result({"p1": "miami"}, cards={"miami": GONE}))
    assert sorted("miami" in way.after.stations for way in found.ways[: found.likeliest]) == [False, True]


def test_the_medic_takes_every_cube_and_may_have_eradicated_on_the_way():
    state = position("set disease yellow cured; set cubes miami yellow 2; set cubes bogota red 3", "medic,scientist")
    found = find(state, Result({"p1": "bogota"}, {("bogota", "red"): 1}))
    around, through = (way.after for way in found.ways[: found.likeliest])
    assert (around.cubes, around.diseases["yellow"]) == ({("miami", "yellow"): 2}, "cured")
    assert (through.cubes, through.diseases["yellow"]) == ({}, "eradicated")


def test_five_cards_of_a_color_are_a_cure_and_the_last_cure_wins():
    cured = "; ".join(f"set disease {color} cured" for color in ("yellow", "black", "red"))
    state = position(f"{cured}; set pawn p1 miami; set hand p1 {' '.join(BLUE)}")
    way = only_way(state, Result(cards=dict.fromkeys(BLUE, GONE)))
    assert (way.after.pawns["p1"], way.after.result) == ("atlanta", "win")


def test_another_players_event_is_played_where_it_is_needed():
    state = position("set hand p2 airlift; set cubes miami yellow 1; set cubes tokyo red 2")
    result = Result({"p1": "tokyo"}, {("miami", "yellow"): 1, ("tokyo", "red"): 2}, cards={"airlift": SPENT})
    assert lines(only_way(state, result)) == [
        *("p1 drive miami", "p1 treat yellow", "p2 event airlift p1 tokyo", "p1 treat red", "p1 treat red")
    ]


def test_a_result_that_takes_five_actions_says_so_and_overrules_only_the_last():
    state = position("set cubes bogota yellow 3")
    found = find(state, Result({"p1": "bogota"}, {("bogota", "yellow"): 3}))
    assert str(found.objection) == "That takes 5 actions, and Player 1 has 4."
    assert lines(found.ways[0])[-3:] == ["p1 treat yellow", "overrule", "p1 treat yellow"]
    assert played(state, found.ways[0]).cubes == {}


def test_a_result_that_no_actions_explain_becomes_corrections():
    state = position("set hand p1 chicago essen; set cubes paris blue 1")
    result = Result({"p2": "cairo"}, {("paris", "blue"): 1}, cards={"essen": GONE}, cures=frozenset({"blue"}))
    found = find(state, result)
    after = played(state, found.ways[0])
    assert "takes 5 blue cards" in str(found.objection)
    assert (after.pawns["p2"], after.hands["p1"], after.diseases["blue"]) == ("cairo", ("chicago",), "eradicated")


def test_the_search_is_bounded(monkeypatch):
    steps = []
    monkeypatch.setattr("companion.analysis.catching_up.search.apply", lambda *step: steps.append(1) or apply(*step))
    roles = "dispatcher,medic,scientist,researcher,generalist"
    state = position("set hand p1 atlanta paris lima tokyo delhi cairo; set hand p2 sydney; set actions 40", roles)
    found = find(state, Result({"p3": "lagos", "p4": "osaka"}, cards={"sydney": "p5"}, cures=frozenset({"red"})))
    assert found.objection
    assert 0 < len(steps) < EFFORT // 4


def test_the_bio_terrorists_place_changes_nothing_that_is_found():
    def ways(hideout):
        state = public(position(f"set pawn bt {hideout}", game="with=bio-terrorist"))
        found = find(state, Result({"p1": "mexico-city"}))
        return sorted(map(lines, found.ways[: found.likeliest]))

    # Either way could give him away, so the players must say which they took.
    assert [way[0] for way in ways("chicago")] == ["p1 drive chicago", "p1 drive miami"]
    assert ways("chicago") == ways("miami") == ways("sydney")
