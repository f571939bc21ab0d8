"""Saved games to records, and records to saved games."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from companion.record import NotARecord, format_entry, replay
from companion.record.journal import Journal
from companion.record.notation import MAGIC, VERSION
from companion.record.saved_game import SavedGame
from companion.referee.lock import shared_viewer
from companion.referee.move import Move, replayed
from companion.referee.saving import store
from companion.rules import Entry, Viewer, new_game
from companion.rules.corrections.remarks import is_remark
from companion.rules.play.game import DECKS, dealt_decks
from companion.rules.play.views import is_secret, is_shown, keeps_secrets, seen_happenings
from companion.text import say, tr

PUBLIC_LOG = "pandemic-public-log"
_PUBLIC_LOG_START = re.compile(
    # Logs from before they had a heading start with the game's first sentence, in one of four languages.
    rf"\ufeff?({PUBLIC_LOG}\b|(A game for|Neues Spiel:|Partida de|Partie à) \d [^\n]* \d [^\n]*\.\r?\n)"
)


class _Steps(NamedTuple):
    moves: list[Move]
    cursor: int
    replaced: list[tuple[int, list[Move]]]
    whole: bool


def _steps(saved: SavedGame) -> _Steps:
    """A game's moves, replayed. During a fix, they are the moves from before the fix."""
    stored, cursor = saved.moves, saved.cursor
    if fix := saved.fix:
        stored = [*stored[: fix.start], *(pending.move for pending in fix.moves)]
        stored, cursor = [*stored, *fix.undone], len(stored)
    moves = replayed(new_game(), stored)
    replaced = [
        (each.start, replayed(moves[each.start - 1].state, each.moves))
        for each in saved.replaced
        if 0 < each.start <= len(moves)
    ]
    return _Steps(moves, min(cursor, len(moves)), replaced, len(moves) == len(stored) and not saved.damaged)


def records(games: Iterable[SavedGame]) -> dict[str, str]:
    """Each game as a record, by file name. An unfinished game with secrets gives only its public log."""
    files = {}
    for saved in games:
        name, steps = f"game-{saved.id}-{saved.started[:10]}", _steps(saved)
        if not steps.moves:
            continue
        state = steps.moves[steps.cursor - 1].state
        viewer = shared_viewer(saved.lock, state)
        if (keeps_secrets(state) or viewer.unseen) and not state.result:
            name, lines = f"{name}-public-log", _public_log(steps, viewer)
        else:
            lines = _record(steps, saved.dealt)
        files[f"{name}.txt"] = "".join(f"{line}\n" for line in lines)
    return files


def _contents(steps: _Steps, undone: bool) -> Iterator[str]:
    """The sentences at the top of an export. They name no number of steps, which would count the Bio-Terrorist's."""
    if undone:
        turn = steps.moves[steps.cursor - 1].state.turns
        yield tr("This game has been taken back to turn {turn}. The undone steps follow as comments.", turn=turn)
    else:
        yield tr("This file holds every step that is in force.")
    if not steps.whole:
        yield tr("The saved game was damaged, so its latest steps may be missing.")


def _record(steps: _Steps, dealt: frozenset[str]) -> Iterator[str]:
    moves, cursor = steps.moves, steps.cursor
    finished = moves[cursor - 1].state.result

    def as_comments(move: Move) -> list[str]:
        return [f"# {format_entry(entry)}" for entry in move.entries if finished or is_shown(entry)]

    yield f"{MAGIC} {VERSION}"
    yield from (f"## {sentence}" for sentence in _contents(steps, cursor < len(moves)))
    for number, move in enumerate(moves):
        if number == cursor:
            yield "## " + tr("Undone steps. To play them too, remove the first # of each line.")
        if number < cursor:
            yield from (format_entry(_with_dealt(entry, dealt)) for entry in move.entries)
        else:
            yield from as_comments(move)
        for branch, (start, _) in enumerate(steps.replaced, 1):
            if start == number + 1:
                yield "## " + tr("The replaced steps {number} started here.", number=branch)
    for branch, (_, replaced) in enumerate(steps.replaced, 1):
        yield "## " + tr(
            "Replaced steps {number}. To play them instead, delete the lines between their start and this one, and "
            "remove the first # of each.",
            number=branch,
        )
        yield from (line for move in replaced for line in as_comments(move))


def _with_dealt(entry: Entry, dealt: frozenset[str]) -> Entry:
    if entry.verb != "game":
        return entry
    options = {key: value for key, value in entry.options if key != "dealt"}
    if decks := [deck for deck in DECKS if deck in dealt]:
        options["dealt"] = ",".join(decks)
    return entry._replace(options=tuple(sorted(options.items())))


def _public_log(steps: _Steps, viewer: Viewer) -> Iterator[str]:
    def told(moves: Sequence[Move]) -> list[str]:
        return [
            say(each, move.state) for move in moves for each in seen_happenings(move.state, viewer, move.happenings)
        ]

    undone = told(steps.moves[steps.cursor :])
    yield f"{PUBLIC_LOG}: " + tr("What the whole table has seen of a game with secrets. It cannot be imported.")
    yield from (f"## {sentence}" for sentence in _contents(steps, bool(undone)))
    yield from told(steps.moves[: steps.cursor])
    if undone:
        yield "## " + tr("Undone steps. History can bring them back.")
        yield from (f"# {line}" for line in undone)
    for start, moves in steps.replaced:
        if lines := told(moves):
            turn = steps.moves[start - 1].state.turns
            yield "## " + tr("Steps that were replaced in turn {turn}. History can bring them back.", turn=turn)
            yield from (f"# {line}" for line in lines)


def moves_of(text: str) -> list[Move]:
    """A record's moves, or `NotARecord` with the first line that is wrong."""
    if _PUBLIC_LOG_START.match(text):
        raise NotARecord(
            tr(
                "This is the public log of a game with secrets, not a record, so it cannot be played on. "
                "Export the game once it is over, or move it with a backup."
            )
        )
    played = replay(text, migrate=True)
    if played.refused:
        line, reason = replay(text, in_public=True, migrate=True).refused or played.refused
        raise NotARecord(tr("Line {line}: {reason}", line=line, reason=reason))
    if not played.entries:
        raise NotARecord(tr("The record has no 'game' line."))
    runs = [[played.entries[0]]]
    for entry in played.entries[1:]:
        # These are no step of their own, so an undo must not stop between them and their neighbor.
        if runs[-1][-1].verb in ("overrule", "mixed", "bt swap") or (len(runs) == 1 and entry.verb in ("name", "card")):
            runs[-1].append(entry)
        elif is_remark(entry):
            next(run for run in reversed(runs) if not is_secret(run[-1])).append(entry)
        else:
            runs.append([entry])
    moves = [Move.play(new_game(), runs[0])]
    for run in runs[1:]:
        moves.append(Move.play(moves[-1].state, run))
    return moves


def _entries(moves: Sequence[Move]) -> list[Entry]:
    return [_with_dealt(entry, frozenset()) for move in moves for entry in move.entries]


def adopt(journal: Journal, moves: list[Move]) -> int:
    """Save an imported game, unless it is there already, and give its number."""
    dealt, last = frozenset(dealt_decks(moves[0].entries[0])), moves[-1].state
    roles = [role.id for role in moves[0].state.roles.values()]
    for game in journal.listings():
        if (game.summary.roles, game.summary.turns, game.summary.result) == (roles, last.turns, last.result):
            saved = journal.load(game.id)
            steps = _steps(saved)
            if dealt <= saved.dealt and _entries(steps.moves[: steps.cursor]) == _entries(moves):
                return game.id
    return store(journal, moves, dealt)
