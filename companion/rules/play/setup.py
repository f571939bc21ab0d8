"""Setting up: nine infections, the hands, the epidemic piles and the first player."""

from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from companion.rules.model.cards import BONUSES
from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import HandDealt, Kind
from companion.rules.model.message import N_, Listing, Message, Phrase
from companion.rules.model.player_deck import cut
from companion.rules.model.refusal import Refusal
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.model.slot import Slot
from companion.rules.model.state import Power, State, Step, forbid
from companion.rules.model.terms import Title
from companion.rules.play.infection import TakesInfectionCard, order_cubes
from companion.rules.play.turn import begin_turn, deck_after, drawable, give_turn, take_off_deck
from companion.rules.play.verb import ShowsCards, Verb

SETUP_CUBES = (3, 3, 3, 2, 2, 2, 1, 1, 1)
HAND_SIZES = {1: 4, 2: 4, 3: 3, 4: 2, 5: 2, 6: 2}


@cache
def setup_steps() -> tuple[Step, ...]:
    return (*(SetupInfection(number) for number in range(1, len(SETUP_CUBES) + 1)), Dealing(), Starting(), FirstTurn())


class SetupInfection(TakesInfectionCard, frozen=True):
    number: int
    awaits = "infect"
    in_setup = True

    def resolve(self, state: State, card: str) -> None:
        if state.board:
            state.board.on_setup_card(state, card, self.number)
        else:
            order_cubes(state, card, CITIES[card].color, SETUP_CUBES[self.number - 1])
        for power in state.powers_with[Power.on_setup_infection]:
            power.on_setup_infection(state, card, self.number)

    def prompt(self, state: State) -> Phrase:
        return Message("Draw infection card {n} of {total}", n=self.number, total=len(SETUP_CUBES))


def _stack_piles(state: State, undealt: int = 0) -> None:
    """Cut the player deck and add the epidemics. `undealt` cards left it before, though no entry named them."""
    deck = state.player_deck
    unnamed = 0 if deck.counted is None else replace(deck, counted=None).size - deck.size
    for power in state.powers_with[Power.before_piles]:
        power.before_piles(state)
    deck = state.player_deck
    if deck.counted is not None:
        deck = replace(deck, counted=None)
    bonuses_a_pile = 1 if deck.bonus_cards else 0
    piles = tuple(size + 1 + bonuses_a_pile for size in cut(deck.size - unnamed - undealt, state.difficulty))
    state.player_deck = replace(
        deck,
        piles=piles,
        epidemics=state.difficulty,
        bonuses=state.difficulty * bonuses_a_pile,
        counted=sum(piles) if unnamed or not state.board else None,
    )


def _undealt(state: State) -> int:
    """Return how many cards leave the deck before it is cut, of those that no entry has named."""
    hands = len([hand for hand in state.hands.values() if not hand]) * HAND_SIZES[len(state.roles)]
    return hands + sum(power.cards_set_aside(state) for power in state.powers_with[Power.cards_set_aside])


def names_cards_late(state: State) -> bool:
    """Without a board the piles are cut at once, and what left the deck before may be named until someone starts."""
    return not state.board and state.awaiting == "first"


def take_named_late(state: State, cards: tuple[str, ...]) -> None:
    for card in cards:
        state.player_deck = state.player_deck.without(card)


def check_named_late(state: State, cards: tuple[str, ...]) -> None:
    for number, card in enumerate(cards):
        if card in cards[:number] or not state.player_deck.holds(card):
            raise Refusal("not-in-player-deck", Message("{card} is not in the player deck.", card=Title(card)))


class Dealing(Step, frozen=True):
    awaits = "deal"
    in_setup = True

    def run(self, state: State) -> bool:
        if (state.board and not all(state.hands.values())) or self._next_deal(state):
            return False
        state.steps.pop()
        _stack_piles(state, 0 if state.board else _undealt(state))
        return True

    def prompt(self, state: State) -> Phrase:
        awaited = self._next_deal(state)
        assert awaited
        return awaited

    def _next_deal(self, state: State) -> Phrase | None:
        for seat, hand in state.hands.items():
            if not hand and state.board:
                return Message(
                    "Deal {n} player cards to {player}", n=HAND_SIZES[len(state.roles)], player=state.player(seat)
                )
        return next(filter(None, (power.awaits_deal(state) for power in state.powers_with[Power.awaits_deal])), None)


class Starting(Step, frozen=True):
    awaits = "first"
    in_setup = True

    def prompt(self, state: State) -> Phrase:
        return Message("Say who starts")


class FirstTurn(Step, frozen=True):
    def run(self, state: State) -> bool:
        begin_turn(state, state.turn)
        return True


class Deal(ShowsCards):
    name = "deal"
    deck = "player"
    slots = (Slot("holder"), Slot("card", many=True))

    def openings(self, state: State, seat: str) -> Iterable[Entry]:
        return [self.entry("", seat) for seat, hand in state.hands.items() if not hand and state.board]

    def check_moment(self, state: State, entry: Entry) -> None:
        if not names_cards_late(state):
            super().check_moment(state, entry)

    def unseen(self, state: State) -> Iterable[str]:
        return drawable(state)

    def cards_needed(self, state: State) -> int:
        return HAND_SIZES[len(state.roles)]

    def check(self, state: State, entry: Entry) -> None:
        if state.hands[entry.args[0]]:
            raise Refusal("already-dealt", Message("{player} already has a hand.", player=state.player(entry.args[0])))
        super().check(state, entry)

    def check_cards(self, state: State, cards: tuple[str, ...]) -> None:
        for card in cards:
            if card in EPIDEMICS or card in MUTATIONS or card in BONUSES:
                raise Refusal(
                    "card-is-never-dealt",
                    Message(
                        "{card} is never dealt into a hand. Set it aside, and deal another card.",
                        card=Title(card),
                    ),
                )
        if names_cards_late(state):
            check_named_late(state, cards)
        elif not state.player_deck.surely_gives(cards):
            deck_after(state, cards)

    def perform(self, state: State, entry: Entry) -> None:
        seat, cards = entry.args[0], self.cards(entry)
        if names_cards_late(state):
            take_named_late(state, cards)
        else:
            deck = deck_after(state, cards) if state.overruling else state.player_deck.after_drawing(*cards)
            take_off_deck(state, cards, deck)
        state.hands[seat] = cards
        state.emit(HandDealt(seat, cards, face_down=state.hides(seat)))


def largest_city(state: State, seat: str) -> str | None:
    return max(state.city_cards(seat), key=lambda city: CITIES[city].population, default=None)


def _largest_cities(state: State) -> dict[str, str]:
    """Return the players who hold the most populous city, each with that city. Two cities can tie.

    There are none while a hand has not been named.
    """
    if not all(state.hands.values()):
        return {}
    largest, most = {}, 0
    for seat in state.roles:
        for card in state.city_cards(seat):
            population = CITIES[card].population
            if population > most:
                largest, most = {seat: card}, population
            elif population == most:
                largest.setdefault(seat, card)
    return largest


def starters(state: State) -> dict[str, str]:
    return {side: seat for challenge in state.challenges for side, seat in challenge.starters(state).items()}


class First(Verb):
    name = "first"
    exact = True
    slots = (Slot("side", N_("Who starts?")),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        sides = starters(state) or (state.roles if state.overruling else _largest_cities(state)) or state.roles
        return [self.entry("", side) for side in sides]

    def check(self, state: State, entry: Entry) -> None:
        if sides := starters(state):
            if entry.args[0] not in sides:
                raise Refusal(
                    "who-starts",
                    Message("In this game {players} starts.", players=Listing(map(state.player, sides), "or")),
                )
            return
        cities = _largest_cities(state)
        if not cities or entry.args[0] in cities:
            return
        if state.hidden_hands:
            forbid(state, "largest-city-starts", Message("The holder of the most populous city starts."))
        else:
            players = Listing(
                (
                    Message("{player} with {city}", player=state.player(seat), city=Title(cities[seat]))
                    for seat in cities
                ),
                "or",
            )
            forbid(
                state,
                "largest-city-starts",
                Message("The holder of the most populous city starts: {players}.", players=players),
            )

    def perform(self, state: State, entry: Entry) -> None:
        state.steps.pop()
        state.turn = starters(state).get(entry.args[0], entry.args[0])


class Position(Verb):
    name = "position"

    def seats(self, state: State) -> Iterable[str]:
        return ()

    def check_moment(self, state: State, entry: Entry) -> None:
        if state.step != SetupInfection(1):
            raise Refusal(
                "position-follows-game",
                Message("'position' takes the place of setup, so it must follow the 'game' line."),
            )

    def perform(self, state: State, entry: Entry) -> None:
        _stack_piles(state, _undealt(state))
        state.player_deck = replace(state.player_deck, loose=True)
        state.turns = 1
        give_turn(state, state.seats[0])
        state.note(Kind.SETUP, Message("The game starts from a position."))
