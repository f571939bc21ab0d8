"""Measure how cards without labels are read, on simulated views of them and on one thread."""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import cv2
import numpy as np

from tools.benchmarks.vision import busy_table, positive, report_target, timed
from tools.cameras import card_scenes, drawn_cards, scenes
from tools.cameras.card_scenes import EASY, FURTHER, HARD, NOTHING_TO_READ
from tools.cameras.clips import Clip
from vision.codes import CARDS, are_copies
from vision.learned.deck import Deck
from vision.learned.lesson import Refused
from vision.learned.recognizer import Recognizer
from vision.learned.search import find_cards
from vision.learned.stills import read_still
from vision.learned.store import Store
from vision.learned.teaching import lesson_from_picture
from vision.reader import Reader, to_gray
from vision.watcher import Watcher

PARTS = ("read", "live", "memory", "wrong")
UNLEARNED = 8
WATCH_ONE_VIEW = """
import sys, pathlib, cv2
from vision.learned.store import Store
from vision.watcher import Watcher
cv2.setNumThreads(1)
watcher = Watcher(*(Store(pathlib.Path(folder)) for folder in sys.argv[2:]))
watcher.see(cv2.imread(sys.argv[1]), 0)
status = open("/proc/self/status").read()
print(*(status.partition(name)[2].split()[0] for name in ("VmRSS:", "VmHWM:")))
"""


class Edition:
    """Flat pictures of a game's cards and board, and what is learned from one view of each card but a few."""

    def __init__(self, scans, seed):
        self.rng = np.random.default_rng(seed)
        if scans:
            self.pictures = {path.stem: cv2.imread(str(path)) for path in sorted(scans.iterdir())}
            self.board = self.pictures.pop("background-board")
        else:
            cards = [card.id for card in CARDS if card.id.rpartition("-")[2] not in "234567"][: 110 + UNLEARNED]
            self.pictures, self.board = {card: drawn_cards.face(card) for card in cards}, drawn_cards.board()
        self.store = Store()
        deck, self.taught = Deck(self.store), self.rng.permutation(list(self.pictures))[UNLEARNED:].tolist()
        for card in self.taught:
            try:
                lesson_from_picture(deck.recognizer(), self.view([card], "learn")).teach(self.store, card)
            except Refused as refusal:
                print(f"{card} was not learned: {refusal} {refusal.other}")
        self.recognizer = deck.recognizer()
        self.recognizer.prepare()
        print(f"{len(self.store.cards)} of {len(self.taught)} cards were learned.", flush=True)

    def view(self, cards, condition):
        return card_scenes.view([self.pictures[card] for card in cards], condition, self.rng, self.board)

    def pick(self, cards, condition):
        return self.rng.choice(sorted(cards), card_scenes.cards_in(condition), replace=False).tolist()


def wrong_ones(read, shown):
    return [card for card in read if card and not any(are_copies(card, each) for each in shown)]


def bench_read(edition, args):
    """A card whose learning view was refused counts as missed."""
    reader, rows, never_taught = Reader(), defaultdict(Counter), edition.pictures.keys() - edition.taught
    qr_ms = []
    for condition in (*EASY, *HARD, *NOTHING_TO_READ, *FURTHER):
        row = rows[condition]
        for _ in range(args.scenes):
            shown = edition.pick(never_taught if condition == "unlearned" else edition.taught, condition)
            frame = edition.view(shown, condition)
            seen, ms = timed(read_still, reader, edition.recognizer, frame, to_gray(frame))
            read = [each.card for each in seen if each.card]
            wrong = len(wrong_ones(read, shown))
            row.update(shown=len(shown), read=len(read) - wrong, wrong=wrong, ms=ms)
        for hard in scenes.STANDARD:
            qr_ms.append(timed(reader.read, to_gray(scenes.render(hard, args.seed + len(rows)).frame))[1])
        share = "" if condition in NOTHING_TO_READ else f"{row['read'] / row['shown']:.1%}"
        print(f"{condition:12}{share:>8}{row['ms'] / args.scenes:8.1f} ms", flush=True)

    def total(key, conditions):
        return sum(rows[condition][key] for condition in conditions)

    easy, hard = (total("read", each) / total("shown", each) for each in (EASY, HARD))
    usual = (*EASY, *HARD, *NOTHING_TO_READ)
    ms, wrong = total("ms", usual) / len(usual) / args.scenes, total("wrong", rows)
    ratio = ms / np.mean(qr_ms)
    return [
        report_target(", ".join(EASY), f"{easy:.1%}", "97%", easy >= 0.97),
        report_target(", ".join(HARD), f"{hard:.1%}", "85%", hard >= 0.85),
        report_target("wrong cards in these views", wrong, 0, not wrong),
        report_target("one view", f"{ratio:.2f} times, {ms:.1f} ms to a QR read's {np.mean(qr_ms):.1f}", 2, ratio <= 2),
    ]


def watch(watcher, clip, cards, seed):
    """Return the cards that came to rest in a clip, and the CPU time of a frame. The first frame is not counted."""
    showings, times = {}, []
    for index, frame in enumerate(busy_table(clip, np.random.default_rng(seed), cards)):
        view, ms = timed(watcher.see, frame, index / clip.fps)
        times.append(ms)
        showings.update((card.showing, card.id) for card in (view.cards if view else ()))
    return list(showings.values()), np.mean(times[1:])


def bench_live(edition, args):
    cards = edition.rng.choice(sorted(edition.store.cards), 10, replace=False).tolist() * 2
    size = scenes.card_face(edition.rng, dict(scenes.deck())[cards[0]]).shape[1::-1]
    upright = {card: card_scenes.upright(edition.pictures[card]) for card in cards}
    faces = {card: cv2.resize(picture, size, interpolation=cv2.INTER_AREA) for card, picture in upright.items()}
    _, labels_ms = watch(Watcher(), Clip(args.seed), cards, args.seed)
    _, ready_ms = watch(Watcher(Store()), Clip(args.seed), cards, args.seed)
    _, mixed_ms = watch(Watcher(edition.store), Clip(args.seed), cards, args.seed)
    counted, ms = watch(Watcher(edition.store), Clip(args.seed, faces=faces), cards, args.seed)
    print(f"Labels take {ready_ms / labels_ms:.2f} times as long while the app is ready to learn,", end=" ")
    print(f"and {mixed_ms / labels_ms:.2f} times once it has learned other cards.")
    ratio = ms / labels_ms
    return [
        report_target("live clip", f"{ratio:.2f} times, {ms:.2f} ms a frame to {labels_ms:.2f}", 1.5, ratio <= 1.5),
        report_target("cards counted in it", len(counted), f"the {len(cards)} shown, in order", counted == cards),
    ]


def bench_memory(edition, args):
    """The learned pictures are used again under other names, until every card has one."""
    with tempfile.TemporaryDirectory() as folder:
        store, pictures = Store(Path(folder)), itertools.cycle(edition.store.pictures().values())
        for card, picture in zip(CARDS, pictures, strict=False):
            store.add(card.id, picture)
        cv2.imwrite(view := f"{folder}/view.png", edition.view(edition.taught[:1], "board"))
        empty, full = (
            np.array(subprocess.check_output([sys.executable, "-c", WATCH_ONE_VIEW, view, *learned]).split(), int)
            for learned in ((), (folder,))
        )
    held, peak = (full - empty) / 1024
    figure = f"{held:.0f} MB, and {peak:.0f} MB while the whole board is searched"
    return [report_target(f"memory for {len(CARDS)} cards", figure, "40 MB", peak <= 40)]


def bench_wrong(edition, args):
    """A card that was never learned is the likeliest to be misread, so many are left out, and others every round."""
    faces, wrong = edition.recognizer.faces, 0
    conditions = (*EASY, *HARD, *FURTHER, "empty", "bare-board")
    for number, condition in zip(range(args.views), itertools.cycle(conditions)):
        if number % (4 * len(conditions)) == 0:
            kept = edition.rng.permutation(list(faces))[: edition.rng.choice([5, 20, 50, len(faces)])]
            recognizer = Recognizer({card: faces[card] for card in kept.tolist()})
        shown = edition.pick(edition.pictures, condition)
        frame = edition.view(shown, condition)
        if misread := wrong_ones([found.card for found in find_cards(recognizer, frame).cards], shown):
            print(f"View {number}, {condition}, {len(kept)} learned: {shown} was read as {misread}.", flush=True)
            wrong += len(misread)
        if number % 500 == 499:
            print(f"{wrong} wrong in {number + 1} views", flush=True)
    return [report_target(f"wrong cards in {args.views} views", wrong, 0, not wrong)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part; may be repeated")
    parser.add_argument("--seed", type=positive, default=5000, help="the reader was tuned on seeds below 2000")
    parser.add_argument("--scenes", type=positive, default=60, help="views of each condition")
    parser.add_argument("--views", type=positive, default=10_000, help="views in which wrong cards are counted")
    parser.add_argument(
        "--scans", type=Path, help="a folder of CARD-ID.jpg and background-board.jpg, in place of our own drawn cards"
    )
    args = parser.parse_args()
    cv2.setNumThreads(1)
    edition = Edition(args.scans, args.seed)
    parts = dict(zip(PARTS, (bench_read, bench_live, bench_memory, bench_wrong), strict=True))
    results = [met for name in args.only or PARTS for met in parts[name](edition, args)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
