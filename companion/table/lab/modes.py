"""The lab's modes, and its buttons on the map screen."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from companion.analysis.lab_plans import fewest_actions
from companion.rules import Entry, State, apply
from companion.rules.actions.treat import treated_city
from companion.rules.challenges.lab import bench, lines
from companion.rules.challenges.lab.actions import LabAction, Process, builder
from companion.rules.model.lab import DISHES, GROWTH, LINES
from companion.rules.play.engine import judge, legal_uses
from companion.rules.play.verb import VERBS
from companion.table.play import playing
from companion.table.play.asking import Asking
from companion.table.prompt import Choice, ChoiceGrid, Prompt, short_title
from companion.table.table import Mode, ScannedCard, Table
from companion.text import N_, Declined, color_name, listing, next_step, say, title, tr, trn, who

_PROCESS = Process()
_MOST_SHORTCUTS = 5
_MOST_BESIDE_THE_MAP = 3
_CARD_VERBS = {"characterize": N_("Characterize"), "test": N_("Test")}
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


def has_free_lab_action(state: State) -> bool:
    """Whether a lab action is free that would be lost by going on: a builder's, or a role's after the last action."""
    if not has_lab(state) or (state.actions_left and not builder(state)):
        return False
    verbs = (verb for verb in VERBS.values() if isinstance(verb, LabAction))
    return bool(builder(state)) or any(any(legal_uses(state, verb)) for verb in verbs)


def _lost(state: State, entry: Entry) -> Counter[str]:
    return bench.contents(state, entry.args[0]) - _PROCESS.arriving(state, entry)


def swap_loss(state: State, entry: Entry) -> str:
    """What putting the new Sequence card on a line would take off it."""
    name, after = entry.args[0], apply(state, entry)
    lost = [say(cubes) for cubes in bench.describe(bench.contents(state, name) - bench.contents(after, name))]
    lost += (title(card) for card in state.lines[name].cards if card not in after.lines[name].cards)
    if state.lines[name].color and not after.lines[name].color:
        lost.append(tr("the vial"))
    return tr("Loses {lost}", lost=listing(lost)) if lost else tr("Loses nothing")


def consequence(state: State, entry: Entry) -> str:
    """What processing would keep, lose or double."""
    if short := _PROCESS.short_of(state, entry):
        return tr("Loses the game: too few {colors} cubes", colors=listing(map(color_name, short)))
    gained = _PROCESS.arriving(state, entry)
    if entry.args[1] == GROWTH:
        return tr("Doubles to {cubes}", cubes=listing(bench.describe(gained)))
    lost = bench.describe(_lost(state, entry))
    kept = listing(bench.describe(gained))
    return tr("Keeps {kept}; loses {lost}", kept=kept, lost=listing(lost)) if lost else tr("Keeps {kept}", kept=kept)


def _destination(entry: Entry) -> str:
    """Where a dish goes. Ways that differ only in the color that they keep are told apart by it."""
    place, kept = title(entry.args[1]), entry.option("keep")
    return tr("{name}: {text}", name=place, text=color_name(kept)) if kept else place


def _useful_ways(state: State, ways: Iterable[Entry]) -> list[Entry]:
    """The ways to process that get a cube somewhere. Those that waste the fewest come first, then the furthest on."""
    useful = (way for way in ways if _PROCESS.arriving(state, way) and not _PROCESS.short_of(state, way))
    return sorted(useful, key=lambda way: (_lost(state, way).total(), way.args[1] not in LINES))


def _process_shortcut(way: Entry, enter: Callable[[Entry], None]) -> Choice:
    source = tr("from {dish}", dish=title(way.args[0]))
    if kept := way.option("keep"):
        source = tr("{color} from {dish}", color=color_name(kept), dish=title(way.args[0]))
    key = ":".join(("process", *way.args, kept))
    return Choice(key, title(way.args[1]), partial(enter, way), detail=source, entries=(way,))


def _closes_a_line(state: State, entry: Entry) -> bool:
    return entry.verb == "characterize" and len(apply(state, entry).lines) < len(state.lines)


def _enter_and_stay(table: Table, entry: Entry) -> None:
    """Make a lab entry, and show the lab again unless the game has gone on to something else."""
    turn = table.state.turn
    table.enter(entry)
    state = table.state
    if not (state.result or table.opened) and state.awaiting == "action" and state.turn == turn:
        table.open(InTheLab(table))


class TestingWhere(Asking):
    """The one question of a lab action that needs the map. The lab comes back after it."""

    def go_on(self, entries: list[Entry]) -> None:
        _enter_and_stay(self.table, entries[0])

    def cancel(self) -> Choice:
        return Choice("cancel", tr("Cancel"), partial(self.table.open, InTheLab(self.table)))


class InTheLab(Mode):
    """The lab is shown instead of the map.

    The likeliest lab actions are buttons below it. For any other, a player taps a dish and then where its cubes go, or
    a line and then a card.
    """

    topic = "bench"
    closes_for_cards = True

    def __init__(self, table: Table, dish: str = "", target: str = "", *, cards: Sequence[Entry] = ()) -> None:
        """`cards` are the ways to characterize or test that the player is choosing among."""
        super().__init__(table)
        self.dish, self.target, self.cards = dish, target, cards
        self.seat = builder(table.state) or table.state.turn

    @property
    def is_asking(self) -> bool:
        return bool(self.dish or self.cards)

    def uses(self, verb: str, *start: str) -> list[Entry]:
        entries = legal_uses(self.state, VERBS[verb])
        return [entry for entry in entries if entry.seat == self.seat and entry.args[: len(start)] == start]

    def prompt(self) -> Prompt:
        state, table = self.state, self.table
        free = has_free_lab_action(state)
        prompt = Prompt(
            tr("{player} has a free lab action", player=who(state, self.seat)) if free else next_step(state)
        )
        ways = self.uses("process", *filter(None, (self.dish, self.target))) if self.dish else []
        targets = {way.args[1] for way in ways} | {entry.args[0] for entry in self.cards}
        for place in (*DISHES, *LINES):
            choice = Choice(f"lab:{place}", title(place), partial(self.tap, place), value=place)
            prompt.lab.append(choice._replace(chosen=place == self.dish, primary=place in targets))
        if self.is_asking:
            prompt.buttons = [Choice("cancel", tr("Cancel"), partial(table.open, InTheLab(table)))]
        if self.dish:
            prompt.headline = tr("{dish}: where does it go?", dish=title(self.dish))
            prompt.cards = [
                Choice(f"way:{n}", _destination(way), partial(self._enter, way), detail=consequence(state, way))
                for n, way in enumerate(ways)
            ]
            prompt.urgent = any(_PROCESS.short_of(state, way) for way in ways)
        elif self.cards:
            self._ask_for_a_card(prompt)
        else:
            prompt.detail = tr("Tap a dish to process it, or a line to characterize or test it.")
            prompt.cards, prompt.extras = self._shortcuts(), self._extras(free=free)
        return prompt

    def _extras(self, *, free: bool) -> list[Choice]:
        state, table, cure = self.state, self.table, VERBS["cure"]
        extras = [
            Choice("map", tr("Map"), table.close, primary=not free and not state.actions_left),
            Choice(
                "verb:sequence",
                say(VERBS["sequence"].caption),
                partial(self._start, "sequence"),
                dimmed=not self.uses("sequence"),
            ),
        ]
        if playing.can_start(state, cure):
            extras.append(Choice("verb:cure", tr("Cure"), partial(playing.start, table, cure), primary=True))
        return extras

    def _shortcuts(self) -> list[Choice]:
        """A button for each lab action, as far as there is room. Too many cards for one action share a button."""
        ways = _useful_ways(self.state, self.uses("process"))
        playable = {verb: uses for verb in ("characterize", "test") if (uses := self.uses(verb))}
        cards = [choice for uses in playable.values() for choice in self._card_shortcuts(uses)]
        if len(ways) + len(cards) > _MOST_SHORTCUTS:
            cards = [
                Choice(f"verb:{verb}", tr(_CARD_VERBS[verb]), partial(self._start, verb), detail=tr("Choose a card"))
                for verb in playable
            ]
        kept = sorted(ways[: _MOST_SHORTCUTS - len(cards)], key=lambda way: DISHES.index(way.args[0]))
        return [*(_process_shortcut(way, self._enter) for way in kept), *cards]

    def _card_shortcuts(self, uses: list[Entry]) -> list[Choice]:
        verb, by_card = uses[0].verb, dict[str, list[Entry]]()
        for entry in uses:
            by_card.setdefault(entry.args[1], []).append(entry)
        return [
            Choice(
                f"{verb}:{card}",
                tr(_CARD_VERBS[verb]),
                partial(self._play, entries),
                detail=tr("with {card}", card=short_title(card)),
            )
            for card, entries in by_card.items()
        ]

    def _ask_for_a_card(self, prompt: Prompt) -> None:
        state, verb = self.state, self.cards[0].verb
        ways: dict[object, list[Entry]] = {}
        for entry in self.cards:
            ways.setdefault((entry.args[:2], entry.options), []).append(entry)
        for number, entries in enumerate(ways.values()):
            entry = entries[0]
            detail = tr(_CHARACTERIZING[bool(entry.options), _closes_a_line(state, entry)], line=title(entry.args[0]))
            key = f"use:{number}" if len(ways) > 1 else "confirm"
            act = partial(self._finish, entries)
            prompt.cards.append(Choice(key, title(entry.args[1]), act, detail=detail, entries=tuple(entries[:1])))
        prompt.headline = tr("Characterize with which card?") if verb == "characterize" else tr("Test with which card?")
        if any(_closes_a_line(state, entry) for entry in self.cards):
            prompt.detail = tr("Characterizing a color that the other line has closes that line.")
        if len(ways) > _MOST_SHORTCUTS + 1:
            prompt.grid, prompt.cards = ChoiceGrid(prompt.cards), []

    def _enter(self, entry: Entry) -> None:
        _enter_and_stay(self.table, entry)

    def _start(self, verb: str, *start: str) -> None:
        if not (entries := self.uses(verb, *start)):
            raise playing.why_not(self.state, VERBS[verb], *start)
        if verb == "sequence":
            self._enter(entries[0])
        else:
            self.table.open(InTheLab(self.table, cards=entries))

    def _play(self, entries: list[Entry]) -> None:
        """Play a card that has been named. It asks if the card fits several ways, or would close a line."""
        if len({(entry.args[0], entry.options) for entry in entries}) > 1 or _closes_a_line(self.state, entries[0]):
            self.table.open(InTheLab(self.table, cards=entries))
        else:
            self._finish(entries)

    def _finish(self, entries: list[Entry]) -> None:
        if len(entries) == 1:
            self._enter(entries[0])
        else:
            self.table.open(TestingWhere(self.table, entries, len(entries[0].args) - 1, frozenset()))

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
        if uses := [use for use in self.cards if use.args[1] == card]:
            return uses
        for verb in ("characterize", "test"):
            if uses := [use for use in self.uses(verb) if use.args[1] == card]:
                return uses
        return []

    def scan(self, shown: ScannedCard) -> bool:
        entries = self.uses_of(shown.card) if shown.deck == "player" else []
        if entries:
            self._play(entries)
        return bool(entries)


class PlacingSequence(Mode):
    """A Sequence card has been turned up, and goes on a line or to the discard."""

    def prompt(self) -> Prompt:
        state, step = self.state, self.state.step
        assert isinstance(step, lines.Placing)
        entries = {entry.args[0]: entry for entry in legal_uses(state, VERBS["place"])}
        acts = {where: partial(_enter_and_stay, self.table, entry) for where, entry in entries.items()}
        prompt = Prompt(next_step(state), cards=[Choice("drawn", title(step.card), None, "sequence", step.card)])
        prompt.lab = [
            Choice(f"lab:{place}", title(place), acts.get(place), value=place, primary=place in acts)
            for place in (*DISHES, *LINES)
        ]
        for where, act in acts.items():
            detail = ""
            if where not in LINES:
                label = tr("Discard it")
            elif where in state.lines:
                label, detail = (
                    tr("Swap line {number}", number=LINES.index(where) + 1),
                    swap_loss(state, entries[where]),
                )
            else:
                label = tr("Open line {number}", number=LINES.index(where) + 1)
            prompt.cards.append(Choice(f"pick:{where}", label, act, detail=detail))
        return prompt


def lab_buttons(table: Table) -> list[Choice]:
    """The button that opens the lab, in a game that has one."""
    if not has_lab(table.state):
        return []
    return [Choice("lab", tr("Lab"), partial(table.open, InTheLab(table)), primary=has_free_lab_action(table.state))]


def lab_shortcuts(table: Table) -> list[Choice]:
    """The likeliest lab actions that need no card, for the map's screen."""
    state = table.state
    if not has_lab(state):
        return []
    lab = InTheLab(table)
    ways = _useful_ways(state, lab.uses("process"))
    choices = [_process_shortcut(way, table.enter) for way in ways[:_MOST_BESIDE_THE_MAP]]
    if len(state.lines) < len(LINES):
        choices += (
            Choice("sequence", say(VERBS["sequence"].caption), partial(table.enter, entry), entries=(entry,))
            for entry in lab.uses("sequence")
        )
    return choices


def sample_shortcuts(table: Table) -> list[Choice]:
    """If the pawn's city has just one color to treat, a shortcut for each sample dish that can take the cube."""
    ways = _ways_to_sample(table.state, next_door=False)
    if len({entry.args for entry in ways}) != 1:
        return []
    return [_sample_shortcut(table, entry)._replace(kind="color", value=entry.args[0]) for entry in ways]


def next_door_samples(table: Table) -> list[Choice]:
    """The same for the fullest linked city, if a role may treat there."""
    state = table.state
    ways = _ways_to_sample(state, next_door=True)
    if not ways:
        return []
    cubes = {treated_city(state, entry): state.cubes_at(treated_city(state, entry), entry.args[0]) for entry in ways}
    city = max(cubes, key=cubes.__getitem__)
    # Whoever taps again means the same city, though another may be fuller by now.
    if state.previous and state.previous.verb == "treat" and treated_city(state, state.previous) in cubes:
        city = treated_city(state, state.previous)
    if len(state.colors_at(city)) > 1:
        return []
    choices = (_sample_shortcut(table, entry) for entry in ways if treated_city(state, entry) == city)
    return [choice._replace(key=f"{choice.key} {city}", detail=short_title(city)) for choice in choices]


def _ways_to_sample(state: State, *, next_door: bool) -> list[Entry]:
    treats = legal_uses(state, VERBS["treat"]) if has_lab(state) else ()
    return [entry for entry in treats if entry.option("dish") and bool(entry.option("city")) == next_door]


def _sample_shortcut(table: Table, entry: Entry) -> Choice:
    dish = dict(entry.options)["dish"]
    return Choice(f"sample:{dish}", title(dish), partial(table.enter, entry), repeats=True, entries=(entry,))
