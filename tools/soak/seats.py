"""Random play on a table screen and on phones that come and go, in every kind of game.

Nothing raises. A phone enters only its own seat's moves, and can enter all of them. The game can always be moved on.
No screen names a card that is hidden on another's phone, or behaves differently in a twin game with other secrets.
"""

import argparse
import random
import re
import sys
import traceback
from collections import Counter, deque
from contextlib import closing, suppress
from dataclasses import replace
from itertools import pairwise
from unittest.mock import patch

from companion.demo.user import board_of, keys_of
from companion.hub.client import Client
from companion.record import format_entry
from companion.record.journal import Journal
from companion.referee.lock import Lock, phones
from companion.referee.referee import Referee
from companion.referee.sight import Sight
from companion.rules import Entry, Refusal, apply, may
from companion.rules.corrections.remarks import is_remark
from companion.rules.model.cards import GOALS
from companion.rules.model.cities import CITIES
from companion.rules.model.level import Level
from companion.rules.model.seats import BT, CDC, TEAMS, partners, team_of
from companion.rules.play.event import EVENTS
from companion.rules.play.hands import HandLimit
from companion.rules.play.verb import VERBS
from companion.scene.pieces import Button, Look
from companion.scene.scenes import to_json, walk
from companion.table.page import raise_again
from companion.table.play.playing import can_start
from companion.table.play.reordering import is_reordering
from companion.table.seats.code_page import CodePage
from companion.text import Declined, title
from companion.web.messages import HoldCity, Pick, TapCity
from tools.cards_only import cards_only
from tools.soak import own_home
from tools.soak.games import any_options, whole_game
from tools.soak.party import Party, finish_jobs
from vision.codes import Scan

PIN = "1111"
MOST_INPUTS_ONWARD, MOST_TAPS_HOME, TWIN_INPUTS = 400, 12, 12
WAYS_OUT = ("refuse", "close", "hide", "cancel", "back", "done")
OF_THE_APP = re.compile(r"(quit|devices|camera|saved|box|settings|new|again|tour|logbook|picture|language:.*)$")
"""These leave the game or reach the machine. The run of random touches has them."""
NO_WAY_ON = {"menu", "player", "cards", "events", "help", "undo", "redo", "log", "own-role", "ending", "private"}
NO_WAY_ON |= {"odds", "whereabouts", "decks"}
OF_THE_TURN = ("draw", "also-drew", "infect", "bottom", "intensify", "strain", "missed-turn")
DETOURS = (
    ("menu", "played-on"),
    ("caught-up",),
    ("menu", "history", "turn:", "step:", "fix", "confirm"),
    ("fix:go-on",),
    ("menu", "history", "step:", "jump", "confirm"),
    ("menu", "correct", "verb:", "pick:", "pick:"),
    ("menu", "level", "level:", "close", "close"),
    ("actions", "verb:take", "pick:", "confirm"),
    ("actions", "verb:consult", "pick:", "confirm"),
    ("actions", "verb:give", "pick:", "pick:"),
    ("events", "pick:", "verb:", "pick:", "pick:"),
    ("hands", "hand:", "pick:", "give", "pick:"),
    ("menu", "correct", "pick:", "pick:", "done"),
)
SHOWS_NOBODY = ("deal", "draw", "set hand")


def start(chance):
    """A game of any kind, at its start or under way."""
    options, level = any_options(chance.random()), chance.choice(list(Level))
    options = replace(options, hidden_hands=chance.random() < 0.7)
    decks = ["player", "infection", *["sequence"] * ("lab" in options.challenges)]
    dealt = [deck for deck in decks if chance.random() < 0.5]
    entries = whole_game(options, chance.random(), 0.2)
    if level is Level.CARDS:
        entries = cards_only(entries)[: 1 if "player" in dealt else None]
    else:
        entries[0] = entries[0].with_option("track", level.value)
    entries = [entry for entry in entries if entry.verb != "goal"]
    teams = TEAMS[: len(options.roles) // 2] if "team" in options.challenges else ()
    goals = [Entry("goal", pair) for pair in zip(teams, chance.sample(GOALS, len(teams)), strict=True)]
    journal = Journal(None)
    referee = Referee.start(journal, [entries[0], *goals], dealt, str(chance.random()))
    for entry in entries[1 : 1 if chance.random() < 0.25 else chance.randint(1, max(1, len(entries) * 2 // 3))]:
        referee.enter([entry])
    with suppress(Refusal):
        if referee.state.is_acting and (referee.state.board or "player" in dealt) and chance.random() < 0.7:
            crowd(referee, chance)
    return journal, referee


def crowd(referee, chance):
    """Full hands and pawns that stand together bring about the moves that need two screens."""
    for seat in referee.state.roles:
        state = referee.state
        deck, hand = state.player_deck.cards, state.hands[seat]
        events = sorted(deck.intersection(EVENTS))
        cards = [*chance.sample(events, min(2, len(events))), *sorted(deck.intersection(CITIES))[:7]]
        referee.enter([Entry("set hand", (seat, *[*hand, *cards][:7]))])
        if state.board and (cities := state.city_cards("p1")):
            referee.enter([Entry("set pawn", (seat, cities[0]))])


def awaited_seat(state):
    seat = state.step.seat if isinstance(state.step, HandLimit) else state.turn
    return "p1" if seat == CDC else seat


def owner(state, entry):
    """Whose move an entry is, by the rulebook and not by `may`. It is "" if it is anyone's."""
    if entry.verb == "bt swap" or is_remark(entry):
        return ""
    if VERBS[entry.verb].secret:
        return BT
    if entry.verb in ("spent", "holds"):
        seat = state.holder(entry.args[-1]) or ""
    elif entry.verb in ("deal", "set hand", "name", "goal", "station"):
        seat = entry.args[0]
    elif entry.verb in OF_THE_TURN:
        # Partners share a turn, and one tap deals to both.
        seat = team_of(state.turn) if state.teams and state.turn else state.turn
    else:
        seat = entry.seat
    return "p1" if seat == CDC else seat


def hidden_from(referee, seat):
    """The cards that a seat, or with "" the table, must not know: those that no entry but a draw has ever named."""
    state = referee.state
    if not state.hidden_hands or any(move.state.result for move in referee.moves):
        return []
    holders = phones(referee.lock).keys() & state.roles.keys() - {seat}
    hands = [card for holder in sorted(holders) for card in state.hands[holder] if card in CITIES or card in EVENTS]
    states = [move.state for move in referee.moves]
    return [
        card
        for card in hands
        if not any(card in each.player_discard for each in states)
        and len({each.holder(card) for each in states} - {None}) == 1
    ]


class Evening:
    def __init__(self, name, tally):
        self.chance, self.tally, self.log = random.Random(name), tally, deque(maxlen=25)
        journal, self.referee = start(self.chance)
        self.about = f"{format_entry(self.referee.entries[0])}, the app deals {sorted(self.referee.dealer.decks)}"
        if self.state.terrorist:
            Lock(self.referee).choose_pin(PIN)
        self.party, self.pressed, self.inputs = Party(journal, self.referee), Counter(), 0
        share = self.chance.choice((0.5, 1, 1))
        for seat in (*self.state.people, ""):
            if self.chance.random() < (share if seat else 0.2):
                self.party.join(seat)

    @property
    def state(self):
        return self.referee.state

    def play(self, inputs):
        weights = {
            self.wander: 40,
            self.move_on: 44,
            self.come_or_go: 4,
            self.take_back: 4,
            self.detour: 8,
            self.scan: 6,
            self.try_events: 5,
            self.compare_with_twin: 6,
        }
        while self.inputs < inputs:
            self.chance.choices(list(weights), list(weights.values()))[0]()
            self.inputs += 20 * bool(self.state.result)
        self.tally["games ended"] += bool(self.state.result)

    # Inputs

    def give(self, browser, kind, word):
        self.log.append(f"{browser.name}: {kind.__name__} {word} on {browser.scene.context}")
        self.inputs += 1
        self.tally["inputs"] += 1
        before, viewer, answers = self.referee.played, browser.client.viewer, browser.scene.name == "AnswerPage"
        browser.give(kind, word)
        if answers:
            self.tally["answers on phones"] += 1
        elif browser.seat:
            self.check_own(viewer, before, self.referee.played)
        for each in self.party.awake:
            self.check_names(each)
        asked = [each for each in self.party.awake if each.scene.name == "AnswerPage"]
        if asked and self.chance.random() < 0.7:
            self.give(asked[0], *self.any_input(asked[0]))

    def any_input(self, browser, avoided=()):
        """What has been tapped least is the likeliest."""
        chance, scene = self.chance, browser.scene
        board, keys = board_of(scene), [key for key in keys_of(scene) if not (key in avoided or OF_THE_APP.match(key))]
        if "pin:1" in keys and chance.random() < 0.85:
            return Pick, "pin:1"
        if board and (not keys or chance.random() < 0.3):
            targets = [city.id for city in board.cities if city.target and chance.random() < 0.9]
            return TapCity, chance.choice(targets or list(CITIES))
        names = [(scene.name, key if key.startswith(("verb", "do")) else key.partition(":")[0]) for key in keys]
        alike = Counter(names)
        weights = [(1 + self.pressed[name]) ** -0.5 / alike[name] for name in names]
        if not keys:
            return Pick, ""
        (chosen,) = chance.choices(range(len(keys)), weights)
        self.pressed[names[chosen]] += 1
        return Pick, keys[chosen]

    def wander(self):
        browser = self.chance.choice(self.party.awake)
        for _ in range(self.chance.randint(1, 7)):
            if not browser.open:
                return
            if isinstance(page := browser.client.pages[-1], CodePage) and len(self.party.awake) < 7:
                self.party.join(page.seat, page.link)
                page.tick()
                finish_jobs(self.party.hub)
            elif self.chance.random() < 0.05:
                self.give(browser, HoldCity, self.chance.choice(list(CITIES)))
                self.give(browser, HoldCity, "")
            elif (chosen := self.any_input(browser))[1] == "odds":
                # The odds are slow, so they do not stay on.
                for _ in range(3):
                    self.give(browser, *chosen)
            else:
                self.give(browser, *chosen)
            if not self.party.table.open:
                self.party.table = self.party.phone("") or self.party.join("")

    def come_or_go(self):
        party, seat = self.party, self.chance.choice(self.state.people)
        self.tally["comings and goings"] += 1
        self.log.append(f"{seat}'s phone comes or goes")
        if not (phone := party.phone(seat)):
            party.join(seat)
        elif self.chance.random() < 0.5:
            phone.leave()
        else:
            phone.sleep()
            phone.connect()

    def take_back(self):
        browser = self.chance.choice(self.party.awake)
        for key in ("undo", *self.chance.choices(("undo", "redo"), k=3)):
            if key in keys_of(browser.scene):
                self.tally["undos and redos"] += 1
                self.give(browser, Pick, key)

    def detour(self):
        """A way to what random taps seldom find. A key stands for any that begins with it."""
        keys = self.chance.choice(DETOURS)
        phone = self.party.phone(awaited_seat(self.state))
        browser = phone if phone and self.chance.random() < (0.2 if keys[0] == "menu" else 0.6) else self.party.table
        self.go_home(browser)
        for start in keys:
            if found := [key for key in keys_of(browser.scene) if key.startswith(start)]:
                self.give(browser, Pick, self.chance.choice(found))

    def scan(self):
        """A card of a hand or of a deck, from a scanner or in a photo."""
        browser, state = self.chance.choice(self.party.awake), self.state
        piles = [("player", state.player_deck.cards), *(("player", hand) for hand in state.hands.values())]
        deck, cards = self.chance.choice([*piles, ("infection", state.infection_deck.cards)])
        if browser.scene.photo_for and (cards := sorted(set(cards) & {*CITIES, *EVENTS})):
            self.give(browser, Scan, f"{deck}-{self.chance.choice(cards)}")

    def go_home(self, browser):
        for _ in range(MOST_TAPS_HOME):
            keys = keys_of(browser.scene)
            if len(browser.client.pages) == 1 and not (browser.client.own_table.opened and "cancel" in keys):
                return
            way = next((key for key in WAYS_OUT if key in keys), None)
            self.give(browser, *((Pick, way) if way else self.any_input(browser)))
        raise AssertionError(f"{browser.name} is trapped on {browser.scene.name}")

    # Checks

    def reordering(self):
        return [each for each in self.party.awake if is_reordering(each.client.table)]

    def movers(self):
        """Screens that must be able to move the game on with no help from the others."""
        state, party = self.state, self.party
        if reordering := self.reordering():
            return reordering
        if state.step.in_setup:
            return [party.table, *(each for each in party.awake if each.seat)]
        seat, playing_on = awaited_seat(state), party.table.client.table.playing_on
        if playing_on.recalling or (playing_on.is_on and seat != BT and not state.hidden_hands):
            return [party.table]
        if seat == BT:
            return [party.phone(BT) or party.join(BT)]
        is_secret = state.hidden_hands and state.awaiting == "discard"
        phone = party.phone(seat)
        return [phone] if phone and (is_secret or self.chance.random() < 0.7) else [party.table]

    def move_on(self):
        def moment():
            state = self.state
            return (
                state.turns,
                state.turn,
                state.steps,
                state.result,
                self.referee.bookmark.milestones,
                self.reordering(),
            )

        if self.state.result:
            return
        if self.state.terrorist and self.state.step.in_setup and not self.party.phone(BT):
            self.party.join(BT)
        self.tally["proofs of a way on"] += 1
        before, movers = moment(), self.movers()
        for _ in range(MOST_INPUTS_ONWARD):
            browser = self.chance.choice(movers)
            if len(browser.client.pages) > 1:
                self.go_home(browser)
            keys = keys_of(browser.scene)
            primary = [key for key, each in keys.items() if key == "do:end" or getattr(each, "primary", False)]
            if primary and self.chance.random() < 0.25:
                self.give(browser, Pick, self.chance.choice(primary))
            elif browser.client.own_table.drafted and browser.client.refused and self.chance.random() < 0.3:
                # The card that was named first may be in a hidden hand.
                self.give(browser, Pick, "undo")
            elif "ending" in keys and self.state.player_deck.size < 2:
                return
            else:
                table = browser.client.own_table
                is_naming = table.draft and table.draft.verb == self.state.awaiting and not table.opened
                self.give(browser, *self.any_input(browser, NO_WAY_ON | {"cancel"} if is_naming else NO_WAY_ON))
            if moment() != before:
                return
        raise AssertionError(f"{[each.name for each in movers]} cannot move on from {self.state.step}")

    def try_events(self):
        """A phone offers each event that its player could play now."""
        state = self.state
        if state.result or state.step.in_setup or self.reordering() or self.party.table.client.table.playing_on.is_on:
            return
        for event in EVENTS.values():
            seat = state.holder(event.id)
            if seat and (phone := self.party.phone(seat)) and event.in_game(state) and can_start(state, event):
                self.go_home(phone)
                table = phone.client.table
                if table.draft or not table.knows_hands:
                    continue
                self.tally["events offered"] += 1
                self.give(phone, Pick, "events")
                button = keys_of(phone.scene).get(f"verb:{event.name}")
                assert button and not button.dimmed, f"{seat} cannot play {event.id}"
                if self.chance.random() < 0.5:
                    self.give(phone, Pick, button.key)
                    assert not phone.client.refused, f"{seat} cannot play {event.id}: {phone.client.notice}"
                return

    def check_own(self, viewer, before, after):
        def others(moves):
            for last, move in pairwise(moves):
                state = last.state
                for entry in move.entries:
                    seat = owner(state, entry)
                    is_own = seat in ("", viewer.id) or (seat in TEAMS and viewer.id in partners(seat))
                    if not is_own or not (may(viewer, entry) or entry.verb == "bt swap" or is_remark(entry)):
                        yield format_entry(entry)
                    state = apply(state, entry) if len(move.entries) > 1 else state

        same = next(
            (n for n, (one, other) in enumerate(zip(before, after, strict=False)) if one is not other),
            min(len(before), len(after)),
        )
        was, now = (Counter(others(moves[max(same - 1, 0) :])) for moves in (before, after))
        self.tally["moves on phones"] += len(after) > len(before)
        assert not now - was, f"{viewer.id} entered {list(now - was)}"
        assert not was - now, f"{viewer.id} took back {list(was - now)}"

    def check_names(self, browser):
        """A list of the cards that could come may name a hidden card, but only among some that are in the deck."""
        if browser.shown is getattr(browser, "checked", None):
            return
        browser.checked, scene = browser.shown, browser.scene
        if not (hidden := hidden_from(self.referee, browser.seat)):
            return
        buttons = (each for each in walk(scene) if isinstance(each, Button) and each.look is Look.CARD)
        cards = {each.label for each in buttons if not each.infection}
        table, page = browser.client.own_table, browser.client.pages[-1]
        # A question may list cities, a draft has what this screen has named, and the infection discards are cities.
        has_others = table.opened or table.draft or page.tab == "Infection discard"
        if not (has_others or cards.intersection(map(title, self.state.player_deck.cards))):
            named = cards.intersection(map(title, hidden))
            assert not named, f"{browser.name} is shown {named} on {scene.context}"

    def twin_words(self, seat):
        """For each secret that is kept from a seat, another that it could as well be."""
        referee, state, swaps = self.referee, self.state, {}
        unseen = set.intersection(*(set(move.state.player_deck.cards) for move in referee.played[1:] or referee.played))
        for card in hidden_from(referee, seat):
            spare = sorted(each for each in unseen - {*swaps.values()} if each in CITIES or each in EVENTS)
            events = [each for each in spare if each in EVENTS]
            if spare:
                swaps[card] = self.chance.choice(events if events and self.chance.random() < 0.3 else spare)
        goals = state.teams.goals if state.teams and not state.result else {}
        spare = [goal for goal in GOALS if goal not in goals.values()]
        return swaps | {goal: spare.pop() for team, goal in goals.items() if seat not in partners(team) and spare}

    def copy(self, swaps, seat):
        """The game with other secrets, and one screen on it."""

        def swapped(entry):
            is_secret = entry.verb in (*SHOWS_NOBODY, "goal")
            return entry._replace(args=tuple(swaps.get(word, word) for word in entry.args)) if is_secret else entry

        journal, old = Journal(None), self.referee
        referee = Referee.start(journal, list(map(swapped, old.moves[0].entries)), old.dealer.decks, old.seed)
        for move in old.played[1:]:
            referee.enter(map(swapped, move.entries), move.copies, author=move.author)
            if referee.state.player_deck.size != move.state.player_deck.size:
                raise Declined("A corrected hand has an event from the box, so the decks differ for all to see.")
        referee.keep_lock(old.lock)
        party = Party(journal, referee)
        return party.join(seat) if seat else party.table

    def compare_with_twin(self):
        """The same inputs give the same scenes, until one of them tries an entry with a card that differs."""
        seats = [each.seat for each in self.party.awake]
        seat = self.chance.choice([*seats, "", *[each for each in seats if each == awaited_seat(self.state)] * 2])
        if not (swaps := self.twin_words(seat)):
            return
        try:
            other = self.copy(swaps, seat)
        except Refusal:
            return
        one, tried, check = self.copy({}, seat), [], Sight._check_owner

        def note(sight, entries):
            tried.extend(entries)
            check(sight, entries)

        def is_comparable():
            words = {
                word for entry in tried for word in (*entry.args, *entry.verb.split(), *dict(entry.options).values())
            }
            games = [each.party.hub.library.referee for each in (one, other)]
            if words & {*swaps, *swaps.values()} or any(game.state.result or game.lock != lock for game in games):
                return False
            # Who starts depends on the hands, and is no secret.
            if any(game.state.awaiting == "first" for game in games):
                return False
            # What is not in the hands is in the deck, so the app may deal the twins different cards.
            if "player" in self.referee.dealer.decks and any(entry.verb.endswith("draw") for entry in tried):
                return False
            return bool(seat) or one.scene.name != "GoalPage"

        lock = one.party.hub.library.referee.lock
        self.tally["twins"] += 1
        self.log.append(f"a twin for {one.name} with {swaps}")
        with closing(one.party.hub), closing(other.party.hub), patch.object(Sight, "_check_owner", note):
            for _ in range(TWIN_INPUTS):
                if not is_comparable():
                    return
                assert one.shown == other.shown, difference(one.scene, other.scene)
                kind, word = self.any_input(one)
                self.log.append(f"in the twins: {kind.__name__} {word} on {one.scene.context}")
                self.tally["inputs to twins"] += 1
                for each in (one, other):
                    each.give(kind, word)
                if not one.open or one.scene.name == "CodePage":
                    return


def difference(*scenes):
    one, other = (to_json(scene).decode() for scene in scenes)
    at = next((n for n, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0)
    return "the twins differ:\n" + "\n".join(text[max(at - 150, 0) : at + 150] for text in (one, other))


def soak(games, first=0, inputs=300):
    """Return the tally, which counts the games with a fault."""
    tally = Counter(games=games, faults=0)
    with patch.object(Client, "rescue", lambda _client, error: raise_again(error)):
        for number in range(first, first + games):
            evening = Evening(f"seats {number}", tally)
            with closing(evening.party.hub):
                try:
                    evening.play(inputs)
                except Exception:
                    tally["faults"] += 1
                    traceback.print_exc(-4, sys.stdout)
                    print(f"Game {number}: {evening.about}. Last inputs:", *evening.log, sep="\n  ", flush=True)
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=200)
    parser.add_argument("first", type=int, nargs="?", default=0, help="the first game's number, which is its seed")
    parser.add_argument("inputs", type=int, nargs="?", default=300, help="how many each game gets")
    with own_home():
        result = soak(**vars(parser.parse_args()))
    print("; ".join(f"{what}: {number}" for what, number in sorted(result.items())))
    sys.exit(bool(result["faults"]))
