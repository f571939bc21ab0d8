"""The infection deck as layers of cards, beside the player deck's piles."""

from collections.abc import Sequence
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from companion.scene.decks import Decks, Layer, Pile, PlayerDeck, Task
from companion.scene.pieces import Button
from companion.screen import theme
from companion.screen.box import GAP, TOUCH, Box
from companion.screen.drawings.buttons import add_button
from companion.screen.drawings.pieces import draw_mark
from companion.screen.surface import Surface

_SIDE = 184
_HEADING = 22
_PAD = 4
_SPACE = 3
_NARROWEST_CARD = 62
_KEPT_FOR_DISCARDS = 26

_FELT = theme.rgb("0b1f19", "e4f1e8")
_LAYER = theme.rgb("14332a", "f5fbf6")
_CARD = theme.rgb("1c5c3f", "cdebd6")
_CARD_EDGE = theme.rgb("8fd3ad", "2f7a50")
_IDLE_CARD = theme.rgb("1b4334", "e0f0e4")
_PLAYER_PANEL = theme.rgb("13294a", "e6effc")
_PLAYER_CARD = theme.rgb("62a3f0", "1560c4")
_DRAWN_CARD = theme.rgb("27415f", "c3d2e8")


class _Grid(NamedTuple):
    columns: int
    rows: int
    height: float
    """The height of one card."""

    @property
    def room(self) -> float:
        """The height of the whole layer."""
        return _HEADING + (self.rows * (self.height + _SPACE) - _SPACE + _PAD if self.rows else 0)


_NO_CARDS = _Grid(0, 0, 0)


def _can_be_tapped(layer: Layer) -> bool:
    return any(card.enabled for card in layer.cards)


def _grids(layer: Layer, width: float) -> list[_Grid]:
    """Return the ways to lay out a layer's cards, from the smallest to the largest."""
    cards, most_columns = len(layer.cards), int(width // (_NARROWEST_CARD + _SPACE))

    def grid(columns: int, height: float) -> _Grid:
        return _Grid(columns, ceil(cards / columns), height)

    if not cards:
        return [_NO_CARDS]
    if not _can_be_tapped(layer):
        return [_NO_CARDS, grid(most_columns * 2 // 3, 22), grid(most_columns * 2 // 3, 30)]
    fewest_rows = ceil(cards / most_columns)
    tight = max(ceil(cards / fewest_rows), 4)
    ways = [grid(tight, TOUCH), *(grid(columns, TOUCH) for columns in range(tight - 1, 5, -1))]
    ways += (ways[-1]._replace(height=height) for height in (52, 62, 84) if height < 84 or cards <= tight <= 5)
    return ways


def _share(layers: Sequence[Layer], box: Box) -> list[_Grid]:
    """Start from each layer's smallest grid, and enlarge them while there is room.

    A layer that can be tapped has the first claim. Then come the small layers, whose cards say the most. The discards
    grow with every tap and must not move the cards above them, so they then get a fixed room and what is left over.
    """
    ways = [_grids(layer, box.w - 2 * _PAD) for layer in layers]
    chosen = [0] * len(layers)
    order = sorted(range(len(layers)), key=lambda n: (not _can_be_tapped(layers[n]), len(layers[n].cards)))

    def spare() -> float:
        return box.h - sum(each[number].room + _SPACE for each, number in zip(ways, chosen, strict=True)) + _SPACE

    def enlarge(numbers: list[int], kept: float) -> None:
        for _ in range(max(map(len, ways))):
            for n in numbers:
                now, larger = ways[n][chosen[n]], ways[n][chosen[n] + 1 :]
                if larger and larger[0].room - now.room <= spare() - kept:
                    chosen[n] += 1

    if _can_be_tapped(layers[order[0]]) and not _can_be_tapped(layers[-1]):
        enlarge([n for n in order if n != len(layers) - 1], _KEPT_FOR_DISCARDS)
        enlarge([len(layers) - 1], 0)
    else:
        enlarge(order, 0)
    return [each[number] for each, number in zip(ways, chosen, strict=True)]


def draw_decks(on: Surface, decks: Decks) -> None:
    on.cover(_FELT)
    box = on.box.inset(GAP, _PAD)
    if decks.tasks:
        side, box = box.cut_right(_SIDE, GAP)
        on.part("tasks", side, _draw_tasks, decks.tasks, decks.done)
    elif decks.player:
        side, box = box.cut_right(_SIDE, GAP)
        on.part("player", side, _draw_player_deck, decks.player)
    layers = list(decks.layers)
    grids = _share(layers, box)
    # In the worst case the layers that cannot be tapped give way, from the bottom up.
    while sum(grid.room + _SPACE for grid in grids) - _SPACE > box.h and not all(map(_can_be_tapped, layers)):
        layers.remove(next(layer for layer in reversed(layers) if not _can_be_tapped(layer)))
        grids = _share(layers, box)
    spare = max(0, box.h - sum(grid.room + _SPACE for grid in grids) + _SPACE)
    stretched = list(takewhile(lambda layer: not _can_be_tapped(layer), reversed(layers))) or layers
    for number, (layer, grid) in enumerate(zip(layers, grids, strict=True)):
        cell, box = box.cut_top(grid.room + (spare / len(stretched) if layer in stretched else 0), _SPACE)
        on.part(number, cell, _draw_layer, layer, grid)


def _draw_layer(on: Surface, layer: Layer, grid: _Grid) -> None:
    on.fill(on.box, _LAYER, 8)
    heading, room = on.box.sized(on.box.w - 2 * _PAD, grid.room).cut_top(_HEADING)
    name, words = heading.inset(4, 0).cut_left(on.width_of(layer.name, 15, bold=True) + 2, 10)
    on.text(layer.name, name, 15, bold=True)
    if not grid.rows:
        for color, number in reversed(layer.colors):
            cell, words = words.cut_right(40)
            draw_mark(on, color, cell.x + 9, cell.center[1], 11)
            on.text(str(number), cell.cut_left(19)[1], 14, bold=True)
    on.text(layer.note, words, 14, theme.MUTED)
    if grid.rows:
        cells = room.cut_bottom(_PAD)[1].grid(grid.columns, grid.rows, _SPACE)
        for cell, card in zip(cells, layer.cards, strict=False):
            on.part(card.key, cell, _draw_card, card)


def _draw_card(on: Surface, card: Button) -> None:
    box = on.box
    if card.enabled:
        on.button = card
        on.framed(box, _CARD, _CARD_EDGE, 6, 1.5)
    else:
        on.fill(box, _IDLE_CARD, 6 if box.h >= TOUCH else 4)
    if box.h < TOUCH:
        mark, words = box.inset(3, 1).cut_left(16, 1)
        size, text_size = 9, 13
    else:
        tall = box.h >= 60
        mark, words = box.inset(2, 6 if tall else 2).cut_top(20 if tall else 13)
        size, text_size = (14, 20) if tall else (9, 15)
    x, y = mark.center
    if card.chosen:
        on.icon("check-circle", x, y, size + 6, theme.GO)
    elif card.icon:
        on.icon(card.icon, x, y, size + 5, theme.DISEASES[card.color].edge)
    else:
        draw_mark(on, card.color, x, y, size)
    bold = card.enabled and box.w > 90
    name = card.short if card.short and not on.fits(card.label, words, 12, bold=bold) else card.label
    color = theme.MUTED if card.chosen else theme.TEXT
    on.text(name, words, text_size, color, bold=bold, centered=box.h >= TOUCH)


def _draw_player_deck(on: Surface, deck: PlayerDeck) -> None:
    on.fill(on.box, _PLAYER_PANEL, 8)
    name, box = on.box.inset(8, 2).cut_top(_HEADING)
    on.text(deck.name, name, 15, bold=True)
    figure, box = box.cut_top(46)
    on.text(deck.figure, figure, 42, theme.ALERT if deck.worrying else theme.TEXT, bold=True, centered=True)
    caption, box = box.cut_top(34, 4)
    on.text(deck.caption, caption, 14, theme.MUTED, centered=True)
    left, box = box.cut_bottom(40, 2)
    on.text(deck.left, left, 15, bold=True, centered=True)
    widest = max((pile.cards for pile in deck.piles), default=1)
    for row, pile in zip(box.rows(len(deck.piles), 4, 28), deck.piles, strict=True):
        _draw_pile(on, row, pile, widest)


def _draw_pile(on: Surface, row: Box, pile: Pile, widest: int) -> None:
    mark, cards = row.cut_right(22, 4)
    for number, cell in enumerate(cards.columns(widest, 2)[: pile.cards]):
        on.fill(cell, _PLAYER_CARD if number >= pile.cards - pile.left else _DRAWN_CARD, 2)
    if pile.has_epidemic:
        on.icon("biohazard", *mark.center, min(22, row.h + 3), theme.EPIDEMIC)
    else:
        on.icon("check", *mark.center, 18, theme.MUTED)


def _draw_tasks(on: Surface, tasks: tuple[Task, ...], done: Button | None) -> None:
    on.framed(on.box, theme.PANEL, theme.ALERT, 8, 1.5)
    box = on.box.inset(7)
    if done:
        cell, box = box.cut_bottom(TOUCH, 4)
        add_button(on, cell, done)
    size, heights = _fitting(on, tasks, box)
    # Where even small type is too much, the earliest tasks go, since those are done first.
    while sum(heights) > box.h and len(tasks) > 1:
        tasks = tasks[1:]
        size, heights = _fitting(on, tasks, box)
    for task, height in zip(tasks, heights, strict=True):
        row, box = box.cut_top(height)
        mark = "check" if task.done else "circle-outline" if task.later else "chevron-right"
        on.icon(mark, row.x + 7, row.y + size * 0.65, 11 if task.later else 18, theme.MUTED if task.later else theme.GO)
        color = theme.MUTED if task.done or task.later else theme.TEXT
        on.text(task.text, row.cut_left(18)[1], size, color, top=True)


def _fitting(on: Surface, tasks: Sequence[Task], box: Box) -> tuple[float, list[float]]:
    """Return the largest type in which the tasks fit, and their heights."""
    for size in (16, 15, 14, 13, 12, 11, 10):
        heights = [on.height_of(task.text, box.w - 18, size) + size / 2 for task in tasks]
        if sum(heights) <= box.h:
            break
    return size, heights
