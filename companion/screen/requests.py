"""The screens that a table can ask for, and the Bio-Terrorist's consent where they need it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.referee import pins
from companion.rules.model.seats import BT
from companion.screen.controls import Act
from companion.screen.private_view import consent, curtain
from companion.screen.reveal_view import RevealView
from companion.screen.timeline_view import ReplayView
from companion.table.review.timeline import turns
from companion.table.setup.lineup import Lineup
from companion.table.table import Request
from companion.table.terrorist.reveal import rounds
from companion.text import N_

if TYPE_CHECKING:
    from companion.screen.shell import Shell

_REVEALING = N_("This shows everyone his whole route. The game should really be over.")


def show(shell: Shell, screen: Request) -> None:
    table, desk = shell.table, shell.desk
    assert table
    if screen == Request.REPLAY:
        shell.open(ReplayView(shell, turns(table.sight.moves)))
    elif screen == Request.SAME_AGAIN:
        shell.start(Lineup.like(table.state, table.sight.dealt))
    elif screen == Request.CONSENT:
        _with_consent(shell, partial(shell.act_on, table, table.undo_with_consent))
    elif desk and screen == Request.PRIVATE:
        if not desk.lock.has_pin:
            pins.check_handover(desk.table.state, BT, awaited=desk.table.is_awaited)
        shell.open(curtain(shell, desk.table, desk.lock))
    elif desk and desk.lock.is_open:
        _reveal(shell)
    elif desk:
        shell.open(consent(shell, desk.lock, partial(_reveal, shell), _REVEALING))


def _reveal(shell: Shell) -> None:
    assert shell.desk and shell.referee
    shell.desk.lock.set_open(True)
    shell.open(RevealView(shell, rounds(shell.referee)))


def rewind(shell: Shell, act: Act) -> None:
    """Move the game through its history."""
    assert shell.table
    _with_consent(shell, partial(shell.act_on, shell.table, partial(shell.table.do, act)))


def _with_consent(shell: Shell, act: Act) -> None:
    def agreed() -> None:
        if shell.desk:
            shell.desk.lock.set_open(False)
        shell.show_game()
        act()

    # With no PIN there is nobody to ask, and the table must not be invited to choose one.
    if shell.desk and shell.desk.lock.has_pin:
        shell.open(consent(shell, shell.desk.lock, agreed))
    else:
        agreed()
