"""The test player's games, with the invariants checked after every entry."""

import random
from functools import partial

import pytest

from companion.record import format_record, parse_entry, replay
from companion.rules import apply, legal, new_game, openings
from companion.rules.model.state import ROLES
from companion.rules.play.game import Options
from companion.rules.play.verb import VERBS
from tools.bot import Bot, CuriousBot
from tools.invariants import (
    BASE_ROLES,
    MIXED_GAMES,
    RARE,
    cast,
    check_awaited,
    check_cards,
    check_cubes,
    legal_games,
    may_hold,
)


def checked_game(options, seed, whims, player=Bot):
    bot, state, game = player(seed, whims), new_game(), []
    entry = options.entry()
    while True:
        state = apply(state, entry)
        game.append((entry, state))
        listed, begun = legal(state), openings(state)
        check_cubes(state)
        check_cards(state)
        check_awaited(state, listed + begun)
        if state.result:
            break
        entry = bot.choose_among(state, listed, begun)
    entries = [entry for entry, _ in game]
    # One replay of the text passes through every prefix, and so checks the state after each entry.
    assert list(states_of(format_record(entries))) == [state for _, state in game]
    assert replay(format_record(entries)).state == game[-1][1]
    return entries, game[-1][1]


def states_of(record):
    state = new_game()
    for line in record.splitlines()[1:]:
        state = apply(state, parse_entry(line))
        yield state


def test_base_games_keep_the_invariants_and_end_in_wins_and_losses():
    endings = []
    for seed in range(36):
        roles = random.Random(seed).sample(BASE_ROLES, (2, 2, 3, 2, 2, 4)[seed % 6])
        endings.append(checked_game(Options(tuple(roles), 4 + (seed > 29) + (seed > 32), ("base",)), seed, 0.0)[1])
    assert {state.result for state in endings} == {"win", "loss"}
    assert sum(any(map(state.is_cured, state.diseases)) for state in endings) > len(endings) * 0.7


def test_the_legal_combinations_are_those_of_the_rulebooks():
    # Virulent Strain or not, times: 3 purple choices for each of plain, Lab, solo, solo Lab and team, and 2 with him.
    assert len({challenges for challenges, _ in legal_games()}) == 2 * (3 * 5 + 2)


@pytest.mark.parametrize(("challenges", "players"), list(legal_games()), ids=str)
def test_every_combination_keeps_the_invariants(challenges, players):
    seed = f"{challenges}{players}"
    for epidemics in (4, 5 + len(seed) % 3):
        options = Options(cast(challenges, players, seed), epidemics, challenges=challenges)
        assert checked_game(options, seed, 0.15)[1].result


def test_every_role_event_and_action_comes_into_play():
    wanted = {name for name, verb in VERBS.items() if verb.seated or name.startswith(("bt ", "cdc "))} | set(ROLES)
    # These need values that only an owner can enter, or a card entered wrongly, or a rare sabotage.
    wanted -= RARE
    for seed in range(200):
        challenges, players = MIXED_GAMES[seed % len(MIXED_GAMES)]
        if not may_hold(challenges, wanted):
            continue
        roles = cast(challenges, players, seed)
        entries, _ = checked_game(Options(roles, challenges=challenges), seed, 0.1, partial(CuriousBot, wanted=wanted))
        wanted -= {*roles, *(entry.verb for entry in entries)}
        if not wanted:
            break
    assert wanted == set()
