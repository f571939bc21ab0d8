"""What the page does on its connection, with no browser."""

import secrets
import time

import aiohttp
import msgspec


class PlainClient:
    def __init__(self, line, credential):
        self.line, self.credential = line, credential
        self.shown, self.sent = None, 0

    @classmethod
    async def open(cls, session, link, credential=None, language="en"):
        """Connect and say hello, with the link's code if it has one."""
        address, _, code = link.partition("#")
        origin = address.removesuffix("/")
        client = cls(await session.ws_connect(f"{origin}/line", origin=origin), credential or secrets.token_hex(32))
        await client.say("Hello", credential=client.credential, code=code, languages=[language])
        return client

    @property
    def transport(self):
        return self.line._response.connection.transport

    async def say(self, kind, **fields):
        await self.line.send_json({"type": kind, "at": time.time(), **fields})

    async def send(self, kind, **fields):
        """An input, made on the scene that was last read."""
        self.sent += 1
        await self.say(kind, stamp=self.shown["stamp"], **fields)

    async def read(self):
        """The next message, or None once the connection has ended."""
        received = await self.line.receive()
        if received.type is not aiohttp.WSMsgType.TEXT:
            return None
        message = msgspec.json.decode(received.data)
        if message["type"] == "Shown":
            self.shown = message
        return message

    async def scene(self):
        """The next scene that answers all inputs so far."""
        while True:
            message = await self.read()
            assert message, "The connection has ended."
            if message is self.shown and message["answered"] == self.sent:
                return message["scene"]

    async def pick(self, key):
        await self.send("Pick", key=key)
        return await self.scene()

    async def rest(self):
        """Every message until the connection ends."""
        messages = []
        while message := await self.read():
            messages.append(message)
        return messages
