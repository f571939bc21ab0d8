"""The physical cards that a game's entries have named."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.referee.move import Move
from companion.rules import Entry
from companion.rules.cards_only.player_cards import AlsoDrew
from companion.rules.play.verb import VERBS, ShowsCards
from companion.table.running_total import RunningTotal
from vision.codes import CARDS

_IDS = {card.id for card in CARDS}


class Named(NamedTuple):
    turn: int
    number: int
    """How many cards were named before it in that turn."""
    card: str
    """The id of the card, or of the first of its copies."""
    drawn: bool
    """Whether it came off a deck. Otherwise it left a hand."""


def _extended(earlier: tuple[Named, ...], turn: int, cards: Sequence[str], drawn: bool) -> tuple[Named, ...]:
    first = earlier[-1].number + 1 if earlier and earlier[-1].turn == turn else 0
    return earlier + tuple(Named(turn, number, card, drawn) for number, card in enumerate(cards, first))


def _drawn_in(entries: Sequence[Entry]) -> list[str]:
    ids: list[str] = []
    for entry in entries:
        verb = VERBS[entry.verb]
        if isinstance(verb, ShowsCards) and not (verb.reorders or verb.secret):
            ids += (f"{verb.deck}-{card}" for card in verb.cards(entry))
        elif isinstance(verb, AlsoDrew):
            ids.append(f"player-{entry.args[0]}")
    return [each for card in ids for each in (card, f"{card}-1") if each in _IDS]


def _add_move(earlier: tuple[Named, ...], before: Move | None, move: Move) -> tuple[Named, ...]:
    if not before:
        return earlier
    turn, hands = before.state.turns, before.state.hands
    spent = [f"player-{card}" for seat in hands for card in hands[seat] if card not in move.state.hands.get(seat, ())]
    return _extended(_extended(earlier, turn, _drawn_in(move.entries), True), turn, spent, False)


class NamedCards:
    def __init__(self) -> None:
        self._total = RunningTotal[tuple[Named, ...]]((), _add_move)

    def of(self, moves: list[Move], draft: Entry | None) -> tuple[Named, ...]:
        return _extended(self._total.of(moves), moves[-1].state.turns, _drawn_in([draft] if draft else []), True)
