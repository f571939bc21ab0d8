"""Print the link that makes a browser the table, while `companion serve` or a kiosk with no screen runs."""

import argparse
import html
import sys
from urllib.parse import urlsplit

from kiosk import health, hotspot

NEEDS_SUDO = "Run this with sudo."
NO_NETWORK = "The Pi is on no network. Plug in a cable, or set up its Wi-Fi, or install with --hotspot."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--html", action="store_true", help="print it as a web page, to save as a file")


def stored() -> str:
    from companion.hub.table_link import FILE
    from companion.record.journal import default_path

    path = (health.DATA if health.installed() else default_path().parent) / FILE
    return path.read_text(encoding="utf-8", errors="replace").strip()


def _steps(link: str) -> list[tuple[str, str]]:
    """Return what to do, each with the text of its QR code."""
    steps = [("Open this link, or scan its code, to make a browser the table. It works once.", link)]
    if network := hotspot.behind(urlsplit(link).hostname or ""):
        steps.insert(
            0, (f"First join the Wi-Fi {network.name}, whose password is {network.password}", network.join_text)
        )
    return steps


def print_link(link: str) -> None:
    from qrcode.main import QRCode

    for sentence, text in _steps(link):
        code = QRCode(border=2)
        code.add_data(text)
        # A terminal gets colors of our own, since a code must be dark on light.
        code.print_ascii(tty=sys.stdout.isatty())
        print(f"{sentence}\n{link}\n" if text == link else f"{sentence}\n", flush=True)


def _print_page(link: str) -> None:
    from qrcode.image.svg import SvgPathFillImage
    from qrcode.main import make

    print('<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>Pandemic companion</title>')
    print('<body style="font-family: sans-serif"><h1>Pandemic companion</h1>')
    print("<p>Leave this page open. If you took the card out of the Pi, put it back and switch the Pi on.</p>")
    for sentence, text in _steps(link):
        picture = make(text, image_factory=SvgPathFillImage, box_size=15).to_string(encoding="unicode")
        print(f"<p>{html.escape(sentence)}</p>\n{picture}")
    print(f'<p><a href="{html.escape(link)}">{html.escape(link)}</a></p>')


def _refuse(reason: str) -> int:
    print(reason, file=sys.stderr)
    return 2


def run(args: argparse.Namespace) -> int:
    from companion.web.address import own_addresses

    if health.installed() and not health.screenless():
        return _refuse("This kiosk has a screen, which shows its links under Menu, Phones.")
    try:
        link = stored()
    except PermissionError:
        return _refuse(NEEDS_SUDO)
    except OSError:
        if health.installed():
            return _refuse("The kiosk has made no link yet. To see why, run: sudo companion doctor")
        return _refuse("There is no link yet. `companion serve` makes one; with a window, use Menu, Phones.")
    address, advice = urlsplit(link), ""
    if health.installed():
        if health.hotspot_is_wanted() and hotspot.ADDRESS not in own_addresses():
            # A browser is known at one address only, so it should come in by the one that will last.
            link = address._replace(netloc=f"{hotspot.ADDRESS}:{address.port}").geturl()
            advice = "The hotspot is not on yet. It starts with the Pi, which then leaves your Wi-Fi: sudo reboot"
        elif address.hostname == "localhost":
            return _refuse(NO_NETWORK)
        elif not health.running():
            advice = "The link works once the kiosk runs, which it does not now. Run: sudo companion doctor"
    if args.html:
        _print_page(link)
    else:
        print_link(link)
        if advice:
            print(advice, file=sys.stderr)
    return 0
