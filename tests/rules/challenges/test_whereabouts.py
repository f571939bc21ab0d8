"""Where the Bio-Terrorist could be: never without his true city, and from public facts alone."""

import pytest

from companion.record import format_entry, parse_entry
from companion.referee.sight import PublicSight
from companion.rules.model.cities import CITIES
from companion.rules.play.game import Options
from companion.table.terrorist.sightings import tracker
from tests.twins import Twins
from tools.bot import play
from tools.invariants import cast
from tools.tables import referee_for

GAME = "game roles=scientist,researcher with=bio-terrorist; position"
# Santiago's only link is to Lima, whose others are to Bogota and Mexico City.
ONE_DRIVE = {"santiago", "lima"}
TWO_DRIVES = {*ONE_DRIVE, "bogota", "mexico-city"}
THREE_DRIVES = {*TWO_DRIVES, "buenos-aires", "sao-paulo", "miami", "chicago", "los-angeles"}
IN_SANTIAGO = "set pawn bt santiago; set turn bt"
NEXT_TO_A_PAWN = "set pawn p2 bogota; set pawn bt santiago; set turn bt; bt infect; bt end"


class Chase:
    def __init__(self, record):
        self.referee = referee_for(record)
        self.sight, self.tracker = PublicSight(self.referee), tracker()

    def enter(self, lines):
        for line in lines:
            self.referee.enter([parse_entry(line)])

    def cities(self):
        return self.tracker.of(self.sight.moves).cities


def cities(lines):
    return Chase(f"{GAME}; {lines}").cities()


def test_until_something_shows_he_is_wherever_no_pawn_is():
    assert cities("set pawn bt paris") == CITIES.keys() - {"atlanta"}


def test_a_cube_without_a_discard_leaves_him_two_drives():
    assert cities(f"{IN_SANTIAGO}; bt infect; bt end") == TWO_DRIVES


def test_a_cube_with_its_card_says_nothing_of_where_he_is():
    found = cities("set hand bt lima; set pawn bt paris; set turn bt; bt infect lima; bt end")
    assert found == CITIES.keys() - {"atlanta"}


def test_a_drawn_card_costs_him_a_drive():
    assert cities(f"{IN_SANTIAGO}; bt infect; bt draw paris; bt end") == ONE_DRIVE


def test_an_outbreak_points_to_its_source_alone():
    lines = f"set cubes santiago purple 3; {IN_SANTIAGO}; bt infect; bt draw paris; bt end"
    assert cities(lines) == ONE_DRIVE


def test_a_quiet_turn_gives_him_three_drives():
    caught = "set pawn bt santiago; set pawn p2 santiago; set pawn p2 atlanta"
    assert cities(caught) == {"santiago"}
    assert cities(f"{caught}; set turn bt") == THREE_DRIVES
    assert cities(f"{caught}; set turn bt; bt end") == THREE_DRIVES


def test_he_cannot_pass_a_pawn_unseen():
    assert cities(f"set pawn p2 lima; {IN_SANTIAGO}; bt infect; bt end") == {"santiago"}


def test_a_city_that_a_pawn_has_searched_stays_ruled_out():
    assert cities(NEXT_TO_A_PAWN) == {"santiago", "lima", "mexico-city"}
    searched = f"{NEXT_TO_A_PAWN}; p2 drive lima; p2 drive bogota"
    assert cities(searched) == {"santiago", "mexico-city"}


def test_spotted_he_is_there_and_stays_when_the_pawn_leaves():
    spotted = f"{NEXT_TO_A_PAWN}; p2 drive lima; p2 drive santiago"
    assert cities(spotted) == cities(f"{spotted}; p2 drive lima") == {"santiago"}
    assert cities(f"{spotted}; p2 capture") == {"santiago"}


def test_an_airport_sighting_may_be_a_charter_flight_to_anywhere():
    lines = "set hand bt santiago; set pawn bt paris; set turn bt; bt direct santiago; bt end"
    assert cities(lines) == CITIES.keys() - {"atlanta"}


def test_a_sighting_beyond_his_reach_is_an_arrival():
    lines = "set hand bt santiago; set pawn bt paris; set turn bt; bt infect; bt direct santiago"
    assert cities(f"{lines}; bt end") == ONE_DRIVE


def test_an_escape_is_always_an_arrival():
    lines = "set pawn bt atlanta; p1 capture; set turn bt; bt draw santiago; bt escape santiago"
    assert cities(f"{lines}; bt end") == ONE_DRIVE


def test_sabotage_gives_him_away():
    lines = f"set stations santiago; set hand bt lagos; {IN_SANTIAGO}; bt sabotage lagos; bt end"
    assert cities(lines) == TWO_DRIVES


def test_a_clue_that_fits_no_lead_starts_the_search_again():
    lines = f"{IN_SANTIAGO}; bt infect; bt end; set pawn bt tokyo; set turn bt; bt infect; bt end"
    assert "tokyo" in cities(lines)


def test_undo_takes_a_clue_back():
    chase = Chase(f"{GAME}; {NEXT_TO_A_PAWN}; p2 drive lima; p2 drive bogota")
    assert "lima" not in chase.cities()
    chase.sight.undo()
    chase.sight.undo()
    assert "lima" in chase.cities()


@pytest.mark.parametrize("seed", range(12))
def test_his_true_city_is_always_among_them(seed):
    challenges = ("bio-terrorist", *[(), ("virulent-strain",), ("lab",)][seed % 3])
    options = Options(cast(challenges, 2 + seed // 3 % 3, seed), 4, challenges=challenges)
    entries = (entry for entry, _ in play(options, seed, whims=0.1 * (seed % 4)))
    chase, sizes = Chase(format_entry(next(entries))), []
    for entry in entries:
        chase.referee.enter([entry])
        if city := chase.referee.state.bt.city:
            found = chase.cities()
            assert city in found, f"after {entry}"
            sizes.append(len(found))
    assert min(sizes) < len(CITIES) - len(chase.referee.state.pawns)


@pytest.mark.parametrize("seed", range(12))
def test_games_that_look_the_same_give_the_same_answer(seed):
    (first, _), *steps = Twins(seed).steps
    one, other = Chase(first[0]), Chase(first[0])
    for lines, other_lines in steps:
        one.enter(lines)
        other.enter(other_lines)
        assert one.cities() == other.cities()


@pytest.mark.parametrize("end", ["", "bt end"])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        (f"{IN_SANTIAGO}; bt infect", f"{IN_SANTIAGO}; bt infect; bt drive lima; bt drive bogota"),
        (
            f"{IN_SANTIAGO}; bt infect",
            "set pawn bt lima; set turn bt; bt drive santiago; bt infect",
        ),
        (f"{IN_SANTIAGO}; bt infect; bt draw paris", f"{IN_SANTIAGO}; bt draw tokyo; bt infect"),
        (f"{IN_SANTIAGO}; bt direct lima", "set pawn bt lima; set turn bt; bt charter tokyo"),
    ],
)
def test_what_he_does_unseen_around_a_clue_does_not_show(one, other, end):
    assert cities(f"set hand bt lima; {one}; {end}") == cities(f"set hand bt lima; {other}; {end}")
