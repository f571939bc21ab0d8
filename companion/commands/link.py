"""Print the link that makes a browser the table, while `companion serve` or a kiosk with no screen runs."""

import argparse
import sys
from urllib.parse import urlsplit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def _print_code(text: str) -> None:
    from qrcode.main import QRCode

    code = QRCode(border=2)
    code.add_data(text)
    # A terminal gets colors of our own, since a code must be dark on light.
    code.print_ascii(tty=sys.stdout.isatty())


def print_link(link: str) -> None:
    from kiosk import hotspot

    if network := hotspot.behind(urlsplit(link).hostname or ""):
        _print_code(network.join_text)
        print(f"First join the Wi-Fi {network.name}, whose password is {network.password}\n")
    _print_code(link)
    print(f"Open this link, or scan its code, to make a browser the table. It works once.\n{link}\n", flush=True)


def run(args: argparse.Namespace) -> int:
    from companion.hub.table_link import FILE
    from companion.record.journal import default_path
    from kiosk import health

    path = (health.DATA if health.installed() else default_path().parent) / FILE
    try:
        link = path.read_text(encoding="utf-8", errors="replace")
    except PermissionError:
        print("Run this with sudo.", file=sys.stderr)
        return 2
    except OSError:
        print("There is no link yet. `companion serve` makes one; with a window, use Menu, Phones.", file=sys.stderr)
        return 2
    print_link(link)
    return 0
