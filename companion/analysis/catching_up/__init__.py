"""Finding the actions behind a turn of which the players say only the result."""

from companion.analysis.catching_up.accepting import corrections, overruled
from companion.analysis.catching_up.finding import Found, find
from companion.analysis.catching_up.result import BOXED, GONE, SPENT, STORED, Result, can_be_stated, outcome
from companion.analysis.catching_up.search import Way

__all__ = [
    "BOXED",
    "GONE",
    "SPENT",
    "STORED",
    "Found",
    "Result",
    "Way",
    "can_be_stated",
    "corrections",
    "find",
    "outcome",
    "overruled",
]
