"""The main screen: the status bar, the map, what to do next, and a tray of cards and buttons."""

from collections.abc import Callable
from time import monotonic

from companion.scene.board import Board, Lab
from companion.scene.decks import Decks
from companion.scene.parts import Tiles
from companion.scene.pieces import Buttons, Look
from companion.scene.scenes import Chores, Game, Instruction, Proposed, Region, Tip, Tray
from companion.screen import theme
from companion.screen.box import GAP, TOUCH, Box
from companion.screen.drawings.bars import draw_banner, draw_reminders, reminders_text
from companion.screen.drawings.board import draw_board
from companion.screen.drawings.buttons import add_button, add_from_right, natural_width
from companion.screen.drawings.chores import draw_chores
from companion.screen.drawings.decks import draw_decks
from companion.screen.drawings.lab import draw_lab
from companion.screen.drawings.moment import add_moment
from companion.screen.drawings.status import draw_status
from companion.screen.drawings.tiles import draw_tiles
from companion.screen.drawings.tray_places import CORNER, Item, TrayPlaces, Wanted
from companion.screen.surface import Surface

_TRAY = 58


def _regions(box: Box) -> dict[Region, Box]:
    status, rest = box.cut_top(TOUCH)
    tray, rest = rest.cut_bottom(_TRAY)
    prompt, board = rest.cut_bottom(51 if theme.look.large_text else 46)
    return {Region.STATUS: status, Region.BOARD: board, Region.PROMPT: prompt, Region.TRAY: tray}


def draw_game(on: Surface, game: Game, secret: bool) -> None:
    regions, bar = _regions(on.box), theme.SECRET_BAR if secret else theme.BAR
    middle = regions[Region.BOARD]
    text, strip = "", middle
    if isinstance(game.main, Board | Decks):
        text, height = reminders_text(on, game.reminders, middle.w)
        strip, middle = middle.cut_top(height)
    on.part(type(game.main).__name__.lower(), middle, MAINS[type(game.main)], game.main)
    if text:
        on.part("reminders", strip, draw_reminders, text, bool(game.reminders.alarms))
    add_moment(on, middle, game.moment)
    if game.banner:
        on.part("banner", regions[Region.STATUS], draw_banner, game.banner)
    elif game.top:
        on.part("status", regions[Region.STATUS], draw_status, game.top, game.corner, bar)
    if not secret:
        bar = theme.DECK_BARS.get(game.deck, theme.ALERT_BAR if game.urgent else bar)
    prompt, tray = regions[Region.PROMPT], regions[Region.TRAY]
    if game.proposed:
        on.part("proposed", prompt, _draw_proposed, game.proposed)
    elif game.chores:
        # The list takes all the room that the tray can spare.
        lent, tray = tray.cut_top(_TRAY - TOUCH - 3)
        prompt = prompt._replace(h=prompt.h + lent.h)
        on.part("tools", prompt, _draw_tools, game.instruction.tools, theme.ALERT_BAR)
    else:
        on.part("prompt", prompt, _draw_instruction, game.instruction, bar)
    if game.chores and not game.proposed:
        dock = _dock(on, game, prompt, tray)
        on.part("tray", tray, _draw_tray, game.tray, theme.ALERT_BAR if dock.h > prompt.h else bar)
        on.part("chores", dock, _draw_dock, game.chores)
    else:
        on.part("tray", tray, _draw_tray, game.tray, bar)
    if game.tip:
        on.part("tip", on.box, _draw_tip, game.tip, regions)


def _draw_cover(on: Surface, tiles: Tiles) -> None:
    on.cover(theme.SEA)
    on.part("tiles", on.box.inset(GAP, 3), draw_tiles, tiles)


MAINS: dict[type, Callable[..., None]] = {Board: draw_board, Decks: draw_decks, Lab: draw_lab, Tiles: _draw_cover}


def _add_tools(on: Surface, tools: Buttons) -> Box:
    """Return the room that is left."""
    box = on.box
    for tool in reversed(tools):
        cell, box = box.cut_right(natural_width(on, tool))
        add_button(on, cell.cut_top(46)[0], tool)
    return box.cut_right(2)[1]


def _draw_tools(on: Surface, tools: Buttons, background: theme.Color) -> None:
    on.cover(background)
    _add_tools(on, tools)


def _dock(on: Surface, game: Game, prompt: Box, tray: Box) -> Box:
    """The list of chores lies beside the tools. It reaches down into the tray if that has only a button or two."""
    tools = sum(natural_width(on, tool) for tool in game.instruction.tools)
    buttons = sum(max(CORNER, natural_width(on, button)) + GAP for button in game.tray.buttons)
    dock = prompt.cut_right(tools)[1]
    if game.tray.cards or game.tray.shortcuts or buttons + GAP > tools:
        return dock
    return dock._replace(h=dock.h + tray.h)


def _draw_dock(on: Surface, chores: Chores) -> None:
    on.cover(theme.ALERT_BAR)
    on.part("list", on.box.cut_left(GAP)[1].inset(0, 2), draw_chores, chores)


def _draw_instruction(on: Surface, instruction: Instruction, background: theme.Color) -> None:
    on.cover(background)
    headline, detail = instruction.headline, instruction.detail
    words = _add_tools(on, instruction.tools).cut_left(GAP)[1].inset(0, 1)
    if instruction.is_chore:
        mark, words = words.cut_left(30, GAP)
        on.fill(mark.inset(0, 3), theme.ALERT, 8)
        on.icon("hand-pointing-right", *mark.center, 23, theme.INK)
    else:
        words = words.cut_left(4)[1]
    left, actions = instruction.actions
    if actions:
        pips, words = words.cut_right(min(17 * actions, 102), GAP)
        for number, cell in enumerate(pips.columns(actions, 0)):
            on.icon("circle" if number < left else "circle-outline", *cell.center, min(16, cell.w + 1), theme.GO)
    upper, lower = words.cut_top(words.h * 0.61)
    if not detail:
        on.text(headline, words, 22, bold=True)
    elif on.fits(headline, upper, 15, bold=True) and on.fits(detail, lower):
        on.text(detail, lower, 14, theme.MUTED)
        on.text(headline, upper, 22, bold=True)
    else:
        on.text(f"{headline}  ·  {detail}", words, 17)


def _draw_proposed(on: Surface, proposed: Proposed) -> None:
    on.cover(theme.PANEL)
    words = add_from_right(on, on.box.sized(on.box.w - 2 * GAP, TOUCH), proposed.answers)
    mark, words = words.cut_left(34, 4)
    on.icon("camera", *mark.center, 26, theme.GO)
    text, detail = words.cut_top(27)
    on.text(proposed.text, text, 20, bold=True)
    on.text(proposed.detail, detail, 14)
    if proposed.countdown:
        passed, needed = proposed.countdown
        on.part("countdown", Box(on.box.x, on.box.y - 5, on.box.w, 6), _draw_countdown, monotonic() - passed, needed)


def _draw_countdown(on: Surface, began: float, needed: float) -> None:
    on.fill(on.box, theme.BUTTON)
    on.fill(on.box._replace(w=on.box.w * min(1, (monotonic() - began) / needed)), theme.GO)
    on.on_tick = on.redraw


def _items(on: Surface, buttons: Buttons, shrink: float = 1) -> list[Item]:
    return [Item(button.key, max(60, natural_width(on, button) / shrink)) for button in buttons]


def _draw_tray(on: Surface, tray: Tray, background: theme.Color) -> None:
    on.cover(background)
    room = on.box.inset(GAP, 0).cut_top(min(on.box.h - 2, _TRAY - GAP + 1))[0]
    widest = 92 if all(card.look in (Look.CARD, Look.GAP) for card in tray.cards) else 230
    shortcuts = _items(on, tray.shortcuts, theme.look.text_scale)
    # With large text, full-size buttons would leave a full hand no room for Treat.
    buttons = _items(on, tray.buttons, theme.look.text_scale if tray.expects_shortcuts else 1)
    wanted = Wanted([card.key for card in tray.cards], widest, shortcuts, buttons, tray.expects_shortcuts)
    memory = on.memory.setdefault("places", TrayPlaces())
    assert isinstance(memory, TrayPlaces)
    places = memory.arrange(tray.step, tray.name or None, wanted, room.w)
    for button in (*tray.buttons, *tray.shortcuts, *tray.cards):
        if span := places.get(button.key):
            add_button(on, room._replace(x=room.x + span.left, w=span.width), button)


def _draw_tip(on: Surface, tip: Tip, regions: dict[Region, Box]) -> None:
    on.cover()
    lit = regions[tip.region]
    for shade in (on.box.cut_top(lit.y)[0], on.box.cut_top(lit.bottom)[1]):
        on.fill(shade, theme.faded(theme.BLACK, 0.6))
    edge = lit.inset(2)
    around = [(edge.x, edge.y), (edge.right, edge.y), (edge.right, edge.bottom), (edge.x, edge.bottom)]
    on.line([*around, around[0]], theme.GO, 2)
    room = regions[Region.BOARD].inset(130, 12)
    card = (room.cut_top if tip.region is Region.STATUS else room.cut_bottom)(160)[0]
    on.framed(card, theme.PANEL, theme.GO)
    buttons, words = card.inset(16, 12).cut_bottom(46, 6)
    on.text(tip.text, words, 20)
    on.text(tip.progress, add_from_right(on, buttons, tip.buttons), 16, theme.MUTED)
