"""Short ways to say what is tapped and what is seen."""

import time
from functools import partial
from itertools import count

from companion.record import format_entry
from companion.rules import TERRORIST
from companion.text import tr
from vision.in_view import Group, InView, LyingCard
from vision.learned.lesson import Lesson

GAME = "game roles=medic,scientist boxes=base; name p1 Ana; name p2 Ben; position"
HUNT = "game roles=medic,scientist with=bio-terrorist; position; set pawn bt cairo"
_showings = count(10**9)


def taps(finger, keys):
    """Buttons by key, with _ for a space. @ is a city, + a card under the camera, ~ a word of a step in History.

    ? is a card that the camera does not know, with the cards that it may be.
    """
    for key in keys.split():
        if key.startswith("@"):
            finger.tap_city(key[1:])
        elif key.startswith("+"):
            finger.film(Group((LyingCard(key[1:], 0, 0, 0),)))
            finger.film(Group((LyingCard(key[1:], 0, 0, 1.5),)))
        elif key.startswith("?"):
            number = next(_showings)
            card = LyingCard("", number, number, 1.5, False, Lesson(key.encode()), tuple(key[1:].split(",")))
            finger.hub.post(partial(finger.hub.on_cards, InView(finger.now, unknown=(card,))))
            finger.settle()
        elif key.startswith("~"):
            finger.tap(next(found for found, each in finger.buttons().items() if key[1:] in "".join(each.texts)))
        else:
            finger.tap(key if key.startswith("switch:") else key.replace("_", " "))
    return finger


def double_tap(finger, key, pause=0.15):
    """A button or @city, and the same spot again."""
    point = finger.city_point(key[1:]) if key.startswith("@") else finger.button(key).center
    finger.touch(*point)
    finger.touch(point[0] + 4, point[1] - 3, after=pause)


def since(finger):
    """A function that gives the entries made from now on."""
    before = len(finger.client.referee.entries)
    return lambda: [format_entry(entry) for entry in finger.client.referee.entries[before:]]


def screen(finger):
    return " | ".join(finger.texts())


def await_text(finger, text):
    """For what arrives from another thread."""
    deadline = time.monotonic() + 60
    while text not in screen(finger):
        assert time.monotonic() < deadline, screen(finger)
        finger.wait(0.02)


def await_overlay(finger):
    while tr("Working…") in screen(finger):
        finger.wait(0.02)


def state_of(user):
    return user.client.referee.state


def his_phone(hub):
    """The table on the Bio-Terrorist's phone, which is connected at the first call."""
    client = next((client for client in hub.clients if client.viewer == TERRORIST), None)
    return (client or hub.connect(TERRORIST)).private_table
