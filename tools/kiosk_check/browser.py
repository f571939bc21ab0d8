"""browser.py LINK NAME [KEY...]: opens a link as the browser of that name, taps keys, and prints the last scene."""

import asyncio
import json
import sys
from time import monotonic

import aiohttp

PATIENCE = 60


class ShutOut(Exception):
    pass


async def _scene(line, answered):
    async for message in line:
        heard = json.loads(message.data)
        if heard["type"] == "ShutOut":
            raise ShutOut(message.data)
        if heard["type"] == "Shown" and heard["answered"] >= answered:
            return heard
    return None


async def _visit(link, name, keys):
    address, _, code = link.partition("#")
    async with asyncio.timeout(PATIENCE), aiohttp.ClientSession(raise_for_status=True) as session:
        await (await session.get(address)).read()
        async with session.ws_connect(f"{address}line", origin=address.rstrip("/")) as line:
            await line.send_json({"type": "Hello", "at": monotonic(), "credential": name.ljust(32, "-"), "code": code})
            shown = await _scene(line, 0)
            for number, key in enumerate(keys, 1):
                if f'"key": "{key}"' not in json.dumps(shown):
                    raise LookupError(f"There is no {key} in {shown}")
                await line.send_json({"type": "Pick", "at": monotonic(), "stamp": shown["stamp"], "key": key})
                shown = await _scene(line, number)
            return json.dumps(shown)


def visit(link, name, *keys):
    return asyncio.run(_visit(link, name, keys))


if __name__ == "__main__":
    print(visit(*sys.argv[1:]))
