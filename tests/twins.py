"""Pairs of Bio-Terrorist games that differ only in what he did unseen, built from the rulebook's list of what shows."""

import random

from companion.record import format_entry, parse_entry
from companion.rules import apply, legal, new_game
from companion.rules.model.cities import CITIES
from tools.tables import DEALT


class Twins:
    """`steps` holds (lines of the first game, lines of the second) after each of which the table knows the same."""

    def __init__(self, seed, rounds=5):
        self.chance, self.steps, self.states = random.Random(seed), [], [new_game(), new_game()]
        self.both("game roles=dispatcher,scientist with=bio-terrorist", *DEALT.splitlines())
        shared, *own = self.chance.sample(self.drawable(), 3)
        self.step([f"deal bt {shared} {own[0]}"], [f"deal bt {own[1]} {shared}"])
        self.both("first p1")
        self.step(*([f"bt start {city}"] for city in self.chance.sample(sorted(set(CITIES) - {"atlanta"}), 2)))
        for number in range(rounds):
            self.players_turn(epidemic=number == 1)
            if self.states[0].result:
                return
            self.his_turn()

    def step(self, *lines):
        self.steps.append(lines)
        for game, entries in enumerate(lines):
            for line in entries:
                self.states[game] = apply(self.states[game], parse_entry(line))

    def both(self, *lines):
        for line in lines:
            self.step([line], [line])

    def drawable(self, group=0):
        """Infection cards that could come in both games."""
        return sorted(set.intersection(*(set(state.infection_deck.groups[group].cards) for state in self.states)))

    def players_turn(self, epidemic):
        state, hideouts = self.states[0], {state.bt.city for state in self.states}
        seat = state.turn
        self.both(f"{seat} drive {self.chance.choice(sorted(set(CITIES[state.pawns[seat]].links) - hideouts))}")
        cards = self.chance.sample(sorted(state.player_deck.cards.intersection(CITIES)), 2)
        self.both(f"{seat} end", f"draw {cards[0]} {'epidemic' if epidemic else cards[1]}")
        if epidemic:
            self.both(f"bottom {self.chance.choice(self.drawable(-1))}", "intensify")
        while self.states[0].awaiting == "discard":
            self.both(f"{seat} discard {self.states[0].hands[seat][0]}")
        while self.states[0].awaiting == "infect":
            self.both(f"infect {self.chance.choice(self.drawable())}")

    def his_turn(self):
        """The same card may be spent, and as many drawn; where he drives, how often and in what order differs."""
        shared = sorted(set(self.states[0].bt.hand) & set(self.states[1].bt.hand) - {*self.states[0].pawns.values()})
        spent = [f"bt infect {shared[0]}"] if shared and self.chance.random() < 0.5 else []
        draws = self.chance.randint(0, 1) if len(self.drawable()) > 5 else 0
        turns = []
        for state in self.states:
            plan = [*spent, *(f"bt draw {self.chance.choice(self.drawable())}" for _ in range(draws))]
            plan += ["drive"] * self.chance.randint(0, 3 - len(plan))
            self.chance.shuffle(plan)
            for number, line in enumerate(plan):
                unseen = [e for e in legal(state) if e.verb == "bt drive" and e.args[0] not in state.pawns.values()]
                plan[number] = format_entry(self.chance.choice(unseen)) if line == "drive" and unseen else line
                state = state if plan[number] == "drive" else apply(state, parse_entry(plan[number]))
            turns.append([line for line in plan if line != "drive"])
        self.step(*turns)
        self.both("bt end")

    def record(self, game, steps):
        return "\n".join(("pandemic-record 1", *(line for lines in self.steps[:steps] for line in lines[game]), ""))
