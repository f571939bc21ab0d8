"""Bonus cards. We do not know what they say, so each does what its owner has entered, or is carried out by hand."""

from collections.abc import Iterable
from typing import ClassVar

from companion.rules.challenges.team.challenge import Team
from companion.rules.events import airlift, remote_treatment
from companion.rules.model.cards import BONUSES
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Joined, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.model.terms import Title
from companion.rules.play.hands import discard, need_card
from companion.rules.play.my_box import value
from companion.rules.play.verb import Action

_CARD = Slot("bonus", N_("Play which Bonus card?"))


def bonus_name(state: State, card: str) -> Phrase:
    name = value(state, card, "name")
    return Joined([name]) if name else Title(card)


def _amount(state: State, card: str) -> int:
    return int(value(state, card, "amount") or 1)


class BonusAction(Action):
    challenge = Team.id
    base_cost = 0
    effects: ClassVar[tuple[str, ...]]

    def card(self, state: State, entry: Entry) -> str:
        return entry.args[0]

    def cost(self, state: State, entry: Entry) -> int:
        return int(value(state, entry.args[0], "actions") or 0)

    def held(self, state: State, seat: str) -> list[str]:
        return [card for card in state.hands[seat] if card in BONUSES and self._does(state, card)]

    def _does(self, state: State, card: str) -> bool:
        return (value(state, card, "effect") or "by-hand") in self.effects

    def offered(self, state: State, seat: str) -> bool:
        return super().offered(state, seat) and bool(self.held(state, seat))

    def check(self, state: State, entry: Entry) -> None:
        need_card(state, entry.seat, entry.args[0])
        if not self._does(state, entry.args[0]):
            raise Refusal(
                "bonus-other-effect",
                Message("{card} has been entered with another effect.", card=bonus_name(state, entry.args[0])),
            )

    def perform(self, state: State, entry: Entry) -> None:
        discard(state, entry.seat, entry.args[0])
        state.note(
            Kind.ACTION,
            Message("{player} played {card}.", player=state.player(entry.seat), card=bonus_name(state, entry.args[0])),
        )


class PlayBonus(BonusAction):
    name = "bonus"
    label = N_("Play a Bonus")
    hint = N_("Only in your own turn. A card that is kept scores instead.")
    effects = ("by-hand", "extra-actions")
    slots = (_CARD,)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return (self.entry(seat, card) for card in self.held(state, seat))

    def perform(self, state: State, entry: Entry) -> None:
        super().perform(state, entry)
        if value(state, entry.args[0], "effect") == "extra-actions":
            state.actions_left += _amount(state, entry.args[0])
        else:
            state.note(
                Kind.CHORE, Message("Do what the card says, then enter what changed under Menu, Correct the game.")
            )


class BonusMove(BonusAction):
    name = "bonus-move"
    label = N_("Bonus move")
    hint = N_("Move a pawn as the Bonus card says.")
    effects = ("move-pawn",)
    slots = (_CARD, Slot("seat", N_("Move whose pawn?")), Slot("city", N_("To where?")))

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        moves = [move.args for move in airlift.Airlift().candidates(state, seat)] if self.held(state, seat) else []
        return (self.entry(seat, card, *move) for card in self.held(state, seat) for move in moves)

    def check(self, state: State, entry: Entry) -> None:
        super().check(state, entry)
        airlift.Airlift().check(state, entry._replace(args=entry.args[1:]))

    def perform(self, state: State, entry: Entry) -> None:
        super().perform(state, entry)
        airlift.Airlift().perform(state, entry._replace(args=entry.args[1:]))


class BonusRemove(BonusAction):
    name = "bonus-remove"
    label = N_("Bonus treatment")
    hint = N_("Take cubes off the map as the Bonus card says.")
    effects = ("remove-cubes",)
    slots = (_CARD, Slot("cube", N_("Tap a city for each cube"), many=True))

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        for card in self.held(state, seat):
            yield from (
                self.entry(seat, card, *cubes) for cubes in remote_treatment.choices(state, _amount(state, card))
            )

    def check(self, state: State, entry: Entry) -> None:
        super().check(state, entry)
        remote_treatment.check_cubes(state, entry.args[1:], _amount(state, entry.args[0]), Message("This card"))

    def perform(self, state: State, entry: Entry) -> None:
        super().perform(state, entry)
        remote_treatment.remove_cubes(state, entry.args[1:])
