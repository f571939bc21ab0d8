"""When the app listens, who is let in, and what a browser's place survives."""

import socket

import pytest

from companion.demo.user import User
from companion.hub import guests
from companion.record.journal import default_path
from tests.web.evening import key, own
from tests.web.party import take_seat
from tools.touching import GAME, HUNT, taps

IN_CAIRO = f"{HUNT}; set turn bt"
IN_LIMA = f"{HUNT}; set pawn bt lima; set turn bt"
DRAWING = f"{GAME}; p1 end"


def listens(evening):
    evening.hub.changed()
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", evening.port)) == 0


def test_the_app_listens_only_while_a_code_is_shown_or_a_browser_has_a_place(evening):
    evening.begin(GAME, GAME, has_window=True)
    window = User(evening.hub)
    assert not listens(evening)
    taps(window, "menu phones seat:p1")
    assert listens(evening)
    window.tap("close")
    assert not listens(evening)

    phone = evening.phone("p1")
    evening.open_game(0)
    assert not listens(evening)
    phone.reads("This device has no place in the open game.")
    evening.open_game(1)
    assert listens(evening)
    phone.wait_seconds(5)
    phone.tap_city("miami")
    assert evening.entries()[-1] == "p1 drive miami"


def test_a_busy_port_is_named_on_the_table_and_tried_again(evening):
    busy = f"port {evening.port}: another program is using that port"
    evening.begin(GAME, has_window=True)
    with socket.create_server(("127.0.0.1", evening.port)):
        page = taps(User(evening.hub), "menu phones seat:p1").client.pages[-1]
        assert busy in page.problem
    phone = evening.open(evening.wait(lambda: page.link)).catch_up()

    evening.stop()
    with socket.create_server(("127.0.0.1", evening.port)):
        evening.start()
        assert busy in evening.hub.main.notice
        # Asking for a code that cannot be shown costs nobody their seat.
        with pytest.raises(Exception, match=busy):
            evening.web.invite("p1")
    evening.wait(lambda: "The web page is working again." in evening.hub.main.notice)
    phone.tap_city("miami")
    assert evening.entries()[-1] == "p1 drive miami"


def test_a_link_works_once_and_then_says_that_it_was_used(evening):
    evening.begin(GAME)
    first = evening.open(link := evening.web.invite("p1")).catch_up()
    assert "#" not in first.page.url
    second = evening.open(link)
    second.reads("This link has been used, and works only once.")
    evening.stop()
    evening.start()
    evening.open(link).reads("This link has been used")

    # A camera app opens the link again on the phone that has used it.
    evening.open(link, beside=first).reads("Ana has 4 actions")


def test_a_code_that_is_no_longer_shown_lets_nobody_in(evening):
    evening.begin(GAME)
    table = taps(evening.table(), "menu phones seat:p1")
    link = table.client.pages[-1].link
    table.tap("close")
    evening.open(link).reads("This code is no longer shown.")


def test_the_table_sees_who_is_connected_and_removes_them(evening):
    evening.begin(GAME)
    table, other = evening.table(), evening.table()
    phone = take_seat(evening, table, "p2")
    taps(table, "menu phones")
    table.reads("Not connected", key("seat:p1"))
    table.reads("Ben Connected", key("seat:p2"))
    phone.cut_off()
    table.reads("Asleep or away", key("seat:p2"))
    phone.come_back()
    table.reads("Ben Connected", key("seat:p2"))

    for device, entry in ((phone, "seat:p2"), (other, "screen:2")):
        taps(table, f"{entry} agree")
        device.reads("This device has no place in the open game.")
        device.page.reload()
        device.reads("This device has no place in the open game.")
        assert "Ana" not in device.page.content()


def restart(evening, _device):
    evening.stop()
    evening.start()


def lose_wifi(_evening, device):
    device.cut_off()
    device.come_back()


def reload(_evening, device):
    device.page.reload()


def sleep(_evening, device):
    """The connection dies without a word, and the page finds out only by the silence."""
    device.page.evaluate("""() => {
        line.send = line.onmessage = () => {};
        const now = Date.now;
        Date.now = () => now() + 60_000;
        window.shown = "";
    }""")


@pytest.mark.parametrize("mishap", [sleep, reload, lose_wifi, restart])
def test_a_table_and_a_phone_come_back_to_their_half_made_entries(evening, mishap):
    evening.begin(DRAWING)
    for device in (evening.table(), evening.phone("p1")):
        device.tap_city("lima")
        before, text = evening.entries(), device.text(".prompt, .tray")
        mishap(evening, device)
        assert device.catch_up().text(".prompt, .tray") == text
        assert evening.entries() == before
        device.tap_city("paris")
        assert evening.entries()[-1] == "draw lima paris"
        while evening.entries() != before or device.client.table.draft:
            device.tap("undo")


def test_a_table_screen_that_sleeps_hands_on_the_camera_but_neither_its_entry_nor_an_open_hand(evening, monkeypatch):
    monkeypatch.setattr(guests, "RELOAD_SECONDS", 0)
    evening.begin(f"{GAME.replace('boxes=base', 'hands=hidden')}; set hand p1 tokyo")
    first, second = taps(evening.table(), "peek pick:tokyo"), evening.table()
    asked = first.text(".prompt, .tray")
    first.cut_off()
    evening.wait(lambda: evening.hub.attended is second.client)
    assert "Tokyo" not in second.catch_up().text(".prompt, .tray")
    first.come_back()
    assert first.catch_up().text(".prompt, .tray") == asked
    evening.wait(lambda: evening.hub.attended is first.client)


def test_the_camera_serves_the_table_screen_that_is_there(evening):
    evening.begin(DRAWING)
    first, second = taps(evening.table(), "@tokyo"), evening.table()
    first.cut_off()
    restart(evening, second)
    second.catch_up().show("player-lima", "player-paris")
    assert evening.entries()[-1] == "draw lima paris"


def test_a_phone_that_slept_through_a_restart_keeps_its_seat_in_the_next_game(evening):
    evening.begin(GAME)
    table, phone = evening.table(), evening.phone("p1")
    phone.cut_off()
    restart(evening, phone)
    taps(table, "menu new start")
    phone.come_back()
    phone.reads("The table is setting up")


def test_two_codes_are_shown_at_once_for_hidden_hands(evening):
    evening.begin(GAME.replace("boxes=base", "hands=hidden"))
    tables = [taps(evening.table(), f"menu phones seat:{seat}") for seat in ("p1", "p2")]
    for link in [table.client.pages[-1].link for table in tables]:
        evening.open(link).reads("Ana has 4 actions")


def test_the_only_table_can_neither_quit_the_app_nor_remove_itself(evening):
    evening.begin(GAME)
    table = taps(evening.table(), "menu")
    assert table.sees("tour") and not table.sees("quit")
    taps(table, "phones").reads("Table screen 1 This screen")
    assert not table.sees("screen:1")


def test_back_closes_a_page_and_stays_in_the_app(evening):
    evening.begin(GAME)
    table = taps(evening.table(), "menu settings")
    for name in ("MenuPage", "TablePage"):
        table.catch_up().page.evaluate("history.back()")
        evening.wait(lambda name=name: table.text() and table.scene().name == name)
    table.reads("Ana has 4 actions")


def test_his_half_made_entry_outlasts_a_restart(evening):
    evening.begin(f"{HUNT}; set hand bt cairo; set turn bt")
    his = taps(evening.phone("bt"), "pick:cairo verb:bt_charter")
    asked = his.text("h1")
    restart(evening, his)
    assert his.catch_up().text("h1") == asked
    his.tap_city("sydney")
    assert evening.entries()[-1] == "bt charter sydney"


@pytest.mark.parametrize("seat", ["", "p1"], ids=["table", "phone"])
def test_a_turn_that_is_half_stated_by_its_result_outlasts_a_restart(evening, seat):
    evening.begin(f"{GAME.replace('boxes=base', 'track=results')}; set cubes miami yellow 2")
    device = taps(evening.phone(seat) if seat else evening.table(), "@miami @miami @bogota")
    stated, before = device.text(".prompt, .tray"), evening.entries()
    for _ in range(2):
        restart(evening, device)
        assert device.catch_up().text(".prompt, .tray") == stated
    assert evening.entries() == before
    device.tap("do:end")
    assert evening.entries()[len(before) :][:3] == ["p1 drive miami", "p1 treat yellow", "p1 drive bogota"]


def test_a_restart_never_turns_remembered_taps_into_a_move(evening):
    evening.begin(GAME)
    phone = taps(evening.phone("p1"), "actions")
    evening.stop()
    stored = default_path().with_name("guests.json")
    text = stored.read_text()
    stored.write_text(text.replace('{"key":"actions"}', '{"city":"miami"}'))
    assert stored.read_text() != text
    evening.start()
    assert phone.catch_up().text("h1") == "Ana has 4 actions"
    assert evening.entries()[-1] == "position"
    assert not phone.text(".notice") and not phone.sees("unsaved")


def test_the_cover_stays_over_a_reload_and_in_a_new_tab(evening):
    evening.begin(IN_CAIRO)
    his = evening.phone("bt")
    his.page.reload()
    for tab in (his.catch_up(), evening.open(his.page.url, beside=his)):
        tab.reads("Tap to uncover")
        assert "Cairo" not in tab.page.content()
    tab.touch(own("uncover"))
    tab.reads("Cairo, hidden")


def test_a_phone_keeps_its_seat_in_each_of_two_games(evening):
    evening.begin(IN_LIMA, IN_CAIRO)
    his = evening.phone("bt")
    evening.open_game(0)
    again = evening.phone("bt", beside=his)
    again.reads("Lima, hidden")
    his.page.close()
    evening.open_game(1)
    again.catch_up().reads("Cairo")


@pytest.mark.parametrize("next_game_begun", [False, True])
def test_a_phone_that_slept_through_the_end_shows_the_result(evening, next_game_begun):
    evening.begin(
        IN_LIMA, f"{GAME}; set outbreaks 7; set cubes cairo black 3; p1 end; draw paris lima", has_window=True
    )
    phone = evening.phone("p2")
    phone.cut_off()
    taps(User(evening.hub), "@cairo")
    if next_game_begun:
        evening.open_game(0)
    phone.come_back()
    phone.reads("The game is lost")
    evening.open_game(0)
    evening.wait(lambda: not listens(evening))
    phone.reads("The game is lost")
