"""Setting up: nine infections, the hands, the epidemic piles and the first player."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from companion.rules.model.cards import BONUSES
from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import CubesPlaced, HandDealt, Kind
from companion.rules.model.message import N_, Listing, Message, Phrase
from companion.rules.model.player_deck import cut
from companion.rules.model.refusal import Refusal
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.model.slot import Slot
from companion.rules.model.state import MAX_CUBES, State, Step, forbid
from companion.rules.model.terms import Title
from companion.rules.play import cubes
from companion.rules.play.infection import TakesInfectionCard
from companion.rules.play.turn import begin_turn, deck_after, drawable, give_turn, take_off_deck
from companion.rules.play.verb import ShowsCards, Verb

SETUP_CUBES = (3, 3, 3, 2, 2, 2, 1, 1, 1)
HAND_SIZES = {1: 4, 2: 4, 3: 3, 4: 2, 5: 2, 6: 2}


def setup_steps() -> list[Step]:
    return [*(SetupInfection(number) for number in range(1, len(SETUP_CUBES) + 1)), Dealing(), Starting(), FirstTurn()]


def place_at_setup(state: State, city: str, color: str, amount: int) -> None:
    """No role protects a city during setup."""
    amount = min(amount, MAX_CUBES - state.cubes_at(city, color))
    cubes.shift(state, city, color, amount)
    state.emit(CubesPlaced(color, ((city, amount),)))


@dataclass(frozen=True)
class SetupInfection(TakesInfectionCard):
    number: int
    awaits = "infect"
    in_setup = True

    def resolve(self, state: State, card: str) -> None:
        place_at_setup(state, card, CITIES[card].color, SETUP_CUBES[self.number - 1])
        for power in state.powers:
            power.on_setup_infection(state, card, self.number)

    def prompt(self, state: State) -> Phrase:
        return Message("Draw infection card {n} of {total}", n=self.number, total=len(SETUP_CUBES))


def _stack_piles(state: State, undealt: int = 0) -> None:
    """`undealt` cards left the deck before it was cut, though no entry has named them."""
    unnamed = replace(state.player_deck, counted=None).size - state.player_deck.size
    for power in state.powers:
        power.before_piles(state)
    deck = replace(state.player_deck, counted=None)
    bonus = bool(deck.bonus_cards)
    piles = tuple(size + 1 + bonus for size in cut(deck.size - unnamed - undealt, state.difficulty))
    state.player_deck = replace(
        deck,
        piles=piles,
        epidemics=state.difficulty,
        bonuses=state.difficulty * bonus,
        counted=sum(piles) if unnamed else None,
    )


class Dealing(Step):
    awaits = "deal"
    in_setup = True

    def run(self, state: State) -> bool:
        if self._next_deal(state):
            return False
        state.steps.pop()
        _stack_piles(state)
        return True

    def prompt(self, state: State) -> Phrase:
        awaited = self._next_deal(state)
        assert awaited
        return awaited

    def _next_deal(self, state: State) -> Phrase | None:
        for seat, hand in state.hands.items():
            if not hand:
                return Message(
                    "Deal {n} player cards to {player}", n=HAND_SIZES[len(state.roles)], player=state.player(seat)
                )
        return next(filter(None, (power.awaits_deal(state) for power in state.powers)), None)


class Starting(Step):
    awaits = "first"
    in_setup = True

    def prompt(self, state: State) -> Phrase:
        return Message("Say who starts")


class FirstTurn(Step):
    def run(self, state: State) -> bool:
        begin_turn(state, state.turn)
        return True


class Deal(ShowsCards):
    name = "deal"
    deck = "player"
    slots = (Slot("holder"), Slot("card", many=True))

    def openings(self, state: State, seat: str) -> Iterable[Entry]:
        return [self.entry("", seat) for seat, hand in state.hands.items() if not hand]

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
        deck_after(state, cards)

    def perform(self, state: State, entry: Entry) -> None:
        seat, cards = entry.args[0], self.cards(entry)
        take_off_deck(state, cards, deck_after(state, cards))
        state.hands[seat] = cards
        state.emit(HandDealt(seat, cards, face_down=state.hides(seat)))


def largest_city(state: State, seat: str) -> str | None:
    return max(state.city_cards(seat), key=lambda city: CITIES[city].population, default=None)


def starters(state: State) -> dict[str, str]:
    return {side: seat for challenge in state.challenges for side, seat in challenge.starters(state).items()}


class First(Verb):
    name = "first"
    slots = (Slot("side", N_("Who starts?")),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return (self.entry("", side) for side in starters(state) or state.roles)

    def check(self, state: State, entry: Entry) -> None:
        if sides := starters(state):
            if entry.args[0] not in sides:
                raise Refusal(
                    "who-starts",
                    Message("In this game {players} starts.", players=Listing(map(state.player, sides), "or")),
                )
            return
        cities = {seat: city for seat in state.roles if (city := largest_city(state, seat))}
        most = max((CITIES[city].population for city in cities.values()), default=0)
        holders = [seat for seat, city in cities.items() if CITIES[city].population == most]
        if not holders or entry.args[0] in holders:
            return
        if state.hidden_hands:
            forbid(state, "largest-city-starts", Message("The holder of the most populous city starts."))
        else:
            players = Listing(
                (
                    Message("{player} with {city}", player=state.player(seat), city=Title(cities[seat]))
                    for seat in holders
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
        hands = len(state.hands) * HAND_SIZES[len(state.roles)]
        _stack_piles(state, hands + sum(power.cards_set_aside(state) for power in state.powers))
        state.player_deck = replace(state.player_deck, loose=True)
        state.turns = 1
        give_turn(state, state.seats[0])
        state.note(Kind.SETUP, Message("The game starts from a position."))
