"""The strip above the map: warnings, and reminders of what lies face up."""

from collections import Counter

from companion.rules import State
from companion.rules.challenges.lab import bench
from companion.rules.model.lab import DISHES, LINES
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.surface import Surface
from companion.text import color_name, count, listing, say, status_name, title, tr, trn

_TALLEST = 31
_SIZE = 12


class Strip(Surface):
    """It takes as much of the top of `room` as it needs, which may be nothing."""

    def __init__(self, room: Box, state: State, alarms: list[str]) -> None:
        ruler, width = Surface(room), room.w - 16
        notes = "  ·  ".join((*alarms, *_reminders(state, explained=True)))
        if ruler.height_of(notes, width, _SIZE) > _TALLEST:
            notes = "  ·  ".join((*alarms, *_reminders(state, explained=False)))
        box = room.cut_top(min(_TALLEST, ruler.height_of(notes, width, _SIZE) + 3) if notes else 0)[0]
        super().__init__(box, theme.ALERT_BAR if alarms else theme.PANEL, solid=bool(notes))
        if alarms:
            mark, box = box.cut_left(22)
            self.icon("alert", mark.right - 9, mark.center[1], 15, theme.ALERT)
        if notes:
            self.text(notes, box.inset(8, 0), _SIZE, theme.TEXT if alarms else theme.EVENT, centered=True, least=8)


def _reminders(state: State, *, explained: bool) -> list[str]:
    """What lies face up on the table, by name or also with what it does."""
    notes = [tr("Strain: {color}", color=color_name(state.strain))] if state.strain else []
    if terrorist := state.terrorist:
        if terrorist.on_board:
            status = tr("spotted in {city}", city=title(terrorist.on_board))
        elif state.terrorist_status == "hidden" and terrorist.last_seen:
            status = tr("hidden, last seen in {city}", city=title(terrorist.last_seen))
        else:
            status = status_name(state.terrorist_status)
        notes.append(tr("Bio-Terrorist: {status}; {cards}", status=status, cards=count(len(terrorist.held), "card")))
    for effect in state.effects:
        note = f"{title(effect.id)} {say(effect.lasts(state))}".strip()
        notes.append(tr("{name}: {text}", name=note, text=tr(effect.text)) if explained else note)
    if in_lab := sum((bench.contents(state, place) for place in (*DISHES, *LINES)), Counter[str]()):
        notes.append(tr("In the lab: {cubes}", cubes=listing(bench.describe(in_lab))))
    notes += (
        trn("{team}: {n} award", "{team}: {n} awards", len(awards), team=title(team))
        for team, awards in (state.teams.awards if state.teams else {}).items()
        if awards
    )
    for seat in state.roles:
        if samples := bench.describe({color: state.cubes_at(seat, color) for color in state.colors_at(seat)}):
            notes.append(tr("Samples: {cubes}", cubes=listing(samples)))
    return notes
