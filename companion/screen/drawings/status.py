"""The status bar: each player's hand as progress to a cure, the tracks, and a vial for each disease."""

from companion.scene.pieces import Button
from companion.scene.scenes import Figure, Marker, Progress, Seat, Status, Vial
from companion.screen import theme
from companion.screen.box import TOUCH, Box
from companion.screen.canvas import Canvas
from companion.screen.drawings.buttons import add_button
from companion.screen.drawings.pieces import draw_empty_spot, draw_mark, draw_pawn, draw_vial
from companion.screen.surface import Surface

_TRACKS, _FIGURES, _VIAL = 128, 60, 42
_WIDEST_SEAT = 190
_EVENT = theme.rgb("eedca8", "c9a94a")
_FACE_DOWN = theme.rgb("7d93a8")


def draw_status(on: Surface, status: Status, corner: Button, background: theme.Color) -> None:
    on.cover(background)
    last, box = on.box.cut_right(TOUCH)
    has_supply = any(vial.supply for vial in status.vials)
    vials, box = box.cut_right((_VIAL if has_supply else 28) * len(status.vials), 2)
    figures, box = box.cut_right(_FIGURES, 4)
    tracks, seats = box.cut_right(_TRACKS, 4)
    on.part("seats", seats, _draw_seats, status.players, status.seats)
    upper, lower = tracks.inset(0, 3).rows(2, 0)
    if status.outbreaks:
        on.part("outbreaks", upper, _draw_outbreaks, status.outbreaks)
    on.part("rate", lower if status.outbreaks else tracks.sized(tracks.w, lower.h), _draw_rate, status.rate)
    for row, figure in zip(figures.inset(0, 3).rows(2, 0), status.figures, strict=True):
        on.part(figure.icon, row, _draw_figure, figure)
    for cell, vial in zip(vials.columns(len(status.vials), 0), status.vials, strict=True):
        on.part(vial.color, cell, _draw_vial, vial)
    add_button(on, last, corner)


def _draw_seats(on: Surface, players: Button, seats: tuple[Seat, ...]) -> None:
    on.button = players
    on.texts.append(players.label)
    if not seats:
        return
    room = on.box.inset(2, 2)
    # Where it is tight, the current player gets a little more, for the name.
    extra = 26 if room.w / len(seats) < 84 and any(seat.current for seat in seats) else 0
    width = min(_WIDEST_SEAT, (room.w - extra) / len(seats))
    for seat in seats:
        cell, room = room.cut_left(width + (extra if seat.current else 0) - 2, 2)
        on.part(seat.pawn.seat, cell, _draw_seat, seat)


def _draw_seat(on: Surface, seat: Seat) -> None:
    if seat.current:
        on.framed(on.box, theme.BUTTON, theme.TEXT, 7, 1.5)
    else:
        on.fill(on.box, theme.PANEL, 7)
    mark, rest = on.box.inset(3, 2).cut_left(20 if on.box.w < 84 else 24, 1)
    draw_pawn(on, seat.pawn, *mark.center, 17 if on.box.w < 84 else 20)
    upper, lower = rest.cut_top(19)
    has_cards = bool(seat.progress or seat.others)
    names = (f"{seat.name} · {seat.role}", seat.name) if has_cards and seat.name != seat.role else (seat.name,)
    # The pawn's letter tells the players apart where a name has no room.
    name = next((name for name in names if on.fits(name, upper, bold=True)), "")
    if name:
        on.text(name, upper, 14, bold=True)
    if has_cards:
        _draw_hand(on, lower if name else rest.sized(rest.w, lower.h), seat.progress, seat.others)
    elif name and seat.role != name and on.fits(seat.role, lower):
        on.text(seat.role, lower, 12, theme.MUTED)


def _draw_hand(on: Canvas, box: Box, progress: Progress | None, others: tuple[str, ...]) -> None:
    """The cards toward a cure are shapes, with outlines for those that are missing. Other cards are thin bars."""
    y = box.center[1]
    if progress:
        spots = max(progress.needed, progress.held)
        step = min(12, box.w / spots, max(8, (box.w - 4 * len(others) - 3) / spots))
        for number in range(spots):
            x = box.x + (number + 0.5) * step
            if number < progress.held:
                draw_mark(on, progress.color, x, y, step * 0.62)
            else:
                draw_empty_spot(on, progress.color, x, y, step * 0.55)
        box = box.cut_left(step * spots, 3)[1]
    step = min(8, box.w / max(len(others), 1))
    for number, card in enumerate(others if step >= 3 else ()):
        bar, disease = Box(box.x + number * step, y - 6, step - 1, 12), theme.DISEASES.get(card)
        if disease:
            on.framed(bar, disease.fill, disease.edge if card == "black" else disease.fill, 1.5, 1)
        else:
            on.fill(bar, _EVENT if card else _FACE_DOWN, 1.5)


def _draw_outbreaks(on: Surface, track: Marker) -> None:
    """A space for each outbreak. The one that loses the game bears a skull."""
    on.texts.append(track.name)
    mark, box = on.box.cut_left(16, 1)
    on.icon("flare", *mark.center, 16, theme.ALERT)
    for number, cell in enumerate(box.columns(len(track.spaces), 0), 1):
        if number == track.at:
            on.fill(cell.sized(14, 16), theme.ALERT, 7)
            on.word(track.spaces[number - 1], *cell.center, 12, theme.INK)
        elif number == len(track.spaces):
            on.icon("skull", *cell.center, 15, theme.ALERT if track.worrying else theme.MUTED)
        else:
            passed = number < track.at
            on.icon("circle" if passed else "circle-outline", *cell.center, 11, theme.ALERT if passed else theme.LINK)


def _draw_rate(on: Surface, track: Marker) -> None:
    on.texts.append(track.name)
    mark, box = on.box.cut_left(16, 1)
    on.icon("cards-outline", *mark.center, 16, theme.MUTED)
    for number, (cell, space) in enumerate(zip(box.columns(len(track.spaces), 0), track.spaces, strict=True)):
        if number == track.at:
            on.fill(cell.sized(16, 17), theme.EPIDEMIC, 8)
        on.word(space, *cell.center, 13, theme.INK if number == track.at else theme.MUTED, bold=number == track.at)


def _draw_figure(on: Surface, figure: Figure) -> None:
    on.texts.append(f"{figure.name}: {figure.value}")
    mark, box = on.box.cut_left(17, 2)
    on.icon(figure.icon, *mark.center, 16, theme.EPIDEMIC if figure.icon == "biohazard" else theme.MUTED)
    on.word(figure.value, *box.center, 14, theme.ALERT if figure.worrying else theme.TEXT)


def _draw_vial(on: Surface, vial: Vial) -> None:
    x, y = on.box.center
    draw_vial(on, vial.color, on.box.x + 12.5, y, 28, vial.status)
    if vial.supply:
        on.texts.append(vial.supply)
        on.word(vial.supply, x + 10, y - 6, 15, theme.ALERT if vial.worrying else theme.TEXT)
