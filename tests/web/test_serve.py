"""`companion serve` and `companion link` as processes, with a real browser."""

import signal
import socket

import cv2
import numpy as np

from tests.web.evening import city
from tools.cameras.video import printed_labels, write_video
from tools.running import run, save_game, saved_entries, wait_for
from tools.serving import serving
from tools.touching import GAME

HALVES = {"\N{NO-BREAK SPACE}": (255, 255), "▀": (0, 255), "▄": (255, 0), "█": (0, 0)}


def scanned(lines):
    """What a phone's camera reads in the code that has been printed."""
    rows = [[HALVES[letter] for letter in line] for line in lines if line and set(line) <= set(HALVES)]
    modules = np.array(rows, np.uint8).transpose(0, 2, 1).reshape(-1, len(rows[0]))
    return cv2.QRCodeDetector().detectAndDecode(np.pad(modules, 4, constant_values=255).repeat(8, 0).repeat(8, 1))[0]


def press(page, selector):
    page.locator(selector).press("Enter")


def test_its_link_makes_a_browser_the_table_which_comes_back_after_a_kill(browser, port):
    save_game(GAME)
    with browser.new_context() as context:
        page = context.new_page()
        with serving(port=port) as served:
            link = served.next_link()
            assert link.startswith(f"http://table.test:{port}/#")
            assert scanned(served.printed) == link
            assert link in run("link").stdout
            page.goto(link)
            press(page, city("miami"))
            page.get_by_role("heading", name="Ana has 3 actions").wait_for()
            unused = served.next_link()
            assert unused != link

        page.get_by_text("Reconnecting to the table…").wait_for()
        with serving(port=port) as served:
            assert served.next_link() == unused
            page.locator("#screen[aria-busy=false]").wait_for()
            press(page, city("bogota"))
            page.get_by_role("heading", name="Ana has 2 actions").wait_for()

            served.process.send_signal(signal.SIGINT)
            assert served.next_link() is None
            assert served.process.wait() == 0
            assert served.printed[-2:] == [unused, ""]
    assert saved_entries()[-2:] == ["p1 drive miami", "p1 drive bogota"]


def test_it_imports_no_kivy(browser):
    save_game(GAME)
    with serving(PYTHONPROFILEIMPORTTIME="1") as served, browser.new_context() as context:
        page = context.new_page()
        page.goto(served.next_link())
        page.get_by_role("heading", name="Ana has 4 actions").wait_for()
        served.next_link()
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in served.printed}
    assert "aiohttp" in imported
    assert not imported & {"kivy", "cv2", "numpy"}


def test_its_camera_reads_cards_for_the_browser(browser, tmp_path):
    save_game(f"{GAME}; p1 end")
    labels = printed_labels(tmp_path)
    # Cards count only once a browser is there, so they are shown again and again.
    write_video(video := tmp_path / "table.avi", [([], 1), ([labels["player-lima"], labels["player-paris"]], 2)] * 8)
    with serving(camera=video) as served, browser.new_context() as context:
        context.new_page().goto(served.next_link())
        wait_for(lambda: saved_entries()[-1].startswith("draw"), served.process)
    assert sorted(saved_entries()[-1].split()) == ["draw", "lima", "paris"]


def test_a_second_copy_says_so_and_leaves_the_first_ones_link_alone():
    with serving() as first:
        link = first.next_link()
        with serving() as second:
            assert second.next_link().partition("#")[2] not in link
            assert "this game will not be saved" in second.printed[0]
            assert link in run("link").stdout


def test_a_busy_port_is_named(port):
    with socket.create_server(("127.0.0.1", port)), serving(port=port) as served:
        assert served.next_link() is None
        assert served.process.wait() == 2
    assert f"port {port}: another program is using that port" in served.printed[0]


def test_link_says_so_if_there_is_none():
    done = run("link")
    assert (done.returncode, done.stdout) == (2, "")
    assert "There is no link yet." in done.stderr
