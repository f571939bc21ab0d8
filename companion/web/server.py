"""The web server, on a thread of its own. It knows nothing of the game, and hands each message to the game's thread."""

import asyncio
import errno
import json
import logging
import socket
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from html import escape
from pathlib import Path
from string import Template
from threading import Thread
from typing import Any

from aiohttp import WSMsgType, web

from companion.assets import ASSETS
from companion.text import tr
from companion.web.address import own_names

LONGEST_MESSAGE = 1024
MOST_UNIDENTIFIED = 32
SECONDS_TO_IDENTIFY = 10

_PAGE = Path(__file__).parent / "page"
_FILES = {
    "/guard.js": _PAGE / "guard.js",
    "/page.js": _PAGE / "page.js",
    "/page.css": _PAGE / "page.css",
    "/coast.png": ASSETS / "coast.png",
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

# A malformed request is logged with its content, which is no business of the system's log.
logging.getLogger("aiohttp.server").disabled = True


def _index(texts: dict[str, str]) -> str:
    page = Template((_PAGE / "index.html").read_text(encoding="utf-8"))
    return page.substitute(language=escape(texts["language"]), texts=escape(json.dumps(texts)))


class Connection:
    """One page's connection. Its methods may be called from any thread."""

    def __init__(self, loop: asyncio.AbstractEventLoop, connection: web.WebSocketResponse) -> None:
        self._loop, self._connection = loop, connection
        self.credential = ""
        self.open = True
        self._latest: Future[None] | None = None

    def _soon(self, work: Callable[[], Awaitable[object]]) -> None:
        async def attempt() -> None:
            with suppress(ConnectionError):
                await work()

        job = attempt()
        try:
            self._latest = asyncio.run_coroutine_threadsafe(job, self._loop)
        except RuntimeError:
            job.close()

    async def flush(self) -> None:
        """Wait for what has been asked of it, so that a last message goes out before the connection is closed."""
        if self._latest:
            await asyncio.wait([asyncio.wrap_future(self._latest)])

    def send(self, message: dict[str, Any]) -> None:
        self._soon(partial(self._connection.send_str, json.dumps(message)))

    def close(self) -> None:
        self.open = False
        self._soon(self._connection.close)


class _BoundedServer(web.Server):
    """Makes room for each new connection by dropping one that has shown no credential, so it is never full."""

    def __init__(self, handler: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]) -> None:
        super().__init__(handler, access_log=None)
        self._unidentified: dict[web.RequestHandler, tuple[str, asyncio.Transport]] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        address, *_ = transport.get_extra_info("peername") or ("",)
        self._unidentified[handler] = address, transport
        if len(self._unidentified) > MOST_UNIDENTIFIED:
            # The oldest of the address that holds the most, so that one busy device cannot cut off another.
            held = Counter(address for address, _ in self._unidentified.values())
            oldest = max(self._unidentified, key=lambda each: held[self._unidentified[each][0]])
            self._unidentified.pop(oldest)[1].abort()

    def connection_lost(self, handler: web.RequestHandler, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self._unidentified.pop(handler, None)

    def keep(self, handler: web.RequestHandler) -> None:
        self._unidentified.pop(handler, None)


class Server:
    """Listens from its creation until `stop`. Raises OSError, with a sentence for the players, if it cannot."""

    def __init__(
        self,
        host: str,
        port: int,
        name: str,
        post: Callable[[Callable[[], None]], None],
        on_message: Callable[[Connection, dict[str, Any]], None],
        texts: Callable[[], dict[str, str]],
    ) -> None:
        """`texts` gives the page's own words, and is called on the server's thread."""
        self._texts = texts
        try:
            self._socket = socket.create_server((host, port))
        except OSError as error:
            why = tr("another program is using that port") if error.errno == errno.EADDRINUSE else error.strerror
            raise OSError(
                tr(
                    "The phone page cannot use {host}, port {port}: {reason}. --host and --port change them.",
                    host=host,
                    port=port,
                    reason=why,
                )
            ) from None
        self.port: int = self._socket.getsockname()[1]
        self._host, self._name, self._post, self._on_message = host, name.lower(), post, on_message
        self._connections: set[web.WebSocketResponse] = set()
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = Thread(target=self._run, name="phone", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(2)

    def _run(self) -> None:
        self._loop.run_until_complete(self._serve())
        self._loop.close()

    async def _serve(self) -> None:
        self._http = _BoundedServer(self._answer)
        runner = web.ServerRunner(self._http, shutdown_timeout=0.2)
        await runner.setup()
        site = web.SockSite(runner, self._socket)
        await site.start()
        await self._stopping.wait()
        await site.stop()
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(each.close() for each in self._connections)), 0.5)
        await runner.cleanup()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.method not in ("GET", "HEAD"):
            raise web.HTTPMethodNotAllowed(request.method, ("GET", "HEAD"))
        if request.path == "/line":
            return await self._line(request)
        if request.path in ("/", *_FILES):
            return self._file(request)
        raise web.HTTPNotFound

    def _check_host(self, request: web.BaseRequest) -> str:
        host = request.headers.get("Host", "").lower()
        if host.removesuffix(f":{self.port}") not in {*own_names(self._host), self._name} - {""}:
            raise web.HTTPMisdirectedRequest(text=self._texts()["address"])
        return host

    def _file(self, request: web.BaseRequest) -> web.StreamResponse:
        host = self._check_host(request)
        policy = f"default-src 'self'; connect-src ws://{host}; img-src 'self' data:; frame-ancestors 'none'"
        headers = {**_HEADERS, "Content-Security-Policy": policy}
        if request.path in _FILES:
            return web.FileResponse(_FILES[request.path], headers=headers)
        return web.Response(text=_index(self._texts()), content_type="text/html", headers=headers)

    async def _line(self, request: web.BaseRequest) -> web.WebSocketResponse:
        if request.headers.get("Origin", "").lower() != f"http://{self._check_host(request)}":
            raise web.HTTPForbidden(text="Only the app's own page may connect.")
        connection = web.WebSocketResponse(max_msg_size=LONGEST_MESSAGE, heartbeat=20, compress=False)
        await connection.prepare(request)
        self._connections.add(connection)
        line = Connection(self._loop, connection)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS_TO_IDENTIFY):
                    await self._hear(line, connection)
                if line.credential:
                    self._http.keep(request.protocol)
                while line.open and line.credential:
                    await self._hear(line, connection)
        finally:
            line.open = False
            await line.flush()
            self._connections.discard(connection)
            await connection.close()
        return connection

    async def _hear(self, line: Connection, connection: web.WebSocketResponse) -> None:
        """One message, waited for until the game has dealt with it, so that a flood cannot pile up."""
        received, message = await connection.receive(), None
        if received.type is WSMsgType.TEXT:
            with suppress(ValueError, RecursionError):
                message = json.loads(received.data)
        if not isinstance(message, dict) or not all(isinstance(value, str) for value in message.values()):
            line.open = False
            return
        heard: Future[None] = Future()

        def hand_over() -> None:
            if heard.set_running_or_notify_cancel():
                try:
                    self._on_message(line, message)
                finally:
                    heard.set_result(None)

        self._post(hand_over)
        await asyncio.wrap_future(heard)
