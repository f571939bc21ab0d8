"""What the saved games add up to: wins, and the people who have played."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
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


def finished(journal: Journal) -> list[Summary]:
    """The games that count in Wins, each with its winners."""
    return [_with_winners(journal, game) for game in journal.listings() if game.summary.result and game.counted]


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
    """A team game whose prestige was never counted says nothing about its roles."""
    decided = [game for game in games if game.result != "win" or game.winners]
    return _counted((role, role in (game.winners or ())) for game in decided for role in _roles(game))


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
