"""The poster of a finished game."""

from math import cos, sin, tau

from companion.scene.parts import Emblem, Fact, Outcome, Person
from companion.scene.pieces import Tone
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.drawings.board.backdrop import coast
from companion.screen.drawings.pieces import draw_pawn
from companion.screen.drawings.review.badges import draw_badge, draw_turns
from companion.screen.drawings.review.medals import DEEP_GOLD, draw_gold_disk
from companion.screen.surface import Surface

_GOLD = theme.rgb("ffd766", "7a5600")
_PALETTES = {
    Tone.GOOD: (theme.rgb("0d5236", "c6efd6"), theme.rgb("062117", "f4fff7"), _GOLD),
    Tone.ALERT: (theme.rgb("5c1a14", "ffd5c7"), theme.rgb("1f0a0b", "fff7f1"), theme.ALERT),
    Tone.SECRET: (theme.rgb("3f1d73", "e4d2ff"), theme.rgb("170a2e", "faf6ff"), theme.SECRET),
}
_RAYS = 16
_FIGURE, _VIAL = 78, 68


def draw_outcome(on: Surface, outcome: Outcome) -> None:
    top, bottom, accent = _PALETTES[outcome.emblem.tone]
    on.fill(on.box, accent, 16)
    on.shade(on.box.inset(2), top, bottom, 14)
    on.picture(on.box.inset(4), coast(), theme.faded(theme.TEXT, 0.06))
    box = on.box.inset(14, 10)
    strip, box = box.cut_bottom(42, 2)
    head, table = box.cut_top(box.h * 0.47, 2)
    emblem, head = head.cut_left(min(head.h, 150), 14)
    figures, words = head.cut_right(_FIGURE * len(outcome.figures), 8)
    _draw_emblem(on, emblem, outcome.emblem)
    verdict, reason = words.sized(words.w, 60 + on.height_of(outcome.reason, words.w, 18)).cut_top(56)
    on.text(outcome.verdict, verdict, 46, bold=True, least=22)
    on.text(outcome.reason, reason, 18, top=True)
    for cell, fact in zip(figures.columns(len(outcome.figures), 0), outcome.figures, strict=True):
        number, name = cell.sized(cell.w, 62).cut_top(44)
        on.text(fact.figure, number, 38, accent, bold=True, centered=True)
        on.text(fact.name, name, 14, centered=True)
    vials, people = table.cut_right(_VIAL * len(outcome.vials), 8)
    _draw_people(on, people, outcome.people, outcome.winners)
    for cell, fact in zip(vials.columns(len(outcome.vials), 0), outcome.vials, strict=True):
        _draw_vial(on, cell, fact)
    draw_turns(on, strip.sized(44 * len(outcome.turns), strip.h), outcome.turns)


def _draw_emblem(on: Surface, box: Box, emblem: Emblem) -> None:
    (x, y), radius = box.center, min(box.w, box.h) / 2
    if emblem.tone is not Tone.GOOD:
        on.ring(x, y, radius * 0.85, theme.TONES[emblem.tone], 1.6)
        on.icon(emblem.icon, x, y, radius * 1.2, theme.TONES[emblem.tone])
        return
    for ray in range(_RAYS):
        ends, angle = (0.86, 1.02 if ray % 2 else 0.94), tau * ray / _RAYS
        on.line([(x + radius * end * cos(angle), y + radius * end * sin(angle)) for end in ends], DEEP_GOLD, 1.6)
    draw_gold_disk(on, x, y, radius * 1.5)
    on.icon(emblem.icon, x, y, radius * 0.95, theme.BLACK)


def _split(cell: Box) -> tuple[Box, Box, Box]:
    """Return the places of a piece, of its name, and of a line beneath that."""
    words, piece = cell.sized(cell.w, 150).cut_bottom(36)
    return piece.inset(0, 5), *words.cut_top(20)


def _draw_people(on: Surface, box: Box, people: tuple[Person, ...], winners: tuple[str, ...]) -> None:
    cells = box.sized(150 * len(people), box.h).columns(len(people), 2)
    has_roles = all(on.width_of(person.role, 12 / theme.look.text_scale) < cells[0].w for person in people)
    for cell, person in zip(cells, people, strict=True):
        piece, name, role = _split(cell)
        (x, y), size = piece.center, min(piece.h / 1.4, cell.w * 0.6)
        draw_pawn(on, person.pawn, x, y, size)
        if person.pawn.seat in winners:
            on.icon("star", x + size * 0.55, y - size * 0.5, size * 0.55, _GOLD)
        on.text(person.name, name, 17, bold=True, centered=True)
        if has_roles:
            on.text(person.role, role, 13, centered=True)
        elif emblem := person.pawn.emblem:
            on.icon(emblem, *role.center, 16)


def _draw_vial(on: Surface, cell: Box, fact: Fact) -> None:
    piece, name, beneath = _split(cell)
    assert fact.badge
    draw_badge(on, fact.badge, *piece.center, min(piece.h, 66))
    on.text(fact.name, Box(name.x, name.y + 2, name.w, name.h + beneath.h - 2), 13, centered=True, top=True)
