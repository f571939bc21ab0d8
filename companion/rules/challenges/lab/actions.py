"""The four lab actions, and when one is free."""

from collections import Counter
from collections.abc import Iterable

from companion.rules.actions.cure import at_station, need_station
from companion.rules.board import cubes
from companion.rules.challenges.lab import bench, lines
from companion.rules.model.cities import CITIES, PURPLE
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Ending, EndReason, Kind
from companion.rules.model.lab import CENTRIFUGE, GROWTH, LINES
from companion.rules.model.message import N_, ByDeck, Listing, Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.seats import BT
from companion.rules.model.slot import Slot
from companion.rules.model.state import State, forbid
from companion.rules.model.terms import ColorName, ColorNames, LabPlace, Title
from companion.rules.play.hands import need_city_card, take_played_card
from companion.rules.play.verb import Action, Moment, check_event_moment


def builder(state: State) -> str:
    """Return the seat that has just placed a station, if any. It has a free lab action, anywhere and in any turn."""
    previous = state.previous
    if previous and previous.verb in ("build", "event government-grant") and state.step.allows_events():
        return previous.seat
    return ""


class LabAction(Action):
    challenge = lines.CHALLENGE
    for_cdc = True

    def _mark(self, state: State, seat: str) -> str:
        return f"free lab action of the {state.role_name(seat)}"

    def _role_pays(self, state: State, seat: str) -> bool:
        role = state.roles.get(seat)
        return bool(role and self.name in role.free_lab_actions) and self._mark(state, seat) not in state.marks

    def cost(self, state: State, entry: Entry) -> int:
        return 0 if not state.board or builder(state) == entry.seat or self._role_pays(state, entry.seat) else 1

    def may_come(self, moment: Moment) -> bool:
        return moment.turn != BT

    def seats(self, state: State) -> Iterable[str]:
        if not state.lab:
            return ()
        if not state.board:
            return [state.turn] if state.turn in state.hands and self.in_game(state) else ()
        seats, turn = [seat] if (seat := builder(state)) else [], state.turn
        if state.steps[-1].awaits != "action" or turn not in state.hands or turn == seat:
            return seats
        if state.overruling or (at_station(state, turn) and (state.actions_left or self._role_pays(state, turn))):
            seats.append(turn)
        return seats

    def check_moment(self, state: State, entry: Entry) -> None:
        if not state.board:
            check_event_moment(state)
        elif builder(state) != entry.seat:
            super().check_moment(state, entry)
            need_station(state, entry.seat, Message("A lab action"))

    def enact(self, state: State, entry: Entry) -> None:
        by_role = builder(state) != entry.seat and self._role_pays(state, entry.seat)
        super().enact(state, entry)
        if by_role:
            state.marks |= {self._mark(state, entry.seat)}


def _play_on_line(state: State, entry: Entry) -> None:
    name, card = entry.args[:2]
    take_played_card(state, card)
    state.lines[name] = state.lines[name]._replace(cards=(*state.lines[name].cards, card))


def check_uncharacterized(state: State, name: str) -> None:
    line = lines.line_at(state, name)
    if line.color:
        raise Refusal(
            "already-characterized",
            Message("{line} is already characterized as {color}.", line=Title(name), color=ColorName(line.color)),
        )


def check_vial(state: State, name: str, color: str) -> None:
    vials = bench.vials(state, state.lines[name].sequence)
    if state.is_cured(color):
        raise Refusal("already-cured", Message("{color} is already cured.", color=Title(color)))
    if color not in vials:
        raise Refusal(
            "characterize-vials",
            Message(
                "The Sequence card on {line} is for {colors}, not {color}.",
                line=LabPlace(name),
                colors=ColorNames(vials, "or"),
                color=ColorName(color),
            ),
        )


def characterize(state: State, name: str, color: str) -> None:
    for other in [other for other, line in state.lines.items() if line.color == color]:
        lines.close(state, other)
    state.lines[name] = state.lines[name]._replace(color=color)


def check_testable(state: State, name: str) -> str:
    """Refuse a line that cannot be tested now, and return the color of one that can."""
    line = lines.line_at(state, name)
    if not line.color or not state.colors_at(name):
        raise Refusal(
            "line-not-ready",
            Message("A test needs a characterized line with a cube on it; {line} is not ready.", line=LabPlace(name)),
        )
    if line.tested:
        raise Refusal("already-tested", Message("{line} has already been tested.", line=Title(name)))
    return line.color


class Characterize(LabAction):
    name = "characterize"
    exact = True
    label = N_("Characterize")
    hint = N_("Play a city card on a research line to set its color.")
    slots = (
        Slot("line", N_("Characterize which line?")),
        Slot("card", N_("With which card?")),
        Slot("color", N_("As which disease?"), key="as", optional=True, absent=N_("The card's color")),
    )

    def color(self, entry: Entry) -> str:
        return entry.option("as") or CITIES[entry.args[1]].color

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        found = []
        for name, line in state.lines.items():
            if line.color:
                continue
            colors = [color for color in bench.vials(state, line.sequence) if state.diseases.get(color) == "active"]
            for card in state.city_cards(seat):
                if CITIES[card].color in colors:
                    found.append(self.entry(seat, name, card))
                if PURPLE in colors and (state.overruling or state.cubes_at(card, PURPLE)):
                    found.append(self.entry(seat, name, card).with_option("as", PURPLE))
        return found

    def check(self, state: State, entry: Entry) -> None:
        name, card = entry.args
        check_uncharacterized(state, name)
        need_city_card(state, entry.seat, card, Message("Characterizing"))
        color = self.color(entry)
        if color == PURPLE and not state.cubes_at(card, PURPLE):
            forbid(
                state,
                "characterize-purple-city",
                Message(
                    "Purple is characterized with a city that has a purple cube; {card} has none.", card=Title(card)
                ),
            )
        if color not in (PURPLE, CITIES[card].color):
            raise Refusal(
                "characterize-card-color",
                Message(
                    "The {card} card characterizes {card_color}, not {color}.",
                    card=Title(card),
                    card_color=ColorName(CITIES[card].color),
                    color=ColorName(color),
                ),
            )
        check_vial(state, name, color)

    def perform(self, state: State, entry: Entry) -> None:
        (name, card), color = entry.args, self.color(entry)
        state.note(
            Kind.CHORE,
            ByDeck(
                "player",
                Message(
                    "Put {card} and the {color} vial on {line}.",
                    card=Title(card),
                    color=ColorName(color),
                    line=LabPlace(name),
                ),
                Message(
                    "{card} is spent: put the {color} vial on {line}.",
                    card=Title(card),
                    color=ColorName(color),
                    line=LabPlace(name),
                ),
            ),
            color,
        )
        characterize(state, name, color)
        _play_on_line(state, entry)


class Process(LabAction):
    name = "process"
    needs_board = False
    label = N_("Process a Sample")
    hint = N_("Empty a dish into a place that its arrows lead to.")
    slots = (
        Slot("dish", N_("Process which dish?")),
        Slot("lab place", N_("Move its cubes where?")),
        Slot("color", N_("Keep which color?"), key="keep", optional=True, absent=N_("Any")),
    )

    def arriving(self, state: State, entry: Entry) -> Counter[str]:
        source, target = entry.args
        moved = bench.contents(state, source)
        if target not in LINES:
            return bench.arriving(moved, target, entry.option("keep") or next(iter(moved)))
        spots = bench.wanted(state, state.lines[target].sequence, state.lines[target].color)
        return bench.fitting(state, spots, bench.contents(state, target), moved, entry.option("keep"))

    def short_of(self, state: State, entry: Entry) -> list[str]:
        """Return the colors that cannot be doubled, because the supply is too small."""
        moved = bench.contents(state, entry.args[0]) if entry.args[1] == GROWTH and state.board else Counter()
        return [color for color, number in moved.items() if number > state.supply[color]]

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        for source, targets in bench.ARROWS.items():
            colors = state.colors_at(source)
            for target in targets if colors else ():
                if target in LINES and target not in state.lines:
                    continue
                entry = self.entry(seat, source, target)
                ways = [entry.with_option("keep", color) for color in colors if target in (CENTRIFUGE, *LINES)]
                different = {frozenset(self.arriving(state, way).items()): way for way in ways}
                yield from different.values() if len(different) > 1 else [entry]

    def check(self, state: State, entry: Entry) -> None:
        (source, target), keep, colors = entry.args, entry.option("keep"), state.colors_at(entry.args[0])
        if target not in bench.ARROWS[source]:
            targets = Listing(map(LabPlace, bench.ARROWS[source]), "or")
            raise Refusal(
                "process-arrows",
                Message("The arrows from {dish} lead to {targets}.", dish=LabPlace(source), targets=targets),
            )
        if not colors:
            raise Refusal("dish-empty", Message("{dish} is empty.", dish=Title(source)))
        if target in LINES and not lines.line_at(state, target).color:
            raise Refusal(
                "line-not-characterized",
                Message("{line} takes no cubes until it is characterized.", line=Title(target)),
            )
        if keep and (keep not in colors or target not in (CENTRIFUGE, *LINES)):
            raise Refusal(
                "process-no-choice", Message("This step offers no choice of keeping {color}.", color=ColorName(keep))
            )
        if target == CENTRIFUGE and len(colors) > 1 and not keep:
            raise Refusal(
                "centrifuge-one-color",
                Message("The centrifuge keeps one color: say {colors}.", colors=ColorNames(colors, "or")),
            )

    def perform(self, state: State, entry: Entry) -> None:
        source, target = entry.args
        for color in self.short_of(state, entry):
            state.end("loss", Ending(EndReason.NO_CUBES_TO_GROW, colors=(color,)))
        gained = self.arriving(state, entry)
        lines.refill(state, source, Counter())
        lines.refill(state, target, bench.contents(state, target) + gained)
        if added := bench.describe(gained):
            state.note(
                Kind.CHORE,
                Message(
                    "Empty {dish}; put {cubes} on {place}.",
                    dish=LabPlace(source),
                    cubes=Listing(added),
                    place=LabPlace(target),
                ),
            )
        else:
            state.note(Kind.CHORE, Message("Empty {dish}; no cube fits.", dish=LabPlace(source)))


class TestCure(LabAction):
    name = "test"
    label = N_("Test a Cure")
    hint = N_("Play a card of a line's color on it, and take a cube off any city.")
    slots = (
        Slot("line", N_("Test which line?")),
        Slot("card", N_("With which card?")),
        Slot("city", N_("Take a cube from where?"), optional=True),
    )

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        found = []
        for name, line in state.lines.items():
            if not line.color or line.tested or not state.colors_at(name):
                continue
            for card in state.city_cards(seat):
                if state.overruling or line.color in (PURPLE, CITIES[card].color):
                    entry = self.entry(seat, name, card)
                    found += [entry.with_args(city) for city in state.infected(line.color)] or [entry]
        return found

    def check(self, state: State, entry: Entry) -> None:
        name, card = entry.args[:2]
        color = check_testable(state, name)
        need_city_card(state, entry.seat, card, Message("A test"))
        if color not in (PURPLE, CITIES[card].color):
            forbid(
                state,
                "test-card-color",
                Message(
                    "Testing {color} takes a {color} card; {card} is not one.",
                    color=ColorName(color),
                    card=Title(card),
                ),
            )
        strict = any(challenge.tests_need_purple for challenge in state.challenges)
        if color == PURPLE and strict and not state.cubes_at(card, PURPLE):
            forbid(
                state,
                "test-purple-city",
                Message(
                    "In this challenge purple is tested with a city that has purple; {card} has none.", card=Title(card)
                ),
            )
        if entry.args[2:]:
            cubes.need_cube(state, entry.args[2], color)
        elif state.infected(color):
            raise Refusal(
                "test-takes-cube",
                Message("A test takes a {color} cube off the map: say from which city.", color=ColorName(color)),
            )

    def perform(self, state: State, entry: Entry) -> None:
        name, card = entry.args[:2]
        line = state.lines[name] = state.lines[name]._replace(tested=True)
        _play_on_line(state, entry)
        state.note(
            Kind.CHORE,
            ByDeck(
                "player",
                Message("Put {card} on the test space of {line}.", card=Title(card), line=LabPlace(name)),
                Message("{line} is tested with {card}.", card=Title(card), line=LabPlace(name)),
            ),
        )
        for city in entry.args[2:]:
            cubes.remove(state, city, line.color or "", 1)


class SequenceDisease(LabAction):
    name = "sequence"
    exact = True
    needs_board = False
    label = N_("Sequence")
    hint = N_("Turn up a Sequence card, to open a line, swap it in or discard it.")

    def perform(self, state: State, entry: Entry) -> None:
        state.note(Kind.ACTION, Message("{player} sequenced a disease.", player=state.player(entry.seat)))
        state.push(lines.Revealing(seat=entry.seat))
