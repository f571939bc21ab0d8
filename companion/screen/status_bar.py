"""The top of the game screen: whose turn it is, the tracks and the supplies."""

from companion.referee.report import epidemic_odds
from companion.rules import State
from companion.rules.model.seats import team_of
from companion.rules.model.state import MAX_OUTBREAKS
from companion.rules.play.turn import epidemic_odds_known
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.controls import Act
from companion.screen.overlays import percent
from companion.screen.pieces import draw_cube, draw_pawn
from companion.screen.surface import Surface, TouchButton
from companion.text import title, tr, trc, trn, who

LOW_SUPPLY = 5
LOW_DECK = 5
MANY_OUTBREAKS = 6


class StatusBar(Surface):
    def __init__(self, box: Box, state: State, on_player: Act, background: theme.Color, *, odds: bool) -> None:
        super().__init__(box, background, solid=True)
        supplies, box = box.cut_right(50 * len(state.diseases) + (12 if len(state.diseases) == 4 else 0), 6)
        tracks, player = box.cut_right(236, 4)
        self.add_widget(self._player(player, state, on_player))
        self._tracks(tracks, state, odds)
        for cell, color in zip(supplies.columns(len(state.diseases), 0), state.diseases, strict=True):
            self._supply(cell, state, color)

    def _player(self, box: Box, state: State, act: Act) -> TouchButton:
        button = TouchButton(box, "player", act)
        if not state.turns:
            button.text(tr("Setting up"), box.inset(12, 0), 18, bold=True)
            return button
        pawn, box = box.cut_left(44)
        pips, words = box.cut_right(74)
        draw_pawn(button, state, state.turn, *pawn.center, 28)
        name, role = words.inset(0, 3).cut_top(21)
        team = f", {title(team_of(state.turn))}" if state.teams else ""
        button.text(who(state, state.turn) + team, name, 17, bold=True, least=13)
        button.text(title(state.role_name(state.turn)), role, 13, theme.MUTED, least=9)
        total = max(state.actions_left, state.allowance)
        if total > 5:
            button.text(trn("{n} left", "{n} left", state.actions_left), pips, 17, theme.GO, bold=True, centered=True)
        for number, cell in enumerate(pips.inset(2).columns(total, 0) if total <= 5 else ()):
            button.icon("circle" if number < state.actions_left else "circle-outline", *cell.center, 15, theme.GO)
        return button

    def _tracks(self, box: Box, state: State, with_odds: bool) -> None:
        deck, odds = state.player_deck.size, epidemic_odds(state) * with_odds
        drawn = tr("{number} of {total}", number=state.epidemics, total=state.difficulty)
        epidemic = tr("{percent}%", percent=percent(odds, epidemic_odds_known(state))) if with_odds else drawn
        tracks = (
            (
                trc("status bar", "Outbreaks"),
                tr("{number} of {total}", number=state.outbreaks, total=MAX_OUTBREAKS),
                state.outbreaks >= MANY_OUTBREAKS,
                72,
            ),
            (trc("status bar", "Rate"), str(state.infection_rate), False, 46),
            (trc("status bar", "Epidemic"), epidemic, odds >= 0.5, 68),
            (trc("status bar", "Deck"), str(deck), deck <= LOW_DECK, 50),
        )
        for name, value, worrying, width in tracks:
            cell, box = box.cut_left(width)
            label, number = cell.inset(0, 3).cut_top(15)
            self.text(name, label, 11.5, theme.MUTED, centered=True, least=9)
            self.text(value, number, 18, theme.ALERT if worrying else theme.TEXT, bold=True, centered=True)

    def _supply(self, box: Box, state: State, color: str) -> None:
        label, amount = box.inset(0, 3).cut_top(15)
        status = {"cured": trc("status bar", "Cured"), "eradicated": trc("status bar", "Gone")}.get(
            state.diseases[color]
        )
        if status:
            self.fill(label.inset(3, 0), theme.GO, 7)
        self.text(status or title(color), label, 11.5, theme.INK if status else theme.MUTED, centered=True, least=9)
        x, y = amount.center
        draw_cube(self, color, x - 14, y, 13)
        low = state.supply[color] <= LOW_SUPPLY and state.diseases[color] != "eradicated"
        self.text(
            str(state.supply[color]),
            Box(x - 3, amount.y, 26, amount.h),
            18,
            theme.ALERT if low else theme.TEXT,
            bold=True,
        )
