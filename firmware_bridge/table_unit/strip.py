"""The WS2812 strip: 8 lamps for outbreaks, 7 for the infection rate, 5 for diseases and 6 for seats."""

from binascii import unhexlify

from machine import Pin
from neopixel import NeoPixel

LAMPS = 26
# The brightness is out of 255. With every lamp white the strip stays under 300 mA, which a USB port can give.
BRIGHTNESS = 48

OFF = (0, 0, 0)
WHITE = (255, 255, 255)
GREEN = (0, 255, 0)
AMBER = (255, 110, 0)
RED = (255, 0, 0)
# These are blue, yellow, black, red and purple. No lamp can be black, so that one is white.
DISEASES = ((0, 60, 255), (255, 200, 0), WHITE, RED, (170, 0, 255))


def _dim(color: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(channel // 10 for channel in color)


def _outbreaks(count: int) -> list[tuple[int, ...]]:
    track = [AMBER] * 5 + [RED] * 3
    return [color if lamp < count else OFF for lamp, color in enumerate(track)]


def _rate(space: int) -> list[tuple[int, ...]]:
    passed = _dim(GREEN)
    return [OFF if lamp > space else (GREEN if lamp == space else passed) for lamp in range(1, 8)]


def _diseases(states: str) -> list[tuple[int, ...]]:
    return [{"-": OFF, "a": _dim(color), "c": color, "e": GREEN}[states[lamp]] for lamp, color in enumerate(DISEASES)]


def _seats(turn: int, color: str) -> list[tuple[int, ...]]:
    red, green, blue = unhexlify(color)
    return [(red, green, blue) if lamp == turn else OFF for lamp in range(1, 7)]


class LampStrip:
    def __init__(self, pin: int) -> None:
        self._pixels = NeoPixel(Pin(pin), LAMPS)
        self._shown: list[tuple[int, ...]] = []

    def show_game(self, outbreaks: str, rate: str, diseases: str, turn: str, color: str) -> None:
        self._show(_outbreaks(int(outbreaks)) + _rate(int(rate)) + _diseases(diseases) + _seats(int(turn), color))

    def show_waiting(self) -> None:
        self._show([_dim(WHITE) if lamp in (0, LAMPS - 1) else OFF for lamp in range(LAMPS)])

    def _show(self, colors: list[tuple[int, ...]]) -> None:
        if colors == self._shown:
            return
        for lamp, color in enumerate(colors):
            self._pixels[lamp] = tuple(channel * BRIGHTNESS // 255 for channel in color)
        self._pixels.write()
        self._shown = colors
