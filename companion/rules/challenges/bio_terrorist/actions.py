"""The Bio-Terrorist's actions, and the players' Capture."""

from collections.abc import Iterable
from typing import ClassVar

from companion.rules.actions.move import check_link, to_other_cities
from companion.rules.board import cubes
from companion.rules.cards_only.facts import BoardFact
from companion.rules.challenges.bio_terrorist import hand
from companion.rules.challenges.bio_terrorist.turn import TerroristHandLimit, TerroristVerb
from companion.rules.model.cities import CITIES, PURPLE
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Captured, Kind, Sabotaged, SeenAtAirport, TerroristMoved
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import Power, State
from companion.rules.model.terms import ColorName, Title, Titles
from companion.rules.model.terrorist import CHALLENGE
from companion.rules.model.viewer import TERRORIST
from companion.rules.play.infection import check_top_cards, order_cubes, restock
from companion.rules.play.verb import Action, ShowsCards


def terrorist_city(state: State) -> str:
    if not state.bt.city:
        raise Refusal(
            "terrorist-in-no-city", Message("The Bio-Terrorist is in no city yet: enter it with a correction first.")
        )
    return state.bt.city


class TerroristAction(TerroristVerb):
    while_captured: ClassVar[bool] = False

    def is_free(self, state: State) -> bool:
        return False

    def deed(self, entry: Entry, city: str) -> Phrase:
        """Return the action, taken in this city, as the rest of a sentence about the Bio-Terrorist."""
        raise NotImplementedError

    def check_moment(self, state: State, entry: Entry) -> None:
        super().check_moment(state, entry)
        if state.bt.captured and not self.while_captured:
            raise Refusal(
                "terrorist-captured", Message("A captured Bio-Terrorist can only draw cards, or escape with one.")
            )
        if not state.actions_left and not self.is_free(state):
            if state.bt.free_drive and not state.bt.captured:
                raise Refusal(
                    "terrorist-free-drive-only", Message("The Bio-Terrorist has no action left, only the free drive.")
                )
            raise Refusal("no-actions-left", Message("The Bio-Terrorist has no action left."))

    def enact(self, state: State, entry: Entry) -> None:
        if self.is_free(state):
            state.terrorist = state.bt._replace(free_drive=False)
        else:
            state.actions_left -= 1
        self.perform(state, entry)


class TerroristDraw(TerroristAction, ShowsCards):
    name = "bt draw"
    label = N_("Draw a card")
    hint = N_("Take the top infection card into your hand.")
    deck = "infection"
    while_captured = True
    slots = (Slot("infection card", N_("Which card did you draw?")),)

    def deed(self, entry: Entry, city: str) -> Phrase:
        return Message("drew {card}", card=Title(entry.args[0]))

    def check_cards(self, state: State, cards: tuple[str, ...]) -> None:
        check_top_cards(self._ready(state), cards, 1)

    def unseen(self, state: State) -> Iterable[str]:
        return super().unseen(self._ready(state))

    def _ready(self, state: State) -> State:
        ready = state.copy()
        restock(ready)
        return ready

    def perform(self, state: State, entry: Entry) -> None:
        restock(state)
        hand.take(state, entry.args)
        state.note(Kind.CARD, Message("The Bio-Terrorist drew {card}.", card=Title(entry.args[0])), audience=TERRORIST)
        state.push(TerroristHandLimit())


class TerroristMove(TerroristAction):
    slots = (Slot("city", N_("Go where?")),)

    def deed(self, entry: Entry, city: str) -> Phrase:
        return Message("drove to {city}", city=Title(entry.args[0]))

    def check(self, state: State, entry: Entry) -> None:
        if terrorist_city(state) == entry.args[0]:
            raise Refusal(
                "already-there", Message("The Bio-Terrorist is already in {city}.", city=Title(entry.args[0]))
            )

    def perform(self, state: State, entry: Entry) -> None:
        state.emit(TerroristMoved(state.bt.city, entry.args[0], self.name))
        state.terrorist = state.bt._replace(city=entry.args[0], captured=False)


class TerroristDrive(TerroristMove):
    name = "bt drive"
    exact = True
    label = N_("Drive/Ferry")
    hint = N_("Follow one link, unseen. The first of a turn is free.")

    def is_free(self, state: State) -> bool:
        return state.bt.free_drive

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return (self.entry("", city) for city in (CITIES[state.bt.city].links if state.bt.city else ()))

    def check(self, state: State, entry: Entry) -> None:
        super().check(state, entry)
        check_link(state, terrorist_city(state), entry.args[0])


class TerroristFlight(TerroristMove):
    def deed(self, entry: Entry, city: str) -> Phrase:
        return Message("flew to {city}", city=Title(entry.args[0]))

    def card(self, state: State, entry: Entry) -> str:
        """Return the card that it takes, which is also the airport where he is sighted."""
        return entry.args[0]

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return (self.entry("", card) for card in state.bt.hand)

    def perform(self, state: State, entry: Entry) -> None:
        card = self.card(state, entry)
        hand.discard(state, [card])
        state.terrorist = state.bt._replace(last_seen=card)
        state.emit(SeenAtAirport(card))
        super().perform(state, entry)


class TerroristDirect(TerroristFlight):
    name = "bt direct"
    label = N_("Direct Flight")
    hint = N_("Discard a city's card to go there. You are sighted there.")

    def check(self, state: State, entry: Entry) -> None:
        super().check(state, entry)
        hand.need_held(state, entry.args[0], Message("A Direct Flight to {city}", city=Title(entry.args[0])))


class TerroristCharter(TerroristFlight):
    name = "bt charter"
    exact = True
    label = N_("Charter Flight")
    hint = N_("Discard your city's card to go anywhere. You are sighted leaving.")

    def card(self, state: State, entry: Entry) -> str:
        return terrorist_city(state)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        city = state.bt.city
        return to_other_cities(self.name, (), "", (), city) if city and city in state.bt.hand else ()

    def check(self, state: State, entry: Entry) -> None:
        super().check(state, entry)
        hand.need_held(
            state, terrorist_city(state), Message("A Charter Flight from {origin}", origin=Title(terrorist_city(state)))
        )


class Escape(TerroristFlight):
    name = "bt escape"
    label = N_("Escape")
    hint = N_("When captured, discard a city's card to go there. You are sighted there.")
    while_captured = True
    slots = (Slot("city", N_("Escape to where?")),)

    def deed(self, entry: Entry, city: str) -> Phrase:
        return Message("escaped to {city}", city=Title(entry.args[0]))

    def check_moment(self, state: State, entry: Entry) -> None:
        super().check_moment(state, entry)
        if not state.bt.captured:
            raise Refusal("escape-needs-capture", Message("Only a captured Bio-Terrorist can Escape."))

    def check(self, state: State, entry: Entry) -> None:
        hand.need_held(state, entry.args[0], Message("Escaping to {city}", city=Title(entry.args[0])))

    def perform(self, state: State, entry: Entry) -> None:
        state.note(Kind.CHORE, Message("The Bio-Terrorist has escaped: hand back the black pawn."))
        super().perform(state, entry)


class HiddenAction(TerroristAction):
    def mark(self, entry: Entry) -> str:
        """Return the English name of the action, each of which can be done once a turn."""
        return self.label

    def judge(self, state: State, entry: Entry) -> None:
        self.check_moment(state, entry)
        if state.terrorist_status == "spotted":
            raise Refusal(
                "terrorist-spotted",
                Message(
                    "{action} is not possible while spotted: leave the players' city first.",
                    action=Message(self.mark(entry)),
                ),
            )
        if self.mark(entry) in state.marks:
            raise Refusal(
                "once-a-turn", Message("{action} can be done only once a turn.", action=Message(self.mark(entry)))
            )
        self.check(state, entry)

    def enact(self, state: State, entry: Entry) -> None:
        state.marks |= {self.mark(entry)}
        super().enact(state, entry)


class TerroristInfect(HiddenAction):
    name = "bt infect"
    label = N_("Infect")
    hint = N_("Put 1 purple on your city, or on a card's city by discarding it. Each way once a turn.")
    slots = (Slot("infection card", N_("Infect where?"), optional=True, absent=N_("Here")),)

    def mark(self, entry: Entry) -> str:
        return N_("Infect Remotely") if entry.args else N_("Infect Locally")

    def deed(self, entry: Entry, city: str) -> Phrase:
        if entry.args:
            return Message("infected {city} from afar", city=Title(entry.args[0]))
        return Message("infected {city}", city=Title(city))

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return [self.entry(""), *(self.entry("", card) for card in state.bt.hand)]

    def check(self, state: State, entry: Entry) -> None:
        city = entry.args[0] if entry.args else terrorist_city(state)
        if entry.args:
            hand.need_held(state, city, Message("Infecting {city} remotely", city=Title(city)))
        for power in state.powers_with[Power.shields] if state.board else ():
            if power.shields(state, city, PURPLE):
                raise Refusal(
                    "city-shielded",
                    Message("The {role} keeps purple out of {city}.", role=Title(power.id), city=Title(city)),
                )

    def perform(self, state: State, entry: Entry) -> None:
        city = entry.args[0] if entry.args else terrorist_city(state)
        if entry.args:
            hand.discard(state, entry.args)
            state.note(Kind.CHORE, Message("The Bio-Terrorist discards {card}.", card=Title(city)))
        if state.board:
            cubes.infect(state, [city], PURPLE, 1)
        else:
            order_cubes(state, city, PURPLE, 1)


class Sabotage(HiddenAction):
    name = "bt sabotage"
    label = N_("Sabotage")
    hint = N_("Once a turn, discard a card of your city's color to remove its station.")
    slots = (Slot("infection card", N_("Discard which card?")),)

    def deed(self, entry: Entry, city: str) -> Phrase:
        return Message("sabotaged the station in {city}", city=Title(city))

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return (self.entry("", card) for card in state.bt.hand)

    def check(self, state: State, entry: Entry) -> None:
        card, city = entry.args[0], terrorist_city(state)
        if state.board and city not in state.stations:
            raise Refusal(
                "sabotage-needs-station",
                Message("Sabotage needs a research station, and {city} has none.", city=Title(city)),
            )
        hand.need_held(state, card, self.caption)
        if CITIES[card].color != CITIES[city].color:
            raise Refusal(
                "sabotage-card-color",
                Message(
                    "Sabotage in {city} takes a {color} card; {card} is not one.",
                    city=Title(city),
                    color=ColorName(CITIES[city].color),
                    card=Title(card),
                ),
            )

    def perform(self, state: State, entry: Entry) -> None:
        city = terrorist_city(state)
        hand.discard(state, entry.args)
        state.stations = tuple(station for station in state.stations if station != city)
        state.terrorist = state.bt._replace(last_seen=city)
        state.emit(Sabotaged(city, entry.args[0]))
        for power in state.powers_with[Power.on_sabotage]:
            power.on_sabotage(state)


class Capture(Action):
    name = "capture"
    label = N_("Capture")
    hint = N_("Seize the Bio-Terrorist in your city, who then discards every card.")
    challenge = CHALLENGE

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return [self.entry(seat)] if state.bt.city == state.pawns[seat] else ()

    def check(self, state: State, entry: Entry) -> None:
        here = state.pawns[entry.seat]
        if state.terrorist_status == "captured":
            raise Refusal("already-captured", Message("The Bio-Terrorist is already captured."))
        if state.terrorist_status != "spotted" or state.bt.city != here:
            raise Refusal(
                "capture-same-city",
                Message(
                    "Capture needs the Bio-Terrorist's pawn in your city, and it is not in {city}.", city=Title(here)
                ),
            )

    def perform(self, state: State, entry: Entry) -> None:
        _capture(state, entry.seat)


class CaptureTold(BoardFact):
    """Without a board the app knows no pawn's place, so it takes the players' word for a capture."""

    name = "captured"
    challenge = CHALLENGE

    def fits(self, state: State) -> bool:
        return state.awaiting == "draw"

    def check(self, state: State, entry: Entry) -> None:
        if state.terrorist_status == "captured":
            raise Refusal("already-captured", Message("The Bio-Terrorist is already captured."))
        if state.terrorist_status == "out":
            raise Refusal("terrorist-out", Message("Purple is eradicated, so the Bio-Terrorist is out of the game."))

    def perform(self, state: State, entry: Entry) -> None:
        state.terrorist = state.bt._replace(last_seen=state.bt.city)
        _capture(state, state.turn)


def _capture(state: State, seat: str) -> None:
    cards = sorted(state.bt.hand)
    hand.discard(state, cards)
    state.terrorist = state.bt._replace(captured=True, on_board=None)
    state.emit(Captured(seat, state.bt.city or ""))
    if cards:
        state.note(
            Kind.CHORE, Message("{player} discards {cards}.", player=state.terrorist_name(), cards=Titles(cards))
        )
