import random

import pytest

from companion.record import parse_entry
from companion.rules import Entry, Forbidden, Refusal, apply, legal, new_game, next_cards, openings
from companion.rules.model.cities import CITIES
from companion.rules.model.happenings import Overruled
from companion.rules.model.state import ROLES
from companion.rules.play.engine import cards_missing, legal_uses
from companion.rules.play.event import EVENTS
from companion.rules.play.game import Options
from companion.rules.play.verb import VERBS
from companion.rules.play.views import public
from tests.scenario import NINE_INFECTIONS, after, game, position, refused, said
from tools.bot import Bot
from tools.invariants import cast, check_cards, check_cubes

INFECTING = "p1 end; draw paris milan"
EPIDEMIC = "p1 end; draw paris epidemic"
HIM = {"with_": "bio-terrorist"}
STRAIN = "set strain blue; set effect government-interference; set cubes atlanta blue 1"


def overruled(state, line):
    with pytest.raises(Forbidden) as forbidden:
        apply(state, parse_entry(line))
    state = after(state, f"overrule; {line}")
    assert state.happenings[0] == Overruled(forbidden.value.rule, forbidden.value.message)
    assert not state.overruling
    return state


@pytest.mark.parametrize(
    ("start", "line", "checks"),
    [
        ("set actions 0", "p1 drive miami", "pawns.p1 = miami; actions_left = 0"),
        ("", "p1 drive tokyo", "pawns.p1 = tokyo; actions_left = 3"),
        ("set role p1 medic; set disease red cured; set cubes tokyo red 2", "p1 drive tokyo", "cubes.tokyo.red = 0"),
        ("set hand p2 tokyo", "p1 direct tokyo", "pawns.p1 = tokyo; hands.p2 = [tokyo]; player_discard = []"),
        ("", "p1 charter lima", "pawns.p1 = lima; player_discard = []"),
        ("", "p1 shuttle lima", "pawns.p1 = lima"),
        ("set pawn p1 lima", "p1 build", "stations = [atlanta lima]"),
        ("set hand p1 lima", "p1 give lima to=p2", "hands.p2 = [lima]"),
        ("set hand p1 atlanta; set pawn p2 lima", "p1 give atlanta to=p2", "hands.p1 = []; hands.p2 = [atlanta]"),
        ("set player-discard atlanta", "p1 take atlanta from=p2", "hands.p1 = [atlanta]; player_discard = []"),
        (
            "set hand p1 paris lima; set cubes essen blue 1",
            "p1 cure blue paris lima",
            "diseases.blue = cured; player_discard = [paris lima]",
        ),
        (
            "set hand p1 paris milan essen madrid; set pawn p1 lima",
            "p1 cure blue paris milan essen madrid",
            "hands.p1 = []",
        ),
        ("set hand p1 paris", "p1 discard paris", "player_discard = [paris]"),
        (
            "set role p1 archivist; set player-discard atlanta miami; p1 retrieve; p1 drive miami",
            "p1 retrieve",
            "hands.p1 = [atlanta miami]",
        ),
        ("set hand p2 airlift", "p1 event airlift p1 lima", "hands.p2 = []; player_discard = [airlift]"),
        (f"set hand p1 airlift; {EPIDEMIC}", "p1 event airlift p1 lima", "pawns.p1 = lima; awaiting = bottom"),
        (
            "set hand p1 rapid-vaccine-deployment; set disease red cured; set cubes tokyo red 1",
            "p1 event rapid-vaccine-deployment tokyo",
            "diseases.red = eradicated",
        ),
        ("p1 end", "set outbreaks 3", "outbreaks = 3; awaiting = draw"),
        (INFECTING, "set turn p2", "turn = p2; awaiting = action"),
        (EPIDEMIC, "set cubes lima yellow 2", "cubes.lima.yellow = 2; awaiting = bottom"),
    ],
)
def test_a_rule_gives_way_to_the_table(start, line, checks):
    state = after(overruled(position(start), line), "; ".join(f"=> {check}" for check in checks.split("; ")))
    check_cards(state)
    check_cubes(state)


def test_so_do_the_rules_of_challenges_and_setup():
    assert overruled(position(STRAIN, with_="virulent-strain"), "p1 drive miami").pawns["p1"] == "miami"
    assert overruled(position("set pawn p1 lima", with_="lab"), "p1 sequence").awaiting == "reveal"
    dealt = after(game(), f"{NINE_INFECTIONS}; deal p1 paris lima tokyo cairo; deal p2 miami milan essen osaka")
    assert overruled(dealt, "first p2").turn == "p2"


@pytest.mark.parametrize(
    ("start", "line", "options"),
    [
        ("", "p1 treat blue", {}),
        ("set actions 0", "p1 treat blue", {}),
        ("", "p1 drive atlanta", {}),
        ("", "infect lima", {}),
        ("", "p1 discard epidemic", {}),
        ("", "p1 event borrowed-time", {"boxes": "base"}),
        ("set hand p2 lima; p1 end", "draw lima lima", {}),
        (f"set infection-top lima; {INFECTING}", "infect tokyo", {}),
        (EPIDEMIC, "set turn p2", {}),
        ("set pawn bt lima; set turn bt", "bt drive tokyo", HIM),
        ("set pawn bt lima; set hand p1 airlift; set turn bt", "p1 event airlift p1 lima", HIM),
        (f"set hand bt lima; {INFECTING}", "infect lima", HIM),
        (INFECTING, "set pawn bt lima", HIM),
    ],
)
def test_the_impossible_stays_refused(start, line, options):
    state = position(start, **options)
    for judged in (state, after(state, "overrule")):
        with pytest.raises(Refusal) as refused:
            apply(judged, parse_entry(line))
        assert not isinstance(refused.value, Forbidden)


def test_it_covers_one_entry_and_is_silent_if_that_was_legal():
    before = position("p1 drive miami")
    state = after(before, "overrule")
    assert (state.happenings, state.previous, state.acting) == ([], before.previous, before.acting)
    state = after(state, "p1 drive bogota")
    assert said(state) == "Player 1 drove to Bogotá."
    refused(state, "p1 drive tokyo", "drive-one-link")
    assert Entry("overrule") not in legal(state)
    refused(position("set player-deck 0; p1 end"), "overrule", "game-over")


def test_his_swap_does_not_use_it_up():
    state = position(f"set hand bt lima; {INFECTING}; overrule", **HIM)
    assert public(after(state, "bt swap lima tokyo")).overruling


def test_the_lists_grow_with_it():
    state = position("set hand p1 paris milan; set pawn p2 lima; set cubes atlanta red 1; set actions 0")
    lines = ("p1 treat red", "p1 drive tokyo", "p1 give milan to=p2", "p1 cure blue paris milan", "p1 discard paris")
    wanted = set(map(parse_entry, lines))
    assert wanted.isdisjoint(legal(state))
    assert wanted <= set(legal(after(state, "overrule")))


@pytest.mark.parametrize("where", ["set hand p2 lima", "set player-discard lima"])
def test_a_player_card_is_drawn_from_where_it_was_wrongly_entered(where):
    before = position(f"{where}; p1 end", boxes="base")
    assert "lima" in next_cards(after(before, "overrule"), Entry("draw"))
    state = overruled(before, "draw lima paris")
    assert (state.hands["p1"], state.player_deck.size) == (("lima", "paris"), before.player_deck.size - 2)
    check_cards(state)


def test_an_infection_card_too_and_the_one_it_stood_for_follows_by_elimination():
    before = position(f"set infection-discard lima; set infection-top tokyo cairo; {INFECTING}")
    state = overruled(before, "infect lima")
    assert (state.cubes_at("lima", "yellow"), state.infection_deck.size) == (1, before.infection_deck.size - 1)
    state = after(state, "infect cairo; => infection_discard = [lima cairo tokyo]; => cubes.tokyo.red = 0")
    assert state.infection_deck.size == before.infection_deck.size - 2


def wild_entry(state, dice):
    """Any entry that overruling lets through, or a correction that it may."""
    seat, city, other = dice.choice(state.seats), *dice.sample(sorted(CITIES), 2)
    corrections = (
        f"set hand {seat} {city} {dice.choice(sorted(EVENTS))}",
        f"set player-discard {city}",
        f"set infection-discard {city} {other}",
        f"set infection-top {city} {other}",
        f"set role {seat} {dice.choice(sorted(ROLES))}",
        f"set turn {seat}",
        f"set pawn {seat} {city}",
        f"set in-effect {dice.choice(sorted(EVENTS))}",
        "set sequence line-1 small-red",
        "set actions 1",
    )
    if dice.random() < 0.15:
        return parse_entry(dice.choice(corrections))
    if (begun := openings(state)) and dice.random() < 0.5:
        entry = dice.choice(begun)
        while cards_missing(state, entry) and (cards := next_cards(state, entry)):
            entry = entry.with_args(dice.choice(cards))
        return entry
    for name in dice.sample(sorted(VERBS), len(VERBS)):
        if entries := list(legal_uses(state, VERBS[name])):
            return dice.choice(entries)
    return Entry("overrule")


def wild_game(challenges, players, seed):
    dice, bot = random.Random(seed), Bot(seed)
    state = apply(new_game(), Options(cast(challenges, players, seed), challenges=challenges).entry())
    while not state.result:
        if dice.random() < 0.3:
            state = apply(state, Entry("overrule"))
            try:
                state = apply(state, wild_entry(state, dice))
            except Refusal:
                state = apply(state, Entry("name", ("p1", "Ana")))
        else:
            state = apply(state, bot.choose(state))
        yield state


GAMES = [
    ((), 2),
    (("mutation", "virulent-strain"), 3),
    (("bio-terrorist", "lab"), 2),
    (("lab", "solo"), 1),
    (("team",), 4),
]


@pytest.mark.parametrize(("challenges", "players"), GAMES, ids=str)
def test_overruled_games_keep_every_piece_and_reach_an_end(challenges, players):
    overrulings = 0
    for seed in range(2):
        for state in wild_game(challenges, players, seed):
            check_cubes(state)
            check_cards(state)
            assert state.actions_left >= 0
            overrulings += said(state).startswith("Overruled")
    assert overrulings > 5
