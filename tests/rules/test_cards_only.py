"""A game that follows only the cards, and the changes from one level to another."""

import random

import pytest

from companion.record import Replay, format_record, replay
from companion.referee.report import as_json
from companion.rules import Entry, apply, legal, openings
from companion.rules.cards_only.levels import can_rise
from companion.rules.play.game import Options
from companion.rules.play.views import public
from tests.scenario import NINE_INFECTIONS, after, game, position, refused
from tools import bot
from tools.cards_only import side_by_side
from tools.invariants import cast, check_cubes, legal_games

DECKS = ("turn", "epidemics", "infection_rate", "player_deck", "infection_discard", "odds", "strain", "lines")
COMBINATIONS = list(dict(random.Random(1).sample(legal_games(), len(legal_games()))).items())
EPIDEMIC = "draw ? epidemic; bottom lagos; intensify"


def started(lines="", roles="medic,scientist", first="first p1", **options):
    __tracebackhide__ = True
    return after(game(roles, track="cards", **options), f"{NINE_INFECTIONS}; {first}; {lines}")


def with_terrorist(lines=""):
    first = "deal bt moscow tehran; first p1; bt start moscow"
    return started(f"draw ? ?; infect lagos; infect seoul; {lines}", first=first, with_="bio-terrorist")


def decks(state):
    facts = as_json(Replay(state))
    return {key: facts[key] for key in DECKS}, state.infection_deck


@pytest.mark.parametrize(("challenges", "players"), COMBINATIONS, ids=str)
def test_both_records_of_a_game_agree_on_the_decks_before_every_draw(challenges, players):
    seed, draws, record = f"{challenges}{players}", 0, []
    played = list(
        bot.play(Options(cast(challenges, players, seed), 4 + len(seed) % 3, challenges=challenges), seed, 0.1)
    )
    for entry, full, told, cards in side_by_side(entry for entry, _ in played):
        record += told
        if entry.verb == "draw":
            draws += 1
            assert decks(cards) == decks(full)
            assert decks(public(cards)) == decks(public(full))
    again = replay(format_record(record))
    assert draws and not again.refused and again.state.result == played[-1][1].result


@pytest.mark.parametrize(("challenges", "players"), COMBINATIONS[::2], ids=str)
def test_a_game_can_drop_at_any_moment_and_rise_again(challenges, players):
    seed = f"{challenges}{players}"
    chance, player = random.Random(seed), bot.Bot(seed, whims=1)
    states = [
        state for _, state in bot.play(Options(cast(challenges, players, seed), challenges=challenges), seed, 0.1)
    ]
    for full in (*states[:16:3], *chance.sample(states[:-1], 4)):
        state = apply(full, Entry("track", ("cards",)))
        assert (state.pawns, state.supply, state.infection_deck) == ({}, {}, full.infection_deck)
        while not can_rise(state):
            state = apply(state, player.choose_among(state, legal(state), openings(state)))
        if not full.step.in_setup and state.turns == full.turns and full.awaiting == "action":
            assert state.player_deck.size == full.player_deck.size
        risen = apply(state, Entry("track", ("actions", *["lima"] * len(state.roles))))
        check_cubes(risen)
        assert Entry("end", seat=risen.turn) in legal(risen)
        assert risen.awaiting == "action" and decks(risen) == decks(state)


@pytest.mark.parametrize(
    ("roles", "options", "first", "cards"),
    [
        # 48 cities and 5 events, less the hands, with the epidemics.
        ("medic,scientist", {"boxes": "base"}, "first p2", 53 - 8 + 4),
        ("medic,scientist,researcher", {"boxes": "base", "epidemics": 6}, "first p3", 53 - 9 + 6),
        # Two events for each player, and three Mutation events.
        ("medic,scientist", {"with_": "mutation"}, "first p1", 52 - 8 + 3 + 4),
        # Eight cities lie face up, and the CDC has a hand too.
        ("medic", {"with_": "solo"}, "first p1", 52 - 8 - 8 + 4),
        # Each pile has a Bonus card.
        ("medic,scientist,researcher,pilot", {"with_": "team"}, "first t2", 56 - 8 + 4 + 4),
    ],
)
def test_setup_is_nine_infections_and_who_starts(roles, options, first, cards):
    started(f"=> awaiting = draw; => player_deck = {cards}; => track = cards", roles, first, **options)


def test_the_example_of_the_manual():
    started(
        """
        draw ? ?; infect lagos; infect seoul
        => turn = p2
        draw ? epidemic; bottom moscow
        p1 event resilient-population paris
        intensify
        => odds.infection.paris = 0
        => odds.infection.moscow = 0.0909
        => epidemics = 1
        """
    )


@pytest.mark.parametrize("line", ["p1 drive miami", "p1 end", "p1 event airlift p1 lima", "set cubes lima yellow 1"])
def test_the_board_takes_no_entry(line):
    refused(started(), line, "needs-board")


@pytest.mark.parametrize("line", ["ended win", "cured blue", "eradicated blue", "also-drew epidemic", "spent lima"])
def test_a_full_game_is_not_told_about_its_board(line):
    refused(position(), line, "needs-cards-only")


def test_a_full_game_names_every_card():
    refused(position("p1 end"), "draw ? lima", "unnamed-card")


def test_any_seat_plays_the_events_that_touch_a_deck():
    started(
        """
        p2 event one-quiet-night; draw ? ?
        => turn = p2
        p1 event commercial-travel-ban; draw ? ?; infect lagos
        => turn = p1
        p2 event forecast seoul taipei manila jakarta bangkok kolkata
        => odds.infection.seoul = 1
        """
    )
    refused(started(boxes="base"), "p1 event commercial-travel-ban", "card-not-in-play")


def quiet_turns(state, number):
    return after(state, "p1 event one-quiet-night; draw ? ?;" * number)


def test_a_pile_cannot_end_without_its_epidemic():
    # The top pile has 12 cards and its epidemic.
    state = quiet_turns(started(boxes="base"), 6)
    after(state, "=> odds.epidemic = 1; draw ? ?; => refused: epidemic-must-come; draw ? epidemic")


def test_the_second_card_of_a_draw_can_be_named_after_the_first_is_resolved():
    state = quiet_turns(started(boxes="base"), 6)
    both = after(state, "draw epidemic epidemic; bottom lagos; intensify; bottom seoul; intensify")
    for lines in (
        f"{EPIDEMIC}; also-drew epidemic; bottom seoul; intensify",
        "draw ? epidemic; bottom lagos; also-drew epidemic; intensify; bottom seoul; intensify",
    ):
        assert decks(after(state, lines)) == decks(both)
    after(state, f"{EPIDEMIC}; infect lagos; also-drew epidemic; => refused: not-now")
    started(f"{EPIDEMIC}; also-drew epidemic; => refused: one-epidemic-a-pile")


def test_an_empty_deck_does_not_end_the_game_until_the_players_say_so():
    started(
        """
        set epidemics 4; set player-deck 1
        => result = null
        draw ? ?
        => refused: player-deck-empty
        ended loss
        => refused: ending-cause
        ended terrorist-win cards
        => refused: no-terrorist
        ended win
        => result = win
        """
    )


def test_the_strain_is_asked_for_and_its_eradication_stops_rate_effect():
    state = started(
        "draw ? rate-effect; bottom lagos; => awaiting = strain; strain blue; intensify; infect paris; infect lima",
        with_="virulent-strain",
    )
    after(state, "=> awaiting = infect; eradicated blue; => awaiting = draw; => turn = p2")


def test_a_mutation_takes_no_bottom_card_once_purple_is_eradicated():
    started(
        "draw ? the-mutation-spreads; bottom lagos; => awaiting = bottom; eradicated purple; => awaiting = infect",
        with_="mutation",
    )


def test_the_cdc_may_draw_between_the_players_turns():
    started(
        """
        cdc draw ?
        => refused: not-now
        draw ? ?; infect lagos; infect seoul; cdc draw epidemic; bottom moscow; intensify
        => player_deck = 37
        => awaiting = draw
        """,
        "medic",
        with_="solo",
    )


def test_the_lab_takes_samples_as_they_come_and_checks_its_own_rules():
    started(
        """
        sampled blue sample-1; sampled blue sample-1; sampled red sample-1
        p1 process sample-1 growth
        => refused: process-arrows
        p2 process sample-1 centrifuge keep=blue; p1 process centrifuge growth
        => cubes.growth.blue = 4
        p1 process growth line-1
        => refused: line-not-characterized
        characterized line-1 red
        => refused: characterize-vials
        characterized line-1 blue; p1 process growth line-1
        cured blue
        => refused: line-incomplete
        tested line-1; cured blue
        => awaiting = reveal
        """,
        first="reveal small-blue; first p1",
        with_="lab",
    )


def test_the_bio_terrorists_moves_and_cards_are_checked_and_announced():
    with_terrorist(
        """
        bt drive lima
        => refused: drive-one-link
        bt direct paris
        => refused: infection-card-not-in-hand
        bt infect
        => said: Infect Moscow with 1 purple
        bt direct tehran
        => said: Airport sighting in Tehran
        bt end; captured
        => terrorist.status = captured
        => terrorist.cards = 0
        """
    )


def test_his_unseen_moves_leave_no_trace_in_public():
    assert public(with_terrorist("bt drive tehran; bt end")) == public(with_terrorist("bt end"))


def test_the_board_comes_back_only_with_its_pawns_where_they_could_spot_him():
    with_terrorist(
        """
        track actions lima lima
        => refused: rise-between-turns
        bt end; track actions
        => refused: rise-names-pawns
        track results lima moscow
        => terrorist.status = spotted
        """
    )


def test_the_board_comes_back_as_the_app_last_knew_it():
    position(
        """
        set cubes lima yellow 2; set outbreaks 3; p1 drive miami; track cards
        => cubes.lima.yellow = 0
        draw ? ?; infect lagos; infect seoul; track actions
        => cubes.lima.yellow = 2
        => supply.yellow = 22
        => pawns.p1 = miami
        => outbreaks = 3
        => actions_left = 4
        => turn = p2
        """
    )


def test_named_cards_stay_in_a_hand_until_they_are_spent_or_passed():
    started(
        """
        => player_deck = 48
        draw lagos seoul; holds p2 lagos; spent seoul lima
        => hands.p1 = [tokyo cairo airlift]
        => hands.p2 = [lagos]
        spent moscow
        => refused: card-not-in-hand
        """,
        first="deal p1 lima tokyo cairo airlift; first p1",
    )
