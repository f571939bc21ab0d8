"""Two games that differ only in someone's secret send everyone else the same frames, byte for byte.

A script has a line for each step: who taps, and what. "a|b" is a in the first game and b in the second.
"""

import shutil
from collections import defaultdict
from contextlib import closing

import pytest
from platformdirs import user_documents_path

from companion.record import parse_entry
from companion.record.journal import Journal
from companion.referee.dealer import shown_by
from companion.referee.lock import Lock
from companion.referee.referee import Referee
from tests.twins import Twins
from tests.web.wire import Wire, take_time_out
from tools.tables import SETUP, referee_for
from tools.touching import taps

WALKS = {
    "cards": "cards peek:p1 peek:p2 tab:Player_discard tab:Infection_discard tab:Reference close",
    "help": "help close",
    "map": "odds odds odds whereabouts whereabouts decks close",
    "moves": "events pick:p2 cancel actions cancel hands cancel",
    "history": "menu history turn:0 step:10 step:11 close turn:2 close close",
    "export": "menu saved export close phones close close",
}
"""A key that is not on the screen is skipped, and the screen that lacks it is compared like any other."""


def tap_offered(line, keys):
    for key in keys.split():
        if line.sees(key.replace("_", " ")):
            taps(line, key)


class Run:
    def __init__(self, wire, game, seats, cities):
        self.wire, self.game, self.cities = wire, game, cities
        self.lines = {seat: wire.join("" if seat == "table" else seat) for seat in seats}

    def play(self, script):
        for step in script.strip().splitlines():
            who, _, words = step.strip().partition(": ")
            if who == "look":
                for seat in words.split():
                    self.look_around(self.lines[seat])
            else:
                taps(self.lines[who], " ".join(word.split("|")[-self.game] for word in words.split()))
            self.mark(who)

    def mark(self, step):
        """A frame must also come at the same point of the game."""
        for line in self.lines.values():
            line.heard.append(step)

    def look_around(self, line):
        for city in (*self.cities, ""):
            line.hold(city)
        for walk in WALKS.values():
            tap_offered(line, walk)
            while len(line.client.pages) > 1:
                line.tap("close")
        for file in sorted(user_documents_path().rglob("*.txt")):
            line.heard.append(file.name.encode() + file.read_bytes())
        shutil.rmtree(user_documents_path(), ignore_errors=True)


@pytest.fixture
def twins(monkeypatch):
    """Plays both games, and gives for each screen what it heard in the first and in the second."""
    jobs = take_time_out(monkeypatch)

    def play(make, seats, script, cities=()):
        heard = defaultdict(list)
        for game in (0, 1):
            journal = Journal(None)
            with closing(Wire(journal, make(journal, game), jobs)) as wire:
                run = Run(wire, game, seats.split(), cities)
                script(run) if callable(script) else run.play(script)
            for seat, line in run.lines.items():
                heard[seat].append(line.heard)
        return heard

    return play


def first_difference(one, other):
    for frame, twin in zip(one, other, strict=False):
        if frame != twin:
            at = next((n for n, pair in enumerate(zip(frame, twin, strict=False)) if pair[0] != pair[1] and n > 9), 0)
            return frame[max(at - 200, 0) : at + 200], twin[max(at - 200, 0) : at + 200]
    return (one[len(other) :], other[len(one) :]) if one != other else None


def assert_only_told(heard, *owners):
    """The owners are the control: their frames must differ."""
    differences = {seat: first_difference(*frames) for seat, frames in heard.items()}
    assert {seat: each for seat, each in differences.items() if each and seat not in owners} == {}
    assert all(differences[seat] for seat in owners)


def has_heard(heard, seat, *texts):
    frames = [frame for frame in heard[seat][0] if isinstance(frame, bytes)]
    return all(any(text.encode() in frame for frame in frames) for text in texts)


def of_game(record, game):
    return " ".join(word.split("|")[-game] for word in record.replace("\n", " ; ").split())


def stacked(journal, start, rest, decks, seed):
    """A game at `start`, whose dealer will give the cards of `rest`. What lies under those depends on the seed."""
    shown = shown_by(referee_for(f"{start}; {rest}").moves, decks)
    game = referee_for(start, journal, decks, seed).game
    journal.save_dealing(game, frozenset(decks), shown)
    return Referee.resume(journal, game)


# The Bio-Terrorist


def taps_for(line):
    entry = parse_entry(line)
    cities = " ".join(f"@{word}" for word in entry.args)
    return {
        "deal bt": f"verb:deal_bt {cities}",
        "bt draw": f"verb:bt_draw {cities}",
        "bt infect": f"pick:{''.join(entry.args)} verb:bt_infect",
        "bt end": "do:bt_end",
        "end": "do:end",
        "first": "pick:p1",
        "intensify": "do:intensify",
        "discard": f"pick:{''.join(entry.args)}",
    }.get(entry.verb, cities.replace("@epidemic", "pick:epidemic"))


def test_nobody_is_sent_the_bio_terrorists_place_route_or_cards(twins):
    games = Twins(3, rounds=2)
    known = next(number for number, step in enumerate(games.steps) if step[0] != step[1])

    def make(journal, game):
        referee = referee_for(";".join(line for step in games.steps[:known] for line in step[game]), journal)
        Lock(referee).choose_pin("1357")
        return referee

    def script(run):
        for step in games.steps[known:]:
            for line in step[run.game]:
                state = run.wire.hub.library.referee.state
                screen = run.lines["bt" if "bt" in line.split() else state.turn if state.turn == "p1" else "table"]
                tap_offered(taps(screen, taps_for(line)), "confirm")
                assert run.wire.hub.library.referee.entries[-1] == parse_entry(line)
                if run.game and line.startswith("bt drive"):
                    # More inputs in one game, of which the last is refused.
                    assert taps(screen, f"undo redo log close @{line.split()[-1]}").client.refused
            run.mark("step")
            if step[0] != step[1] and state.turn == "bt":
                run.play("look: table p1")

    heard = twins(make, "table p1 bt", script, [state.bt.city for state in games.states])
    assert_only_told(heard, "bt")
    assert has_heard(heard, "table", '"type":"Cue"', "pandemic-public-log", "HistoryPage", "Working…")


# Hidden hands

HIDDEN = f"game roles=medic,researcher hands=hidden; {SETUP}"
CARDS = """
    deal p1 chicago seoul airlift moscow ; deal p2 atlanta london|lima madrid|lagos forecast|delhi ; first p1
    p1 end ; draw milan bogota ; infect manila ; infect taipei
    p2 end ; draw tehran|one-quiet-night karachi|jakarta ; infect riyadh ; infect algiers
"""
SECRET_CITIES = "london", "lima"
ASKING = """
    p1: actions verb:take
    p2: refuse
    p1: actions verb:take
    p2: give:atlanta
"""


def test_nobody_is_sent_a_hidden_hand_whose_cards_are_entered_on_its_phone(twins):
    script = f"""
        p1: @chicago @seoul kind:event pick:airlift @moscow
        p2: @atlanta @london|@lima @madrid|@lagos kind:event|@delhi pick:forecast|
        table: pick:p1
        look: table p1{ASKING.rstrip()}
        p1: @london cancel do:end
        p2: @paris events|cards cancel|close
        p1: @milan @bogota @manila @taipei
        table: @london @lima unseen
        p2: do:end @tehran|kind:event |pick:one-quiet-night @karachi|@jakarta
        table: undo redo @riyadh
        look: table p1
        p2: menu correct pick:london|pick:lima pick:beijing|pick:mumbai done
    """
    heard = twins(lambda journal, _: referee_for(HIDDEN, journal), "table p1 p2", script, SECRET_CITIES)
    assert_only_told(heard, "p2")
    assert has_heard(heard, "table", "Player 2 drew 2 cards", "Player 2 holds 5 cards", "pandemic-public-log")


@pytest.mark.parametrize("level", ["actions", "results"])
def test_nobody_is_sent_a_hidden_hand_that_the_app_deals(twins, level):
    def make(journal, game):
        start = HIDDEN.replace("hands=", f"track={level} hands=")
        return stacked(journal, start, of_game(CARDS, game), ("player", "infection"), f"seed {game}")

    script = """
        table: deal pick:p1
        p1: do:end confirm deal deal-all
        table: do:end confirm deal
        table: undo confirm redo
        p2: deal-all
        look: table p1
    """
    heard = twins(make, "table p1 p2", script, SECRET_CITIES)
    assert_only_told(heard, "p2")
    assert has_heard(heard, "p1", "Player 2 drew 2 cards", "Algiers")


def test_nobody_is_sent_a_hidden_hand_in_a_game_of_cards_only(twins):
    def make(journal, game):
        start, cards = HIDDEN.replace("hands=", "track=cards hands="), of_game(CARDS, game)
        return stacked(journal, start, cards.replace("p1 end ;", "").replace("p2 end ;", ""), ("player",), f"{game}")

    script = """
        table: deal pick:p1
        p1: deal pick:manila pick:taipei
        table: deal events verb:event_forecast cancel
        p2: pick:riyadh hands pick:atlanta spend
        look: table p1
    """
    heard = twins(make, "table p1 p2", script)
    assert_only_told(heard, "p2")
    assert has_heard(heard, "p1", "Player 2 drew 2 cards", "Discarded: Atlanta")


# Goals, decks and locks


def test_nobody_is_sent_the_other_teams_goal(twins):
    record = "game roles=medic,scientist,researcher,dispatcher with=team; goal t1 goal-1; position"
    script = """
        p3: menu goal:t2 pick:goal-2|pick:goal-3 close close
        p1: menu goal:t1 close close @miami
        p3: menu goal:t2 change pick:goal-4|pick:goal-5 close close
        table: menu goal:t2
        look: table p1
    """
    heard = twins(lambda journal, _: referee_for(record, journal), "table p1 p3 p4", script + "p4: menu goal:t2")
    assert_only_told(heard, "p3", "p4")
    assert has_heard(heard, "p1", "GoalPage")


@pytest.mark.parametrize("draws_more", [False, True])
def test_nobody_is_sent_the_order_of_a_deck_that_the_app_deals(twins, draws_more):
    """The order is nobody's, so the control is a game in which one more card comes up."""

    def make(journal, game):
        start = f"game roles=medic,researcher; {SETUP}"
        return stacked(journal, start, of_game(CARDS, 0), ("player", "infection"), f"seed {game}")

    script = """
        table: deal pick:p1
        p1: do:end confirm deal deal-all
        table: do:end confirm deal deal-all
    """
    ending = """look: table p1
        table: menu correct verb:set_player-deck pick:0
        p1: do:end confirm
        table: replay chart close close picture
        p1: replay chart close close
    """
    heard = twins(make, "table p1", script + ("p1: do:end confirm deal" if draws_more else ending))
    assert_only_told(heard, *(heard if draws_more else ()))
    assert draws_more or has_heard(heard, "table", '"type":"Download"', "ReplayPage")


def test_nobody_is_sent_a_pin_a_credential_or_anothers_code(twins):
    """Every run has new credentials and codes. A code is meant only for the screen that shows it."""
    record = "game roles=medic,scientist with=bio-terrorist; position; set pawn bt cairo; set turn bt"
    pin = "pin:1|pin:2 pin:3|pin:4 pin:5|pin:6 pin:7|pin:8"
    script = f"""
        table: private {pin} {pin} hide pin:9 pin:9 pin:9 pin:9 close
        look: table p1 bt
        table: undo {pin} redo
    """

    def with_a_code(run):
        run.play(script)
        shower = run.lines["shower"] = run.wire.join("")
        taps(shower, "menu phones seat:p2")
        run.wire.join("p2")

    heard = twins(lambda journal, _: referee_for(record, journal), "table p1 bt", with_a_code)
    assert_only_told(heard, "shower")
