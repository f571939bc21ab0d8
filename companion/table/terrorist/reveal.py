"""After the game: where the Bio-Terrorist was, turn by turn, beside where the players went."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.rules import Entry, State, apply, new_game
from companion.rules.model.cities import CITIES
from companion.rules.model.seats import BT
from companion.table.terrorist.secret_log import deed
from companion.text import title, tr, who


@dataclass
class Round:
    """A player's turn, and the Bio-Terrorist's turn after it."""

    seat: str
    state: State
    paths: dict[str, list[str]]
    """Each pawn's first city and the cities that it entered, by seat. The Bio-Terrorist's is among them."""
    near_misses: dict[str, None] = field(default_factory=dict)
    deeds: list[str] = field(default_factory=list)
    """What the Bio-Terrorist did in it."""
    has_secret_turn: bool = False
    """The Bio-Terrorist has no turn once he is out, or after the game's last turn."""


def rounds(entries: Sequence[Entry]) -> list[Round]:
    found: list[Round] = []
    state = new_game()
    for entry in entries:
        before, state = state, apply(state, entry)
        if found:
            _note(found[-1], state)
            if before.bt.city and (done := deed(entry, before.bt.city)):
                found[-1].deeds.append(done)
        if state.turns > before.turns:
            found.append(Round(state.turn, state, {seat: [city] for seat, city in state.places.items()}))
    return found


def _note(current: Round, state: State) -> None:
    current.state = state
    current.has_secret_turn |= state.turn == BT
    moved = set()
    for seat, city in state.places.items():
        path = current.paths.setdefault(seat, [city])
        if path[-1] != city:
            path.append(city)
            moved.add(seat)
    hideout = state.bt.city
    if hideout and state.terrorist_status == "hidden":
        for seat, city in state.pawns.items():
            if city in CITIES[hideout].links and moved & {seat, BT}:
                miss = tr(
                    "{player} in {city}, one link from {hideout}",
                    player=who(state, seat),
                    city=title(city),
                    hideout=title(hideout),
                )
                current.near_misses[miss] = None
