"""A tap on the page counts only when it was meant, and where it was aimed."""

import pytest

from tests.web.evening import city, key, own
from tools.touching import GAME, HUNT, taps

HIS_TURN = f"{HUNT}; set hand bt lima; set turn bt"


def test_a_double_tap_draws_a_card_and_does_not_fly_there(evening):
    evening.begin(HIS_TURN)
    his = evening.phone("bt")
    point = his.touch(key("verb:bt draw"), city("tehran"))
    assert evening.entries()[-1] == "bt draw tehran"
    assert his.center(city("tehran")) == pytest.approx(point)
    his.wait_seconds(0.4)
    his.touch_at(point)
    assert evening.entries()[-1] == "bt draw tehran"
    assert not his.client.private_table.opened


def test_a_double_tap_draws_one_dealt_card_but_deliberate_repeats_are_quick(evening):
    evening.begin(HIS_TURN, dealt=["infection"])
    his = evening.phone("bt")
    point = his.touch(key("verb:bt draw"))
    for _ in range(3):
        his.wait_seconds(0.2)
        his.touch_at(point)
    assert len(his.client.referee.state.bt.hand) == 2
    his.wait_seconds(0.35)
    his.touch_at(point)
    assert len(his.client.referee.state.bt.hand) == 3


def test_a_control_that_has_just_appeared_ignores_a_tap(evening):
    evening.begin(HIS_TURN)
    his = evening.phone("bt")
    before = evening.entries()

    his.tap("actions")
    cancel = his.center(key("cancel"))
    his.touch_at(cancel)
    assert his.text("h1") == "Your actions"
    his.wait_seconds(0.6)
    his.touch_at(cancel)
    assert his.text("h1") == "Hidden, with 2 actions and a free drive"

    # The finger comes down on the cover, and the second tap falls on what was beneath.
    beneath = his.center(key("do:bt infect"))
    his.touch(own("cover"))
    assert his.text() == "Tap to uncover"
    his.wait_seconds(30)
    his.touch_at(beneath)
    assert "Cairo" in his.text()
    his.touch_at(beneath)
    assert evening.entries() == before


def test_a_city_that_has_just_been_scrolled_ignores_a_tap(evening):
    evening.begin(GAME)
    phone = evening.phone("p1")
    phone.aim(city("miami"))
    phone.page.evaluate("document.querySelector('.sea').scrollBy(20, 0)")
    phone.touch_at(phone.aim(city("miami"), seconds=0.3))
    assert evening.entries()[-1] == "position"
    phone.tap_city("miami")
    assert evening.entries()[-1] == "p1 drive miami"


def test_a_tap_that_was_aimed_before_another_screens_move_does_nothing(evening):
    evening.begin(GAME)
    table, phone = evening.table(), evening.phone("p1")
    point = table.aim(city("washington"))
    phone.tap_city("miami")
    table.catch_up().touch_at(point)
    assert evening.entries()[-2:] == ["position", "p1 drive miami"]


def test_choices_keep_their_places_within_a_step(evening):
    evening.begin(f"{HUNT}; set hand bt paris lima tokyo; set turn bt")
    his = evening.phone("bt")
    lasting = [key("pick:lima"), key("pick:tokyo"), key("actions"), key("do:bt end"), key("undo"), city("riyadh")]
    places = [his.center(each) for each in lasting]
    draw = his.center(key("verb:bt draw"))

    his.tap_city("tehran")
    assert his.text(".notice")
    assert [his.center(each) for each in lasting] == places
    his.tap("do:bt infect")
    assert his.center(key("verb:bt draw")) == draw
    his.touch(key("pick:paris"), key("verb:bt infect"))
    assert not his.page.locator(key("pick:paris")).count()
    assert [his.center(each) for each in lasting] == places


def test_in_german_on_a_small_phone_the_hand_a_question_and_a_refusal_are_all_in_sight(evening):
    evening.begin(f"{HUNT}; set hand bt cairo paris lima tokyo essen ho-chi-minh-city johannesburg; set turn bt")
    his = evening.phone("bt", locale="de")
    assert his.page.locator(".hand button").count() == 7
    assert his.has_in_sight("h1, .tray button, .tools button")

    his.tap_city("tokyo")
    assert "Tokio" in his.text("h1")
    assert his.has_in_sight("h1, .tray button")

    taps(his, "cancel actions verb:bt_escape")
    box = his.page.locator(".notice.refused").bounding_box()
    assert 0 <= box["y"] <= 640 - box["height"]


def test_a_refusal_goes_with_the_next_move_or_after_a_while(evening):
    evening.begin(GAME)
    ana, ben = evening.phone("p1"), evening.phone("p2")
    ben.tap_city("miami")
    ben.reads("It is not your move.", ".notice")
    ana.tap_city("miami")
    assert "It is not your move." not in ben.catch_up().text()

    ben.tap_city("miami")
    ben.reads("It is not your move.", ".notice")
    ben.client.told_at -= 9
    evening.wait(lambda: not ben.text(".notice"))


def test_a_tap_made_without_a_connection_is_never_played(evening):
    evening.begin(GAME)
    phone = evening.phone("p1")
    before, miami = evening.entries(), phone.aim(city("miami"))

    phone.cut_off()
    phone.reads("Reconnecting to the table…")
    phone.wait_seconds(30)
    phone.page.touchscreen.tap(*miami)
    phone.come_back()
    phone.catch_up()

    # The connection looks open, and dies with the tap in it.
    phone.page.evaluate("() => { line.send = () => line.close() }")
    phone.tap_city("miami")
    phone.reads("was not played", ".notice")
    assert evening.entries() == before

    phone.tap_city("miami")
    assert evening.entries() == [*before, "p1 drive miami"]
    assert "was not played" not in phone.text()


def test_a_finger_that_rests_on_a_city_reads_about_it_and_moves_nobody(evening):
    evening.begin(f"{GAME}; set cubes miami yellow 2")
    table = evening.table()
    table.page.mouse.move(*table.aim(city("miami")))
    table.page.mouse.down()
    table.reads("Miami", ".inspection")
    table.page.mouse.up()
    evening.wait(lambda: not table.text(".inspection"))
    assert evening.entries()[-1] == "set cubes miami yellow 2"


def test_an_infection_that_he_undoes_after_his_turn_is_taken_off_the_board(evening):
    evening.begin(HIS_TURN)
    table, his = evening.table(), evening.phone("bt")
    taps(his, "do:bt_infect do:bt_end confirm")
    table.reads("Put 1 purple on Cairo.")
    taps(his, "undo undo")
    assert table.client.table.state.cubes_at("cairo", "purple") == 0
    table.reads("Cairo now has 0 purple")
