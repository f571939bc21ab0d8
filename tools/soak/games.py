"""The test player's games over every legal combination, with undo, redo, corrections and overrulings mixed in.

The invariants are checked after every entry. Trying all that the rules list, and all that they do not, would take a
hundred times as long, so each decision gets one sample of each, and one in AUDIT_EVERY has its whole list judged.
"""

import argparse
import random
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import attrgetter

from companion.record import format_entry, format_record, replay
from companion.record.progress import Bookmark
from companion.record.saved_game import SavedGame
from companion.referee.move import Move
from companion.referee.referee import Referee
from companion.rules import Entry, Refusal, apply, legal, new_game, next_cards, openings
from companion.rules.cards_only.facts import BoardFact
from companion.rules.corrections.correction import Correction
from companion.rules.corrections.remarks import PinReset, Remark, TookBack
from companion.rules.model.cards import BONUSES
from companion.rules.model.cities import CITIES
from companion.rules.play.engine import cards_missing, is_legal, legal_uses
from companion.rules.play.event import EVENTS
from companion.rules.play.form import VOCABULARY
from companion.rules.play.game import DIFFICULTIES, Options
from companion.rules.play.my_box import EFFECTS
from companion.rules.play.verb import VERBS, ShowsCards
from tools import bot
from tools.bot.expert import Expert
from tools.invariants import cast, check_awaited, check_cards, check_cubes, legal_games
from tools.soak.wins import Outcome, wins_table

AUDIT_EVERY = 200
REPLAY_EVERY = 10
"""One game in this many is read back from its record."""
LONGEST_GAME = 5000
WHIMS = (0, 0.2, 0.6, 1, 1)
"""The casual player's shares of random decisions. Careful play reaches cures, and random play rare cases."""
PLAYERS = {"casual": 50, "expert": 20, "helped": 15, "corrected": 15}
"""Their shares of the games. All but the casual player are the expert, without whims and with four epidemics.

The helped and the corrected one get EXTRA_ACTIONS a turn. Only the casual and the corrected one meet random
corrections and overrulings, which can win or lose a game by themselves.
"""
EXTRA_ACTIONS = 2
UNDOING, CORRECTING, OVERRULING = 0.01, 0.03, 0.005

CORRECTIONS = [verb for verb in VERBS.values() if isinstance(verb, Correction)]
UNLISTED = {"game", "position", "name", "card", "goal", "overrule", "mixed", "bt swap", "track"}
LISTED = [
    verb
    for verb in VERBS.values()
    if verb.name not in UNLISTED and not isinstance(verb, Remark | Correction | BoardFact)
]
WORDS = {kind: list(words()) for kind, words in VOCABULARY.items()}

cubes_of = attrgetter("cubes", "supply", "boxed_cubes", "diseases")
cards_of = attrgetter(
    *("player_deck", "hands", "stored", "player_discard", "player_removed", "effects", "steps"),
    *("infection_deck", "infection_discard", "infection_removed", "terrorist", "lab"),
)


def any_options(seed):
    challenges, players = random.Random(seed).choice(legal_games())
    return Options(cast(challenges, players, seed), challenges=challenges)


def whole_game(options, seed, whims=0.05):
    return [entry for entry, _ in bot.play(options, seed, whims)]


def save(journal, entries):
    """Save a game with one entry a move."""
    referee = Referee.start(journal, entries[:1], seed="soak")
    for entry in entries[1:]:
        referee.enter([entry])
    return referee


class NoJournal:
    """A journal that saves nothing. Saving has its own long run, in `kills`."""

    def save(self, *_):
        pass


def without_shortcuts(state):
    """What `legal` would be if it tried every verb and judged every candidate."""
    for verb in VERBS.values():
        for seat in verb.seats(state) if verb.in_game(state) else ():
            for candidate in verb.candidates(state, seat):
                yield from (entry for entry in (candidate, *verb.variants(state, candidate)) if is_legal(state, entry))


def outcome(state, entry):
    after = apply(state, entry)
    return replace(after, previous=None, player_discard=sorted(after.player_discard))


def is_offered(state, entry, listed, begun):
    """Whether an accepted entry is listed, or is another way to write one that is, such as with its cards reordered."""
    verb = VERBS[entry.verb]
    if isinstance(verb, ShowsCards):
        cards = verb.cards(entry)
        opening = entry._replace(args=entry.args[: -len(cards)])
        return opening in begun and set(cards) <= set(verb.unseen(state))
    alike = [other for other in listed if other.verb == entry.verb and sorted(other.args) == sorted(entry.args)]
    return outcome(state, entry) in (outcome(state, other) for other in alike)


class Game:
    def __init__(self, number, seed, tally, player):
        name, self.number, self.tally = f"{seed} {number}", number, tally
        self.dice = dice = random.Random(name)
        if player == "casual":
            self.bot = bot.Bot(f"player {name}", dice.choice(WHIMS))
        else:
            self.bot = Expert(f"player {name}", extra_actions=0 if player == "expert" else EXTRA_ACTIONS)
        challenges, players = legal_games()[number % len(legal_games())]
        roles, epidemics = cast(challenges, players, name), dice.choice(list(DIFFICULTIES)) if self.bot.whims else 4
        options = Options(roles, epidemics, challenges=challenges, hidden_hands=dice.random() < 0.2)
        # The values are drawn in every game, so that a seed's later draws do not depend on the challenges.
        bonus_values = self.bonus_values()
        first = Move.play(new_game(), [options.entry(), *bonus_values] if "team" in challenges else [options.entry()])
        saved = SavedGame(0, "", name, frozenset(), [first.saved()], 1, Bookmark(), {}, None)
        self.referee, self.copies = Referee(NoJournal(), saved), [first.state]
        self.verbs = [verb for verb in LISTED if verb.in_game(first.state)]
        self.corrects = player == "corrected" or (player == "casual" and dice.random() < 0.5)
        self.challenges, self.corrected, self.trying = challenges, False, None

    def bonus_values(self):
        return [Entry("card", (card, "effect", self.dice.choice(EFFECTS))) for card in self.dice.sample(BONUSES, 3)]

    @property
    def state(self):
        return self.referee.state

    def play(self):
        for _ in range(LONGEST_GAME):
            luck = self.dice.random()
            if luck < (0.1 if self.state.result else UNDOING):
                self.undo_and_redo()
            elif self.state.result:
                return self.finish()
            elif self.corrects and luck < UNDOING + CORRECTING:
                self.correct()
            elif self.corrects and luck < UNDOING + CORRECTING + OVERRULING:
                self.overrule()
            else:
                self.decide()
        raise AssertionError("the game does not end")

    def finish(self):
        state = self.state
        check_awaited(state, [])
        assert not legal(state) and not openings(state), "entries are listed after the end"
        assert [move.state for move in self.referee.played] == self.copies[: self.referee.cursor], "the past changed"
        if self.number % REPLAY_EVERY == 0:
            assert replay(format_record(self.referee.entries)).state == state, "the record gives another game"
            self.tally["records replayed"] += 1
        self.tally[state.result] += 1

    def enter(self, *entries):
        before, self.trying = self.state, entries[-1]
        self.referee.enter(entries)
        state = self.state
        self.copies[self.referee.cursor - 1 :] = [state.copy()]
        if cubes_of(state) != cubes_of(before):
            check_cubes(state, corrected=self.corrected)
        if cards_of(state) != cards_of(before):
            check_cards(state)
        assert state.actions_left >= 0

    def decide(self):
        state = self.state
        listed, begun = legal(state), openings(state)
        check_awaited(state, listed + begun, corrected=self.corrected)
        if self.dice.randrange(AUDIT_EVERY) == 0:
            self.audit(listed, begun)
        chosen = self.bot.choose_among(state, listed, begun)
        sample = self.trying = self.dice.choice(listed) if listed else chosen
        if sample != chosen:
            assert is_legal(state, sample), "a listed entry is refused"
            self.tally["other listed entries accepted"] += 1
        self.try_unlisted(self.near_miss(sample), listed, begun)
        self.enter(chosen)
        self.tally["decisions"] += 1

    def audit(self, listed, begun):
        state = self.state
        assert listed == list(without_shortcuts(state)), "the list is not what judging each entry gives"
        for entry in self.dice.sample(listed, min(len(listed), 20)):
            self.trying = entry
            apply(state, entry)
        for opening in begun:
            apply(state, self.completed(state, opening))
        self.tally["whole lists judged"] += 1

    def completed(self, state, opening):
        self.trying = opening
        while cards_missing(state, self.trying):
            cards = next_cards(state, self.trying)
            assert cards, "no card can complete this"
            self.trying = self.trying.with_args(self.dice.choice(cards))
        return self.trying

    def try_unlisted(self, entry, listed, begun):
        state, self.trying = self.state, entry
        if entry in listed:
            return
        try:
            apply(state, entry)
        except Refusal as refusal:
            assert str(refusal), "a refusal gives no reason"
            assert state == self.copies[self.referee.cursor - 1], "a refusal changed the state"
            self.tally["unlisted entries refused"] += 1
        else:
            assert is_offered(state, entry, listed, begun), "an entry that is not listed is accepted"

    def near_miss(self, entry):
        """A legal entry with one thing changed, or any entry that is well formed."""
        verb, luck = VERBS[entry.verb], self.dice.random()
        if luck < 0.5 or not (verb.form or verb.seated):
            return self.invent(self.dice.choice(self.verbs))
        other = self.invent(verb)
        if luck < 0.6 and verb.seated:
            return entry._replace(seat=self.dice.choice(list(self.state.hands)))
        if luck < 0.7:
            return entry._replace(options=other.options)
        at = self.dice.randrange(len(entry.args) + 1)
        return entry._replace(args=(*entry.args[:at], *other.args[at : at + 1], *entry.args[at + 1 :]))

    def invent(self, verb):
        state, dice = self.state, self.dice
        entry = Entry(verb.name, (), self.word("holder") if verb.seated else "")
        if verb.seated and state.turn in state.hands and dice.random() < 0.8:
            entry = entry._replace(seat=state.holder(getattr(verb, "id", "")) or state.turn)
        for slot in verb.form:
            if slot.optional and dice.random() < (0.1 if slot.many else 0.6):
                if not slot.key:
                    break
            elif slot.key:
                entry = entry.with_option(slot.key, self.word(slot.kind))
            else:
                number = dice.choice((1, 2, 2, 3, 4, 5, 8)) if slot.many else 1
                entry = entry.with_args(*(self.word(slot.kind) for _ in range(number)))
        return entry

    def word(self, kind):
        """A random word of this kind, usually one that has to do with the current state."""
        state, dice, likely = self.state, self.dice, ()
        if kind == "number":
            return str(dice.choice((0, 1, 2, 3, 3, dice.randrange(9), dice.randrange(60))))
        if kind == "word":
            return dice.choice((*TookBack.words, *PinReset.words))
        if kind == "cube":
            on_the_map = [cube for cube in state.cubes if cube[0] in CITIES]
            return ":".join(dice.choice([*on_the_map, (self.word("city"), self.word("color"))]))
        if kind in ("seat", "holder", "side"):
            likely = list(state.hands)
        elif kind == "color":
            likely = list(state.diseases)
        elif kind == "city":
            here = dice.choice(list(state.pawns.values()))
            likely = (here, *CITIES[here].links, *state.stations)
        elif kind == "card":
            likely = dice.choice((*state.hands.values(), state.player_discard, tuple(EVENTS)))
        elif kind == "infection card":
            likely = state.bt.hand if state.terrorist and dice.random() < 0.5 else state.infection_discard
        return dice.choice(likely if likely and dice.random() < 0.7 else WORDS[kind])

    def correct(self):
        state, dice = self.state, self.dice
        verb = dice.choice([*(verb for verb in CORRECTIONS if verb.applies(state)), VERBS["mixed"]])
        entry = self.trying = self.invent(verb)
        entries = [entry] if state.awaiting == "action" else [Entry("overrule"), entry]
        if is_legal(reduce(apply, entries[:-1], state), entry):
            self.corrected = True
            self.enter(*entries)
            self.tally["corrections"] += 1

    def overrule(self):
        state = apply(self.state, Entry("overrule"))
        entry = self.trying = self.invent(self.dice.choice(self.verbs))
        if not is_legal(state, entry):
            begun = openings(state)
            for verb in self.dice.sample(self.verbs, len(self.verbs)):
                if ways := [*legal_uses(state, verb), *(way for way in begun if way.verb == verb.name)]:
                    break
            entry = self.dice.choice(ways)
            if isinstance(verb, ShowsCards):
                entry = self.completed(state, entry)
        # A secret entry would leave the overrule pending, which the screens never allow.
        if not VERBS[entry.verb].secret:
            self.corrected = True
            self.enter(Entry("overrule"), entry)
            self.tally["overrulings"] += 1

    def undo_and_redo(self):
        referee = self.referee
        latest = referee.cursor
        earlier = max(1, latest - self.dice.choice((1, 1, 2, 5, 12)))
        for cursor in (earlier, self.dice.choice((latest, self.dice.randint(earlier, latest)))):
            referee.go_to(cursor)
            assert self.state == self.copies[cursor - 1], "undo or redo gives another state"
        self.tally["undos"] += 1
        if referee.cursor > earlier:
            self.tally["redos"] += 1


def attempt(number, seed, tally, player="casual"):
    game = Game(number, seed, tally, player)
    try:
        game.play()
    except Exception as error:
        with suppress(Exception):
            error.add_note("Last entries: " + "; ".join(map(format_entry, game.referee.entries[-6:])))
            error.add_note(f"Last tried: {format_entry(game.trying)}")
        error.add_note(f"Again: tools.soak.games.attempt({number}, {seed}, collections.Counter(), {player!r})")
        raise
    return Outcome(player, game.challenges, game.state.result == "win")


def soak(games, seed):
    tally, faults, outcomes = Counter(), Counter(), []
    for number in range(games):
        (player,) = random.Random(f"who plays {seed} {number}").choices(list(PLAYERS), list(PLAYERS.values()))
        try:
            outcomes.append(attempt(number, seed, tally, player))
        except KeyboardInterrupt:
            games = number
            break
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1][:2]
            faults[place] += 1
            if faults[place] <= 3:
                traceback.print_exc(limit=-3)
        if (number + 1) % 1000 == 0:
            print(f"{number + 1:,} games, {faults.total()} failed, {time.process_time():.0f} s", file=sys.stderr)
    combinations = min(games, len(legal_games()))
    print(f"{games:,} games in {combinations} combinations, {faults.total()} failed", end="")
    print("".join(f"; {what}: {number:,}" for what, number in tally.most_common()))
    print(wins_table(outcomes, list(PLAYERS)))
    print(f"{time.process_time() / 60:.1f} CPU-minutes")
    return int(bool(faults))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=20_000)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    sys.exit(soak(**vars(parser.parse_args())))
