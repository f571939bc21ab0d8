"""The rules of the game: pure, with no I/O, clock or randomness."""

import importlib
import pkgutil

from companion.rules.board.listener import new_game
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Happening, Kind
from companion.rules.model.refusal import Forbidden, Refusal, Unreadable
from companion.rules.model.state import State
from companion.rules.model.viewer import PLAYERS, TABLE, TERRORIST, Viewer
from companion.rules.play.engine import apply, legal, next_cards, openings
from companion.rules.play.views import may, seen_entries, seen_happenings, view

# Verbs, roles, events and challenges register themselves, so adding one is adding its module.
# `legal` and the screen's lists follow the order in which they do so.
for _folder in ("play", "board", "actions", "corrections", "cards_only", "challenges", "events", "roles"):
    _package = importlib.import_module(f"{__name__}.{_folder}")
    for _module in pkgutil.walk_packages(_package.__path__, f"{_package.__name__}."):
        importlib.import_module(_module.name)

__all__ = [
    "PLAYERS",
    "TABLE",
    "TERRORIST",
    "Entry",
    "Forbidden",
    "Happening",
    "Kind",
    "Refusal",
    "State",
    "Unreadable",
    "Viewer",
    "apply",
    "legal",
    "may",
    "new_game",
    "next_cards",
    "openings",
    "seen_entries",
    "seen_happenings",
    "view",
]
