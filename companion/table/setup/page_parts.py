"""The parts of the pages that fill the whole screen during setup."""

from companion.rules import State
from companion.scene.parts import Panel, Panels, Part, Step, Steps, Text
from companion.scene.pieces import Buttons, Tone
from companion.table.prompt import WholePage
from companion.text import tr, trc


def page_parts(state: State, page: WholePage, choices: Buttons) -> list[Part]:
    checklist = Steps(tuple(map(Step, page.lines)))
    if page.kind == "piles":
        return [checklist, _piles(state)]
    return page.parts or [checklist]


def _piles(state: State) -> Panels:
    piles, panels = state.player_deck.piles, []
    added = [Text(tr("+ 1 epidemic"), tone=Tone.EPIDEMIC)]
    if state.player_deck.bonuses:
        added.append(Text(tr("+ 1 Bonus"), tone=Tone.EVENT))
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
