"""The lab as part of a scene, and the cubes that are kept off the map."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from companion.rules import State
from companion.rules.challenges.lab import bench, lines
from companion.rules.model.lab import CENTRIFUGE, DISHES, GROWTH, LINES, SEPARATOR
from companion.scene.board import CardSlot, Dish, Lab, ResearchLine, Spot
from companion.scene.pieces import Button, Buttons
from companion.table.lab.modes import CARD_ICONS, CARD_VERBS, outlook
from companion.table.pictures import card_style
from companion.text import N_, listing, say, title, tr

_NOTES = {CENTRIFUGE: N_("keeps one color"), SEPARATOR: N_("keeps one of each"), GROWTH: N_("doubles")}


def lab(state: State, buttons: Mapping[str, Button], hand: Buttons | None) -> Lab:
    """Build the lab's picture. `buttons` holds a button for each dish and each research line."""
    dishes = (
        Dish(dish, buttons[dish], tuple(bench.contents(state, dish).items()), tr(_NOTES.get(dish, "")))
        for dish in DISHES
    )
    arrows = ((source, target) for source, targets in bench.ARROWS.items() for target in targets)
    return Lab(tuple(dishes), tuple(_line(state, name, buttons[name]) for name in LINES), tuple(arrows), hand)


def _line(state: State, name: str, button: Button) -> ResearchLine:
    note = outlook(state, name)[1]
    if not (line := state.lines.get(name)):
        return ResearchLine(name, button, note)
    colors = (line.color,) if line.color else bench.vials(state, line.sequence)
    cards = (Button(f"played:{card}", title(card), False, **card_style(card)) for card in line.cards)
    slots = (
        CardSlot(tr(label), CARD_ICONS[verb], done, next(cards, None))
        for (verb, label), done in zip(CARD_VERBS.items(), (bool(line.color), line.tested), strict=True)
    )
    return ResearchLine(
        name,
        replace(button, label=tr("{name}: {text}", name=title(name), text=title(line.sequence))),
        note,
        tuple((color, state.diseases[color]) for color in colors if color in state.diseases),
        tuple(_spots(state, name)),
        tuple(slots),
        not lines.needs(state, name),
    )


def _spots(state: State, name: str) -> Iterator[Spot]:
    """A line's spots in a fixed order. A cube with no spot of its own color covers an eradicated color's."""
    line, cubes, empty = state.lines[name], bench.contents(state, name), lines.empty_spots(state, name)
    wanted = bench.wanted(state, line.sequence, line.color)
    strays = (cubes - wanted).elements()
    for color, number in wanted.items():
        takes = bench.ANY if bench.is_wild(state, color) else color
        for index in range(number):
            if index < cubes[color]:
                yield Spot(takes, color)
            elif index < number - empty[color]:
                yield Spot(takes, next(strays))
            else:
                yield Spot(takes)
    yield from (Spot(bench.ANY, color) for color in strays)


def reminders(state: State) -> list[str]:
    notes = []
    if state.lab and (in_lab := sum((bench.contents(state, place) for place in (*DISHES, *LINES)), Counter[str]())):
        notes.append(tr("In the lab: {cubes}", cubes=listing(map(say, bench.describe(in_lab)))))
    for seat in state.roles:
        if samples := bench.describe({color: state.cubes_at(seat, color) for color in state.colors_at(seat)}):
            notes.append(tr("Samples: {cubes}", cubes=listing(map(say, samples))))
    return notes
