"""Starting the game that a lineup describes."""

import random
from collections.abc import Sequence
from functools import partial

from companion.rules import Entry
from companion.table.page import Session
from companion.table.play import checking
from companion.table.setup.lineup import Lineup
from companion.table.teams.setup_pages import next_team
from companion.table.teams.team_setup import TeamSetup


def start(session: Session, lineup: Lineup) -> None:
    lineup.check_roles()
    if lineup.joining:
        _begin(session, lineup.for_joining())
        if table := session.table:
            session.play(table, partial(checking.join, table))
    elif "team" in lineup.challenges:
        next_team(session, TeamSetup(lineup, random.SystemRandom()), partial(_begin_team_game, session))
    else:
        _begin(session, lineup)


def _begin_team_game(session: Session, setup: TeamSetup) -> None:
    _begin(session, setup.lineup, setup.entries(), setup.seed, setup.lock)


def _begin(
    session: Session,
    lineup: Lineup,
    goals: Sequence[Entry] = (),
    seed: str | None = None,
    lock: dict[str, str] | None = None,
) -> None:
    library = session.library
    entries = [*lineup.entries(random.SystemRandom()), *library.box.entries_for(lineup.challenges), *goals]
    library.start(entries, lineup.dealt, seed, lock)
    session.host.game_opened()
