"""What a phone does for its player, and what it keeps from the others."""

from tests.web.evening import key
from tests.web.party import take_seat
from tools.gallery import PIN
from tools.touching import GAME, HUNT, screen, taps

HANDS = "set hand p1 atlanta chicago; set hand p2 tokyo one-quiet-night"
HIDDEN = f"{GAME.replace('boxes=base', 'hands=hidden')}; {HANDS}"
TEAMS = "game roles=medic,scientist,researcher,dispatcher with=team; position; goal t1 goal-2; goal t2 goal-3"


def test_each_seat_has_a_language_of_its_own_which_outlasts_a_restart(evening):
    evening.begin(f"{GAME}; {HANDS}")
    table, ana, ben = evening.table(), evening.phone("p1", locale="de-AT"), evening.phone("p2", locale="ja")
    ana.reads("Sanitäter")
    assert ana.page.get_attribute("html", "lang") == "de"
    ben.reads("Scientist")
    taps(ben, "menu language:fr close").reads("Scientifique")
    evening.stop()
    evening.start()
    assert "Scientifique" in ben.catch_up().text()
    assert "Sanitäter" in ana.catch_up().text()
    assert "Ana has 4 actions" in table.catch_up().text()


def test_a_phone_plays_an_event_in_another_players_turn(evening):
    evening.begin(f"{GAME}; {HANDS}")
    table, ben = evening.table(), evening.phone("p2")
    taps(ben, "pick:one-quiet-night verb:event_one-quiet-night")
    assert evening.entries()[-1] == "p2 event one-quiet-night"
    table.reads("Ben played One Quiet Night.")


def test_the_table_acts_for_a_seat_that_has_a_phone(evening):
    evening.begin(f"{GAME}; {HANDS}")
    table, ana = evening.table(), evening.phone("p1")
    taps(table, "pick:chicago verb:direct")
    assert evening.entries()[-1] == "p1 direct chicago"
    ana.reads("Ana has 3 actions")


def test_a_hidden_hand_is_on_its_phone_and_nowhere_else(evening):
    evening.begin(f"{HIDDEN}; set turn p2")
    table = evening.table()
    taps(table, "peek").reads("Tokyo", ".tray")
    ana, ben = evening.phone("p1"), evening.phone("p2")
    ben.reads("Tokyo", ".tray")
    table.reads("2 cards on the phone", ".tray")
    for other in (table, ana):
        other.tap("cards")
        assert "Tokyo" not in other.text() and "Quiet" not in other.text()

    ben.page.touchscreen.tap(*taps(ben, "menu leave").aim(key("agree")))
    ben.reads("This device has no place")
    taps(table, "peek").reads("Tokyo", ".tray")


def test_a_card_of_a_hidden_hand_is_asked_for_and_given_on_the_phones(evening):
    evening.begin(f"{HIDDEN}; set turn p2")
    ana, ben = evening.phone("p1"), evening.phone("p2")
    taps(ben, "actions verb:take")
    ana.reads("Ben asks you for a card")
    ana.tap("refuse")
    ben.reads("Ana gives no card.")
    taps(ben, "actions verb:take")
    ana.tap("give:atlanta")
    assert evening.entries()[-1] == "p2 take atlanta from=p1"
    ben.reads("Atlanta", ".tray")


def test_a_teams_goal_is_on_its_phones_and_its_partner_agrees_to_a_second_one(evening):
    evening.begin(TEAMS)
    table = evening.table()
    first = take_seat(evening, table, "p1")
    taps(first, "menu goal:t1").reads("Team 1 has")
    assert not first.page.locator(key("goal:t2")).count()

    taps(table, "menu phones seat:p2").reads("Team 1 must agree")
    first.reads("Another phone gets to see the team's Goal.")
    first.tap("refuse")
    table.reads("The phone has said no.")
    table.tap("seat:p2")
    first.tap("agree")
    table.reads("For Player 2's phone")


def test_he_answers_a_request_for_consent_under_his_cover(evening):
    evening.begin(f"{HUNT}; set turn bt")
    table, his = taps(evening.table(), f"{PIN} hide close"), evening.phone("bt")
    taps(his, "do:bt_infect do:bt_end confirm")
    before = evening.entries()
    his.page.reload()
    table.tap("undo")
    his.reads("The table asks you to agree")
    assert "Cairo" not in his.text()
    his.tap("agree")
    assert len(evening.entries()) < len(before)
    his.reads("Tap to uncover")


def test_a_browser_is_a_second_table_beside_the_window(window, evening):
    from companion.demo.finger import Finger

    evening.begin(GAME, has_window=True)
    finger = taps(Finger(evening.hub), "menu phones screen:new")
    tablet = evening.open(finger.client.pages[-1].link, (1024, 768)).catch_up()
    finger.wait(0.3)
    assert "Table screen 1 is connected." in screen(finger)
    taps(finger, "close close")

    tablet.tap_city("miami")
    finger.wait(0.6)
    assert "Ana has 3 actions" in screen(finger)
    finger.tap_city("bogota")
    tablet.reads("Ana has 2 actions")
    evening.is_running = False
    finger.leave()
