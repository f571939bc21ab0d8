"""A turn: actions, the draw, the infections, and on to the next player."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from companion.rules.model.cards import BONUSES, EVENT_CARDS, UNKNOWN
from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import CardsDrawn, Ending, EndReason, Kind, TurnBegan
from companion.rules.model.message import N_, Joined, Message, Phrase
from companion.rules.model.player_deck import PlayerDeck
from companion.rules.model.refusal import Refusal
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.model.slot import Slot
from companion.rules.model.state import HAND_LIMIT, Power, State, Step, forbid
from companion.rules.model.terms import Count, Title
from companion.rules.play.epidemic import PlainEpidemic, begin_epidemic
from companion.rules.play.hands import HandLimit, is_elsewhere, take_player_card, whereabouts
from companion.rules.play.infection import BottomCard, Infections
from companion.rules.play.verb import Action, ShowsCards

CARDS_DRAWN = 2
ONE_UNNAMED = "one drawn card is unnamed"
"""This mark says that `also-drew` can still name a card of this turn's draw."""


def give_turn(state: State, seat: str) -> None:
    state.turn, state.marks = seat, frozenset()
    state.allowance = state.actions_left = state.actions_for(seat)
    steps: list[Step] = list(_TURN)
    for power in state.powers_with[Power.plan_turn]:
        steps = power.plan_turn(state, steps)
    state.steps = steps[::-1]


def begin_turn(state: State, seat: str) -> None:
    give_turn(state, seat)
    state.turns += 1
    announce_turn(state, TurnBegan(seat, state.turns))


def announce_turn(state: State, turn: TurnBegan) -> None:
    if state.board or not turn.handover:
        state.emit(turn)
    for power in state.powers_with[Power.before_turn]:
        power.before_turn(state)
    for power in state.powers_with[Power.on_turn_start]:
        power.on_turn_start(state)


def end_turn_effects(state: State) -> None:
    for power in state.powers_with[Power.on_turn_end]:
        power.on_turn_end(state)


def cards_drawn(state: State) -> int:
    """Return how many cards the next `draw` has."""
    return 1 if state.teams else CARDS_DRAWN


def epidemic_odds_known(state: State) -> bool:
    """Return whether the next draw's odds follow from the piles. If not, the deck counts as fully shuffled."""
    deck = state.player_deck
    return deck.epidemics <= 0 or deck.size <= cards_drawn(state) or deck.top_pile() is not None


def seat_after(state: State, seat: str) -> str:
    seats = list(state.roles)
    following = seats[(seats.index(seat) + 1) % len(seats)] if seat in seats else seats[0]
    for power in state.powers_with[Power.next_seat]:
        following = power.next_seat(state, following)
    return following


def in_actions_step(state: State) -> bool:
    waiting = (step for step in reversed(state.steps) if isinstance(step, Actions | Drawing))
    return isinstance(next(waiting, None), Actions)


class Actions(Step, frozen=True):
    awaits = "action"

    def run(self, state: State) -> bool:
        if state.board:
            return False
        state.steps.pop()
        state.allowance = state.actions_left = 0
        return True

    def prompt(self, state: State) -> Phrase:
        player = state.player(state.turn)
        return (
            Message("{player} has {actions}", player=player, actions=Count(state.actions_left, "action"))
            if state.actions_left
            else Message("End {player}'s actions", player=player)
        )

    def allows_events(self) -> bool:
        return True


class Drawing(Step, frozen=True):
    awaits = "draw"

    def run(self, state: State) -> bool:
        # Without a board the players may be taking their last actions, and only they can say how those went.
        if not state.player_deck.has_at_least(cards_drawn(state)) and state.board:
            for power in state.powers_with[Power.wins_without_cards]:
                if ending := power.wins_without_cards(state):
                    state.end("win", ending)
            state.end("loss", Ending(EndReason.NO_CARDS, cards=state.player_deck.size))
        return False

    def prompt(self, state: State) -> Phrase:
        return Message(
            "Draw {cards} for {player}", cards=Count(cards_drawn(state), "player card"), player=state.player(state.turn)
        )

    def allows_events(self) -> bool:
        return True


class Resolve(Step, frozen=True):
    card: str
    second: bool

    def run(self, state: State) -> bool:
        state.steps.pop()
        if self.card in EPIDEMICS:
            begin_epidemic(state, self.card)
        else:
            state.player_discard += (self.card,)
            state.note(Kind.CHORE, Joined((Title(self.card), Message(MUTATIONS[self.card].text)), "! "))
            MUTATIONS[self.card].resolve(state)
        if self.second and isinstance(state.step, BottomCard):
            state.steps[-1] = replace(state.step, between_cards=True)
        return True


class NextTurn(Step, frozen=True):
    def run(self, state: State) -> bool:
        end_turn_effects(state)
        for power in state.powers_with[Power.takes_turn]:
            if power.takes_turn(state):
                return True
        begin_turn(state, seat_after(state, state.turn))
        return True


_TURN = (Actions(), Drawing(), Infections(), NextTurn())


class End(Action):
    name = "end"
    label = N_("End actions")
    base_cost = 0
    exact = True
    for_cdc = True

    def perform(self, state: State, entry: Entry) -> None:
        state.steps.pop()
        state.unspent, state.actions_left = state.actions_left, 0


def _could_turn_up(state: State, card: str) -> bool:
    """Return whether a card that the deck should not have could be in it after all, and be played on with."""
    if card in EPIDEMICS:
        return card == PlainEpidemic.id or (not state.player_deck.plain and EPIDEMICS[card].box in state.boxes)
    return is_elsewhere(state, card)


def _refuse_misplaced(state: State, card: str, before: tuple[str, ...]) -> None:
    """Refuse a card that is not among the unseen ones, unless the table overrules."""
    if card in before:
        rule, text = "card-named-twice", Message("There is only one {card} card left.", card=Title(card))
    else:
        rule, text = (
            "not-in-player-deck",
            Message(
                "{card} cannot come off the deck; {whereabouts}.",
                card=Title(card),
                whereabouts=whereabouts(state, card),
            ),
        )
    if card in before and card != PlainEpidemic.id:
        raise Refusal(rule, text)
    if not _could_turn_up(state, card):
        plain = Message("Enter it as an ordinary epidemic.")
        advice = plain if card in EPIDEMICS else Message("Put it in the box, and take another card.")
        raise Refusal(rule, Joined((text, advice)))
    forbid(state, rule, text)


def deck_after(state: State, cards: tuple[str, ...]) -> PlayerDeck:
    """Return the player deck once these cards have come off it in this order, or a refusal."""
    deck = state.player_deck
    for number, card in enumerate(cards):
        if misplaced := card != UNKNOWN and not deck.holds(card):
            _refuse_misplaced(state, card, cards[:number])
            # It was once entered in place of a card that nobody has named, so only counting gives the size.
            deck = replace(deck.with_card(card), counted=deck.size)
        try:
            deck.check_top(card)
        except Refusal as refusal:
            if state.step.in_setup:
                forbid(state, refusal.rule, refusal.message)
            elif misplaced:
                deck = deck.mixed()
            else:
                raise
        deck = deck.after_drawing(card)
    return deck


def drawable(state: State) -> set[str]:
    cards = (*CITIES, *EVENT_CARDS, *MUTATIONS, *BONUSES, *EPIDEMICS) if state.overruling else ()
    return state.player_deck.unseen.union(card for card in cards if _could_turn_up(state, card))


def take_off_deck(state: State, cards: tuple[str, ...], deck: PlayerDeck) -> None:
    """Set the deck that these cards leave. After an overruling, take each from where the app had it."""
    for card in cards if state.overruling else ():
        if is_elsewhere(state, card):
            take_player_card(state, card)
    state.player_deck = deck


class Draw(ShowsCards):
    name = "draw"
    deck = "player"
    slots = (Slot("card", many=True, unnamed=True),)

    def check_moment(self, state: State, entry: Entry) -> None:
        super().check_moment(state, entry)
        if not state.board and not state.player_deck.has_at_least(cards_drawn(state)):
            raise Refusal("player-deck-empty", Message("The player deck has too few cards for this draw."))

    def unseen(self, state: State) -> Iterable[str]:
        return drawable(state)

    def cards_needed(self, state: State) -> int:
        return cards_drawn(state)

    def check(self, state: State, entry: Entry) -> None:
        if len(entry.args) != cards_drawn(state) or not state.player_deck.surely_gives(entry.args):
            super().check(state, entry)

    def check_cards(self, state: State, cards: tuple[str, ...]) -> None:
        self._deck_after(state, cards)

    def _deck_after(self, state: State, cards: tuple[str, ...]) -> PlayerDeck:
        try:
            return deck_after(state, cards)
        except Refusal:
            for order in self._other_orders(state, cards):
                with suppress(Refusal):
                    return deck_after(state, order)
            raise

    def _other_orders(self, state: State, cards: tuple[str, ...]) -> list[tuple[str, ...]]:
        # Cards drawn together may be named in either order, which matters where two piles meet.
        if len(cards) == cards_drawn(state):
            return [cards[::-1]]
        if state.player_deck.holds(cards[0]) or state.overruling:
            return [(other, *cards) for other in sorted(state.player_deck.unseen)]
        return []

    def perform(self, state: State, entry: Entry) -> None:
        cards = entry.args
        # Without an overruling, the deck holds these cards, and their order makes no difference to what is left.
        deck = self._deck_after(state, cards) if state.overruling else state.player_deck.after_drawing(*cards)
        state.steps.pop()
        if UNKNOWN in cards and len(cards) > 1:
            state.marks |= {ONE_UNNAMED}
        receive(state, state.turn, cards, deck)


def receive(state: State, seat: str, cards: tuple[str, ...], deck: PlayerDeck) -> None:
    """Give a seat the cards that it drew, and resolve any epidemics. `deck` is what is left."""
    take_off_deck(state, cards, deck)
    state.emit(CardsDrawn(seat, cards, face_down=state.hides(seat) or UNKNOWN in cards))
    mutations, epidemics = [], []
    for card in cards:
        if card in MUTATIONS:
            mutations.append(card)
        elif card in EPIDEMICS:
            epidemics.append(card)
        elif card != UNKNOWN:
            state.hands[seat] += (card,)
    if mutations or epidemics or len(state.hands[seat]) > HAND_LIMIT:
        state.push(HandLimit(seat))
    if mutations or epidemics:
        first, *later = mutations + epidemics
        state.push(Resolve(first, second=False), *(Resolve(card, second=True) for card in later))
