import cv2
import numpy as np
import pytest
import qrcode

from tools.cameras import scenes
from tools.cameras.forgeries import forgeries
from vision.codes import text_of
from vision.qr.patterns import picture
from vision.reader import decode, to_gray

HARD = ("dim_noise", "motion", "defocus", "glare", "tiny", "finger", "mixed", "bent", "shadow", "flicker", "worn")


def texts(sightings):
    return {seen.text for seen in sightings}


@pytest.mark.parametrize("condition", [*HARD, "fan7"])
def test_damaged_cards_are_recognised_without_the_stock_decoder(reader, condition):
    shown = read = 0
    for seed in range(2 if condition == "fan7" else 6):
        scene = scenes.render(condition, seed, crop=True)
        cards = {seen.card for seen in reader.search(to_gray(scene.frame))}
        assert cards <= set(scene.shown)
        shown, read = shown + len(scene.shown), read + len(cards)
    assert read >= 0.65 * shown


def test_a_full_read_adds_to_what_the_stock_decoder_finds(reader):
    frames = [scenes.render("glare", seed) for seed in range(4)]
    assert sum(len(decode(to_gray(scene.frame))[0]) for scene in frames) < 4
    for scene in frames:
        [seen] = reader.read(scene.frame)
        assert [seen.card] == scene.shown
        assert np.abs(seen.quad - scene.quads[0]).max() < seen.width / 10


@pytest.mark.parametrize("condition", ["clean", *HARD])
def test_forged_codes_are_no_card_even_when_their_place_is_known(reader, condition):
    for seed in range(4):
        scene = scenes.render(condition, seed, forgeries(np.random.default_rng(seed), 1), crop=True)
        assert reader.search(to_gray(scene.frame), scene.quads) == []


def test_a_table_full_of_decoys_shows_nothing(reader):
    assert [seen for seed in range(3) for seen in reader.read(scenes.render("empty", seed).frame)] == []


def test_other_codes_are_reported_beside_cards(reader):
    other = np.asarray(qrcode.make("a note that is no card", box_size=5).convert("L"))
    card = cv2.resize(np.asarray(picture(text_of("goal-1"))), other.shape, interpolation=cv2.INTER_AREA)
    assert texts(reader.read(np.hstack([other, card]))) == {"a note that is no card", text_of("goal-1")}


def test_a_quick_read_follows_a_hint(reader):
    scene = scenes.render("worn", 1, crop=True)
    assert reader.read(scene.frame, thorough=False) == []
    assert [seen.card for seen in reader.read(scene.frame, [scene.quads[0] + 2], thorough=False)] == scene.shown


def test_a_large_photograph_keeps_its_coordinates(reader):
    scene = scenes.render("worn", 1)
    [seen] = reader.read(cv2.resize(to_gray(scene.frame), None, fx=3, fy=3))
    assert [seen.card] == scene.shown
    assert np.abs(seen.quad - 3 * scene.quads[0]).max() < seen.width / 10


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", [(1, 1), (3, 40000), (24, 24), (47, 300), (300, 301)])
def test_noise_and_blanks_of_any_shape_show_nothing(reader, shape):
    assert reader.read(np.random.default_rng(0).integers(0, 256, shape, np.uint8)) == []
    assert reader.read(np.zeros(shape, np.uint8)) == []
