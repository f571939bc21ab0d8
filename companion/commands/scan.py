"""Read the cards in JPEG, PNG or HEIC pictures, as the camera would."""

import argparse
import json
import sys
import time
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("images", nargs="+", metavar="IMAGE")
    parser.add_argument("--json", action="store_true", help="print one JSON object a picture")


def run(args: argparse.Namespace) -> int:
    from companion.record.journal import default_path
    from vision.learned.store import Store
    from vision.order import arrange
    from vision.photo import PhotoReader
    from vision.pictures import PictureError

    reader = PhotoReader(Store.beside(default_path()))
    status = 0
    for name in args.images:
        try:
            image = reader.load(Path(name))
        except PictureError as error:
            status = 2
            print(f"{name}: {error}", file=sys.stderr)
            if args.json:
                print(json.dumps({"file": name, "cards": [], "foreign": [], "ms": 0, "error": str(error)}))
            continue
        started = time.process_time()
        scan = arrange(reader.read(*image))
        ms = round((time.process_time() - started) * 1000, 2)
        # Free this picture's memory before the next one is loaded.
        del image
        if args.json:
            found = {"cards": scan.cards, "foreign": scan.foreign, "ordered": scan.ordered}
            print(json.dumps({"file": name, **found, "ms": ms}))
        else:
            cards = " ".join(scan.cards) or "no cards"
            others = "".join(f"; not a card: {text!r}" for text in scan.foreign)
            print(f"{name}: {cards}{'' if scan.ordered else ' (in no clear order)'}{others}")
    return status
