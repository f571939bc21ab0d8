"""The parts of a page that are only read: text, steps, people, panels and codes."""

from kivy.graphics.texture import Texture

from companion.scene.parts import Code, Emblem, Panel, Panels, People, Person, Sequence, Steps, Text, Weight
from companion.scene.pieces import Button, Look
from companion.screen import theme
from companion.screen.box import GAP, Box
from companion.screen.canvas import RADIUS, Canvas
from companion.screen.drawings.buttons import add_button
from companion.screen.drawings.pieces import draw_cube, draw_pawn, draw_spots, draw_vials
from companion.screen.drawings.setup.piles import draw_pile
from companion.screen.surface import Surface

_SIZES = {Weight.NOTE: 16, Weight.BODY: 20, Weight.LEAD: 24, Weight.HEADING: 26}
_LONGEST_LINE = 680
_MOST_NUMBERED = 15


def text_heights(ruler: Canvas, text: Text, width: float) -> tuple[float, float]:
    size, width, bold = (
        _SIZES[text.weight],
        min(width, _LONGEST_LINE) if text.centered else width,
        text.weight is Weight.HEADING,
    )
    return ruler.height_of(text.text, width, 11, bold=bold), ruler.height_of(text.text, width, size, bold=bold) + 6


def draw_text(on: Surface, text: Text) -> None:
    box = on.box.sized(_LONGEST_LINE, on.box.h) if text.centered else on.box
    bold = text.weight is Weight.HEADING
    on.text(text.text, box, _SIZES[text.weight], theme.TONES[text.tone], bold=bold, centered=text.centered)


def draw_emblem(on: Surface, emblem: Emblem) -> None:
    on.icon(emblem.icon, *on.box.center, on.box.h - 4, theme.TONES[emblem.tone])


def steps_heights(steps: Steps) -> tuple[float, float]:
    lines = min(len(steps.steps), _MOST_NUMBERED)
    return 22 * lines, (28 if any(step.mark for step in steps.steps) else 66) * lines


def draw_steps(on: Surface, steps: Steps) -> None:
    count = len(steps.steps)
    columns = on.box.columns(2 if count > _MOST_NUMBERED else 1, 16)
    cells = [row for column in columns for row in column.rows(min(count, _MOST_NUMBERED), 2)]
    for number, (row, step) in enumerate(zip(cells, steps.steps[-len(cells) :], strict=False), 1):
        mark, words = row.cut_left(46 if step.mark else 36, 8)
        if step.mark:
            on.text(step.mark, mark, 16, theme.TONES[step.tone], bold=True)
            on.text(step.text, words, 16)
        else:
            on.icon("circle", *mark.center, min(34, row.h + 4), theme.BUTTON)
            on.word(str(number), *mark.center, 16, theme.TEXT)
            on.text(step.text, words, 19 if count < 6 else 16)


def draw_people(on: Surface, people: People) -> None:
    for row, person in zip(on.box.rows(len(people.people), most=104), people.people, strict=True):
        on.part(person.pawn.seat, row, _draw_person, person)


def _draw_person(on: Surface, person: Person) -> None:
    if not person.key:
        on.fill(on.box, theme.PANEL, RADIUS)
    who, rest = on.box.cut_left(214 if person.key else 250, GAP)
    on.part("who", who, _draw_name, person)
    cards = person.cards
    if cards:
        widest = 96 if all(card.look is Look.CARD for card in cards) else 240
        for cell, card in zip(
            rest.sized(rest.w, min(76, rest.h - (0 if person.key else 8))).columns(len(cards), 4, widest),
            cards,
            strict=True,
        ):
            add_button(on, cell, card)
        rest = rest.cut_left(len(cards) * (widest + 4))[1]
    if person.text:
        on.text(person.text, rest.inset(10, 4), 16, theme.MUTED if person.key else theme.TEXT)


def _draw_name(on: Surface, person: Person) -> None:
    if person.key:
        on.button = Button(person.key, person.name)
        on.fill(on.box, theme.BUTTON, RADIUS)
    pawn, words = on.box.inset(4).cut_left(38 if person.key else 54, 2)
    draw_pawn(on, person.pawn, *pawn.center, 26 if person.key else 34)
    if person.place:
        name, role, place = words.sized(words.w, 60).rows(3, 0)
        on.text(person.name, name, 17, bold=True)
        on.text(person.role, role, 14)
        on.text(person.place, place, 13, theme.MUTED)
    else:
        name, role = words.sized(words.w, 46).cut_top(25)
        on.text(person.name, name, 20, bold=True)
        on.text(person.role, role, 17, theme.MUTED)


def panels_heights(panels: Panels) -> tuple[float, float]:
    return (150, 200) if any(panel.pile for panel in panels.panels) else (76, 84)


def draw_panels(on: Surface, panels: Panels) -> None:
    box = on.box.sized(len(panels.panels) * 126, on.box.h)
    for cell, panel in zip(box.columns(len(panels.panels), 12), panels.panels, strict=True):
        _draw_panel(on, cell, panel)


def _draw_panel(on: Surface, box: Box, panel: Panel) -> None:
    if panel.label:
        label, box = box.cut_bottom(26, 6)
        on.text(panel.label, label, 16, centered=True)
    if panel.pile:
        draw_pile(on, box, panel)
        return
    on.fill(box, theme.PANEL, RADIUS)
    figure, words = box.inset(4).sized(box.w - 8, 52 + 22 * len(panel.lines)).cut_top(46 if panel.color else 52)
    if panel.color:
        draw_cube(on, panel.color, *figure.center, 26)
    else:
        on.text(panel.figure, figure, 42, bold=True, centered=True)
    for row, line in zip(words.rows(len(panel.lines), 0), panel.lines, strict=True):
        on.text(line.text, row, 15, theme.TONES[line.tone], centered=True)


def draw_large_sequence(on: Surface, sequence: Sequence) -> None:
    box = on.box.sized(640, on.box.h)
    on.framed(box, theme.PANEL, theme.LINK, 14)
    head, spots = box.inset(24).cut_top(50, 10)
    vials, name = head.cut_right(240)
    on.text(sequence.card.name, name, 28, bold=True)
    draw_vials(on, vials, sequence.card.vials)
    draw_spots(on, spots, sequence.card)


def draw_code(on: Surface, code: Code) -> None:
    rows = code.rows
    texture = Texture.create(size=(len(rows), len(rows)), colorfmt="rgba")
    texture.mag_filter = "nearest"
    colors = {"1": b"\0\0\0\xff", "0": b"\xff\xff\xff\xff"}
    texture.blit_buffer(b"".join(colors[module] for row in rows[::-1] for module in row), colorfmt="rgba")
    side = min(on.box.w, on.box.h)
    on.picture(on.box.sized(side, side), texture)
