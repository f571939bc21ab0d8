"""Choosing a new game, on three pages: the level, the game and the players."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.referee.tally import known_players
from companion.rules.model.cards import BOXES
from companion.rules.model.level import Level
from companion.rules.model.seats import TEAMS
from companion.rules.model.state import CHALLENGES, UNITS
from companion.rules.play.game import DIFFICULTIES
from companion.scene.parts import Form, Part, Row, Text, Tiles, Weight
from companion.scene.pieces import Button, Tone
from companion.scene.scenes import Sheet
from companion.table.app.keyboard import KeyboardPage
from companion.table.app.menu import MenuPage
from companion.table.page import Page, Session
from companion.table.role_looks import role_look
from companion.table.setup.house_rules import HouseRulesPage
from companion.table.setup.levels import level_row
from companion.table.setup.lineup import Lineup, LineupForm
from companion.table.setup.role_cards import role_pawn, role_style
from companion.table.setup.shuffling import ShufflingPage, blank_cards
from companion.table.setup.starting import start
from companion.text import N_, count, listing, title, tr
from vision.codes import Scan

_LEVEL, _GAME, _PLAYERS = range(3)


class NewGamePage(Page):
    help = N_(
        "Choose how much you tell the app; you can change that during the game. Then choose the boxes that are on the "
        "table, and how hard the game should be: more epidemics make it harder. Names are optional, and a role that "
        "nobody picks is dealt at random. With a camera, show the role cards in seating order."
    )
    is_apart_from_game = True

    def __init__(self, session: Session, last: Lineup | None) -> None:
        """`last` is the lineup of the game before, which is the starting point for this one."""
        super().__init__(session)
        self.form, self.step, self._last = LineupForm(last or Lineup()), _LEVEL, last
        self._has_level = last is not None
        self._latest_challenge = ""

    def context(self) -> str:
        return str(self.step)

    def on_scan(self, scan: Scan) -> bool:
        roles = [card.removeprefix("role-").removesuffix("-lab") for card in scan.cards if card.startswith("role-")]
        if roles := [role for role in roles if role in UNITS]:
            self.session.run(partial(self._seat, roles))
        else:
            self.session.tell(tr("Cards are read once the game has been set up."))
        return True

    def takes_photo(self) -> bool:
        return self.step == _PLAYERS

    def _seat(self, roles: list[str]) -> None:
        for role in roles:
            self.form.seat(role)
        lineup = self.form.lineup
        seated = (
            tr("{name}: {text}", name=lineup.who(index), text=title(role))
            for index, role in enumerate(lineup.roles[: lineup.players])
            if role
        )
        self.session.tell(" · ".join(seated))

    def content(self) -> Sheet:
        session = self.session
        menu = None if session.table else self.tool("menu", "menu", "", lambda: session.open(MenuPage(session)))
        if self.step == _LEVEL:
            return self._levels(menu)
        lineup = self.form.lineup
        actions = [
            self.opener(
                "house-rules",
                tr("House rules"),
                partial(HouseRulesPage, session, self.form),
                chosen=lineup.has_house_rules,
            )
        ]
        if not lineup.joining:
            shuffling = partial(ShufflingPage, session, self.form)
            actions.append(
                self.opener("decks", tr("Who shuffles?"), shuffling, chosen=bool(lineup.dealt or lineup.goals))
            )
        buttons = [self.button("back", tr("Back"), partial(setattr, self, "step", self.step - 1))]
        label, begin = tr("Join") if lineup.joining else tr("Set up"), partial(start, session, lineup)
        if self.step == _PLAYERS:
            heading, parts, note = tr("Who is playing?"), self._players(), lineup.warning()
            note = note or self._blank_cards()
            if not note and session.host.devices.reads_cards:
                note = tr("You can show the role cards, in seating order.")
            buttons.append(self.button("next", label, begin, primary=True))
        else:
            heading, parts, note = (
                tr("New game"),
                self._game(),
                self._blank_cards() or lineup.advice() or self._people(),
            )
            knows_players = bool(self._last or self.form.seated)
            players = partial(setattr, self, "step", _PLAYERS)
            buttons.append(self.button("next", tr("Players…"), players, primary=not knows_players))
            if knows_players:
                buttons.append(self.button("start", label, begin, primary=True))
        return self.sheet(heading, *parts, corner=menu, actions=tuple(actions), note=note, buttons=tuple(buttons))

    def _blank_cards(self) -> str:
        return blank_cards(self.session, self.form.lineup)

    def _people(self) -> str:
        lineup = self.form.lineup
        if not any(lineup.names[: lineup.players]):
            return count(lineup.players, "player")
        return listing(map(lineup.who, range(lineup.players)))

    def _levels(self, menu: Button | None) -> Sheet:
        lineup = self.form.lineup
        toggle = partial(self.form.change, partial(replace, joining=not lineup.joining))
        join = self.button("join", tr("Join a game under way"), toggle, chosen=lineup.joining)
        row = level_row(
            self, lineup.level if self._has_level else None, self._choose_level, tr("How much will you tell the app?")
        )
        buttons, note = [], tr("You can change this during the game.")
        if self._last and not lineup.joining:
            buttons.append(
                self.button("start", tr("Same as last time"), partial(start, self.session, lineup), primary=True)
            )
            note = " · ".join((self._people(), count(lineup.epidemics, "epidemic"), *map(title, lineup.challenges)))
        heading = tr("Join a game") if lineup.joining else tr("New game")
        return self.sheet(heading, row, corner=menu, actions=(join,), note=note, buttons=tuple(buttons))

    def _choose_level(self, level: Level) -> None:
        self.form.lineup, self.step, self._has_level = replace(self.form.lineup, level=level), _GAME, True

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
            for each in CHALLENGES
        )
        latest = self._latest_challenge
        about = tr("An unofficial companion: you need your own copy of the game. A challenge needs its expansion box.")
        if latest in lineup.challenges:
            about = tr("{name}: {text}", name=title(latest), text=tr(CHALLENGES[latest].text))
        return [
            *parts,
            Row(challenges, tr("Challenges and ways to play, if you like"), 4),
            Text(about, Weight.NOTE, Tone.PLAIN if latest in lineup.challenges else Tone.MUTED, centered=False),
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
                icon=role_look(role).emblem if role else "dice-5",
                pawn=role_pawn(role) if role else None,
            ),
        )
        return Row(buttons, title(TEAMS[index // 2]) if in_teams else str(index + 1))

    def _keyboard(self, index: int) -> Page:
        def name(text: str) -> None:
            self.form.lineup = self.form.lineup.with_name(index, text)

        names = self.form.lineup.names[: self.form.lineup.players]
        known = [each for each in known_players(self.session.library.journal.listings()) if each not in names]
        return KeyboardPage(self.session, tr("Player {number}'s name", number=index + 1), names[index], name, known)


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
                chosen=role == lineup.roles[self.index],
                **role_style(role, lineup.challenges),
            )
            for role in lineup.available_roles()
        )
        random = self.button("pick:", tr("Random"), partial(self._pick, ""), icon="dice-5")
        back = self.button("back", tr("Back"), self.session.back)
        heading = tr("{player}'s role", player=lineup.who(self.index))
        return self.sheet(heading, Tiles(tuple(roles)), closes=False, actions=(back, random))
