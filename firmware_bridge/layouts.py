"""Undo the garbling of a scanner that types with another keyboard layout than the computer's."""

from itertools import permutations

# These are the keys that a card's code can come from: the digits' row without Shift and with it, then the letters'
# rows, and the two keys that hold M. The layouts are US, British, German, Spanish and French.
_KEYS = (
    "1234567890" "!@#$%^&*()" "QWERTYUIOP" "ASDFGHJKL" "ZXCVBN" "M:",
    "1234567890" '!"£$%^&*()' "QWERTYUIOP" "ASDFGHJKL" "ZXCVBN" "M:",
    "1234567890" '!"§$%&/()=' "QWERTZUIOP" "ASDFGHJKL" "YXCVBN" "MÖ",
    "1234567890" '!"·$%&/()=' "QWERTYUIOP" "ASDFGHJKL" "ZXCVBN" "MÑ",
    "&É\"'(-È_ÇÀ" "1234567890" "AZERTYUIOP" "QSDFGHJKL" "WXCVBN" "?M",
)  # fmt: skip
_TABLES = [str.maketrans(computer, scanner) for computer, scanner in permutations(_KEYS, 2)]


def readings(typed: str) -> list[str]:
    """Return in capitals what was typed, and then all that a scanner with another layout could have meant by it."""
    text = typed.upper()
    return [text, *(text.translate(table) for table in _TABLES)]
