from collections import Counter
from collections.abc import Iterable, Iterator

from companion.rules.board import cubes
from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.seats import BT
from companion.rules.model.slot import Slot
from companion.rules.model.state import State, forbid
from companion.rules.model.terms import Title
from companion.rules.play.event import Event

MOST_CUBES = 5


def _just_cured(state: State) -> str:
    if state.previous and state.previous.verb == "cure":
        return state.previous.args[0]
    text = Message("Rapid Vaccine Deployment is played straight after a Discover a Cure action.")
    # The entry names no color, so a late play can be meant only where a single one fits.
    if len(colors := _cured_on_the_map(state)) != 1:
        raise Refusal("vaccine-after-cure", text)
    forbid(state, "vaccine-after-cure", text)
    return colors[0]


def _cured_on_the_map(state: State) -> list[str]:
    return [color for color in state.diseases if state.is_cured(color) and state.infected(color)]


def _selections(infected: list[tuple[str, int]], most: int) -> Iterator[tuple[str, ...]]:
    for index, (city, there) in enumerate(infected):
        for taken in range(1, min(there, most) + 1):
            yield (city,) * taken
            yield from ((city,) * taken + rest for rest in _selections(infected[index + 1 :], most - taken))


def _isolated(cities: Iterable[str]) -> list[str]:
    affected = set(cities)
    return sorted(city for city in affected if affected.isdisjoint(CITIES[city].links)) if len(affected) > 1 else []


class RapidVaccineDeployment(Event):
    id = "rapid-vaccine-deployment"
    box = "brink"
    text = N_("Straight after a cure, take 1 to 5 cubes of that color off cities that each touch another of them.")
    fleeting = True
    exact = True
    slots = (Slot("city", N_("Tap a city for each cube, up to 5"), many=True),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        late = state.overruling and state.turn != BT and len(_cured_on_the_map(state)) == 1
        if late or (state.previous and state.previous.verb == "cure"):
            selections = _selections(sorted(state.infected(_just_cured(state)).items()), MOST_CUBES)
            return Entry.for_each(self.name, (cities for cities in selections if not _isolated(cities)), seat)
        return ()

    def check_moment(self, state: State, entry: Entry) -> None:
        super().check_moment(state, entry)
        _just_cured(state)

    def check(self, state: State, entry: Entry) -> None:
        if len(entry.args) > MOST_CUBES:
            raise Refusal(
                "vaccine-cube-limit", Message("Rapid Vaccine Deployment removes at most {n} cubes.", n=MOST_CUBES)
            )
        for city, number in Counter(entry.args).items():
            cubes.need_cube(state, city, _just_cured(state), number)
        for city in _isolated(entry.args):
            forbid(
                state,
                "vaccine-linked-cities",
                Message("Each city must be linked to another that loses a cube, and {city} is not.", city=Title(city)),
            )

    def perform(self, state: State, entry: Entry) -> None:
        color = _just_cured(state)
        for city, number in Counter(entry.args).items():
            cubes.remove(state, city, color, number)
