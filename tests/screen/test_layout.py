import subprocess
import sys

import pytest

from tools.gallery import SCREENS
from tools.programs import need
from tools.running import ROOT
from tools.touching import GAME


# Contrast depends on the theme alone, and a larger window only gives the same layout more room.
@pytest.mark.parametrize(
    ("size", "look", "flags", "every"),
    [
        ("800x480", "en", [], 1),
        ("800x480", "fr,light", [], 1),
        ("800x480", "de,large_text", ["--no-contrast"], 1),
        ("800x480", "es,light,large_text", ["--no-contrast"], 1),
        ("1024x600", "en,large_text", ["--no-contrast"], 4),
        ("1280x720", "en", ["--no-contrast"], 5),
    ],
)
def test_no_screen_has_clipped_or_faint_text_or_a_small_hidden_or_overlapping_target(size, look, flags, every):
    need("opengl")
    screens = list(SCREENS)[::every]
    command = [sys.executable, "-m", "tools.gallery", size, "--look", look, *flags, "--only", *screens]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.stdout.splitlines() == [f"{len(screens)} screens"], run.stderr


def test_a_tap_updates_the_surfaces_that_are_there(app):
    finger = app(GAME)
    before = finger.surfaces()
    finger.tap_city("miami")
    assert len(set(finger.surfaces()) - set(before)) < len(before) / 10
