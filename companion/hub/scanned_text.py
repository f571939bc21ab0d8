"""The card that a scanner's text stands for."""

from vision.codes import Scan, card_for


def scan_of(text: str) -> Scan:
    card = card_for(text.upper())
    return Scan((card,)) if card else Scan(foreign=(text,))


def typed_scan(text: str) -> Scan:
    """A scanner that types may be set to another keyboard layout."""
    from firmware_bridge.layouts import readings

    return scan_of(next(filter(card_for, readings(text)), text))
