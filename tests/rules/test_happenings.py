"""Happenings and refusals say which pawn, card, city and color they are about."""

import pickle

import pytest

from companion.record import parse_entry
from companion.rules import Forbidden, apply, legal
from companion.rules.model.happenings import (
    CubesPlaced,
    Cured,
    CureDiscovered,
    Ending,
    EndReason,
    Eradicated,
    GameEnded,
    InfectionCardDrawn,
    Outbreak,
)
from companion.rules.model.terms import Title
from tests.scenario import after, position


def test_a_flight_names_its_pawn_its_ends_and_its_card():
    (moved,) = position("set hand p1 lima; p1 direct lima pawn=p2", "dispatcher,medic").happenings
    assert (moved.pawn, moved.origin, moved.city, moved.verb, moved.card) == ("p2", "atlanta", "lima", "direct", "lima")


def test_an_outbreak_is_followed_by_the_cubes_that_it_spreads():
    state = position("set cubes santiago yellow 3; p1 end; draw paris essen; infect santiago")
    assert state.happenings == [
        InfectionCardDrawn("santiago", from_bottom=False),
        Outbreak("santiago", "yellow", outbreaks=1, chain=False),
        CubesPlaced("yellow", (("lima", 1),), source="santiago"),
    ]


def test_a_cure_that_leaves_no_cube_eradicates():
    cards = ("tokyo", "osaka", "seoul", "beijing")
    state = position(f"set hand p1 {' '.join(cards)}; p1 cure red {' '.join(cards)}")
    assert state.happenings == [CureDiscovered("p1", "red", cards), Cured("red"), Eradicated("red")]


def test_an_ending_is_data():
    state = position("set outbreaks 7; set cubes lima yellow 3; p1 end; draw paris essen; infect lima")
    assert state.ending == Ending(EndReason.OUTBREAKS, "lima")
    assert state.happenings[-1] == GameEnded("loss", state.ending)


def test_a_refusal_has_a_rule_and_values_and_reads_as_english():
    with pytest.raises(Forbidden) as raised:
        apply(position(), parse_entry("p1 drive bogota"))
    for refusal in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert refusal.rule == "drive-one-link"
        assert refusal.values == {"city": Title("bogota"), "n": 2, "origin": Title("atlanta")}
        assert str(refusal) == "Drive/Ferry follows one link; Bogotá is 2 links from Atlanta."


def test_an_entry_leaves_the_challenges_part_of_the_earlier_state_alone():
    lab = position(with_="lab")
    assert after(lab, "set sequence line-1 small-red").lab.lines.keys() - lab.lab.lines.keys() == {"line-1"}
    team = position(roles="medic,pilot,scientist,archivist", with_="team")
    assert after(team, "set award first-cure t1").teams.awards["t1"] == ("first-cure",)
    assert (team.teams.awards, team.lab, lab.teams) == ({"t1": (), "t2": ()}, None, None)


def test_legal_entries_come_in_an_order_that_seeded_games_rely_on():
    state = position("set hand p1 atlanta lima airlift; set cubes atlanta blue 1", "operations-expert,medic")
    verbs = list(dict.fromkeys(entry.verb for entry in legal(state)))
    assert verbs == ["end", "drive", "direct", "charter", "give", "treat", "event airlift", "deploy"]
