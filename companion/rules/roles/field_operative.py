from collections.abc import Iterable
from typing import ClassVar

from companion.rules.board import cubes
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Message, Plural
from companion.rules.model.price import Price
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import Role, State
from companion.rules.model.terms import ColorName
from companion.rules.play.verb import Action, Moment, Verb, check_event_moment

SAMPLES = 3
CARDS_SAVED = 2


class FieldOperative(Role):
    id = "field-operative"
    box = "brink"
    text = N_(
        "Once a turn, for an action, keep a cube from your city as a sample. "
        "In a cure, 3 samples of its color stand for 2 cards. You may return samples whenever an event could be played."
    )
    keeps_samples = True
    adds_options: ClassVar = {
        "cure": Slot("number", N_("Use samples?"), key="samples", optional=True, absent=N_("No samples"), early=True)
    }

    def alters(self, state: State, verb: str) -> bool:
        return verb == "cure"

    def vary(self, state: State, entry: Entry) -> Iterable[Entry]:
        if entry.verb == "cure" and entry.seat == self.seat and state.cubes_at(self.seat, entry.args[0]) >= SAMPLES:
            yield entry.with_option("samples", str(SAMPLES))

    def check_entry(self, state: State, entry: Entry) -> None:
        if entry.verb == "cure" and entry.option("samples"):
            color, held = entry.args[0], state.cubes_at(entry.seat, entry.args[0])
            if entry.seat != self.seat:
                raise Refusal("samples-own-cure", Message("Only the Field Operative's own cure can use samples."))
            if int(entry.option("samples")) != SAMPLES:
                raise Refusal(
                    "samples-exact-number",
                    Message(
                        "A cure uses exactly {n} samples, which stand for {cards} cards.", n=SAMPLES, cards=CARDS_SAVED
                    ),
                )
            if held < SAMPLES:
                raise Refusal(
                    "too-few-samples",
                    Message(
                        "That takes {n} {color} samples; {player} has {held}.",
                        n=SAMPLES,
                        color=ColorName(color),
                        player=state.player(self.seat),
                        held=held,
                    ),
                )

    def price_cure(self, state: State, entry: Entry, price: Price) -> None:
        if entry.option("samples"):
            price.changes.append((-CARDS_SAVED, Message("{n} samples", n=SAMPLES)))

    def on_cure(self, state: State, entry: Entry) -> None:
        if entry.option("samples"):
            release(state, self.seat, entry.args[0], SAMPLES)

    def on_retire(self, state: State) -> None:
        for color in state.colors_at(self.seat):
            release(state, self.seat, color, state.cubes_at(self.seat, color))


def release(state: State, seat: str, color: str, samples: int) -> None:
    cubes.shift(state, seat, color, -samples)
    state.note(
        Kind.CHORE,
        Plural(
            "Return {n} {color} sample to the supply.",
            "Return {n} {color} samples to the supply.",
            samples,
            color=ColorName(color),
        ),
        color,
    )


class Sample(Action):
    name = "sample"
    exact = True
    label = N_("Take a sample")
    hint = N_("Once a turn, keep one of your city's cubes for a cure.")
    role = FieldOperative.id
    once_a_turn = True
    slots = (Slot("color", N_("Sample which color?")),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return [self.entry(seat, color) for color in state.colors_at(state.pawns[seat])]

    def check(self, state: State, entry: Entry) -> None:
        cubes.need_cube(state, state.pawns[entry.seat], entry.args[0])

    def perform(self, state: State, entry: Entry) -> None:
        color = entry.args[0]
        state.note(
            Kind.ACTION,
            Message("{player} took a {color} sample.", player=state.player(entry.seat), color=ColorName(color)),
        )
        cubes.remove(state, state.pawns[entry.seat], color, 1, Message("onto the role card"))
        cubes.shift(state, entry.seat, color, 1)


class Release(Verb):
    name = "release"
    needs_board = True
    exact = True
    label = N_("Return a sample")
    hint = N_("Put one of the Field Operative's samples back in the supply.")
    seated = True
    slots = (Slot("color", N_("Return which sample?")),)

    @property
    def needs(self) -> str:
        return FieldOperative.id

    def may_come(self, moment: Moment) -> bool:
        return True

    def seats(self, state: State) -> Iterable[str]:
        return [role.seat for role in state.roles.values() if role.keeps_samples]

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return [self.entry(seat, color) for color in state.colors_at(seat)]

    def check_moment(self, state: State, entry: Entry) -> None:
        check_event_moment(state)

    def check(self, state: State, entry: Entry) -> None:
        if not state.cubes_at(entry.seat, entry.args[0]):
            raise Refusal(
                "no-sample",
                Message(
                    "{player} has no {color} sample.", player=state.player(entry.seat), color=ColorName(entry.args[0])
                ),
            )

    def perform(self, state: State, entry: Entry) -> None:
        release(state, entry.seat, entry.args[0], 1)
