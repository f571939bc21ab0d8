"""Choosing a new game, on three pages: the game, the players and the decks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.referee.tally import known_players
from companion.rules.model.cards import BOXES
from companion.rules.model.seats import TEAMS
from companion.rules.model.state import CHALLENGES, UNITS
from companion.rules.play.game import DIFFICULTIES
from companion.scene.parts import Form, Part, Row, Text, Tiles, Weight
from companion.scene.pieces import Button, Tone
from companion.scene.scenes import Sheet
from companion.table.app.keyboard import KeyboardPage
from companion.table.app.menu import MenuPage
from companion.table.page import Page, Session
from companion.table.setup.house_rules import HouseRulesPage
from companion.table.setup.lineup import Lineup, LineupForm
from companion.table.setup.starting import start
from companion.text import N_, Declined, count, title, tr
from vision.codes import Scan

_DECK_NAMES = {
    "player": N_("The player deck"),
    "infection": N_("The infection deck"),
    "sequence": N_("The sequence deck"),
}
_WAYS_TO_DEAL = {
    "table": (N_("On the table"), N_("You shuffle and draw. Show each card to the camera, or tap it on the screen.")),
    "app": (N_("Dealt by the app"), N_("The app shuffles and shows each card. Your cards stay in the box.")),
}


class NewGamePage(Page):
    help = N_(
        "Choose the boxes that are on the table and how hard the game should be: more epidemics make it harder. Names "
        "are optional, and a role that nobody picks is dealt at random. Then choose whether you shuffle the real "
        "cards, or the app deals them. The app walks you through the rest of the setup."
    )

    def __init__(self, session: Session, lineup: Lineup) -> None:
        super().__init__(session)
        self.form, self.step = LineupForm(lineup), 0
        self._latest_challenge = ""

    def context(self) -> str:
        return str(self.step)

    def on_scan(self, scan: Scan) -> bool:
        self.session.tell(tr("Cards are read once the game has been set up."))
        return True

    def content(self) -> Sheet:
        session, lineup = self.session, self.form.lineup
        steps = (
            (tr("New game"), self._game),
            (tr("Who is playing?"), self._players),
            (tr("Who shuffles?"), self._decks),
        )
        heading, parts = steps[self.step]
        actions, buttons = [], []
        if self.step:
            buttons.append(self.button("back", tr("Back"), partial(setattr, self, "step", self.step - 1)))
        else:
            rules = partial(HouseRulesPage, session, self.form)
            actions.append(self.opener("house-rules", tr("House rules"), rules, chosen=lineup.has_house_rules))
        if self.step == len(steps) - 1:
            buttons.append(self.button("next", tr("Set up"), partial(start, session, lineup), primary=True))
        else:
            buttons.append(self.button("next", tr("Next"), self._next, primary=True))
        advice = (lineup.advice(), lineup.warning(), "")[self.step]
        note = advice or tr("Step {number} of {total}", number=self.step + 1, total=len(steps))
        menu = None if session.table else self.tool("menu", "menu", "", lambda: session.open(MenuPage(session)))
        return self.sheet(heading, *parts(), corner=menu, actions=tuple(actions), note=note, buttons=tuple(buttons))

    def _next(self) -> None:
        if self.step == 1:
            self.form.lineup.check_roles()
        self.step += 1

    def _option(self, key: str, label: str, how: Callable[[Lineup], Lineup], chosen: bool, detail: str = "") -> Button:
        return self.button(key, label, partial(self.form.change, how), detail=detail, chosen=chosen)

    def _game(self) -> list[Part]:
        lineup = self.form.lineup
        boxes = (
            self._option(f"box:{box}", tr(name), partial(Lineup.toggle_box, box=box), box in lineup.boxes)
            for box, name in BOXES.items()
        )
        difficulties = (
            self._option(
                f"epidemics:{n}", tr(name), partial(replace, epidemics=n), n == lineup.epidemics, count(n, "epidemic")
            )
            for n, name in DIFFICULTIES.items()
            if replace(lineup, epidemics=n).allowed()
        )
        parts: list[Part] = [Row(tuple(boxes), tr("Boxes to play with")), Row(tuple(difficulties), tr("Difficulty"))]
        challenges = tuple(
            self.button(f"with:{each}", title(each), partial(self._toggle, each), chosen=each in lineup.challenges)
            for each in lineup.available_challenges()
        )
        if not challenges:
            note = tr(
                "An unofficial companion: you need your own copy of the game. Expansion boxes add more to choose."
            )
            return [*parts, Text(note, Weight.NOTE, Tone.MUTED)]
        latest, about = self._latest_challenge, ""
        if latest in lineup.challenges:
            about = tr("{name}: {text}", name=title(latest), text=tr(CHALLENGES[latest].text))
        return [
            *parts,
            Row(challenges, tr("Challenges and ways to play, if you like"), 4),
            Text(about, Weight.NOTE, centered=False),
        ]

    def _toggle(self, challenge: str) -> None:
        self.form.lineup, self._latest_challenge = self.form.lineup.toggle_challenge(challenge), challenge

    def _players(self) -> list[Part]:
        lineup = self.form.lineup
        sizes = (
            self._option(f"players:{n}", count(n, "player"), partial(replace, players=n), n == lineup.players)
            for n in lineup.sizes()
        )
        return [Row(tuple(sizes)), Form(tuple(map(self._player, range(lineup.players))))]

    def _player(self, index: int) -> Row:
        lineup, in_teams = self.form.lineup, "team" in self.form.lineup.challenges
        name, role = lineup.who(index) if lineup.names[index] else tr("Add a name"), lineup.roles[index]
        unpicked = tr("Dealt in private") if in_teams else tr("Random role")
        buttons = (
            self.opener(f"name:p{index + 1}", name, partial(self._keyboard, index), icon="pencil"),
            self.opener(
                f"role:p{index + 1}",
                title(role) if role else unpicked,
                partial(RolePage, self.session, self.form, index),
                icon="check" if role else "dice-5",
            ),
        )
        return Row(buttons, title(TEAMS[index // 2]) if in_teams else str(index + 1))

    def _keyboard(self, index: int) -> Page:
        def name(text: str) -> None:
            self.form.lineup = self.form.lineup.with_name(index, text)

        names = self.form.lineup.names[: self.form.lineup.players]
        known = [each for each in known_players(self.session.library.journal.listings()) if each not in names]
        return KeyboardPage(self.session, tr("Player {number}'s name", number=index + 1), names[index], name, known)

    def _decks(self) -> list[Part]:
        lineup, rows = self.form.lineup, list[Part]()
        for deck in lineup.decks():
            dealt = {"table": lineup.dealt - {deck}, "app": lineup.dealt | {deck}}
            ways = (
                self._option(
                    f"{deck}:{key}",
                    tr(label),
                    partial(replace, dealt=dealt[key]),
                    dealt[key] == lineup.dealt,
                    tr(about),
                )
                for key, (label, about) in _WAYS_TO_DEAL.items()
            )
            rows.append(Row(tuple(ways), tr(_DECK_NAMES[deck])))
        if "team" in lineup.challenges:
            labels = enumerate((tr("On the table"), tr("The app deals one"), tr("The app deals two")))
            goals = (
                self.button(f"goals:{n}", label, partial(self._deal_goals, n), chosen=n == lineup.goals)
                for n, label in labels
            )
            rows.append(Row(tuple(goals), tr("The Goal cards")))
        return rows

    def _deal_goals(self, goals: int) -> None:
        if goals and not self.session.library.box.knows_goals():
            raise Declined(tr("The app can deal Goal cards once all eight are entered under Menu, My box."))
        self.form.lineup = replace(self.form.lineup, goals=goals)


class RolePage(Page):
    def __init__(self, session: Session, form: LineupForm, index: int) -> None:
        super().__init__(session)
        self.form, self.index = form, index

    def on_scan(self, scan: Scan) -> bool:
        for role in self.form.lineup.available_roles():
            if f"role-{role}" in scan.cards:
                self._pick(role)
                return True
        return False

    def _pick(self, role: str) -> None:
        self.form.lineup = self.form.lineup.with_role(self.index, role)
        self.session.back()

    def content(self) -> Sheet:
        lineup = self.form.lineup
        roles = (
            self.button(
                f"pick:{role}",
                title(role),
                partial(self._pick, role),
                detail=tr(UNITS[role].text),
                chosen=role == lineup.roles[self.index],
            )
            for role in lineup.available_roles()
        )
        random = self.button("pick:", tr("Random"), partial(self._pick, ""), icon="dice-5")
        return self.sheet(tr("{player}'s role", player=lineup.who(self.index)), Tiles(tuple(roles)), actions=(random,))
