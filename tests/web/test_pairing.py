"""When the app listens, and what a paired phone survives."""

import socket
from contextlib import ExitStack

import pytest

from companion.record import parse_entry
from tests.web.evening import key

GAME = "game roles=medic,scientist with=bio-terrorist; position"
IN_CAIRO = f"{GAME}; set pawn bt cairo; set turn bt"
IN_LIMA = f"{GAME}; set pawn bt lima; set turn bt"
UPGRADE = (
    "GET /line HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def listens(evening):
    evening.hub.devices.phone.tick()
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", evening.port)) == 0


def says(evening, words):
    return any(words in text for text in evening.finger.texts())


def uncover(evening, page):
    evening.touch(page, "#cover:visible")
    return page.inner_text("#place")


def test_the_app_listens_only_for_pairing_or_a_paired_phone(evening):
    evening.begin(IN_LIMA, IN_CAIRO)
    assert not listens(evening)
    evening.ask_to_pair()
    assert listens(evening)
    evening.table("close")
    assert not listens(evening)

    page = evening.pair()
    evening.open_game(0)
    assert not listens(evening)
    evening.open_game(1)
    assert listens(evening)
    evening.finger.leave()
    page.wait_for_selector("#link")
    evening.start()
    evening.touch(page, key("do:bt infect"))
    assert evening.entries()[-1] == "bt infect"


def test_a_busy_port_is_named_on_the_table_and_tried_again(evening):
    busy = f"port {evening.port}: another program is using that port"
    evening.begin(IN_CAIRO)
    with socket.create_server(("127.0.0.1", evening.port)):
        view = evening.ask_to_pair()
        assert says(evening, busy)
        evening.finger.screenshot(evening.shots / "pairing-busy.png")
    evening.wait(lambda: says(evening, "point your phone's camera"))
    page = evening.phone(view.link)
    evening.reads(page, "body", "Cairo, hidden")

    evening.finger.leave()
    with socket.create_server(("127.0.0.1", evening.port)):
        evening.start()
        evening.wait(lambda: says(evening, busy))
        evening.finger.screenshot(evening.shots / "table-busy.png")
        # Asking for a code that cannot be shown does not cost him his pairing.
        evening.ask_to_pair()
        evening.table("close")
    evening.wait(lambda: says(evening, "The phone page is working again."))
    page.reload()
    assert uncover(evening, page) == "Cairo, hidden"


def test_silent_connections_do_not_lock_out_a_paired_phone(evening):
    evening.begin(IN_CAIRO)
    page = evening.pair()
    with ExitStack() as silent:
        for number in range(100):
            connection = silent.enter_context(socket.create_connection(("127.0.0.1", evening.port), timeout=60))
            if number % 2:
                connection.sendall(UPGRADE.format(host=f"127.0.0.1:{evening.port}").encode())
                assert b" 101 " in connection.recv(1000)
        page.reload()
        evening.touch(page, "#cover:visible", key("do:bt infect"))
    assert evening.entries()[-1] == "bt infect"


def test_the_cover_stays_over_a_reload_and_in_a_new_tab(evening):
    evening.begin(IN_CAIRO)
    page = evening.pair()
    evening.touch(page, "#hide")
    page.reload()
    for tab in (page, evening.phone(page.url, beside=page)):
        evening.wait(lambda tab=tab: tab.evaluate("online"))
        assert tab.inner_text("body").strip() == "Tap to uncover"
        assert uncover(evening, tab) == "Cairo, hidden"


def test_an_old_tab_leaves_the_new_pairing_alone(evening):
    evening.begin(IN_CAIRO)
    old = evening.pair()
    # It sleeps while he pairs again, and learns only afterward that its credential is void.
    old.evaluate("() => { window.wake = line.onmessage; line.onmessage = (event) => (window.missed = event) }")
    old.evaluate("() => { window.reconnect = connect; connect = () => {} }")
    new = evening.pair(beside=old)
    old.evaluate("wake(missed)")
    assert "not paired" in old.inner_text("body")
    assert "Cairo" not in old.content()
    new.reload()
    assert uncover(evening, new) == "Cairo, hidden"
    old.evaluate("reconnect()")
    assert uncover(evening, old) == "Cairo, hidden"


def test_a_phone_stays_paired_with_each_of_two_games(evening):
    evening.begin(IN_LIMA, IN_CAIRO)
    page = evening.pair()
    evening.open_game(0)
    evening.ask_to_pair()
    evening.reads(page, "body", "not paired with the open game")
    evening.photograph(page, "other-game")
    evening.table("close")
    assert evening.pair(beside=page).inner_text("#place") == "Lima, hidden"
    evening.open_game(1)
    assert uncover(evening, page) == "Cairo, hidden"
    assert page.errors == []


@pytest.mark.parametrize("next_game_begun", [False, True])
def test_a_phone_that_slept_through_the_end_shows_the_result(evening, next_game_begun):
    evening.begin(IN_LIMA, f"{GAME}; set outbreaks 7; set cubes cairo purple 3; set pawn bt cairo; set turn bt")
    page = evening.pair()
    page.evaluate("() => { window.wake = connect; connect = () => {}; line.close() }")
    page.wait_for_selector("#link")
    evening.hub.phone.table.enter(parse_entry("bt infect"))
    evening.hub.changed()
    if next_game_begun:
        evening.open_game(0)
    assert "You win!" not in page.inner_text("#headline")
    page.evaluate("connect = wake")
    evening.reads(page, "#headline", "You win!")
    evening.photograph(page, "result")
    evening.open_game(0)
    evening.wait(lambda: not listens(evening))
    assert page.inner_text("#headline") == "You win!"
