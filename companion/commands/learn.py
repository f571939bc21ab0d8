"""Learn your own cards from camera pictures named CARD-ID.jpg or .png, one card in each."""

import argparse
import sys
from pathlib import Path

SUFFIXES = (".jpg", ".jpeg", ".png", ".heic")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--replace", action="store_true", help="forget what was learned of these cards before")


def run(args: argparse.Namespace) -> int:
    from companion.record.journal import default_path
    from vision.codes import CARDS
    from vision.learned.deck import Deck
    from vision.learned.lesson import Refused
    from vision.learned.recognizer import Recognizer
    from vision.learned.store import Store
    from vision.learned.teaching import lesson_from_picture
    from vision.pictures import PictureError, load_color

    try:
        paths = sorted(path for path in args.folder.iterdir() if path.suffix.lower() in SUFFIXES)
    except OSError as error:
        print(f"Cannot read {args.folder}: {error.strerror}.", file=sys.stderr)
        return 2
    if not paths:
        print(f"{args.folder} has no pictures. Name each after its card, as in infection-paris.jpg.", file=sys.stderr)
        return 2

    store, ids = Store.beside(default_path()), {card.id for card in CARDS}
    deck, learned = Deck(store), 0
    # A picture that is about to be replaced must not stand in the way of a new one, as when two names were swapped.
    outdated = {path.stem.lower() for path in paths} if args.replace else set()
    for path in paths:
        if (card := path.stem.lower()) not in ids:
            print(f"{path}: {path.stem!r} is not a card's id, such as infection-paris.", file=sys.stderr)
            continue
        faces = {other: face for other, face in deck.recognizer().faces.items() if other not in outdated}
        try:
            lesson_from_picture(Recognizer(faces), load_color(path)).teach(store, card, replace=args.replace)
        except PictureError as error:
            print(f"{path}: {error}", file=sys.stderr)
        except Refused as refusal:
            print(f"{path}: {refusal}" + (f" That is {refusal.other}." if refusal.other else ""), file=sys.stderr)
        except OSError as error:
            print(f"Cannot keep the learned cards: {error.strerror}.", file=sys.stderr)
            return 2
        else:
            learned += 1
            outdated.discard(card)
    print(f"Learned {learned} of {len(paths)} pictures. Cards known: {len(store.cards)}.")
    return 0 if learned == len(paths) else 1
