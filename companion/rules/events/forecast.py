from collections.abc import Iterable

from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import State, forbid
from companion.rules.model.terms import Title, Titles
from companion.rules.play.event import Event
from companion.rules.play.infection import check_top_cards, could_come_up, discard_strays, take_stray
from companion.rules.play.verb import ShowsCards

DEPTH = 6


def _split_strays(state: State, cards: tuple[str, ...]) -> tuple[tuple[str, ...], list[str]]:
    """Return the cards in two parts: the usual ones, and those that should be lying face up."""
    in_deck, face_up = state.infection_deck.cards, [*state.infection_discard, *state.infection_removed]
    usual, strays = [], []
    for card in sorted(cards, key=cards.index):
        if card in in_deck:
            in_deck.remove(card)
            usual.append(card)
        elif card in face_up:
            face_up.remove(card)
            strays.append(card)
        else:
            usual.append(card)
    return tuple(usual), strays


class Forecast(Event, ShowsCards):
    id = "forecast"
    needs_board = False
    text = N_("You choose the order in which the next 6 infection cards will come.")
    deck = "infection"
    reorders = True
    slots = (Slot("infection card", N_("Forecast: the new order, top card first"), many=True),)

    def unseen(self, state: State) -> Iterable[str]:
        return could_come_up(state)

    def cards_needed(self, state: State) -> int:
        return min(DEPTH, state.infection_deck.size)

    def check_moment(self, state: State, entry: Entry) -> None:
        super().check_moment(state, entry)
        if not state.infection_deck.groups:
            raise Refusal(
                "infection-deck-empty", Message("The infection deck is empty, so there is nothing to look at.")
            )

    def check_cards(self, state: State, cards: tuple[str, ...]) -> None:
        usual, strays = _split_strays(state, cards)
        check_top_cards(state, usual, DEPTH)
        for card in strays:
            forbid(
                state,
                "infection-card-face-up",
                Message("{card} should be in the discard pile, or out of the game.", card=Title(card)),
            )

    def perform(self, state: State, entry: Entry) -> None:
        usual, strays = _split_strays(state, entry.args)
        for card in usual:
            state.infection_deck = state.infection_deck.without(card)
        discard_strays(state)
        for card in strays:
            take_stray(state, card)
        state.infection_deck = state.infection_deck.ordered(entry.args)
        state.note(Kind.CARD, Message("From the top, the infection deck now has {cards}.", cards=Titles(entry.args)))
