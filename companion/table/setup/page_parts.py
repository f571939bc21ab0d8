"""The parts of the pages that fill the whole screen during setup."""

from companion.rules import State
from companion.rules.model.state import UNITS
from companion.scene.parts import Panel, Panels, Part, People, Person, Step, Steps, Text
from companion.scene.pieces import Buttons, Tone
from companion.table.pictures import pawn
from companion.table.prompt import WholePage
from companion.text import title, tr, trc, who


def page_parts(state: State, page: WholePage, choices: Buttons) -> list[Part]:
    checklist = Steps(tuple(map(Step, page.lines)))
    match page.kind:
        case "roles":
            return [People(tuple(_with_role_text(state, seat) for seat in state.people))]
        case "piles":
            return [checklist, _piles(state)]
    return [checklist]


def _with_role_text(state: State, seat: str) -> Person:
    role = UNITS[state.role_name(seat)]
    return Person(pawn(state, seat), who(state, seat), title(role.id), text=tr(role.text))


def _piles(state: State) -> Panels:
    piles, panels = state.player_deck.piles, []
    added = [Text(tr("+ 1 epidemic"), tone=Tone.EPIDEMIC)]
    if state.player_deck.bonuses:
        added.append(Text(tr("+ 1 Bonus"), tone=Tone.GOOD))
    lines = (Text(trc("under a pile's size", "cards"), tone=Tone.MUTED), *added)
    for number, size in enumerate(piles, 1):
        if number == 1:
            label = tr("Pile {number}: top", number=number)
        elif number == len(piles):
            label = tr("Pile {number}: bottom", number=number)
        else:
            label = tr("Pile {number}", number=number)
        panels.append(Panel(str(size - len(added)), lines=lines, label=label, pile=True))
    return Panels(tuple(panels))
