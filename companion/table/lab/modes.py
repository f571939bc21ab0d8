"""The lab's modes, and its buttons on the map screen."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from companion.analysis.lab_plans import fewest_actions
from companion.rules import Entry, State, apply
from companion.rules.actions.treat import treated_city
from companion.rules.challenges.lab import bench, lines
from companion.rules.challenges.lab.actions import LabAction, Process, builder
from companion.rules.model.cities import CITIES
from companion.rules.model.lab import CENTRIFUGE, DISHES, GROWTH, LINES
from companion.rules.play.engine import judge, legal_uses
from companion.rules.play.verb import VERBS
from companion.scene.pieces import Cubes
from companion.table.play import playing
from companion.table.play.asking import Asking, PickingCureCards
from companion.table.prompt import Choice, ChoiceGrid, Prompt, short_title
from companion.table.table import Mode, ScannedCard, Table
from companion.text import N_, Declined, color_name, listing, next_step, say, title, tr, trn, who

_PROCESS = Process()
_MOST_BESIDE_THE_MAP = 3
_MOST_ANSWERS = 6
_MOST_SHORTCUTS = 4
CARD_VERBS = {"characterize": N_("Characterize"), "test": N_("Test")}
CARD_ICONS = {"characterize": "flask", "test": "test-tube"}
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
        return tr("No Sequence card."), tr("It opens with another research station.")
    if not (needs := lines.needs(state, name)):
        return tr("Complete."), tr("Cure {color} at a station.", color=color_name(state.lines[name].color or ""))
    line = state.lines[name]
    if not any(state.diseases.get(color) == "active" for color in bench.sequence(state, line.sequence).vials):
        return tr("Its diseases are cured."), tr("Sequence to replace this card.")
    if not (plan := fewest_actions(state, name)):
        return tr("Needs {needs}.", needs=listing(needs)), tr("It needs more samples.")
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


def _swap_loss(state: State, entry: Entry) -> tuple[str, str]:
    """What putting the new Sequence card on a line would take off it: in brief, and as a warning if it is anything."""
    name, after = entry.args[0], apply(state, entry)
    cubes = bench.contents(state, name) - bench.contents(after, name)
    lost = [say(each) for each in bench.describe(cubes)]
    if len(lost) > 1:
        lost = [trn("{n} cube", "{n} cubes", cubes.total())]
    brief = tr("Loses {lost}", lost=listing(lost)) if lost else tr("Loses nothing")
    if state.lines[name].color and not after.lines[name].color:
        brief = tr("Starts over")
        lost += (*map(short_title, state.lines[name].cards), tr("the vial"))
    return brief, tr("A swap loses {lost}.", lost=listing(lost)) if lost else ""


def _consequence(state: State, entry: Entry) -> str:
    """What processing would lose or double."""
    if short := _PROCESS.short_of(state, entry):
        return tr("Loses the game: too few {colors} cubes", colors=listing(map(color_name, short)))
    gained = _PROCESS.arriving(state, entry)
    if entry.args[1] == GROWTH:
        return tr("Doubles to {cubes}", cubes=listing(bench.describe(gained)))
    lost = bench.describe(_lost(state, entry))
    return tr("Loses {lost}", lost=listing(lost)) if lost else tr("Loses nothing")


def _picture(state: State, way: Entry) -> tuple[str, Cubes]:
    """Where a dish goes, and the cubes that get there. The Centrifuge is named with the color that it keeps."""
    place, cubes = title(way.args[1]), _PROCESS.arriving(state, way)
    kept = next(iter(cubes)) if way.args[1] == CENTRIFUGE else way.option("keep")
    return tr("{name}: {text}", name=place, text=color_name(kept)) if kept else place, tuple(cubes.items())


def way_choices(state: State, ways: Iterable[Entry], enter: Callable[[Entry], None]) -> list[Choice]:
    """The answers to where a dish goes."""
    choices = []
    for number, way in enumerate(ways):
        label, cubes = _picture(state, way)
        choice = Choice(f"way:{number}", label, partial(enter, way), detail=_consequence(state, way))
        if not _PROCESS.short_of(state, way):
            choice = choice._replace(cubes=cubes, short=title(way.args[1]))
        choices.append(choice)
    return choices


def _useful_ways(state: State, ways: Iterable[Entry]) -> list[Entry]:
    """The ways to process that get a cube somewhere. Those that waste the fewest come first, then the furthest on."""
    useful = (way for way in ways if _PROCESS.arriving(state, way) and not _PROCESS.short_of(state, way))
    return sorted(useful, key=lambda way: (_lost(state, way).total(), way.args[1] not in LINES))


def _process_shortcut(way: Entry, enter: Callable[[Entry], None]) -> Choice:
    """Ways that differ only in the color that they keep are named by it."""
    label, detail = title(way.args[1]), tr("from {dish}", dish=title(way.args[0]))
    if kept := way.option("keep"):
        label, detail = title(kept), title(way.args[1])
    key = ":".join(("process", *way.args, kept))
    return Choice(key, label, partial(enter, way), detail=detail, entries=(way,))


def _closes_a_line(state: State, entry: Entry) -> bool:
    return entry.verb == "characterize" and len(apply(state, entry).lines) < len(state.lines)


def _enter_and_stay(table: Table, entry: Entry) -> None:
    """Make a lab entry, and show the lab again unless the game has gone on to something else."""
    turn = table.state.turn
    table.enter(entry)
    state = table.state
    if not (state.result or table.opened) and state.awaiting == "action" and state.turn == turn:
        table.open(InTheLab(table))


def _back_to_the_lab(table: Table) -> Choice:
    return Choice("cancel", tr("Cancel"), partial(table.open, InTheLab(table)))


class TestingWhere(Asking):
    """The one question of a lab action that needs the map. The lab comes back after it."""

    def go_on(self, entries: list[Entry]) -> None:
        _enter_and_stay(self.table, entries[0])

    def cancel(self) -> Choice:
        return _back_to_the_lab(self.table)


class CuringInTheLab(PickingCureCards):
    """The cards for a cure are chosen with the finished line in view."""

    def prompt(self) -> Prompt:
        prompt, color = super().prompt(), self.entries[0].args[0]
        assert prompt.grid
        prompt.detail = f"{prompt.grid.text} {prompt.detail}".strip()
        prompt.hand, prompt.grid = prompt.grid.choices, None
        finished = [name for name, line in self.state.lines.items() if line.color == color]
        prompt.lab = [
            Choice(f"lab:{place}", title(place), None, value=place, primary=place in finished)
            for place in (*DISHES, *LINES)
        ]
        return prompt

    def cancel(self) -> Choice:
        return _back_to_the_lab(self.table)


class InTheLab(Mode):
    """The lab is shown instead of the map.

    The likeliest ways to process are buttons below it, and a tap on a card of the hand plays it on a line. A player
    may also tap a dish and then where its cubes go, or a line for what it needs next.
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

    @property
    def _hides_hand(self) -> bool:
        return self.state.hides(self.seat) and self.table.peeking != self.seat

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
        curable = set() if self.is_asking else {entry.args[0] for entry in self._cures()}
        if curable:
            targets = {name for name, line in state.lines.items() if line.color in curable}
        for place in (*DISHES, *LINES):
            choice = Choice(f"lab:{place}", title(place), partial(self.tap, place), value=place)
            prompt.lab.append(choice._replace(chosen=place == self.dish, primary=place in targets))
        prompt.hand = self._hand()
        if self.is_asking:
            prompt.buttons = [_back_to_the_lab(table)]
        if self.dish:
            prompt.headline = tr("{dish}: where does it go?", dish=title(self.dish))
            prompt.cards = way_choices(state, ways, self._enter)
            prompt.urgent = any(_PROCESS.short_of(state, way) for way in ways)
        elif self.cards:
            self._ask_for_a_card(prompt)
        else:
            processes = self.uses("process")
            prompt.detail = self._hint(dish=bool(processes))
            prompt.cards = self._shortcuts(processes, _MOST_SHORTCUTS - 1 if curable else _MOST_SHORTCUTS)
            prompt.extras = self._extras(curable, free=free)
            if not (free or state.actions_left):
                prompt.buttons = [each for each in table.unopened_mode.prompt().buttons if each.key == "do:end"]
        return prompt

    def _hint(self, *, dish: bool) -> str:
        if not self._hides_hand and any(self.uses(verb) for verb in CARD_VERBS):
            return tr("Tap a dish or a marked card.") if dish else tr("Tap a marked card.")
        return tr("Tap a dish to move its cubes.") if dish else ""

    def _cures(self) -> list[Entry]:
        return [] if self._hides_hand else list(legal_uses(self.state, VERBS["cure"]))

    def _extras(self, colors: set[str], *, free: bool) -> list[Choice]:
        """`colors` are the diseases that can be cured now."""
        state, table, can_sequence = self.state, self.table, bool(self.uses("sequence"))
        extras = [
            Choice("map", tr("Map"), table.close),
            Choice(
                "verb:sequence",
                say(VERBS["sequence"].caption),
                partial(self._start, "sequence"),
                primary=free and not builder(state) and can_sequence,
                dimmed=not can_sequence,
            ),
        ]
        if colors:
            cure = partial(self._cure, *colors) if len(colors) == 1 else partial(playing.start, table, VERBS["cure"])
            extras.append(Choice("verb:cure", tr("Cure"), cure, primary=True))
        return extras

    def _shortcuts(self, processes: list[Entry], most: int) -> list[Choice]:
        ways = _useful_ways(self.state, processes)[:most]
        choices = []
        for way in sorted(ways, key=lambda way: DISHES.index(way.args[0])):
            (label, cubes), source = _picture(self.state, way), tr("from {dish}", dish=title(way.args[0]))
            choice = _process_shortcut(way, self._enter)
            choices.append(choice._replace(label=label, short=title(way.args[1]), detail=source, cubes=cubes))
        return choices

    def _hand(self) -> list[Choice]:
        """A card that can go on a line bears the icon of its slot there."""
        icons: dict[str, str] = {}
        for use in (*self.cards, *self._card_uses()):
            icons.setdefault(use.args[1], CARD_ICONS[use.verb])
        choices = []
        for choice in playing.hand_choices(self.table, self.seat):
            if choice.value not in CITIES:
                choices.append(choice)
            else:
                icon = icons.get(choice.value, "")
                choices.append(choice._replace(act=partial(self._use, choice.value), use_icon=icon))
        return choices

    def _use(self, card: str) -> None:
        """Play a card, or give the rules' reason why it fits neither the line of its color nor one without a color."""
        if uses := self.uses_of(card):
            self._play(uses)
            return
        state, color = self.state, CITIES[card].color
        verb = "test" if any(line.color == color for line in state.lines.values()) else "characterize"
        for name, line in state.lines.items():
            if line.color == (color if verb == "test" else None):
                judge(state, Entry(verb, (name, card), self.seat))
        raise Declined(tr("No research line takes a {color} card now.", color=color_name(color)))

    def _ask_for_a_card(self, prompt: Prompt) -> None:
        state, verb = self.state, self.cards[0].verb
        ways: dict[object, list[Entry]] = {}
        for entry in self.cards:
            ways.setdefault((entry.args[:2], entry.options), []).append(entry)
        one_card = len(ways) > 1 and len({entry.args[1] for entry in self.cards}) == 1
        for number, entries in enumerate(ways.values()):
            entry = entries[0]
            label = tr(CARD_VERBS[entry.verb]) if one_card else title(entry.args[1])
            detail = tr(_CHARACTERIZING[bool(entry.options), _closes_a_line(state, entry)], line=title(entry.args[0]))
            key = f"use:{number}" if len(ways) > 1 else "confirm"
            act = partial(self._finish, entries)
            prompt.cards.append(Choice(key, label, act, detail=detail, entries=tuple(entries[:1])))
        prompt.headline = tr("Characterize with which card?") if verb == "characterize" else tr("Test with which card?")
        if one_card:
            prompt.headline = tr("Use the {card} card", card=title(self.cards[0].args[1]))
        if any(_closes_a_line(state, entry) for entry in self.cards):
            prompt.detail = tr("Characterizing a color that the other line has closes that line.")
        if len(ways) > _MOST_ANSWERS:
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

    def _cure(self, color: str) -> None:
        if not (entries := [entry for entry in self._cures() if entry.args[0] == color]):
            raise playing.why_not(self.state, VERBS["cure"], color)
        cards = next(position for position, slot in enumerate(VERBS["cure"].form) if slot.many)
        self.table.open(CuringInTheLab(self.table, entries, cards, frozenset()))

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
            if line and self._hides_hand:
                raise Declined(tr("Look at your cards first."))
            if line and line.color and line.tested:
                self._cure(line.color)
            elif line:
                self._start("test" if line.color else "characterize", place)
            else:
                self._start("sequence")
        elif self.uses("process", place):
            table.open(InTheLab(table, place))
        else:
            judge(state, Entry("process", (place, bench.ARROWS[place][0]), self.seat))

    def tap_city(self, city: str) -> None:
        self.table.close()

    def _card_uses(self) -> list[Entry]:
        return [use for verb in CARD_VERBS for use in self.uses(verb)]

    def uses_of(self, card: str) -> list[Entry]:
        """The ways to play this card on a line. Those of the open question come before any others."""
        asked = [use for use in self.cards if use.args[1] == card]
        return asked or [use for use in self._card_uses() if use.args[1] == card]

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
        warnings = {}
        for where, act in acts.items():
            label, detail = tr("Discard it"), ""
            if where in state.lines:
                label = tr("Swap line {number}", number=LINES.index(where) + 1)
                detail, warnings[where] = _swap_loss(state, entries[where])
            elif where in LINES:
                label = tr("Open line {number}", number=LINES.index(where) + 1)
            prompt.cards.append(Choice(f"pick:{where}", label, act, detail=detail))
        for place in (*DISHES, *LINES):
            choice = Choice(f"lab:{place}", title(place), acts.get(place), value=place, primary=place in acts)
            prompt.lab.append(choice._replace(detail=warnings.get(place, "")))
        if state.board:
            hand = playing.hand_choices(self.table, step.seat)
            prompt.hand = [each._replace(act=None) if each.kind == "card" else each for each in hand]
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
