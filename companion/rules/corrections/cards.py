"""The `set` entries that say where cards are."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from companion.rules.corrections.correction import Correction, at_most, once_each
from companion.rules.model.cards import BONUSES
from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.infection_deck import KNOWN
from companion.rules.model.message import N_, Message, Phrase, Plural
from companion.rules.model.refusal import Refusal
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.model.terms import Count, Title, Titles
from companion.rules.play.event import EVENTS, LastingEvent
from companion.rules.play.game import need_in_game
from companion.rules.play.hands import discard_stored, take_player_card, whereabouts
from companion.rules.play.infection import take_infection_card


def _check_player_cards(state: State, cards: tuple[str, ...], *, in_hand: bool) -> None:
    once_each(cards)
    for card in cards:
        if card in EPIDEMICS or (in_hand and card in MUTATIONS):
            raise Refusal(
                "card-is-never-kept",
                Message("{card} is resolved when drawn, and cannot be kept there.", card=Title(card)),
            )
        if card in EVENTS:
            need_in_game(state, type(EVENTS[card]))
        elif card in BONUSES and not state.teams:
            raise Refusal("bonus-needs-teams", Message("Only the team game has Bonus cards."))
        elif card in MUTATIONS and not state.player_deck.holds(card) and card not in state.player_discard:
            raise Refusal(
                "card-not-in-play",
                Message(
                    "{card} cannot be there; {whereabouts}.", card=Title(card), whereabouts=whereabouts(state, card)
                ),
            )


def _move_player_cards(state: State, old: Iterable[str], new: Iterable[str]) -> None:
    """Return a pile's old cards to the deck, and take its new ones from wherever they are."""
    for card in old:
        state.player_deck = state.player_deck.with_card(card)
    for card in new:
        take_player_card(state, card)


class SetHand(Correction):
    name = "set hand"
    label = N_("A hand")
    slots = (
        Slot("holder", N_("Whose hand?")),
        Slot("card", N_("Mark every card in the hand"), many=True, optional=True),
    )

    def present(self, state: State, entry: Entry) -> tuple[str, ...]:
        return state.hands[entry.args[0]]

    def check(self, state: State, entry: Entry) -> None:
        _check_player_cards(state, entry.args[1:], in_hand=True)

    def correct(self, state: State, /, *args: str) -> Phrase:
        seat, cards = args[0], args[1:]
        _move_player_cards(state, state.hands[seat], cards)
        state.hands[seat] = cards
        held: Phrase = Count(len(cards), "card") if state.hides(seat) else Titles(cards)
        return Message("{player} holds {cards}", player=state.player(seat), cards=held)


class SetPlayerDiscard(Correction):
    name = "set player-discard"
    label = N_("Player discards")
    slots = (Slot("card", N_("Mark every discarded player card"), many=True, optional=True),)

    def present(self, state: State, entry: Entry) -> tuple[str, ...]:
        return state.player_discard

    def check(self, state: State, entry: Entry) -> None:
        _check_player_cards(state, entry.args, in_hand=False)

    def correct(self, state: State, /, *args: str) -> Phrase:
        _move_player_cards(state, state.player_discard, args)
        state.player_discard = args
        return Message("the player discard pile has {cards}", cards=Titles(args))


class SetStored(Correction):
    name = "set stored"
    label = N_("The stored event")
    slots = (
        Slot("seat", N_("Who stores it?")),
        Slot("event", N_("Which event?"), optional=True, absent=N_("None")),
    )

    def applies(self, state: State) -> bool:
        return any(role.keeps_event for role in state.roles.values())

    def check(self, state: State, entry: Entry) -> None:
        role = state.roles[entry.args[0]]
        if not role.keeps_event:
            raise Refusal("role-stores-no-event", Message("The {role} stores no event.", role=Title(role.id)))
        _check_player_cards(state, entry.args[1:], in_hand=True)

    def correct(self, state: State, /, *args: str) -> Phrase:
        seat, cards = args[0], args[1:]
        discard_stored(state, seat)
        _move_player_cards(state, (), cards)
        if cards:
            state.stored = {**state.stored, seat: cards[0]}
        return Message("{player} has stored {cards}", player=state.player(seat), cards=Titles(cards))


class SetInEffect(Correction):
    name = "set in-effect"
    label = N_("An event in effect")
    slots = (
        Slot("event", N_("Which event?")),
        Slot("seat", N_("For whom was it played?"), optional=True, absent=N_("The current player")),
    )

    def check(self, state: State, entry: Entry) -> None:
        _check_player_cards(state, entry.args[:1], in_hand=True)
        if not isinstance(EVENTS[entry.args[0]], LastingEvent):
            raise Refusal("event-does-not-last", Message("{card} has no lasting effect.", card=Title(entry.args[0])))

    def correct(self, state: State, /, *args: str) -> Phrase:
        current = state.turn if state.turn in state.hands else state.bt.follows
        event = type(EVENTS[args[0]])(seat=args[1] if args[1:] else current)
        _move_player_cards(state, (), args[:1])
        state.effects = (*(effect for effect in state.effects if effect.id != event.id), event)
        if not event.face_up:
            state.player_discard += (event.id,)
        return Message("{event} is in effect {until}", event=Title(event.id), until=event.lasts(state))


class SetPlayerDeck(Correction):
    name = "set player-deck"
    label = N_("Player cards left")
    slots = (Slot("number", N_("How many cards are in the player deck?")),)

    def check(self, state: State, entry: Entry) -> None:
        at_most(
            entry.args[0],
            state.player_deck.most_cards,
            "too-many-player-cards",
            N_("After the cards seen so far, the player deck has at most {most} left, not {n}."),
        )

    def correct(self, state: State, /, *args: str) -> Phrase:
        state.player_deck = replace(state.player_deck, counted=int(args[0]))
        return Message("the player deck has {cards}", cards=Count(int(args[0]), "card"))


class InfectionCorrection(Correction):
    def check(self, state: State, entry: Entry) -> None:
        in_game = Counter((*state.infection_deck.cards, *state.infection_discard, *state.infection_removed))
        in_game |= Counter(CITIES.keys())
        for card in Counter(entry.args) - in_game:
            raise Refusal(
                "infection-card-copies",
                Plural(
                    "This game has {n} {card} infection card.",
                    "This game has {n} {card} infection cards.",
                    in_game[card],
                    card=Title(card),
                ),
            )


class SetInfectionDiscard(InfectionCorrection):
    name = "set infection-discard"
    label = N_("Infection discards")
    slots = (Slot("infection card", N_("Mark every discarded infection card"), many=True, optional=True),)

    def present(self, state: State, entry: Entry) -> tuple[str, ...]:
        return state.infection_discard

    def correct(self, state: State, /, *args: str) -> Phrase:
        state.infection_deck = state.infection_deck.without_strays()
        for card in args:
            take_infection_card(state, card)
        state.infection_deck = state.infection_deck.with_cards(state.infection_discard)
        state.infection_discard = args
        return Message("the infection discard pile has {cards}", cards=Titles(args))


class SetInfectionTop(InfectionCorrection):
    name = "set infection-top"
    label = N_("Top infection cards")
    slots = (Slot("infection card", N_("Mark the cards shuffled on top"), many=True, optional=True),)

    def correct(self, state: State, /, *args: str) -> Phrase:
        for card in args:
            take_infection_card(state, card)
        deck = state.infection_deck.stacked(args)
        # An epidemic leaves one stack at most, so with as many stacks as epidemics none is missing.
        stacks = [group for group in deck.groups[:-1] if not group.guessed and group.shuffle != KNOWN]
        complete = not args or len(stacks) >= state.epidemics
        state.infection_deck = deck.guessing(False) if complete else deck
        if not args:
            return Message("no other stack lies on top of the infection deck")
        return Message("on top of the infection deck, shuffled: {cards}", cards=Titles(args))
