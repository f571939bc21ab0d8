"""The buttons of the lists: a turn and a step of the history, a saved game and a player of the logbook."""

from companion.scene.pieces import Badge, Button, Tone
from companion.screen import theme
from companion.screen.box import GAP, Box
from companion.screen.canvas import RADIUS, Canvas
from companion.screen.drawings.review.badges import draw_badge, draw_badges


def draw_turn(on: Canvas, box: Box, turn: Button) -> None:
    """A turn has its number on its player's color, and beneath that the pawn and what happened in it."""
    color = theme.pawn_color(turn.pawn) if turn.pawn else theme.MUTED
    if turn.chosen:
        on.fill(box.inset(-1.5), theme.TEXT, RADIUS + 1)
        box = box.inset(1.5)
    on.fill(box, theme.BAR if turn.dimmed else theme.BUTTON, RADIUS - 2)
    head, rest = box.cut_top(19)
    if turn.dimmed:
        on.text(turn.label, head, 15, theme.MUTED, centered=True)
        on.icon("undo", *rest.center, 16, theme.MUTED)
        return
    on.fill(head, color, RADIUS - 2)
    on.text(turn.label, head, 15, theme.BLACK if turn.pawn and turn.pawn.color else theme.INK, bold=True, centered=True)
    player = [Badge(pawn=turn.pawn)] if turn.pawn else []
    draw_badges(on, rest.sized(rest.w - 4, min(rest.h - 2, 24)), [*player, *turn.badges])


def draw_step(on: Canvas, box: Box, step: Button) -> None:
    fill = theme.BAR if step.dimmed else theme.PANEL
    if step.tone is Tone.PLAIN:
        on.fill(box, fill, RADIUS)
    else:
        on.framed(box, fill, theme.TONES[step.tone], width=1.5)
    mark, words = box.inset(8, 2).cut_left(28, GAP)
    draw_badge(on, step.badges[0], *mark.center, 28 if step.badges[0].pawn or step.badges[0].color else 24)
    text = step.label if on.fits(step.label, words, 14) else step.short or step.label
    on.text(text, words, 16, theme.MUTED if step.dimmed else theme.TEXT)


def draw_entry(on: Canvas, box: Box, entry: Button) -> None:
    """The first badge is the entry's picture. The others stand beside the last line of the detail."""
    if entry.chosen:
        on.framed(box, theme.BUTTON, theme.GO, width=2.5)
    else:
        on.fill(box, theme.BUTTON, RADIUS)
    picture, words = box.inset(8, 6).cut_left(46, 8)
    draw_badge(on, entry.badges[0], *picture.center, 54 if entry.badges[0].pawn else 40)
    name, words = words.cut_top(24)
    on.text(entry.label, name, 18, bold=True)
    upper, _, lower = entry.detail.partition("\n")
    last, middle = words.cut_bottom(22)
    marks, last = last.cut_right(19 * len(entry.badges[1:]), 4)
    if not (on.fits(upper, middle) and on.fits(lower, last)):
        on.text(f"{upper}. {lower}", words, 14)
        return
    on.text(upper, middle, 14)
    on.text(lower, last, 14, theme.MUTED)
    draw_badges(on, marks.sized(marks.w, 22 if entry.badges[-1].pawn else 18), entry.badges[1:])
