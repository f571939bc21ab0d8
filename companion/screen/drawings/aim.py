"""Where to mount the camera, and gauges of its picture."""

from companion.scene.parts import Aim, Bar
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.canvas import RADIUS
from companion.screen.surface import Surface

_GAUGE = 30


def draw_aim(on: Surface, aim: Aim) -> None:
    gauges, picture = on.box.cut_bottom(_GAUGE * len(aim.gauges), 8)
    on.part("mount", picture, _draw_mount, aim.height)
    for number, (row, gauge) in enumerate(zip(gauges.rows(len(aim.gauges), 0), aim.gauges, strict=True)):
        on.part(number, row, _draw_gauge, gauge)


def _draw_mount(on: Surface, height: str) -> None:
    """Draw the table from the side: the board, and beside it a camera on a stand that looks down at two cards."""
    on.fill(on.box, theme.BAR, RADIUS)
    box = on.box.inset(16, 14)
    table, lens = box.bottom - 8, box.y + 30
    post, middle = box.x + box.w - 12, box.x + box.w * 0.68
    reach = min(box.w * 0.22, (table - lens) * 0.55)
    on.fill(Box(box.x, table, box.w, 8), theme.LINK, 3)
    board = Box(box.x + 4, table - 7, box.w * 0.36, 7)
    on.fill(board, theme.MUTED, 2)
    for number, color in enumerate(("blue", "yellow", "red")):
        on.fill(Box(board.x + board.w * (0.15 + 0.28 * number), board.y - 12, 12, 12), theme.DISEASES[color].fill, 2)
    on.line([(post, table), (post, lens - 16), (middle, lens - 16)], theme.MUTED, 2)
    on.fill(Box(post - 12, table - 6, 24, 6), theme.MUTED, 2)
    on.line([(middle - reach, table), (middle, lens), (middle + reach, table)], theme.GO, 1.2)
    on.fill(Box(middle - 22, lens - 26, 44, 20), theme.TEXT, 6)
    on.fill(Box(middle - 8, lens - 8, 16, 8), theme.TEXT, 2)
    for left in (middle - reach * 0.7, middle + reach * 0.1):
        on.fill(Box(left, table - 5, reach * 0.6, 5), theme.TEXT, 1)
    mark = middle - reach - 12
    on.line([(mark, lens), (mark, table - 4)], theme.MUTED, 1)
    for y in (lens, table - 4):
        on.line([(mark - 5, y), (mark + 5, y)], theme.MUTED, 1)
    on.text(height, Box(box.x, lens, mark - box.x - 10, (table - lens) * 0.7), 20, bold=True)


def _draw_gauge(on: Surface, gauge: Bar) -> None:
    name, rest = on.box.cut_left(110, 6)
    mark, track = rest.cut_right(26, 6)
    track = track.sized(track.w, 12)
    good = gauge.share >= 0.5
    on.text(gauge.name, name, 17)
    on.fill(track, theme.BUTTON)
    on.fill(track._replace(w=track.w * gauge.share), theme.GO if good else theme.ALERT)
    on.fill(track.sized(2, 20), theme.TEXT)
    if gauge.share:
        on.icon("check" if good else "alert", *mark.center, 20, theme.GO if good else theme.ALERT)
