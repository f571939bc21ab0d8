"""Whole games through the screens, with random glimpses and double taps added: the record must stay the same."""

import argparse
import random
import sys
from collections import Counter

from companion.record import format_record
from companion.record.journal import Journal
from companion.screen.window import SMALLEST, open_window
from tools.soak import own_home
from tools.soak.games import any_options, whole_game

DOUBLE_TAPS, GLIMPSES = 0.4, 0.15
"""The share of the inputs that each follows."""


def clumsy_finger(hub, chance, tally):
    from companion.demo.finger import UNHURRIED, Finger

    class Clumsy(Finger):
        def touch(self, x, y, after=UNHURRIED):
            repeats = any(each.button.repeats for each in self.buttons().values() if each.collide_point(x, y))
            super().touch(x, y, after)
            if chance.random() < DOUBLE_TAPS:
                # A second tap on Treat or on a key is meant, unless it is too quick for a finger.
                longest = 0.07 if repeats else 0.45
                super().touch(x + chance.uniform(-9, 9), y + chance.uniform(-9, 9), chance.uniform(0.02, longest))
                tally["double taps"] += 1

    return Clumsy(hub)


def glimpse(camera, state, chance, tally):
    """Cards that would mean something now: a hand, the next draws, the discards."""
    from tools.cameras.tabletop import HEIGHT, WIDTH, fan
    from vision.codes import CARDS

    hand = [f"player-{card}" for card in state.hands.get(state.turn, ())]
    likely = [*hand, *(f"infection-{card}" for card in state.infection_discard)]
    cards = [card.id for card in CARDS]
    card = (
        chance.choice([each for each in likely if each in cards] or cards)
        if chance.random() < 0.6
        else chance.choice(cards)
    )
    x, y = chance.uniform(0, WIDTH - 200), chance.uniform(0, HEIGHT - 270)
    kind = chance.choice(("glimpses", "cards carried across", "hands waved"))
    if kind == "glimpses":
        camera.film(chance.uniform(0.1, 0.7), [(card, x, y)])
    else:
        shown = [card] if kind == "cards carried across" else [each for each in hand if each in cards] or [card]
        camera.film(chance.uniform(0.6, 2), lambda t: fan(shown, WIDTH - (WIDTH + 100 * len(shown) + 100) * t, y))
    camera.film(0.5)
    tally[kind] += 1


def record_of(entries, chance=None, tally=None):
    from companion.demo.finger import Finger
    from companion.demo.player import Player
    from companion.hub.hub import Hub
    from tools.cameras.tabletop import Tabletop

    hub = Hub(Journal(None), None)
    hub.change(animations=False)
    finger = clumsy_finger(hub, chance, tally) if chance else Finger(hub)
    camera = Tabletop(finger) if chance else None

    def between_inputs():
        if camera and hub.main.table and chance.random() < GLIMPSES:
            glimpse(camera, hub.main.table.state, chance, tally)

    try:
        Player(finger, on_step=between_inputs).play(entries)
        return format_record(hub.library.referee.entries), len(hub.library.referee.moves), hub.library.referee.replaced
    finally:
        finger.leave()


def soak(games, seed, entries):
    open_window(SMALLEST, offscreen=True, unthrottled=True)
    tally = Counter()
    for number in range(seed, seed + games):
        game = whole_game(any_options(number), number, 0.1)[:entries]
        if record_of(game, random.Random(number), tally) != record_of(game):
            sys.exit(f"The accidents changed game {number}.")
        tally.update(games=1, entries=len(game))
    print("No record changed.", "; ".join(f"{what}: {count}" for what, count in sorted(tally.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=20)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    parser.add_argument("entries", type=int, nargs="?", help="play only so many of each game")
    with own_home():
        soak(**vars(parser.parse_args()))
