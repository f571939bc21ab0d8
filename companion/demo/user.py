"""A simulated user who needs no window: they pick from a client's scenes, and put cards under the camera."""

import time
from functools import partial
from itertools import count

from companion.demo import Unreachable
from companion.hub.client import Client
from companion.hub.hub import Hub
from companion.scene.board import Board
from companion.scene.parts import Person
from companion.scene.pieces import Button
from companion.scene.scenes import Game, Scene, walk
from companion.table.play.camera_gate import SECONDS_TO_DRAW, SECONDS_TO_SPEND
from vision.codes import Scan
from vision.in_view import Group, InView, LyingCard

UNHURRIED = 1.0
_FRAME = 0.2
_showings = count(-1, -1)
"""These count down, so that they never clash with a real camera's numbers, which count up."""


def keys_of(scene: Scene) -> dict[str, Button | Person]:
    """What can be tapped, by key."""
    parts = (each for each in walk(scene) if isinstance(each, Person) or (isinstance(each, Button) and each.enabled))
    return {each.key: each for each in parts if each.key}


def board_of(scene: Scene) -> Board | None:
    content = scene.content
    return content.main if isinstance(content, Game) and isinstance(content.main, Board) else None


class _Clock:
    """Users keep their own time, so that they are as unhurried on a fast machine as on a slow one."""

    now = 0.0

    def __call__(self) -> float:
        return self.now


class User:
    def __init__(self, hub: Hub, client: Client | None = None) -> None:
        self.hub, self.client = hub, client or hub.main
        self.taps = self.scans = 0
        self._clock = hub.clock = hub.clock if isinstance(hub.clock, _Clock) else _Clock()
        self._offered: tuple[Scene | None, set[str]] = None, set()

    @property
    def now(self) -> float:
        return self._clock.now

    @now.setter
    def now(self, seconds: float) -> None:
        self._clock.now = seconds

    def scene(self) -> Scene:
        return self.client.scene()

    def leave(self) -> None:
        self.hub.close()

    def step(self) -> None:
        """Let the app take its inputs once."""
        self.hub.pump()

    def settle(self) -> None:
        """Let the app take its inputs, and finish any slow job."""
        self.step()
        while self.client.busy:
            time.sleep(0.002)
            self.step()

    def pause(self, seconds: float) -> None:
        self.now += seconds

    def sees(self, key: str) -> bool:
        scene = self.scene()
        if self._offered[0] is not scene:
            self._offered = scene, set(keys_of(scene))
        return key in self._offered[1]

    def sees_map(self) -> bool:
        return board_of(self.scene()) is not None

    def tap(self, key: str) -> None:
        if not self.sees(key):
            raise Unreachable(f"there is no '{key}' button on the screen")
        self.taps += 1
        self.pause(UNHURRIED)
        self.client.pick(key)
        self.settle()

    def tap_city(self, city: str) -> None:
        if not self.sees_map():
            raise Unreachable("the map is not on the screen")
        self.taps += 1
        self.pause(UNHURRIED)
        self.client.tap_city(city)
        self.settle()

    def type(self, text: str) -> None:
        self.client.type(text)

    def show(self, *card_ids: str) -> None:
        """Put cards under the camera until they have counted, saying yes if asked, and take them away again."""
        self.scans += len(card_ids)
        numbers = [next(_showings) for _ in card_ids]
        for frame in range(round(SECONDS_TO_SPEND / _FRAME) + 2):
            cards = (LyingCard(card, n, n, frame * _FRAME) for card, n in zip(card_ids, numbers, strict=True))
            self.film(Group(tuple(cards)))
            proposal = self.client.cards.proposal
            if proposal and not proposal.needs:
                self.tap("card:yes")
            if frame * _FRAME > SECONDS_TO_DRAW and not self.client.cards.proposal:
                break
        self.film()

    def film(self, *groups: Group) -> None:
        """Give the hub one more picture from the camera."""
        self.pause(_FRAME)
        self.hub.post(partial(self.hub.on_cards, InView(self.now, groups)))
        self.settle()

    def beep(self, *card_ids: str) -> None:
        """Give the hub cards as a scanner does."""
        self.now += UNHURRIED
        self.scans += len(card_ids)
        self.hub.post(partial(self.hub.on_beep, Scan(card_ids)))
        self.settle()

    def press(self, button: str) -> None:
        """Press a button of the table unit."""
        self.now += UNHURRIED
        self.hub.post(partial(self.hub.on_press, button))
        self.settle()
