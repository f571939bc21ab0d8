"""Play a game twice from video of cards without labels: first teaching them by touch, and then only showing them.

Each shot is written as a video file and read back through the watcher, in step with the taps on the real screens.
"""

import argparse
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from companion.demo import BUNDLED
from companion.record import format_entry, replay
from companion.record.journal import Journal
from companion.screen.window import SMALLEST, open_window
from companion.table.play import card_meaning
from companion.table.table import ScannedCard
from tools.cameras import card_scenes, drawn_cards
from tools.cameras.card_scenes import HEIGHT, LENS, WIDTH, placed
from tools.cards_only import cards_only
from tools.soak import own_home
from tools.tables import referee_for
from vision.codes import CARDS, copies_of
from vision.learned.store import Store
from vision.watcher import Watcher

FPS = 12
IDS = {card.id for card in CARDS}
PILE = -110, 0
"""Infection cards stay here, in millimetres from the middle of the picture. Other cards are taken away again."""


class Film:
    """A table under a camera, in the light of one evening."""

    def __init__(self, user, pictures, seed, folder):
        self._user, self._pictures, self._path = user, pictures, str(folder / "shot.avi")
        self._rng = rng = np.random.default_rng(seed)
        self._watcher, self._frames = Watcher(user.hub.learned), 0
        tilt = cv2.Rodrigues(placed(0, 0, rng.uniform(0, 7))[:, 0] * np.radians(rng.uniform(0, 8)))[0]
        self._camera = LENS @ np.column_stack([tilt[:, :2], [0, 0, rng.uniform(340, 400)]])
        grain = rng.uniform((60, 80, 100), (110, 140, 180)) + rng.normal(0, 4, (120, 8, 1))
        self._table = self._lying = cv2.resize(grain.astype(np.uint8), (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)
        self._light = np.diag(rng.uniform(0.7, 1) * rng.uniform(0.85, 1.1, 3))
        self._noise = [rng.integers(0, 9, self._table.shape, np.uint8) for _ in range(3)]
        self._pile = []
        self.rest(2.5)

    def put_down(self, cards):
        """Slide cards in under a hand, side by side, and take the hand away."""
        on_pile = len(cards) == 1 and cards[0].startswith("infection")
        if cards[0] in self._pile or len(self._pile) > 6:
            self._pile, self._lying = [], self._table
            self.rest(0.6)
        places = [PILE] if on_pile else [(78 * (n % 3) - 5, 100 * (n // 3) - 50) for n in range(len(cards))]
        poses = [placed(*self._rng.normal(place, 2.5), self._rng.normal(0, 0.05)) for place in places]
        shots = []
        for away, hand in ((90, 0), (25, 0), (0, 0), (0, 60), (0, None)):
            shots.append(self._lying.copy())
            for card, pose in zip(cards, poses, strict=True):
                card_scenes.paint(shots[-1], self._picture(card), self._camera @ placed(0, away, 0) @ pose)
            if hand is not None:
                outline = cv2.ellipse2Poly((0, 110 + away + hand), (30, 85), 0, 0, 360, 10)[None].astype(float)
                skin = cv2.perspectiveTransform(outline, self._camera @ poses[-1]).astype(np.int32)
                cv2.fillPoly(shots[-1], list(skin), (125, 150, 200))
        self._play(map(self._developed, shots))
        self._under, self._lying = (shots[-1] if on_pile else self._lying), shots[-1]
        self._pile += cards if on_pile else []

    def take_away(self):
        self._lying = self._under
        self.rest(0.6)

    def rest(self, seconds):
        self._play([self._developed(self._lying)] * round(seconds * FPS))

    def _picture(self, card):
        return card_scenes.upright(self._pictures.get(copies_of(card)[0], drawn_cards.face(card)))

    def _developed(self, frame):
        return cv2.transform(cv2.GaussianBlur(frame, (5, 5), 0.9), self._light)

    def _play(self, frames):
        writer = cv2.VideoWriter(self._path, cv2.VideoWriter.fourcc(*"MJPG"), FPS, (WIDTH, HEIGHT))
        for number, frame in enumerate(frames, self._frames):
            writer.write(cv2.add(frame, self._noise[number % len(self._noise)]))
        writer.release()
        video, user = cv2.VideoCapture(self._path), self._user
        while (frame := video.read()[1]) is not None:
            self._frames += 1
            user.now += 1 / FPS
            if view := self._watcher.see(frame, self._frames / FPS):
                user.hub.post(partial(user.hub.on_cards, view))
                user.settle()


def filmed_finger(hub, tally):
    from companion.demo.finger import Finger

    class Filmed(Finger):
        camera = None
        teaches = False

        def tap(self, key):
            self._naming(key.removeprefix("pick:"), partial(super().tap, key))

        def tap_city(self, city):
            self._naming(city, partial(super().tap_city, city))

        def _naming(self, word, tap):
            """Put a drawn card down before tapping it."""
            awaited = card_meaning.awaited(self.client.table) if self.teaches else None
            ids = (f"{deck}-{word}{copy}" for deck in ("infection", "player") for copy in ("", "-1"))
            card = next((each for each in ids if each in IDS and awaited and awaited.takes(ScannedCard.of(each))), None)
            if not card:
                tap()
                return
            self.camera.put_down([card])
            self.camera.rest(0.7)
            tap()
            self.camera.take_away()
            self.named.add(card)

        def show(self, *cards):
            """A card that does not count is named another way, as a tap would name it."""
            table = self.client.table
            before = table.sight.last, table.draft, table.opened
            self.camera.put_down(cards)
            for _ in range(9):
                self.camera.rest(0.5)
                if (table.sight.last, table.draft, table.opened) != before or table.offer:
                    tally["counted"] += len(cards)
                    break
            else:
                proposal = self.client.cards.proposal
                if proposal and set(proposal.candidates) & set(cards):
                    self.tap(f"card:{cards[0]}")
                    tally["chosen among candidates"] += 1
                elif proposal and {card.id for card in proposal.cards} == set(cards):
                    self.tap("card:yes")
                    tally["confirmed"] += len(cards)
                else:
                    self.beep(*cards)
                    tally["missed" if set(cards) <= hub.learned.cards else "not learned"] += len(cards)
            self.camera.take_away()

    return Filmed(hub)


def play(entries, store, pictures, seed, folder, teaches):
    from companion.demo.cards_only import CardsPlayer, as_entered
    from companion.hub.hub import Hub

    start = 1 + sum(entry.verb == "name" for entry in entries)
    journal, tally = Journal(None), Counter()
    hub = Hub(journal, referee_for("\n".join(map(format_entry, entries[:start])), journal), learned=store)
    hub.change(animations=False)
    finger = filmed_finger(hub, tally)
    finger.camera, finger.teaches, finger.named = Film(finger, pictures, seed, folder), teaches, set()
    try:
        # The player raises an error as soon as the game differs from the record.
        CardsPlayer(finger, scanning=not teaches).go_on(as_entered(entries)[start:])
    finally:
        finger.leave()
    if teaches:
        return f"{len(store.cards)} of the {len(finger.named)} cards that were put down and tapped were learned"
    return (
        "; ".join(f"{what}: {count}" for what, count in tally.items()) if tally["counted"] else sys.exit("None read.")
    )


def soak(folder, seed, scans):
    open_window(SMALLEST, offscreen=True, unthrottled=True)
    cv2.setNumThreads(1)
    pictures = {path.stem: cv2.imread(str(path)) for path in scans.iterdir()} if scans else {}
    full = list(replay(BUNDLED.read_text(encoding="utf-8")).entries)
    for name, entries in (("Cards only", cards_only(full)), ("Full game", full)):
        store = Store(folder / name)
        print(f"{name}, teaching: {play(entries, store, pictures, seed, folder, teaches=True)}.", flush=True)
        print(f"{name}, reading: {play(entries, store, pictures, seed + 1, folder, teaches=False)}.", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    parser.add_argument("--scans", type=Path, help="a folder of CARD-ID.jpg, in place of our own drawn cards")
    with own_home() as home:
        soak(home, **vars(parser.parse_args()))
