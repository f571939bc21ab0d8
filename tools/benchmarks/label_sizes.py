"""Measure how well each size of code is read, in the scenes of the reader's benchmark and from the same distances."""

import argparse
from unittest.mock import patch

import cv2
import numpy as np

from tools.cameras import scenes
from vision.reader import Reader, to_gray

# These two conditions put the camera as far away as a 30 mm code allows, so they are reported apart.
FAR = ("small", "tiny")


def share_read(reader, condition, seeds):
    """Return the share of the cards that were read, and the number of wrong cards."""
    shown = read = wrong = 0
    for seed in seeds:
        scene = scenes.render(condition, seed)
        cards = {seen.card for seen in reader.read(to_gray(scene.frame))} - {None}
        shown += len(scene.shown)
        read += len(cards & set(scene.shown))
        wrong += len(cards - set(scene.shown))
    return read / shown, wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=float, nargs="+", default=[30, 24, 20, 16], metavar="MM")
    parser.add_argument("--scenes", type=int, default=20, help="for each condition (%(default)s)")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    reader, seeds = Reader(), range(5000, 5000 + args.scenes)
    for size in args.sizes:
        centre = scenes.CODE_CENTRE + (size - scenes.STICKER_MM) / 2
        with patch.multiple(scenes, STICKER_MM=size, CODE_CENTRE=centre):
            rows = {condition: share_read(reader, condition, seeds) for condition in scenes.STANDARD}
        near = np.mean([share for condition, (share, _) in rows.items() if condition not in FAR])
        print(f"{size:g} mm: {near:.0%} without the far scenes, {sum(wrong for _, wrong in rows.values())} wrong")
        print("   ", ", ".join(f"{condition} {share:.0%}" for condition, (share, _) in rows.items()), flush=True)


if __name__ == "__main__":
    main()
