import pytest

from companion.record import format_entry, parse_entry
from companion.rules import legal, new_game
from companion.rules.play.event import EVENTS
from companion.rules.play.game import Options
from tests.scenario import NINE_INFECTIONS, after, game, position, refused, said
from tools.bot import play

ROLES = ("medic", "scientist")


def test_the_options_survive_the_notation():
    options = Options(ROLES, without=("pilot", "airlift"), events=("forecast",), hidden_hands=True)
    assert Options.of(parse_entry(format_entry(options.entry()))) == options


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("without=medik", "unknown-word guess=medic"),
        ("without=paris", "unknown-word saying no role or event 'paris'"),
        ("events=pilot", "unknown-word kind=event word=pilot"),
        ("without=medic", "banned-and-chosen name=medic"),
        ("without=airlift events=airlift", "banned-and-chosen name=airlift"),
        ("events=airlift,airlift", "named-twice"),
        ("boxes=base events=borrowed-time", "needs-box saying needs the On the Brink box"),
        ("boxes=base without=pilot", "needs-box saying needs the In the Lab box"),
        ("with=solo events=special-orders", "barred-by-challenge challenge=solo"),
        ("hands=secret", "unknown-word word=secret"),
    ],
)
def test_bad_house_rules_are_refused(words, reason):
    roles = "medic" if "solo" in words else "medic,scientist"
    refused(new_game(), f"game roles={roles} {words}", reason)


def test_a_banned_role_cannot_be_taken():
    state = position("set hand p1 new-assignment", without="pilot")
    refused(state, "p1 event new-assignment p1 pilot", "house-rule-ban")
    offered = {entry.args[1] for entry in legal(state) if entry.verb == "event new-assignment"}
    assert "medic" in offered and "pilot" not in offered
    refused(position("set turn cdc", "medic", with_="solo", without="pilot"), "cdc reassign pilot", "house-rule-ban")


def test_a_banned_event_is_in_no_deck():
    state = position("p1 end", boxes="base", without="airlift")
    assert state.player_deck.size == 48 + 4 + 4
    refused(state, "draw airlift paris", "not-in-player-deck saying not part of this game")


def test_the_deck_has_no_more_events_than_are_left():
    assert game(without=sorted(EVENTS)[1:]).player_deck.events == 1


@pytest.mark.parametrize(("challenges", "roles"), [((), ROLES), (("solo",), ROLES[:1]), (("bio-terrorist",), ROLES)])
def test_chosen_events_are_the_decks_events(challenges, roles):
    chosen = ("airlift", "forecast", "borrowed-time")
    states = [state for _, state in play(Options(roles, challenges=challenges, events=chosen), 1)]
    assert states[0].player_deck.size == 48 + 3
    assert states[0].player_deck.cards & set(EVENTS) == set(chosen)
    assert states[-1].result


def test_hidden_hands_are_counted_and_not_named():
    state = after(game(hands="hidden", with_="mutation"), f"{NINE_INFECTIONS}; deal p1 paris lima tokyo cairo")
    assert said(state) == "Player 1 was dealt 4 cards."
    refused(state, "deal p2 paris milan essen osaka", "not-in-player-deck saying it is in a player's hand.")
    state = after(state, "deal p2 miami milan essen osaka")
    refused(state, "first p2", "largest-city-starts saying populous city starts.")
    state = after(state, "first p1; set hand p2 madrid")
    assert said(state) == "Corrected: Player 2 holds 1 card."
    state = after(state, "p1 end")
    assert said(after(state, "draw london airlift")) == "Player 1 drew 2 cards."
    assert said(after(state, "draw london epidemic")).startswith("Player 1 drew 1 card and Epidemic.")
    assert "drew 1 card and The Mutation Spreads." in said(after(state, "draw the-mutation-spreads london"))


def test_the_cdc_hides_nothing():
    assert said(position("set turn cdc; cdc draw paris", "medic", with_="solo", hands="hidden")) == "CDC drew Paris."
