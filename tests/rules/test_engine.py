import copy
from dataclasses import dataclass

import pytest

from companion.record import format_entry, parse_entry
from companion.rules import Refusal, apply, legal, next_cards, openings
from companion.rules.model.message import Message
from companion.rules.model.state import Power
from tests.scenario import position, refused


def listed(state):
    return sorted(map(format_entry, legal(state)))


def test_applying_an_entry_leaves_the_given_state_alone():
    state = position("set cubes atlanta blue 1")
    before = copy.deepcopy(state)
    apply(state, parse_entry("p1 treat blue"))
    assert state == before


def test_the_legal_actions_are_listed():
    assert listed(position("set hand p1 lima; set hand p2 cairo one-quiet-night; set cubes atlanta red 1")) == [
        "p1 direct lima",
        "p1 drive chicago",
        "p1 drive miami",
        "p1 drive washington",
        "p1 end",
        "p1 take cairo from=p2",
        "p1 treat red",
        "p2 event one-quiet-night",
    ]


def test_only_resilient_population_is_listed_beside_intensify():
    state = position("set hand p2 airlift resilient-population; p1 end; draw epidemic lima; bottom lagos")
    assert listed(state) == ["intensify", "p2 event resilient-population lagos"]


def test_only_the_possible_cards_are_offered():
    state = position("set infection-top lima paris; p1 end; draw cairo milan")
    (opening,) = openings(state)
    assert next_cards(state, opening) == ["lima", "paris"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("p1 drive", "entry-form saying SEAT drive CITY [pawn=SEAT]"),
        ("drive miami", "entry-form saying SEAT drive CITY"),
        ("p1 drive miami chicago", "entry-form saying SEAT drive CITY"),
        ("p1 drive miami speed=2", "entry-form saying SEAT drive CITY"),
        ("p1 give atlanta", "entry-form saying SEAT give CARD to=SEAT"),
        ("p1 event remote-treatment lima", "cube-notation"),
        ("set cubes lima red -1", "not-a-number"),
        ("p3 end", "no-such-seat seat=p3"),
        ("p1 treat purple", "no-such-disease color=purple"),
        ("intensify", "not-now saying Next: Player 1 has 4 actions"),
    ],
)
def test_a_refusal_says_how_to_go_on(line, reason):
    refused(position(), line, reason)


@dataclass(frozen=True)
class Roadblock(Power):
    """This power bars one drive, and does nothing to tell `legal` so."""

    def check_entry(self, state, entry):
        if entry.verb == "drive" and entry.args == ("miami",):
            raise Refusal("roadblock", Message("The road is closed."))


Roadblock.id = "roadblock"


def test_an_entry_that_a_new_power_refuses_is_not_listed():
    state = position().copy()
    state.effects = (Roadblock(),)
    assert listed(state) == ["p1 drive chicago", "p1 drive washington", "p1 end"]
    refused(state, "p1 drive miami", "roadblock")
