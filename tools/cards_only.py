"""`python -m tools.cards_only RECORD` prints what a group that follows only the cards would enter of a full game."""

import sys
from pathlib import Path

from companion.record import format_record, replay
from companion.record.notation import read_text
from companion.rules import Entry, apply, new_game
from companion.rules.model.cards import UNKNOWN
from companion.rules.model.happenings import EndReason, Eradicated
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.play.verb import VERBS

_LEFT_OUT = ("deal", "remove", "station", "strain", "goal")
_CAUSES = {
    EndReason.OUTBREAKS: "outbreaks",
    EndReason.NO_CUBES: "cubes",
    EndReason.NO_CUBES_TO_GROW: "cubes",
    EndReason.NO_CARDS: "cards",
}


def _told(entry, before):
    """Return the entries that stand for one entry of the full game, without what came of it on the board."""
    verb, args = entry.verb, entry.args
    if verb == "game":
        return [entry.with_option("track", "cards")]
    if verb in ("draw", "cdc draw"):
        return [
            entry._replace(args=tuple(card if card in EPIDEMICS or card in MUTATIONS else UNKNOWN for card in args))
        ]
    if verb == "treat" and entry.option("dish"):
        return [Entry("sampled", (args[0], entry.option("dish")))]
    if verb == "characterize":
        return [Entry("characterized", (args[0], VERBS[verb].color(entry)))]
    if verb == "test":
        return [Entry("tested", args[:1])]
    if verb == "cure" and before.lab:
        return [Entry("cured", args[:1])]
    if verb == "capture":
        return [Entry("captured")]
    return [] if verb in _LEFT_OUT or VERBS[verb].needs_board else [entry]


def side_by_side(entries):
    """For each entry of a full game, yield it, the state before it, both without a board too."""
    full, cards = new_game(), new_game()
    for entry in entries:
        before, full, cards_before, told = full, apply(full, entry), cards, []
        pending = _told(entry, before)
        pending += (Entry("eradicated", (each.color,)) for each in full.happenings if isinstance(each, Eradicated))
        while True:
            if cards.awaiting == "strain" and full.strain:
                pending.insert(0, Entry("strain", (full.strain,)))
            elif cards.awaiting == "close" and full.awaiting != "close" and not pending:
                pending.append(Entry("bt close"))
            elif full.result and not cards.result and not pending:
                cause = () if full.result == "win" else (_CAUSES[full.ending.reason],)
                pending.append(Entry("ended", (full.result, *cause)))
            if not pending:
                break
            told.append(pending.pop(0))
            cards = apply(cards, told[-1])
        yield entry, before, told, cards_before


def cards_only(entries):
    return [each for _, _, told, _ in side_by_side(entries) for each in told]


if __name__ == "__main__":
    print(format_record(cards_only(replay(read_text(Path(sys.argv[1]))).entries)), end="")
