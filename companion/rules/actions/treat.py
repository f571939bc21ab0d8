from collections.abc import Iterable

from companion.rules.board import cubes
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Message
from companion.rules.model.slot import Slot
from companion.rules.model.state import MAX_CUBES, Power, State, forbid
from companion.rules.model.terms import ColorName, Title
from companion.rules.play.verb import Action


def treated(city: str, color: str) -> str:
    """Return the mark that a Treat leaves for the rest of the turn."""
    return f"treated {color} in {city}"


def treated_city(state: State, entry: Entry) -> str:
    return entry.option("city", state.pawns[entry.seat])


def cubes_treated(state: State, entry: Entry) -> int:
    color = entry.args[0]
    amount = MAX_CUBES if state.is_cured(color) else 1
    for power in state.powers_with[Power.cubes_treated]:
        amount = power.cubes_treated(state, entry.seat, amount)
    return min(amount, state.cubes_at(treated_city(state, entry), color))


def _other_cities(state: State, seat: str) -> list[str]:
    return [city for power in state.powers_with[Power.treats_in] for city in power.treats_in(state, seat)]


class Treat(Action):
    name = "treat"
    exact = True
    label = N_("Treat Disease")
    hint = N_("Take a cube off the city you are in, or all of a cured color.")
    slots = (
        Slot("color", N_("Treat which color?")),
        Slot("city", N_("Treat where?"), key="city", optional=True, absent=N_("Here"), early=True),
    )

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        found = []
        for color in state.colors_at(state.pawns[seat]):
            found.append(self.entry(seat, color))
        for power in state.powers_with[Power.treats_in]:
            for city in power.treats_in(state, seat):
                found += [Entry(self.name, (color,), seat, (("city", city),)) for color in state.colors_at(city)]
        return found

    def check(self, state: State, entry: Entry) -> None:
        city, here = treated_city(state, entry), state.pawns[entry.seat]
        if city != here and city not in _other_cities(state, entry.seat):
            forbid(
                state,
                "treat-own-city",
                Message(
                    "{player} is in {city} and cannot Treat in {other_city} from there.",
                    player=state.player(entry.seat),
                    city=Title(here),
                    other_city=Title(city),
                ),
            )
        cubes.need_cube(state, city, entry.args[0])

    def perform(self, state: State, entry: Entry) -> None:
        city, color = treated_city(state, entry), entry.args[0]
        state.marks |= {treated(city, color)}
        state.note(
            Kind.ACTION, Message("{player} treated {color}.", player=state.player(entry.seat), color=ColorName(color))
        )
        cubes.remove(state, city, color, cubes_treated(state, entry))
