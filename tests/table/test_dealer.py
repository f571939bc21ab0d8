from collections import Counter

import pytest

from companion.record import format_record, parse_entry
from companion.record.journal import Journal
from companion.referee.dealer import Dealer
from companion.referee.library import Library
from companion.referee.referee import Referee
from companion.referee.transfer import adopt, moves_of
from companion.rules import Entry, apply, new_game, openings
from companion.rules.play.game import DECKS, Options
from companion.rules.play.verb import VERBS, ShowsCards
from companion.text import say
from tools import bot
from tools.tables import DEALT, choices, last_move, position, referee_for, tap

BOTH = ("player", "infection")


def set_up(dealer, game):
    state = apply(new_game(), parse_entry(f"game roles=medic,scientist {game}"))
    while state.awaiting != "first":
        opening = openings(state)[0]
        state = apply(state, opening.with_args(*dealer.cards(state, opening)))
    return state


def player_deck(dealer, state):
    cards = []
    while state.player_deck.size >= 2:
        for card in dealer.cards(state, Entry("draw")):
            cards.append(card)
            state = state.copy()
            state.player_deck = state.player_deck.after_drawing(card)
    return cards


def test_each_pile_has_one_epidemic_and_it_can_lie_anywhere_in_it():
    places = Counter()
    for seed in range(130):
        dealer = Dealer(str(seed))
        cards = player_deck(dealer, set_up(dealer, "boxes=base"))
        assert [cards[start:end].count("epidemic") for start, end in ((0, 13), (13, 25), (25, 37))] == [1, 1, 1]
        places[cards.index("epidemic")] += 1
    assert sorted(places) == list(range(13))
    assert max(places.values()) < 22


def test_mutation_events_added_after_the_deal_lie_evenly_in_the_deck():
    places = []
    for seed in range(80):
        dealer = Dealer(str(seed))
        cards = player_deck(dealer, set_up(dealer, "with=mutation"))
        places += (place for place, card in enumerate(cards) if card.startswith("the-mutation"))
    assert 22 < sum(places) / len(places) < 27


def test_an_undo_never_rerolls_a_card():
    table = position("set hand p1 delhi", dealt=BOTH)
    tap(table, "do:end", "confirm", "deal")
    first = last_move(table)
    table.undo()
    tap(table, "confirm")
    table.undo()
    table.tap_city("delhi")
    tap(table, "way:0", "do:end", "deal")
    assert last_move(table) == first


def test_games_have_different_shuffles():
    assert len({set_up(Dealer(seed), "").infection_discard for seed in "abc"}) == 3


def test_forecast_shows_the_real_top_six_and_the_new_order_is_then_dealt():
    table = position("set hand p2 forecast; p1 end; draw lima cairo", dealt=("infection",))
    top = Dealer("test").infection_order(table.state)[:6]
    table.scan(["player-forecast"])
    assert [choice.value for choice in table.prompt().cards] == top
    tap(table, *(f"pick:{card}" for card in top[:0:-1]), "deal")
    assert table.state.infection_discard == (top[5], top[4])


def test_a_scan_from_a_deck_that_the_app_deals_is_refused():
    table = position("p1 end", dealt=("player",))
    table.scan(["player-paris"])
    assert "The app deals the player deck" in table.notice


def test_the_troubleshooter_is_reminded_and_shown_the_cards_that_then_come():
    table = position("p1 end; draw lima cairo", roles="medic,troubleshooter", dealt=("infection",))
    tap(table, "deal")
    assert "Ben: look at the top 2 infection cards." in [
        say(happening, table.state) for happening in table.recent.happenings()
    ]
    tap(table, "look")
    seen = tuple(choice.value for choice in table.prompt().cards)
    tap(table, "cancel", "do:end", "confirm")
    table.scan(["player-paris", "player-milan"])
    tap(table, "deal")
    assert table.state.infection_discard[2:] == seen


def test_a_tie_for_the_strain_is_settled_by_the_table_or_by_lot():
    outcomes = set()
    for seed in "abcdef":
        lines = "set cubes lima yellow 3; p1 end; draw chronic-effect paris; bottom tokyo"
        table = position(lines, game="with=virulent-strain", seed=seed)
        assert set(choices(table)) == {"pick:yellow", "pick:red", "lot"}
        tap(table, "lot")
        outcomes.add(table.state.strain)
    assert outcomes == {"yellow", "red"}


@pytest.mark.parametrize(
    "challenges", [(), ("mutation", "virulent-strain"), ("lab",), ("bio-terrorist",), ("lab", "solo")]
)
@pytest.mark.parametrize("way", ["import", "switch"])
def test_cards_that_a_record_showed_come_again_when_their_steps_are_undone(challenges, way):
    roles = ("medic",) if "solo" in challenges else ("medic", "scientist")
    game, *entries = (entry for entry, _ in bot.play(Options(roles, challenges=challenges), "record", 0.05))
    journal = Journal(None)
    if way == "import":
        game = game._replace(options=(*game.options, ("dealt", ",".join(DECKS))))
    number = adopt(journal, moves_of(format_record([game, *entries])))
    library = Library(journal, Referee.resume(journal, number))
    for deck in DECKS if way == "switch" else ():
        library.take_over(deck)
    library.referee.go_to(1)
    library.referee.enter([Entry("name", ("p1", "Ana"))])
    dealer, state, seen = Referee.resume(journal, number).dealer, apply(new_game(), game), Counter()
    for entry in entries:
        if isinstance(verb := VERBS[entry.verb], ShowsCards):
            cards = verb.cards(entry)
            again = dealer.cards(state, entry._replace(args=entry.args[: -len(cards)]))
            assert sorted(again) == sorted(cards) if verb.reorders else again == list(cards), entry
            seen[entry.verb] += 1
        state = apply(state, entry)
    assert seen["bottom"] and seen["draw"] > 3 and seen["infect"] > 15


def test_a_deck_that_is_taken_over_keeps_its_piles_and_an_even_chance_within_the_top_one():
    """Base game, 2 players: the top pile has 13 cards. After 8 without the epidemic, it is any of the next 5."""
    lines = f"game roles=medic,scientist boxes=base; {DEALT}; first p1"
    turns = [("atlanta bogota", "algiers baghdad"), ("chennai jakarta", "bangkok beijing")]
    turns += [("karachi kolkata", "chennai jakarta")]
    for number, (draw, infections) in enumerate(turns):
        lines += f"; p{number % 2 + 1} end; draw {draw}"
        if number == 2:
            lines += "; p1 discard atlanta"
        lines += "".join(f"; infect {city}" for city in infections.split())
    journal = Journal(None)
    referee = referee_for(f"{lines}; p2 end; draw manila mumbai", journal)
    Library(journal, referee).take_over("player")
    state = referee.moves[-2].state.copy()
    state.player_deck = referee.state.player_deck
    decks = [player_deck(Dealer(str(seed), shown=journal.load(1).shown), state) for seed in range(60)]
    places = Counter(cards.index("epidemic") for cards in decks)
    assert sorted(places) == [0, 1, 2, 3, 4]
    assert max(places.values()) < 22
    assert all(cards[5:17].count("epidemic") == 1 for cards in decks)


def test_a_deck_that_is_taken_over_keeps_what_intensify_put_on_top():
    journal = Journal(None)
    table = position(
        "set infection-discard lima cairo; p1 end; draw epidemic paris; bottom tokyo; intensify", journal=journal
    )
    referee = Referee.resume(journal, 1)
    Library(journal, referee).take_over("infection")
    assert set(referee.dealer.infection_order(table.state)[:3]) == {"lima", "cairo", "tokyo"}
