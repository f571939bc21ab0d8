"""The web server, on a thread of its own. It knows nothing of the game, and hands each message to the game's thread."""

import asyncio
import errno
import hmac
import logging
import re
import socket
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Protocol

from aiohttp import web

from companion.text import tr
from companion.web import files
from companion.web.address import own_names
from companion.web.connection import LONGEST_MESSAGE, Connection
from companion.web.messages import Hello, Input, Ping, Pong, Words

MOST_UNIDENTIFIED = 32
SECONDS_TO_IDENTIFY = 10
LARGEST_PHOTO = 25_000_000
SECONDS_TO_UPLOAD = 60

_HEADERS = {
    "Cache-Control": "no-cache",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

# A malformed request is logged with its content, which is no business of the system's log.
logging.getLogger("aiohttp.server").disabled = True


class Listener(Protocol):
    """The hub, as the server knows it. Only `post` and `words` are called on the server's thread."""

    def post(self, act: Callable[[], None]) -> None: ...
    def words(self, languages: Sequence[str]) -> Words: ...
    def on_hello(self, connection: Connection, hello: Hello) -> None: ...
    def on_input(self, connection: Connection, message: Input) -> None: ...
    def on_photo(self, connection: Connection, photo: bytes, moment: str) -> None: ...
    def on_closed(self, connection: Connection) -> None: ...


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

    def __init__(self, host: str, port: int, name: str, listener: Listener) -> None:
        try:
            self._socket = socket.create_server((host, port))
        except OSError as error:
            why = tr("another program is using that port") if error.errno == errno.EADDRINUSE else error.strerror
            raise OSError(
                tr(
                    "The web page cannot use {host}, port {port}: {reason}. --host and --port change them.",
                    host=host,
                    port=port,
                    reason=why,
                )
            ) from None
        self.port: int = self._socket.getsockname()[1]
        self._host, self._name, self._listener = host, name.lower(), listener
        self._connections: set[Connection] = set()
        self._uploading: set[str] = set()
        self._stopping = asyncio.Event()
        started: Future[asyncio.AbstractEventLoop] = Future()
        self._thread = Thread(target=asyncio.run, args=(self._serve(started),), name="web", daemon=True)
        self._thread.start()
        self._loop = started.result()

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(2)

    async def _serve(self, started: Future[asyncio.AbstractEventLoop]) -> None:
        started.set_result(asyncio.get_running_loop())
        self._http = _BoundedServer(self._answer)
        runner = web.ServerRunner(self._http, shutdown_timeout=0.2)
        await runner.setup()
        await web.SockSite(runner, self._socket).start()
        await self._stopping.wait()
        for connection in self._connections:
            connection.close()
        await runner.cleanup()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        if host.removesuffix(f":{self.port}") not in {*own_names(self._host), self._name} - {""}:
            raise web.HTTPMisdirectedRequest(text=self._words(request).texts["address"])
        if request.path in ("/line", "/photo") and request.headers.get("Origin", "").lower() != f"http://{host}":
            raise web.HTTPForbidden(text="Only the app's own page may connect.")
        match request.method, request.path:
            case "GET", "/line":
                return await self._line(request)
            case "POST", "/photo":
                return await self._photo(request)
            case "GET" | "HEAD", _:
                return self._file(request, host)
        raise web.HTTPMethodNotAllowed(request.method, ("GET", "HEAD"))

    def _words(self, request: web.BaseRequest) -> Words:
        return self._listener.words(re.findall(r"\b[a-z]{2}\b", request.headers.get("Accept-Language", "")))

    def _file(self, request: web.BaseRequest, host: str) -> web.StreamResponse:
        policy = (
            f"default-src 'self'; connect-src 'self' ws://{host}; img-src 'self' data: blob:; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )
        headers = {**_HEADERS, "Content-Security-Policy": policy}
        if request.path == "/":
            return web.Response(text=files.index(self._words(request)), content_type="text/html", headers=headers)
        if path := files.files().get(request.path):
            return web.FileResponse(path, headers={**headers, "Content-Type": files.TYPES[path.suffix]})
        raise web.HTTPNotFound

    async def _photo(self, request: web.BaseRequest) -> web.Response:
        """Nothing is read from a browser that has not been let in, and only one photo at a time from one that has."""
        shown = request.headers.get("X-Credential", "").encode(errors="replace")
        admitted = (each for each in self._connections if each.credential and each.open)
        connection = next((each for each in admitted if hmac.compare_digest(each.credential.encode(), shown)), None)
        if not connection:
            raise web.HTTPForbidden
        if not request.content_length or request.content_length > LARGEST_PHOTO:
            raise web.HTTPRequestEntityTooLarge(LARGEST_PHOTO, request.content_length or 0)
        if connection.credential in self._uploading:
            raise web.HTTPTooManyRequests
        self._uploading.add(connection.credential)
        try:
            async with asyncio.timeout(SECONDS_TO_UPLOAD):
                photo = await request.content.readexactly(request.content_length)
            moment = request.headers.get("X-Photo-For", "")
            await self._hand_over(partial(self._listener.on_photo, connection, photo, moment))
        except (TimeoutError, asyncio.IncompleteReadError):
            raise web.HTTPRequestTimeout from None
        finally:
            self._uploading.remove(connection.credential)
        return web.Response(status=202)

    async def _line(self, request: web.BaseRequest) -> web.WebSocketResponse:
        line = web.WebSocketResponse(max_msg_size=LONGEST_MESSAGE, heartbeat=20, compress=False, timeout=1)
        await line.prepare(request)
        connection = Connection(line)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        try:
            with suppress(TimeoutError):
                await self._listen(connection, request)
            connection.close()
            await asyncio.wait([writer], timeout=1)
        finally:
            connection.close()
            writer.cancel()
            self._connections.discard(connection)
            if connection.credential:
                self._listener.post(partial(self._listener.on_closed, connection))
            if not line.closed and request.transport:
                request.transport.abort()
        return line

    async def _listen(self, connection: Connection, request: web.BaseRequest) -> None:
        async with asyncio.timeout(SECONDS_TO_IDENTIFY):
            hello = await connection.read()
        if not isinstance(hello, Hello):
            return
        await self._hand_over(partial(self._listener.on_hello, connection, hello))
        if connection.credential:
            self._http.keep(request.protocol)
        while connection.open and connection.credential:
            match await connection.read():
                case Ping():
                    connection.send(Pong())
                case Input() as message:
                    await self._hand_over(partial(self._listener.on_input, connection, message))
                case _:
                    return

    async def _hand_over(self, act: Callable[[], None]) -> None:
        """Wait until the game has dealt with a message, so that a flood cannot pile up."""
        done: Future[None] = Future()

        def run() -> None:
            if done.set_running_or_notify_cancel():
                try:
                    act()
                finally:
                    done.set_result(None)

        self._listener.post(run)
        await asyncio.wrap_future(done)
