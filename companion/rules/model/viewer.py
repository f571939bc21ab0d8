"""Who is looking at a game."""

from dataclasses import dataclass

from companion.rules.model.seats import BT, CDC, SEATS, TEAMS, partners


@dataclass(frozen=True)
class Viewer:
    id: str
    """A seat such as "p1" or "bt", a team such as "t1", "players" or "table"."""
    unseen: frozenset[str] = frozenset()
    """The seats whose hidden hands are on their owners' phones, and so not on the shared screen."""

    def __post_init__(self) -> None:
        if self.id not in (*SEATS, *TEAMS, "players", "table"):
            raise ValueError(f"There is no viewer '{self.id}'.")

    @property
    def is_shared(self) -> bool:
        return self.id == "players"

    def sees_hand(self, seat: str) -> bool:
        return self.plays(seat) and seat not in self.unseen

    def plays(self, seat: str) -> bool:
        """Return whether it acts for this seat."""
        if self.is_shared:
            return seat != BT
        if self.id in TEAMS:
            return seat in partners(self.id)
        return seat == self.id or (seat == CDC and self.id == "p1")

    def knows(self, audience: "Viewer") -> bool:
        """Return whether it may know what is meant for this audience. A player knows what their team knows."""
        return audience in (TABLE, self) or (audience.id in TEAMS and self.id in partners(audience.id))


TABLE = Viewer("table")
"""Anyone who looks on. It knows no hidden hand and no secret, so as an audience it is everyone."""
PLAYERS = Viewer("players")
"""The shared screen, which acts for every player. It knows all their hands, but no Goal or Bio-Terrorist secret."""
TERRORIST = Viewer(BT)
