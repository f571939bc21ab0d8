from companion.table.terrorist import reveal_page
from tests.table.test_private import GAME, HIS_TURN
from tools.gallery import CAPTURED, HUNT, PIN, TERRORIST
from tools.tables import SETUP
from tools.touching import taps


def type_pin(finger, pin):
    for digit in pin:
        finger.tap(f"pin:{digit}")


def on_his_screen(app):
    finger = app(f"{GAME}; {HIS_TURN}")
    finger.tap("private")
    type_pin(finger, "13571357")
    return finger


def shows_secrets(finger):
    return "Lima" in finger.texts()


def test_only_the_pin_opens_his_screen(app):
    finger = on_his_screen(app)
    assert shows_secrets(finger)
    finger.tap("hide")
    type_pin(finger, "1358")
    assert "That is not the PIN." in finger.texts()
    assert not shows_secrets(finger)
    type_pin(finger, "1357")
    assert shows_secrets(finger)


def test_a_mistyped_new_pin_is_chosen_again(app):
    finger = app(f"{GAME}; {HIS_TURN}")
    finger.tap("private")
    type_pin(finger, "13571358")
    assert not finger.hub.lock.has_pin


def test_his_screen_closes_when_he_finishes(app):
    finger = on_his_screen(app)
    finger.tap("do:bt end")
    finger.tap("confirm")
    assert len(finger.client.pages) == 1
    assert "Hand the screen back." in finger.client.notice
    assert not finger.client.table.state.bt.city


def test_his_screen_closes_when_he_is_idle_and_takes_his_message_with_it(app):
    finger = on_his_screen(app)
    finger.tap_city("sydney")
    assert any("Cairo" in text for text in finger.texts())
    finger.client.touched -= 60
    finger.client.pages[-1].tick()
    finger.settle()
    assert finger.button("pin:0")
    assert not any("Cairo" in text or "Lima" in text for text in finger.texts())


def test_his_screen_and_his_scans_make_no_sound(app, monkeypatch):
    finger, cues = on_his_screen(app), []
    monkeypatch.setattr(finger.hub.devices, "cue", cues.append)
    finger.tap_city("sydney")
    finger.tap("verb:bt draw")
    finger.show("infection-paris")
    assert "Paris" in finger.texts()
    assert cues == []


def test_the_camera_shows_no_picture_in_his_turn(app):
    finger = app(f"{GAME}; {HIS_TURN}")
    finger.tap("menu")
    finger.tap("camera")
    assert "stays off" in finger.client.notice
    finger.tap("close")
    assert not finger.scene().content.main.camera


def test_an_undo_into_his_turn_takes_his_pin(app):
    finger = on_his_screen(app)
    for key in ("do:bt end", "confirm", "undo"):
        finger.tap(key)
    type_pin(finger, "0000")
    assert finger.client.table.state.turn == "p2"
    type_pin(finger, "1357")
    assert finger.client.table.state.turn == "bt"
    assert not shows_secrets(finger)


def test_a_countdown_comes_before_the_curtain_and_a_tap_on_it_moves_nobody(app):
    finger = on_his_screen(app)
    finger.client.touched -= 40
    finger.client.tick()
    finger.settle()
    assert finger.scene().notice.text == "This screen closes in 5 s. Tap here to keep it open."
    # The warning lies over this city, whose tap would otherwise be taken for a move.
    finger.tap_city("johannesburg")
    finger.client.tick()
    assert (finger.scene().notice, finger.client.private_table.opened) == (None, None)


def test_he_sees_the_open_cards_but_no_hidden_hand_and_that_page_hides_too(app):
    finger = app(f"{GAME}; set hand p1 manila; {HIS_TURN}")
    assert "Manila" in taps(finger, f"{PIN} cards").texts()
    assert any("2 secret actions" in text for text in taps(finger, "role:bt").texts())
    finger.client.touched -= 60
    finger.client.tick()
    assert not any(page.secret for page in finger.client.pages)
    hidden = GAME.replace("with=", "hands=hidden with=")
    finger = taps(app(f"{hidden}; set hand p1 manila; {HIS_TURN}"), f"{PIN} cards")
    assert "Manila" not in finger.texts()
    assert "peek:p1" not in finger.client.pages[-1].acts
    assert taps(finger, "close").scene().content.top.seats[0].progress is None


def test_the_cards_that_the_app_deals_him_stay_on_his_screen(app):
    finger = taps(app(f"{TERRORIST}\n{SETUP}", dealt=["infection"]), f"menu {PIN}")
    hand = finger.hub.library.referee.state.bt.hand
    assert finger.scene().secret
    assert {card.key for card in finger.scene().content.tray.cards} == {f"pick:{card}" for card in hand}
    assert len(hand) == 2


def test_his_winning_move_shows_the_victory(app):
    finger = taps(app(f"{GAME}; set outbreaks 7; set cubes cairo purple 3; {HIS_TURN}"), f"{PIN} do:bt_infect")
    assert finger.client.table.state.result == "terrorist-win"
    assert finger.button("reveal")


def test_outside_his_turn_the_eye_hands_the_screen_back(app):
    finger = taps(on_his_screen(app), "do:bt_end confirm menu private pin:1 pin:3 pin:5 pin:7 hide")
    assert (len(finger.client.pages), finger.client.notice) == (1, "Hand the screen back.")


def test_captured_he_is_led_to_draw_and_escape(app):
    finger = taps(app(CAPTURED), PIN)
    assert finger.scene().content.instruction.detail.startswith("You can only draw.")
    taps(finger, "verb:bt_draw @paris")
    assert finger.scene().content.instruction.detail.startswith("Tap a card to escape")
    taps(finger, "pick:paris verb:bt_escape")
    assert finger.scene().content.instruction.detail == "Max drew Paris and escaped to Paris."


def test_the_reveal_gives_him_no_turn_after_the_last_one(app):
    finger = taps(app(HUNT), "reveal later later")
    assert "Turn 3 of 4: Player 3, then Max" in finger.texts()
    assert {"Turn 4 of 4: Player 4", "Max was in Tehran."} <= set(taps(finger, "later").texts())


def test_the_reveal_plays_by_itself_and_ends_on_the_whole_route(app, monkeypatch):
    finger = taps(app(HUNT), "reveal")
    assert "Max drove to Bogotá, infected Bogotá and drove to São Paulo." in finger.texts()
    monkeypatch.setattr(reveal_page, "SECONDS_A_ROUND", 0)
    for _ in range(9):
        finger.client.tick()
    (path,) = finger.scene().content.body[0].paths
    assert path.cities == ("lima", "bogota", "sao-paulo", "lagos", "khartoum", "cairo", "baghdad", "tehran")
