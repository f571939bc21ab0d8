"""A passive piezo buzzer that plays without blocking, so the buttons are still read."""

from machine import PWM, Pin

from .clock import Stopwatch

# Notes are (hertz, milliseconds); 0 Hz is a rest.
TUNES = {
    "scan": [(2093, 60)],
    "refusal": [(330, 120), (0, 50), (262, 220)],
    "epidemic": [(880, 180), (622, 180), (880, 180), (622, 180), (440, 400)],
}


class Buzzer:
    def __init__(self, pin: int) -> None:
        self._pwm = PWM(Pin(pin))
        self._pwm.duty_u16(0)
        self._notes: list[tuple[int, int]] = []
        self._note_ms = 0
        self._since_note = Stopwatch()

    def play(self, tune: str) -> None:
        self._notes = list(TUNES[tune])
        self._note_ms = 0

    def step(self) -> None:
        if not (self._notes or self._note_ms) or not self._since_note.passed(self._note_ms):
            return
        hertz, self._note_ms = self._notes.pop(0) if self._notes else (0, 0)
        if hertz:
            self._pwm.freq(hertz)
        self._pwm.duty_u16(32768 if hertz else 0)
        self._since_note.restart()
