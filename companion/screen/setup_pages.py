"""The whole-screen pages of a game: its setup steps, and its end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.rules import State
from companion.rules.model.cities import CITIES
from companion.rules.model.state import UNITS
from companion.rules.play.setup import largest_city
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.controls import add_from_right, choice_button, icon_button
from companion.screen.pieces import draw_card, draw_cube, draw_pawn
from companion.screen.surface import RADIUS, Surface
from companion.screen.view import FOOTER, HEADER
from companion.table.prompt import Choice, Prompt
from companion.text import N_, title, tr, trc, who

if TYPE_CHECKING:
    from companion.screen.game_view import GameView


def build_page(view: GameView, box: Box, prompt: Prompt) -> Surface:
    assert prompt.page
    shell, table = view.shell, view.table
    if prompt.banner:
        page, body = Surface(box, theme.SEA, solid=True), box.cut_top(HEADER)[1]
    else:
        page, _, body = view.page(box, prompt.headline, corner=view.corner())
    footer, body = body.cut_bottom(FOOTER)
    page.fill(footer, theme.BAR)
    tools, footer = footer.inset(8, 6).cut_left(116, 8)
    for cell, tool in zip(tools.columns(2, 0), view.history_tools(), strict=True):
        page.add_widget(icon_button(cell, *tool))
    footer = add_from_right(page, footer, prompt.buttons, view.play)
    if prompt.page.kind in ("roles", "ending"):
        label = tr("New game") if table.state.result else tr("Change the game")
        again = Choice("new", label, shell.new_game)
        page.add_widget(choice_button(footer.cut_left(170)[0], again, shell.run))
    if choices := prompt.page.choices:
        row, body = body.cut_bottom(58)
        for cell, choice in zip(row.sized(210 * len(choices), 46).columns(len(choices), 10), choices, strict=True):
            page.add_widget(choice_button(cell, choice, view.play))
    _BODIES[prompt.page.kind](page, body.inset(14, 10), table.state, prompt.page.lines)
    return page


def _roles(page: Surface, box: Box, state: State, _lines: list[str]) -> None:
    for row, seat in zip(box.rows(len(state.people), most=110), state.people, strict=True):
        role = UNITS[state.role_name(seat)]
        page.fill(row, theme.PANEL, RADIUS)
        pawn, row = row.inset(6, 4).cut_left(52)
        player, text = row.cut_left(200, 8)
        draw_pawn(page, state, seat, *pawn.center, 34)
        name, job = player.sized(player.w, 46).cut_top(25)
        page.text(who(state, seat), name, 20, bold=True)
        page.text(title(role.id), job, 17, theme.MUTED)
        page.text(tr(role.text), text, 16)


def _checklist(page: Surface, box: Box, lines: list[str]) -> None:
    for number, (row, line) in enumerate(zip(box.rows(len(lines), 4, 72), lines, strict=True), 1):
        mark, words = row.cut_left(36, 8)
        page.icon("circle", *mark.center, 34, theme.BUTTON)
        page.word(str(number), *mark.center, 16, theme.TEXT)
        page.text(line, words, 19 if len(lines) < 6 else 16)


def _pieces(page: Surface, box: Box, _state: State, lines: list[str]) -> None:
    _checklist(page, box, lines)


def _piles(page: Surface, box: Box, state: State, lines: list[str]) -> None:
    words, box = box.cut_top(min(40 * len(lines), 150), 10)
    _checklist(page, words, lines)
    piles, bonus = state.player_deck.piles, bool(state.player_deck.bonuses)
    box = box.sized(len(piles) * 130, 200)
    for number, (cell, size) in enumerate(zip(box.columns(len(piles), 12), piles, strict=True), 1):
        label, pile = cell.cut_bottom(26, 6)
        pile = pile.cut_right(6)[1].cut_top(6)[1]
        for depth in (6, 3, 0):
            page.framed(Box(pile.x + depth, pile.y - depth, pile.w, pile.h), theme.PANEL, theme.LINK, width=1.5)
        x, y = pile.center
        page.text(str(size - 1 - bonus), Box.around(x, y - 38, pile.w, 54), 42, bold=True, centered=True)
        page.word(trc("under a pile's size", "cards"), x, y - 4, 15, theme.MUTED, bold=False)
        page.icon("biohazard", x, y + 28, 26, theme.EPIDEMIC)
        page.text(tr("+ 1 epidemic"), Box.around(x, y + 54, pile.w - 8, 20), 14, theme.EPIDEMIC, centered=True)
        page.text(tr("+ 1 Bonus") if bonus else "", Box.around(x, y + 71, pile.w - 8, 18), 14, theme.GO, centered=True)
        end = {1: N_("Pile {number}: top"), len(piles): N_("Pile {number}: bottom")}.get(number)
        page.text(tr(end or N_("Pile {number}"), number=number), label, 16, bold=bool(end), centered=True)


def _first(page: Surface, box: Box, state: State, lines: list[str]) -> None:
    words, box = box.cut_top(60)
    page.text(lines[0], words, 19, centered=True)
    box = box.sized(len(state.roles) * 170, 250)
    for cell, seat in zip(box.columns(len(state.roles), 12), state.roles, strict=True):
        page.fill(cell, theme.PANEL, RADIUS)
        pawn, cell = cell.inset(8).cut_top(48)
        name, cell = cell.cut_top(28, 6)
        people, card = cell.cut_bottom(26, 6)
        draw_pawn(page, state, seat, *pawn.center, 34)
        page.text(who(state, seat), name, 19, bold=True, centered=True)
        if city := largest_city(state, seat):
            draw_card(page, card.sized(112, 116), city, title(city))
            population = f"{CITIES[city].population:,}".replace(",", trc("thousands separator", ","))
            page.text(population, people, 16, theme.MUTED, centered=True)
        else:
            page.text(tr("No city"), card, 16, theme.MUTED, centered=True)


def _ending(page: Surface, box: Box, state: State, lines: list[str]) -> None:
    won = state.result == "win"
    emblem, box = box.cut_top(100)
    page.icon(
        {"win": "trophy", "loss": "biohazard"}.get(state.result or "", "incognito"),
        *emblem.center,
        96,
        theme.GO if won else theme.ALERT,
    )
    why, box = box.cut_top(56)
    page.text(lines[0], why, 27, bold=True, centered=True)
    facts, box = box.cut_top(34, 8)
    page.text(lines[1], facts, 18, theme.MUTED, centered=True)
    box = box.sized(len(state.diseases) * 120, 84)
    for cell, (color, status) in zip(box.columns(len(state.diseases), 10), state.diseases.items(), strict=True):
        page.fill(cell, theme.PANEL, RADIUS)
        shape, word = cell.inset(4).cut_top(46)
        draw_cube(page, color, *shape.center, 26)
        cured = state.is_cured(color)
        page.text(
            title(status) if cured else tr("No cure"), word, 16, theme.GO if cured else theme.MUTED, centered=True
        )


_BODIES = {"roles": _roles, "pieces": _pieces, "piles": _piles, "first": _first, "ending": _ending}
