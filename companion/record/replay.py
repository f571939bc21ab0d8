"""Playing a record through the rules."""

from dataclasses import dataclass, field

from companion.record.migration import migrated
from companion.record.notation import entry_lines, parse_entry
from companion.rules import Entry, Refusal, State, apply, new_game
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
    """The first refused line's number, and why. The rest of the replay stands just before that line."""


def replay(text: str, *, in_public: bool = False, migrate: bool = False) -> Replay:
    """Raises `NotARecord` for a text without the record's header, or too long. `in_public` leaves out every secret.

    `migrate` overrules the entries that were legal before a rule was corrected.
    """
    played = Replay()
    for number, line in entry_lines(text):
        try:
            entry = parse_entry(line)
            for each in migrated(played.state, [entry]) if migrate else [entry]:
                _play(played, each, in_public)
        except Refusal as refusal:
            hide = in_public and played.state.terrorist
            played.refused = number, _public_reason(played.state, line) if hide else say(refusal)
            break
    if in_public:
        played.state = public(played.state)
    return played


def _play(played: Replay, entry: Entry, in_public: bool) -> None:
    played.state = apply(played.state, entry)
    if not in_public or is_shown(entry):
        played.entries.append(entry)
    happenings = played.state.happenings
    for happening in seen_happenings(played.state, PLAYERS, happenings) if in_public else happenings:
        played.log.append(say(happening, played.state))


def _public_reason(state: State, line: str) -> str:
    if BT not in line.lower().split():
        try:
            judge(public(state), parse_entry(line))
        except Refusal as refusal:
            return say(refusal)
    return tr("This line does not fit what the Bio-Terrorist has done in secret.")
