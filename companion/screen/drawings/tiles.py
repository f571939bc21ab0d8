"""As many buttons as fit a box, with pages for the rest."""

from math import ceil

from companion.scene.parts import Tiles
from companion.scene.pieces import Buttons, Look
from companion.screen.box import GAP, TOUCH, Box
from companion.screen.drawings.buttons import add_button, add_own_button, tool
from companion.screen.surface import Surface


def _shape(box: Box, buttons: Buttons) -> tuple[int, int, float]:
    """Return the number of columns, the most rows, and the greatest height of a row."""
    if buttons[0].look is Look.ENTRY:
        return 2, int((box.h + GAP) // 100), 100
    if buttons[0].look is Look.ROLE:
        return (4, 1, 380) if len(buttons) <= 4 else (3, int(box.h // 130), 210)
    longest = max(len(button.detail) for button in buttons)
    if longest > 170:
        return 3, int(box.h // 125), 160
    if longest > 90:
        return 3, int(box.h // 100), 130
    if longest:
        return 3 if len(buttons) <= 12 else 4, int(box.h // 62), 84
    rows = int((box.h + 3) // (TOUCH + 3))
    if buttons[0].look is Look.LINE:
        return 1, rows, 50
    if len(buttons) <= 9 and all(button.look is Look.CARD for button in buttons):
        return max(len(buttons), 6), 1, 130
    return min(12, max(4, ceil(len(buttons) / rows))), rows, 64


def draw_tiles(on: Surface, tiles: Tiles) -> None:
    box, buttons = on.box, tiles.buttons
    if tiles.text:
        words, box = box.cut_top(min(96, on.height_of(tiles.text, box.w - 48, 21) + 20) if buttons else box.h)
        on.text(tiles.text, words.inset(24, 8), 21, centered=True)
    if not buttons:
        return
    columns, most_rows, tallest = _shape(box, buttons)
    size = columns * most_rows
    pages, keys = ceil(len(buttons) / size), [button.key for button in buttons]
    page = on.paging.get("page") if on.paging.get("keys") == keys else None
    if not isinstance(page, int) or page >= pages:
        page = pages - 1 if tiles.from_end else 0
    if pages > 1:
        on.paging.update(page=page, keys=keys)

        def turn() -> None:
            on.paging["page"] = (page + 1) % pages
            on.redraw()

        side, box = box.cut_right(TOUCH + 4, GAP)
        add_own_button(on, side, tool("more", "chevron-right", f"{page + 1}/{pages}"), turn)
    shown = buttons[page * size : (page + 1) * size]
    rows = ceil(min(size, len(buttons)) / columns)
    gap = 3 if rows > 5 or (columns > 6 and rows > 1) or columns == 1 else GAP
    height = rows * (tallest + gap) - gap
    is_list = buttons[0].look in (Look.LINE, Look.ENTRY)
    box = box.cut_top(min(box.h, height))[0] if is_list else box.sized(box.w, height)
    if rows == 1 and not is_list:
        box, columns = box.sized(box.w * len(shown) / columns, box.h), len(shown)
    for cell, button in zip(box.grid(columns, rows, gap), shown, strict=False):
        add_button(on, cell, button)
