import json
import os
import select
import subprocess
import sys
import tty

import pytest
from serial.tools.list_ports_common import ListPortInfo

from companion.cli import main
from tests.firmware_bridge.rig import BOARD, TableUnit, until
from tools.programs import need, path_of
from vision.codes import text_of


def test_listen_prints_cards_foreign_codes_and_presses(unit, scanner):
    command = [sys.executable, "-m", "companion", "listen", "--json", "--seconds", "120"]
    # Ports open in order, so the scanner's is open once the unit is linked.
    command += ["--serial", scanner.port, "--serial", unit.port]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as listen:
        try:
            unit.wait_until_linked()
            scanner.send(f"{text_of('player-paris')}\r".encode() * 2 + b"a menu\r")
            lines = [json.loads(listen.stdout.readline()) for _ in range(3)]
            unit.press("undo")
            lines.append(json.loads(listen.stdout.readline()))
        finally:
            listen.terminate()
    assert lines == [{"card": "player-paris"}, {"card": "player-paris"}, {"foreign": "a menu"}, {"button": "undo"}]


def test_listen_stops_by_itself_and_keeps_remarks_off_its_output(tmp_path, capsys):
    assert main(["listen", "--json", "--seconds", "0", "--serial", str(tmp_path / "absent")]) == 0
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("seconds", ["-1", "soon", "nan"])
def test_listen_refuses_a_bad_time(seconds, capsys):
    with pytest.raises(SystemExit):
        main(["listen", "--seconds", seconds])
    assert "not a number of seconds" in capsys.readouterr().err


@pytest.fixture
def blank_pico(tmp_path):
    """MicroPython's prompt on a pty, with a folder for its flash memory."""
    need("micropython")
    too_old = "import sys; sys.exit(int(sys.implementation.version < (1, 27)))"
    if subprocess.run([path_of("micropython"), "-c", too_old]).returncode:
        pytest.skip("mpremote cannot talk to a unix port of MicroPython as old as this")
    memory = tmp_path / "memory"
    memory.mkdir()
    ends = [*os.openpty(), *os.openpty()]
    for end in ends:
        tty.setraw(end)
    environment = {"MICROPYPATH": str(BOARD), "BOARD": str(tmp_path)}
    as_on_a_pico = f"import machine, os; os.umount('/'); os.mount(os.VfsPosix('{memory}'), '/'); os.chdir('/')"
    prompt = [path_of("micropython"), "-i", "-c", as_on_a_pico]
    # The prompt wants the terminal end of a pty, and so does mpremote; two `cat`s join the other ends.
    processes = [
        subprocess.Popen(prompt, stdin=ends[1], stdout=ends[1], cwd=memory, env=environment),
        subprocess.Popen(["cat"], stdin=ends[0], stdout=ends[2]),
        subprocess.Popen(["cat"], stdin=ends[2], stdout=ends[0]),
    ]
    seen = bytearray()
    until(
        lambda: b">>>" in seen,
        idle=lambda: select.select([ends[3]], [], [], 1)[0] and seen.extend(os.read(ends[3], 99)),
    )
    yield os.ttyname(ends[3]), memory
    for process in processes:
        process.kill()
        process.wait()
    for end in ends:
        os.close(end)


def test_flash_makes_a_working_table_unit(blank_pico, tmp_path, connect):
    port, memory = blank_pico
    assert main(["flash", "--serial", port]) == 0
    with TableUnit(tmp_path, firmware=memory) as unit:
        app = connect(unit.port)
        unit.wait_until_linked()
        unit.press("next")
        assert until(lambda: app.presses) == ["next"]


def test_flash_explains_a_port_that_is_not_there(tmp_path, capsys):
    assert main(["flash", "--serial", str(tmp_path / "absent")]) == 1
    assert "Check the cable" in capsys.readouterr().err


@pytest.mark.parametrize(("count", "advice"), [(0, "BOOTSEL"), (2, "--serial")])
def test_flash_does_not_guess(count, advice, tmp_path, monkeypatch, capsys):
    picos = [ListPortInfo(str(tmp_path / str(number))) for number in range(count)]
    for pico in picos:
        pico.vid, pico.pid = 0x2E8A, 0x0005
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: picos)
    assert main(["flash"]) == 1
    assert advice in capsys.readouterr().err
