"""When a saved game was played, and what kind of game it was."""

from datetime import datetime

from companion.record.saved_game import UNREADABLE, Listing, Summary
from companion.rules.play.game import DIFFICULTIES
from companion.table.setup.levels import NAMES
from companion.text import title, tr, trc


def when(game: Listing) -> str:
    # Translators: a strftime format, in numbers only.
    return datetime.fromisoformat(game.started).astimezone().strftime(trc("date and time", "%Y-%m-%d, %H:%M"))


def kind_of_game(game: Summary) -> str:
    """Its difficulty, its challenges and its level."""
    if game == UNREADABLE:
        return ""
    return " · ".join((tr(DIFFICULTIES[game.epidemics]), *map(title, game.challenges), tr(NAMES[game.level])))
