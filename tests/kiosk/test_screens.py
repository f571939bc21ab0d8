import pytest

from kiosk import display, outputs, rotation, session

LISTING = """HDMI-A-1 "Dell Inc. U2415 (HDMI-A-1)"
  Enabled: {monitor}
  Modes:
    640x480 px, 60.000000 Hz
    1920x1200 px, 59.950001 Hz (preferred, current)
  Transform: normal
HDMI-A-2 "A panel (HDMI-A-2)"
  Enabled: yes
  Modes:
    1920x1200 px, 60.000000 Hz
    1024x600 px, 60.000000 Hz (preferred, current)
  Transform: {panel}
"""


@pytest.mark.parametrize(
    ("screens", "panel"),
    [
        ({"HDMI-A-1": (1024, 600), "DSI-2": (720, 1280)}, "DSI-2"),
        ({"HDMI-A-1": (1920, 1080), "HDMI-A-2": (800, 480)}, "HDMI-A-2"),
        ({"HDMI-A-1": (1920, 1080), "DSI-1": (480, 320)}, "HDMI-A-1"),
    ],
)
def test_which_screen_is_the_touch_panel(screens, panel):
    assert display.touch_panel(screens) == panel


@pytest.mark.parametrize(
    ("monitor", "panel", "changes"),
    [
        ("no", "180", []),
        ("no", "normal", ["wlr-randr --output HDMI-A-2 --on --pos 0,0 --transform 180"]),
        ("yes", "180", ["wlr-randr --output HDMI-A-2 --on --pos 0,0 --transform 180 --output HDMI-A-1 --off"]),
    ],
)
def test_only_the_panel_is_on_and_turned(monitor, panel, changes, appliance, programs):
    rotation.choose(180)
    programs.add("wlr-randr", prints=LISTING.format(monitor=monitor, panel=panel))
    outputs.arrange()
    assert programs.calls()[1:] == changes


def test_a_monitor_that_stands_upright_does_not_turn_the_panel(appliance, plug_in_screen):
    plug_in_screen("HDMI-A-1", "1200x1920")
    plug_in_screen("DSI-1", "800x480")
    rotation.keep_landscape()
    assert rotation.current() == 0


def test_for_an_old_cage_the_kernel_hides_the_other_screens(plug_in_screen):
    for name, modes in {"DSI-1": "800x480", "HDMI-A-1": "1920x1080", "HDMI-A-2": ""}.items():
        plug_in_screen(name, modes)
        (display.DRM / f"card1-{name}/status").touch()
    statuses = sorted(display.DRM.glob("*/status"))
    outputs.unplug_others()
    assert [status.read_text() for status in statuses] == ["detect", "off", "off"]
    outputs.plug_in_all()
    assert [status.read_text() for status in statuses] == ["detect"] * 3


def test_cage_gets_the_systems_keyboard_layout(tmp_path, monkeypatch):
    monkeypatch.setattr(session, "KEYBOARD", tmp_path / "keyboard")
    assert session.keyboard_layout() == {}
    session.KEYBOARD.write_text('# XKBLAYOUT="us"\nXKBMODEL="pc105"\nXKBLAYOUT=fr\nXKBVARIANT=""\nBACKSPACE="guess"\n')
    assert session.keyboard_layout() == {"XKB_DEFAULT_MODEL": "pc105", "XKB_DEFAULT_LAYOUT": "fr"}
