"""`companion serve` with many clients, as ratios within one run: `python -m tools.benchmarks.browsers`. Linux only."""

import asyncio
import os
import secrets
import time
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from unittest.mock import patch
from urllib.request import urlopen

import aiohttp
import msgspec

from companion.demo.player import Player
from companion.demo.user import User
from companion.hub.hub import Hub
from companion.record.journal import Journal, default_path
from companion.referee.lock import Lock, digest
from companion.rules.play.game import Options
from companion.web.files import files
from tools.benchmarks import launches
from tools.benchmarks.figures import in_turns, print_table, ratio
from tools.plain_client import PlainClient
from tools.serving import serving
from tools.soak import own_home, resident_megabytes
from tools.soak.games import save, whole_game

ROLES = ("medic", "scientist", "researcher", "dispatcher", "generalist")
PHONES = {f"p{number}": secrets.token_hex(32) for number in range(1, 6)}
PARTIES = ((1, ()), (3, ("en",) * 5), (3, ("en", "de", "fr", "es", "de")), (3, ("en",) * 5))
"""Each has so many table screens, and phones in these languages. In the last, a phone stalls."""
TAPS = 120
"""They must be over before the server gives up on the stalled client, which takes 30 s."""
QUIET_SECONDS = 0.04
"""A tap has reached everyone whom it concerns when nothing more has arrived for this long."""


class _Noting(User):
    def __init__(self, hub):
        super().__init__(hub)
        self.inputs = []

    def tap(self, key):
        self.inputs.append(("Pick", {"key": key}))
        super().tap(key)

    def tap_city(self, city):
        self.inputs.append(("TapCity", {"city": city}))
        super().tap_city(city)


def _game():
    """The setup of a five-player game, and the taps with which a table with no camera plays on."""
    entries = whole_game(Options(ROLES), 1, 0)
    setup = 1 + next(number for number, entry in enumerate(entries) if entry.verb == "first")
    journal = Journal(None)
    with closing(Hub(journal, save(journal, entries[:setup]))) as hub:
        Player(user := _Noting(hub), scanning=False).go_on(entries[setup:])
    return entries[:setup], user.inputs[:TAPS]


def _folder_with(name, setup, phones):
    folder = str(Path.home() / name)
    with patch.dict(os.environ, XDG_DATA_HOME=folder), closing(Journal(default_path())) as journal:
        referee = save(journal, setup)
        for seat in phones:
            Lock(referee, seat).set_phone(digest(PHONES[seat]))
    return folder


class Party:
    """A server and its clients. The first client taps."""

    def __init__(self, served):
        self.served, self.clients, self._arrivals, self._readers = served, [], {}, []

    async def gather(self, session, table_screens, languages):
        for _ in range(table_screens):
            link = await asyncio.to_thread(self.served.next_link)
            self.clients.append(await PlainClient.open(session, link))
        for credential, language in zip(PHONES.values(), languages, strict=False):
            self.clients.append(await PlainClient.open(session, link.partition("#")[0], credential, language))
        self._readers = [asyncio.create_task(self._read(client)) for client in self.clients]
        await self._quiet()

    def stall_last(self):
        self._readers.pop().cancel()
        self.clients.pop().transport.pause_reading()

    async def _read(self, client):
        """Scenes are not decoded here, since that is work for the clients' own devices."""
        async for message in client.line:
            if message.data.startswith('{"type":"Shown"'):
                self._arrivals[client] = time.perf_counter(), message.data

    async def _quiet(self):
        seen = None
        while seen != self._arrivals or self.clients[0] not in self._arrivals:
            seen = dict(self._arrivals)
            await asyncio.sleep(QUIET_SECONDS)

    async def tap(self, kind, fields):
        """Return the milliseconds until the last client has its new scene, or None if some client's is unchanged."""
        first = self.clients[0]
        first.shown = msgspec.json.decode(self._arrivals[first][1])
        assert not first.shown["scene"].get("notice", {}).get("refused"), first.shown["scene"]["notice"]
        self._arrivals, began = {}, time.perf_counter()
        await first.send(kind, **fields)
        await self._quiet()
        if len(self._arrivals) < len(self.clients):
            return None
        return 1000 * (max(at for at, _ in self._arrivals.values()) - began)


async def _time_taps(setup, inputs):
    with ExitStack() as stack:
        async with aiohttp.ClientSession() as session:
            parties = []
            for number, (screens, languages) in enumerate(PARTIES):
                folder = _folder_with(f"party-{number}", setup, PHONES if languages else ())
                parties.append(Party(stack.enter_context(serving(name="127.0.0.1", XDG_DATA_HOME=folder))))
                await parties[-1].gather(session, screens, languages)
            parties[-1].stall_last()
            rounds = [[await party.tap(kind, fields) for party in parties] for kind, fields in inputs]
            stack.close()
    return zip(*filter(all, rounds), strict=True)


def taps():
    alone, eight, mixed, stalled = asyncio.run(_time_taps(*_game()))
    what = f"A move reaches 8 clients / 1 client; {{}} of {len(alone)} moves"
    yield ratio(what.format("median"), median(eight), median(alone), "ms", 2)
    yield ratio(what.format("95th percentile"), *(quantiles(each, n=20)[-1] for each in (eight, alone)), "ms", 2)
    yield ratio("The same median, with phones in four languages", median(mixed), median(alone), "ms", 2)
    yield ratio("One of the 8 has stopped reading / all read", median(stalled), median(eight), "ms", launches.SAME)


def _served_megabytes(folder):
    async def open_page(link):
        async with aiohttp.ClientSession() as session:
            await (await PlainClient.open(session, link)).scene()

    with serving(name="127.0.0.1", XDG_DATA_HOME=folder) as served:
        link = served.next_link()
        for path in ("/", *files()):
            urlopen(link.partition("/#")[0] + path).read()
        asyncio.run(open_page(link))
        time.sleep(1)
        return resident_megabytes(served.process.pid)


def memory():
    folder = launches.saved_games(1)
    measures = partial(_served_megabytes, folder), partial(launches.probe, "memory", folder)
    # Compiling takes memory too.
    in_turns(1, *measures)
    yield ratio(
        "Memory of serve with a table screen / the Kivy app, with no camera", *in_turns(3, *measures), "MB", 0.5
    )


if __name__ == "__main__":
    os.environ["LP_NUM_THREADS"] = "0"
    with own_home():
        print_table(row for rows in (taps, memory) for row in rows())
