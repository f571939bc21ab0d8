import os
import socket
import subprocess
import sys

import pytest

from companion.text import device_text, speaking
from kiosk import KioskError, backlight, hotspot, power, rotation, volume, watchdog
from kiosk.speaker import Card

MICROPHONE = """Simple mixer control 'Mic',0
  Capabilities: cvolume cswitch
  Mono: Capture 8 [50%] [12.00dB] [on]
"""
SPEAKER = """Simple mixer control 'Speaker',0
  Capabilities: pvolume pswitch
  Limits: Playback 0 - 151
  Front Left: Playback 44 [29%] [-20.13dB] [on]
"""
HDMI = """Simple mixer control 'PCM',0
  Capabilities: volume
  Front Left: 204 [80%]
"""


def test_the_watchdog_tells_systemd(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    watchdog.beat()
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        # This is more than the socket's queue holds. A systemd that is not reading must not stall the screen.
        for _ in range(2000):
            watchdog.beat()
        assert systemd.recv(100, socket.MSG_DONTWAIT).split() == [b"READY=1", b"WATCHDOG=1"]


@pytest.mark.parametrize(
    "act", [power.restart, power.shut_down, lambda: rotation.choose(90), lambda: hotspot.switch(True)]
)
def test_a_laptop_is_left_alone(act, programs):
    programs.add("systemctl")
    with pytest.raises(KioskError, match="Only the installed kiosk"):
        act()
    assert programs.calls() == []


def test_restart_and_shutdown(appliance, programs):
    programs.add("systemctl")
    power.restart()
    power.shut_down()
    assert [call.split()[-1] for call in programs.calls()] == ["reboot", "poweroff"]


def test_a_missing_or_refusing_program_is_a_sentence(appliance, programs):
    with pytest.raises(KioskError, match=r"^Could not restart: systemctl is not installed\.$"):
        power.restart()
    programs.add("systemctl", "echo Access denied. >&2; echo See the log. >&2; exit 1")
    with pytest.raises(KioskError, match=r"^Could not shut down: Access denied\.$"):
        power.shut_down()


@pytest.mark.parametrize(
    ("panel", "chosen", "turned"),
    [
        ("800x480", None, 0),
        ("800x480", 180, 180),
        ("800x480", 270, 0),
        ("720x1280", None, 90),
        ("720x1280", 270, 270),
        ("720x1280", 180, 90),
        ("", 270, 270),
    ],
)
def test_the_picture_is_wide_also_after_a_change_of_panel(panel, chosen, turned, appliance, plug_in_screen):
    plug_in_screen("HDMI-A-1", "")
    plug_in_screen("DSI-1", panel)
    if chosen:
        rotation.choose(chosen)
    rotation.keep_landscape()
    assert rotation.current() == turned


def test_an_odd_angle_changes_nothing(appliance):
    rotation.choose(180)
    with pytest.raises(KioskError, match="not 45"):
        rotation.choose(45)
    assert rotation.current() == 180


def launch(programs):
    """Run the systemd unit's command with a stand-in for the app, and return the programs that it called."""
    programs.add("companion")
    code = (
        f"import sys; from kiosk import launch; sys.executable = '{programs.folder}/python'; launch.main(*sys.argv[1:])"
    )
    environment = os.environ | {"XDG_RUNTIME_DIR": str(programs.folder)}
    programs.add("python", f'[ $3 = watch ] && exit; shift 2; exec {sys.executable} -c "{code}" "$@"')
    subprocess.run(["python", "-m", "kiosk.launch", "cage", "--camera", "1"], check=True, env=environment)
    return [call.replace(f"{programs.folder}/", "") for call in programs.calls() if " watch " not in call]


@pytest.mark.parametrize("status", [0, 1])
def test_the_app_starts_after_the_screen_is_turned_or_has_failed_to(status, appliance, programs):
    rotation.choose(270)
    programs.add("cage", '[ "$1" = -h ] && exit; shift 2; exec "$@"')
    programs.add("wlr-randr", f"[ $# = 0 ] || exit {status}", prints='DSI-1 "a panel"\n  Enabled: yes\n')
    assert launch(programs)[-2:] == [
        "wlr-randr --output DSI-1 --on --pos 0,0 --transform 270",
        "companion --kiosk --camera 1",
    ]


def test_an_old_cage_turns_the_screen_itself(appliance, programs):
    rotation.choose(180)
    programs.add("cage", prints=" -r\t Rotate the output\n")
    assert launch(programs)[-1] == "cage -s -r -r -- companion --kiosk --camera 1"


@pytest.mark.parametrize(
    ("listing", "name", "percent"),
    [(MICROPHONE + SPEAKER, "Speaker", 29), (SPEAKER.replace("[on]", "[off]"), "Speaker", 0), (HDMI, "PCM", 80)],
)
def test_volume(listing, name, percent, programs):
    programs.add("amixer", prints=listing)
    assert volume.current() == percent
    volume.choose(130)
    assert programs.calls()[-1] == f"amixer -M sset {name} playback 100% unmute"


@pytest.mark.parametrize(("script", "reason"), [("exit 1", "no sound card"), ("", "no volume control")])
def test_no_volume(script, reason, programs):
    programs.add("amixer", script, prints=MICROPHONE)
    with pytest.raises(KioskError, match=reason):
        volume.choose(50)


@pytest.fixture
def brightness(tmp_path, monkeypatch):
    monkeypatch.setattr(backlight, "BACKLIGHTS", tmp_path / "backlight")
    (tmp_path / "backlight/broken").mkdir(parents=True)
    (tmp_path / "backlight/panel").mkdir()
    (tmp_path / "backlight/panel/max_brightness").write_text("31\n")
    (tmp_path / "backlight/panel/brightness").write_text("2")
    return (tmp_path / "backlight/panel/brightness").read_text


def test_an_idle_screen_dims_and_only_the_waking_touch_is_swallowed(appliance, brightness):
    dimmer = backlight.Dimmer(0, idle_seconds=60)
    assert not dimmer.wake(50)
    dimmer.tick(100)
    assert (dimmer.dimmed, brightness()) == (False, "31")
    dimmer.tick(110)
    assert (dimmer.dimmed, brightness()) == (True, "3")
    assert [dimmer.wake(200), dimmer.wake(201), brightness()] == [True, False, "31"]


def test_a_laptops_backlight_is_left_alone(programs, brightness):
    dimmer = backlight.Dimmer(0)
    dimmer.tick(9999)
    assert (dimmer.dimmed, brightness()) == (True, "2")


@pytest.fixture
def radio(programs, tmp_path, monkeypatch):
    monkeypatch.setattr(hotspot, "CREDENTIALS", tmp_path / "hotspot")
    hotspot.CREDENTIALS.write_text("Pandemic-ab12\nse;cr:et\n")
    on = tmp_path / "radio"
    on.write_text("home\n")
    programs.add(
        "nmcli",
        f'case "$*" in *" up "*) echo $6 >{on};; *" down "*) echo home >{on};; *) read -r n <{on}; echo $n;; esac',
    )
    return on


def test_the_hotspot_comes_back_after_a_restart_only_if_it_was_left_on(appliance, radio):
    for wanted in (True, False):
        hotspot.switch(wanted)
        assert hotspot.current().on == wanted
        radio.write_text("home\n")
        hotspot.restore()
        assert hotspot.current().on == wanted


def test_the_join_code_escapes_its_separators(radio):
    assert hotspot.current().join_text == r"WIFI:T:WPA;S:Pandemic-ab12;P:se\;cr\:et;;"


def test_a_hotspot_that_was_never_set_up_says_how_to(radio):
    hotspot.CREDENTIALS.unlink()
    with pytest.raises(KioskError, match="--hotspot"):
        hotspot.current()


def test_failures_are_english_and_the_app_translates_them_with_their_reasons(appliance, programs, radio):
    with speaking("de"):
        with pytest.raises(KioskError, match="Could not read the volume: amixer is not installed") as missing:
            volume.current(Card("Headphones", "jack"))
        assert device_text(missing.value) == "Die Lautstärke ließ sich nicht abfragen: amixer ist nicht installiert."
        programs.add("systemctl", 'echo "$LC_ALL" >&2; exit 1')
        with pytest.raises(KioskError, match=r"Could not restart: C\.") as failed:
            power.restart()
        assert device_text(failed.value) == "Neustart fehlgeschlagen: C."
        programs.add("nmcli", 'case "$*" in *" up "*) echo Error: No suitable device found. >&2; exit 4;; esac')
        with pytest.raises(KioskError, match="no Wi-Fi radio"):
            hotspot.switch(True)
