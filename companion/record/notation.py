"""Entries to text and back. Whether the words make sense is for the rules to say."""

import json
import re
import unicodedata
from collections.abc import Iterable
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
    """Only Unicode is read. Nothing in a file tells one older code page from another."""
    if len(data) > MAX_BYTES:
        raise NotARecord(tr("The file is larger than any record: the limit is {n} MB.", n=MAX_BYTES // 1_000_000))
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(error.object[: error.end].decode(encoding, "replace").splitlines())
        said = tr("Line {line} is not UTF-8 text. Open the file in an editor and save it as UTF-8.", line=line)
        raise NotARecord(said) from error


def entry_lines(text: str) -> list[tuple[int, str]]:
    """The lines after the header that hold entries, each with its line number."""
    numbered = enumerate(text.removeprefix("\N{BYTE ORDER MARK}").splitlines(), 1)
    lines = [(number, words) for number, line in numbered if (words := _COMMENT.sub("", line).strip())]
    if not lines:
        raise NotARecord(tr("The file is empty."))
    _check_header(lines.pop(0)[1])
    if len(lines) > MAX_ENTRIES:
        raise NotARecord(tr("The record is longer than any game: the limit is {limit} entries.", limit=MAX_ENTRIES))
    return lines


def _check_header(line: str) -> None:
    match _fold(line[:MAX_LINE]).split():
        case [magic, version] if magic == MAGIC and version == str(VERSION):
            return
        case [magic, version, *_] if magic == MAGIC and _VERSION.fullmatch(version) and version != str(VERSION):
            said = tr(
                "This record is in format {its}, and this release reads format {ours}.", its=version, ours=VERSION
            )
        case _:
            header = f"{MAGIC} {VERSION}"
            said = tr("This is not a game record: it does not start with '{header}'.", header=header)
    raise NotARecord(said)


def _fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter)
    ).casefold()


def parse_entry(line: str) -> Entry:
    if len(line) > MAX_LINE:
        raise Unreadable("line-too-long", Message("The line is longer than {limit} characters.", limit=MAX_LINE))
    typed = _COMMENT.sub("", line).split()
    # A refusal quotes words, and a terminal would obey these.
    if control := _CONTROL.search("".join(typed)):
        code = f"U+{ord(control[0]):04X}"
        raise Unreadable("control-character", Message("The line holds the control character {code}.", code=code))
    # A name is the rest of its line, as it was typed.
    start = [_fold(word) for word in typed[:3]]
    lead = 2 if start[:1] == ["name"] else 3 if start[::2] == ["card", "name"] else 0
    if 0 < lead < len(typed):
        name = " ".join(typed[lead:]).replace("\\#", "#")
        return Entry(start[0], (*start[1:lead], unicodedata.normalize("NFC", name)))
    words = re.sub(r" ?([=,:]) ?", r"\1", _fold(" ".join(typed))).split()
    seat = words.pop(0) if words and _SEAT.fullmatch(words[0]) and " ".join(words[:2]) not in VERBS else ""
    if not words:
        raise Unreadable("empty-line", Message("The line says nothing to do."))
    length = next((n for n in (3, 2) if " ".join(words[:n]) in VERBS), 1 + (words[0] in _TWO_WORD_VERBS))
    verb, rest = " ".join(words[:length]), words[length:]
    options = (word.partition("=")[::2] for word in rest if "=" in word)
    return Entry(verb, tuple(word for word in rest if "=" not in word), seat, tuple(sorted(options)))


def format_entry(entry: Entry) -> str:
    words = (entry.seat, entry.verb, *entry.args, *(f"{key}={value}" for key, value in entry.options))
    return " ".join(filter(None, words)).replace("#", "\\#")


def format_record(entries: Iterable[Entry]) -> str:
    return "".join(f"{line}\n" for line in (f"{MAGIC} {VERSION}", *map(format_entry, entries)))
