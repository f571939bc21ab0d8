"""The real server on loopback, with plain clients."""

import asyncio
import gc
import socket
import time
from contextlib import closing
from types import SimpleNamespace

import aiohttp
import ifaddr
import pytest

from companion.hub import remote_screen
from companion.hub.door import MOST_TABLE_SCREENS
from companion.hub.guests import MOST_CONNECTIONS, MOST_TABS
from companion.hub.hub import Hub
from companion.record import format_entry
from companion.record.journal import Journal
from companion.referee.lock import Lock, digest
from companion.web import Where, address, files, messages, server
from companion.web.connection import MESSAGES_AT_ONCE
from tools.plain_client import PlainClient
from tools.tables import referee_for
from tools.touching import GAME, HUNT


@pytest.fixture
def serve(port):
    """Runs a coroutine against a hub whose thread is the clients' loop."""

    def run(scenario, record=GAME):
        async def main():
            journal = Journal(None)
            with closing(Hub(journal, referee := referee_for(record, journal))) as hub:
                loop = asyncio.get_running_loop()
                hub.on_post = lambda: loop.call_soon_threadsafe(hub.pump)
                web = hub.start_web(Where("127.0.0.1", port))
                url, before = web.invite("").partition("/#")[0], len(referee.entries)
                async with aiohttp.ClientSession() as session:

                    async def join(seat="", credential=None):
                        client = await PlainClient.open(session, url if credential else web.invite(seat), credential)
                        await client.scene()
                        return client

                    def made():
                        return [format_entry(entry) for entry in referee.entries[before:]]

                    game = SimpleNamespace(hub=hub, web=web, url=url, session=session, join=join, made=made)
                    await asyncio.wait_for(scenario(game), 60)

        asyncio.run(main())

    return run


async def refusal(client):
    (message,) = await client.rest()
    assert message["type"] == "ShutOut"
    return message["text"]


@pytest.mark.parametrize(("code", "why"), [("", "has no place"), ("guess", "no longer shown")])
def test_without_a_code_there_is_no_scene_and_no_move(serve, code, why):
    async def scenario(game):
        client = await PlainClient.open(game.session, f"{game.url}/#{code}")
        await client.say("TapCity", stamp=1, city="miami")
        assert why in await refusal(client)
        assert game.made() == []

    serve(scenario)


def test_an_input_before_any_hello_only_ends_the_connection(serve):
    async def scenario(game):
        client = PlainClient(await game.session.ws_connect(f"{game.url}/line", origin=game.url), "")
        await client.say("TapCity", stamp=1, city="miami")
        assert await client.rest() == []
        assert game.made() == []

    serve(scenario)


def test_a_connection_that_never_says_who_it_is_is_closed(serve, monkeypatch):
    async def scenario(game):
        line = await game.session.ws_connect(f"{game.url}/line", origin=game.url)
        assert await PlainClient(line, "").rest() == []

    monkeypatch.setattr(server, "SECONDS_TO_IDENTIFY", 0.01)
    serve(scenario)


def test_a_new_code_for_a_seat_shuts_its_old_phone_out(serve):
    async def scenario(game):
        old = await game.join("p1")
        await game.join("p1")
        assert (await old.rest())[-1]["type"] == "ShutOut"
        assert "has no place" in await refusal(await PlainClient.open(game.session, game.url, old.credential))

    serve(scenario)


def test_a_phone_that_was_paired_in_database_format_1_keeps_its_seat(serve):
    async def scenario(game):
        referee, credential = game.hub.library.referee, "x" * 43
        Lock(referee, "bt").set_phone(digest(referee.seed + credential))
        for _ in range(2):
            his = await game.join(credential=credential)
            assert his.shown["scene"]["content"]["own"]["place"] == "Cairo, hidden"

    serve(scenario, HUNT)


def test_a_tap_sent_twice_counts_once(serve):
    async def scenario(game):
        phone = await game.join("p1")
        await phone.send("TapCity", city="miami")
        await phone.send("TapCity", city="bogota")
        assert "the tap did nothing" in (await phone.scene())["notice"]["text"]
        assert game.made() == ["p1 drive miami"]

    serve(scenario)


def test_two_people_who_tap_at_once_make_one_move_and_the_other_is_told(serve):
    async def scenario(game):
        table, phone = await game.join(), await game.join("p1")
        await asyncio.gather(table.send("TapCity", city="chicago"), phone.send("TapCity", city="chicago"))
        notices = [(await client.scene()).get("notice", {}) for client in (table, phone)]
        assert game.made() == ["p1 drive chicago"]
        assert [notice["text"] for notice in notices if notice.get("refused")] == [
            "The game moved on just before your tap, so the tap did nothing."
        ]

    serve(scenario)


def test_a_tap_that_a_stalled_network_delivers_late_is_not_played(serve):
    async def scenario(game):
        phone = await game.join("p1")
        await phone.send("TapCity", city="miami", at=time.time() - 10 * remote_screen.LATEST_TAP_SECONDS)
        assert "was not played" in (await phone.scene())["notice"]["text"]
        assert game.made() == []
        await phone.send("TapCity", city="miami")
        await phone.scene()
        assert game.made() == ["p1 drive miami"]

    serve(scenario)


def test_a_seat_cannot_use_what_only_another_screen_is_offered(serve):
    async def scenario(game):
        game.hub.main.scene()
        offered_to_the_table = list(game.hub.main.pages[-1].acts)
        assert "do:end" in offered_to_the_table
        phone = await game.join("p2")
        for key in set(offered_to_the_table) - set(game.hub.clients[-1].pages[-1].acts):
            assert (await phone.pick(key))["name"] == "SeatPage"
        for kind, fields in (("TapCity", {"city": "miami"}), ("TapCity", {"city": "?"}), ("Scanned", {"text": "x"})):
            await phone.send(kind, **fields)
            await phone.scene()
        assert game.made() == []

    serve(scenario)


def test_a_foreign_origin_or_host_is_turned_away(serve):
    async def scenario(game):
        for origin in ("http://other.test", f"{game.url}0", "null", None):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await game.session.ws_connect(f"{game.url}/line", origin=origin)
        table = await game.join()
        headers = {"Origin": "http://other.test", "X-Credential": table.credential}
        assert (await game.session.post(f"{game.url}/photo", data=b"x", headers=headers)).status == 403
        assert (await game.session.get(game.url, headers={"Host": "other.test"})).status == 421
        assert (await game.session.get(game.url)).status == 200

    serve(scenario)


def test_only_the_pages_own_files_are_served(serve):
    async def scenario(game):
        for path, file in files.files().items():
            assert await (await game.session.get(game.url + path)).read() == file.read_bytes()
        for path in ("/assets/__init__.py", "/%2e%2e/server.py", "/draw", "/index.html"):
            assert (await game.session.get(game.url + path)).status == 404
        assert "default-src 'self'" in (await game.session.get(game.url)).headers["Content-Security-Policy"]

    serve(scenario)


@pytest.mark.parametrize(
    "message",
    [
        "x" * 5000,
        "not json",
        "[" * 1000,
        '{"type": "TapCity", "at": 0, "stamp": 1, "city": ["miami"]}',
        '{"type": "TapCity", "at": 0, "stamp": 1, "city": "miami", "seat": "p2"}',
        '{"type": "Shown", "at": 0}',
        '{"type": "Hello", "at": 0, "credential": "%s"}' % ("x" * 40),
    ],
    ids=["too long", "no JSON", "nested", "wrong type", "unknown field", "wrong way", "second hello"],
)
def test_an_oversized_or_malformed_message_only_ends_its_connection(serve, message):
    async def scenario(game):
        phone = await game.join("p1")
        await phone.line.send_str(message)
        await phone.rest()
        await game.join(credential=phone.credential)
        assert game.made() == []

    serve(scenario)


def test_a_flood_ends_its_connection_and_no_other(serve):
    async def scenario(game):
        table, flooding = await game.join(), await game.join("p2")
        for _ in range(MESSAGES_AT_ONCE // 2):
            await flooding.say("Ping")
        assert (await flooding.pick("cards"))["name"] == "CardsPage"
        with pytest.raises(ConnectionError):
            while True:
                await flooding.say("Ping")
                await asyncio.sleep(0)
        await table.send("TapCity", city="miami")
        await table.scene()
        assert game.made() == ["p1 drive miami"]

    serve(scenario)


def test_the_numbers_of_table_screens_and_of_pages_have_limits(serve):
    async def scenario(game):
        tables = [await game.join() for _ in range(MOST_TABLE_SCREENS)]
        link = game.web.invite("")
        assert "8 table screens already" in await refusal(await PlainClient.open(game.session, link))

        # A device's oldest tab makes way for its newest.
        tabs = [await game.join(credential=tables[0].credential) for _ in range(MOST_TABS)]
        await tables[0].rest()
        while len(game.web.guests.screens) < MOST_CONNECTIONS:
            tabs.append(await game.join(credential=tables[1 + len(tabs) % 7].credential))
        link = game.web.invite("p1")
        assert "the limit is 24" in await refusal(await PlainClient.open(game.session, link))

        # The refusal has not spent the code.
        game.web.remove(digest(tables[0].credential))
        assert (await (await PlainClient.open(game.session, link)).scene())["name"] == "SeatPage"

    serve(scenario)


def test_a_ninth_table_screen_replaces_the_one_that_has_been_away_longest(serve):
    async def scenario(game):
        tables = [await game.join() for _ in range(MOST_TABLE_SCREENS)]
        for left, table in enumerate((tables[5], tables[2]), 1):
            await table.line.close()
            while len(game.web.guests.screens) > MOST_TABLE_SCREENS - left:
                await asyncio.sleep(0.002)
        await game.join()
        assert "has no place" in await refusal(await PlainClient.open(game.session, game.url, tables[5].credential))
        await game.join(credential=tables[2].credential)

    serve(scenario)


def test_the_first_table_screen_is_shown_a_warning_from_the_start(serve):
    async def scenario(game):
        game.hub.has_window = False
        game.hub.main.warn("A game was damaged.")
        game.hub.tell("A scanner is unplugged.")
        assert (await game.join()).shown["scene"]["notice"]["text"].startswith("A game was damaged.")

    serve(scenario)


def test_connections_that_show_no_credential_make_way_and_lock_nobody_out(serve, port):
    async def scenario(game):
        phone = await game.join("p1")
        silent = [await asyncio.open_connection("127.0.0.1", port) for _ in range(server.MOST_UNIDENTIFIED + 1)]
        assert await silent[0][0].read() == b""
        await game.join("p2")
        await phone.send("TapCity", city="miami")
        await phone.scene()
        assert game.made() == ["p1 drive miami"]
        for _, writer in silent:
            writer.close()

    serve(scenario)


def test_a_stalled_client_holds_nobody_up_and_then_gets_only_the_latest_scene(serve):
    async def scenario(game):
        stalled, table = await game.join("p2"), await game.join()
        transport = stalled.transport
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        transport.pause_reading()
        # This is more than the system's buffers hold.
        game.web.guests.screens[0].connection.send(messages.CameraPicture(bytes(3_000_000), ()))
        game.web.guests.screens[0].connection.send(messages.Speech(bytes(3_000_000)))
        for city in ("miami", "bogota", "lima", "santiago"):
            await table.send("TapCity", city=city)
            await table.scene()
        assert len(game.made()) == 4

        transport.resume_reading()
        scenes = [await stalled.scene()]
        while "Santiago" not in scenes[-1]["content"]["instruction"]["detail"]:
            scenes.append(await stalled.scene())
        assert len(scenes) <= 2

    serve(scenario)


def test_a_photo_is_refused_before_it_is_read_if_it_is_too_large_or_from_a_stranger(serve, port):
    async def status(credential, size):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        host = f"127.0.0.1:{port}"
        headers = f"Host: {host}\r\nOrigin: http://{host}\r\nX-Credential: {credential}\r\nContent-Length: {size}"
        writer.write(f"POST /photo HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        with closing(writer):
            return int((await reader.readline()).split()[1])

    async def scenario(game):
        table = await game.join()
        assert await status(table.credential, server.LARGEST_PHOTO + 1) == 413
        assert await status("x" * 64, 1000) == await status("", 1000) == 403

    serve(scenario)


def test_stopping_with_clients_connected_logs_nothing(serve, caplog):
    async def scenario(game):
        clients = [await game.join(), await game.join("p1")]
        await game.session.ws_connect(f"{game.url}/line", origin=game.url)
        await clients[0].send("TapCity", city="miami")
        game.web.stop()
        for client in clients:
            await client.rest()

    serve(scenario)
    gc.collect()
    assert caplog.text == ""


def test_the_links_address_is_read_from_the_interfaces(monkeypatch):
    def adapters(**ips):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    adapters(lo="127.0.0.1", docker0="172.17.0.1", eth0="192.0.2.7", wlan0="198.51.100.4")
    assert address.for_phones("0.0.0.0") == "198.51.100.4"
    adapters(lo="127.0.0.1")
    assert address.for_phones("0.0.0.0") is None
