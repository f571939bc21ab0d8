"""Chances worked out by hand, and a slice of the comparison with really shuffled decks."""

import random
from collections import Counter
from dataclasses import dataclass

import pytest
from msgspec.structs import replace
from pytest import approx

from companion.analysis.odds import Odds, Stopped, sampling, turn_odds, turns_left
from companion.rules import Entry, apply
from companion.rules.model.cities import CITIES, COLORS
from companion.rules.model.resolved_cards import EPIDEMICS
from companion.rules.model.state import Power
from companion.table.play.warnings import warnings
from tests.scenario import after, game, position
from tools.soak.odds import MODES, claims, compare, disagreements, positions, varied
from tools.tables import DEALT, NINE

QUICK_MODES = [mode for mode in MODES if mode != "everything"]
NO_EPIDEMIC = "p1 end; draw moscow seoul"
SANTIAGO_FULL = "set cubes santiago yellow 3"
BLUE = [city for city in CITIES if CITIES[city].color == "blue"]
ONE_BLUE_LEFT = "; ".join(f"set cubes {city} blue {2 - (city == 'essen')}" for city in BLUE)


def infecting(lines, **options):
    """The odds with two infection cards to come."""
    return turn_odds(position(f"{lines}; {NO_EPIDEMIC}", **options))


def test_two_cards_come_from_the_top_heap_and_then_from_below_it():
    odds = infecting("set infection-top paris lima tokyo cairo miami")
    assert odds == Odds(infected=dict.fromkeys(["paris", "lima", "tokyo", "cairo", "miami"], 0.4))
    odds = infecting("set infection-top paris")
    assert odds.infected == approx(dict.fromkeys(CITIES, 1 / 47) | {"paris": 1})


def test_the_first_turn_counts_the_epidemic_that_may_come():
    # 44 cards make four piles of 11 and an epidemic. That shuffles 1 of 39 cards in with the nine.
    odds = turn_odds(after(game(), f"{DEALT}; first p1"))
    assert odds.exact
    assert odds.epidemic == approx(2 / 12)
    unseen = dict.fromkeys(CITIES, 5 / 6 * 2 / 39 + 1 / 6 * 1 / 39)
    assert odds.infected == approx(unseen | dict.fromkeys(NINE, 1 / 6 * 2 / 10))
    # Paris also breaks out in a chain, in 8 of the 45 pairs, from London, Madrid or Milan.
    assert odds.outbreak["paris"] == approx(1 / 6 * (2 / 10 + 3 / 39 * 8 / 45))


def test_the_bottom_card_of_an_epidemic_may_come_straight_back():
    odds = turn_odds(position("set infection-discard paris lima; p1 end; draw moscow epidemic"))
    others = CITIES.keys() - {"paris", "lima"}
    assert odds.epidemic == 0
    assert odds.infected == approx(dict.fromkeys(others, 1 / 46) | {"paris": 2 / 3, "lima": 2 / 3})
    assert odds.outbreak == approx(dict.fromkeys(others, 1 / 46 * 2 / 3))


def test_a_chain_reaction_may_need_both_cards():
    lines = f"{SANTIAGO_FULL}; set cubes lima yellow 2; set infection-top santiago lima tokyo"
    assert infecting(lines).outbreak == approx({"santiago": 2 / 3, "lima": 1 / 3})


def test_a_city_that_breaks_out_in_two_colors_counts_once():
    cubes = "set cubes madrid blue 3; set cubes algiers blue 3; set cubes algiers black 3"
    odds = infecting(f"{cubes}; set infection-top madrid algiers tokyo lima")
    assert odds.outbreak == approx({"madrid": 1 / 2, "algiers": 5 / 6})


def test_no_card_counts_after_the_eighth_outbreak():
    odds = infecting(f"{SANTIAGO_FULL}; set outbreaks 7; set infection-top santiago tokyo cairo")
    assert odds.loss == approx(2 / 3)
    assert odds.infected == approx({"santiago": 2 / 3, "tokyo": 1 / 2, "cairo": 1 / 2})


def test_outbreaks_of_two_colors_add_up_to_a_loss():
    cubes = f"{SANTIAGO_FULL}; set cubes osaka red 3; set outbreaks 6"
    assert infecting(f"{cubes}; set infection-top santiago osaka cairo paris").loss == approx(1 / 6)


def test_the_last_cube_may_be_placed_but_not_one_more():
    assert infecting(f"{ONE_BLUE_LEFT}; set infection-top paris milan lima").loss == approx(1 / 3)


def test_a_draw_that_cannot_be_made_loses_before_any_infection():
    assert turn_odds(position("set player-deck 1")) == Odds(loss=1)


def test_a_protected_city_is_drawn_but_does_not_break_out():
    lines = f"{SANTIAGO_FULL}; set pawn p2 lima; set infection-top santiago tokyo"
    odds = infecting(lines, roles="scientist,quarantine-specialist")
    assert odds == Odds(infected={"santiago": 1, "tokyo": 1})


def test_an_event_counts_only_once_it_is_played():
    state = position("set epidemics 4; set hand p1 one-quiet-night commercial-travel-ban")
    assert turn_odds(state).infected["paris"] == approx(3 / 48)
    ban = after(state, "p1 event commercial-travel-ban")
    assert turn_odds(ban).infected["paris"] == approx(1 / 48)
    assert turn_odds(after(state, "p1 event one-quiet-night")) == Odds()


def test_a_forecast_leaves_nothing_to_chance():
    lines = "set hand p1 forecast; p1 event forecast santiago paris lima tokyo cairo miami"
    certain = Odds(infected={"santiago": 1, "paris": 1}, outbreak={"santiago": 1})
    assert infecting(f"{SANTIAGO_FULL}; {lines}") == certain


def strained(lines):
    state = position(f"set strain yellow; {lines}; {NO_EPIDEMIC}", with_="virulent-strain")
    return turn_odds(state)


def test_rate_effect_adds_a_card_after_one_of_the_strain():
    odds = strained("set effect rate-effect; set infection-top lima paris tokyo cairo")
    # Paris as the third card needs Lima among the two before it.
    others = dict.fromkeys(["paris", "tokyo", "cairo"], 1 / 2 + 1 / 4 * 2 / 3)
    assert odds.infected == approx(others | {"lima": 1 / 2})


def test_slippery_slope_loses_one_outbreak_sooner():
    lines = f"{SANTIAGO_FULL}; set outbreaks 6; set infection-top santiago paris tokyo cairo"
    assert strained(lines).loss == 0
    assert strained(f"set effect slippery-slope; {lines}").loss == approx(1 / 2)


def test_a_mutation_card_brings_the_bottom_card_into_play():
    lines = "set cubes lima purple 3; set infection-top mutation paris tokyo"
    odds = infecting(lines, with_="mutation")
    below = dict.fromkeys(CITIES, 2 / 3 * 1 / 46)
    assert odds.infected == approx(below | {"paris": 2 / 3, "tokyo": 2 / 3})
    assert odds.outbreak == approx({"lima": 2 / 3 * 1 / 46})


def test_the_bio_terrorists_cards_count_as_if_they_could_come():
    one, other = (
        infecting(f"set pawn bt {city}; set hand bt {cards}", with_="bio-terrorist")
        for city, cards in (("paris", "lima tokyo"), ("osaka", "cairo essen"))
    )
    assert one == other
    assert one.infected == approx(dict.fromkeys(CITIES, 2 / 48))


def test_there_are_no_odds_outside_a_players_turn():
    his_turn = position("set pawn bt paris; set turn bt", with_="bio-terrorist")
    lost = position("set player-deck 1; p1 end")
    assert turn_odds(game()) == turn_odds(his_turn) == turn_odds(lost) == Odds()
    assert warnings(game()) == warnings(lost) == []


@pytest.mark.parametrize(("cards", "turns"), [(0, 0), (1, 0), (2, 1), (3, 1), (4, 2), (9, 4)])
def test_a_turn_takes_two_player_cards(cards, turns):
    assert turns_left(position(f"set player-deck {cards}")) == turns


def test_the_present_turn_still_counts_after_its_draw():
    assert turns_left(position(f"set player-deck 9; {NO_EPIDEMIC}")) == 4


def test_warnings_come_most_urgent_first():
    assert warnings(position("set player-deck 8; set outbreaks 5")) == []
    assert warnings(position(f"set player-deck 6; set outbreaks 7; {ONE_BLUE_LEFT}")) == [
        "Only 1 blue cube is left: it could run out this turn.",
        "1 more outbreak loses the game.",
        "Too few player cards: the game is lost in 3 turns.",
    ]


@pytest.mark.parametrize(("seed", "mode"), list(enumerate(QUICK_MODES)))
def test_the_odds_agree_with_really_shuffled_decks(seed, mode):
    chance = random.Random(seed)
    state, watcher = varied(list(positions(mode, seed)), Counter(), chance)
    odds = turn_odds(state)
    findings = compare(state, odds, watcher, 150, chance)
    assert disagreements(odds, findings) == []


def test_the_comparison_plays_on_past_a_sequence_card():
    state, watcher = next(positions("lab", 0))
    state = after(state, f"{state.turn} sequence; => awaiting = reveal")
    odds = turn_odds(state)
    assert disagreements(odds, compare(state, odds, watcher, 50, random.Random(0))) == []


def test_the_comparison_notices_a_wrong_chance():
    state, watcher = next(positions("base", 0))
    odds = replace(turn_odds(state), epidemic=0.5)
    findings = compare(state, odds, watcher, 150, random.Random(0))
    assert [finding.fact for finding in disagreements(odds, findings)] == [("epidemic", "")]


def test_an_estimate_makes_up_no_loss(monkeypatch):
    # Two cards cannot bring eight outbreaks to an empty map, nor use up twelve purple cubes.
    state = position(f"set infection-top mutation mutation paris; {NO_EPIDEMIC}", with_="mutation")
    monkeypatch.setattr(sampling, "EXACT_WORK", 0)
    monkeypatch.setattr(sampling, "STEP_WORK", 10)
    odds = turn_odds(state)
    assert not odds.exact
    assert odds.loss == 0


def test_an_estimate_gives_each_top_card_its_share(monkeypatch):
    cubes = "set cubes algiers purple 3; set cubes lima purple 3"
    lines = f"{cubes}; set infection-top algiers tokyo; p1 end; draw moscow the-mutation-spreads"
    monkeypatch.setattr(sampling, "EXACT_WORK", 0)
    monkeypatch.setattr(sampling, "STEP_WORK", 200)
    odds = turn_odds(position(lines, with_="worldwide-panic"))
    assert not odds.exact
    assert [odds.infected["algiers"], odds.infected["tokyo"], odds.outbreak["algiers"]] == approx([1, 1, 1], abs=0.02)


def every_order(state, seen=frozenset()):
    """The chances of the infect step, from playing each card that can come by the rules."""
    if state.awaiting not in ("infect", "bottom"):
        return Counter(dict.fromkeys(seen, 1.0)) + Counter({("loss", ""): state.result == "loss"})
    chances, cards = Counter(), state.infection_deck.groups[0 if state.awaiting == "infect" else -1].cards
    for card in cards:
        later = apply(state, Entry(state.awaiting, (card,)))
        facts = {("outbreak", each.city) for each in later.happenings if each.kind == "outbreak"}
        if card in CITIES:
            facts.add(("infected", card))
        for fact, chance in every_order(later, seen | facts).items():
            chances[fact] += chance / len(cards)
    return chances


def crowded(seed):
    """A map with many cubes around one city, whose neighbors are about to be drawn."""
    chance = random.Random(seed)
    middle = chance.choice([city for city in CITIES if len(CITIES[city].links) > 3])
    near = [middle, *CITIES[middle].links]
    lines = [f"set cubes {city} purple {chance.randint(0, 3)}" for city in near[:4]]
    lines += [f"set cubes {city} {CITIES[city].color} {chance.randint(1, 3)}" for city in near]
    lines += [f"set outbreaks {chance.randint(0, 6)}", f"set infection-top mutation {' '.join(chance.sample(near, 3))}"]
    panic = seed % 2
    lines += [
        f"set strain {'purple' if panic and seed % 3 else CITIES[middle].color}",
        f"set effect {['highly-contagious', 'rate-effect', 'slippery-slope', 'chronic-effect'][seed // 2 % 4]}",
    ]
    challenge = "worldwide-panic" if panic else "mutation"
    return position("; ".join([*lines, NO_EPIDEMIC]), with_=f"{challenge},virulent-strain")


@pytest.mark.parametrize("seed", range(16))
def test_the_shortcuts_change_no_chance(seed):
    state = crowded(seed)
    odds = turn_odds(state)
    assert odds.exact
    assert {fact: chance for fact, chance in claims(odds).items() if chance} == approx(dict(+every_order(state)))


@pytest.mark.parametrize("effect", [card.id for card in EPIDEMICS.values() if card.continuing])
def test_a_strain_effect_leaves_the_other_colors_alone(effect):
    # The odds rely on this, to work out the other colors only once for all effects.
    for color in COLORS[1:]:
        empty, full = [city for city in CITIES if CITIES[city].color == color][:2]
        lines = f"set cubes {full} {color} 3; set infection-top {empty} {full}; {NO_EPIDEMIC}"
        lines += f"; infect {empty}; infect {full}"
        plain, changed = (
            position(f"set strain {COLORS[0]}; {extra}{lines}", with_="virulent-strain")
            for extra in ("", f"set effect {effect}; ")
        )
        assert (changed.cubes, changed.outbreaks, changed.turn) == (plain.cubes, plain.outbreaks, plain.turn)


def test_a_hook_that_the_odds_have_never_heard_of_counts(monkeypatch):
    monkeypatch.setattr(Power, "closes_ports", lambda self: False, raising=False)

    @dataclass(frozen=True)
    class Harbormaster(Power):
        def shields(self, state, city, color):
            return any(power.closes_ports() for power in state.powers)

    @dataclass(frozen=True)
    class Blockade(Power):
        def closes_ports(self):
            return True

    Harbormaster.id = Blockade.id = "odds"
    state = position(f"{SANTIAGO_FULL}; set infection-top santiago tokyo; {NO_EPIDEMIC}").copy()
    state.effects = (Harbormaster(),)
    assert turn_odds(state).outbreak == {"santiago": 1}
    state.effects += (Blockade(),)
    assert turn_odds(state).outbreak == {}


@pytest.mark.parametrize("patience", [0, 1, 1000])
def test_the_work_ends_as_soon_as_the_caller_says_stop(patience):
    state = after(game(with_="worldwide-panic,virulent-strain"), f"{DEALT}; first p1")
    answers = iter([*[False] * patience, True])
    with pytest.raises(Stopped):
        turn_odds(state, stop=lambda: next(answers))


def test_a_caller_who_never_says_stop_gets_the_same_odds():
    state = after(game(), f"{DEALT}; first p1")
    assert turn_odds(state, stop=lambda: False) == turn_odds(state)
