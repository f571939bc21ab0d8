"""Compares `turn_odds` with turns played on really shuffled cards: `python -m tools.soak.odds`."""

import argparse
import random
import statistics
import time
from collections import Counter, defaultdict
from copy import deepcopy
from math import exp, lgamma, log
from typing import NamedTuple

from companion.analysis.odds import turn_odds
from companion.referee.dealer import Dealer
from companion.rules import Entry, apply, legal
from companion.rules.model.cards import BONUSES
from companion.rules.model.cities import CITIES
from companion.rules.model.infection_deck import KNOWN
from companion.rules.model.resolved_cards import EPIDEMICS
from companion.rules.play.event import EVENTS
from companion.rules.play.game import Options
from companion.rules.play.views import public
from tools.bot import play
from tools.invariants import cast

MODES = {
    "base": ((), 3),
    "strain": (("virulent-strain",), 2),
    "mutation": (("mutation",), 4),
    "panic": (("worldwide-panic",), 3),
    "terrorist": (("bio-terrorist",), 3),
    "team": (("team",), 4),
    "lab": (("lab",), 2),
    "solo": (("solo",), 1),
    "terrorist-strain": (("bio-terrorist", "lab", "virulent-strain"), 2),
    "mutation-strain": (("mutation", "virulent-strain"), 2),
    "everything": (("team", "virulent-strain", "worldwide-panic"), 4),
}
EFFECTS = {
    *("one-quiet-night", "commercial-travel-ban", "infection-zone-ban"),
    *("chronic-effect", "highly-contagious", "rate-effect", "slippery-slope"),
}
MOST_DEVIATION = 5.5
"""In standard errors. Luck takes one chance in 25 million further."""
MOST_ERROR = 0.05
"""What an estimate may be off by."""


class Watcher:
    """What someone at the table knows of the decks, from the entries alone."""

    def __init__(self):
        self.infection = [list(CITIES)]
        """Heaps that were shuffled apart, top first, still with the Bio-Terrorist's cards."""
        self.taken = []
        """Each card of his, with its heap."""
        self.strays = 0
        """How many cards of the top heap are really in the discard pile."""
        self.stacked, self.drawn = 0, []

    def see(self, before, entry, after):
        cards = entry.args
        if entry.verb in ("draw", "cdc draw"):
            self.drawn += cards
        elif entry.verb == "first":
            self.stacked = after.player_deck.size
        elif entry.verb == "intensify":
            self.infection.insert(0, list(before.infection_discard))
        elif entry.verb in ("infect", "bottom", "event forecast"):
            for card in cards:
                heaps = self.infection[:: -1 if entry.verb == "bottom" else 1]
                next(heap for heap in heaps if card in heap).remove(card)
            self.infection[:0] = [[card] for card in cards if entry.verb == "event forecast"]
        elif entry.verb in ("deal bt", "bt draw"):
            for card in cards:
                self.taken.append((card, next(heap for heap in self.infection if card in heap)))
        for card, heap in [(card, heap) for card, heap in self.taken if card not in after.bt.hand]:
            self.taken.remove((card, heap))
            heap.remove(card)
        self.infection = [heap for heap in self.infection if len(heap) > self.missing(heap)]

    def missing(self, heap):
        return sum(source is heap for _, source in self.taken)

    def infection_deck(self, state, chance):
        """The state with the strays where they really are, and the deck, shuffled heap by heap."""
        heaps = (chance.sample(heap, len(heap) - self.missing(heap)) for heap in self.infection)
        cards = [card for heap in heaps for card in heap]
        for card in cards[: self.strays]:
            state = state.copy()
            state.infection_deck = state.infection_deck.without_strays().without(card)
            state.infection_discard += (card,)
        return state, cards[self.strays :]

    def player_deck(self, state, chance):
        """Cut into piles with an epidemic each, less the cards drawn, and shuffled pile by pile."""
        extras = ["epidemic", "bonus"] if state.teams else ["epidemic"]
        piles = [list(extras) for _ in range(state.difficulty)]
        for number in range(self.stacked - len(extras) * len(piles)):
            piles[number % len(piles)].append("other")
        kinds = dict.fromkeys(EPIDEMICS, "epidemic") | dict.fromkeys(BONUSES, "bonus")
        drawn = [kinds.get(card, "other") for card in self.drawn]
        order = []
        for pile in piles:
            gone, drawn = drawn[: len(pile)], drawn[len(pile) :]
            for card in gone:
                pile.remove(card)
            order += chance.sample(pile, len(pile))
        deck = state.player_deck
        events = sorted(deck.cards.intersection(EVENTS))
        others = sorted(deck.cards.difference(EVENTS))
        others += chance.sample(events, order.count("other") - len(others))
        heaps = {"other": others, "epidemic": list(deck.epidemic_cards), "bonus": list(deck.bonus_cards)}
        for heap in heaps.values():
            chance.shuffle(heap)
        return [heaps[kind].pop() for kind in order]


def play_out(state, players, infections, chance):
    """What happens in the rest of the turn with these decks, top first."""
    facts, turns = set(), state.turns
    while not state.result and state.turns == turns and state.turn != "bt":
        if state.awaiting == "draw":
            entry = Entry("draw", tuple(players.pop(0) for _ in range(1 if state.teams else 2)))
            facts |= {("epidemic", "") for card in entry.args if card in EPIDEMICS}
        elif state.awaiting in ("infect", "bottom"):
            deck, end = state.infection_deck, 0 if state.awaiting == "infect" else -1
            infections = infections or chance.sample(deck.cards, deck.size)
            entry = Entry(state.awaiting, (infections.pop(end),))
            facts |= {("infected", card) for card in entry.args if card in CITIES}
        elif state.awaiting == "intensify":
            discards = state.infection_discard
            infections = chance.sample(discards, len(discards)) + infections
            entry = Entry("intensify")
        elif state.awaiting == "action":
            entry = Entry("end", (), state.turn)
        elif state.awaiting == "discard":
            entry = Entry("discard", state.hands[state.step.seat][:1], state.step.seat)
        elif state.awaiting == "reveal":
            entry = Entry("reveal", tuple(Dealer("").cards(state, Entry("reveal"))))
        else:
            entry = chance.choice([e for e in legal(state) if not e.verb.startswith("event ")])
        state = apply(state, entry)
        facts |= {("outbreak", each.city) for each in state.happenings if each.kind == "outbreak"}
    return facts | ({("loss", "")} if state.result not in (None, "win") else set())


def claims(odds):
    found = {("epidemic", ""): odds.epidemic, ("loss", ""): odds.loss}
    for kind in ("infected", "outbreak"):
        found |= {(kind, city): chance for city, chance in getattr(odds, kind).items()}
    return found


def deviation(chance, hits, tries):
    """In standard errors, by way of the binomial tail: most are too small for a bell curve."""
    if chance in (0, 1):
        return 0.0 if hits == chance * tries else float("inf")
    tail = range(hits, tries + 1) if hits > chance * tries else range(hits + 1)
    ways = (lgamma(tries + 1) - lgamma(k + 1) - lgamma(tries - k + 1) for k in tail)
    logs = (k * log(chance) + (tries - k) * log(1 - chance) for k in tail)
    beyond = sum(exp(way + each) for way, each in zip(ways, logs, strict=True))
    return -statistics.NormalDist().inv_cdf(min(max(beyond, 1e-300), 0.5))


class Finding(NamedTuple):
    deviation: float
    fact: tuple[str, str]
    claimed: float
    seen: float


def compare(state, odds, watcher, deals, chance):
    seen, claimed = Counter(), claims(odds)
    for _ in range(deals):
        truth, infections = watcher.infection_deck(state, chance)
        seen.update(play_out(truth, watcher.player_deck(state, chance), infections, chance))
    return [
        Finding(deviation(claimed.get(fact, 0), seen[fact], deals), fact, claimed.get(fact, 0), seen[fact] / deals)
        for fact in sorted({*seen, *claimed})
    ]


def disagreements(odds, findings):
    unlikely = [each for each in findings if each.deviation > MOST_DEVIATION]
    return [each for each in unlikely if odds.exact or abs(each.seen - each.claimed) > MOST_ERROR]


def positions(mode, seed):
    """The public states of a game in the players' turns, each with what was seen up to then."""
    challenges, players = MODES[mode]
    options = Options(cast(challenges, players, seed), 4 + seed % 3, challenges=challenges)
    watcher, before = Watcher(), None
    for entry, state in play(options, seed, whims=0.05 * (seed % 4)):
        watcher.see(before, entry, state)
        before = state
        if state.turns and not state.result and state.turn != "bt":
            yield public(state), deepcopy(watcher)
            if state.awaiting == "infect" and state.turns % 4 == 0:
                yield from misread(public(state), deepcopy(watcher))


def misread(state, watcher):
    """The position if a discarded card came up, which shows that it was entered for another."""
    cities = [card for card in state.infection_discard if card in CITIES]
    for card in cities[:1] if cities and len(watcher.infection[0]) > 3 else ():
        after = apply(apply(state, Entry("overrule")), Entry("infect", (card,)))
        watcher.strays = 1
        if not after.result and after.turn != "bt" and after.infection_deck.groups[0].strays:
            yield after, watcher


def situations(state):
    groups, drawing = state.infection_deck.groups, state.awaiting in ("action", "draw")
    facts = {
        "after an epidemic": state.epidemics,
        "forecast": groups and groups[0].shuffle == KNOWN,
        "resilient-population": state.infection_removed,
        "his cards from the top heap": len(groups) > 1 and groups[0].hidden,
        "a card entered wrongly": any(group.strays for group in groups),
        "epidemic possible": drawing and state.player_deck.epidemic_odds(2),
        "two epidemics possible": drawing and state.player_deck.top_pile() == (1, True),
        "eradicated": "eradicated" in state.diseases.values(),
        "purple strain": state.strain == "purple",
        "few cubes": min(state.supply.values()) < 4,
        "many outbreaks": state.outbreaks > 5,
        "last cards": state.player_deck.size < 2,
    }
    effects = EFFECTS.intersection(effect.id for effect in state.effects)
    return {f"awaiting {state.awaiting}", *effects, *(fact for fact, true in facts.items() if true)}


def varied(game, covered, chance):
    """A position in one of the game's least covered situations, by preference before the draw."""
    tagged = [(situations(state), state, watcher) for state, watcher in game]
    wanted = min(sorted({tag for tags, *_ in tagged for tag in tags}), key=lambda tag: covered[tag] + chance.random())
    fitting = [each for each in tagged if wanted in each[0]]
    weights = [4 if "epidemic possible" in tags else 1 for tags, *_ in fitting]
    tags, state, watcher = chance.choices(fitting, weights)[0]
    covered.update(tags)
    return state, watcher


def timed(state):
    began = time.process_time()
    odds = turn_odds(state)
    return time.process_time() - began, odds.exact


def report(name, compared, deals):
    found = [(finding, where) for findings, where in compared for finding in findings]
    worst, where = max(found)
    # Honest chances scatter by one standard error, so this shows a bias too small to stand out.
    squares = [
        (each.seen - each.claimed) ** 2 * deals / (each.claimed * (1 - each.claimed))
        for each, _ in found
        if 10 < each.claimed * deals < deals - 10
    ]
    print(
        f"{name}: {len(compared)} positions, {deals} deals each, {len(found)} chances\n"
        f"  worst deviation {worst.deviation:.2f} standard errors: {' '.join(worst.fact)} "
        f"{worst.claimed:.4f}, seen {worst.seen:.4f} ({where})\n"
        f"  root mean square {statistics.fmean(squares or [0]) ** 0.5:.2f} standard errors, "
        f"largest difference {max(abs(each.seen - each.claimed) for each, _ in found):.3f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2, help="of each mode")
    parser.add_argument("--positions", type=int, default=4, help="compared in each game, and twice as many timed")
    parser.add_argument("--deals", type=int, default=1000, help="for each position")
    parser.add_argument("--modes", nargs="+", choices=MODES, default=list(MODES))
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, covered, failed = random.Random(options.seed), Counter(), False
    times, compared = defaultdict(list), defaultdict(list)
    for seed, mode in enumerate(options.modes * options.games, options.seed):
        game = list(positions(mode, seed))
        times[mode] += [timed(state) for state, _ in chance.choices(game, k=2 * options.positions)]
        for _ in range(options.positions):
            state, watcher = varied(game, covered, chance)
            odds = turn_odds(state)
            where = f"{mode}, seed {seed}, turn {state.turns}, awaiting {state.awaiting}"
            findings = compare(state, odds, watcher, options.deals, chance)
            compared["Exact" if odds.exact else "Estimated"].append((findings, where))
            for each in disagreements(odds, findings):
                failed = True
                print(f"Disagrees: {each} ({where})", flush=True)
    for name in sorted(compared, reverse=True):
        report(name, compared[name], options.deals)
    print("Situations:", ", ".join(f"{tag} {number}" for tag, number in sorted(covered.items())))
    times["all"] = [call for calls in times.values() for call in calls]
    for mode, calls in times.items():
        spent, exact = zip(*calls, strict=True)
        print(
            f"{mode:17}{len(spent):5} positions {statistics.fmean(exact):5.0%} exact   "
            f"CPU median {statistics.median(spent):.3f} s, worst {max(spent):.3f} s"
        )
    return int(failed)


if __name__ == "__main__":
    raise SystemExit(main())
