import random
from pathlib import Path

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from firmware_bridge import Device, Lights, discovery
from firmware_bridge.table_unit import wire
from tests.firmware_bridge.rig import Cable, until


@pytest.fixture
def usb(monkeypatch):
    """Replace the USB bus, on which no pty appears, with a dict from port to (vendor, product)."""
    plugged = {}

    def comports():
        for name, ids in plugged.copy().items():
            port = ListPortInfo(name, skip_link_detection=True)
            port.vid, port.pid = ids
            yield port

    monkeypatch.setattr("serial.tools.list_ports.comports", comports)
    return plugged


def test_a_scanner_is_read_and_never_written_to(scanner, connect):
    app = connect(scanner.port)
    app.bridge.show(Lights(outbreaks=2))
    app.bridge.beep("scan")
    scanner.send(b"first\r\nsecond")
    until(lambda: len(app.scans) == 2)
    assert app.scans == ["first", "second"]
    assert app.bridge.devices() == (Device(scanner.port, "scanner"),)
    assert scanner.received() == b""


def test_a_scan_gets_through_after_a_flood_which_presses_nothing(scanner, connect):
    app = connect(scanner.port)
    scanner.send(random.Random(2).randbytes(30_000) + b"\rthe card\r")
    until(lambda: "the card" in app.scans)
    assert (app.presses, scanner.received()) == ([], b"")


def test_a_named_port_is_picked_up_whenever_it_is_plugged_in(scanner, connect):
    scanner.unplug()
    app = connect(scanner.port)
    for text in ("one", "two"):
        until(lambda: app.bridge.devices()[0].problem == "unplugged")
        scanner.plug_in()
        until(lambda: app.bridge.devices()[0].problem is None)
        scanner.send(text.encode() + b"\r")
        until(lambda text=text: text in app.scans)
        scanner.unplug()
    assert app.statuses[:3] == [
        f"{scanner.port}: not plugged in",
        f"Scanner on {scanner.port}: connected",
        f"Scanner on {scanner.port}: not plugged in",
    ]


def test_usb_devices_are_found_and_forgotten_and_others_left_alone(usb, unit, scanner, connect, tmp_path):
    app = connect()
    usb[str(tmp_path / "arduino")] = (0x2341, 0x0043)
    usb[str(tmp_path / "built-in")] = (None, None)
    usb[unit.port] = (0x2E8A, 0x0005)
    usb[scanner.port] = (0x1A86, 0x7523)
    unit.wait_until_linked()
    until(lambda: len(app.bridge.devices()) > 1)
    assert {device.port for device in app.bridge.devices()} == {unit.port, scanner.port}
    del usb[unit.port]
    until(lambda: app.bridge.devices() == (Device(scanner.port, "unknown"),))
    assert app.statuses[-1] == f"Table unit on {unit.port}: not plugged in"


def test_a_pico_with_other_firmware_is_neither_written_to_nor_taken_for_a_scanner(usb, scanner, connect, tmp_path):
    with Cable(tmp_path / "pico") as pico:
        usb.update({pico.port: (0x2E8A, 0x0005), scanner.port: (0x1A86, 0x7523)})
        app = connect()
        until(lambda: len(app.bridge.devices()) == 2)
        pico.send(b"temperature 21.5\r\n")
        scanner.send(b"one\rtwo\rthree\r")
        until(lambda: "three" in app.scans)
        assert (app.scans, pico.received()) == (["one", "two", "three"], b"")


def test_firmware_of_another_version_is_named_and_sent_nothing(scanner, connect):
    app = connect(scanner.port)
    scanner.send(wire.frame("hello", 2, "whatever", "comes", "next"))
    until(lambda: app.statuses)
    assert "companion flash" in app.statuses[0]
    assert (app.scans, scanner.received()) == ([], b"")


def test_a_busy_port_is_explained_and_taken_over_when_free(scanner, connect):
    first, second = connect(scanner.port), connect(scanner.port)
    assert str(second.bridge.devices()[0]).endswith(": another program is using it")
    first.bridge.stop()
    until(lambda: second.bridge.devices()[0].problem is None)


def test_a_file_is_no_port(tmp_path, connect):
    (tmp_path / "notes").write_text("mine")
    assert "does not work as a serial port" in str(connect(str(tmp_path / "notes")).bridge.devices()[0])
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_callback_that_fails_neither_ends_the_bridge_nor_logs_the_scan(scanner, connect, caplog):
    numbers = []
    connect(scanner.port, on_scan=lambda text: numbers.append(int(text)))
    scanner.send(b"seven\r8\r")
    until(lambda: numbers == [8])
    assert "ValueError" in caplog.text
    assert "seven" not in caplog.text


def test_an_unknown_beep_is_refused(scanner, connect):
    with pytest.raises(ValueError, match="fanfare"):
        connect(scanner.port).bridge.beep("fanfare")


def test_naming_a_scanner_leaves_the_table_unit_to_be_found(usb, unit, scanner, connect, tmp_path):
    usb.update({unit.port: (0x2E8A, 0x0005), str(tmp_path / "printer"): (0x1A86, 0x7523)})
    app = connect(scanner.port)
    until(lambda: app.bridge.devices() == (Device(scanner.port, "unknown"), Device(unit.port, "table unit")))


def test_a_table_unit_that_is_named_by_a_link_is_opened_once(usb, tmp_path):
    usb[str(tmp_path / "ttyACM0")] = (0x2E8A, 0x0005)
    (link := tmp_path / "pandemic-table-unit").symlink_to("ttyACM0")
    assert discovery.wanted([str(link)]) == {str(link): True}


def test_a_scanner_on_the_pins_needs_no_option(usb, scanner, connect, monkeypatch):
    monkeypatch.setattr(discovery, "PINS", Path(scanner.port))
    app = connect()
    until(app.bridge.devices)
    scanner.send(b"a card\r")
    until(lambda: app.scans == ["a card"])


@pytest.mark.parametrize(
    ("reason", "problem"),
    [
        ("PermissionError(13, 'Zugriff verweigert', None, 5)", "busy"),
        ("FileNotFoundError(2, '', None, 2)", "unplugged"),
    ],
)
def test_what_pyserial_says_on_windows(reason, problem, connect, monkeypatch):
    def refuse(name, *_args, **_options):
        raise serial.SerialException(f"could not open port {name!r}: {reason}")

    monkeypatch.setattr(serial, "Serial", refuse)
    assert connect("COM3").bridge.devices()[0].problem == problem
