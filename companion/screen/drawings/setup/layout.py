"""The table before the game: a small board with its markers and pieces, and what goes into each deck."""

from collections.abc import Sequence

from companion.assets import PLACES
from companion.scene.layout import DeckRecipe, Layout, MarkerTrack, Stack
from companion.scene.pieces import Cubes, Tone
from companion.screen import theme
from companion.screen.box import GAP, Box
from companion.screen.canvas import RADIUS, SMALLEST_TEXT, Canvas
from companion.screen.drawings.board.backdrop import coast
from companion.screen.drawings.pieces import draw_cube, draw_pawn, draw_station, draw_vial
from companion.screen.theme import Color

_INFECTION_BACK = theme.rgb("1c6b45")
PLAYER_BACK = theme.rgb("1d56b0")
BACKS = {Tone.EVENT: theme.rgb("7a5f14"), Tone.EPIDEMIC: theme.rgb("4d5a0c")}
CARD_EDGE = theme.rgb("a9bccb", "0d1d2a")
_PLATE = theme.faded(theme.BAR, 0.85)
_NOTE_SIZE = 15
_SHORTEST_BOARD = 186
_HEADING, _STACKS = 26, 58


def draw_layout(on: Canvas, layout: Layout) -> None:
    left, right = on.box.cut_left(on.box.w * 0.53, 10)
    if layout.notes:
        wanted = _notes_height(on, layout.notes, left.w, _NOTE_SIZE)
        notes, left = left.cut_bottom(min(wanted, left.h - _SHORTEST_BOARD - GAP), GAP)
        _draw_notes(on, notes, layout.notes)
    _draw_board(on, left, layout)
    decks = layout.infection_deck, layout.player_deck
    upper, lower = (_deck_height(on, deck, right.w) for deck in decks)
    top, bottom = right.cut_top((right.h - GAP) * upper / (upper + lower), GAP)
    _draw_deck(on, top, layout.infection_deck, _INFECTION_BACK)
    _draw_deck(on, bottom, layout.player_deck, PLAYER_BACK)


def _notes_height(ruler: Canvas, notes: Sequence[str], width: float, size: float) -> float:
    return sum(ruler.height_of(note, width - 14, size) + 2 for note in notes)


def _draw_notes(on: Canvas, box: Box, notes: Sequence[str]) -> None:
    """All notes get the same size of text: the largest that fits. `height_of` counts the large text setting in."""
    sizes = [size / theme.look.text_scale for size in range(round(_NOTE_SIZE * theme.look.text_scale), 11, -1)]
    size = next((size for size in sizes if _notes_height(on, notes, box.w, size) <= box.h + 0.1), sizes[-1])
    share = min(1, box.h / _notes_height(on, notes, box.w, size))
    for note in notes:
        line, box = box.cut_top(_notes_height(on, [note], box.w, size) * share)
        dot, words = line.cut_left(14)
        on.icon("circle", dot.x + 5, dot.y + 0.62 * size * theme.look.text_scale, 6, theme.MUTED)
        on.text(note, words, size, top=True, least=SMALLEST_TEXT)


def _draw_board(on: Canvas, box: Box, layout: Layout) -> None:
    on.framed(box, theme.SHALLOWS, theme.LINK, RADIUS, 2)
    supplies, box = box.inset(6).cut_bottom(min(74, box.h * 0.27), 3)
    tracks, world = box.cut_top(min(56, box.h * 0.33), 2)
    world = world.sized(world.w, world.w * 0.55)
    on.picture(world, coast(), theme.LAND)
    outbreaks, rate = tracks.columns(2, 4)
    _draw_track(on, outbreaks, layout.outbreaks, theme.ALERT)
    _draw_track(on, rate, layout.rate, theme.EPIDEMIC)
    _draw_start(on, world, layout)
    _draw_supplies(on, supplies, layout.supplies, layout.supplies_name)


def _draw_track(on: Canvas, box: Box, track: MarkerTrack, color: Color) -> None:
    on.fill(box, _PLATE, RADIUS - 3)
    name, spaces = box.inset(5, 2).cut_top(box.h * 0.4)
    on.text(track.name, name, 14, bold=True, centered=True)
    cells = spaces.columns(len(track.spaces), 0)
    for position, (cell, number) in enumerate(zip(cells, track.spaces, strict=True)):
        if position == track.marker:
            on.icon("circle", *cell.center, 27, color)
            on.word(str(number), *cell.center, 15, theme.INK)
        else:
            on.word(str(number), *cell.center, 13, theme.MUTED, bold=False)


def _draw_start(on: Canvas, world: Box, layout: Layout) -> None:
    """The station stands on its city, and a plate beside it has the city's name and the pawns."""
    across, down = PLACES[layout.city]
    x, y = world.x + across * world.w, world.y + (down + 0.1) / 1.2 * world.h
    width = max(on.width_of(layout.city_name, 17, bold=True) + 24, 32 * len(layout.pawns) + 12)
    height = 72 if layout.pawns else 30
    plate = Box(x + 34, min(max(world.y + 2, y - 15), world.bottom - height), width, height)
    on.line([(x, y), (plate.x, y)], theme.TEXT, 1.2)
    on.framed(plate, theme.BAR, theme.TEXT, RADIUS, 1.5)
    draw_station(on, x, y, 30)
    name, pawns = plate.inset(6, 3).cut_top(24)
    on.text(layout.city_name, name, 17, bold=True, centered=True)
    pawns = pawns.sized(32 * len(layout.pawns), pawns.h)
    for cell, pawn in zip(pawns.columns(len(layout.pawns), 0), layout.pawns, strict=True):
        draw_pawn(on, pawn, *cell.center, 25)


def _draw_supplies(on: Canvas, box: Box, supplies: Cubes, name: str) -> None:
    on.fill(box, _PLATE, RADIUS - 3)
    words, box = box.inset(4, 2).cut_top(box.h * 0.34)
    on.text(name, words, 14, bold=True, centered=True)
    for cell, (color, cubes) in zip(box.columns(len(supplies), 0), supplies, strict=True):
        x, y = cell.center
        on.word(str(cubes), x - 24, y, 16, theme.TEXT)
        draw_cube(on, color, x - 1, y, 18)
        draw_vial(on, color, x + 21, y, 24)


def _deck_height(ruler: Canvas, deck: DeckRecipe, width: float) -> float:
    notes = _notes_height(ruler, deck.notes, width - (16 if deck.stacks else 84), SMALLEST_TEXT / theme.look.text_scale)
    return _HEADING + (_STACKS if deck.stacks else 20) + notes + 10


def _draw_deck(on: Canvas, box: Box, deck: DeckRecipe, back: Color) -> None:
    spare = max(0, box.h - _deck_height(on, deck, box.w))
    on.fill(box, theme.PANEL, RADIUS)
    head, box = box.cut_top(_HEADING, 3)
    on.fill(head, back, RADIUS)
    on.fill(head.cut_bottom(RADIUS)[0], back)
    on.text(deck.name, head.inset(10, 0), 17, theme.WHITE, bold=True)
    box = box.inset(8, 2)
    if deck.stacks:
        row, box = box.cut_top(_STACKS + spare * (0.3 if deck.notes else 1))
        for cell, stack in zip(row.columns(len(deck.stacks), 2), deck.stacks, strict=True):
            _draw_stack(on, cell, stack, BACKS.get(stack.tone, back))
    else:
        picture, box = box.cut_left(64, 4)
        on.icon("package-variant-closed", *picture.center, min(54, picture.h), theme.MUTED)
    if deck.notes:
        _draw_notes(on, box.sized(box.w, _notes_height(on, deck.notes, box.w, _NOTE_SIZE)), deck.notes)


def _draw_stack(on: Canvas, box: Box, stack: Stack, back: Color) -> None:
    if box.h > 110 and box.w < 200:
        words, place = box.sized(box.w, 120).cut_bottom(38, 2)
        card = place.sized(54, 74)
    else:
        height = min(74, box.h - 8) if box.w > 200 else 46
        place, words = box.cut_left(height * 0.72 + 4, 12 if box.w > 200 else 4)
        card = place.sized(place.w - 4, height)._replace(x=place.x)
    for depth in (5, 2.5, 0):
        on.framed(card._replace(x=card.x + depth, y=card.y - depth + 2), back, CARD_EDGE, 5, 1)
    on.icon(stack.icon, card.center[0], card.y + card.h * 0.32, card.h * 0.36, theme.WHITE)
    on.word(str(stack.cards), card.center[0], card.y + card.h * 0.76, card.h * 0.36, theme.WHITE)
    label, how = words.sized(words.w, 38).rows(2, 0)
    on.text(stack.label, label, 15, bold=True, centered=words.y > box.y)
    on.text(stack.how, how, 14, theme.MUTED, centered=words.y > box.y)
