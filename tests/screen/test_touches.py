import gc
from collections import Counter
from functools import partial

import pytest

from companion.record import replay
from companion.rules.play.game import Options
from companion.rules.play.verb import VERBS
from tools import bot
from tools.invariants import MIXED_GAMES, RARE, cast, may_hold

GAME = "game roles=medic,scientist; name p1 Ana; name p2 Ben; position"


def test_a_refusal_is_shown_until_the_next_touch(app):
    finger = app(f"{GAME}; set hand p2 delhi")
    finger.tap_city("delhi")
    assert any("needs the Delhi card; Ben holds it" in text for text in finger.texts())
    finger.tap_city("miami")
    assert not any("Delhi" in text for text in finger.texts())


def test_undo_and_redo_are_one_tap_each(app):
    finger = app(GAME)
    finger.tap_city("bogota")
    finger.tap("undo")
    assert "Ana has 4 actions" in finger.texts()
    finger.tap("redo")
    assert "Ana has 2 actions" in finger.texts()


def test_a_tap_on_open_sea_does_nothing(app):
    finger = app(GAME)
    before = finger.client.table.state
    finger.touch(20, 120)
    assert finger.client.table.state is before
    assert not finger.client.notice


@pytest.mark.parametrize("name", ["[size=abc]", "O'Neil #1", "Zoë", "李"])
def test_a_name_stays_text(app, name):
    finger = app()
    for key in ("level:actions", "next", "name:p1"):
        finger.tap(key)
    finger.type(name)
    for key in ("done", "next"):
        finger.tap(key)
    assert name in finger.texts()
    assert finger.client.table.state.names == {"p1": name}


def test_a_game_with_random_roles_and_both_decks_dealt_is_played_to_its_end_by_touch(app):
    finger = app()
    for key in ("level:actions", "next", "players:3", "decks", "player:app", "infection:app", "done", "next"):
        finger.tap(key)
    table = finger.client.table
    for _ in range(500):
        if not table.state.result:
            prompt = table.prompt()
            finger.tap("confirm" if finger.sees("confirm") else (prompt.buttons[::-1] or prompt.cards)[0].key)
            assert not table.notice
    assert "The game is lost" in finger.texts()


def test_a_new_game_remembers_the_players_and_the_old_game_can_be_resumed(app):
    finger = app(f"{GAME}; p1 drive miami")
    old = finger.client.referee.game
    for key in ("menu", "new", "start"):
        finger.tap(key)
    assert {"Ana", "Ben", "Take your role cards and pawns"} <= set(finger.texts())
    for key in ("menu", "saved", f"game:{old}"):
        finger.tap(key)
    assert "Ana has 3 actions" in finger.texts()


def test_a_scan_while_the_cards_are_open_returns_to_the_game(app):
    finger = app(f"{GAME}; p1 end")
    finger.tap("cards")
    finger.show("player-paris", "player-lima")
    assert "Draw infection card 1 of 2" in finger.texts()


def test_a_button_pressed_before_a_scan_changed_the_screen_does_not_act(app):
    finger = app(f"{GAME}; set actions 0")
    finger.now += 1
    held = finger.hold(*finger.button("do:end").center)
    finger.show("player-paris")
    finger.release(held)
    assert (finger.client.notice, finger.client.table.drafted) == ("", ("paris",))


def test_every_correction_can_be_made_by_touch(app):
    from companion.demo.player import Player

    played = replay(
        """pandemic-record 1
        game roles=field-operative,contingency-planner with=virulent-strain,mutation
        position
        set cubes lima purple 2
        set cubes p1 red 3
        set pawn p2 cairo
        set hand p1 paris airlift
        set stations cairo lima
        set disease red eradicated
        set outbreaks 5
        set epidemics 2
        set turn p2
        set actions 7
        set player-discard tokyo forecast
        set player-deck 20
        set infection-discard osaka
        set infection-top mutation mutation essen
        set strain blue
        set effect rate-effect
        set stored p2 borrowed-time
        set in-effect commercial-travel-ban p1
        set role p1 pilot
        name p2 Late
        set hand p2 lima lagos miami tokyo osaka seoul paris milan
        p2 discard lima"""
    )
    assert not played.refused
    assert {entry.verb for entry in played.entries} >= {
        name for name, verb in VERBS.items() if name.startswith("set ") and verb.challenge in ("", "virulent-strain")
    }
    Player(app()).play(played.entries)


@pytest.mark.parametrize("share", range(4))
def test_every_kind_of_entry_can_be_made_by_touch_alone(app, share):
    """The first few uses of each verb in the test player's whimsical games, each from the moment before it."""
    from companion.demo.player import Player

    names = [name for name, verb in VERBS.items() if verb.seated or name.startswith(("bt ", "cdc "))]
    names = [name for name in names if name not in RARE]
    wanted = Counter(dict.fromkeys(names[share::4], 3))
    finger = app(GAME)
    for seed in range(400):
        challenges, players = MIXED_GAMES[seed % len(MIXED_GAMES)]
        if seed > 5 and not may_hold(challenges, (name for name, left in wanted.items() if left == 3)):
            continue
        options = Options(cast(challenges, players, seed), challenges=challenges)
        game = []
        for entry, _ in bot.play(options, seed, 0.1, partial(bot.CuriousBot, wanted=wanted)):
            if entry.verb in wanted:
                wanted -= Counter([entry.verb])
                finger.client.resume(_saved(finger, game))
                finger.client.tell("")
                finger.settle()
                Player(finger, scanning=False).go_on([entry])
            game.append(entry)
    assert [name for name, left in wanted.items() if left == 3] == []


def _saved(finger, entries):
    from companion.referee.referee import Referee

    Referee.start(finger.hub.library.journal, entries[:-1]).enter(entries[-1:])
    return finger.hub.library.journal.recent(1)[0].id


def test_old_screens_do_not_pile_up(app):
    finger, counts = app(GAME), []
    for _ in range(3):
        for _ in range(41):
            finger.tap_city("miami")
            finger.tap("undo")
        counts.append(len(gc.get_objects()))
    # A screen is some 3,000 objects, and these are 164 screens.
    assert counts[2] - counts[0] < 30_000


def test_a_list_of_outbreaks_that_comes_again_starts_at_its_first_step(app):
    full = "; ".join(f"set cubes {city} black 3" for city in ("cairo", "istanbul", "baghdad", "riyadh"))
    finger = app(f"{GAME}; {full}; p1 end; draw lima tokyo")
    finger.tap_city("cairo")
    first_page = finger.texts()
    finger.tap("more steps")
    finger.tap("undo")
    finger.tap_city("cairo")
    assert finger.texts() == first_page
