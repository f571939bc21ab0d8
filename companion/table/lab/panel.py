"""The lab as part of a scene, and the cubes that are kept off the map."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from companion.rules import State
from companion.rules.challenges.lab import bench, lines
from companion.rules.model.lab import CENTRIFUGE, DISHES, GROWTH, LINES, SEPARATOR
from companion.scene.board import Dish, Lab, ResearchLine
from companion.scene.pieces import Button
from companion.table.lab.modes import outlook
from companion.table.pictures import sequence_card
from companion.text import N_, listing, say, title, tr

_NOTES = {CENTRIFUGE: N_("one color"), SEPARATOR: N_("one of each"), GROWTH: N_("doubles")}


def lab(state: State, buttons: Mapping[str, Button]) -> Lab:
    """Build the lab's picture. `buttons` holds a button for each dish and each research line."""
    dishes = (
        Dish(dish, buttons[dish], tuple(bench.contents(state, dish).items()), tr(_NOTES.get(dish, "")))
        for dish in DISHES
    )
    arrows = ((source, target) for source, targets in bench.ARROWS.items() for target in targets)
    return Lab(tuple(dishes), tuple(_line(state, name, buttons[name]) for name in LINES), tuple(arrows))


def _line(state: State, name: str, button: Button) -> ResearchLine:
    if not (line := state.lines.get(name)):
        return ResearchLine(name, button, None, *outlook(state, name))
    card = sequence_card(state, line.sequence)
    card = replace(
        card,
        vials=(line.color,) if line.color else card.vials,
        empty=tuple(lines.empty_spots(state, name).items()),
        filled=tuple(bench.contents(state, name).items()),
    )
    label = tr("{name}: {text}", name=title(name), text=card.name)
    return ResearchLine(name, replace(button, label=label), card, *outlook(state, name))


def reminders(state: State) -> list[str]:
    notes = []
    if state.lab and (in_lab := sum((bench.contents(state, place) for place in (*DISHES, *LINES)), Counter[str]())):
        notes.append(tr("In the lab: {cubes}", cubes=listing(map(say, bench.describe(in_lab)))))
    for seat in state.roles:
        if samples := bench.describe({color: state.cubes_at(seat, color) for color in state.colors_at(seat)}):
            notes.append(tr("Samples: {cubes}", cubes=listing(map(say, samples))))
    return notes
