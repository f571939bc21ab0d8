import time
import wave
from io import BytesIO

import pytest
from PIL import ImageStat

from companion.record.settings import SettingsFile
from companion.rules import new_game
from companion.rules.model.cards import BONUSES
from companion.rules.model.state import ROLES
from companion.rules.play.form import VOCABULARY
from companion.scene.pieces import Button
from companion.table.pictures import style_of
from companion.table.prompt import word_choice
from companion.text import LANGUAGES, set_language
from tools.programs import need
from tools.touching import GAME, screen, taps


class Speaker:
    """Stands in for the sound card."""

    def __init__(self):
        self.cues, self.speeches = [], []
        self.play, self.speak = self.cues.append, self.speeches.append

    def hush(self):
        pass


@pytest.mark.parametrize(("language", "word"), [("de", "Aktionen"), ("fr", "actions"), ("es", "acciones")])
def test_a_language_is_changed_in_mid_game_with_the_history_but_not_the_record(app, language, word):
    finger = app(f"{GAME}; p1 drive miami")
    record = finger.hub.library.journal.recent(1)[0].moves
    taps(finger, f"menu settings language:{language} close close")
    assert f"3 {word}" in screen(finger)
    assert "Ana has" not in screen(finger)
    assert "drove" not in screen(taps(finger, "menu history"))
    taps(finger, "close @bogota")
    *earlier, last = finger.hub.library.journal.recent(1)[0].moves
    assert (earlier, last.entries) == (list(record), "p1 drive bogota")


def test_settings_are_there_after_a_restart(app, tmp_path):
    taps(app(GAME, settings=SettingsFile(tmp_path / "s.json")), "menu settings switch:light language:es").leave()
    assert ImageStat.Stat(app(GAME, settings=SettingsFile(tmp_path / "s.json")).picture().convert("L")).mean[0] > 180
    assert SettingsFile(tmp_path / "s.json").now.language == "es"


def test_large_text_is_larger(app):
    finger = app(GAME)
    usual = finger.surfaces()[0].width_of("Ana has 4 actions", 16)
    taps(finger, "menu settings switch:large_text")
    assert finger.surfaces()[0].width_of("Ana has 4 actions", 16) > 1.15 * usual


def test_a_tap_counts_while_a_pawn_still_glides_and_animations_can_be_turned_off(app):
    began = time.monotonic()
    finger = taps(app(GAME), "@miami")
    assert finger.root.is_animating(began)
    assert "Ana has 2 actions" in screen(taps(finger, "@bogota"))
    taps(finger, "menu settings switch:animations close close @lima")
    assert not finger.root.is_animating(began)


def test_mute_silences_the_tones(app):
    finger = app(f"{GAME}; p1 end")
    speaker = finger.hub.devices.speaker = Speaker()
    finger.show("player-lima")
    taps(finger, "menu mute close")
    finger.show("player-tokyo")
    assert speaker.cues == ["scan"]


def test_an_infection_is_announced_by_the_real_voice(app, monkeypatch):
    from companion.hub import voice

    need("espeak-ng")
    said, recording = [], voice.recording
    monkeypatch.setattr(voice, "recording", lambda *speech: said.append(speech) or recording(*speech))
    finger = taps(app(f"{GAME}; p1 end; draw lima tokyo"), "menu settings switch:speech close close")
    speaker = finger.hub.devices.speaker = Speaker()
    finger.show("infection-paris")
    for _ in range(1500):
        if not speaker.speeches:
            finger.wait(0.02)
    ((text, language),) = said
    assert "Put 1 blue on Paris." in text
    assert language == "en"
    with wave.open(BytesIO(speaker.speeches[0])) as speech:
        assert speech.getnframes() > speech.getframerate()


@pytest.mark.parametrize(
    ("name", "harmless"), [("[[h@'loU]]", "h@'loU"), ('<break time="60s"/>', ""), ("--version", "")]
)
def test_a_name_is_spoken_as_text(window, name, harmless):
    from companion.hub.voice import recording

    need("espeak-ng")
    wav, seconds = recording(name, "en")
    assert 0.3 < seconds < 10
    assert not harmless or abs(len(wav) - len(recording(harmless, "en")[0])) < 2000


def test_each_disease_has_a_shape_of_its_own(window):
    from companion.screen import theme

    assert len({theme.DISEASES[color].shape for color in ("blue", "yellow", "black", "red", "purple")}) == 5


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_cards_name_and_every_roles_text_fit_their_smallest_places(window, language):
    from companion.screen.box import Box
    from companion.screen.drawings.buttons import draw_button
    from companion.screen.surface import Surface

    def drawn(box, choice):
        surface = Surface()
        surface.show(box, draw_button, Button(choice.key, choice.label, **style_of(new_game(), choice)))
        return surface

    set_language(language)
    places = {"card": [Box(0, 0, 53, 53), Box(0, 0, 59, 44)], "role": [Box(0, 0, 240, 125)]}
    words = {"card": {*VOCABULARY["card"](), *VOCABULARY["infection card"]()} - {*BONUSES}, "role": ROLES}
    buttons = (
        drawn(box, word_choice(new_game(), kind, word, None))
        for kind in places
        for box in places[kind]
        for word in words[kind]
    )
    assert sorted({text for button in buttons for text in button.clipped}) == []
