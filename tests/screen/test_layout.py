import subprocess
import sys
from typing import get_args

import pytest

from companion.scene.parts import Part
from tools.gallery import SCREENS
from tools.programs import need
from tools.running import ROOT
from tools.touching import GAME


@pytest.mark.parametrize(
    ("size", "look"),
    [
        ("800x480", "en"),
        ("800x480", "de,large_text"),
        ("800x480", "fr,light"),
        ("800x480", "es,light,large_text"),
        ("1280x720", "en,large_text"),
    ],
)
def test_no_screen_has_clipped_or_faint_text_or_a_small_hidden_or_overlapping_target(size, look):
    need("opengl")
    command = [sys.executable, "-m", "tools.gallery", size, "--look", look]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.stdout.splitlines() == [f"{len(SCREENS)} screens"], run.stderr


def test_every_kind_of_part_has_a_drawing(window):
    from companion.screen.drawings.sheet import DRAWINGS

    assert set(DRAWINGS) == set(get_args(Part))


def test_a_tap_updates_the_widgets_that_are_there(app):
    finger = app(GAME)
    before = finger.surfaces()
    finger.tap_city("miami")
    assert len(set(finger.surfaces()) - set(before)) < len(before) / 10
