"""Roles as cards, each with its color, its emblem and the text that fits the game."""

from collections.abc import Collection
from typing import Any

from companion.rules import State
from companion.rules.model.seats import BT, CDC, team_of
from companion.rules.model.state import ROLES, UNITS
from companion.scene.parts import Tiles
from companion.scene.pieces import Button, Look, Pawn
from companion.table.pictures import pawn
from companion.table.role_looks import role_look
from companion.text import role_text, title, tr, unit_text, who


def role_pawn(role: str) -> Pawn:
    """The pawn of a role that has no player yet."""
    look = role_look(role)
    return Pawn("", look.color, emblem=look.emblem)


def role_style(role: str, challenges: Collection[str]) -> dict[str, Any]:
    return {"look": Look.ROLE, "pawn": role_pawn(role), "detail": unit_text(UNITS[role], "lab" in challenges)}


def role_cards(state: State) -> Tiles:
    """The cards that go on the table, each with its player."""
    return Tiles(tuple(_card(state, seat) for seat in dict.fromkeys((*state.people, *state.hands))))


def _card(state: State, seat: str) -> Button:
    role, owner = state.role_name(seat), who(state, seat)
    text = role_text(UNITS[role], bool(state.lab))
    if seat == CDC:
        role, owner = CDC, tr("Lay this card near you")
        text = tr("The CDC has its own cards and no pawn. It takes one action after each of your turns.")
    elif state.teams:
        owner = f"{owner}, {title(team_of(seat))}"
    elif state.lab and role in ROLES and ROLES[role].has_lab_card:
        text = " ".join((tr("Take the Lab version of this card."), text))
    piece = role_pawn(role) if seat in (BT, CDC) else pawn(state, seat)
    return Button(f"role:{seat}", title(role), False, Look.ROLE, text, pawn=piece, owner=owner)
