"""The parts of the pages that fill the whole screen during setup and at the end."""

from companion.rules import State
from companion.rules.model.state import UNITS
from companion.scene.parts import Emblem, Panel, Panels, Part, People, Person, Row, Step, Steps, Text, Weight
from companion.scene.pieces import Buttons, Tone
from companion.table.pictures import pawn
from companion.table.prompt import WholePage
from companion.text import title, tr, trc, who

_EMBLEMS = {
    "win": Emblem("trophy", Tone.GOOD),
    "loss": Emblem("biohazard", Tone.ALERT),
    "terrorist-win": Emblem("incognito", Tone.ALERT),
}


def page_parts(state: State, page: WholePage, choices: Buttons) -> list[Part]:
    checklist = Steps(tuple(map(Step, page.lines)))
    match page.kind:
        case "roles":
            return [People(tuple(_with_role_text(state, seat) for seat in state.people))]
        case "piles":
            return [checklist, _piles(state)]
        case "ending":
            why, facts = Text(page.lines[0], Weight.HEADING), Text(page.lines[1], tone=Tone.MUTED)
            cures = [_cures(state)] if state.board else []
            return [_EMBLEMS[state.result or ""], why, facts, *cures, Row(choices)]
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


def _cures(state: State) -> Panels:
    def word(color: str) -> Text:
        if state.is_cured(color):
            return Text(title(state.diseases[color]), tone=Tone.GOOD)
        return Text(tr("No cure"), tone=Tone.MUTED)

    return Panels(tuple(Panel(color=color, lines=(word(color),)) for color in state.diseases))
