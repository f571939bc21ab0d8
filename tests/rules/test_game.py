import pytest

from companion.rules import new_game
from tests.scenario import after, game, position, refusal

TWO = "roles=medic,scientist"
FIVE = "roles=medic,scientist,researcher,dispatcher,operations-expert"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("", "roles="),
        ("roles=medic", "2 to 4 players"),
        (f"{FIVE},pilot", "not 6"),
        (f"{FIVE} boxes=base", "On the Brink"),
        ("roles=medic,medic", "only one Medic"),
        ("roles=medic,sientist", "Did you mean 'scientist'"),
        ("roles=medic,archivist boxes=base,lab", "On the Brink"),
        ("roles=medic,pilot boxes=base,brink", "In the Lab"),
        (f"{TWO} epidemics=3", "4 to 7"),
        (f"{TWO} epidemics=8", "4 to 7"),
        (f"{TWO} epidemics=five", "whole number"),
        (f"{TWO} epidemics=4 epidemics=5", "Write this entry as"),
        (f"{TWO} epidemics=7 boxes=base", "On the Brink"),
        (f"{TWO} boxes=brink", "Pandemic box"),
        (f"{TWO} boxes=base,brinq", "Did you mean 'brink'"),
        (f"{TWO} with=mutation boxes=base", "On the Brink"),
        (f"{TWO} with=virulent-strain boxes=base,lab", "On the Brink"),
        (f"{TWO} with=worldwide-panic boxes=base,brink", "In the Lab"),
        (f"{TWO} with=worldwide-panic boxes=base,lab", "On the Brink"),
        (f"{TWO} with=mutation,worldwide-panic", "one or the other"),
        (f"{TWO} with=mutation,mutation", "twice"),
        (f"{TWO} with=mutaton", "Did you mean 'mutation'"),
        (f"{TWO} players=2", "Write this entry as"),
    ],
)
def test_a_bad_game_line_is_refused_with_its_reason(options, reason):
    assert reason in refusal(new_game(), f"game {options}")


def test_the_defaults_are_four_epidemics_and_all_boxes():
    assert (game().difficulty, game().boxes) == (4, ("base", "brink", "lab"))


def test_a_game_starts_in_atlanta_with_24_cubes_of_four_colors():
    state = after(game(), "=> stations = [atlanta]; => pawns.p1 = atlanta; => pawns.p2 = atlanta")
    assert state.supply == {"blue": 24, "yellow": 24, "black": 24, "red": 24}


def test_there_is_one_game_line_and_it_comes_first():
    assert "one 'game' line" in refusal(new_game(), "position")
    assert "one 'game' line" in refusal(game(), f"game {TWO}")


def test_a_name_is_short_and_for_a_seat_of_the_game():
    after(position(), f"name p3 Ana; => refused: no seat p3; name p1 {'a' * 41}; => refused: up to 40")


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        ("name p1 Ana; name p3 ana", ["Ana (1)", "Player 2", "ana (3)", "Bio-Terrorist"]),
        ("name p1 Player 2", ["Player 2 (1)", "Player 2 (2)", "Player 3", "Bio-Terrorist"]),
        ("name p2 Ana; name bt Ana", ["Player 1", "Ana (2)", "Player 3", "Ana (Bio-Terrorist)"]),
    ],
)
def test_namesakes_are_told_apart(names, shown):
    state = position(names, roles="medic,scientist,researcher", with_="bio-terrorist")
    assert [state.who(seat) for seat in state.people] == shown


def test_the_log_tells_namesakes_apart_even_from_a_name_with_a_number():
    state = position("name p1 Ana; name p2 Ana; name p3 Ana (1); p1 drive miami", roles="medic,scientist,researcher")
    assert state.happenings[0].text == "Ana (1) drove to Miami."
    assert len({state.who(seat) for seat in state.people}) == 3
