"""A push button between a pin and ground."""

from machine import Pin

DEBOUNCE_SAMPLES = 10


class Button:
    def __init__(self, pin: int) -> None:
        self._pin = Pin(pin, Pin.IN, Pin.PULL_UP)
        # The button starts as held, so that one which is stuck down at power-on does not count as pressed.
        self._held = True
        self._samples = 0

    def pressed(self) -> bool:
        """Take one sample. Return True once for each press, when the contact has stopped bouncing."""
        down = self._pin.value() == 0
        self._samples = 0 if down == self._held else self._samples + 1
        if self._samples < DEBOUNCE_SAMPLES:
            return False
        self._held, self._samples = down, 0
        return self._held
