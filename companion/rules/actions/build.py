from collections.abc import Iterable

from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind, StationPlaced
from companion.rules.model.message import N_, Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import MAX_STATIONS, Power, State
from companion.rules.model.terms import Title
from companion.rules.play.hands import discard, need_card
from companion.rules.play.verb import Action

FROM_STATION = Slot("city", N_("All 6 stations are built. Move which one?"), key="from", optional=True)


def station_sources(state: State, entry: Entry) -> list[Entry]:
    if len(state.stations) < MAX_STATIONS:
        return [entry]
    return [entry.with_option("from", city) for city in state.stations]


def check_station(state: State, city: str, source: str) -> None:
    if city in state.stations:
        raise Refusal("station-already-there", Message("{city} already has a research station.", city=Title(city)))
    if len(state.stations) < MAX_STATIONS:
        if source:
            raise Refusal(
                "station-in-supply",
                Message("A station is moved only when all {n} are built; take one from the supply.", n=MAX_STATIONS),
            )
    elif not source:
        raise Refusal(
            "station-must-move", Message("All {n} research stations are built: say which one moves.", n=MAX_STATIONS)
        )
    elif source not in state.stations:
        raise Refusal("no-station-to-move", Message("{origin} has no research station to move.", origin=Title(source)))


def place_station(state: State, city: str, source: str) -> None:
    state.stations = (*(station for station in state.stations if station != source), city)
    state.emit(StationPlaced(city, source))


def _is_free(state: State, seat: str) -> bool:
    for power in state.powers_with[Power.builds_free]:  # noqa: SIM110 (any is slower)
        if power.builds_free(seat):
            return True
    return False


class Build(Action):
    name = "build"
    exact = True
    label = N_("Build a station")
    hint = N_("Spend your own city's card.")
    slots = (FROM_STATION,)

    def card(self, state: State, entry: Entry) -> str | None:
        return None if _is_free(state, entry.seat) else state.pawns[entry.seat]

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        city = state.pawns[seat]
        if city in state.stations:
            return ()
        if state.overruling or city in state.hands[seat] or _is_free(state, seat):
            return station_sources(state, self.entry(seat))
        return ()

    def check(self, state: State, entry: Entry) -> None:
        city = state.pawns[entry.seat]
        if city not in state.stations and self.card(state, entry):
            need_card(state, entry.seat, city, Message("Building in {city}", city=Title(city)))
        check_station(state, city, entry.option("from"))

    def perform(self, state: State, entry: Entry) -> None:
        card = self.card(state, entry)
        if card and card in state.hands[entry.seat]:
            discard(state, entry.seat, card)
            state.note(
                Kind.ACTION,
                Message(
                    "{player} built a station, for the {card} card.", player=state.player(entry.seat), card=Title(card)
                ),
            )
        else:
            state.note(Kind.ACTION, Message("{player} built a station.", player=state.player(entry.seat)))
        place_station(state, state.pawns[entry.seat], entry.option("from"))
