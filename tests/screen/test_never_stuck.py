from companion.record import format_entry, replay
from companion.referee.transfer import records
from tools.touching import GAME, HUNT, his_phone, screen, taps

TURN = f"""{GAME}; set cubes miami yellow 2
p1 drive miami; p1 treat yellow; p1 end; draw lima tokyo; infect paris; infect cairo"""


def state(finger):
    return finger.client.referee.state


def entries(finger):
    return [format_entry(entry) for entry in finger.client.referee.entries]


def test_a_correction_says_what_the_supply_should_hold(app):
    finger = taps(app(GAME), "menu correct verb:set_cubes @lima pick:yellow pick:2")
    assert "The supply should now hold 22 yellow." in screen(finger)


def test_a_correction_says_what_no_longer_adds_up(app):
    finger = taps(app(f"{GAME}; set cubes lima yellow 1"), "menu correct verb:set_disease pick:yellow pick:eradicated")
    assert "Yellow is marked eradicated, but has cubes on the map." in screen(finger)


def test_an_overruled_move_is_made_marked_in_the_history_and_undone_in_one_tap(app):
    finger = taps(app(f"{GAME}; set actions 1"), "@sydney")
    assert state(finger).pawns["p1"] == "atlanta"
    taps(finger, "overrule")
    assert entries(finger)[-2:] == ["overrule", "p1 drive sydney"]
    assert "Overruled: " in screen(taps(finger, "menu history"))
    taps(finger, "close undo")
    assert entries(finger)[-1] == "set actions 1"


def test_a_card_that_was_thought_impossible_is_overruled_and_the_deck_model_goes_on(app):
    finger = app(f"{GAME}; set infection-top lima bogota; p1 end; draw milan essen")
    finger.show("infection-osaka")
    assert not state(finger).cubes
    taps(finger, "overrule")
    finger.show("infection-lima")
    assert state(finger).cubes == {("osaka", "red"): 1, ("lima", "yellow"): 1}


def test_checking_the_table_goes_color_by_color_and_mends_a_drift(app):
    finger = taps(app(f"{GAME}; set cubes paris blue 3; set cubes lima yellow 1"), "menu check")
    assert "Blue: 3 on the map, 21 in the supply" in screen(finger)
    assert "Yellow: 1 on the map, 23 in the supply" in screen(taps(finger, "next"))
    assert "Yellow: 2 on the map, 22 in the supply" in screen(taps(finger, "@lima pick:2"))
    assert "Everything adds up" in screen(taps(finger, "next " * 6))
    assert "Ana has 4 actions" in screen(taps(finger, "next"))


def test_a_game_under_way_is_joined_by_copying_the_board(app):
    finger = taps(app(), "join level:actions next role:p1 pick:medic role:p2 pick:scientist next")
    taps(finger, "@paris pick:2 next next next next verb:set_pawn pick:p2 @cairo next")
    taps(
        finger,
        "verb:set_outbreaks pick:3 verb:set_turn pick:p2 next verb:set_hand_p2 pick:tokyo done next next @algiers",
    )
    joined = state(finger)
    assert (joined.cubes, joined.outbreaks, joined.hands["p2"]) == ({("paris", "blue"): 2}, 3, ("tokyo",))
    assert entries(finger)[-1] == "p2 drive algiers"


def test_the_history_jumps_back_and_forward_again(app):
    finger = app(f"{TURN}; p2 drive chicago")
    before = entries(finger)
    taps(finger, "menu history turn:1 ~treated jump")
    assert entries(finger)[-1] == "p1 drive miami"
    assert state(finger).cubes == {("miami", "yellow"): 2}
    taps(finger, "menu history latest")
    assert entries(finger) == before


def test_a_fix_keeps_the_later_steps(app):
    finger = taps(app(f"{TURN}; p2 drive chicago"), "menu history turn:1 ~card:")
    taps(finger, "fix @milan fix:go-on")
    assert entries(finger)[-3:] == ["infect milan", "infect cairo", "p2 drive chicago"]
    assert state(finger).cubes == {("milan", "blue"): 1, ("cairo", "black"): 1}


def test_a_fix_says_how_to_go_on_and_next_does_it(app):
    finger = taps(app(f"{TURN}; p2 drive chicago"), "menu history turn:1 ~card:")
    assert [key for key, each in finger.buttons().items() if each.button.primary] == ["fix"]
    assert taps(finger, "fix").label("fix:go-on") == "It never happened"
    assert "Tap Finish the fix" in screen(taps(finger, "@milan"))
    finger.client.play(finger.client.table, finger.client.table.press_next)
    finger.settle()
    assert "Fixed. Change the cubes that the map marks" in screen(finger)
    assert entries(finger)[-3:] == ["infect milan", "infect cairo", "p2 drive chicago"]


def test_a_fix_stops_at_a_step_that_is_no_longer_legal_and_can_leave_it_out(app):
    finger = taps(app(TURN), "menu history turn:1 ~drove fix @chicago fix:go-on")
    assert "This no longer fits: “Ana treated yellow.”" in screen(finger)
    taps(finger, "fix:skip")
    assert entries(finger)[-5:] == ["p1 drive chicago", "p1 end", "draw lima tokyo", "infect paris", "infect cairo"]


def test_a_cancelled_fix_leaves_the_game_as_it_was(app):
    finger = app(TURN)
    before = entries(finger)
    taps(finger, "menu history turn:1 ~drove fix @chicago fix:go-on fix:cancel")
    assert entries(finger) == before


def test_the_history_of_a_bio_terrorist_game_moves_only_with_his_pin(app):
    finger = app(f"{HUNT}; p1 drive miami")
    finger.hub.lock.choose_pin("1111")
    taps(finger, "menu history ~drove jump" + " pin:2" * 4)
    assert state(finger).pawns["p1"] == "miami"
    taps(finger, "pin:1 " * 4 + "confirm")
    assert state(finger).pawns["p1"] == "atlanta"


def test_a_cancelled_fix_keeps_the_steps_that_could_be_redone_and_announces_nothing(app):
    finger, said = app(f"{TURN}; p2 drive chicago; p2 end"), []
    before = entries(finger)
    finger.hub.devices.say = said.append
    taps(finger, "undo undo menu history turn:1 ~drove fix fix:cancel menu history latest")
    assert entries(finger) == before
    assert not any(said)


def test_dropping_the_later_steps_asks_first(app):
    finger = taps(app(TURN), "menu history turn:1 ~drove fix @chicago fix:go-on fix:drop")
    assert finger.client.referee.fix
    taps(finger, "confirm")
    assert (finger.client.referee.fix, entries(finger)[-1]) == (None, "p1 drive chicago")


def test_an_export_during_a_fix_has_the_whole_game(app):
    finger = app(TURN)
    before = finger.client.referee.entries
    taps(finger, "menu history turn:1 ~drove fix @chicago")
    (exported,) = records(finger.hub.library.journal.recent(-1)).values()
    assert replay(exported).entries == before


def test_a_jump_says_which_stations_and_pawns_to_move(app):
    finger = taps(app(f"{GAME}; set hand p1 miami; p1 drive miami; p1 build"), "menu history ~drove jump")
    assert "Take the station off Miami. Pawns: Ana (Atlanta)." in screen(finger)


def test_a_fix_reads_the_same_whether_or_not_he_holds_a_card_that_the_table_has_named(app):
    def shown(his_card):
        finger = app(f"{HUNT}; set hand bt {his_card}; p1 end; draw milan tokyo; infect paris")
        finger.show("infection-lima")
        taps(finger, "menu history turn:1 ~Paris fix @lima fix:go-on")
        seen = screen(finger)
        finger.leave()
        return seen

    assert shown("lima") == shown("osaka")


def test_cancelling_a_fix_that_has_spotted_him_warns_first(app):
    finger = app(f"{HUNT}; set pawn bt chicago; p1 drive miami")
    taps(finger, "menu history ~drove fix confirm @chicago fix:cancel")
    assert "Take back a sighting?" in screen(finger)


def test_a_history_that_his_phone_has_outdated_does_no_harm(app):
    his_turn = "p1 end; draw lima tokyo; infect paris; infect essen"
    finger = app(f"{HUNT}; {his_turn}; bt drive baghdad; bt end; p2 drive chicago; p2 drive montreal")
    finger.client.referee.go_to(finger.client.referee.cursor - 4)
    taps(finger, "menu history turn:2")
    his_phone(finger.hub).tap_city("algiers")
    taps(finger, "~Montr jump")
    assert entries(finger)[-1] == "bt drive algiers"
