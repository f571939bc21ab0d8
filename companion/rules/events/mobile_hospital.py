from collections.abc import Iterable
from typing import ClassVar

from companion.rules.actions.move import check_link, check_move, enter
from companion.rules.actions.treat import treated
from companion.rules.board import cubes
from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.model.terms import ColorName, ColorNames, Title
from companion.rules.play.event import TurnEvent
from companion.rules.play.verb import pawn_of


class MobileHospital(TurnEvent):
    id = "mobile-hospital"
    exact = True
    box = "brink"
    text = N_("This turn, each city that the current player drives or ferries to loses 1 cube.")
    adds_options: ClassVar = {
        "drive": Slot("color", N_("Mobile Hospital: remove which color?"), "remove", optional=True)
    }

    def _applies(self, entry: Entry) -> bool:
        return entry.verb == "drive" and pawn_of(entry) == entry.seat

    def _colors(self, state: State, entry: Entry) -> list[str]:
        """Return what is left to choose from once the pawn's own power has acted."""
        if not self._applies(entry):
            return []
        arrived = state.copy()
        enter(arrived, entry.seat, entry.args[0])
        return arrived.colors_at(entry.args[0])

    def alters(self, state: State, verb: str) -> bool:
        return verb == "drive"

    def vary(self, state: State, entry: Entry) -> Iterable[Entry]:
        colors = self._colors(state, entry)
        return [entry.with_option("remove", color) for color in colors] if len(colors) > 1 else ()

    def check_entry(self, state: State, entry: Entry) -> None:
        if self._applies(entry):
            # No choice of cube is asked for a drive that cannot be made.
            check_move(state, entry.seat, entry.args[0])
            check_link(state, state.pawns[entry.seat], entry.args[0])
        colors, chosen = self._colors(state, entry), entry.option("remove")
        if chosen and not self._applies(entry):
            raise Refusal(
                "mobile-hospital-own-pawn", Message("Mobile Hospital follows only the current player's own pawn.")
            )
        if chosen and chosen not in colors:
            raise Refusal(
                "mobile-hospital-no-cube",
                Message(
                    "Mobile Hospital finds no {color} cube to remove on this drive to {city}.",
                    color=ColorName(chosen),
                    city=Title(entry.args[0]),
                ),
            )
        if len(colors) > 1 and not chosen:
            raise Refusal(
                "mobile-hospital-choose-color",
                Message("Say which cube Mobile Hospital removes: {colors}.", colors=ColorNames(colors, "or")),
            )

    def after_entry(self, state: State, entry: Entry) -> None:
        if self._applies(entry) and (colors := state.colors_at(entry.args[0])):
            city, color = entry.args[0], entry.option("remove", colors[0])
            state.marks |= {treated(city, color)}
            cubes.remove(state, city, color, 1, Title(self.id))
