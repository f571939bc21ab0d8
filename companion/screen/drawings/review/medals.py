"""A medal for each challenge. It is gold once the challenge is beaten."""

from math import ceil

from companion.scene.parts import Medal, Medals
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.canvas import RADIUS
from companion.screen.surface import Surface

_COLUMNS = 4
_GOLD, DEEP_GOLD, _RIM = theme.rgb("ffe08a"), theme.rgb("e0a326"), theme.rgb("fff3c9", "8a6400")
_RIBBON = theme.rgb("d9443d")


def draw_medals(on: Surface, medals: Medals) -> None:
    cells = on.box.grid(_COLUMNS, ceil(len(medals.medals) / _COLUMNS))
    for cell, medal in zip(cells, medals.medals, strict=False):
        _draw_medal(on, cell, medal)


def draw_gold_disk(on: Surface, x: float, y: float, size: float) -> None:
    disk = Box.around(x, y, size, size)
    on.glow(disk.inset(-size * 0.35), theme.faded(DEEP_GOLD, 0.4))
    on.fill(disk, _RIM, size / 2)
    on.shade(disk.inset(2.5), _GOLD, DEEP_GOLD, size / 2)


def _draw_medal(on: Surface, box: Box, medal: Medal) -> None:
    on.fill(box, theme.PANEL, RADIUS)
    words, picture = box.inset(4).cut_bottom(54)
    size = min(picture.h - 14, 92)
    x, y = picture.center[0], picture.center[1] - 3
    if medal.earned:
        for side in (-1, 1):
            on.facet(
                x + side * size * 0.24, y + size * 0.36, (size * 0.11, 0), (side * size * 0.08, size * 0.26), _RIBBON
            )
        draw_gold_disk(on, x, y, size)
    else:
        on.ring(x, y, size / 2 - 1, theme.LINK, 1)
    on.icon(medal.icon, x, y, size * 0.6, theme.BLACK if medal.earned else theme.LINK)
    name, words = words.cut_top(20)
    standing, figure = words.rows(2, 0)
    on.text(medal.name, name, 16, bold=True, centered=True)
    on.text(medal.standing, standing, 14, theme.GOOD if medal.earned else theme.MUTED, centered=True)
    on.text(medal.figure, figure, 14, theme.MUTED, centered=True)
