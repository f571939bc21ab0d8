"""Feeds damaged input and pure noise to the parsers: python -m tools.soak.fuzz [--seconds N] [--seed N]

A trial names what became of its input. It fails on any exception but the documented refusal, and when noise becomes a
card or a press.
"""

import argparse
import io
import json
import random
import re
import sys
import tempfile
import time
import traceback
from collections import Counter
from functools import cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from PIL import Image

from companion.record import NotARecord, format_entry, parse_entry, replay
from companion.record.notation import decode
from companion.referee import report
from companion.rules import Refusal, apply, legal, new_game
from firmware_bridge import KeyboardScanner
from firmware_bridge.link import BUTTONS, Link
from firmware_bridge.scanner import SerialScanner
from firmware_bridge.table_unit import wire
from vision.codes import CARDS, card_for, text_of
from vision.pictures import PictureError, load
from vision.qr.patterns import picture
from vision.reader import Reader

FROZEN = Path(__file__).parents[2] / "tests" / "record" / "format-1"
ENCODINGS = ("utf-8", "utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
ODD_WORDS = (
    "0",
    "1",
    "3",
    "9",
    "999",
    "-1",
    "1e3",
    "٣",
    "²",
    "=",
    ",",
    ":",
    "#",
    "\\#",
    "{0}",
    "%s",
    "bt",
    "cdc",
    "p6",
)


def noise(rng, longest):
    alphabet = rng.choice([range(256), range(32, 127), b"PC0123456789ABCDEFXYZ\r\n", b"<>* 0123456789abcdef\n"])
    return bytes(rng.choices(alphabet, k=rng.randrange(longest)))


def damaged(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at, length = rng.randrange(len(data) + 1), rng.choice([1, 1, 2, 9, 60])
        piece = data[at : at + length]
        flipped = bytes(byte ^ 1 << rng.randrange(8) for byte in piece[:1]) + piece[1:]
        data[at : at + length] = rng.choice([b"", flipped, piece * 2, piece[::-1], noise(rng, 9) + piece])
    return bytes(data)


def in_pieces(rng, data):
    while data:
        size = rng.choice([1, 2, 7, 64, 4096])
        yield data[:size]
        data = data[size:]


@cache
def records():
    return [path.read_text(encoding="utf-8") for path in sorted(FROZEN.glob("*.txt"))]


@cache
def moments():
    """Every state of the sample records, with the line that came next."""
    found = []
    for entries in (replay(text).entries for text in records()):
        found += zip(accumulate(entries, apply, initial=new_game()), map(format_entry, entries), strict=False)
    return found


@cache
def lines_by_verb():
    found = {}
    for _, line in moments():
        found.setdefault(parse_entry(line).verb, []).append(line)
    return list(found.values())


def record(rng):
    lines = rng.choice(records()).splitlines(keepends=True)[: rng.choice([10, 40, 200])]
    data = "".join(lines).encode(rng.choice(ENCODINGS))
    data = rng.choice([damaged(rng, data)] * 4 + [noise(rng, 3000), lines[0].encode() + noise(rng, 3000)])
    in_public = rng.random() < 0.5
    try:
        played = replay(decode(data), in_public=in_public)
    except NotARecord:
        return "not a record"
    json.dumps(report.as_json(played, in_public=in_public))
    report.as_text(played.state)
    return "line refused" if played.refused else "legal"


def entry(rng):
    """Fuzz one entry. It puts real words in the wrong places, which gets past the notation to the rules."""
    state, line = rng.choice(moments())
    words = re.split("([ =,:])", rng.choice([line, rng.choice(rng.choice(lines_by_verb()))]))
    for _ in range(rng.choice([0, 1, 1, 2])):
        at = rng.randrange(len(words)) // 2 * 2
        other = rng.choice(re.split("[ =,:]", rng.choice(rng.choice(lines_by_verb()))))
        words[at] = rng.choice([other, other, rng.choice(ODD_WORDS), "", f"{words[at]} {words[at]}"])
    try:
        parsed = parse_entry("".join(words))
        after = apply(state, parsed)
    except Refusal as refusal:
        return type(refusal).__name__.lower()
    assert parse_entry(format_entry(parsed)) == parsed
    legal(after)
    report.as_text(after)
    return "legal"


def code(rng):
    """A card's text, as a serial scanner and a keyboard scanner bring it."""
    card = rng.choice(CARDS).id
    whole = text_of(card).encode() + rng.choice([b"\r", b"\r\n", b"\t", b""])
    data = rng.choice([whole, damaged(rng, whole), damaged(rng, whole), noise(rng, 300)])
    serial, keyboard = SerialScanner(), KeyboardScanner()
    scans = [text for piece in in_pieces(rng, data) for text in serial.feed(piece, 0)] + serial.feed(b"", 9)
    typed = keyboard.feed(data.decode("latin-1"), 0) + keyboard.feed("", 9)
    read = [found for text in (*scans, *typed) if (found := card_for(text.upper()))]
    assert read == [card, card] or data != whole
    # A keyboard has no keys for what cannot be printed.
    printable = "".join(filter(str.isprintable, data.decode("latin-1"))).upper()
    assert all(found == card and text_of(card) in printable for found in read), (data, read)
    return "its card" if read else "no card"


def frames(rng):
    sent, presses = [], []
    link = Link(sent.append, presses.append)
    link.receive(wire.frame("hello", wire.VERSION, wire.NO_LINK), 0)
    name = wire.Reader().feed(sent[0])[0][2]
    button = rng.choice(BUTTONS)
    press = wire.frame("press", name, 1, button)
    # This frame has a valid checksum, but belongs to no link.
    senseless = wire.frame(*rng.choices(["hello", "press", "ack", "", *BUTTONS, *ODD_WORDS], k=rng.randrange(6)))
    data = rng.choice([damaged(rng, press), damaged(rng, press * 2), noise(rng, 500), senseless])
    for piece in in_pieces(rng, data):
        link.receive(piece, 0)
    whole = press.strip() in data
    assert presses == ([button] if whole else []), data
    link.receive(press, 0)
    assert presses == [button], data
    return "its press" if whole else "no press"


@cache
def reader():
    return Reader()


def image(rng):
    """A label's file with damaged bytes, or with chance modules between its finder patterns."""
    card = rng.choice(CARDS).id
    modules = np.array(picture(text_of(card), 1).convert("L"))
    scrambled = rng.random() < 0.5
    if scrambled:
        chance = np.random.default_rng(rng.getrandbits(32)).integers(2, size=modules.shape) * 255
        for rows, columns in (np.s_[12:17, 4:25], np.s_[4:25, 12:17], np.s_[12:25, 12:25]):
            modules[rows, columns] = chance[rows, columns]
    file = io.BytesIO()
    Image.fromarray(modules.repeat(4, 0).repeat(4, 1)).save(file, rng.choice(["PNG", "JPEG"]))
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "label")).write_bytes(file.getvalue() if scrambled else damaged(rng, file.getvalue()))
        try:
            pixels = load(path)
        except PictureError:
            return "not a picture"
    read = {seen.card for seen in reader().read(pixels)} - {None}
    assert read <= (set() if scrambled else {card}), read
    return "its card" if read else "no card"


TRIALS = (record, entry, code, frames, image)


def attempt(trial, seed):
    try:
        return trial(random.Random(seed))
    except Exception as error:
        error.add_note(f"Again: tools.soak.fuzz.attempt({trial.__name__}, {seed})")
        raise


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30, help="for each parser (%(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="of the first trial (%(default)s)")
    args = parser.parse_args()
    failed = False
    for trial in TRIALS:
        outcomes, end = Counter(), time.monotonic() + args.seconds
        while time.monotonic() < end:
            try:
                outcomes[attempt(trial, args.seed + outcomes.total())] += 1
            except Exception:
                outcomes["FAILED"] += 1
                failed = True
                if outcomes["FAILED"] <= 5:
                    traceback.print_exc(limit=-3)
        counts = ", ".join(f"{number:,} {outcome}" for outcome, number in outcomes.most_common())
        print(f"{trial.__name__}: {outcomes.total():,} trials, {outcomes['FAILED']} failed ({counts})", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
