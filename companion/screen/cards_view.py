"""Everything that may be looked up: hands and roles, both discard piles, and what cards do."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.rules import Entry
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.model.seats import team_of
from companion.rules.model.state import ROLES, UNITS, Power
from companion.rules.play.event import EVENTS
from companion.rules.play.turn import epidemic_odds_known
from companion.screen import theme
from companion.screen.box import GAP, Box
from companion.screen.controls import Grid, choice_button
from companion.screen.keyboard_view import KeyboardView
from companion.screen.pieces import draw_pawn
from companion.screen.surface import RADIUS, Surface, TouchButton
from companion.screen.view import View
from companion.table.prompt import Choice, by_color, word_choice
from companion.table.public import PublicTable
from companion.text import N_, count, status_name, title, titles, tr, trn, who

if TYPE_CHECKING:
    from companion.screen.shell import Shell


class CardsView(View):
    gives_way = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        assert shell.table
        self.table, self.tab = shell.table, "Hands"
        self.peeking = ""

    def build(self, box: Box) -> Surface:
        tabs: dict[str, Callable[[Surface, Box], None]] = {
            N_("Hands"): self._hands,
            N_("Player discard"): self._player_discard,
            N_("Infection discard"): self._infection_discard,
            N_("Reference"): self._reference,
        }
        page, beside, body = self.page(box, "")
        self.add_tabs(page, beside._replace(x=GAP, w=beside.right), {tab: tab for tab in tabs}, 4)
        tabs[self.tab](page, body.inset(GAP))
        return page

    def _card(self, card: str, key: str) -> Choice:
        explain = partial(self.shell.open, TextView(self.shell, UNITS[card])) if card in UNITS else None
        return word_choice(self.table.state, "card", card, explain)._replace(key=key)

    def _hands(self, page: Surface, box: Box) -> None:
        state = self.table.state
        seats = list(dict.fromkeys((*state.people, *state.hands)))
        for row, seat in zip(box.rows(len(seats), most=100), seats, strict=True):
            role = UNITS[state.role_name(seat)]
            cell, cards = row.cut_left(190, GAP)
            player = TouchButton(
                cell,
                f"role:{seat}",
                partial(self.shell.open, TextView(self.shell, role, seat * (seat in state.people))),
            )
            player.fill(cell, theme.BUTTON, RADIUS)
            pawn, words = cell.inset(4).cut_left(38, 2)
            draw_pawn(player, state, seat, *pawn.center, 26)
            name, job, place = words.sized(words.w, 60).rows(3, 0)
            player.text(who(state, seat), name, 17, bold=True)
            player.text(title(role.id), job, 14, least=9)
            city = state.places.get(seat)
            where = (
                tr("in {city}", city=title(city))
                if city
                else tr("no pawn")
                if seat in state.hands
                else status_name(state.terrorist_status)
            )
            player.text(f"{title(team_of(seat))}, {where}" if state.teams else where, place, 13, theme.MUTED, least=9)
            page.add_widget(player)
            if seat not in state.hands:
                held = trn("{n} secret infection card", "{n} secret infection cards", len(state.bt.held))
                page.text(held, cards.inset(10), 16, theme.MUTED)
                continue
            if state.hides(seat) and seat != self.peeking and state.hands[seat]:
                label = tr("Look at {cards}", cards=count(len(state.hands[seat]), "card"))
                peek = Choice(f"peek:{seat}", label, partial(setattr, self, "peeking", seat))
                page.add_widget(choice_button(cards.sized(cards.w, 60).cut_left(240)[0], peek, self.shell.run))
                continue
            choices = [self._card(card, f"card:{card}") for card in by_color(state.hands[seat])]
            if stored := state.stored.get(seat):
                choices.append(
                    self._card(stored, f"card:{stored}")._replace(label=tr("{card} (stored)", card=title(stored)))
                )
            for cell, choice in zip(cards.sized(cards.w, 76).columns(len(choices), 4, 96), choices, strict=True):
                page.add_widget(choice_button(cell, choice, self.shell.run))
            if not choices:
                page.text(tr("No cards"), cards.inset(10), 16, theme.MUTED)

    def _pile(self, page: Surface, box: Box, cards: Sequence[str], removed: Sequence[str], note: str = "") -> None:
        words, box = box.cut_top(40, 2)
        gone = " " + tr("Out of the game: {cards}.", cards=titles(removed)) if removed else ""
        page.text(f"{count(len(cards), 'card')}.{gone} {note}", words.inset(GAP, 0), 16, theme.MUTED)
        if cards:
            choices = [self._card(card, f"card:{number}") for number, card in enumerate(by_color(cards))]
            page.add_widget(Grid(box, choices, self.shell.run))

    def _player_discard(self, page: Surface, box: Box) -> None:
        state = self.table.state
        note = tr("{drawn} of {total} epidemics drawn.", drawn=state.epidemics, total=state.difficulty)
        if not epidemic_odds_known(state):
            note += " " + tr("The deck's piles are not known, so the odds marked ~ are a guess.")
        self._pile(page, box, state.player_discard, state.player_removed, note)

    def _infection_discard(self, page: Surface, box: Box) -> None:
        state = self.table.state
        groups = state.infection_deck.groups
        note = tr("The next card is one of {number}.", number=len(groups[0].cards)) if groups else ""
        if not state.infection_deck.top_is_known:
            note = tr("What lies on top of the deck is not known. Check the table asks for it.")
        self._pile(page, box, state.infection_discard, state.infection_removed, note)

    def _reference(self, page: Surface, box: Box) -> None:
        state = self.table.state
        in_play = [type(power) for power in (*state.effects, *state.challenges)]
        cards = (*ROLES, *EVENTS, *(EPIDEMICS if not state.player_deck.plain else ["epidemic"]))
        mutations = [card for card in MUTATIONS if state.player_deck.holds(card) or card in state.player_discard]
        units = dict.fromkeys((*in_play, *(UNITS[card] for card in (*cards, *mutations))))
        choices = [
            Choice(f"about:{unit.id}", title(unit.id), None, detail=tr(unit.text), chosen=unit in in_play)
            for unit in units
            if state.has(unit)
        ]
        earned = [
            Choice(f"about:{team}", tr("{team}'s awards", team=title(team)), None, detail=titles(awards), chosen=True)
            for team, awards in (state.teams.awards if state.teams else {}).items()
        ]
        page.add_widget(Grid(box, earned + choices, self.shell.run))


class TextView(View):
    """What one role or card does."""

    gives_way = True

    def __init__(self, shell: Shell, unit: type[Power], seat: str = "") -> None:
        super().__init__(shell)
        self.unit, self.seat = unit, seat

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, title(self.unit.id))
        footer, body = body.inset(14).cut_bottom(52)
        page.text(tr(self.unit.text), body.inset(50, 10), 26, centered=True)
        if self.seat and (table := self.shell.table):
            name = table.state.names.get(self.seat, "")
            keyboard = KeyboardView(self.shell, tr("Player's name"), name, partial(self._rename, table))
            rename = Choice(
                "rename", tr("Rename {player}", player=who(table.state, self.seat)), partial(self.shell.open, keyboard)
            )
            page.add_widget(choice_button(footer.sized(300, 52), rename, self.shell.run, icon="pencil"))
        return page

    def _rename(self, table: PublicTable, name: str) -> None:
        if name:
            table.do(partial(table.note, Entry("name", (self.seat, name))))
