"""A scanner presses the keys of its own layout, and the computer reads them by another. xkbcommon knows both."""

import ctypes.util
from functools import cache
from itertools import product

import pytest

from companion.hub.hub import Hub
from companion.record.journal import Journal
from tools.programs import need
from vision.codes import CARDS, text_of

LAYOUTS = ("us", "gb", "de", "es", "fr")
MAIN_KEYS = range(10, 62)


@cache
def keys_of(layout):
    """Return the character of each key, by its code and whether Shift is held."""
    xkb = ctypes.CDLL(ctypes.util.find_library("xkbcommon"))
    xkb.xkb_context_new.restype = xkb.xkb_keymap_new_from_names.restype = ctypes.c_void_p
    names = (ctypes.c_char_p * 5)(b"evdev", b"pc105", layout.encode(), b"", b"")
    keymap = ctypes.c_void_p(xkb.xkb_keymap_new_from_names(ctypes.c_void_p(xkb.xkb_context_new(0)), names, 0))
    keys, symbols = {}, ctypes.POINTER(ctypes.c_uint32)()
    for code, shift in product(MAIN_KEYS, (0, 1)):
        if xkb.xkb_keymap_key_get_syms_by_level(keymap, code, 0, shift, ctypes.byref(symbols)):
            keys[code, shift] = chr(xkb.xkb_keysym_to_utf32(symbols[0]))
    return keys


@pytest.mark.parametrize(("scanner", "computer"), list(product(LAYOUTS, LAYOUTS)))
def test_every_card_is_read_whatever_the_two_layouts(scanner, computer):
    need("xkbcommon")
    hub, scans = Hub(Journal(None), None), []
    hub.on_beep = scans.append
    key_for = {character: key for key, character in keys_of(scanner).items()}
    for card in CARDS:
        hub.typed("".join(keys_of(computer)[key_for[character]] for character in text_of(card.id)) + "\n")
    hub.typed("Lazy 42\n")
    hub.pump()
    assert [scan.cards for scan in scans[:-1]] == [(card.id,) for card in CARDS]
    assert scans[-1].foreign == ("Lazy 42",)
