"""Play a record through the rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.record.migration import migrated
from companion.record.notation import entry_lines, parse_entry
from companion.rules import Entry, Refusal, State, apply, new_game
from companion.rules.model.happenings import Happening
from companion.rules.model.seats import BT
from companion.rules.model.viewer import PLAYERS
from companion.rules.play.engine import judge
from companion.rules.play.views import is_shown, public, seen_happenings
from companion.text import say, tr


@dataclass
class Replay:
    state: State = field(default_factory=new_game)
    entries: list[Entry] = field(default_factory=list)
    log: list[str] = field(default_factory=list)
    refused: tuple[int, str] | None = None
    """The first refused line's number, and the reason. The other fields show the game just before that line."""


def replay(text: str, *, in_public: bool = False, migrate: bool = False) -> Replay:
    """Play a record up to its first refused line. Raise `NotARecord` if the text has no header or is too long.

    `in_public` leaves out every secret. `migrate` overrules the entries that were legal before a rule was corrected.
    """
    played = Replay()
    for number, line in entry_lines(text):
        try:
            entries = [parse_entry(line)]
            if migrate:
                entries = migrated(played.state, entries)
            for entry in entries:
                _play(played, entry, in_public)
        except Refusal as refusal:
            if in_public and played.state.terrorist:
                played.refused = number, _public_reason(played.state, line)
            else:
                played.refused = number, say(refusal)
            break
    if in_public:
        played.state = public(played.state)
    return played


def _play(played: Replay, entry: Entry, in_public: bool) -> None:
    played.state = apply(played.state, entry)
    if not in_public or is_shown(entry):
        played.entries.append(entry)
    happenings: Iterable[Happening] = played.state.happenings
    if in_public:
        happenings = seen_happenings(played.state, PLAYERS, played.state.happenings)
    played.log.extend(say(happening, played.state) for happening in happenings)


def _public_reason(state: State, line: str) -> str:
    """Explain a refused line from the public state alone, since the true reason may reveal a secret."""
    if BT not in line.lower().split():
        try:
            judge(public(state), parse_entry(line))
        except Refusal as refusal:
            return say(refusal)
    return tr("This line does not fit what the Bio-Terrorist has done in secret.")
