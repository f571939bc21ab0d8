"""Whatever card comes off a real deck, the rules have a way to take it."""

from contextlib import suppress

import pytest

from companion.record import parse_entry
from companion.rules import Entry, Refusal, apply, next_cards
from companion.rules.model.cards import BONUSES
from companion.rules.model.cities import CITIES
from companion.rules.model.lab import SEQUENCES
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.play.engine import cards_missing, showing, with_card
from companion.rules.play.event import EVENTS
from tests.scenario import NINE_INFECTIONS as NINE
from tests.scenario import after, play, refused

TWO, FOUR = "game roles=medic,scientist", "game roles=medic,scientist,pilot,archivist"
PLAYER, INFECTION = (*CITIES, *EVENTS), (*CITIES, "mutation")
HANDS = "deal p1 airlift forecast borrowed-time one-quiet-night; deal p2 london madrid milan lagos; first p2"
EPIDEMIC = f"{TWO} with=mutation; {NINE}; {HANDS}; p2 end; draw epidemic lima"
STACKED = f"{EPIDEMIC}; bottom seoul; intensify; infect paris"
STEPS = {
    "setup's infections": (f"{TWO}; infect paris; infect lima", "infect", CITIES),
    "a deal": (f"{TWO}; {NINE}; {HANDS.split(';')[0]}", "deal p2", PLAYER),
    "solo discards": (
        f"game roles=medic with=solo; {NINE}",
        "remove paris essen milan london madrid chicago",
        set(CITIES) - {"paris", "essen", "milan", "london", "madrid", "chicago"},
    ),
    "a draw": (f"{STACKED}; infect lima; p1 end", "draw", (*PLAYER, *MUTATIONS, "epidemic")),
    "past the last epidemic": (f"{TWO} boxes=base; position; set epidemics 6; p1 end", "draw", ["epidemic"]),
    "strain cards": (
        f"{TWO} with=virulent-strain; position; set strain red; set effect rate-effect; p1 end",
        "draw",
        EPIDEMICS,
    ),
    "a team's draw": (
        f"{FOUR} with=team; position; set hand p3 bonus-1 bonus-2 bonus-3 bonus-4; p1 end; p2 end",
        "draw",
        (*PLAYER, *BONUSES, "epidemic"),
    ),
    "the CDC's draw": ("game roles=medic with=solo; position; set hand p1 lima; set turn cdc", "cdc draw", CITIES),
    "the bottom": (EPIDEMIC, "bottom", INFECTION),
    "an infection": (STACKED, "infect", INFECTION),
    "a Forecast": (STACKED, "p1 event forecast", INFECTION),
    "a Sequence card": (
        f"{TWO} with=lab; position; set sequence line-1 small-red; p1 sequence; reveal big-red; p1 place discard"
        "; p1 sequence",
        "reveal",
        SEQUENCES,
    ),
}


def entered(state, opening, card):
    """The state after the opening with this card, by the mildest way that takes it."""
    mixed, overrule = Entry("mixed", (showing(opening).deck,)), Entry("overrule")
    for way in ([], [mixed], [overrule]):
        with suppress(Refusal):
            ready = apply(state, *way) if way else state
            entry = with_card(ready, opening, card)
            assert card in next_cards(ready, opening)
            while cards_missing(ready, entry):
                entry = entry.with_args(next_cards(ready, entry)[0])
            return apply(ready, entry)
    return None


@pytest.mark.parametrize("step", STEPS)
def test_every_card_of_the_deck_can_be_entered(step):
    record, opening, cards = STEPS[step]
    state, opening = play(record), parse_entry(opening)
    assert [card for card in cards if not entered(state, opening, card)] == []


def test_a_card_dealt_twice_leaves_the_first_hand_and_the_piles_count_the_real_deck():
    state = play(f"""
        {TWO} boxes=base; {NINE}
        deal p1 lima paris cairo tokyo
        deal p2 lima madrid milan lagos
        => refused: not-in-player-deck
        overrule; deal p2 lima madrid milan lagos
        => hands.p1 = [paris cairo tokyo]
        => player_deck = 49
    """)
    assert state.player_deck.piles == (13, 12, 12, 12)


def test_a_city_named_twice_in_setup_keeps_three_cubes():
    play(f"{TWO}; infect lima; overrule; infect lima; => cubes.lima.yellow = 3; => infection_discard = [lima]")


def test_a_forecast_with_a_discarded_card_keeps_the_decks_size():
    before = play(STACKED)
    state = after(before, "overrule; p1 event forecast paris lima tokyo cairo miami delhi; => infection_discard = []")
    assert state.infection_deck.size == before.infection_deck.size
    after(state, "=> odds.infection.paris = 1.0")


def test_the_bio_terrorist_draws_a_discarded_card_once_the_discards_are_corrected():
    play(f"""
        {TWO} with=bio-terrorist; position; set pawn bt cairo; set infection-discard lima; set turn bt
        set infection-discard; mixed infection; bt draw lima
        => terrorist.hand = [lima]
    """)


@pytest.mark.parametrize(
    ("record", "line", "advice"),
    [
        (
            f"{TWO} without=airlift; position; p1 end",
            "draw airlift lima",
            "not-in-player-deck saying Put it in the box",
        ),
        (f"{TWO}; position; p1 end", "draw bonus-1 lima", "not-in-player-deck saying Put it in the box"),
        (f"{TWO}; position; p1 end", "draw rate-effect lima", "not-in-player-deck saying ordinary epidemic"),
        (f"{TWO} with=mutation", "infect mutation", "mutation-starts-discarded"),
    ],
)
def test_a_card_with_no_place_there_is_refused_with_what_to_do(record, line, advice):
    refused(play(record), line, advice)
