"""A restore merges a game with the copy that is here, and keeps the steps and remarks of both."""

import pytest

from companion.record import parse_entry
from companion.record.journal import Journal
from companion.record.settings import Settings
from companion.referee import archive
from companion.referee.lock import Lock
from companion.referee.my_box import MyBox
from companion.referee.referee import Referee
from companion.table.public import PublicTable
from tools.tables import referee_for, tap
from tools.touching import GAME, HUNT

TEAMS = "game roles=medic,scientist,pilot,archivist with=team; position"
SEARCH = parse_entry("took-back search")


def playing(record):
    journal = Journal(None)
    return journal, PublicTable(referee_for(record, journal))


def backup(journal):
    return archive.pack(journal.recent(-1), {}, Settings(), {})


def restore(journal, *backups):
    said = [archive.restore(archive.unpack(data), journal, MyBox(journal)) for data in backups]
    (game,) = journal.recent(-1)
    return Referee(journal, game), said[-1]


def take_back_a_search(table):
    table.tap_city("bogota")
    table.undo()
    tap(table, "confirm")


def ends_of_replaced_steps(referee):
    return [run.seen[-1].state.pawns["p1"] for run in PublicTable(referee).sight.replaying_replaced()()]


@pytest.mark.parametrize("change", [take_back_a_search, lambda table: table.note(parse_entry("name p1 Zoe"))])
def test_an_older_backup_changes_nothing(change):
    journal, table = playing(f"{HUNT}; name p1 Ana; p1 drive miami")
    older = backup(journal)
    change(table)
    before = journal.recent(-1)
    assert restore(journal, older)[1] == "Restored 0 games. 1 was here already."
    assert journal.recent(-1) == before


@pytest.mark.parametrize("order", [1, -1], ids=["older first", "newer first"])
def test_an_older_and_a_newer_backup_give_one_game_with_every_step_and_remark(order):
    journal, table = playing(f"{HUNT}; p1 drive miami")
    older = backup(journal)
    take_back_a_search(table)
    table.note(parse_entry("name p1 Zoe"))
    table.tap_city("mexico-city")
    Lock(Referee.resume(journal, 1)).choose_pin("1234")
    backups = [older, backup(journal)][::order]
    referee, said = restore(Journal(None), *backups, *backups)
    assert (referee.state.pawns["p1"], referee.state.names["p1"]) == ("mexico-city", "Zoe")
    assert (referee.entries.count(SEARCH), ends_of_replaced_steps(referee)) == (1, ["bogota"])
    assert "1 was here already" in said
    Lock(referee).check_pin("1234")


def test_steps_that_went_another_way_become_replaced_steps_and_both_keep_their_remarks():
    journal, table = playing(f"{HUNT}; p1 drive miami")
    elsewhere = Journal(None, journal.image())
    take_back_a_search(table)
    table.tap_city("mexico-city")
    other = Referee.resume(elsewhere, 1)
    other.enter([parse_entry("p1 drive washington")])
    other.remark(parse_entry("pin-reset bt"))
    referee, said = restore(journal, backup(elsewhere))
    assert (said, referee.state.pawns["p1"]) == ("Added what was missing to 1 game.", "mexico-city")
    assert ends_of_replaced_steps(referee) == ["washington", "bogota"]
    assert [entry.verb for move in referee.moves for entry in move.remarks] == ["took-back", "pin-reset"]


@pytest.mark.parametrize("order", [1, -1], ids=["older first", "newer first"])
def test_a_restore_is_no_way_back_to_an_earlier_goal(order):
    journal, table = playing(TEAMS)
    table.note(parse_entry("goal t1 goal-1"))
    older = backup(journal)
    table.note(parse_entry("goal t1 goal-5"))
    referee, _ = restore(Journal(None), *[older, backup(journal)][::order])
    assert referee.state.teams.goals == {"t1": "goal-5"}
    assert referee.entries.count(parse_entry("goal-changed t1")) == 1


def test_replaced_steps_are_no_way_back_to_an_earlier_goal_or_name():
    journal, table = playing(f"{TEAMS}; p1 drive miami; goal t1 goal-1; name p1 Ana")
    table.sight.jump(2)
    table.tap_city("chicago")
    table.note(parse_entry("goal t1 goal-5"))
    table.note(parse_entry("name p1 Zoe"))
    (run,) = table.sight.replaying_replaced()()
    table.sight.restore(run.stored)
    assert (table.state.pawns["p1"], table.state.names["p1"]) == ("miami", "Zoe")
    assert Referee.resume(journal, 1).state.teams.goals == {"t1": "goal-5"}


def test_another_game_with_the_same_steps_is_added():
    journal, _ = playing(GAME)
    other = Journal(None)
    referee_for(GAME, other, seed="another")
    assert archive.restore(archive.unpack(backup(other)), journal, MyBox(journal)) == "Restored 1 game."
    assert len(journal.listings()) == 2
