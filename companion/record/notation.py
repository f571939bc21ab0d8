"""Convert entries to text and back. The rules decide whether an entry's words make sense."""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from companion.rules import Entry, Unreadable
from companion.rules.model.message import Message
from companion.rules.play.verb import VERBS
from companion.text import tr

VERSION = 1
MAGIC = "pandemic-record"
MAX_BYTES = 2_000_000
MAX_ENTRIES = 20_000
MAX_LINE = 2_000

_TWO_WORD_VERBS = ("bt", "event", "set")
_SEAT = re.compile(r"p\d+|cdc")
_VERSION = re.compile(r"[0-9][0-9.]{0,9}")
_COMMENT = re.compile(r"(?<!\\)#.*")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class NotARecord(Exception):
    """The file or text cannot be read as a record at all."""


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise NotARecord(tr("The file cannot be read: {reason}.", reason=error.strerror)) from error
    return decode(data)


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32. Older code pages are refused, since a file does not say which one it uses."""
    if len(data) > MAX_BYTES:
        raise NotARecord(tr("The file is larger than any record: the limit is {n} MB.", n=MAX_BYTES // 1_000_000))
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(error.object[: error.end].decode(encoding, "replace").splitlines())
        reason = tr("Line {line} is not UTF-8 text. Open the file in an editor and save it as UTF-8.", line=line)
        raise NotARecord(reason) from error


def entry_lines(text: str) -> list[tuple[int, str]]:
    """Return the lines after the header that hold entries, each with its line number."""
    numbered = enumerate(text.removeprefix("\N{BYTE ORDER MARK}").splitlines(), 1)
    lines = [(number, words) for number, line in numbered if (words := _COMMENT.sub("", line).strip())]
    if not lines:
        raise NotARecord(tr("The file is empty."))
    _check_header(lines.pop(0)[1])
    if len(lines) > MAX_ENTRIES:
        raise NotARecord(tr("The record is longer than any game: the limit is {limit} entries.", limit=MAX_ENTRIES))
    return lines


def _check_header(line: str) -> None:
    match _normalize(line[:MAX_LINE]).split():
        case [magic, version] if magic == MAGIC and version == str(VERSION):
            return
        case [magic, version, *_] if magic == MAGIC and _VERSION.fullmatch(version) and version != str(VERSION):
            reason = tr(
                "This record is in format {its}, and this release reads format {ours}.", its=version, ours=VERSION
            )
        case _:
            header = f"{MAGIC} {VERSION}"
            reason = tr("This is not a game record: it does not start with '{header}'.", header=header)
    raise NotARecord(reason)


def _normalize(text: str) -> str:
    """Return the text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter)
    ).casefold()


@lru_cache(maxsize=512)
def parse_entry(line: str) -> Entry:
    if len(line) > MAX_LINE:
        raise Unreadable("line-too-long", Message("The line is longer than {limit} characters.", limit=MAX_LINE))
    typed = _COMMENT.sub("", line).split()
    # A refusal quotes the line's words, and a terminal would act on any control characters in them.
    if control := _CONTROL.search("".join(typed)):
        code = f"U+{ord(control[0]):04X}"
        raise Unreadable("control-character", Message("The line holds the control character {code}.", code=code))
    return _parse_name(typed) or _parse_words(typed)


def _parse_name(typed: list[str]) -> Entry | None:
    """Parse a line that ends in a name or a text, which keeps its case and accents. Return None for any other."""
    match [_normalize(word) for word in typed[:4]]:
        case ["name", seat, _, *_]:
            start = ["name", seat]
        case ["card", card, "name" | "text" as field, _]:
            start = ["card", card, field]
        case _:
            return None
    name = " ".join(typed[len(start) :]).replace("\\#", "#")
    return Entry(start[0], (*start[1:], unicodedata.normalize("NFC", name)))


def _parse_words(typed: list[str]) -> Entry:
    words = re.sub(r" ?([=,:]) ?", r"\1", _normalize(" ".join(typed))).split()
    seat = ""
    # Some verbs start with a word that is also a seat.
    if words and _SEAT.fullmatch(words[0]) and " ".join(words[:2]) not in VERBS:
        seat = words.pop(0)
    if not words:
        raise Unreadable("empty-line", Message("The line names no action."))
    length = _words_in_verb(words)
    verb, rest = " ".join(words[:length]), words[length:]
    options = (word.partition("=")[::2] for word in rest if "=" in word)
    return Entry(verb, tuple(word for word in rest if "=" not in word), seat, tuple(sorted(options)))


def _words_in_verb(words: list[str]) -> int:
    for length in (3, 2):
        if " ".join(words[:length]) in VERBS:
            return length
    # A misspelled second word stays in the verb, so that the refusal can suggest the right one.
    return 2 if words[0] in _TWO_WORD_VERBS else 1


def format_entry(entry: Entry) -> str:
    words = (entry.seat, entry.verb, *entry.args, *(f"{key}={value}" for key, value in entry.options))
    return " ".join(filter(None, words)).replace("#", "\\#")


def format_record(entries: Iterable[Entry]) -> str:
    return "".join(f"{line}\n" for line in (f"{MAGIC} {VERSION}", *map(format_entry, entries)))
