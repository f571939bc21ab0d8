"""Cards in a browser: a photo that the hub reads, a scanner's keys, and the picture of the table's own camera."""

import pillow_heif
import pytest
from PIL import Image

from tests.web.evening import own
from tools.touching import GAME, HUNT, taps
from vision.codes import text_of
from vision.in_view import Preview
from vision.qr.patterns import picture

DRAWING = f"{GAME}; p1 end"


def photo_of(folder, *cards, name="photo.jpg"):
    """As large as a phone's, with the labels side by side on a table."""
    photo = Image.new("RGB", (4000, 3000), (120, 90, 60))
    for number, card in enumerate(cards):
        photo.paste(picture(text_of(card), 16).convert("RGB").rotate(7, expand=True), (300 + 1100 * number, 1200))
    photo.save(path := folder / name)
    return path


def take_photo(device, path):
    with device.page.expect_file_chooser() as camera:
        device.touch(own("photo"))
    assert camera.value.element.get_attribute("capture") == "environment"
    camera.value.set_files(path)


@pytest.mark.parametrize("name", ["photo.jpg", "photo.heic"])
def test_a_photo_of_the_drawn_cards_is_shown_and_then_entered(evening, tmp_path, name):
    pillow_heif.register_heif_opener()
    evening.begin(DRAWING)
    phone = evening.phone("p1")
    take_photo(phone, photo_of(tmp_path, "player-lima", "player-tokyo", "player-paris", name=name))
    phone.reads("These cards are in the photo")
    assert phone.text(".tiles") == "Lima Tokyo Paris"
    assert evening.entries()[-1] == "p1 end"
    taps(phone, "card:1 enter")
    assert evening.entries()[-1] == "draw lima paris"


def test_a_photo_of_cards_that_the_table_has_entered_meanwhile_does_not_discard_them(evening, tmp_path):
    evening.begin(f"{GAME}; set hand p1 atlanta chicago essen london madrid milan tokyo; p1 end")
    table, phone = evening.table(), evening.phone("p1")
    photo = photo_of(tmp_path, "player-lima", "player-paris")
    take_photo(phone, photo)
    phone.reads("These cards are in the photo")
    taps(table, "@lima @paris")
    phone.reads("The game has moved on since that photo")
    assert not phone.sees("enter")

    # The table does so while the phone's camera is still open.
    taps(table, "undo")
    with phone.page.expect_file_chooser() as camera:
        phone.touch(own("photo"))
    taps(table, "@lima @paris")
    camera.value.set_files(photo)
    phone.reads("The game has moved on since that photo")
    assert evening.entries()[-1] == "draw lima paris"


def test_his_photo_is_shown_on_his_phone_alone(evening, tmp_path):
    evening.begin(f"{HUNT}; set turn bt")
    table, his = evening.table(), evening.phone("bt")
    before = table.page.evaluate("shown")
    his.tap("verb:bt draw")
    take_photo(his, photo_of(tmp_path, "infection-lima"))
    his.reads("These cards are in the photo")
    assert table.catch_up().page.evaluate("shown") == before
    his.tap("enter")
    assert evening.entries()[-1] == "bt draw lima"


def test_a_photo_that_is_of_no_use_says_why_and_enters_nothing(evening, tmp_path):
    evening.begin(DRAWING)
    table = evening.table()
    (notes := tmp_path / "notes.jpg").write_text("Not a picture")
    (huge := tmp_path / "huge.jpg").write_bytes(bytes(25_000_001))
    for path, why in ((photo_of(tmp_path), "No card was found"), (notes, "That is no JPEG"), (huge, "is 25 MB")):
        take_photo(table, path)
        table.reads(why, ".notice")
    assert evening.entries()[-1] == "p1 end"


def test_a_photo_waits_for_the_connection_that_the_camera_app_has_cut(evening, tmp_path):
    evening.begin(DRAWING)
    phone = evening.phone("p1")
    with phone.page.expect_file_chooser() as camera:
        phone.touch(own("photo"))
    phone.cut_off()
    camera.value.set_files(photo_of(tmp_path, "player-lima"))
    phone.come_back()
    phone.reads("These cards are in the photo")


def test_a_scanner_that_types_into_a_table_screen_enters_its_card_there(evening):
    evening.begin(DRAWING)
    first, second = evening.table(), evening.table()
    second.page.keyboard.type(f"{text_of('player-lima')}\n")
    second.reads("Lima", ".prompt, .tray")
    assert "Lima" not in first.catch_up().text(".prompt, .tray")


def test_the_tables_camera_is_shown_on_a_table_screen_and_on_no_phone(evening):
    evening.begin(GAME)
    table, phone = taps(evening.table(), "menu camera"), evening.phone("p1")
    evening.web.show_camera(Preview(1, 4, 3, bytes([200, 30, 30]) * 12, ()))
    pixel = "[...document.querySelector('canvas.live').getContext('2d').getImageData(1, 1, 1, 1).data]"
    evening.wait(lambda: table.page.evaluate(pixel) == pytest.approx([200, 30, 30, 255], abs=5))
    assert phone.heard("CameraPicture") == []
