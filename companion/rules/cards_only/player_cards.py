"""Player cards in a game that follows only the cards. A hand holds just the cards that were named."""

from msgspec.structs import replace

from companion.rules.cards_only.facts import BoardFact
from companion.rules.corrections.correction import once_each
from companion.rules.model.cards import UNKNOWN
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import CardsDrawn, Kind
from companion.rules.model.message import Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.model.seats import partners, team_of
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.model.terms import Title, Titles
from companion.rules.play.hands import take_player_card, whereabouts
from companion.rules.play.infection import BottomCard, Infections, is_skipped
from companion.rules.play.turn import ONE_UNNAMED, Drawing, NextTurn, Resolve, cards_drawn


class AlsoDrew(BoardFact):
    """A card that this turn's draw left unnamed was an epidemic or a Mutation event."""

    name = "also-drew"
    slots = (Slot("card"),)

    def fits(self, state: State) -> bool:
        return ONE_UNNAMED in state.marks and Infections() in state.steps

    def check(self, state: State, entry: Entry) -> None:
        card, deck = entry.args[0], state.player_deck
        if card not in EPIDEMICS and card not in MUTATIONS:
            raise Refusal("card-needs-no-name", Message("{card} needs no entry.", card=Title(card)))
        if not deck.holds(card):
            text = Message(
                "{card} cannot come off the deck; {whereabouts}.",
                card=Title(card),
                whereabouts=whereabouts(state, card),
            )
            raise Refusal("not-in-player-deck", text)
        if card in EPIDEMICS and not deck.loose:
            if deck.epidemics <= 0:
                raise Refusal("all-epidemics-drawn", Message("Every epidemic of this game has been drawn."))
            if deck.top_pile() and not deck.having_given(card).top_pile():
                raise Refusal(
                    "one-epidemic-a-pile", Message("These two cards came from a pile whose epidemic has been drawn.")
                )

    def perform(self, state: State, entry: Entry) -> None:
        card = entry.args[0]
        state.marks -= {ONE_UNNAMED}
        state.player_deck = state.player_deck.having_given(card)
        state.emit(CardsDrawn(state.turn, (card,), face_down=False))
        step = state.step
        if card in MUTATIONS and isinstance(step, BottomCard) and not step.color:
            # A Mutation event comes before the epidemic that was drawn with it.
            state.steps[-1] = replace(step, between_cards=True)
            state.push(Resolve(card, second=False))
        else:
            state.steps.insert(state.steps.index(Infections()) + 1, Resolve(card, second=True))


def _need_named(state: State, card: str) -> None:
    if not state.holder(card) and card not in state.player_discard:
        raise Refusal("card-not-in-hand", Message("{card} is in no hand, and not in the discards.", card=Title(card)))


class Spent(BoardFact):
    name = "spent"
    slots = (Slot("card", many=True),)

    def check(self, state: State, entry: Entry) -> None:
        once_each(entry.args)
        for card in entry.args:
            _need_named(state, card)

    def perform(self, state: State, entry: Entry) -> None:
        for card in entry.args:
            take_player_card(state, card)
        state.player_discard += entry.args
        state.note(Kind.ACTION, Message("Discarded: {cards}.", cards=Titles(entry.args)))


class Holds(BoardFact):
    """A card has gone into a hand, from another hand or from the discards."""

    name = "holds"
    slots = (Slot("holder"), Slot("card"))

    def check(self, state: State, entry: Entry) -> None:
        card = entry.args[1]
        _need_named(state, card)
        if card in MUTATIONS:
            raise Refusal(
                "card-is-never-kept",
                Message("{card} is resolved when drawn, and cannot be kept there.", card=Title(card)),
            )

    def perform(self, state: State, entry: Entry) -> None:
        seat, card = entry.args
        take_player_card(state, card)
        state.hands[seat] += (card,)
        state.note(Kind.ACTION, Message("{player} now holds {card}.", player=state.player(seat), card=Title(card)))


class MissedTurn(BoardFact):
    """The rest of this turn was played without the app. Its infection cards are left for a correction."""

    name = "missed-turn"

    def fits(self, state: State) -> bool:
        return state.awaiting in ("draw", "infect") and not any(isinstance(step, Resolve) for step in state.steps)

    def perform(self, state: State, entry: Entry) -> None:
        state.note(Kind.CORRECTION, Message("{player}'s turn was not entered.", player=state.player(state.turn)))
        draws = len([step for step in state.steps if isinstance(step, Drawing)])
        cards = min(draws * cards_drawn(state), state.player_deck.size)
        state.player_deck = state.player_deck.after_drawing(*[UNKNOWN] * cards)
        if Infections() in state.steps:
            # This uses up a One Quiet Night.
            is_skipped(state)
        if state.teams:
            state.turn = partners(team_of(state.turn))[-1]
        state.steps = [NextTurn()]
