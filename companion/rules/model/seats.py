"""The seats at the table, and the teams that they form."""

from functools import cache

SEATS = ("p1", "p2", "p3", "p4", "p5", "p6", "cdc", "bt")
CDC = "cdc"
TEAMS = ("t1", "t2", "t3")
BT = "bt"


@cache
def team_of(seat: str) -> str:
    return f"t{(int(seat[1:]) + 1) // 2}"


def partners(team: str) -> tuple[str, str]:
    return f"p{2 * int(team[1:]) - 1}", f"p{2 * int(team[1:])}"
