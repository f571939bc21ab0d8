"""Cards coming off the infection deck, and the infect step of a turn."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import InfectionCardDrawn, Kind
from companion.rules.model.message import ByDeck, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import Power, State, Step, forbid
from companion.rules.model.terms import ColorName, Title, Titles
from companion.rules.play.verb import ShowsCards


def shuffle_discard_on_top(state: State) -> None:
    state.infection_deck = state.infection_deck.without_strays().stacked(state.infection_discard)
    state.infection_discard = ()


def discard_strays(state: State) -> None:
    """Discard what is left of a used-up group. Those cards came up earlier, and were entered as other cards."""
    deck = state.infection_deck
    strays: list[str] = []
    for group in deck.groups:
        if group.strays and group.size <= 0:
            strays += group.cards
    if strays:
        state.infection_deck = replace(deck, groups=tuple(group for group in deck.groups if group.size > 0))
        state.infection_discard += tuple(strays)


def restock(state: State) -> None:
    if not state.infection_deck.groups:
        shuffle_discard_on_top(state)
        state.note(
            Kind.CHORE,
            ByDeck(
                "infection",
                Message("The infection deck is empty: shuffle its discard pile into a new deck."),
                Message("The infection deck is empty, so the app has shuffled its discards."),
            ),
        )


def need_in_deck(state: State, card: str) -> None:
    if card in state.infection_deck.cards:
        return
    if card in state.infection_discard:
        raise Refusal(
            "infection-card-discarded", Message("{card} is already in the infection discard pile.", card=Title(card))
        )
    if state.terrorist and card in state.terrorist.hand:
        raise Refusal(
            "infection-card-held", Message("The Bio-Terrorist holds the {card} infection card.", card=Title(card))
        )
    if card in CITIES and card not in state.infection_removed:
        raise Refusal(
            "infection-card-not-in-deck", Message("The {card} infection card is not in the deck.", card=Title(card))
        )
    raise Refusal(
        "infection-card-not-in-game", Message("The {card} infection card is not in the game.", card=Title(card))
    )


def is_face_up(state: State, card: str) -> bool:
    return (
        card in state.infection_discard or card in state.infection_removed
    ) and card not in state.infection_deck.cards


def check_top_cards(state: State, cards: tuple[str, ...], depth: int) -> None:
    deck = state.infection_deck
    if deck.could_be_on_top(cards, depth):
        return
    for number, card in enumerate(cards, 1):
        if not deck.could_be_on_top(cards[:number], depth):
            need_in_deck(state, card)
            if cards[:number].count(card) > deck.cards.count(card):
                raise Refusal("card-named-twice", Message("{card} is named twice.", card=Title(card)))
            if depth > 1:
                raise Refusal(
                    "not-among-top-infection-cards",
                    Message(
                        "{card} cannot be among the top {n}: cards shuffled on top lie above it.",
                        card=Title(card),
                        n=depth,
                    ),
                )
            raise Refusal(
                "not-top-infection-card",
                Message("{card} cannot be the top card: cards shuffled on top lie above it.", card=Title(card)),
            )


def take_infection_card(state: State, card: str) -> None:
    """Take an infection card from wherever it is."""
    if card in state.infection_discard:
        index = state.infection_discard.index(card)
        state.infection_discard = state.infection_discard[:index] + state.infection_discard[index + 1 :]
    elif card in state.infection_removed:
        state.infection_removed = tuple(other for other in state.infection_removed if other != card)
    elif state.terrorist and card in state.terrorist.hand:
        state.terrorist = state.terrorist._replace(
            held=tuple(held for held in state.terrorist.held if held.card != card)
        )
    else:
        state.infection_deck = state.infection_deck.without(card, from_bottom=True)
        discard_strays(state)


def take_stray(state: State, card: str, *, at_bottom: bool = False) -> None:
    """Draw a card from one end of the deck although the app had it face up."""
    take_infection_card(state, card)
    state.infection_deck = state.infection_deck.with_stray(at_bottom=at_bottom)
    discard_strays(state)


def could_come_up(state: State) -> list[str]:
    face_up = (*state.infection_discard, *state.infection_removed) if state.overruling else ()
    return [*state.infection_deck.cards, *face_up]


def order_cubes(state: State, city: str, color: str, cubes: int) -> None:
    """Say what a card asks of a board that the app does not follow."""
    if state.diseases[color] == "eradicated":
        text = Message("No cube on {cities}: {color} is eradicated.", cities=Title(city), color=ColorName(color))
        state.note(Kind.BLOCKED, text, color)
    else:
        text = Message("Infect {city} with {n} {color}.", city=Title(city), n=cubes, color=ColorName(color))
        state.note(Kind.CUBES, text, color)


def _order_infection(state: State, city: str) -> None:
    # Without a board the powers see no cubes, so this is what an empty city gets.
    color, if_empty = CITIES[city].color, 1
    for power in state.powers_with[Power.infection_cubes]:
        if_empty = power.infection_cubes(state, city, if_empty)
    if if_empty == 1 or state.diseases[color] == "eradicated":
        order_cubes(state, city, color, 1)
    else:
        text = Message(
            "Infect {city} with 1 {color}, or {n} if it has none.", city=Title(city), color=ColorName(color), n=if_empty
        )
        state.note(Kind.CUBES, text, color)


class TakesInfectionCard(Step, frozen=True):
    def run(self, state: State) -> bool:
        restock(state)
        return False

    def resolve(self, state: State, card: str) -> None:
        """Announce the card. It is already in the discard pile, and this step is off the stack."""
        raise NotImplementedError


def is_skipped(state: State) -> bool:
    for power in state.powers_with[Power.skips_infections]:  # noqa: SIM110 (any is slower)
        if power.skips_infections(state):
            return True
    return False


class Infections(TakesInfectionCard, frozen=True):
    drawn: tuple[str, ...] = ()
    awaits = "infect"

    def total(self, state: State) -> int:
        cards = state.infection_rate
        for power in state.powers_with[Power.infection_cards]:
            cards = power.infection_cards(state, self.drawn, cards)
        return cards

    def run(self, state: State) -> bool:
        if (not self.drawn and is_skipped(state)) or len(self.drawn) >= self.total(state):
            state.steps.pop()
            return True
        restock(state)
        return False

    def resolve(self, state: State, card: str) -> None:
        state.steps.append(Infections((*self.drawn, card)))
        state.emit(InfectionCardDrawn(card, from_bottom=False))
        if state.board:
            state.board.on_infection_card(state, card)
        elif card in CITIES:
            _order_infection(state, card)
        for power in state.powers_with[Power.on_infection_card]:
            power.on_infection_card(state, card)

    def prompt(self, state: State) -> Phrase:
        return Message("Draw infection card {n} of {total}", n=len(self.drawn) + 1, total=self.total(state))

    def allows_events(self) -> bool:
        return True


class BottomCard(TakesInfectionCard, frozen=True):
    cubes: int
    color: str = ""
    """The color of the cubes. It is empty for the city's own color."""
    between_cards: bool = False
    """The first of two cards drawn together is resolved, which lets events in before the second."""
    awaits = "bottom"

    def run(self, state: State) -> bool:
        # Without a board, the players may say only now that the Mutation's disease is gone.
        if not state.board and state.diseases.get(self.color) == "eradicated":
            state.steps.pop()
            return True
        return super().run(state)

    def resolve(self, state: State, card: str) -> None:
        state.emit(InfectionCardDrawn(card, from_bottom=True))
        if card not in CITIES:
            state.note(
                Kind.CHORE,
                ByDeck(
                    "infection",
                    Message("Discard the {card} card and take the next one.", card=Title(card)),
                    Message("The {card} card is skipped.", card=Title(card)),
                ),
            )
            state.push(BottomCard(self.cubes, self.color))
        elif state.board:
            state.board.on_bottom_card(state, card, self.color or CITIES[card].color, self.cubes)
        else:
            order_cubes(state, card, self.color or CITIES[card].color, self.cubes)

    def prompt(self, state: State) -> Phrase:
        return Message("Draw the bottom infection card")

    def allows_events(self) -> bool:
        return self.between_cards


class Infect(ShowsCards):
    name = "infect"
    deck = "infection"
    slots = (Slot("infection card"),)
    end = "top"

    def possible(self, state: State) -> tuple[str, ...]:
        return state.infection_deck.groups[-1 if self.end == "bottom" else 0].cards

    def unseen(self, state: State) -> Iterable[str]:
        return could_come_up(state)

    def check(self, state: State, entry: Entry) -> None:
        if entry.args[0] not in self.possible(state):
            self.check_cards(state, entry.args)

    def check_cards(self, state: State, cards: tuple[str, ...]) -> None:
        card = cards[0]
        if card in self.possible(state):
            return
        try:
            need_in_deck(state, card)
        except Refusal as refusal:
            if not is_face_up(state, card):
                raise
            if state.step.in_setup and card not in CITIES:
                raise Refusal(
                    "mutation-starts-discarded",
                    Message(
                        "The {card} cards start in the discard pile. Put it there, and draw another.", card=Title(card)
                    ),
                ) from None
            forbid(state, refusal.rule, refusal.message)
            return
        possible = sorted(set(self.possible(state)))
        others = Titles(possible, "or") if len(possible) <= 3 else Message("one of {n} others", n=len(possible))
        if self.end == "top":
            raise Refusal(
                "not-top-infection-card",
                Message("{card} cannot be the top infection card; that is {others}.", card=Title(card), others=others),
            )
        raise Refusal(
            "not-bottom-infection-card",
            Message("{card} cannot be the bottom infection card; that is {others}.", card=Title(card), others=others),
        )

    def perform(self, state: State, entry: Entry) -> None:
        step, card, at_bottom = state.steps.pop(), entry.args[0], self.end == "bottom"
        assert isinstance(step, TakesInfectionCard)
        if state.overruling and is_face_up(state, card):
            take_stray(state, card, at_bottom=at_bottom)
        else:
            state.infection_deck = state.infection_deck.without(card, from_bottom=at_bottom)
            discard_strays(state)
        state.infection_discard += (card,)
        step.resolve(state, card)


class Bottom(Infect):
    name = "bottom"
    end = "bottom"
