from collections import Counter
from collections.abc import Iterable
from itertools import combinations

from companion.rules.actions.move import no_station
from companion.rules.board import cubes
from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Cured, CureDiscovered
from companion.rules.model.message import N_, Message, Phrase, Plural
from companion.rules.model.price import CURE_CARDS, Price
from companion.rules.model.refusal import Refusal
from companion.rules.model.seats import CDC
from companion.rules.model.slot import Slot
from companion.rules.model.state import Power, State, forbid
from companion.rules.model.terms import ColorName, Title
from companion.rules.play.hands import discard, need_city_card
from companion.rules.play.verb import Action, make_entry


def _check_price(state: State, price: Price, cards: tuple[str, ...]) -> None:
    if shortfall := _shortfall(state, price, cards):
        forbid(
            state,
            "cure-price",
            Message(
                "Curing {color} takes exactly {price}; {shortfall}.",
                color=ColorName(price.color),
                price=price.describe(),
                shortfall=shortfall,
            ),
        )


def _shortfall(state: State, price: Price, cards: tuple[str, ...]) -> Phrase | None:
    colors = Counter(price.color if price.any_color else CITIES[card].color for card in cards)
    value = colors.pop(price.color, 0)
    for color, number in colors.items():
        if not price.pairs or number % 2:
            card = next(card for card in reversed(cards) if CITIES[card].color == color)
            return (
                Message("{card} is {color} and has no partner", card=Title(card), color=ColorName(color))
                if price.pairs
                else Message("{card} is {color}", card=Title(card), color=ColorName(color))
            )
        value += number // 2
    if value != price.cards:
        return Message("these count as {n}", n=value)
    infected = _infected_among(state, cards, price.color)
    if infected < price.marked:
        return Plural(
            "{n} of these cities has {color}",
            "{n} of these cities have {color}",
            infected,
            color=ColorName(price.color),
        )
    return None


def _infected_among(state: State, cities: tuple[str, ...], color: str) -> int:
    return len([city for city in cities if (city, color) in state.cubes])


def _colors_to_cure(state: State) -> list[str]:
    """Return the uncured colors. With the lab, only those whose research line has been tested are worth trying."""
    colors = [color for color, status in state.diseases.items() if status == "active"]
    if state.lab and not state.overruling:
        tested = [line.color for line in state.lab.lines.values() if line.tested]
        return [color for color in colors if color in tested]
    return colors


def _of_color(cards: list[str], color: str) -> list[str]:
    return [card for card in cards if CITIES[card].color == color]


def _could_pay(state: State, cards: tuple[str, ...], price: Price, fewest: int) -> bool:
    """Return False for most wrong sets of cards, more quickly than `_shortfall` would."""
    if price.marked and _infected_among(state, cards, price.color) < price.marked:
        return False
    if price.any_color or not price.pairs:
        return True
    others = [CITIES[card].color for card in cards if CITIES[card].color != price.color]
    worth = len(cards) - len(others) // 2
    return fewest <= worth <= price.cards and all(others.count(color) % 2 == 0 for color in others)


def at_station(state: State, seat: str) -> bool:
    return seat == CDC or state.pawns[seat] in state.stations_for(seat)


def need_station(state: State, seat: str, what: Phrase) -> None:
    if not at_station(state, seat):
        forbid(
            state,
            "needs-station",
            Message(
                "{subject} needs a research station, and {city_has_none}.",
                subject=what,
                city_has_none=no_station(state, state.pawns[seat]),
            ),
        )


def price_of(state: State, entry: Entry) -> Price:
    price = Price(entry.args[0])
    for power in state.powers_with[Power.price_cure]:
        power.price_cure(state, entry, price)
    return price


def cards_for_cure(state: State, seat: str, color: str) -> int:
    """Return how many cards of its color a cure would cost this seat."""
    return price_of(state, Entry("cure", (color,), seat)).cards


class Cure(Action):
    name = "cure"
    label = N_("Discover a Cure")
    hint = N_("At a research station, discard a set of cards of one color.")
    for_cdc = True
    slots = (Slot("color", N_("Cure which disease?")), Slot("card", N_("Discard which cards?"), many=True))

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        if not (state.overruling or at_station(state, seat)):
            return ()
        hand = state.city_cards(seat)
        if not state.overruling and len(hand) < (1 if state.powers_with[Power.price_cure] else CURE_CARDS):
            return ()
        found: list[Entry] = []
        for color in _colors_to_cure(state):
            cure = make_entry(self.name, seat, (color,))
            price = price_of(state, cure)
            fewest = price.cards
            for way in self.variants(state, cure) if state.altering_powers else ():
                fewest = min(fewest, price_of(state, way).cards)
            if len(hand) >= fewest or state.overruling:
                found += self._sets_of_cards(state, cure, hand, price, fewest)
        return found

    def _sets_of_cards(self, state: State, cure: Entry, hand: list[str], price: Price, fewest: int) -> list[Entry]:
        usual = price.cards
        usable = hand if price.any_color or price.pairs else _of_color(hand, price.color)
        if state.overruling and 0 < len(usable) < usual:
            return [cure.with_args(*usable)]
        found = []
        for size in range(fewest, (2 * usual if price.pairs else usual) + 1):
            for cards in combinations(usable, size):
                if state.overruling or _could_pay(state, cards, price, fewest):
                    found.append(cure.with_args(*cards))
        return found

    def check(self, state: State, entry: Entry) -> None:
        color, cards = entry.args[0], entry.args[1:]
        if state.is_cured(color):
            raise Refusal("already-cured", Message("{color} is already cured.", color=Title(color)))
        need_station(state, entry.seat, Message("A cure"))
        for card in cards:
            need_city_card(state, entry.seat, card, Message("This cure"))
            if cards.count(card) > 1:
                raise Refusal("card-named-twice", Message("There is only one {card} card.", card=Title(card)))
        _check_price(state, price_of(state, entry), cards)

    def perform(self, state: State, entry: Entry) -> None:
        color, cards = entry.args[0], entry.args[1:]
        discard(state, entry.seat, *cards)
        state.diseases[color] = "cured"
        state.emit(CureDiscovered(entry.seat, color, cards))
        state.emit(Cured(color))
        for power in state.powers_with[Power.on_cure]:
            power.on_cure(state, entry)
        cubes.check_eradication(state, color)
        state.check_for_win()
