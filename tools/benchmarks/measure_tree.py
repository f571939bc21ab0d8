"""One measurement for `against_release`, which runs this file with either version of `companion` on the path.

It reads a list of records as JSON and prints JSON. It may use only the names that both versions have.
"""

import importlib
import json
import sys
import time

import companion
from companion.record import replay
from companion.rules import apply, legal, new_game


def accepted(records):
    """How many entries of each record this version's rules accept."""
    return [len(replay(record).entries) for record in records]


def rules(records):
    games = [replay(record).entries for record in records]
    began = time.process_time()
    for entries in games:
        state = new_game()
        for entry in entries:
            legal(state)
            state = apply(state, entry)
    return time.process_time() - began


def odds(records, module):
    turn_odds = importlib.import_module(module).turn_odds
    states = [replay(record).state for record in records]
    began = time.process_time()
    found = [turn_odds(state) for state in states]
    seconds = time.process_time() - began
    assert all(each.infected for each in found), "a record does not end in a player's turn"
    return seconds


if __name__ == "__main__":
    name, *arguments = sys.argv[1:]
    measure = {"accepted": accepted, "rules": rules, "odds": odds}[name]
    json.dump({"package": companion.__file__, "result": measure(json.load(sys.stdin), *arguments)}, sys.stdout)
