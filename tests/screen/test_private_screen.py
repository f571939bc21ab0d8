from tests.table.test_private import GAME, HIS_TURN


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
