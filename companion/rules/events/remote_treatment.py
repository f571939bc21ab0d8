from collections import Counter
from collections.abc import Iterable
from itertools import combinations_with_replacement

from companion.rules.board import cubes
from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.model.terms import Count
from companion.rules.play.event import Event

CUBES = 2


def _on_the_map(state: State) -> dict[str, int]:
    return {f"{city}:{color}": n for color in state.diseases for city, n in sorted(state.infected(color).items())}


def choices(state: State, wanted: int) -> Iterable[tuple[str, ...]]:
    there = _on_the_map(state)
    number = min(wanted, sum(there.values()))
    if not number:
        return []
    if number == 2:
        # This is Remote Treatment's case, which has hundreds of choices.
        return [pair for pair in combinations_with_replacement(there, 2) if pair[0] != pair[1] or there[pair[0]] > 1]
    return [
        chosen
        for chosen in combinations_with_replacement(there, number)
        if all(chosen.count(cube) <= there[cube] for cube in chosen)
    ]


def check_cubes(state: State, chosen: tuple[str, ...], wanted: int, what: Phrase) -> None:
    for cube, number in Counter(chosen).items():
        city, color = cube.split(":")
        cubes.need_cube(state, city, color, number)
    if len(chosen) != min(wanted, sum(_on_the_map(state).values())):
        raise Refusal(
            "exact-number-of-cubes",
            Message(
                "{subject} removes exactly {cubes}, unless fewer are on the map.",
                subject=what,
                cubes=Count(wanted, "cube"),
            ),
        )


def remove_cubes(state: State, chosen: tuple[str, ...]) -> None:
    for cube, number in Counter(chosen).items():
        city, color = cube.split(":")
        cubes.remove(state, city, color, number)


class RemoteTreatment(Event):
    id = "remote-treatment"
    box = "brink"
    text = N_("Take any 2 cubes off the map.")
    exact = True
    slots = (Slot("cube", N_("Tap a city for each of the 2 cubes"), many=True),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return Entry.for_each(self.name, choices(state, CUBES), seat)

    def check(self, state: State, entry: Entry) -> None:
        check_cubes(state, entry.args, CUBES, self.caption)

    def perform(self, state: State, entry: Entry) -> None:
        remove_cubes(state, entry.args)
