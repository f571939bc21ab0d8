"""Research lines and the Sequence deck."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from companion.rules import cubes
from companion.rules.challenges.lab import bench
from companion.rules.entry import Entry, Refusal
from companion.rules.form import Slot
from companion.rules.lab import LINES, SEQUENCES, Line
from companion.rules.language import later, tr
from companion.rules.state import State, Step, forbid
from companion.rules.verb import ShowsCards, Verb, not_now
from companion.rules.words import lab_place, listing, title, titles

CHALLENGE = "lab"


def line_at(state: State, name: str) -> Line:
    if name not in state.lines:
        raise Refusal(tr("{line} has no Sequence card; Sequence a Disease can open it.", line=title(name)))
    return state.lines[name]


def empty_spots(state: State, name: str) -> Counter[str]:
    line = state.lines[name]
    return bench.empty_spots(state, bench.wanted(state, line.sequence, line.color), bench.contents(state, name))


def needs(state: State, name: str) -> list[str]:
    """What stands between a line and its cure."""
    line = state.lines[name]
    spots = Counter(
        bench.ANY if bench.is_wild(state, color) else color for color in empty_spots(state, name).elements()
    )
    return [tr("characterizing")] * (not line.color) + bench.describe(spots) + [tr("a test")] * (not line.tested)


def refill(state: State, place: str, kept: Counter[str]) -> None:
    """Make a place hold these cubes, from and to the supply."""
    for color in state.diseases:
        cubes.shift(state, place, color, kept[color] - state.cubes_at(place, color))


def close(state: State, name: str) -> None:
    line = state.lines.pop(name)
    refill(state, name, Counter())
    state.player_discard += line.cards
    state.sequence_discard += (line.sequence,)
    sentences = [tr("Clear {line}: its Sequence card is discarded and its cubes go back.", line=lab_place(name))]
    if line.cards:
        sentences.append(tr("Discard {cards}.", cards=titles(line.cards)))
    state.say("chore", " ".join(sentences))


def sequence_deck(state: State) -> list[str]:
    seen = {*state.sequence_discard, *(line.sequence for line in state.lines.values())}
    return [card for card in SEQUENCES if card not in seen]


@dataclass(frozen=True)
class Revealing(Step):
    line: str = ""
    """Where the card goes. Left empty, `seat` chooses."""
    seat: str = ""
    awaits = "reveal"

    def run(self, state: State) -> bool:
        if not sequence_deck(state):
            state.sequence_discard = ()
            state.sequence_shuffles += 1
            state.say("chore", tr("Shuffle the discarded Sequence cards into a new deck."))
        return False

    def prompt(self, state: State) -> str:
        return tr("Turn up the top Sequence card")

    def allows_events(self) -> bool:
        return bool(self.line) and not self.in_setup


class FirstRevealing(Revealing):
    in_setup = True


@dataclass(frozen=True)
class Placing(Step):
    card: str
    seat: str
    awaits = "place"

    def prompt(self, state: State) -> str:
        return tr("Place or discard the {card} card", card=title(self.card))


def face_up(state: State) -> list[str]:
    """The Sequence cards on the lines, and one that is waiting for a place."""
    return [line.sequence for line in state.lines.values()] + [s.card for s in state.steps if isinstance(s, Placing)]


class Reveal(ShowsCards):
    name = "reveal"
    challenge = CHALLENGE
    incidental = True
    deck = "sequence"
    slots = (Slot("sequence"),)

    def unseen(self, state: State) -> Iterable[str]:
        return SEQUENCES if state.overruling else sequence_deck(state)

    def check_cards(self, state: State, cards: tuple[str, ...]) -> None:
        if cards[0] not in sequence_deck(state):
            forbid(state, tr("{card} is not in the Sequence deck.", card=title(cards[0])))

    def perform(self, state: State, entry: Entry) -> None:
        step, card = state.steps.pop(), entry.args[0]
        assert isinstance(step, Revealing)
        state.sequence_discard = tuple(other for other in state.sequence_discard if other != card)
        for name, line in state.lines.items():
            if line.sequence == card:
                state.say("chore", tr("Another card must lie on {line}: correct that line.", line=lab_place(name)))
        if step.line:
            state.lines[step.line] = Line(card)
            state.say("chore", tr("Put the {card} card on {line}.", card=title(card), line=lab_place(step.line)))
        else:
            state.say("card", tr("Sequence card: {card}.", card=title(card)))
            state.push(Placing(card, step.seat))


class Place(Verb):
    name = "place"
    challenge = CHALLENGE
    seated = True
    for_cdc = True
    slots = (Slot("placing"),)

    def seats(self, state: State) -> Iterable[str]:
        return [state.step.seat] if isinstance(state.step, Placing) else ()

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return (self.entry(seat, where) for where in (*LINES, "discard"))

    def check(self, state: State, entry: Entry) -> None:
        if entry.seat not in self.seats(state):
            raise not_now(state)
        if Revealing(entry.args[0]) in state.steps:
            raise Refusal(tr("{line} is about to get the card that follows its cure.", line=title(entry.args[0])))
        if entry.args[0] in set(LINES) - set(state.lines) and len(state.stations) <= len(state.lines):
            forbid(state, tr("Another research line needs another research station on the map."))

    def perform(self, state: State, entry: Entry) -> None:
        step, name = state.steps.pop(), entry.args[0]
        assert isinstance(step, Placing)
        old = state.lines.get(name)
        if name not in LINES:
            state.sequence_discard += (step.card,)
            state.say("chore", tr("Discard the {card} card.", card=title(step.card)))
        elif old and old.color in bench.sequence(state, step.card).vials:
            state.lines[name] = old._replace(sequence=step.card)
            state.sequence_discard += (old.sequence,)
            kept = bench.fitting(
                state, bench.wanted(state, step.card, old.color), Counter(), bench.contents(state, name)
            )
            refill(state, name, kept)
            state.say(
                "chore",
                tr(
                    "Swap in the {card} card. Cubes that stay on it: {cubes}.",
                    card=title(step.card),
                    cubes=listing(bench.describe(kept)),
                ),
            )
        else:
            if old:
                close(state, name)
            state.lines[name] = Line(step.card)
            state.say("chore", tr("Put the {card} card on {line}.", card=title(step.card), line=lab_place(name)))


class Closing(Step):
    awaits = "close"
    no_events = later("No event is played in the Bio-Terrorist's turn.")

    def run(self, state: State) -> bool:
        if len(state.stations) < len(state.lines):
            return False
        state.steps.pop()
        return True

    def prompt(self, state: State) -> str:
        return tr("The Bio-Terrorist closes a research line")


class Close(Verb):
    name = "bt close"
    label = later("Close a line")
    challenge = "bio-terrorist"
    secret = True
    awaited = "close"
    slots = (Slot("line", later("Close which research line?")),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return (self.entry("", name) for name in state.lines)

    def check(self, state: State, entry: Entry) -> None:
        line_at(state, entry.args[0])

    def perform(self, state: State, entry: Entry) -> None:
        close(state, entry.args[0])
