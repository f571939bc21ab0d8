"""Player cards in hands, and the hand limit."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.rules.model.cards import BONUSES, EVENT_CARDS
from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import CardDiscarded, CardPassed
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.resolved_cards import EPIDEMICS
from companion.rules.model.slot import Slot
from companion.rules.model.state import HAND_LIMIT, UNITS, State, Step, forbid
from companion.rules.model.terms import Count, Title
from companion.rules.play.verb import Moment, Verb, make_entry, not_now


def whereabouts(state: State, card: str) -> Phrase:
    if seat := state.holder(card):
        if card not in state.hands[seat]:
            return Message("{player} has it stored", player=state.player(seat))
        return (
            Message("it is in a player's hand")
            if state.hides(seat)
            else Message("{player} holds it", player=state.player(seat))
        )
    if card in state.player_discard:
        return Message("it is in the discard pile")
    if any(card in line.cards for line in state.lines.values()):
        return Message("it is on a research line")
    if card in state.player_removed:
        return Message("it has left the game")
    if any(effect.id == card for effect in state.effects):
        return Message("it is face up on the table")
    if state.player_deck.holds(card):
        return Message("it has not been drawn")
    if card == "epidemic" and not state.player_deck.plain:
        return Message("a Virulent Strain epidemic goes by its own name")
    return Message("no such card is left in this game") if card in EPIDEMICS else Message("it is not part of this game")


def is_elsewhere(state: State, card: str) -> bool:
    """Return whether a player card has come off the deck, as far as the entries say."""
    if state.holder(card) or card in state.player_discard or card in state.player_removed:
        return True
    if card in EVENT_CARDS and card in state.power_ids:
        return True
    return bool(state.lab) and any(card in line.cards for line in state.lines.values())


def _refuse_missing(state: State, card: str, rule: str, message: Phrase) -> None:
    """Refuse a card that is not where it should be. The table may overrule that if the card is in this game."""
    if not (card in CITIES or (card in EVENT_CARDS and state.has(UNITS[card])) or (card in BONUSES and state.teams)):
        raise Refusal(rule, message)
    forbid(state, rule, message)


def need_card(state: State, seat: str, card: str, subject: Phrase | None = None) -> None:
    """Refuse unless the seat holds the card. `subject` names what takes the card; the default is the player."""
    if card not in state.hands[seat]:
        subject = subject or state.player(seat)
        _refuse_missing(
            state,
            card,
            "card-not-in-hand",
            Message(
                "{subject} needs the {card} card; {whereabouts}.",
                subject=subject,
                card=Title(card),
                whereabouts=whereabouts(state, card),
            ),
        )


def need_city_card(state: State, seat: str, card: str, subject: Phrase | None = None) -> None:
    if card not in CITIES:
        subject = subject or state.player(seat)
        raise Refusal(
            "not-a-city-card",
            Message("{subject} needs a city card, and {card} is not one.", subject=subject, card=Title(card)),
        )
    need_card(state, seat, card, subject)


def take_from_hand(state: State, seat: str, *cards: str) -> None:
    state.hands[seat] = tuple([card for card in state.hands[seat] if card not in cards])


def take_player_card(state: State, card: str) -> None:
    """Take a player card from wherever it is."""
    if state.player_deck.holds(card):
        state.player_deck = state.player_deck.without(card)
    for seat, hand in state.hands.items():
        if card in hand:
            take_from_hand(state, seat, card)
    for name, line in state.lines.items():
        if card in line.cards:
            state.lines[name] = line._replace(cards=tuple(other for other in line.cards if other != card))
    if card in state.player_discard:
        state.player_discard = tuple(other for other in state.player_discard if other != card)
    if card in state.player_removed:
        state.player_removed = tuple(other for other in state.player_removed if other != card)
    if state.stored:
        state.stored = {seat: other for seat, other in state.stored.items() if other != card}
    if card in state.power_ids:
        state.effects = tuple(effect for effect in state.effects if not (effect.face_up and effect.id == card))


def discard_stored(state: State, seat: str) -> str | None:
    """Discard the event that a player has stored, if there is one, and return it."""
    if card := state.stored.get(seat):
        take_player_card(state, card)
        state.player_discard += (card,)
    return card


def take_played_card(state: State, card: str) -> None:
    """Take a card that is being played. If the app had it in the deck, the deck's size stays as it was."""
    if state.player_deck.holds(card):
        state.player_deck = replace(state.player_deck, counted=state.player_deck.size)
    take_player_card(state, card)


def discard(state: State, seat: str, *cards: str) -> None:
    """Discard cards from a hand. After an overruling, a card that is not in the hand stays where it is."""
    hand = list(state.hands[seat])
    for card in cards:
        if card in hand:
            hand.remove(card)
            state.player_discard += (card,)
    state.hands[seat] = tuple(hand)


def gain(state: State, seat: str, card: str) -> None:
    state.hands[seat] += (card,)
    state.push(HandLimit(seat))


def hand_over(state: State, giver: str, taker: str, card: str) -> None:
    take_played_card(state, card)
    gain(state, taker, card)
    state.emit(CardPassed(card, giver, taker))


def need_in_discard(state: State, card: str) -> None:
    if card not in state.player_discard:
        _refuse_missing(
            state,
            card,
            "not-in-player-discard",
            Message(
                "{card} must be in the player discard pile; {whereabouts}.",
                card=Title(card),
                whereabouts=whereabouts(state, card),
            ),
        )


def _excess(state: State, seat: str) -> int:
    return len(state.hands[seat]) - state.hand_limit(seat)


class HandLimit(Step, frozen=True):
    seat: str
    awaits = "discard"

    def excess(self, state: State) -> int:
        return _excess(state, self.seat)

    def run(self, state: State) -> bool:
        if len(state.hands[self.seat]) > HAND_LIMIT and self.excess(state) > 0 and state.board:
            return False
        state.steps.pop()
        return True

    def prompt(self, state: State) -> Phrase:
        return Message(
            "{player} must discard {cards}", player=state.player(self.seat), cards=Count(self.excess(state), "card")
        )

    def allows_events(self) -> bool:
        return True


class Discard(Verb):
    name = "discard"
    exact = True
    label = N_("Discard")
    needs_board = True
    seated = True
    slots = (Slot("card", N_("Discard which card?")),)

    def may_come(self, moment: Moment) -> bool:
        return moment.awaiting in ("discard", "action")

    def seats(self, state: State) -> Iterable[str]:
        if state.overruling and state.step.allows_events():
            return state.hands
        # In the actions step, only a correction can have left a hand over the limit.
        if state.steps[-1].awaits not in ("discard", "action"):
            return ()
        over = []
        for seat, hand in state.hands.items():
            if len(hand) > HAND_LIMIT and _excess(state, seat) > 0:
                over.append(seat)
        return over

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return [make_entry(self.name, seat, (card,)) for card in state.hands[seat]]

    def check_moment(self, state: State, entry: Entry) -> None:
        limit = state.hand_limit(entry.seat)
        if len(state.hands[entry.seat]) <= limit:
            forbid(
                state,
                "discard-only-over-limit",
                Message("Only a player with more than {n} cards may discard.", n=limit),
            )
        if entry.seat not in self.seats(state):
            raise not_now(state)

    def check(self, state: State, entry: Entry) -> None:
        need_card(state, entry.seat, entry.args[0])

    def perform(self, state: State, entry: Entry) -> None:
        take_played_card(state, entry.args[0])
        state.player_discard += entry.args
        state.emit(CardDiscarded(entry.seat, entry.args[0]))
