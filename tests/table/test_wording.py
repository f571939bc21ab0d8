import pytest

from companion.rules.play.verb import VERBS
from companion.table.play import playing
from companion.table.public import PublicTable
from companion.text import say
from tools.tables import choices, position, referee_for, tap


@pytest.mark.parametrize(
    ("role", "verb", "lines", "reason"),
    [
        ("medic", "direct", "", "A Direct Flight needs the card of another city, and Ana holds none."),
        ("medic", "shuttle", "", "There is no other research station to fly to."),
        ("medic", "treat", "", "Atlanta has no cubes."),
        ("medic", "cure", "", "Ana holds no city card for that."),
        ("contingency-planner", "store", "", "No event is in the player discard pile."),
        ("virologist", "suppress", "set hand p1 lima", "No cube on the map has the color of a card that Ana holds."),
        (
            "medic",
            "event re-examined-research",
            "set hand p2 re-examined-research",
            "No city card is in the player discard pile.",
        ),
    ],
)
def test_a_dim_action_says_what_it_lacks_and_names_no_card_that_nobody_chose(role, verb, lines, reason):
    table = position(lines, roles=f"{role},scientist")
    table.do(lambda: playing.start(table, VERBS[verb]))
    assert (table.refused, table.notice) == (True, reason)


def test_a_solo_player_is_not_offered_sharing():
    solo, pair = PublicTable(referee_for("game roles=medic with=solo; position")), position()
    for table in (solo, pair):
        tap(table, "actions")
    assert {"verb:give", "verb:take"} <= choices(pair).keys() - choices(solo).keys()


@pytest.mark.parametrize(
    ("role", "chore"),
    [
        ("scientist", "Move 1 blue from Atlanta to Sample 2."),
        ("medic", "Move 1 blue from Atlanta to Sample 2, and 2 to the supply."),
    ],
)
def test_a_sample_is_one_instruction(role, chore):
    treated = referee_for(
        f"game roles={role},pilot with=lab; position; set cubes atlanta blue 3; p1 treat blue dish=sample-2"
    ).last
    assert [say(each, treated.state) for each in treated.happenings] == ["Player 1 treated blue.", chore]
