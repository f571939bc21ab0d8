"""Helpers that let a test read like a record. Entries are separated by line ends or semicolons."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from msgspec.structs import astuple

from companion.record import Replay, parse_entry
from companion.referee.report import as_json
from companion.rules import Refusal, State, apply, new_game
from companion.rules.model.terms import ColorName, Count, LabPlace, Player, Title
from companion.text import say

NINE_INFECTIONS = "; ".join(
    f"infect {city}" for city in ("paris", "lima", "tokyo", "cairo", "miami", "delhi", "osaka", "essen", "sydney")
)


def _lines(text: str) -> list[str]:
    return [line for raw in re.split(r"[;\n]", text) if (line := raw.strip()) and not line.startswith("#")]


def game(roles: str = "scientist,researcher", **options: object) -> State:
    """The state after a `game` line. `with_` stands for `with`, and a list for its items."""
    words = (
        f"{key.rstrip('_')}={','.join(value) if isinstance(value, list | tuple) else value}"
        for key, value in options.items()
    )
    return after(new_game(), f"game roles={roles} {' '.join(words)}")


def position(lines: str = "", roles: str = "scientist,researcher", **game_options: object) -> State:
    return after(game(roles, **game_options), f"position\n{lines}")


def after(state: State, lines: str) -> State:
    """Play entries, which must be legal, and make the checks written among them.

    => cubes.lima.yellow = 3    a value of `companion check --json`; lists compare in any order
    => refused: no-cube         the entry above is refused by this rule, and play goes on without it; see `refused`
    => said: some words         the entry above put these words in the log
    """
    __tracebackhide__ = True
    script = _lines(lines)
    for line, following in zip(script, [*script[1:], ""], strict=False):
        if line.startswith("=> said: "):
            assert line.removeprefix("=> said: ") in said(state), f"{line}, but: {said(state)}"
        elif line.startswith("=> refused"):
            continue
        elif line.startswith("=> "):
            _check(state, line.removeprefix("=> "))
        elif following.startswith("=> refused"):
            refused(state, line, following.removeprefix("=> refused: "))
        else:
            try:
                state = apply(state, parse_entry(line))
            except Refusal as error:
                raise AssertionError(f"'{line}' was refused: {error}") from None
    return state


def play(lines: str) -> State:
    """`after`, from before the `game` line."""
    __tracebackhide__ = True
    return after(new_game(), lines)


def refused(state: State, line: str, expected: str) -> None:
    """The entry must be refused by the expected rule, and must leave the state as it was.

    no-cube                           the rule's id
    no-cube city=lima color=red       with some of its values
    cure-price saying Lima is yellow  with words of a value that is a phrase itself
    """
    __tracebackhide__ = True
    before = state.copy(), list(state.happenings)
    try:
        apply(state, parse_entry(line))
    except Refusal as error:
        refusal = error
    else:
        pytest.fail(f"'{line}' was accepted")
    assert (state, state.happenings) == before, f"refusing '{line}' changed the state"
    facts, _, words = expected.partition(" saying ")
    rule, *values = facts.split()
    found = [f"{name}={_plain(value)}" for name, value in refusal.values.items()]
    problem = f"'{line}' should be {expected}, but is {refusal.rule} {' '.join(found)}: {refusal}"
    assert refusal.rule == rule and set(values) <= set(found) and words in str(refusal), problem


def _plain(value: object) -> object:
    """The id or number that a value stands for."""
    return astuple(value)[0] if isinstance(value, Title | ColorName | Player | Count | LabPlace) else value


def said(state: State) -> str:
    """What the latest entry added to the log."""
    return " ".join(say(happening, state) for happening in state.happenings)


def cases(path: Path) -> Iterator[tuple[str, str]]:
    """The title and lines of each case in a scenario file, where `## title` starts one."""
    for case in f"\n{path.read_text(encoding='utf-8')}".split("\n## ")[1:]:
        title, _, lines = case.partition("\n")
        yield title, lines


def _check(state: State, check: str) -> None:
    __tracebackhide__ = True
    key, _, text = check.partition(" = ")
    first, *rest = key.split(".")
    value: Any = as_json(Replay(state))[first]
    for part in rest:
        value = None if value is None else value.get(part)
    if value is None and key.startswith(("cubes.", "odds.infection.")):
        value = 0
    if text.startswith("["):
        value, expected = sorted(value), sorted(text.strip("[]").split())
    elif re.fullmatch(r"\d+\.\d+", text):
        expected = pytest.approx(float(text), abs=1e-4)
    else:
        expected = json.loads(text) if text.isdigit() or text in ("null", "true", "false") else text
    assert value == expected, f"{key} is {value}, not {text}, after {state.previous}"
