import pytest

from companion.rules import new_game
from companion.text import say, who
from tests.scenario import after, game, position, refused

TWO = "roles=medic,scientist"
FIVE = "roles=medic,scientist,researcher,dispatcher,operations-expert"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("", "entry-form saying roles="),
        ("roles=medic", "player-count"),
        (f"{FIVE},pilot", "player-count n=6"),
        (f"{FIVE} boxes=base", "needs-box saying On the Brink"),
        ("roles=medic,medic", "role-named-twice role=medic"),
        ("roles=medic,sientist", "unknown-word guess=scientist"),
        ("roles=medic,archivist boxes=base,lab", "needs-box saying On the Brink"),
        ("roles=medic,pilot boxes=base,brink", "needs-box saying In the Lab"),
        (f"{TWO} epidemics=3", "epidemic-count"),
        (f"{TWO} epidemics=8", "epidemic-count"),
        (f"{TWO} epidemics=five", "not-a-number"),
        (f"{TWO} epidemics=4 epidemics=5", "entry-form"),
        (f"{TWO} epidemics=7 boxes=base", "needs-box saying On the Brink"),
        (f"{TWO} boxes=brink", "needs-box saying Pandemic box"),
        (f"{TWO} boxes=base,brinq", "unknown-word guess=brink"),
        (f"{TWO} with=mutation boxes=base", "needs-box saying On the Brink"),
        (f"{TWO} with=virulent-strain boxes=base,lab", "needs-box saying On the Brink"),
        (f"{TWO} with=worldwide-panic boxes=base,brink", "needs-box saying In the Lab"),
        (f"{TWO} with=worldwide-panic boxes=base,lab", "needs-box saying On the Brink"),
        (f"{TWO} with=mutation,worldwide-panic", "challenges-exclude saying one or the other"),
        (f"{TWO} with=mutation,mutation", "named-twice"),
        (f"{TWO} with=mutaton", "unknown-word guess=mutation"),
        (f"{TWO} players=2", "entry-form"),
    ],
)
def test_a_bad_game_line_is_refused_with_its_reason(options, reason):
    refused(new_game(), f"game {options}", reason)


def test_the_defaults_are_four_epidemics_and_all_boxes():
    assert (game().difficulty, game().boxes) == (4, ("base", "brink", "lab"))


def test_a_game_starts_in_atlanta_with_24_cubes_of_four_colors():
    state = after(game(), "=> stations = [atlanta]; => pawns.p1 = atlanta; => pawns.p2 = atlanta")
    assert state.supply == {"blue": 24, "yellow": 24, "black": 24, "red": 24}


def test_there_is_one_game_line_and_it_comes_first():
    refused(new_game(), "position", "one-game-line")
    refused(game(), f"game {TWO}", "one-game-line")


def test_a_name_is_short_and_for_a_seat_of_the_game():
    after(
        position(),
        f"name p3 Ana; => refused: no-such-seat saying no seat p3; name p1 {'a' * 41}; => refused: name-form n=40",
    )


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
    assert [who(state, seat) for seat in state.people] == shown


def test_the_log_tells_namesakes_apart_even_from_a_name_with_a_number():
    state = position("name p1 Ana; name p2 Ana; name p3 Ana (1); p1 drive miami", roles="medic,scientist,researcher")
    assert say(state.happenings[0], state) == "Ana (1) drove to Miami."
    assert len({who(state, seat) for seat in state.people}) == 3
