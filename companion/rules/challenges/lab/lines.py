"""Research lines and the Sequence deck."""

from collections import Counter
from collections.abc import Iterable

from companion.rules.board import cubes
from companion.rules.challenges.lab import bench
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.lab import LINES, SEQUENCES, Lab, ResearchLine
from companion.rules.model.message import N_, ByDeck, Joined, Listing, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import State, Step, forbid
from companion.rules.model.terms import LabPlace, Title, Titles
from companion.rules.play.verb import ShowsCards, Verb, not_now

CHALLENGE = "lab"


def lab_of(state: State) -> Lab:
    if not state.lab:
        raise Refusal("no-lab", Message("This game has no lab."))
    return state.lab


def line_at(state: State, name: str) -> ResearchLine:
    if name not in state.lines:
        raise Refusal(
            "line-not-open", Message("{line} has no Sequence card; Sequence a Disease can open it.", line=Title(name))
        )
    return state.lines[name]


def has_room_for_a_line(state: State) -> bool:
    """Each line needs a station. Without a board, the players see to that."""
    return not state.board or len(state.stations) > len(state.lines)


def empty_spots(state: State, name: str) -> Counter[str]:
    line = state.lines[name]
    return bench.empty_spots(state, bench.wanted(state, line.sequence, line.color), bench.contents(state, name))


def needs(state: State, name: str) -> list[Phrase]:
    """List what a research line still needs before its cure."""
    line = state.lines[name]
    spots = Counter(
        bench.ANY if bench.is_wild(state, color) else color for color in empty_spots(state, name).elements()
    )
    missing = bench.describe(spots)
    if not line.color:
        missing.insert(0, Message("characterizing"))
    if not line.tested:
        missing.append(Message("a test"))
    return missing


def refill(state: State, place: str, kept: Counter[str]) -> None:
    """Make a place hold these cubes, from and to the supply."""
    for color in state.diseases:
        cubes.shift(state, place, color, kept[color] - state.cubes_at(place, color))


def close(state: State, name: str) -> None:
    line = state.lines.pop(name)
    refill(state, name, Counter())
    state.player_discard += line.cards
    lab_of(state).sequence_discard += (line.sequence,)
    text: Phrase = Message("Clear {line}: its Sequence card is discarded and its cubes go back.", line=LabPlace(name))
    if line.cards:
        text = ByDeck("player", Joined((text, Message("Discard {cards}.", cards=Titles(line.cards)))), text)
    state.note(Kind.CHORE, text)


def sequence_deck(state: State) -> list[str]:
    seen = {*lab_of(state).sequence_discard, *(line.sequence for line in state.lines.values())}
    return [card for card in SEQUENCES if card not in seen]


class Revealing(Step, frozen=True):
    line: str = ""
    """The line that gets the card. If it is empty, `seat` chooses."""
    seat: str = ""
    awaits = "reveal"

    def run(self, state: State) -> bool:
        if not sequence_deck(state):
            lab_of(state).sequence_discard = ()
            lab_of(state).sequence_shuffles += 1
            state.note(
                Kind.CHORE,
                ByDeck(
                    "sequence",
                    Message("Shuffle the discarded Sequence cards into a new deck."),
                    Message("The app has shuffled the discarded Sequence cards into a new deck."),
                ),
            )
        return False

    def prompt(self, state: State) -> Phrase:
        return Message("Turn up the top Sequence card")

    def allows_events(self) -> bool:
        return bool(self.line) and not self.in_setup


class FirstRevealing(Revealing, frozen=True):
    in_setup = True


class Placing(Step, frozen=True):
    card: str
    seat: str
    awaits = "place"

    def prompt(self, state: State) -> Phrase:
        return Message("Place or discard the {card} card", card=Title(self.card))


def face_up(state: State) -> list[str]:
    """Return the Sequence cards on the lines, and one that is waiting for a place."""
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
            forbid(state, "not-in-sequence-deck", Message("{card} is not in the Sequence deck.", card=Title(cards[0])))

    def perform(self, state: State, entry: Entry) -> None:
        step, card = state.steps.pop(), entry.args[0]
        assert isinstance(step, Revealing)
        lab_of(state).take_from_discard(card)
        for name, line in state.lines.items():
            if line.sequence == card:
                state.note(
                    Kind.CHORE, Message("Another card must lie on {line}: correct that line.", line=LabPlace(name))
                )
        if step.line:
            state.lines[step.line] = ResearchLine(card)
            state.note(
                Kind.CHORE,
                ByDeck(
                    "sequence",
                    Message("Put the {card} card on {line}.", card=Title(card), line=LabPlace(step.line)),
                    Message("{line} has the Sequence card {card}.", card=Title(card), line=LabPlace(step.line)),
                ),
            )
        else:
            state.note(Kind.CARD, Message("Sequence card: {card}.", card=Title(card)))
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
            raise Refusal(
                "line-awaits-card",
                Message("{line} is about to get the card that follows its cure.", line=Title(entry.args[0])),
            )
        if entry.args[0] in set(LINES) - set(state.lines) and not has_room_for_a_line(state):
            forbid(
                state, "line-needs-station", Message("Another research line needs another research station on the map.")
            )

    def perform(self, state: State, entry: Entry) -> None:
        step, name = state.steps.pop(), entry.args[0]
        assert isinstance(step, Placing)
        old = state.lines.get(name)
        if name not in LINES:
            lab_of(state).sequence_discard += (step.card,)
            state.note(
                Kind.CHORE,
                ByDeck(
                    "sequence",
                    Message("Discard the {card} card.", card=Title(step.card)),
                    Message("The {card} card is discarded.", card=Title(step.card)),
                ),
            )
        elif old and old.color in bench.sequence(state, step.card).vials:
            state.lines[name] = old._replace(sequence=step.card)
            lab_of(state).sequence_discard += (old.sequence,)
            kept = bench.fitting(
                state, bench.wanted(state, step.card, old.color), Counter(), bench.contents(state, name)
            )
            refill(state, name, kept)
            state.note(
                Kind.CHORE,
                Message(
                    "Swap in the {card} card. Cubes that stay on it: {cubes}.",
                    card=Title(step.card),
                    cubes=Listing(bench.describe(kept)),
                ),
            )
        else:
            if old:
                close(state, name)
            state.lines[name] = ResearchLine(step.card)
            state.note(
                Kind.CHORE,
                ByDeck(
                    "sequence",
                    Message("Put the {card} card on {line}.", card=Title(step.card), line=LabPlace(name)),
                    Message("{line} has the Sequence card {card}.", card=Title(step.card), line=LabPlace(name)),
                ),
            )


class Closing(Step, frozen=True):
    awaits = "close"
    no_events = N_("No event is played in the Bio-Terrorist's turn.")

    def run(self, state: State) -> bool:
        if len(state.stations) < len(state.lines):
            return False
        state.steps.pop()
        return True

    def prompt(self, state: State) -> Phrase:
        return Message("The Bio-Terrorist closes a research line")


class Close(Verb):
    name = "bt close"
    label = N_("Close a line")
    challenge = "bio-terrorist"
    secret = True
    awaited = "close"
    slots = (Slot("line", N_("Close which research line?"), optional=True),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return [*(self.entry("", name) for name in state.lines), self.entry("")]

    def check(self, state: State, entry: Entry) -> None:
        if entry.args:
            line_at(state, entry.args[0])
        elif state.board:
            raise Refusal(
                "line-must-close", Message("There are fewer stations than research lines, so one must close.")
            )

    def perform(self, state: State, entry: Entry) -> None:
        if entry.args:
            close(state, entry.args[0])
        if not state.board:
            # The app cannot count the stations, so he is asked once, and may close no line.
            state.steps.pop()
