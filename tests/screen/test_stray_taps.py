"""A tap counts only when it was meant."""

from functools import partial

import pytest

from companion.record import format_entry
from tools.touching import GAME, HUNT, double_tap, screen, since, taps

OVER_THE_LIMIT = "set hand p1 tokyo lima paris essen milan cairo delhi; p1 end; draw osaka miami"
BLUES = "paris milan essen london madrid"
LAB = "game roles=medic,scientist with=lab; position; set sequence line-1 small-blue"
TEAMS = "game roles=medic,scientist,pilot,archivist with=team; position"
PIN = "private " + "pin:1 " * 8


def places(finger):
    return {key: (*each.pos, *each.size) for key, each in finger.buttons().items()}


@pytest.mark.parametrize("pause", [0.05, 0.2, 0.45])
def test_a_double_tap_discards_one_card(app, pause):
    finger = app(f"{GAME}; {OVER_THE_LIMIT}")
    made = since(finger)
    double_tap(finger, "pick:paris", pause)
    assert made() == ["p1 discard paris"]


def test_a_double_tap_draws_one_epidemic_and_two_taps_draw_two(app):
    finger = app(f"{GAME}; p1 end")
    made = since(finger)
    double_tap(finger, "pick:epidemic")
    assert (made(), finger.client.table.drafted) == ([], ("epidemic",))
    finger.tap("pick:epidemic")
    assert made() == ["draw epidemic epidemic"]


def test_a_double_tap_on_the_last_infection_drives_nobody_there(app):
    finger = app(f"{GAME}; p1 end; draw lima cairo; infect paris")
    made = since(finger)
    double_tap(finger, "@miami")
    assert made() == ["infect miami"]


def test_a_tap_aimed_at_the_screen_before_a_scan_changed_it_is_ignored(app):
    finger = app(f"{GAME}; p1 end; draw lima cairo; infect paris")
    made, miami = since(finger), finger.city_point("miami")
    finger.beep("infection-miami")
    finger.touch(*miami, after=0.1)
    assert made() == ["infect miami"]


def test_treat_treat_and_undo_undo_stay_quick(app):
    finger = app(f"{GAME}; set turn p2; set cubes atlanta blue 3")
    double_tap(finger, "do:treat blue")
    assert finger.client.table.state.cubes_at("atlanta", "blue") == 1
    double_tap(finger, "undo")
    assert finger.client.table.state.cubes_at("atlanta", "blue") == 3


def test_a_name_and_a_pin_can_be_typed_quickly(app):
    finger = app()
    taps(finger, "level:actions next name:p1")
    double_tap(finger, "key:a")
    assert "Aa|" in finger.texts()
    finger = app(f"{HUNT}; set turn bt")
    finger.tap("private")
    for _ in range(4):
        double_tap(finger, "pin:7")
    assert finger.client.pages[-1].secret


def test_a_double_press_of_the_table_units_next_is_one_press(app):
    finger = app(f"{GAME}; set actions 0", dealt=["player", "infection"])
    made = since(finger)
    for _ in range(2):
        finger.now += 0.1
        finger.hub.post(partial(finger.hub.on_press, "next"))
        finger.settle()
    assert [entry.split()[0] for entry in made()] == ["p1", "draw"]


def test_tapping_on_in_the_corner_never_forfeits_a_turn(app):
    finger = app(f"{GAME}; p1 end", dealt=["player", "infection"])
    made, corner = since(finger), finger.button("deal").center
    for _ in range(14):
        finger.touch(*corner)
    assert finger.client.table.state.turn == "p2"
    assert "p2 end" not in made()


@pytest.mark.parametrize(
    ("record", "keys"),
    [
        (f"{GAME}; {OVER_THE_LIMIT}", ""),
        (LAB, "right lab"),
        (f"{LAB}; p1 sequence; reveal small-red", "right right"),
        (f"{GAME}; set player-deck 0; p1 end", ""),
    ],
    ids=["the last cards of a hand", "Back to the map", "Discard it", "Play again"],
)
def test_the_corner_that_moves_the_game_on_holds_nothing_else(app, record, keys):
    corner = app(GAME).button("do:end").center
    finger = taps(app(record), keys)
    assert [
        key for key, (x, y, w, h) in places(finger).items() if x < corner[0] < x + w and y < corner[1] < y + h
    ] == []


@pytest.mark.parametrize(
    ("lines", "keys"),
    [
        (f"set cubes atlanta blue 1; set hand p1 {BLUES}", "do:treat_blue"),
        ("set cubes atlanta blue 1; set cubes atlanta red 2; set hand p1 tokyo", "do:treat_blue"),
        (OVER_THE_LIMIT, "pick:paris"),
        ("set hand p1 paris lima tokyo; set cubes lima yellow 1", "pick:lima verb:direct"),
        ("set hand p1 paris; set actions 1; set cubes atlanta blue 1", "@miami"),
        ("set epidemics 3; set infection-top paris lima tokyo cairo; p1 end; draw essen milan", "pick:paris"),
    ],
)
def test_choices_keep_their_places_within_a_step(app, lines, keys):
    finger = app(f"{GAME}; {lines}")
    before = places(finger)
    after = places(taps(finger, keys))
    assert before.keys() != after.keys()
    assert [key for key in after if before.get(key, after[key]) != after[key]] == []


@pytest.mark.parametrize(
    ("record", "keys", "reason"),
    [
        (GAME, "do:end", "All 4 actions"),
        (f"{LAB}; set hand p1 miami; p1 drive miami; p1 build", "right do:end", "A free action"),
        ("game roles=epidemiologist,medic; position; set hand p2 lima; set actions 0", "do:end", "A free action"),
        (f"{HUNT}; set turn bt", f"{PIN} do:bt_end", "All 2 actions"),
    ],
)
def test_ending_with_all_actions_or_a_free_one_unspent_asks(app, record, keys, reason):
    finger = taps(app(record), keys)
    made = since(finger)
    assert reason in screen(finger)
    finger.tap("confirm")
    assert [entry.split()[-1] for entry in made()] == ["end"]


def test_a_drawn_card_does_not_give_up_a_free_action_unasked(app):
    finger = app("game roles=epidemiologist,medic; position; set hand p2 lima; set actions 0")
    made = since(finger)
    finger.show("player-paris")
    assert made() == []
    finger.tap("confirm")
    assert (made(), finger.client.table.drafted) == (["p1 end"], ("paris",))


def test_ending_after_some_actions_does_not_ask(app):
    finger = app(f"{GAME}; p1 drive miami")
    assert taps(finger, "do:end").client.table.state.awaiting == "draw"


@pytest.mark.parametrize(
    ("record", "keys", "answer", "entry"),
    [
        (f"{GAME}; set hand p1 atlanta; set actions 1", "@sydney", "way:0", "p1 charter sydney"),
        (f"{GAME}; set hand p1 tokyo", "actions verb:direct", "confirm", "p1 direct tokyo"),
        (f"{GAME}; {OVER_THE_LIMIT}", "@lima", "confirm", "p1 discard lima"),
        (
            f"{GAME}; set hand p1 resilient-population; set infection-discard lima",
            "pick:resilient-population",
            "verb:event resilient-population",
            "p1 event resilient-population lima",
        ),
        (
            "game roles=medic with=solo; position; set hand cdc tokyo; set turn cdc",
            "@tokyo",
            "way:0",
            "cdc direct tokyo",
        ),
        (f"{HUNT}; set hand bt lima; set turn bt", f"{PIN} @lima", "do:bt direct lima", "bt direct lima"),
        (f"{HUNT}; set hand bt cairo; set turn bt", f"{PIN} @lima", "do:bt charter lima", "bt charter lima"),
        (
            f"{TEAMS}; card bonus-2 effect move-pawn; set hand p1 bonus-1 bonus-2",
            "verb:bonus",
            "confirm",
            "p1 bonus bonus-1",
        ),
        (f"{LAB}; set hand p1 paris", "right lab lab:line-1", "confirm", "p1 characterize line-1 paris"),
    ],
)
def test_a_tap_that_would_spend_a_card_that_nobody_named_asks(app, record, keys, answer, entry):
    finger = taps(app(record), keys)
    assert entry not in map(format_entry, finger.client.referee.entries)
    made = since(finger)
    finger.tap(answer)
    assert made() == [entry, *["cdc end"] * entry.startswith("cdc")]


def test_a_team_win_asks_before_it_shows_the_goals(app):
    cured = "; ".join(f"set disease {color} cured" for color in ("red", "yellow", "black"))
    finger = taps(app(f"{TEAMS}; goal t1 goal-1; goal t2 goal-2; {cured}; set hand p1 {BLUES}"), "verb:cure done")
    assert finger.client.table.state.result is None
    assert taps(finger, "confirm").client.table.state.result == "win"


@pytest.mark.parametrize("more", [2, 5])
def test_a_burst_of_taps_is_one_tap(app, more):
    finger = app(f"{GAME}; p1 end; draw lima cairo; infect paris")
    made, miami = since(finger), finger.city_point("miami")
    finger.touch(*miami)
    for _ in range(more):
        finger.touch(*miami, after=0.26)
    assert made() == ["infect miami"]


def test_a_capture_costs_the_players_no_card_and_asks_nothing(app):
    finger = app(f"{HUNT}; set hand bt lima; set pawn bt miami; p1 drive miami")
    made = since(finger)
    finger.tap("verb:capture")
    assert made() == ["p1 capture"]
