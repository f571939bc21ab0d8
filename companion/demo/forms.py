"""Filling in the app's forms by touch: a new game, names, PINs, Goal cards and My box."""

from collections.abc import Callable

from companion.demo.user import User
from companion.rules import State
from companion.rules.model.seats import BT
from companion.rules.model.state import ROLES
from companion.rules.model.terrorist import CHALLENGE
from companion.rules.play.game import Options
from companion.table.game_page import GamePage
from companion.table.setup.lineup import Lineup
from companion.table.setup.my_box import tab_of
from companion.table.setup.new_game import NewGamePage
from companion.table.table import Table
from companion.table.teams.score_page import MOST_TENS, ScorePage
from companion.table.teams.scoring import Question, questions

PIN = "2468"


class FormFiller:
    def __init__(self, user: User, on_step: Callable[[], None], *, scanning: bool) -> None:
        self.user, self.on_step, self.scanning = user, on_step, scanning

    @property
    def table(self) -> Table:
        """The table that is on the screen."""
        return next(page.table for page in reversed(self.user.client.pages) if isinstance(page, GamePage))

    @property
    def state(self) -> State:
        """The full state, secrets included, to check the screens against."""
        assert self.user.client.referee
        return self.user.client.referee.state

    def tap(self, *keys: str) -> None:
        for key in keys:
            self.user.tap(key)
            self.after_input()

    def tap_if_offered(self, key: str) -> None:
        if self.user.sees(key):
            self.tap(key)

    def tap_city(self, city: str) -> None:
        self.user.tap_city(city)
        self.after_input()

    def after_input(self) -> None:
        """A record's entries are all meant, so whatever the app asks to be sure is confirmed."""
        self.on_step()
        self.tap_if_offered("confirm")

    def _type(self, name: str) -> None:
        self.user.type(name)
        self.on_step()
        self.tap("done")

    def _type_pin(self) -> None:
        while self.user.sees("pin:0"):
            self.tap(*(f"pin:{digit}" for digit in PIN))

    @property
    def _lineup(self) -> Lineup:
        """What the new game's form shows as chosen."""
        page = self.user.client.pages[-1]
        assert isinstance(page, NewGamePage)
        return page.form.lineup

    def _choose_game(self, options: Options, names: dict[str, str]) -> None:
        people = {f"p{number}": role for number, role in enumerate(options.roles, 1)}
        if CHALLENGE in options.challenges:
            people[BT] = CHALLENGE
        self.tap(f"level:{options.level}")
        has_a_role_card = (CHALLENGE,) if self.scanning else ()
        self.tap(*(f"with:{challenge}" for challenge in options.challenges if challenge not in has_a_role_card))
        for role in people.values() if self.scanning else ():
            self.user.show(f"role-{role}")
            self.on_step()
        self.tap(*(f"box:{box}" for box in dict.fromkeys(options.boxes) if box not in self._lineup.boxes))
        if options.epidemics != 4:
            self.tap(f"epidemics:{options.epidemics}")
        if options.hidden_hands or options.without or options.events:
            self._choose_house_rules(options)
        if self.scanning and not names:
            self.tap("start")
            return
        self.tap("next")
        if len(people) != self._lineup.players:
            self.tap(f"players:{len(people)}")
        for number, (seat, role) in enumerate(people.items(), 1):
            if name := names.get(seat):
                self.tap(f"name:p{number}")
                self._type(name)
            if not self.scanning:
                self.tap(f"role:p{number}", f"pick:{role}")
        self.tap("next")

    def _choose_house_rules(self, options: Options) -> None:
        self.tap("house-rules")
        if options.hidden_hands:
            self.tap("hands:hidden")
        roles = [unit for unit in options.without if unit in ROLES]
        events = [unit for unit in options.without if unit not in ROLES]
        for tab, units in (("roles", roles), ("events", events), ("chosen", options.events)):
            if units:
                self.tap(f"tab:{tab}", *(f"pick:{unit}" for unit in units))
        self.tap("close")

    def _rename(self, seat: str, name: str) -> None:
        if not self.user.sees("cards"):
            self.tap("menu")
        self.tap("cards", f"role:{seat}", "rename", *["erase"] * len(self.table.state.names.get(seat, "")))
        self._type(name)
        self.tap("close", "close")

    def _score(self, question: Question, *keys: str) -> None:
        """Answer one question of the score sheet, and leave the sheet."""
        self.tap("score")
        page = self.user.client.pages[-1]
        assert isinstance(page, ScorePage)
        for _ in questions(self.state):
            if page.question != question:
                self.tap("later")
        self.tap(*keys, "close")

    def _name_goal(self, team: str, goal: str) -> None:
        if self.state.result:
            self._score(Question(team), f"pick:{goal}")
            return
        self.tap("menu", f"goal:{team}")
        self._type_pin()
        self.tap_if_offered("change")
        self.tap(f"pick:{goal}", "close")

    def _enter_value(self, card: str, field: str, text: str) -> None:
        if self.state.result == "win" and self.state.teams and text.isdigit() and int(text) < MOST_TENS * 10:
            for question in questions(self.state):
                if question[1:] == (card, field):
                    self._score(question, *["tens"] * (int(text) // 10), f"pick:{text}")
                    return
        now = self.user.hub.library.box.value(card, field)
        self.tap("menu", "box", f"tab:{tab_of(card)}", f"card:{card}")
        if field in ("name", "text"):
            self.tap(f"edit:{field}", *["erase"] * len(now or ""))
            self._type(text)
        elif field == "effect":
            self.tap(f"effect:{text}")
        elif field == "vials":
            old, new = set((now or "").split(",")), set(text.split(","))
            self.tap(*(f"vial:{color}" for color in (*sorted(new - old), *sorted(old - new))))
        else:
            change = int(text) - int(now or 0)
            # A first value of 0 takes one tap too.
            for _ in range(abs(change) if now else max(abs(change), 1)):
                self.tap(f"more:{field}" if change > 0 else f"less:{field}")
        self.tap("use")
