"""Measure the card reader beside stock zxing-cpp, on the same frames and on one thread."""

import argparse
import itertools
import json
import os
import sys
import time
from collections import Counter
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import cv2
import numpy as np
import zxingcpp

from tools.cameras import scenes
from tools.cameras.clips import Clip
from tools.cameras.forgeries import forgeries
from vision.codes import CARDS, card_for
from vision.pictures import load
from vision.reader import QR, Reader, to_gray
from vision.watcher import Watcher

PARTS = ("scenes", "live", "photos", "wrong")


def timed(function, *arguments):
    started = time.process_time()
    result = function(*arguments)
    return result, (time.process_time() - started) * 1000


def zxing_read(gray):
    return {code.text for code in zxingcpp.read_barcodes(gray, formats=QR)}


def report_target(what, figure, target, met):
    print(f"{'met   ' if met else 'MISSED'}  {what}: {figure} (target: {target})", flush=True)
    return met


def measure_condition(reader, condition, seeds):
    totals = Counter()
    for seed in seeds:
        scene = scenes.render(condition, seed)
        gray, shown = to_gray(scene.frame), set(scene.shown)
        theirs, their_ms = timed(zxing_read, gray)
        ours, our_ms = timed(reader.read, gray)
        cards = {seen.card for seen in ours} - {None}
        totals.update(shown=len(shown), ours=len(cards & shown), wrong=len(cards - shown), our_ms=our_ms)
        totals.update(theirs=len({card_for(text) for text in theirs} & shown), their_ms=their_ms)
    row = {who: totals[who] / totals["shown"] for who in ("ours", "theirs")}
    row |= {who: totals[who] / len(seeds) for who in ("our_ms", "their_ms")}
    print(
        f"{condition:12}{row['theirs']:10.1%}{row['ours']:8.1%}{row['their_ms']:10.1f}{row['our_ms']:9.1f}", flush=True
    )
    return row | {"wrong": totals["wrong"]}


def bench_scenes(args):
    reader, seeds = Reader(), range(args.seed, args.seed + args.scenes)
    print(f"{'':12}{'zxing-cpp':>10}{'ours':>8}{'zxing ms':>10}{'our ms':>9}")
    rows = {name: measure_condition(reader, name, seeds) for name in (*scenes.STANDARD, *scenes.FURTHER)}
    mean = {key: np.mean([rows[name][key] for name in scenes.STANDARD]) for key in rows["clean"]}
    misses, cost = (1 - mean["ours"]) / max(1 - mean["theirs"], 1e-9), mean["our_ms"] / mean["their_ms"]
    glare, fan, wrong = rows["glare"]["ours"], rows["fan7"]["ours"], sum(row["wrong"] for row in rows.values())
    recalls = f"{mean['ours']:.1%} read against {mean['theirs']:.1%}"
    return [
        report_target("misses", f"{misses:.2f} of zxing-cpp's, {recalls}", "0.25", misses <= 0.25),
        report_target("glare", f"{glare:.0%}", "70%", glare >= 0.7),
        report_target("fanned hand", f"{fan:.0%}", "85%", fan >= 0.85),
        report_target("wrong cards in these scenes", wrong, 0, not wrong),
        report_target(
            "one full read", f"{cost:.1f} times, {mean['our_ms']:.1f} ms to {mean['their_ms']:.1f}", 15, cost <= 15
        ),
    ]


def busy_table(clip, rng, cards):
    """Show a card every two seconds. It slides in, lies for 0.8 s and slides out."""
    for card in cards:
        spot = int(rng.integers(300, 980)), int(rng.integers(280, 480))
        outside = spot[0] + int(rng.integers(-200, 200)), 900
        yield from clip.hold({}, 0.6)
        yield from clip.slide(card, outside, spot, 0.3)
        yield from clip.hold({card: spot}, 0.8)
        yield from clip.slide(card, spot, outside, 0.3)


def bench_live(args):
    rng, clip, watcher = np.random.default_rng(args.seed), Clip(args.seed), Watcher()
    cards = [CARDS[index].id for index in rng.choice(len(CARDS), 10, replace=False)] * 2
    showings, ours, theirs = {}, [], []
    for index, frame in enumerate(busy_table(clip, rng, cards)):
        theirs.append(timed(zxing_read, to_gray(frame))[1])
        view, ms = timed(watcher.see, frame, index / clip.fps)
        ours.append(ms)
        showings.update((card.showing, card.id) for card in (view.cards if view else ()))
    counted = list(showings.values())
    ratio = sum(ours) / sum(theirs)
    figure = f"{ratio:.2f} times, {np.mean(ours):.2f} ms a frame to {np.mean(theirs):.2f}"
    return [
        report_target(f"live clip of {len(ours)} frames", figure, 1, ratio <= 1),
        report_target("cards counted in it", len(counted), f"the {len(cards)} shown, in order", counted == cards),
    ]


def bench_photos(args):
    paths = []
    if args.photos:
        paths = sorted(path for path in args.photos.rglob("*") if path.suffix.lower() in (".png", ".jpg", ".jpeg"))
    if not paths:
        print("No real photographs were measured. Name a folder of them with --photos or VISION_PHOTOS.")
        return []
    index = args.photos / "index.json"
    expected = json.loads(index.read_text(encoding="utf-8")) if index.exists() else None
    reader, totals = Reader(), Counter()
    for path in paths:
        gray = load(path)
        ours = reader.read(gray)
        for who, texts in (("ours", {seen.text for seen in ours}), ("theirs", zxing_read(gray))):
            if expected is not None:
                wanted = expected.get(path.relative_to(args.photos).as_posix(), [])
                texts = set(map(normalize_text, texts)) & set(map(normalize_text, wanted))
            if texts:
                totals[who] += 1
        totals["invented"] += len({seen.card for seen in (*ours, *reader.search(gray))} - {None})
    return [
        report_target(
            "photographs read", totals["ours"], f"zxing-cpp's {totals['theirs']}", totals["ours"] >= totals["theirs"]
        ),
        report_target(f"cards invented in {len(paths)} photographs", totals["invented"], 0, not totals["invented"]),
    ]


def normalize_text(text):
    return text.replace("\r\n", "\n").strip()


def bench_wrong(args):
    """A forgery that zxing-cpp decodes never reaches the matcher, so each is also given to the matcher alone."""
    reader, rng = Reader(), np.random.default_rng(args.seed)
    conditions = (*scenes.STANDARD, *scenes.FURTHER)
    shown = wrong = 0
    for seed, condition in ((seed, name) for seed in itertools.count(args.seed) for name in conditions):
        if shown >= args.forgeries:
            break
        scene = scenes.render(condition, seed, forgeries(rng, 9), crop=True)
        gray = to_gray(scene.frame)
        shown += len(scene.shown)
        wrong += len({seen.card for seen in (*reader.read(gray), *reader.search(gray, scene.quads))} - {None})
    tables = range(args.seed, args.seed + args.forgeries // 50)
    invented = sum(1 for seed in tables for seen in reader.read(scenes.render("empty", seed).frame) if seen.card)
    return [
        report_target(f"cards read from {shown} forged codes", wrong, 0, not wrong),
        report_target(f"cards invented on {len(tables)} empty tables", invented, 0, not invented),
    ]


def positive(text):
    if not text.isdigit() or not int(text):
        raise argparse.ArgumentTypeError(f"{text} is not a positive whole number")
    return int(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part; may be repeated")
    parser.add_argument("--seed", type=positive, default=5000, help="the first seed (the reader was tuned below 2000)")
    parser.add_argument("--scenes", type=positive, default=60, help="scenes of each condition")
    parser.add_argument("--forgeries", type=positive, default=10_000, help="foreign codes in the cards' format")
    parser.add_argument(
        "--photos",
        type=Path,
        default=os.environ.get("VISION_PHOTOS") or None,
        help="a folder of photographs without cards; an index.json there may map each path to its codes' texts",
    )
    args = parser.parse_args()
    cv2.setNumThreads(1)
    parts = dict(zip(PARTS, (bench_scenes, bench_live, bench_photos, bench_wrong), strict=True))
    results = [met for name in args.only or PARTS for met in parts[name](args)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
