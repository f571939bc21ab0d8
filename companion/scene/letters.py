"""What a reader takes for one letter, and which way letters run. Plain text needs none of Unicode's tables."""

import re

_LATIN, _GREEK, _CYRILLIC = (
    r"\0-\x7f\xa0-\u017f",
    r"\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce",
    r"\u0400-\u045f",
)
_PUNCTUATION = r"\u2013\u2014\u2018-\u201a\u201c-\u201e\u2026\u2212≈→"
_PLAIN = re.compile(f"[{_LATIN}{_GREEK}{_CYRILLIC}{_PUNCTUATION}]*")
_LEFTWARD = r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]"
_LEFTWARD_NAME = rf"{_LEFTWARD}(?:[\p{{M}}\p{{Cf}} '-]*{_LEFTWARD})*\p{{M}}*"


def is_plain(text: str) -> bool:
    """Kivy's own fonts have all of it, and it needs no shaping."""
    return text.isascii() or _PLAIN.fullmatch(text) is not None


def letters(text: str) -> list[str]:
    """A letter stays with its marks, and an emoji with its parts."""
    if is_plain(text):
        return list(text)
    import regex

    return regex.findall(r"\X", text)


def isolate_names(text: str) -> str:
    """A right-to-left name would otherwise pull the number or the name that follows it over to its left."""
    import regex

    return regex.sub(_LEFTWARD_NAME, "\N{RIGHT-TO-LEFT ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}", text)
