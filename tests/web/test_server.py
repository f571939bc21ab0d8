"""The real server on loopback, with a plain client."""

import asyncio
from types import SimpleNamespace

import aiohttp
import ifaddr
import pytest

from companion.hub.phone import PhoneRequests
from companion.hub.phone_service import PhoneService, Where
from companion.referee.lock import Lock
from companion.table.terrorist.private import PrivateTable
from companion.web import address
from companion.web.server import MOST_UNIDENTIFIED
from tests.table.test_private import GAME, HIS_TURN
from tools.tables import referee_for


@pytest.fixture
def phone(port):
    """Runs a coroutine against a game whose thread is the client's loop."""

    def run(scenario, lines=HIS_TURN):
        async def main():
            referee = referee_for(f"{GAME}; {lines}")
            desk = PhoneRequests(PrivateTable(referee), Lock(referee))
            service = PhoneService(
                Where("127.0.0.1", port),
                asyncio.get_running_loop().call_soon_threadsafe,
                lambda: None,
                print,
                lambda: "en",
            )
            service.follow(desk)
            service.link()
            url = f"http://127.0.0.1:{port}"
            async with aiohttp.ClientSession() as session:

                async def connect(**hello):
                    line = await session.ws_connect(f"{url}/line", origin=url)
                    await line.send_json(hello)
                    return line

                try:
                    game = SimpleNamespace(desk=desk, service=service, session=session, url=url, connect=connect)
                    await asyncio.wait_for(scenario(game), 60)
                finally:
                    service.stop()

        asyncio.run(main())

    return run


async def paired(game):
    line = await game.connect(token=game.desk.lock.invite())
    await line.receive_json()
    return line, (await line.receive_json())["revision"]


async def everything(line):
    return [message.json() async for message in line if message.type is aiohttp.WSMsgType.TEXT]


@pytest.mark.parametrize("hello", [{}, {"credential": "guess"}, {"token": "guess"}, {"key": "do:bt end"}])
def test_without_the_credential_there_is_no_secret_and_no_move(phone, hello):
    async def scenario(game):
        game.desk.lock.invite()
        assert await everything(await game.connect(**hello)) == [{"denied": "yes"}]
        assert game.desk.table.state.turn == "bt"

    phone(scenario)


def test_a_tap_sent_twice_counts_once(phone):
    async def scenario(game):
        line, revision = await paired(game)
        for _ in range(2):
            await line.send_json({"key": "do:bt infect", "revision": revision})
        await line.send_json({"city": "algiers", "revision": revision})
        views = [(await line.receive_json())["view"] for _ in range(3)]
        assert [(view["log"][-1], view["notice"]) for view in views] == [
            ("Turn 1: The Bio-Terrorist infected Cairo.", "")
        ] * 3

    phone(scenario)


def test_pairing_again_cuts_the_old_phone_off(phone):
    async def scenario(game):
        line, _ = await paired(game)
        game.desk.lock.invite()
        game.service.follow(game.desk)
        assert await everything(line) == [{"denied": "yes"}]

    phone(scenario)


def test_a_foreign_origin_or_host_is_turned_away(phone):
    async def scenario(game):
        for origin in ("http://other.test", None):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await game.session.ws_connect(f"{game.url}/line", origin=origin)
        assert (await game.session.get(game.url, headers={"Host": "other.test"})).status == 421
        assert (await game.session.get(game.url)).status == 200

    phone(scenario)


@pytest.mark.parametrize("message", ["x" * 5000, "not json", "[1]", '{"city": ["cairo"]}', "[" * 1000])
def test_an_oversized_or_malformed_message_only_ends_its_connection(phone, message):
    async def scenario(game):
        line, _ = await paired(game)
        await line.send_str(message)
        assert await everything(line) == []
        await paired(game)

    phone(scenario)


def test_a_connection_without_the_credential_makes_way_but_a_paired_one_stays(phone, port):
    async def scenario(game):
        line, revision = await paired(game)
        silent = [await asyncio.open_connection("127.0.0.1", port) for _ in range(MOST_UNIDENTIFIED + 1)]
        assert await silent[0][0].read() == b""
        await line.send_json({"key": "do:bt infect", "revision": revision})
        assert (await line.receive_json())["view"]["log"][-1] == "Turn 1: The Bio-Terrorist infected Cairo."
        for _, writer in silent:
            writer.close()

    phone(scenario)


def test_the_pairing_address_is_read_from_the_interfaces(monkeypatch):
    def adapters(**ips):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    adapters(lo="127.0.0.1", docker0="172.17.0.1", eth0="192.0.2.7", wlan0="198.51.100.4")
    assert address.for_phones("0.0.0.0") == "198.51.100.4"
    adapters(lo="127.0.0.1")
    assert address.for_phones("0.0.0.0") is None
