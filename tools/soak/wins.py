"""The table of wins that the long run of games prints."""

from typing import NamedTuple


class Outcome(NamedTuple):
    player: str
    challenges: tuple[str, ...]
    won: bool


def wins_table(outcomes: list[Outcome], players: list[str]) -> str:
    """A row for each combination, then one for each challenge with all the combinations that it is part of."""
    combinations = sorted({outcome.challenges for outcome in outcomes}, key=lambda each: (len(each), each))
    rows = {
        " + ".join(combination) or "base": [outcome for outcome in outcomes if outcome.challenges == combination]
        for combination in combinations
    }
    for challenge in sorted(set().union(*combinations)):
        rows[f"all with {challenge}"] = [outcome for outcome in outcomes if challenge in outcome.challenges]
    lines = [f"{'Wins':48}" + "".join(f"{player:>18}" for player in players)]
    for name, games in rows.items():
        shares = (_share([game.won for game in games if game.player == player]) for player in players)
        lines.append(f"{name:48}" + "".join(f"{share:>18}" for share in shares))
    return "\n".join(lines)


def _share(won: list[bool]) -> str:
    return f"{sum(won)}/{len(won)} {sum(won) / len(won):4.0%}" if won else "-"
