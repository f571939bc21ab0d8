"""The test player that plans its turns: it wins, and it does not cheat unless the record says so."""

from functools import partial

import pytest

from companion.record import format_record, replay
from companion.rules import apply, new_game
from companion.rules.play.game import Options
from companion.rules.play.verb import VERBS, ShowsCards
from tools.bot import QuickDealer, play
from tools.bot.expert import Expert
from tools.invariants import check_cards, check_cubes
from tools.soak import games
from tools.soak.wins import Outcome, wins_table

PAIR = ("scientist", "medic")
ROLES = {"solo": ("scientist",), "team": (*PAIR, "researcher", "generalist")}
CHALLENGES = ("base", "virulent-strain", "mutation", "worldwide-panic", "bio-terrorist", "lab", "solo", "team")


def options_for(challenge):
    return Options(ROLES.get(challenge, PAIR), challenges=() if challenge == "base" else (challenge,))


@pytest.mark.parametrize("challenge", CHALLENGES)
def test_it_wins_every_challenge_without_help(challenge):
    attempts = (list(play(options_for(challenge), seed, player=Expert)) for seed in range(12))
    won = next((game for game in attempts if game[-1][1].result == "win"), None)
    assert won, "twelve games were lost"
    entries, end = [entry for entry, _ in won], won[-1][1]
    assert not [entry for entry in entries if entry.verb.startswith(("set ", "overrule"))]
    assert replay(format_record(entries)).state == end
    check_cubes(end)
    check_cards(end)


@pytest.mark.parametrize("challenge", ["lab", "solo"])
def test_its_choices_do_not_depend_on_the_order_of_the_decks(challenge):
    expert, twin = Expert(0), Expert(0)
    twin.dealer = QuickDealer("another order")
    state = apply(new_game(), options_for(challenge).entry())
    while not state.result:
        entry, other = expert.choose(state), twin.choose(state)
        assert entry.verb == other.verb
        assert entry == other or isinstance(VERBS[entry.verb], ShowsCards)
        state = apply(state, entry)


def test_the_record_shows_the_extra_actions_of_every_turn():
    game = list(play(options_for("base"), 0, player=partial(Expert, extra_actions=2)))
    helps = [(state.turns, entry.args) for entry, state in game if entry.verb == "set actions"]
    assert helps == [(turn, ("6",)) for turn in range(1, game[-1][1].turns + 1)]


def test_wins_are_counted_apart_for_each_player():
    outcomes = [
        Outcome("expert", (), won=True),
        Outcome("expert", ("lab",), won=False),
        Outcome("expert", ("lab", "solo"), won=True),
        Outcome("helped", ("lab",), won=True),
    ]
    assert [" ".join(line.split()) for line in wins_table(outcomes, ["expert", "helped"]).splitlines()] == [
        "Wins expert helped",
        "base 1/1 100% -",
        "lab 0/1 0% 1/1 100%",
        "lab + solo 1/1 100% -",
        "all with lab 1/2 50% 1/1 100%",
        "all with solo 1/1 100% -",
    ]


def test_the_long_run_prints_the_wins_of_every_player(capsys):
    assert games.soak(8, 0) == 0
    header, *rows = capsys.readouterr().out.splitlines()[1:-1]
    assert header.split() == ["Wins", "casual", "expert", "helped", "corrected"]
    assert any("100%" in row for row in rows)
