"""No step is ever dropped, one act is one undo, and every card that came up can be entered."""

import pytest

from companion.demo import BUNDLED
from companion.record.journal import Journal
from companion.referee.saved import open_games
from tools.tables import DEALT
from tools.touching import GAME, HUNT, his_phone, screen, since, taps

WHOLE_GAME = "\n".join(line for line in BUNDLED.read_text(encoding="utf-8").splitlines()[2:] if "#" not in line)
THREE_DRIVES = f"{GAME}; p1 drive miami; p1 drive bogota; p1 drive lima"
SET_UP = f"game roles=medic,scientist boxes=base; {DEALT}; first p1; p1 end"
ONE_EPIDEMIC = f"{SET_UP}; draw epidemic bogota; bottom lagos; intensify; infect lagos; infect paris; p2 end"


def rename(finger, letter):
    return taps(finger, f"menu cards role:p1 rename key:{letter} done close close")


def test_a_rename_far_back_in_the_history_is_no_move_and_keeps_every_step(app):
    finger = app(WHOLE_GAME)
    referee = finger.client.referee
    moves = len(referee.moves)
    rename(taps(finger, "menu history turn:1 step:23 jump"), "x")
    assert (len(referee.moves), referee.replaced) == (moves, ())
    taps(finger, "undo menu history latest")
    assert (referee.state.result, referee.state.names["p1"][-1]) == ("win", "x")


def test_a_value_from_my_box_keeps_the_undone_steps(app):
    finger = taps(app("game roles=medic,scientist with=lab; position; p1 drive miami"), "undo")
    taps(finger, "menu box card:small-red more:gray use redo")
    assert finger.client.table.state.pawns["p1"] == "miami"


def test_steps_that_a_stray_scan_replaced_can_be_restored_also_after_a_restart(app, tmp_path):
    finger = app(f"{GAME}; set hand p1 tokyo; p1 drive miami; p1 drive bogota", Journal(tmp_path / "games"))
    taps(finger, "undo undo").beep("player-tokyo")
    finger.leave()
    journal, referee, _ = open_games(tmp_path / "games")
    finger = app(journal=journal)
    finger.client.resume(referee.game)
    finger.settle()
    taps(finger, "menu history replaced")
    assert "2 steps" in screen(finger)
    state = taps(finger, "restore:0 agree").client.table.state
    assert (state.pawns["p1"], state.hands["p1"]) == ("bogota", ("tokyo",))
    assert taps(finger, "menu history replaced restore:0 agree").client.table.state.pawns["p1"] == "tokyo"


def test_replaced_steps_survive_the_replacing_of_the_steps_before_them(app):
    finger = taps(app(THREE_DRIVES), "undo @mexico-city undo undo undo @chicago")
    reached = set()
    for _ in range(2):
        reached.add(taps(finger, "menu history replaced restore:1 agree").client.table.state.pawns["p1"])
    assert reached == {"lima", "mexico-city"}


def test_making_the_undone_move_again_leaves_nothing_to_restore(app):
    assert not taps(app(THREE_DRIVES), "undo @lima menu history").button("replaced")


def test_steps_that_a_fix_dropped_can_be_restored(app):
    finger = taps(app(THREE_DRIVES), "menu history ~Miami fix @chicago fix:go-on fix:drop confirm")
    assert finger.client.table.state.pawns["p1"] == "chicago"
    assert taps(finger, "menu history replaced restore:0 agree").client.table.state.pawns["p1"] == "lima"


def test_his_unseen_correction_leaves_the_tables_redo(app):
    finger = taps(app(f"{HUNT}; set cubes atlanta blue 1; p1 treat blue"), "undo")
    his = his_phone(finger.hub)
    his.do(next(choice for choice in his.prompt().buttons if choice.key == "verb:set pawn bt").act)
    his.tap_city("delhi")
    state = taps(finger, "redo").client.referee.state
    assert (state.cubes, state.bt.city) == ({}, "delhi")


def test_one_undo_takes_back_all_of_it_really_is_lima(app):
    finger = app(f"{GAME}; set infection-top paris essen; p1 end; draw tokyo cairo")
    before = finger.client.table.state
    taps(finger, "@lima overrule undo")
    assert finger.client.table.state == before
    assert finger.client.notice.startswith("Undone: “Infection card: Lima.”")


@pytest.mark.parametrize("keys", ["", "@tokyo"], ids=["the first card", "both cards"])
def test_an_early_epidemic_is_entered_by_touch_and_undone_at_once(app, keys):
    finger = app(ONE_EPIDEMIC)
    table, before = finger.client.table, finger.client.table.state
    taps(finger, f"list other pick:epidemic overrule {keys}")
    assert table.state.epidemics + len(table.drafted) == 2
    finger.tap("undo")
    assert (table.state, table.draft) == (before, None)


@pytest.mark.parametrize(
    ("lines", "cards", "named"),
    [
        ("set actions 0", ["player-lima"], "The end of the actions"),
        ("set actions 0", ["player-lima", "player-tokyo"], "Ana drew Lima and Tokyo"),
        ("p1 end; draw lima tokyo", ["infection-paris", "infection-cairo"], "Paris. Infection card: Cairo"),
        ("set infection-discard paris; p1 end; draw epidemic tokyo; bottom lima", ["infection-paris"], "Paris"),
    ],
)
def test_one_showing_of_cards_is_one_undo(app, lines, cards, named):
    finger = app(f"{GAME}; {lines}")
    before, made = finger.client.table.state, since(finger)
    finger.show(*cards)
    assert made()
    finger.tap("undo")
    assert (finger.client.table.state, finger.client.table.draft) == (before, None)
    assert named in finger.client.notice


def test_the_undo_of_a_walk_names_all_of_it(app):
    notice = taps(app(GAME), "@bogota undo").client.notice
    assert "Miami" in notice
    assert "Bogotá" in notice


@pytest.mark.parametrize(
    ("record", "keys", "entry"),
    [
        (
            f"{SET_UP}; draw bogota tokyo; infect baghdad; infect santiago; p2 end",
            "list other pick:airlift overrule @osaka",
            "draw airlift osaka",
        ),
        (
            "game roles=medic,scientist with=mutation; position; set infection-discard;"
            "set infection-top lima paris; p1 end; draw essen milan",
            "other pick:mutation overrule",
            "infect mutation",
        ),
        (
            "game roles=medic,scientist with=lab; position; set sequence line-1 small-blue; p1 sequence",
            "right other pick:small-blue overrule",
            "reveal small-blue",
        ),
    ],
)
def test_a_card_that_is_not_on_the_map_and_should_not_come_can_be_entered(app, record, keys, entry):
    finger = app(record)
    made = since(finger)
    taps(finger, keys)
    assert made()[-1] == entry


def test_a_forecast_in_a_new_order_keeps_the_steps_that_followed_the_old_one(app):
    finger = app(f"{GAME}; set hand p1 forecast", dealt=["infection"])
    taps(finger, "pick:forecast verb:event_forecast done do:end confirm @lima @tokyo deal @miami")
    before = finger.client.table.state
    taps(finger, "menu history turn:1 step:5 jump confirm pick:forecast verb:event_forecast")
    taps(finger, f"pick:{finger.client.table.sight.last.entries[0].args[5]} done menu history replaced")
    assert "5 steps" in screen(finger)
    assert taps(finger, "restore:0 agree confirm").client.table.state == before


LAB = "game roles=medic,scientist with=lab; position"
MY_BOX_VALUE = "menu box card:small-red more:gray use"


def test_a_value_from_my_box_leaves_a_forecast_to_be_ordered(app):
    finger = taps(app(f"{LAB}; set hand p1 forecast", dealt=["infection"]), "pick:forecast verb:event_forecast")
    top = finger.client.table.sight.last.entries[0].args
    taps(finger, f"pick:{top[5]} {MY_BOX_VALUE} pick:{top[4]} done")
    value, forecast = finger.client.referee.entries[-2:]
    assert (value.verb, forecast.args) == ("card", (top[5], top[4], *top[:4]))


def test_a_value_from_my_box_in_the_middle_of_a_draw_leaves_it_one_undo(app):
    finger = app(f"{LAB}; set actions 0")
    made = since(finger)
    finger.show("player-lima")
    taps(finger, MY_BOX_VALUE).show("player-tokyo")
    assert made()[-2:] == ["p1 end", "draw lima tokyo"]
    finger.tap("undo")
    assert {line.split()[0] for line in made()} == {"card"}
