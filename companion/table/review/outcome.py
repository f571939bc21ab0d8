"""How a game ended, as a poster on the screen and as a picture to keep."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO

from msgspec.structs import replace

from companion.record.saved_game import Listing
from companion.referee.move import Move
from companion.referee.saving import TERRORIST, summary
from companion.rules import State
from companion.rules.model.seats import BT
from companion.scene.parts import Emblem, Fact, Outcome, Person
from companion.scene.pieces import Badge, Button
from companion.scene.scenes import Keepsake, Pixels
from companion.table import pictures
from companion.table.app import files
from companion.table.page import Session
from companion.table.play.game_over import verdict
from companion.table.review.badges import RESULTS, highlights
from companion.table.review.describing import kind_of_game, when
from companion.table.review.timeline import turns
from companion.table.teams import scoring
from companion.text import Declined, say, title, tr, trn, who


def outcome(moves: Sequence[Move]) -> Outcome:
    """It holds no card and no place, so it tells nothing of a hand, a Goal or the Bio-Terrorist's route."""
    state = moves[-1].state
    badge = RESULTS[state.result or ""]
    standings = scoring.standings(state) if state.teams and state.board and state.result == "win" else ""
    people = (
        Person(pictures.pawn(state, seat), who(state, seat), title(state.role_name(seat))) for seat in state.people
    )
    played = (
        Button("", "", enabled=False, pawn=pictures.pawn(state, turn.seat), badges=highlights(turn.happenings))
        for turn in turns(moves)
        if turn.number and turn.seat
    )
    return Outcome(
        Emblem(badge.icon, badge.tone),
        verdict(state),
        standings or say(state.ending),
        tuple(people),
        _winners(moves[0].state, state),
        _figures(state),
        _vials(state),
        tuple(played),
    )


def _winners(first: State, last: State) -> tuple[str, ...]:
    """The seats that won, if others lost."""
    if not (last.teams or last.terrorist):
        return ()
    roles = {seat: role.id for seat, role in first.roles.items()} | {BT: TERRORIST}
    winners = summary(first, last).winners or ()
    return tuple(seat for seat, role in roles.items() if role in winners)


def _figures(state: State) -> tuple[Fact, ...]:
    figures = [
        Fact(trn("turn", "turns", state.turns), str(state.turns)),
        Fact(trn("epidemic", "epidemics", state.epidemics), str(state.epidemics)),
    ]
    if state.board:
        figures.append(Fact(trn("outbreak", "outbreaks", state.outbreaks), str(state.outbreaks)))
    return tuple(figures)


def _vials(state: State) -> tuple[Fact, ...]:
    """Without a board the app knows only the cures that it was told of."""
    return tuple(
        Fact(title(status) if state.is_cured(color) else tr("No cure"), badge=Badge(color=color, vial=status))
        for color, status in state.diseases.items()
        if state.board or state.is_cured(color)
    )


def keepsake(moves: Sequence[Move], game: Listing) -> Keepsake:
    state, board = moves[-1].state, None
    if state.board:
        board = pictures.board(state)
        board = replace(
            board, pawns=tuple(replace(each, current=False) for each in board.pawns if each.pawn.seat != BT)
        )
    return Keepsake(outcome(moves), board, f"{when(game)} · {kind_of_game(summary(moves[0].state, state))}")


def save_picture(session: Session, moves: Sequence[Move]) -> None:
    """Write the picture where an export goes. `moves` are the game as the whole table has seen it."""
    assert session.referee
    (game,) = (each for each in session.library.journal.listings() if each.id == session.referee.game)
    name, picture = f"game-{game.id}-{game.started[:10]}.png", keepsake(moves, game)
    if session.photograph:
        session.work_and_tell(partial(_save, name, session.photograph(picture)), tr("Saving the picture…"))
    elif session.download:
        session.download(name, picture)
    else:
        raise Declined(tr("This screen cannot make pictures."))


def _save(name: str, pixels: Pixels) -> str:
    from PIL import Image  # Pillow takes 2 MB, which a game does not need.

    file = BytesIO()
    Image.frombytes("RGBA", pixels.size, pixels.rgba, "raw", "RGBA", 0, -1).convert("RGB").save(file, "PNG")
    return files.save({name: file.getvalue()})
