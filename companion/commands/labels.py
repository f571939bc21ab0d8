"""Print the QR labels that let the camera read your cards."""

import argparse
import difflib
import sys
from dataclasses import replace
from pathlib import Path

from vision.codes import BOXES, CARDS, Card
from vision.sheets import PAPERS, SLIPS, SMALL_SLIPS, STICKERS, LabelSheet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pdf", type=Path, metavar="FILE", help="write a page of instructions and the sheets")
    parser.add_argument("--png", type=Path, metavar="DIR", help="write each card's code as DIR/ID.png")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, help="for cut-out slips (default: a4)")
    parser.add_argument("--stickers", type=str.lower, choices=STICKERS, help="a sticker sheet in place of slips")
    parser.add_argument("--starter", action="store_true", help="only the infection cards and epidemics: one sheet")
    parser.add_argument("--size", choices=("small", "large"), help="24 or 30 mm codes (default: large; starter: small)")
    parser.add_argument("--language", choices=("en", "de", "fr", "es"), help="default: the app's")
    parser.add_argument("--box", action="append", choices=BOXES, default=[], help="only this box; may be repeated")
    parser.add_argument(
        "--card", action="append", default=[], metavar="ID", help="only this card, e.g. player-paris; may be repeated"
    )
    parser.add_argument("--skip", type=int, default=0, metavar="N", help="leave out N places on a partly used sheet")


def run(args: argparse.Namespace) -> int:
    from companion.table.app.labels import label_pdf
    from companion.text import speaking
    from vision.labels import write_pngs

    try:
        if not args.pdf and not args.png:
            raise ValueError("Say what to write: --pdf FILE or --png DIR.")
        cards, sheet = _cards(args), _sheet(args)
        count = "1 label" if len(cards) == 1 else f"{len(cards)} labels"
        if args.pdf:
            with speaking(args.language or _language_of_the_app()):
                args.pdf.write_bytes(label_pdf(cards, sheet, args.skip))
            print(f"Wrote {count} to {args.pdf}. Print at actual size; page 1 says where they go.")
        if args.png:
            write_pngs(args.png, cards, sheet.code)
            print(f"Wrote {count} to {args.png}.")
    except ValueError as error:
        print(error, file=sys.stderr)
        return 2
    except OSError as error:
        print(f"Cannot write {error.filename or 'the labels'}: {error.strerror}.", file=sys.stderr)
        return 2
    return 0


def _language_of_the_app() -> str:
    from companion.record.journal import default_path
    from companion.record.settings import SettingsFile

    return SettingsFile(default_path().with_name("settings.json")).now.language


def _cards(args: argparse.Namespace) -> list[Card]:
    from companion.table.app.labels import STARTER

    ids = [card.id for card in CARDS]
    for wanted in args.card:
        if wanted not in ids:
            near = [id_ for id_ in ids if wanted.lower() in id_][:4] or difflib.get_close_matches(wanted, ids)
            hint = f"Did you mean {' or '.join(near)}?" if near else "Ids look like player-paris or infection-paris."
            raise ValueError(f"There is no card {wanted!r}. {hint}")
    starter = list(STARTER) if args.starter else []
    named = [card for card in CARDS if card not in starter and (card.box in args.box or card.id in args.card)]
    return starter + named or list(CARDS)


def _sheet(args: argparse.Namespace) -> LabelSheet:
    small = args.size == "small" or (args.starter and not args.size)
    sheet = (SMALL_SLIPS if small else SLIPS)[args.paper or "a4"]
    if args.stickers:
        sheet = replace(STICKERS[args.stickers], code=sheet.code) if args.size else STICKERS[args.stickers]
    if args.paper not in (None, sheet.paper):
        raise ValueError(f"{args.stickers} comes on {sheet.paper} paper, not {args.paper}.")
    if not 0 <= args.skip < sheet.capacity:
        raise ValueError(f"This sheet has {sheet.capacity} places, so --skip takes 0 to {sheet.capacity - 1}.")
    return sheet
