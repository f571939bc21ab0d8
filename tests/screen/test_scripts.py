"""Names in every script. The expected shapes come from the font files, through Pillow and not through Pango."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfbase.ttfonts import TTFontFile

from companion.scene.letters import is_plain
from tools.programs import font_file, need
from tools.running import ROOT
from tools.touching import GAME, screen

NAMES = ["李明", "محمد علي", "Zoë 🦠😀", "Дмитрий Ελένη", "שרה 김민 さくら राम"]
SIZE = 48
NO_FONT_HAS = "\U00018b00"


@pytest.fixture
def lettering(window):
    from companion.screen import lettering

    need("fonts")
    return lettering


def ink(lettering, text):
    """What the screen's texture holds, without its margins."""
    width, height, pixels = lettering.text_mask(text, SIZE, False)
    alpha = Image.frombytes("L", (width, height), pixels)
    return alpha.crop(alpha.getbbox())


def glyphs(text, family):
    """Each character's own glyph, from left to right."""
    font = ImageFont.truetype(font_file(family), SIZE, layout_engine=ImageFont.Layout.BASIC)
    image = Image.new("L", (SIZE * (len(text) + 2), SIZE * 3))
    ImageDraw.Draw(image).text((SIZE, SIZE), text, 255, font)
    return image.crop(image.getbbox())


def alike(one, other):
    coarse = [np.asarray(image.resize((32, 12), Image.Resampling.BILINEAR)).ravel() for image in (one, other)]
    return np.corrcoef(*coarse)[0, 1] > 0.9


@pytest.mark.parametrize(
    ("name", "left_to_right", "family"),
    [
        ("李明", "李明", "Noto Sans CJK JP"),
        ("さくら", "さくら", "Noto Sans CJK JP"),
        ("김민", "김민", "Noto Sans CJK JP"),
        ("राम", "राम", "Noto Sans Devanagari"),
        ("שרה", "הרש", "DejaVu Sans"),
        # Final dal, medial meem, medial hah and initial meem.
        ("محمد", "\ufeaa\ufee4\ufea4\ufee3", "DejaVu Sans"),
    ],
)
def test_a_name_has_its_own_glyphs_in_the_right_order(lettering, name, left_to_right, family):
    # The system chooses among the fonts that have a script.
    families = [family, *(("Noto Sans Hebrew", "Noto Sans Arabic") if family == "DejaVu Sans" else ())]
    drawn = ink(lettering, name)
    assert any(alike(drawn, glyphs(left_to_right, each)) for each in families)
    assert not any(alike(drawn, glyphs(left_to_right[::-1], each)) for each in families)


def test_devanagari_and_emoji_are_joined(lettering):
    for joined, parts in (("क्ष", "कष"), ("👩\u200d🔬", "👩🔬")):
        assert ink(lettering, joined).width < 0.7 * ink(lettering, parts).width
    assert ink(lettering, "😀").tobytes() != ink(lettering, "😢").tobytes()


@pytest.mark.parametrize("rest", [" has 4 actions", ": 4", ", محمد"])
def test_a_right_to_left_name_keeps_its_place_at_the_start_of_a_sentence(lettering, rest):
    name, sentence = ink(lettering, "שרה"), ink(lettering, f"שרה{rest}")
    start = sentence.crop((0, 0, name.width, sentence.height))
    assert alike(name, start.crop(start.getbbox()))


@pytest.mark.parametrize("letter", ["कि", "👩\u200d🔬", "🇯🇵", "ọ̀"])
def test_shortening_keeps_letters_whole(lettering, letter):
    for room in range(60, 100, 3):
        (line,) = lettering.fit(letter * 20, room, 20, 16, 16, False).lines
        assert line.replace(letter, "") == "…" != line
        assert lettering.width(line, 16, False) <= room


def test_a_long_chinese_name_wraps(lettering):
    fitted = lettering.fit("欧阳" * 5, 100, 60, 16, 16, False)
    assert (len(fitted.lines), "".join(fitted.lines), fitted.clipped) == (2, "欧阳" * 5, False)


@pytest.mark.parametrize(("name", "initial"), [("राम", "रा"), ("李明", "李"), ("محمد", "م"), ("😀", "1")])
def test_a_pawn_shows_a_whole_initial(name, initial):
    from companion.record import replay
    from companion.table.pictures import pawn

    state = replay(f"pandemic-record 1\ngame roles=medic,scientist\nname p1 {name}\nposition").state
    assert pawn(state, "p1").letter == initial


@pytest.mark.parametrize("name", NAMES)
def test_a_game_shows_the_name_whole(app, lettering, name):
    finger = app(GAME.replace("Ana", name))
    assert f"{name} has 4 actions" in screen(finger)
    assert not [text for surface in finger.surfaces() for text in surface.clipped]
    assert lettering.undrawable(name) == []


def test_the_keyboard_says_what_it_cannot_draw_and_erases_whole_letters(app, lettering):
    from kivy.core.window import Window

    from companion.table.app.keyboard import KeyboardPage

    finger, named = app(GAME), []
    finger.client.open(KeyboardPage(finger.client, "Name", "", named.append))

    def typed(text):
        for letter in text:
            Window.dispatch("on_textinput", letter)
        finger.wait(0.6)
        return screen(finger)

    assert "cannot draw" not in typed("李👩\u200d🔬रा")
    assert "cannot draw 1 character" in typed(NO_FONT_HAS)
    finger.tap("erase")
    assert "cannot draw" not in screen(finger)
    finger.tap("erase")
    finger.tap("done")
    assert named == ["李👩\u200d🔬"]


def test_kivys_fonts_have_every_plain_letter(window):
    from kivy.resources import resource_find

    plain = {code for code in range(0x3000) if is_plain(chr(code)) and chr(code).isprintable()}
    for font, lacking in (("Roboto-Regular", {ord("→")}), ("Roboto-Bold", {ord("→")}), ("DejaVuSans", set())):
        assert plain - set(TTFontFile(resource_find(f"data/fonts/{font}.ttf")).charToGlyph) == lacking


def test_plain_names_load_nothing_for_other_scripts():
    need("opengl")
    code = (
        "import sys; from companion.screen.window import open_window; open_window((800, 480), offscreen=True);"
        "from companion.screen import lettering; lettering.fit('Zoë → Дмитрий ' * 9, 90, 20, 16, 12, True);"
        "print({'regex', 'companion.screen.pango'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"
