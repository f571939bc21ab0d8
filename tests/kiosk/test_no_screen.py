"""The kiosk with no screen. `make kiosk-check` runs the whole installer, which needs a system of its own."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import ifaddr
import pytest

from companion.cli import main
from companion.demo.user import User
from companion.hub import updating
from companion.hub.hub import Hub
from companion.record.journal import Journal
from companion.web import Where
from kiosk import health, hotspot, updates
from tests.firmware_bridge.rig import PATIENCE, until
from tests.kiosk.test_system_files import PROJECT, unit_text
from tools.kiosk_check.browser import ShutOut, visit
from tools.touching import taps

BASH = shutil.which("bash")
TOOLS = {name: shutil.which(name) for name in ("dirname", "realpath", "cat", "mv", "rm", "sync")}
LINK = "http://192.168.1.7:8765/#the-code"


@pytest.fixture
def data(appliance, programs, tmp_path, monkeypatch):
    """A kiosk that was installed with --no-screen, on a computer with no network. Return its games' folder."""
    data = tmp_path / "pandemic-companion"
    (data / "kiosk").mkdir(parents=True)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("PANDEMIC_KIOSK_STATE", str(data / "kiosk"))
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(health, "DATA", data)
    monkeypatch.setattr(health, "UNIT", tmp_path / "pandemic-companion.service")
    monkeypatch.setattr(hotspot, "CREDENTIALS", tmp_path / "hotspot")
    health.UNIT.write_text(unit_text("no-screen.conf"))
    hotspot.CREDENTIALS.write_text("Pandemic-ab12\nsecret99\n")
    programs.add("systemctl", prints="active\n")
    give_address(monkeypatch, "127.0.0.1")
    return data


def give_address(monkeypatch, address):
    adapter = ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP(address, 24, "wlan0")])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])


@pytest.fixture
def port():
    with socket.socket() as kept:
        # Bound but not listening, this keeps the port from other tests and leaves it free for a server.
        kept.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        kept.bind(("127.0.0.1", 0))
        yield kept.getsockname()[1]


@pytest.fixture
def service(data, port, tmp_path, monkeypatch):
    """Run the unit's own command until it tells systemd that it is ready. Its output goes to the file `log`."""
    monkeypatch.chdir(tmp_path)

    @contextmanager
    def service():
        words = re.search(r"^ExecStart=\S+ (.*) \$COMPANION_OPTIONS", health.UNIT.read_text(), re.MULTILINE)[1].split()
        options = ["--no-camera", "--size", "800x480", "--host", "127.0.0.1", "--port", str(port)]
        Path("notify").unlink(missing_ok=True)
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd, Path("log").open("a") as log:
            systemd.bind("notify")
            systemd.settimeout(PATIENCE)
            environment = os.environ | {"NOTIFY_SOCKET": "notify", "PYTHONUNBUFFERED": "1"}
            app = subprocess.Popen([sys.executable, *words, *options], stdout=log, stderr=log, env=environment)
            try:
                assert b"READY=1" in systemd.recv(100)
                yield app
            finally:
                app.kill()
                app.wait()

    return service


def run(capsys, *words):
    status = main(words)
    return status, *capsys.readouterr()


def test_a_link_lets_one_browser_in_for_good_and_stays_out_of_the_log(data, service, capsys):
    def link():
        return run(capsys, "link")[1].split()[-1]

    with service():
        first = link()
        address = first.partition("#")[0]
        with pytest.raises(ShutOut, match="no place"):
            visit(address, "tablet")
        assert "Welcome" in visit(first, "tablet")
        until(lambda: link() != first)
        second = link()
    with service() as app:
        assert "Devices" in visit(address, "tablet", "close", "menu")
        with pytest.raises(ShutOut, match="has been used"):
            visit(first, "phone")
        assert link() == second
        app.terminate()
        assert app.wait(PATIENCE) == 0
    assert Path("log").read_text() == ""
    assert (data / "table-link").stat().st_mode & 0o077 == 0


def test_an_update_is_started_and_gives_way_if_it_ends(data, service):
    with service():
        visit(link := (data / "table-link").read_text(), "tablet", "close")
    release = data / "kiosk/updates/release.new"
    (release / "bin").mkdir(parents=True)
    (release / "bin/companion").write_text('#!/bin/sh\necho "the update: $*"\n')
    (release / "bin/companion").chmod(0o755)
    (release.parent / "trial").symlink_to(release.name)
    said = subprocess.check_output([sys.executable, "-m", "kiosk.launch", "serve", "--camera", "1"], text=True)
    assert said == "the update: --camera 1 serve\n"
    with service():
        assert "earlier version is back" in visit(link, "tablet")


def broken(*_):
    raise ValueError


@pytest.mark.parametrize("fault", ["", "companion.web.files.index", "companion.hub.client.Client._readable_scene"])
def test_an_update_is_kept_only_if_it_can_serve_its_page_and_show_the_game(fault, data, monkeypatch):
    release = data / "kiosk/updates/release.new"
    release.mkdir(parents=True)
    (release.parent / "trial").symlink_to(release.name)
    monkeypatch.setattr("os.sync", lambda: None)
    monkeypatch.setattr("sys.prefix", str(updates.choose()))
    monkeypatch.setattr(updating, "TRIAL_SECONDS", 0)
    with closing(Hub(Journal(None), None)) as hub:
        stops = []
        hub.on_stop = lambda: stops.append(True)
        web = hub.start_web(Where("127.0.0.1", 0))
        web.invite("")
        if fault:
            monkeypatch.setattr(fault, broken)
        updating.once_serving(hub, web, "127.0.0.1")
        until(lambda: hub.pump() or stops or not updates.on_trial())
    assert updates.choose() == (None if fault else release)


def test_the_devices_page_offers_only_what_works_with_no_screen(data, programs, tmp_path, monkeypatch):
    user = User(Hub(Journal(None), None))
    user.hub.has_window = False
    taps(user, "menu devices")
    assert {button.key for button in user.client.scene().content.body[0].buttons} == {"update", "restart", "shutdown"}
    monkeypatch.setattr("kiosk.sticks.MOUNTED_UNDER", (str(tmp_path),))
    stick = {"path": "/dev/sdz1", "tran": "usb", "fstype": "vfat", "label": "KEY", "mountpoint": str(tmp_path)}
    programs.add("lsblk", prints=json.dumps({"blockdevices": [stick]}))
    taps(user, "update")
    assert user.client.notice == "There is no update on KEY."
    taps(user, "restart agree")
    assert programs.calls()[-1] == "systemctl --no-ask-password reboot"


def test_the_link_names_the_hotspot_even_before_it_is_up(data, capsys, monkeypatch):
    (data / "table-link").write_text(LINK)
    _, said, advice = run(capsys, "link")
    assert (said.split()[-1], "secret99" in said, advice) == (LINK, False, "")

    (data / "kiosk/hotspot-on").touch()
    _, before, advice = run(capsys, "link")
    assert before.split()[-1] == "http://10.42.0.1:8765/#the-code"
    assert "Pandemic-ab12, whose password is secret99" in before
    assert "sudo reboot" in advice

    give_address(monkeypatch, hotspot.ADDRESS)
    (data / "table-link").write_text("http://10.42.0.1:8765/#the-code")
    assert run(capsys, "link") == (0, before, "")


def test_no_link_is_given_that_cannot_work_without_saying_why(data, programs, capsys):
    assert run(capsys, "link") == (2, "", "The kiosk has made no link yet. To see why, run: sudo companion doctor\n")
    (data / "table-link").write_text("http://localhost:8765/#the-code")
    status, said, advice = run(capsys, "link")
    assert (status, said, "no network" in advice) == (2, "", True)
    (data / "table-link").write_text(LINK)
    programs.add("systemctl", "exit 3", prints="failed\n")
    assert "once the kiosk runs" in run(capsys, "link")[2]
    health.UNIT.write_text(unit_text("with-screen.conf"))
    assert run(capsys, "link") == (2, "", "This kiosk has a screen, which shows its links under Menu, Phones.\n")


def script(name, programs, *words):
    """Few programs are on the PATH. Without dpkg, the installer cannot get as far as changing anything."""
    for tool, path in TOOLS.items():
        programs.add(tool, f'exec {path} "$@"')
    return subprocess.run([BASH, PROJECT / "kiosk" / name, *words], capture_output=True, text=True, timeout=PATIENCE)


def test_the_boot_partition_gets_the_link_and_is_written_only_when_it_changes(data, programs, tmp_path, capsys):
    card, page = tmp_path / "pandemic-link.html", tmp_path / "page"
    programs.add("setpriv", f"{TOOLS['cat']} {page} 2>/dev/null")
    script("copy-link.sh", programs, card)
    assert not card.exists()
    (data / "kiosk/hotspot-on").touch()
    for code in ("first", "first", "second"):
        (data / "table-link").write_text(f"http://localhost:8765/#{code}")
        page.write_text(run(capsys, "link", "--html")[1])
        done = script("copy-link.sh", programs, card)
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
        assert f'href="http://10.42.0.1:8765/#{code}"' in card.read_text()
    assert "secret99" in card.read_text() and card.read_text().count("<svg") == 2
    assert sum(call.startswith("mv ") for call in programs.calls()) == 2


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ("--no-screen --hotspot GB --no-hotspot", "not both"),
        ("--no-screen --hotspot", "two-letter code"),
        ("--hotspot --no-screen", "two-letter code"),
        ("--image --hotspot GB", "Only one with --no-screen"),
        ("--image --hotspot GB --no-screen --ribbon-camera --serial-pins", "This needs Raspberry Pi OS Lite"),
    ],
)
def test_the_installer_refuses_options_that_do_not_go_together(options, refusal, programs):
    done = script("install.sh", programs, *options.split())
    assert done.returncode == 1 and refusal in done.stderr


def doctor(capsys):
    status, said, _ = run(capsys, "doctor")
    found = re.findall(r"^(\w+) +(\w+) +(.*(?:\n .*)*)", said, re.MULTILINE)
    return status, {name: f"{verdict}: {text}" for verdict, name, text in found}


def test_the_doctor_misses_no_screen_and_gives_the_pages_address_without_its_code(data, service, programs, capsys):
    with service():
        address, _, code = (data / "table-link").read_text().partition("#")
        status, said = doctor(capsys)
        assert (status, list(said)) == (0, ["kiosk", "page", "camera", "serial", "storage"])
        assert said["page"].startswith(f"ok: It is at {address}\n") and code not in str(said)

        (data / "kiosk/hotspot-on").touch()
        programs.add("nmcli", prints="home\n")
        assert doctor(capsys)[1]["hotspot"].startswith("FIX: Pandemic-ab12 is off.")
        programs.add("nmcli", prints="pandemic-hotspot\n")
        assert doctor(capsys)[1]["hotspot"].startswith("ok: Pandemic-ab12 is on")

        (data / "table-link").write_text(address.replace("127.0.0.1", "localhost"))
        assert doctor(capsys)[1]["page"].startswith("FIX: The Pi is on no network.")
    assert doctor(capsys)[1]["page"].startswith("FIX: The kiosk serves no page.")


def test_a_busy_port_is_logged_and_waited_for(data, service, port, capsys):
    with ExitStack() as running:
        with socket.create_server(("127.0.0.1", port)):
            running.enter_context(service())
            assert "another program is using that port" in Path("log").read_text()
            assert doctor(capsys)[1]["page"].startswith("FIX")
        until((data / "table-link").exists)
        assert doctor(capsys)[1]["page"].startswith("ok")
