"""What reaches the window's pixels."""

import gzip
import time

from PIL import Image, ImageChops

from companion.assets import ASSETS, COAST_SIZE
from tools.touching import GAME, taps


def differing(one, other):
    return ImageChops.difference(one, other).getbbox()


def still_picture(finger):
    while finger.root.is_animating(time.monotonic()):
        finger.step()
    finger.step()
    return finger.picture()


def test_the_screens_coast_is_the_phones():
    gray = Image.frombytes("L", COAST_SIZE, gzip.decompress((ASSETS / "coast.gray.gz").read_bytes()))
    assert not differing(gray.transpose(Image.Transpose.FLIP_TOP_BOTTOM), Image.open(ASSETS / "coast.png").split()[3])


def test_a_full_atlas_is_replaced_with_no_change_to_the_screen(app):
    from companion.screen.atlas import ATLAS, Mask

    finger = app(GAME)
    before, full = finger.picture(), ATLAS.texture
    while ATLAS.texture is full:
        ATLAS.sprite(lambda: Mask(100, 60, b"\xff" * 6000))
    taps(finger, "menu close")
    assert not differing(before, finger.picture())
    assert all(run.texture is not full for surface in finger.surfaces() for run in surface.runs)


def test_a_pawn_glides_to_where_it_stands_without_animations(app, monkeypatch):
    from companion.screen.drawings import motion

    finger = app(GAME)
    finger.hub.change(animations=False)
    at_once = taps(finger, "@miami").picture()
    finger.hub.change(animations=True)
    with monkeypatch.context() as slowly:
        slowly.setattr(motion, "GLIDE_SECONDS", 600)
        assert differing(at_once, taps(finger, "undo @miami").picture())
    assert not differing(at_once, still_picture(taps(finger, "undo @miami")))


def test_a_button_fades_while_a_finger_is_on_it(app):
    finger = app(GAME)
    before, button = finger.picture(), finger.button("do:end")
    held = finger.hold(*button.center)
    finger.step()
    left, _, right, _ = differing(before, finger.picture())
    assert (left, right - left) == (button.pos[0], button.size[0])
    held.move((0.5, 0.99))
    finger.release(held)
    assert not differing(before, finger.picture())


def test_more_quads_than_a_mesh_takes_are_all_painted(app):
    from companion.screen import theme
    from companion.screen.box import Box

    def dots(on):
        for number in range(12_000):
            on.fill(Box(number % 120, number // 120, 1, 1), theme.WHITE)

    finger = app(GAME)
    finger.surfaces()[-1].show(Box(0, 0, 120, 100), dots)
    finger.hold(*finger.button("menu").center)
    finger.step()
    assert finger.picture().crop((0, 0, 120, 100)).getcolors() == [(12_000, (255, 255, 255))]
