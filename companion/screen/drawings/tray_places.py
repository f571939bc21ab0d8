"""Where the tray's choices lie. Within one step each keeps its place, so that none slides under a finger."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from companion.screen.box import GAP

CORNER = 96
"""The room at the right for the button that moves the game on. No card or shortcut ever lies there."""
NARROWEST_CARD = 53
_CARD_GAP = 4
_ROOM_FOR_SHORTCUTS = 4 * 74
_FIRST_SHORTCUTS = 3
"""So many shortcuts are worth moving the other choices for. Later ones are left out if there is no room."""


class Item(NamedTuple):
    key: str
    width: float


class Span(NamedTuple):
    left: float
    width: float

    @property
    def right(self) -> float:
        return self.left + self.width


class Wanted(NamedTuple):
    cards: Sequence[str]
    widest_card: float
    extras: Sequence[Item]
    """The most useful shortcuts come first. Those that do not fit are left out."""
    buttons: Sequence[Item]
    spare: bool
    """Shortcuts may turn up later in this step, so the cards leave room for some."""


def _fresh(wanted: Wanted, width: float) -> dict[str, Span]:
    places: dict[str, Span] = {}
    right = width
    share = (width - GAP * len(wanted.buttons)) / max(len(wanted.buttons), 1)
    for key, size in reversed(wanted.buttons):
        size = min(share, size if places else max(size, CORNER))
        places[key] = Span(right - size, size)
        right -= size + GAP
    right = free = min(right, width - CORNER - GAP)
    needed = len(wanted.cards) * (NARROWEST_CARD + _CARD_GAP)
    for key, size in wanted.extras:
        if right - size >= needed:
            places[key] = Span(right - size, size)
            right -= size + GAP
    if wanted.spare:
        right = min(right, max(needed, free - _ROOM_FOR_SHORTCUTS))
    step = min(wanted.widest_card + _CARD_GAP, (right + _CARD_GAP) / max(len(wanted.cards), 1))
    return places | {key: Span(number * step, step - _CARD_GAP) for number, key in enumerate(wanted.cards)}


def _openings(taken: Sequence[Span], width: float) -> Iterator[Span]:
    left = 0.0
    for span in (*sorted(taken), Span(width - CORNER, CORNER)):
        if span.left - _CARD_GAP > left:
            yield Span(left, span.left - _CARD_GAP - left)
        left = max(left, span.right + _CARD_GAP)


def _family(key: str) -> str:
    """Treating one color may take the place of treating another."""
    return key.partition(" ")[0] if key.startswith("do:") else key


class TrayPlaces:
    def __init__(self) -> None:
        self._steps: dict[Hashable, dict[str, Span]] = {}
        """For each way of showing the present step, where every choice has lain."""
        self._step: Hashable = None

    def arrange(self, step: Hashable, showing: Hashable, wanted: Wanted, width: float) -> dict[str, Span]:
        """`showing` tells the trays of one step apart, such as the hand and a question. None is never remembered."""
        if step != self._step:
            self._step, self._steps = step, {}
        fresh = _fresh(wanted, width)
        if showing is None:
            return fresh
        earlier = self._steps.get(showing, {})
        places = self._around(earlier, fresh, wanted, width) if earlier else None
        if places is None:
            self._steps[showing] = fresh
            return fresh
        gone = {key: span for key, span in earlier.items() if not any(_overlap(span, each) for each in places.values())}
        self._steps[showing] = gone | places
        return places

    def _around(
        self, earlier: dict[str, Span], fresh: dict[str, Span], wanted: Wanted, width: float
    ) -> dict[str, Span] | None:
        """Keep the earlier places, and put new choices in the room that is left. Return None if they do not fit."""
        keys = {*wanted.cards, *(item.key for item in (*wanted.extras, *wanted.buttons))}
        places = {key: span for key, span in earlier.items() if key in keys}
        card_width = min((earlier[key].width for key in wanted.cards if key in earlier), default=NARROWEST_CARD)
        for key in (key for key in fresh if key not in places):
            is_card = key in wanted.cards
            size = card_width if is_card else fresh[key].width
            others = [span for other, span in earlier.items() if _family(other) != _family(key)]
            for taken in ([*places.values(), *others], list(places.values())):
                if openings := [opening for opening in _openings(taken, width) if opening.width >= size - 0.01]:
                    places[key] = Span(openings[0].left if is_card else openings[-1].right - size, size)
                    break
            else:
                if key not in (item.key for item in wanted.extras[_FIRST_SHORTCUTS:]):
                    return None
        return places


def _overlap(one: Span, other: Span) -> bool:
    return one.left < other.right and other.left < one.right
