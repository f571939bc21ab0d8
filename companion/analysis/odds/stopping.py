"""How a caller ends a calculation that it no longer needs."""

from collections.abc import Callable

Stop = Callable[[], bool]


class Stopped(Exception):
    """The caller's `stop` returned true before the odds were ready."""


def never() -> bool:
    return False


def check(stop: Stop) -> None:
    if stop():
        raise Stopped
