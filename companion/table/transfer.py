"""Saved games to records, and records to saved games."""

from collections.abc import Iterable

from companion.record import NotARecord, replay
from companion.record.journal import Journal, SavedGame
from companion.record.notation import MAGIC, VERSION
from companion.rules import new_game
from companion.rules.language import tr
from companion.rules.secrecy import keeps_secrets
from companion.table.lock import is_open
from companion.table.move import Move
from companion.table.saving import store, summary


def _lines(saved: SavedGame) -> str:
    """During a fix, the game as it was before."""
    kept, aside = (saved.fix.start, saved.fix.moves) if saved.fix else (saved.cursor, ())
    lines = [move.entries for move in saved.moves[:kept]] + [move.entries for move in aside]
    return "".join(f"{line}\n" for line in lines)


def records(games: Iterable[SavedGame]) -> dict[str, str]:
    """Each game as a record, by file name. Of a game that still has secrets, only the public log."""
    files = {}
    for saved in games:
        name, record = f"game-{saved.id}-{saved.started[:10]}", f"{MAGIC} {VERSION}\n{_lines(saved)}"
        seen = replay(record, in_public=True)
        if keeps_secrets(seen.state) and not (seen.state.result and is_open(saved.lock)):
            files[f"{name}-public-log.txt"] = "".join(f"{line}\n" for line in seen.log)
        elif seen.state.result != "win" and not all(is_open(saved.lock, team) for team in seen.state.goals):
            # Goals play no part in a loss, and an undo could take that back.
            files[f"{name}.txt"] = "".join(line for line in record.splitlines(True) if not line.startswith("goal "))
        else:
            files[f"{name}.txt"] = record
    return files


def moves_of(text: str) -> list[Move]:
    """A record's moves, or `NotARecord` with the first line that is wrong."""
    played = replay(text)
    if played.refused:
        line, reason = replay(text, in_public=True).refused or played.refused
        raise NotARecord(tr("Line {line}: {reason}", line=line, reason=reason))
    if not played.entries:
        raise NotARecord(tr("The record has no 'game' line."))
    runs = [[played.entries[0]]]
    for entry in played.entries[1:]:
        # These are no step of their own, so an undo must not stop between them and their neighbor.
        if runs[-1][-1].verb in ("overrule", "mixed", "bt swap") or (len(runs) == 1 and entry.verb in ("name", "card")):
            runs[-1].append(entry)
        else:
            runs.append([entry])
    moves = [Move.play(new_game(), runs[0])]
    for run in runs[1:]:
        moves.append(Move.play(moves[-1].state, run))
    return moves


def adopt(journal: Journal, moves: list[Move]) -> int:
    """Save an imported game, unless it is there already, and give its number."""
    lines, facts = "".join(f"{move.saved().entries}\n" for move in moves), summary(moves[0].state, moves[-1].state)
    for game in journal.listings():
        if game.summary == facts and _lines(journal.load(game.id)) == lines:
            return game.id
    return store(journal, moves)
