"""Choosing a new game, on three pages: the game, the players and the decks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion.referee.tally import known_players
from companion.rules.model.cards import BOXES
from companion.rules.model.seats import TEAMS
from companion.rules.model.state import CHALLENGES, UNITS
from companion.rules.play.game import DIFFICULTIES
from companion.screen import theme
from companion.screen.box import GAP, Box
from companion.screen.controls import Grid, Tool, add_from_right, choice_button
from companion.screen.house_rules_view import HouseRulesView
from companion.screen.keyboard_view import KeyboardView
from companion.screen.menu_view import MenuView
from companion.screen.surface import Surface
from companion.screen.view import FOOTER, View
from companion.table.prompt import Choice
from companion.table.setup.lineup import Lineup
from companion.text import N_, Declined, count, title, tr
from vision.codes import Scan

if TYPE_CHECKING:
    from companion.screen.shell import Shell

_DECK_NAMES = {
    "player": N_("The player deck"),
    "infection": N_("The infection deck"),
    "sequence": N_("The sequence deck"),
}
_DECKS = (
    (N_("On the table"), N_("You shuffle and draw. Show each card to the camera, or tap it on the screen.")),
    (N_("Dealt by the app"), N_("The app shuffles and shows each card. Your cards stay in the box.")),
)


class LineupView(View):
    help = N_(
        "Choose the boxes that are on the table and how hard the game should be: more epidemics make it harder. Names "
        "are optional, and a role that nobody picks is dealt at random. Then choose whether you shuffle the real "
        "cards, or the app deals them. The app walks you through the rest of the setup."
    )

    def __init__(self, shell: Shell, lineup: Lineup) -> None:
        super().__init__(shell)
        self.lineup, self.step, self.latest = lineup, 0, ""

    def on_scan(self, scan: Scan) -> bool:
        self.shell.tell(tr("Cards are read once the game has been set up."))
        return True

    def change(self, how: Callable[[Lineup], Lineup]) -> None:
        self.lineup = how(self.lineup).checked()

    def _next(self) -> None:
        if self.step == 1:
            self.lineup.check_roles()
        self.step += 1

    def _toggle(self, challenge: str) -> None:
        self.lineup, self.latest = self.lineup.toggle_challenge(challenge), challenge

    def _deal_goals(self, goals: int) -> None:
        if goals and not self.shell.box.knows_goals():
            raise Declined(tr("The app can deal Goal cards once all eight are entered under Menu, My box."))
        self.lineup = replace(self.lineup, goals=goals)

    def _option(self, key: str, label: str, how: Callable[[Lineup], Lineup], chosen: bool, detail: str = "") -> Choice:
        return Choice(key, label, partial(self.change, how), detail=detail, chosen=chosen)

    def build(self, box: Box) -> Surface:
        shell = self.shell
        steps = (
            (tr("New game"), self._game),
            (tr("Who is playing?"), self._players),
            (tr("Who shuffles?"), self._decks),
        )
        heading, fill = steps[self.step]
        menu = None if shell.table else Tool("menu", "menu", "", partial(shell.open, MenuView(shell)))
        page, beside, body = self.page(box, heading, corner=menu)
        if self.step == 0:
            rules = partial(shell.open, HouseRulesView(shell, self))
            choice = Choice("house-rules", tr("House rules"), rules, chosen=self.lineup.has_house_rules)
            page.add_widget(choice_button(beside.cut_right(200)[0], choice, shell.run))
        footer, body = body.cut_bottom(FOOTER)
        page.fill(footer, theme.BAR)
        if self.step == len(steps) - 1:
            onward = Choice("next", tr("Set up"), partial(shell.start, self.lineup), primary=True)
        else:
            onward = Choice("next", tr("Next"), self._next, primary=True)
        back = [Choice("back", tr("Back"), partial(setattr, self, "step", self.step - 1))] if self.step else []
        footer = add_from_right(page, footer.inset(8, 6), [*back, onward], shell.run)
        advice = (self.lineup.advice(), self.lineup.warning(), "")[self.step]
        note = advice or tr("Step {number} of {total}", number=self.step + 1, total=len(steps))
        page.text(note, footer.inset(GAP, 0), 16, theme.EVENT if advice else theme.MUTED)
        fill(page, body.inset(14, 8))
        return page

    def _row(self, page: Surface, box: Box, label: str, choices: list[Choice]) -> None:
        words, box = box.cut_top(26)
        page.text(label, words, 16, theme.MUTED)
        for cell, choice in zip(box.columns(len(choices), 8), choices, strict=True):
            page.add_widget(choice_button(cell, choice, self.shell.run))

    def _game(self, page: Surface, box: Box) -> None:
        lineup = self.lineup
        boxes, box = box.cut_top(74, 2)
        levels, challenges = box.cut_top(82, 2)
        owned = [
            self._option(f"box:{each}", tr(name), partial(Lineup.toggle_box, box=each), each in lineup.boxes)
            for each, name in BOXES.items()
        ]
        self._row(page, boxes, tr("Boxes to play with"), owned)
        difficulties = [
            self._option(
                f"epidemics:{n}", tr(name), partial(replace, epidemics=n), n == lineup.epidemics, count(n, "epidemic")
            )
            for n, name in DIFFICULTIES.items()
            if replace(lineup, epidemics=n).allowed()
        ]
        self._row(page, levels, tr("Difficulty"), difficulties)
        offered = [
            Choice(f"with:{each}", title(each), partial(self._toggle, each), chosen=each in lineup.challenges)
            for each in lineup.available_challenges()
        ]
        if offered:
            label, challenges = challenges.cut_top(26)
            page.text(tr("Challenges and ways to play, if you like"), label, 16, theme.MUTED)
            about, challenges = challenges.cut_bottom(40, 2)
            for cell, choice in zip(challenges.grid(4, 2), offered, strict=False):
                page.add_widget(choice_button(cell, choice, self.shell.run))
            if self.latest in lineup.challenges:
                page.text(
                    tr("{name}: {text}", name=title(self.latest), text=tr(CHALLENGES[self.latest].text)), about, 15
                )
        else:
            note = tr(
                "An unofficial companion: you need your own copy of the game. Expansion boxes add more to choose."
            )
            page.text(note, challenges.inset(60, 20), 17, theme.MUTED, centered=True)

    def _players(self, page: Surface, box: Box) -> None:
        lineup, shell = self.lineup, self.shell
        numbers, box = box.cut_top(46, 6)
        sizes = lineup.sizes()
        for cell, n in zip(numbers.columns(len(sizes), 8), sizes, strict=True):
            choice = self._option(f"players:{n}", count(n, "player"), partial(replace, players=n), n == lineup.players)
            page.add_widget(choice_button(cell, choice, shell.run))
        for index, row in enumerate(box.rows(lineup.players, 4, 66)):
            teams = "team" in lineup.challenges
            seat, row = row.cut_left(80 if teams else 36)
            page.text(
                title(TEAMS[index // 2]) if teams else str(index + 1), seat, 20, theme.MUTED, bold=True, centered=True
            )
            name, role = lineup.names[index], lineup.roles[index]
            naming = Choice(
                f"name:p{index + 1}", lineup.who(index) if name else tr("Add a name"), partial(self._ask_name, index)
            )
            picker = partial(shell.open, RoleView(shell, self, index))
            picking = Choice(
                f"role:p{index + 1}",
                title(role) if role else (tr("Dealt in private") if teams else tr("Random role")),
                picker,
            )
            left, right = row.columns(2, 8)
            page.add_widget(choice_button(left, naming, shell.run, icon="pencil"))
            page.add_widget(choice_button(right, picking, shell.run, icon="check" if role else "dice-5"))

    def _ask_name(self, index: int) -> None:
        names, shell = self.lineup.names[: self.lineup.players], self.shell
        known = [name for name in known_players(shell.journal.listings()) if name not in names]
        heading = tr("Player {number}'s name", number=index + 1)
        shell.open(KeyboardView(shell, heading, names[index], partial(self._name, index), known))

    def _name(self, index: int, name: str) -> None:
        self.lineup = self.lineup.with_name(index, name)

    def _decks(self, page: Surface, box: Box) -> None:
        dealt = self.lineup.dealt
        decks, teams = self.lineup.decks(), "team" in self.lineup.challenges
        rows = box.rows(len(decks) + teams, 10, 136)
        if teams:
            ways_to_deal = enumerate((tr("On the table"), tr("The app deals one"), tr("The app deals two")))
            goals = [
                Choice(f"goals:{n}", way, partial(self._deal_goals, n), chosen=n == self.lineup.goals)
                for n, way in ways_to_deal
            ]
            self._row(page, rows.pop(), tr("The Goal cards"), goals)
        for row, deck in zip(rows, decks, strict=True):
            ways = (dealt - {deck}, dealt | {deck})
            choices = [
                self._option(f"{deck}:{key}", tr(label), partial(replace, dealt=way), way == dealt, tr(detail))
                for key, (label, detail), way in zip(("table", "app"), _DECKS, ways, strict=True)
            ]
            self._row(page, row, tr(_DECK_NAMES[deck]), choices)


class RoleView(View):
    def __init__(self, shell: Shell, form: LineupView, index: int) -> None:
        super().__init__(shell)
        self.form, self.index = form, index

    def on_scan(self, scan: Scan) -> bool:
        for role in self.form.lineup.available_roles():
            if f"role-{role}" in scan.cards:
                self._pick(role)
                return True
        return self.form.on_scan(scan)

    def _pick(self, role: str) -> None:
        self.form.lineup = self.form.lineup.with_role(self.index, role)
        self.shell.back()

    def build(self, box: Box) -> Surface:
        lineup = self.form.lineup
        page, beside, body = self.page(box, tr("{player}'s role", player=lineup.who(self.index)))
        random = Choice("pick:", tr("Random"), partial(self._pick, ""))
        page.add_widget(choice_button(beside.cut_right(140)[0], random, self.shell.run, icon="dice-5"))
        choices = [
            Choice(f"pick:{role}", title(role), partial(self._pick, role), detail=tr(UNITS[role].text))._replace(
                chosen=role == lineup.roles[self.index]
            )
            for role in lineup.available_roles()
        ]
        page.add_widget(Grid(body.inset(GAP), choices, self.shell.run))
        return page
