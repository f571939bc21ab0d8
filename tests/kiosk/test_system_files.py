import re
import subprocess
import sys
from pathlib import Path

import pytest

from kiosk import rotation
from tools.programs import need

PROJECT = Path(__file__).parents[2]
FILES = PROJECT / "kiosk/files"


def test_the_scripts_pass_shellcheck():
    need("shellcheck")
    scripts = [*PROJECT.glob("kiosk/*.sh"), *PROJECT.glob("tools/*/*.sh"), PROJECT / ".ci/run"]
    done = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def unit_text(part):
    return (FILES / "pandemic-companion.service").read_text() + (FILES / part).read_text()


def verify(text, path):
    need("systemd-analyze")
    # systemd wants the program to exist, and the appliance is not installed here.
    path.write_text(re.sub(r"/opt/pandemic-companion/\S+", sys.executable, text))
    return subprocess.run(["systemd-analyze", "verify", "--recursive-errors=no", path], capture_output=True, text=True)


@pytest.mark.parametrize(
    "name", ["with-screen.conf", "no-screen.conf", "pandemic-hotspot.service", "pandemic-link.service"]
)
def test_systemd_accepts_the_unit_and_would_not_with_a_misspelling(name, tmp_path):
    text = unit_text(name) if name.endswith(".conf") else (FILES / name).read_text()
    done = verify(text, tmp_path / "pandemic.service")
    assert done.returncode == 0, done.stderr
    assert verify(text.replace("ProtectHome", "ProtectHoem"), tmp_path / "pandemic.service").returncode != 0


@pytest.mark.parametrize(("angle", "corner"), [(90, (1, 0)), (180, (1, 1)), (270, (0, 1))])
def test_udev_turns_touches_by_the_setting_that_turns_the_picture(angle, corner, appliance):
    rotation.choose(angle)
    (saved,) = appliance.iterdir()
    folder = re.search(r"PANDEMIC_KIOSK_STATE=(\S+)", (FILES / "pandemic-companion.service").read_text())[1]
    rule = re.search(f'TEST=="{folder}/{saved.name}".*="(.*)"', (FILES / "70-pandemic-companion.rules").read_text())
    a, b, c, d, e, f = map(int, rule[1].split())
    # (c, f) is where the panel's own top left corner lies in the turned picture.
    assert (c, f) == corner
    # The rotation is about the middle, and does not mirror.
    assert (a + b + 2 * c, d + e + 2 * f, a * e - b * d) == (1, 1, 1)
