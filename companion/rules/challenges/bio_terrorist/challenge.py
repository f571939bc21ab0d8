"""The challenge itself: its setup, sightings, flare-outs and outcomes."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from companion.rules.actions.move import by_city
from companion.rules.board import cubes
from companion.rules.challenges.bio_terrorist import hand
from companion.rules.challenges.bio_terrorist.turn import give_turn
from companion.rules.challenges.purple import PurpleDisease
from companion.rules.model.cities import PURPLE
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import FlaredOut, Kind, Spotted, TurnBegan
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.seats import BT
from companion.rules.model.slot import Slot
from companion.rules.model.state import State, Step
from companion.rules.model.terms import Title, Titles
from companion.rules.model.terrorist import CHALLENGE, Terrorist
from companion.rules.model.viewer import TERRORIST
from companion.rules.play.game import EVENTS_PER_PLAYER
from companion.rules.play.infection import check_top_cards
from companion.rules.play.setup import FirstTurn
from companion.rules.play.verb import ShowsCards, Verb

OPENING_HAND = 2
FLARE_OUT = 2


class BioTerrorist(PurpleDisease):
    id = CHALLENGE
    text = N_("One of you spreads a purple disease in secret, and wins if the others lose while it is on the map.")
    role_text = N_(
        "After each player's turn you take 2 secret actions and a free drive: move, draw, infect or sabotage. "
        "You win if the others lose with purple on the map."
    )
    extra_seat = True
    players = (2, 3, 4)
    excludes: ClassVar = {
        "mutation": N_(
            "The Bio-Terrorist and Mutation each bring their own purple disease, so they cannot be combined."
        ),
        "worldwide-panic": N_(
            "The Bio-Terrorist and Worldwide Panic each bring their own purple disease, so they cannot be combined."
        ),
    }

    def advice(self, players: int) -> Phrase | None:
        return Message("The rulebook advises against five players with the Bio-Terrorist.") if players == 4 else None

    def setup_notes(self, state: State) -> list[tuple[str, Phrase]]:
        return [
            ("", Message("The black pawn stays off the board. The app replaces the log sheet.")),
        ]

    def on_new_game(self, state: State) -> None:
        super().on_new_game(state)
        state.terrorist = Terrorist()
        state.player_deck = replace(state.player_deck, events=state.player_deck.events + EVENTS_PER_PLAYER)
        state.steps.insert(state.steps.index(FirstTurn()) + 1, ChoosingStart())

    def awaits_deal(self, state: State) -> Phrase | None:
        return None if state.bt.held else Message("The Bio-Terrorist takes {n} infection cards", n=OPENING_HAND)

    def takes_turn(self, state: State) -> bool:
        if state.terrorist_status == "out":
            return False
        give_turn(state)
        state.emit(TurnBegan(BT, state.turns))
        return True

    def observe(self, state: State) -> None:
        terrorist = state.bt
        city = terrorist.city if state.terrorist_status == "spotted" else None
        if city == terrorist.on_board:
            return
        state.terrorist = terrorist._replace(on_board=city, last_seen=city or terrorist.last_seen)
        if city:
            state.emit(Spotted(city))
        else:
            state.note(Kind.CHORE, Message("Take the Bio-Terrorist's pawn off the board."))

    def on_outbreak(self, state: State, city: str, color: str) -> None:
        if color == PURPLE:
            cubes.shift(state, city, PURPLE, -FLARE_OUT)
            state.emit(FlaredOut(city, color, FLARE_OUT))

    def on_eradication(self, state: State, color: str) -> None:
        if color == PURPLE:
            cards = sorted(state.bt.hand)
            hand.discard(state, cards)
            if cards:
                state.note(
                    Kind.CHORE,
                    Message("The Bio-Terrorist has lost, is out, and discards {cards}.", cards=Titles(cards)),
                )
            else:
                state.note(Kind.CHORE, Message("The Bio-Terrorist has lost, and is out."))

    def outcome(self, state: State, result: str) -> str:
        return "terrorist-win" if result == "loss" and state.infected(PURPLE) else result


class TerroristDeal(ShowsCards):
    name = "deal bt"
    label = N_("Take your cards")
    challenge = CHALLENGE
    secret = True
    awaited = "deal"
    deck = "infection"
    slots = (Slot("infection card", N_("Which 2 cards were you dealt?"), many=True),)

    def cards_needed(self, state: State) -> int:
        return OPENING_HAND

    def check_moment(self, state: State, entry: Entry) -> None:
        super().check_moment(state, entry)
        if state.bt.held:
            raise Refusal("already-dealt", Message("The Bio-Terrorist already has a hand."))

    def check_cards(self, state: State, cards: tuple[str, ...]) -> None:
        check_top_cards(state, cards, OPENING_HAND)

    def perform(self, state: State, entry: Entry) -> None:
        hand.take(state, entry.args)
        state.note(
            Kind.CARD, Message("The Bio-Terrorist was dealt {cards}.", cards=Titles(entry.args)), audience=TERRORIST
        )


class ChoosingStart(Step, frozen=True):
    awaits = "start"
    in_setup = True

    def prompt(self, state: State) -> Phrase:
        return Message("The Bio-Terrorist picks where to start")


class TerroristStart(Verb):
    name = "bt start"
    exact = True
    label = N_("Start")
    challenge = CHALLENGE
    secret = True
    awaited = "start"
    slots = (Slot("city", N_("Tap the city where you start")),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return by_city(self.name, (), "").values()

    def perform(self, state: State, entry: Entry) -> None:
        state.steps.pop()
        state.terrorist = state.bt._replace(city=entry.args[0])
        state.note(
            Kind.SETUP, Message("The Bio-Terrorist starts in {city}.", city=Title(entry.args[0])), audience=TERRORIST
        )
