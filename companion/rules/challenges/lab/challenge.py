"""How the lab changes the rest of the game, and corrections of its lines."""

from collections import Counter
from collections.abc import Iterable
from typing import ClassVar

from companion.rules.board import cubes
from companion.rules.challenges.lab import lines
from companion.rules.corrections.correction import Correction
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import CubesRemoved, Ending, EndReason, SampleTaken
from companion.rules.model.lab import LINES, SAMPLES, Lab, ResearchLine
from companion.rules.model.message import N_, Listing, Message, Phrase
from companion.rules.model.price import Price
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import Challenge, State, forbid
from companion.rules.model.terms import ColorName, LabPlace, Title, Titles
from companion.rules.play.setup import Starting

CURE_CARDS = 3


def _line_for(state: State, color: str) -> str | None:
    return next((name for name, line in state.lines.items() if line.color == color), None)


class LabChallenge(Challenge):
    id = lines.CHALLENGE
    box = "lab"
    text = N_("Cures are made in the lab from treated cubes, and then take 3 cards instead of 5.")
    bars = ("field-operative",)
    excludes: ClassVar = {"team": N_("The Lab challenge combines with everything but the team game.")}
    adds_options: ClassVar = {
        "treat": Slot("sample dish", N_("Keep a sample?"), "dish", optional=True, absent=N_("No sample"))
    }

    def setup_notes(self, state: State) -> list[tuple[str, Phrase]]:
        return [
            ("", Message("Set out the lab board with its 5 dishes, and use the vials as cure markers.")),
            ("sequence", Message("Shuffle the Sequence cards into a face-down deck.")),
        ]

    def on_new_game(self, state: State) -> None:
        state.lab = Lab()
        state.steps.insert(state.steps.index(Starting()) + 1, lines.FirstRevealing(LINES[0]))

    def alters(self, state: State, verb: str) -> bool:
        return verb in ("treat", "cure")

    def vary(self, state: State, entry: Entry) -> Iterable[Entry]:
        return [entry.with_option("dish", dish) for dish in SAMPLES] if entry.verb == "treat" else ()

    def check_entry(self, state: State, entry: Entry) -> None:
        if entry.verb == "cure" and not state.is_cured(color := entry.args[0]):
            name = _line_for(state, color)
            if not name:
                forbid(
                    state,
                    "cure-needs-line",
                    Message(
                        "In the lab, a cure needs a complete research line, and none is for {color}.",
                        color=ColorName(color),
                    ),
                )
            elif missing := lines.needs(state, name):
                forbid(
                    state,
                    "line-incomplete",
                    Message("{line} still needs {needs}.", line=Title(name), needs=Listing(missing)),
                )

    def after_entry(self, state: State, entry: Entry) -> None:
        if dish := entry.option("dish"):
            cubes.shift(state, dish, entry.args[0], 1)
            for number, each in enumerate(state.happenings):
                if isinstance(each, CubesRemoved):
                    state.happenings[number] = SampleTaken(each.city, each.color, each.cubes, dish=dish)
                    break

    def price_cure(self, state: State, entry: Entry, price: Price) -> None:
        price.base, price.in_lab = CURE_CARDS, True

    def on_cure(self, state: State, entry: Entry) -> None:
        if name := _line_for(state, entry.args[0]):
            lines.close(state, name)
            state.push(lines.Revealing(name))

    def on_sabotage(self, state: State) -> None:
        state.push(lines.Closing())

    def wins_without_cards(self, state: State) -> Ending | None:
        absent = [color for color in state.diseases if color not in state.appeared and not state.is_cured(color)]
        if absent and all(state.is_cured(color) or color in absent for color in state.diseases):
            return Ending(EndReason.NEVER_APPEARED, colors=tuple(absent))
        return None


class SetSequence(Correction):
    name = "set sequence"
    label = N_("A Sequence card")
    challenge = LabChallenge.id
    amid_cards = False
    slots = (
        Slot("line", N_("On which line?")),
        Slot("sequence", N_("Which card is there?"), optional=True, absent=N_("None")),
    )

    def correct(self, state: State, /, *args: str) -> Phrase:
        name, *cards = args
        for other, line in list(state.lines.items()):
            is_emptied = other == name and not cards
            loses_its_card = other != name and line.sequence in cards
            if is_emptied or loses_its_card:
                del state.lines[other]
                lines.refill(state, other, Counter())
                state.player_discard += line.cards
        for card in cards:
            state.lines[name] = state.lines.get(name, ResearchLine(card))._replace(sequence=card)
            lines.lab_of(state).take_from_discard(card)
        return Message("the Sequence card on {line} is {cards}", line=LabPlace(name), cards=Titles(cards))


class SetResearch(Correction):
    name = "set research"
    label = N_("A line's progress")
    challenge = LabChallenge.id
    amid_cards = False
    slots = (
        Slot("line", N_("Which line?")),
        Slot("color", N_("Which vial is on it?"), optional=True, absent=N_("None")),
        Slot("test", N_("Has it been tested?"), optional=True, absent=N_("Not yet")),
    )

    def check(self, state: State, entry: Entry) -> None:
        lines.line_at(state, entry.args[0])
        if entry.args[1:] and _line_for(state, entry.args[1]) not in (None, entry.args[0]):
            raise Refusal(
                "vial-on-other-line", Message("The {color} vial is on the other line.", color=ColorName(entry.args[1]))
            )

    def correct(self, state: State, /, *args: str) -> Phrase:
        name, *progress = args
        line = state.lines[name]
        state.player_discard += line.cards[len(progress) :]
        state.lines[name] = ResearchLine(
            line.sequence, args[1] if progress else None, len(progress) > 1, line.cards[: len(progress)]
        )
        if not progress:
            return Message("{line} is not characterized", line=LabPlace(name))
        color = progress[0]
        if len(progress) > 1:
            return Message("{line} is {color} and tested", line=LabPlace(name), color=ColorName(color))
        return Message("{line} is {color}", line=LabPlace(name), color=ColorName(color))
