"""What is known of the decks in a game that was joined, or that proved the app wrong."""

import pytest

from tests.scenario import after, play, position

THREE = "medic,scientist,researcher"


@pytest.mark.parametrize(
    ("game", "piles"),
    [
        (f"roles={THREE} boxes=base", (12, 12, 12, 12)),  # 48 + 5 - 9
        ("roles=medic,scientist with=mutation epidemics=5", (11, 11, 10, 10, 10)),  # 48 + 4 - 8 + 3
        ("roles=medic with=solo", (10, 10, 10, 10)),  # 48 - 8 + 4 - 8
        (f"roles={THREE},pilot with=team", (14, 14, 14, 14)),  # 48 + 8 - 8, and a Bonus card each
        ("roles=medic,scientist with=bio-terrorist", (13, 13, 12, 12)),  # 48 + 6 - 8
    ],
)
def test_the_piles_follow_from_the_options(game, piles):
    assert play(f"game {game}; position").player_deck.piles == piles


@pytest.mark.parametrize(("drawn", "left", "odds"), [(3, 18, 0.0), (2, 18, 2 / 6), (3, 13, 1 / 12), (3, 12, 2 / 12)])
def test_the_cards_left_say_how_near_the_epidemic_is(drawn, left, odds):
    position(
        f"set epidemics {drawn}; set player-deck {left}; => odds.epidemic = {odds:.5f}; => odds_known.epidemic = true",
        roles=THREE,
        boxes="base",
    )


def test_an_epidemic_against_the_piles_is_accepted_and_makes_the_odds_a_guess():
    state = position("set epidemics 2; set player-deck 30; p1 end; draw epidemic lima", roles=THREE, boxes="base")
    after(state, "=> epidemics = 3; => odds_known.epidemic = false")


def test_the_top_is_known_once_every_stack_is():
    position("""
        => odds_known.infection = true
        set epidemics 2
        => odds_known.infection = false
        set infection-top lima
        => odds_known.infection = true
        p1 end; draw paris tokyo; infect lima
        => odds_known.infection = false
        overrule; set infection-top
        => odds_known.infection = true
        mixed infection
        => odds_known.infection = false
    """)
