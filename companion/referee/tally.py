"""What the saved games add up to: wins, and the people who have played."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from itertools import groupby, takewhile
from typing import NamedTuple

from companion.record.journal import Journal
from companion.record.saved_game import Listing, Summary
from companion.referee.move import replayed
from companion.referee.saving import TERRORIST, summary
from companion.rules import new_game


class Tally(NamedTuple):
    group: str
    wins: int
    games: int


class Played(NamedTuple):
    game: Summary
    roles: list[str]
    """One person may have played several seats."""
    won: bool


class PlayerLog(NamedTuple):
    name: str
    games: list[Played]
    """The oldest comes first."""

    @property
    def streak(self) -> int:
        """How many games have been won since the last loss."""
        return len(list(takewhile(lambda each: each.won, reversed(self.games))))

    @property
    def best_streak(self) -> int:
        return max((len(list(run)) for won, run in groupby(each.won for each in self.games) if won), default=0)

    @property
    def roles(self) -> list[Tally]:
        return _counted((role, role in (each.game.winners or ())) for each in self.games for role in each.roles)


def finished(journal: Journal) -> list[Summary]:
    """The games that count in the logbook, the oldest first, each with its winners."""
    games = sorted(journal.listings(), key=lambda game: (datetime.fromisoformat(game.started), game.id))
    return [_with_winners(journal, game) for game in games if game.summary.result and game.counted]


def _with_winners(journal: Journal, game: Listing) -> Summary:
    facts = game.summary
    if facts.winners is not None:
        return facts
    if facts.result == "win" and "team" in facts.challenges:
        saved = journal.load(game.id)
        moves = replayed(new_game(), saved.moves[: saved.cursor])
        return facts._replace(winners=summary(moves[0].state, moves[-1].state).winners if moves else [])
    return facts._replace(winners={"win": facts.roles, "terrorist-win": [TERRORIST]}.get(facts.result or "", []))


def tally(games: Sequence[Summary], groups: Callable[[Summary], Iterable[str]]) -> list[Tally]:
    """How often the diseases were beaten, the most played group first."""
    return _counted((group, game.result == "win") for game in games for group in groups(game))


def tally_roles(games: Sequence[Summary]) -> list[Tally]:
    return _counted((role, role in (game.winners or ())) for game in _decided(games) for role in _roles(game))


def player_logs(games: Sequence[Summary]) -> list[PlayerLog]:
    """A log for each name, whatever its capitals. Those who have played most come first."""
    logs: dict[str, PlayerLog] = {}
    for game in _decided(games):
        seats = [(name, role) for name, role in zip(game.names, _roles(game), strict=False) if name]
        for key, name in {name.casefold(): name for name, _ in seats}.items():
            roles = [role for other, role in seats if other.casefold() == key]
            won = any(role in (game.winners or ()) for role in roles)
            logs.setdefault(key, PlayerLog(name, [])).games.append(Played(game, roles, won))
    return sorted(logs.values(), key=lambda log: -len(log.games))


def _decided(games: Sequence[Summary]) -> list[Summary]:
    """A team game whose prestige was never counted says nothing about its roles or its players."""
    return [game for game in games if game.result != "win" or game.winners]


def _roles(game: Summary) -> list[str]:
    return [*game.roles, TERRORIST] if TERRORIST in game.challenges else [*game.roles]


def _counted(outcomes: Iterable[tuple[str, bool]]) -> list[Tally]:
    played, won = Counter[str](), Counter[str]()
    for group, has_won in outcomes:
        played[group] += 1
        won[group] += has_won
    return [Tally(group, won[group], number) for group, number in played.most_common()]


def known_players(games: Sequence[Listing]) -> list[str]:
    """The names of those who have played, the latest first."""
    return list(dict.fromkeys(name for game in games for name in game.summary.names if name))
