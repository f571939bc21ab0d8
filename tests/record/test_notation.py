import subprocess
from pathlib import Path

import pytest

from companion.record import NotARecord, format_entry, format_record, parse_entry, replay
from companion.record.notation import MAX_BYTES, MAX_ENTRIES, decode, entry_lines, read_text
from companion.rules import Entry
from tests.scenario import cases

START = "pandemic-record 1\ngame roles=medic,scientist\nposition\n"
RECORD = f"{START}name p1 Zoë\nset pawn p1 bogota\np1 drive sao-paulo\n"
GAMES = dict(cases(Path(__file__).parents[1] / "rules" / "scenarios" / "games.txt"))


@pytest.mark.parametrize(
    "line",
    [
        "P1 DRIVE SAO-PAULO",
        "p1 drive São-Paulo",
        "p1 drive Sa\u0303o-Paulo",
        " \tp1  drive\t\u00a0sao-paulo ",
        "p1 drive sao-paulo # to treat",
        "p1 drive sao-paulo#to treat",
    ],
)
def test_case_accents_spacing_and_comments_are_ignored(line):
    assert parse_entry(line) == Entry("drive", ("sao-paulo",), "p1")


def test_options_come_in_any_order_and_spacing():
    assert parse_entry("game roles = medic, pilot epidemics=5") == parse_entry("game epidemics=5 roles=medic,pilot")


@pytest.mark.parametrize("name", ["Zoë van Dijk", "007", "null", "a=b, c: d", "No. #1", "back\\#slash", "李明", "p2"])
def test_a_name_stays_as_typed(name):
    assert replay(START + format_entry(Entry("name", ("p1", name)))).state.names == {"p1": name}


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n", "\n\n# a comment\n \t\n"])
def test_line_ends_and_blank_lines_are_ignored(end):
    assert replay(RECORD.replace("\n", end)) == replay(RECORD)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_read(tmp_path, encoding):
    (file := tmp_path / "game.txt").write_bytes(RECORD.encode(encoding))
    state = replay(read_text(file)).state
    assert (state.names["p1"], state.pawns["p1"]) == ("Zoë", "sao-paulo")


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (f"{START}name p1 Иван\n".encode("cp1251"), 4),
        (RECORD.replace("\n", "\r\n").encode("cp1252"), 4),
        (f"{START}\nname p1 李明\n".replace("\n", "\r").encode("gbk"), 5),
        (f"{START}name p1 José\n".encode() + b"# caf\xe9\n", 5),
        (START.encode("utf-8-sig") + b"\xe9\n", 4),
        (RECORD.encode("utf-16")[:-3], 6),
    ],
)
def test_any_other_encoding_is_refused_with_its_line(data, line):
    with pytest.raises(NotARecord, match=f"Line {line} .* save it as UTF-8"):
        decode(data)


def test_a_bom_is_ignored_in_text_that_someone_else_decoded():
    assert replay(f"\ufeff{RECORD}") == replay(RECORD)


@pytest.mark.parametrize("title", GAMES)
def test_a_whole_game_survives_being_written_and_read(title):
    lines = [line for line in GAMES[title].splitlines() if line and not line.startswith(("=>", "#"))]
    entries = [*map(parse_entry, lines)]
    assert replay(format_record(entries)).entries == entries


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("p1 drive chicgo", "chicago"),
        ("p1 drvie chicago", "drive"),
        ("p1 treat blu", "blue"),
        ("p1 event airlfit p1 lima", "event airlift"),
        ("set cube lima red 1", "set cubes"),
        ("set pawn p1 st.petersburg", "st-petersburg"),
    ],
)
def test_a_typo_gets_a_suggestion(line, meant):
    assert replay(START + line).refused[1].endswith(f"Did you mean '{meant}'?")


@pytest.mark.parametrize("line", ["p1", "p1 event", "set", "=", "p1 drive =", "name p1", "x" * 3000])
def test_a_line_that_cannot_be_parsed_is_refused(line):
    assert replay(START + line).refused[0] == 4


def test_a_control_character_is_named_and_not_repeated():
    assert replay(f"{START}\x1b[32mp1 end").refused == (4, "The line holds the control character U+001B.")


def test_a_refusal_counts_every_line_and_keeps_the_state_before_it():
    played = replay(f"# notes\r\n\r\n{START}p1 drive miami\np1 drive paris\np1 drive atlanta\n")
    assert (played.refused[0], played.state.pawns["p1"], len(played.entries)) == (7, "miami", 3)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("# notes\n", "empty"),
        ("position\n", "does not start with"),
        ("pandemic-record 1 position", "does not start with"),
        ("pandemic-record 2", "format 2"),
        ("pandemic-record 1.1 zipped", "format 1.1"),
    ],
)
def test_a_text_without_the_header_is_no_record(text, reason):
    with pytest.raises(NotARecord, match=reason):
        replay(text)


def test_a_huge_file_is_not_read(tmp_path):
    (file := tmp_path / "game.txt").write_bytes(RECORD.encode() + b"\n" * MAX_BYTES)
    with pytest.raises(NotARecord, match="larger"):
        read_text(file)


def test_a_record_with_every_habit_at_once_reads_like_a_clean_one():
    typed = RECORD.upper().replace("ZOË", "Zoë").replace(" ", "\u00a0").replace("\n", " \r\n\t\r\n")
    assert replay(decode(f"# Friday\r\n\r\n{typed}".encode("utf-16"))) == replay(RECORD)


@pytest.mark.parametrize("line", ["x\n", "name p1 a\n"])
def test_a_record_may_have_so_many_entries_and_no_more(line):
    assert len(entry_lines("pandemic-record 1\n" + f"{line}# a comment\n\n" * MAX_ENTRIES)) == MAX_ENTRIES
    with pytest.raises(NotARecord, match="limit is 20000 entries"):
        replay("pandemic-record 1\n" + line * (MAX_ENTRIES + 1))


@pytest.mark.parametrize(("filler", "lines_each"), [("\r", 1), ("\n", 1), (" ", 0), ("#\n", 1), ("\r\n", 1)])
def test_the_largest_file_of_nothing_is_read_to_its_end(filler, lines_each):
    times = (MAX_BYTES - 100) // len(filler)
    assert replay(decode(f"{START}{filler * times}oops".encode())).refused[0] == 4 + lines_each * times


def test_an_endless_file_is_refused():
    with pytest.raises(NotARecord, match="larger"):
        read_text(Path("/dev/zero"))


def test_a_record_may_come_slowly_through_a_pipe():
    with subprocess.Popen(["sh", "-c", 'sleep 0.2; printf %s "$0"', RECORD], stdout=subprocess.PIPE) as writer:
        assert read_text(Path(f"/dev/fd/{writer.stdout.fileno()}")) == RECORD
