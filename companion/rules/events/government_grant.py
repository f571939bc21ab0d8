from collections.abc import Iterable

from companion.rules.actions.build import FROM_STATION, check_station, place_station
from companion.rules.actions.move import by_city
from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.message import N_
from companion.rules.model.slot import Slot
from companion.rules.model.state import MAX_STATIONS, State
from companion.rules.play.event import Event


class GovernmentGrant(Event):
    id = "government-grant"
    text = N_("Put a research station in any city, without its card.")
    exact = True
    slots = (Slot("city", N_("Build the station where?")), FROM_STATION)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        if len(state.stations) < MAX_STATIONS:
            ways = by_city(self.name, (), seat).copy()
            for city in state.stations:
                del ways[city]
            return ways.values()
        by_source = [by_city(self.name, (), seat, (("from", source),)) for source in state.stations]
        return [ways[city] for city in CITIES if city not in state.stations for ways in by_source]

    def check(self, state: State, entry: Entry) -> None:
        check_station(state, entry.args[0], entry.option("from"))

    def perform(self, state: State, entry: Entry) -> None:
        place_station(state, entry.args[0], entry.option("from"))
