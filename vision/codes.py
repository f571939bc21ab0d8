"""Every physical card, and the text of its QR code.

People stick these codes on their cards, so cards.csv and payloads.txt may only grow. A payload is "PC", the card's
number and five check characters. The checks were searched for, not computed: they are the ones that put the printed
patterns far apart as a whole, in each half, and under blur.
"""

import csv
from pathlib import Path

from msgspec import Struct


class Card(Struct, frozen=True):
    number: int
    id: str
    name: str
    box: str
    color: str


class Scan(Struct, frozen=True):
    """Cards that were shown together. `ordered` is false when several cards lie in no clear rows."""

    cards: tuple[str, ...] = ()
    foreign: tuple[str, ...] = ()
    ordered: bool = True


def _lines(name: str) -> list[str]:
    return Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()


CARDS = tuple(
    Card(int(row["number"]), row["id"], row["name"], row["box"], row["color"])
    for row in csv.DictReader(_lines("cards.csv"))
)
BOXES = tuple(dict.fromkeys(card.box for card in CARDS))

ANY_COPY = "any"

_TEXTS = {card.id: text for card, text in zip(CARDS, _lines("payloads.txt"), strict=True)}
_IDS = {text: card_id for card_id, text in _TEXTS.items()}


def text_of(card_id: str) -> str:
    return _TEXTS[card_id]


def card_for(text: str) -> str | None:
    return _IDS.get(text)


def _kind(card_id: str) -> str:
    stem = card_id.rpartition("-")[0]
    return stem if stem in ("player-epidemic", "infection-mutation") else card_id


def are_copies(first: str, second: str) -> bool:
    """Whether two ids are of one card, or of cards that the game does not tell apart, such as two epidemics."""
    return _kind(first) == _kind(second)


def copies_of(card_id: str) -> list[str]:
    return [card.id for card in CARDS if are_copies(card.id, card_id)] if _kind(card_id) != card_id else [card_id]


def without_label(card_id: str) -> str:
    """Return the id for a card that was read by its print, which cannot say which of several copies it is."""
    return card_id if _kind(card_id) == card_id else f"{_kind(card_id)}-{ANY_COPY}"
