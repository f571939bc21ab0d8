from math import comb

import pytest

from companion.rules.model.cities import CITIES
from tests.scenario import NINE_INFECTIONS, after, game, position, refused

DEAL = f"{NINE_INFECTIONS}; deal p1 jakarta seoul lima paris; deal p2 milan essen cairo osaka; first p1"


def started(epidemics=4, boxes="base", **options):
    return after(game(epidemics=epidemics, boxes=boxes, **options), DEAL)


def at_draw(left, drawn):
    """A real game with piles of 13, 12, 12 and 12, about to draw with so many cards left and epidemics out."""
    return after(started(), f"set player-deck {left}; set epidemics {drawn}; p1 end")


@pytest.mark.parametrize(
    ("epidemics", "options", "piles"),
    [
        (4, {}, (13, 12, 12, 12)),
        (5, {}, (10, 10, 10, 10, 10)),
        (6, {}, (9, 9, 9, 8, 8, 8)),
        (7, {"boxes": "base,brink"}, (8, 8, 7, 7, 7, 7, 7)),
        (5, {"boxes": "base,brink", "with_": "mutation"}, (11, 11, 10, 10, 10)),
    ],
)
def test_piles_are_near_equal_with_the_larger_on_top(epidemics, options, piles):
    assert started(epidemics, **options).player_deck.piles == piles


def test_a_pile_has_one_epidemic():
    state = after(
        started(),
        "p1 end; draw epidemic epidemic; => refused: one-epidemic-a-pile; draw epidemic tokyo; bottom lagos; intensify",
    )
    state = after(state, "infect essen; infect osaka; p2 end")
    refused(state, "draw epidemic london", "one-epidemic-a-pile n=11")


def test_a_pile_cannot_end_without_its_epidemic():
    after(at_draw(38, 0), "draw tokyo london; => refused: epidemic-must-come; draw tokyo epidemic")
    after(at_draw(37, 0), "draw tokyo london; => refused: epidemic-must-come")


@pytest.mark.parametrize("cards", ["epidemic tokyo", "tokyo epidemic"])
@pytest.mark.parametrize(("drawn", "odds"), [(0, 2 / 11), (1, 0.0)])
def test_cards_where_two_piles_meet_are_written_in_either_order(cards, drawn, odds):
    after(at_draw(37, drawn), f"draw {cards}; => odds.epidemic = {odds}")


def test_two_epidemics_come_only_where_two_piles_meet():
    after(at_draw(37, 0), "draw epidemic epidemic; => awaiting = bottom")
    refused(at_draw(37, 1), "draw epidemic epidemic", "one-epidemic-a-pile")
    refused(at_draw(38, 0), "draw epidemic epidemic", "one-epidemic-a-pile")


def test_no_epidemic_comes_after_the_last():
    refused(at_draw(6, 4), "draw epidemic tokyo", "all-epidemics-drawn")


@pytest.mark.parametrize(
    ("left", "drawn", "odds"),
    [(49, 0, 2 / 13), (41, 0, 2 / 5), (38, 0, 1), (37, 0, 1), (41, 1, 0), (38, 1, 0), (37, 1, 1 / 12), (36, 1, 2 / 12)],
)
def test_epidemic_odds_follow_the_piles(left, drawn, odds):
    assert at_draw(left, drawn).player_deck.epidemic_odds(2) == pytest.approx(odds)


def test_in_a_position_the_epidemics_may_be_anywhere():
    after(position(boxes="base"), f"=> player_deck = 57; => odds.epidemic = {1 - comb(53, 2) / comb(57, 2)}")
    after(position("set epidemics 3; set player-deck 10"), "=> odds.epidemic = 0.2")


def test_the_deck_is_drawn_to_its_end_and_then_the_game_is_lost():
    state = started(5)
    cards = sorted(state.player_deck.cards)
    for turn in range(25):
        first = "epidemic" if turn % 5 == 0 else cards.pop()
        state = after(state, f"set infection-discard; {state.turn} end; draw {first} {cards.pop()}")
        while state.awaiting != "action":
            deck = state.infection_deck
            line = {
                "bottom": f"bottom {min(deck.groups[-1].cards)}",
                "intensify": "intensify",
                "infect": f"infect {min(deck.groups[0].cards)}",
                "discard": f"{state.turn} discard {state.hands[state.turn][0]}",
            }[state.awaiting]
            state = after(state, line)
        clear = (f"set cubes {city} {color} 0" for city, color in state.cubes if city in CITIES)
        state = after(state, "; ".join((*clear, "set outbreaks 0")))
    after(state, "=> player_deck = 0; p2 end; => result = loss")
