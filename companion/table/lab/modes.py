"""The lab's modes, and its buttons on the map screen."""

from collections.abc import Callable
from functools import partial

from companion.analysis.lab_plans import fewest_actions
from companion.rules import Entry, State, apply
from companion.rules.challenges.lab import bench, lines
from companion.rules.challenges.lab.actions import Process, builder
from companion.rules.model.lab import DISHES, GROWTH, LINES
from companion.rules.play.engine import judge, legal_uses
from companion.rules.play.verb import VERBS
from companion.table.play import playing
from companion.table.play.asking import ask, ask_before_spending
from companion.table.prompt import Choice, Prompt
from companion.table.table import Menu, Mode, ScannedCard, Table
from companion.text import N_, Declined, color_name, listing, next_step, say, title, tr, trn, who

_PROCESS = Process()
_CHARACTERIZING = {
    (False, False): N_("{line}"),
    (True, False): N_("{line} as purple"),
    (False, True): N_("{line}, closing the other"),
    (True, True): N_("{line} as purple, closing the other"),
}
"""The keys say whether the line is characterized as purple, and whether that closes the other line."""


def has_lab(state: State) -> bool:
    return _PROCESS.in_game(state)


def outlook(state: State, name: str) -> tuple[str, str]:
    """Two sentences about a research line: what it still needs, and how soon it could be complete."""
    if name not in state.lines:
        if lines.has_room_for_a_line(state):
            return tr("No Sequence card."), tr("Sequence a disease to open it.")
        return tr("No Sequence card."), tr("It needs another station.")
    if not (needs := lines.needs(state, name)):
        return tr("Complete."), tr("Cure {color} at a station.", color=color_name(state.lines[name].color or ""))
    line = state.lines[name]
    if not any(state.diseases.get(color) == "active" for color in bench.sequence(state, line.sequence).vials):
        return tr("Its diseases are cured."), tr("Sequence to replace this card.")
    if not (plan := fewest_actions(state, name)):
        return tr("Needs {needs}.", needs=listing(needs)), tr("The lab's cubes are not enough.")
    if line.color:
        soonest = trn("{n} lab action at best.", "{n} lab actions at best.", plan[0])
    else:
        soonest = trn(
            "{n} lab action at best, as {color}.",
            "{n} lab actions at best, as {color}.",
            plan[0],
            color=color_name(plan[1]),
        )
    return tr("Needs {needs}.", needs=listing(needs)), soonest


def consequence(state: State, entry: Entry) -> str:
    """What processing would keep, lose or double."""
    if short := _PROCESS.short_of(state, entry):
        return tr("Loses the game: too few {colors} cubes", colors=listing(map(color_name, short)))
    gained = _PROCESS.arriving(state, entry)
    if entry.args[1] == GROWTH:
        return tr("Doubles to {cubes}", cubes=listing(bench.describe(gained)))
    lost = bench.describe(bench.contents(state, entry.args[0]) - gained)
    kept = listing(bench.describe(gained))
    return tr("Keeps {kept}; loses {lost}", kept=kept, lost=listing(lost)) if lost else tr("Keeps {kept}", kept=kept)


class InTheLab(Mode):
    """The lab is shown instead of the map. A player taps a dish, and then where its cubes go."""

    topic = "bench"
    closes_for_cards = True

    def __init__(self, table: Table, dish: str = "", target: str = "") -> None:
        super().__init__(table)
        self.dish, self.target = dish, target
        self.seat = builder(table.state) or table.state.turn

    def uses(self, verb: str, *start: str) -> list[Entry]:
        entries = legal_uses(self.state, VERBS[verb])
        return [entry for entry in entries if entry.seat == self.seat and entry.args[: len(start)] == start]

    def prompt(self) -> Prompt:
        state, table = self.state, self.table
        free = builder(state) == self.seat
        prompt = Prompt(
            tr("{player} has a free lab action", player=who(state, self.seat)) if free else next_step(state)
        )
        ways = self.uses("process", *filter(None, (self.dish, self.target))) if self.dish else []
        targets = {way.args[1] for way in ways}
        for place in (*DISHES, *LINES):
            choice = Choice(f"lab:{place}", title(place), partial(self.tap, place), value=place)
            prompt.lab.append(choice._replace(chosen=place == self.dish, primary=place in targets))
        if self.dish:
            prompt.headline = tr("{dish}: where does it go?", dish=title(self.dish))
            prompt.cards = [
                Choice(f"way:{n}", title(way.args[1]), partial(self._enter, way), detail=consequence(state, way))
                for n, way in enumerate(ways)
            ]
            prompt.urgent = any(_PROCESS.short_of(state, way) for way in ways)
            prompt.buttons = [Choice("cancel", tr("Cancel"), partial(table.open, InTheLab(table)))]
            return prompt
        prompt.detail = tr("Tap a dish to process it, or a line to characterize or test it.")
        prompt.cards = [
            Choice(f"verb:{verb}", say(VERBS[verb].caption), partial(self._start, verb), dimmed=not self.uses(verb))
            for verb in ("characterize", "test", "sequence")
        ]
        back = Choice("map", tr("Back to the map"), table.close, primary=not free and not state.actions_left)
        prompt.extras = [back]
        return prompt

    def _enter(self, entry: Entry) -> None:
        self.table.enter(entry)
        if not self.state.result:
            self.table.open(InTheLab(self.table))

    def _start(self, verb: str, *start: str) -> None:
        if not (entries := self.uses(verb, *start)):
            raise playing.why_not(self.state, VERBS[verb], *start)
        self._offer(entries, ask_before_spending)

    def _offer(self, entries: list[Entry], narrow: Callable[[Table, list[Entry]], None]) -> None:
        state = self.state
        characterizing = entries if entries[0].verb == "characterize" else ()
        if closing := [entry for entry in characterizing if len(apply(state, entry).lines) < len(state.lines)]:
            choices = []
            for n, entry in enumerate(entries):
                detail = tr(_CHARACTERIZING[bool(entry.options), entry in closing], line=title(entry.args[0]))
                choices.append(Choice(f"use:{n}", title(entry.args[1]), partial(self._enter, entry), detail=detail))
            warning = tr("Characterizing a color that the other line has closes that line.")
            self.table.open(Menu(self.table, tr("Characterize with which card?"), choices, warning, as_grid=True))
        else:
            narrow(self.table, entries)

    def tap(self, place: str) -> None:
        state, table = self.state, self.table
        if place == self.dish:
            table.open(InTheLab(table))
        elif self.dish and place in bench.ARROWS[self.dish]:
            ways = self.uses("process", self.dish, place)
            if not ways:
                judge(state, Entry("process", (self.dish, place), self.seat))
            # A doubling that loses the game takes a second tap, on its warning.
            if len(ways) == 1 and not _PROCESS.short_of(state, ways[0]):
                self._enter(ways[0])
            else:
                table.open(InTheLab(table, self.dish, place))
        elif place in LINES:
            line = state.lines.get(place)
            if not line and len(state.stations) <= len(state.lines):
                raise Declined(tr("{line} can be opened once there is another research station.", line=title(place)))
            if line:
                self._start("test" if line.color else "characterize", place)
            else:
                self._start("sequence")
        elif self.uses("process", place):
            table.open(InTheLab(table, place))
        else:
            judge(state, Entry("process", (place, bench.ARROWS[place][0]), self.seat))

    def tap_city(self, city: str) -> None:
        self.table.close()

    def uses_of(self, card: str) -> list[Entry]:
        """The ways to characterize with this card, or else to test with it."""
        for verb in ("characterize", "test"):
            if uses := [use for use in self.uses(verb) if use.args[1] == card]:
                return uses
        return []

    def scan(self, shown: ScannedCard) -> bool:
        entries = self.uses_of(shown.card) if shown.deck == "player" else []
        if entries:
            self._offer(entries, ask)
        return bool(entries)


class PlacingSequence(Mode):
    """A Sequence card has been turned up, and goes on a line or to the discard."""

    def prompt(self) -> Prompt:
        state, step = self.state, self.state.step
        assert isinstance(step, lines.Placing)
        acts = {entry.args[0]: partial(self.table.enter, entry) for entry in legal_uses(state, VERBS["place"])}
        prompt = Prompt(next_step(state), cards=[Choice("drawn", title(step.card), None, "sequence", step.card)])
        prompt.lab = [
            Choice(f"lab:{place}", title(place), acts.get(place), value=place, primary=place in acts)
            for place in (*DISHES, *LINES)
        ]
        for where, act in acts.items():
            if where not in LINES:
                label = tr("Discard it")
            elif where in state.lines:
                label = tr("Swap line {number}", number=LINES.index(where) + 1)
            else:
                label = tr("Open line {number}", number=LINES.index(where) + 1)
            prompt.cards.append(Choice(f"pick:{where}", label, act))
        return prompt


def lab_buttons(table: Table) -> list[Choice]:
    """The button that opens the lab, in a game that has one."""
    return [Choice("lab", tr("Lab"), partial(table.open, InTheLab(table)))] if has_lab(table.state) else []


def sample_shortcuts(table: Table) -> list[Choice]:
    """If there is just one color to treat, a shortcut for each sample dish that can take the cube."""
    if not has_lab(table.state):
        return []
    ways = [entry for entry in legal_uses(table.state, VERBS["treat"]) if list(dict(entry.options)) == ["dish"]]
    if len({entry.args for entry in ways}) != 1:
        return []
    return [
        Choice(f"sample:{dish}", title(dish), partial(table.enter, entry), "color", entry.args[0], repeats=True)
        for entry in ways
        if (dish := entry.option("dish"))
    ]
