"""The three levels, as buttons to choose from."""

from collections.abc import Callable
from functools import partial

from companion.rules.model.level import Level
from companion.scene.parts import Row
from companion.table.page import Page
from companion.text import N_, tr

NAMES = {Level.CARDS: N_("Cards only"), Level.RESULTS: N_("By result"), Level.ACTIONS: N_("Every action")}
_ABOUT = {
    Level.CARDS: N_("Enter only the infection cards and epidemics. The app shows what can come next."),
    Level.RESULTS: N_("Also say what each turn changed. The app follows the whole board, and checks the rules."),
    Level.ACTIONS: N_("Enter each action as it is taken. The app checks every move, and says what to do."),
}
_ICONS = {Level.CARDS: "cards", Level.RESULTS: "clipboard-check-outline", Level.ACTIONS: "map-marker-path"}


def level_row(page: Page, chosen: Level | None, choose: Callable[[Level], None], label: str = "") -> Row:
    buttons = (
        page.button(
            f"level:{level}",
            tr(name),
            partial(choose, level),
            detail=tr(_ABOUT[level]),
            icon=_ICONS[level],
            chosen=level is chosen,
        )
        for level, name in NAMES.items()
    )
    return Row(tuple(buttons), label, columns=1)
