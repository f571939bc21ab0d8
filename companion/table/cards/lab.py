"""The lab at the level of cards. It takes samples as they come, and counts no action."""

from collections.abc import Callable
from functools import partial

from companion.rules import Entry
from companion.rules.challenges.lab import bench
from companion.rules.model.lab import DISHES, LINES, SAMPLES
from companion.rules.play.engine import is_legal, judge, legal_uses
from companion.rules.play.verb import VERBS
from companion.table.lab.modes import way_choices
from companion.table.prompt import Choice, Prompt
from companion.table.table import Menu, Mode, Table
from companion.text import color_name, say, title, tr


def lab_buttons(table: Table) -> list[Choice]:
    return [Choice("lab", tr("Lab"), partial(table.open, KeepingTheLab(table)))] if table.state.lab else []


class KeepingTheLab(Mode):
    """A tap on a color adds a sample. A tap on a dish picks it up, and a tap on a line asks what happens to it."""

    topic = "bench"
    closes_for_cards = True

    def __init__(self, table: Table, into: str = SAMPLES[0], dish: str = "", target: str = "") -> None:
        """New samples go `into` a sample dish."""
        super().__init__(table)
        self.into, self.dish, self.target = into, dish, target

    @property
    def is_asking(self) -> bool:
        return bool(self.dish)

    def _show(self, dish: str = "", target: str = "") -> None:
        self.table.open(KeepingTheLab(self.table, self.into, dish, target))

    def _enter(self, entry: Entry) -> None:
        self.table.enter(entry)
        if self.state.awaiting in ("draw", "infect"):
            self._show()

    def ways(self, *places: str) -> list[Entry]:
        return [way for way in legal_uses(self.state, VERBS["process"]) if way.args[: len(places)] == places]

    def prompt(self) -> Prompt:
        state, table = self.state, self.table
        ways = self.ways(*filter(None, (self.dish, self.target))) if self.dish else []
        targets = {way.args[1] for way in ways}
        prompt = Prompt(tr("Tap a color for a sample in {dish}", dish=title(self.into)))
        for place in (*DISHES, *LINES):
            choice = Choice(f"lab:{place}", title(place), partial(self._tap, place), value=place)
            prompt.lab.append(choice._replace(chosen=place == self.dish, primary=place in targets))
        if self.dish:
            prompt.headline = tr("{dish}: where does it go?", dish=title(self.dish))
            prompt.cards = way_choices(state, ways, self._enter)
            prompt.buttons = [Choice("cancel", tr("Cancel"), self._show)]
            return prompt
        prompt.detail = tr("Tap a dish to move its cubes, or a line to characterize, test or cure it.")
        prompt.cards = [
            Choice(
                f"sample:{color}",
                title(color),
                partial(self._enter, Entry("sampled", (color, self.into))),
                "color",
                color,
                repeats=True,
            )
            for color, status in state.diseases.items()
            if status != "eradicated"
        ]
        other = next(dish for dish in SAMPLES if dish != self.into)
        sequence = partial(self._enter, Entry("sequence", seat=state.turn))
        prompt.buttons = [
            Choice("other-dish", tr("Use {dish}", dish=title(other)), partial(table.open, KeepingTheLab(table, other))),
            Choice("verb:sequence", say(VERBS["sequence"].caption), sequence),
            Choice("map", tr("Decks"), table.close, primary=True),
        ]
        return prompt

    def _tap(self, place: str) -> None:
        if place == self.dish:
            self._show()
        elif self.dish and place in bench.ARROWS[self.dish]:
            ways = self.ways(self.dish, place)
            if len(ways) > 1:
                self._show(self.dish, place)
            else:
                self._enter(ways[0] if ways else Entry("process", (self.dish, place), self.state.turn))
        elif place in LINES:
            self._ask_about(place)
        elif self.ways(place):
            self._show(place)
        elif place in SAMPLES:
            self.table.open(KeepingTheLab(self.table, place))
        else:
            judge(self.state, Entry("process", (place, bench.ARROWS[place][0]), self.state.turn))

    def _ask_about(self, name: str) -> None:
        state, line = self.state, self.state.lines.get(name)
        if not line:
            wanted = {tr("Turn up a Sequence card"): Entry("sequence", seat=state.turn)}
        elif not line.color:
            colors = (color for color in bench.vials(state, line.sequence) if state.diseases.get(color) == "active")
            wanted = {
                tr("Characterize as {color}", color=color_name(color)): Entry("characterized", (name, color))
                for color in colors
            }
        elif not line.tested:
            wanted = {say(VERBS["test"].caption): Entry("tested", (name,))}
        else:
            wanted = {tr("Cure {color}", color=color_name(line.color)): Entry("cured", (line.color,))}
        choices = [
            Choice(
                f"do:{' '.join((entry.verb, *entry.args))}",
                label,
                partial(self._enter, entry),
                dimmed=not is_legal(state, entry),
            )
            for label, entry in wanted.items()
        ]
        self.table.open(_LabQuestion(self.table, title(name), choices, self._show))


class _LabQuestion(Menu):
    """Cancel leads back to the lab."""

    def __init__(self, table: Table, headline: str, choices: list[Choice], back: Callable[[], None]) -> None:
        super().__init__(table, headline, choices, as_grid=True)
        self.back = back

    def cancel(self) -> Choice:
        return Choice("cancel", tr("Cancel"), self.back)
