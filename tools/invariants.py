"""The games that can be played, and what must hold after every entry of each."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

from companion.rules.challenges.lab.lines import face_up
from companion.rules.model.cards import BONUSES, BOXES
from companion.rules.model.cities import CITIES
from companion.rules.model.lab import LINES
from companion.rules.model.resolved_cards import MUTATIONS
from companion.rules.model.state import CHALLENGES, ROLES
from companion.rules.play.event import EVENTS
from companion.rules.play.verb import VERBS
from companion.table.setup.lineup import Lineup

MIXED_GAMES = [(("mutation",), 4), (("bio-terrorist", "lab"), 4), (("solo", "lab"), 1), (("team",), 4)]
RARE = {"bonus-move", "bonus-remove", "bt swap", "bt close"}
BASE_ROLES = sorted(role for role in ROLES if ROLES[role].box == "base")


@cache
def legal_games():
    """Every combination of challenges and modes, with every number of players that the rules allow it."""
    games = []
    for size in range(5):
        for challenges in combinations(sorted(CHALLENGES), size):
            lineup = Lineup(tuple(BOXES), challenges=challenges)
            games += [(challenges, replace(lineup, players=people).role_count) for people in lineup.sizes()]
    return tuple(games)


def cast(challenges, players, seed):
    """Pick random roles that suit the challenges."""
    roles = Lineup(tuple(BOXES), challenges=challenges).available_roles()
    return tuple(random.Random(seed).sample([role for role in roles if role in ROLES], players))


def may_hold(challenges, names):
    """Whether one of these verbs and roles belongs to a game with these challenges."""
    return any(name in ROLES or VERBS[name].challenge in ("", *challenges) for name in names)


def check_cubes(state, *, corrected=False):
    """Check that every cube is accounted for. After a correction, an eradicated color may have cubes."""
    names = [challenge.id for challenge in state.challenges]
    for color, supply in state.supply.items():
        total = 12 if color == "purple" and "worldwide-panic" not in names else 24
        placed = sum(cubes for (_, cube), cubes in state.cubes.items() if cube == color)
        assert supply >= 0
        assert supply + placed + state.boxed_cubes.get(color, 0) == total
        assert corrected or state.diseases[color] != "eradicated" or not state.infected(color)
    assert all(0 < cubes <= 3 for (place, _), cubes in state.cubes.items() if place in CITIES)


def check_cards(state):
    mutation = any(challenge.id in ("mutation", "worldwide-panic") for challenge in state.challenges)
    infection = [*state.infection_deck.cards, *state.infection_discard, *state.infection_removed]
    infection += state.terrorist.hand if state.terrorist else ()
    mutation_cards = ["mutation", "mutation"] if mutation else []
    assert sorted(infection) == sorted((*CITIES, *mutation_cards))
    player = Counter(
        (
            *state.player_deck.cards,
            *(card for hand in state.hands.values() for card in hand),
            *state.stored.values(),
            *state.player_discard,
            *state.player_removed,
            *(card for line in state.lines.values() for card in line.cards),
            *state.player_deck.bonus_cards,
            *(effect.id for effect in state.effects if getattr(effect, "face_up", False)),
            *(step.card for step in state.steps if getattr(step, "card", None) in MUTATIONS),
        )
    )
    expected = [*CITIES, *(name for name, event in EVENTS.items() if state.has(event))]
    stacked = state.player_deck.piles or state.player_deck.loose
    expected += BONUSES if state.teams and stacked else ()
    expected += MUTATIONS if mutation and stacked else ()
    sequences = [*face_up(state), *(state.lab.sequence_discard if state.lab else ())]
    assert len(set(sequences)) == len(sequences)
    assert all(place in state.lines for place, _ in state.cubes if place in LINES)
    # A game that ends while two drawn cards are being resolved never puts the second anywhere.
    if player.items() != Counter(expected).items():
        extra, missing = player - Counter(expected), Counter(expected) - player
        assert state.result and not extra and set(missing) <= set(MUTATIONS), f"{extra=}, {missing=}"


def check_awaited(state, listed, *, corrected=False):
    if state.result:
        assert state.awaiting == "over"
    else:
        verbs = {word for verb in {entry.verb for entry in listed} for word in verb.split()}
        assert state.awaiting.replace("action", "end") in verbs
    if state.awaiting == "action" and not corrected:
        assert all(len(hand) <= state.hand_limit(seat) for seat, hand in state.hands.items())
    assert len(set(state.stations)) == len(state.stations) <= 6
