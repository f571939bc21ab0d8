import numpy as np
import pytest

from tools.cameras import scenes
from tools.cameras.clips import Clip
from vision.advice import advise

TOO_DARK = "Too dark. Add some light."
TOO_FAR = "Too far. Move the camera closer to the cards."
OUT_OF_FOCUS = "Out of focus. Move the camera back a little, or turn its focus ring."
CARD = {"player-lima": (600, 380)}


@pytest.mark.parametrize(
    ("cards", "scale", "blur", "light", "expected"),
    [
        (CARD, 3.5, 0.7, 1, ""),
        ({}, 3.5, 0.7, 1, ""),
        (CARD, 3.5, 0.7, 0.25, TOO_DARK),
        (CARD, 1.7, 0.7, 1, TOO_FAR),
        (CARD, 4.5, 2.5, 1, OUT_OF_FOCUS),
        (CARD, 3.5, 6, 1, OUT_OF_FOCUS),
        ({}, 3.5, 3, 1, OUT_OF_FOCUS),
    ],
)
def test_advice(reader, cards, scale, blur, light, expected):
    frame = next(Clip(scale=scale).hold(cards, 1, blur=blur, light=light))
    assert advise(frame, reader.read(frame)) == expected


def test_a_bare_table_is_not_called_blurred():
    assert advise(np.full((scenes.HEIGHT, scenes.WIDTH, 3), 140, np.uint8), []) == ""
