"""The flow of cards runs without a board, and gives the same decks and hands as it does with one."""

from operator import attrgetter

import pytest

from companion.rules import Entry, apply, legal, openings
from companion.rules.model.happenings import EndReason
from companion.rules.play.engine import new_game_without_board
from companion.rules.play.game import Options
from companion.rules.play.hands import gain, take_player_card
from companion.rules.play.verb import VERBS
from tests.scenario import NINE_INFECTIONS, after, refused
from tools.bot import Bot, play

SETUP = f"{NINE_INFECTIONS}; deal p1 chicago seoul forecast moscow; deal p2 london madrid milan lagos; first p1"
ROLES = ("medic", "researcher", "archivist")
# These change a role, or leave an effect that only the board ends.
BOARD_ONLY = ("new-assignment", "sequencing-breakthrough", "improved-sanitation", "infection-zone-ban")

cards_of = attrgetter(
    *("player_deck", "player_removed", "infection_deck", "infection_discard", "infection_removed"),
    *("epidemics", "infection_rate", "turn", "turns", "awaiting", "strain"),
)


def without_board(lines, options=""):
    return after(new_game_without_board(), f"game roles=medic,scientist {options}; {lines}")


def tell_what_the_board_did(cards, before, now):
    """Do by hand what an action or an event on the board did: spend or pass cards, and flip cure markers."""
    cards = cards.copy()
    for seat, hand in now.hands.items():
        for card in set(hand) - set(before.hands[seat]):
            take_player_card(cards, card)
            gain(cards, seat, card)
    for card in set(now.player_discard) - set(before.player_discard):
        take_player_card(cards, card)
        cards.player_discard += (card,)
    cards.diseases = dict(now.diseases)
    while cards.step.run(cards):
        pass
    return cards


@pytest.mark.parametrize(
    "challenges", [(), ("virulent-strain",), ("mutation",), ("worldwide-panic", "virulent-strain")], ids="+".join
)
@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game_has_the_same_decks_and_hands_without_its_board(challenges, seed):
    cards, before = new_game_without_board(), None
    for entry, now in play(Options(ROLES, challenges=challenges, without=BOARD_ONLY), seed, 0.05):
        if now.result:
            break
        if VERBS[entry.verb].needs_board:
            cards = tell_what_the_board_did(cards, before, now)
        else:
            cards = apply(cards, entry)
            # These are the two facts that cards ask the board about.
            if cards.awaiting == "strain" and now.strain:
                cards = apply(cards, Entry("strain", (now.strain,)))
            cards.diseases = dict(now.diseases)
        assert cards_of(cards) == cards_of(now), entry
        assert cards.hands == now.hands, entry
        assert sorted(cards.player_discard) == sorted(now.player_discard), entry
        before = now
    assert cards.epidemics and now.outbreaks + len(now.cubes)
    assert not any((cards.pawns, cards.stations, cards.cubes, cards.supply, cards.outbreaks))


@pytest.mark.parametrize("options", ["", "with=virulent-strain,worldwide-panic"])
def test_without_a_board_only_the_player_deck_ends_a_game(options):
    state, player = without_board("", f"epidemics=6 {options}"), Bot(1, whims=1)
    while not state.result:
        state = apply(state, player.choose_among(state, legal(state), openings(state)))
    assert (state.result, state.ending.reason) == ("loss", EndReason.NO_CARDS)
    # One card may be left over, and it may be the last epidemic.
    assert state.player_deck.size < 2 and state.epidemics + state.player_deck.epidemics == 6
    assert not state.cubes


def test_without_a_board_an_epidemic_still_takes_the_bottom_card_and_intensifies():
    state = without_board(f"{SETUP}; p1 end; draw epidemic cairo; bottom lagos; intensify")
    assert state.infection_discard == ()
    assert set(state.infection_deck.odds()) == {"lagos", *NINE_INFECTIONS.replace("infect ", "").split("; ")}


@pytest.mark.parametrize("line", ["p1 drive miami", "p1 event airlift p1 lima", "set cubes lima yellow 1"])
def test_without_a_board_its_entries_are_refused(line):
    refused(without_board(SETUP), line, "needs-board")
