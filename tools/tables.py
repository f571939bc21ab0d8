"""A game at a table, made from record lines, for tests of what touches and scans do."""

from companion.record import format_entry, parse_entry
from companion.record.journal import Journal
from companion.referee.referee import Referee
from companion.table.public import PublicTable

NINE = ("paris", "lima", "tokyo", "cairo", "miami", "delhi", "osaka", "essen", "sydney")
SETUP = "\n".join(f"infect {city}" for city in NINE)
DEALT = f"{SETUP}\ndeal p1 chicago seoul airlift moscow\ndeal p2 london madrid milan lagos"


def referee_for(record, journal=None, dealt=(), seed="test"):
    first, *entries = (parse_entry(line) for line in record.replace(";", "\n").splitlines() if line.strip())
    referee = Referee.start(journal or Journal(None), [first], dealt, seed)
    for entry in entries:
        referee.enter([entry])
    return referee


def finished_game(journal, options, names, ending):
    """A cards-only game that ends as it is told to. The names go to the seats in order, the Bio-Terrorist's last."""
    referee = referee_for(f"game {options} track=cards", journal)
    named = (f"name {seat} {name}" for seat, name in zip(referee.state.people, names.split(), strict=False))
    for line in (*named, "position", f"ended {ending}"):
        referee.enter([parse_entry(line)])


def position(lines="", roles="scientist,researcher", game="", **options):
    """Ana is p1 and Ben is p2. Lines may be separated by semicolons."""
    return PublicTable(
        referee_for(f"game roles={roles} {game}; name p1 Ana; name p2 Ben; position; {lines}", **options)
    )


def choices(table):
    return {choice.key: choice for choice in table.prompt().choices() if choice.act}


def tap(table, *keys):
    for key in keys:
        table.do(choices(table)[key].act)


def last_move(table):
    return [format_entry(entry) for entry in table.sight.last.entries]
