"""Undo, Redo and replaced steps look the same whatever the Bio-Terrorist has chosen or corrected."""

import random

import pytest

from companion.record import format_entry, parse_entry
from companion.record.journal import Journal
from companion.referee import transfer
from companion.referee.referee import Referee
from companion.table.public import PublicTable
from companion.table.review import history
from companion.table.terrorist.private import PrivateTable
from tools.tables import choices, referee_for, tap
from tools.touching import HUNT


class Evening:
    def __init__(self, lines=""):
        self.journal = Journal(None)
        self.referee = referee_for(f"{HUNT}; set cubes atlanta blue 3; {lines}", self.journal)
        self.table, self.his = PublicTable(self.referee), PrivateTable(self.referee)

    def play(self, line):
        entry = parse_entry(line)
        table = self.his if "bt" in line and line != "set turn bt" else self.table
        table.do(lambda: table.enter(entry))

    def do(self, act, *values):
        self.table.do(lambda: act(self.table, *values))
        if "confirm" in choices(self.table):
            tap(self.table, "confirm")

    def lines(self):
        return [format_entry(entry) for entry in self.referee.entries[4:]]

    def seen(self):
        sight = self.table.sight
        return {
            "state": sight.state,
            "redo": sight.can_redo,
            "history": [(step.happenings, step.undone) for step in sight.history()],
            "button": sight.has_replaced_steps,
            "replaced": [[move.happenings for move in run.seen] for run in sight.replaying_replaced()()],
            "export": list(transfer.records(self.journal.recent(1)).values()),
        }


def test_an_undo_past_his_correction_keeps_it_once_and_leaves_redo():
    evening = Evening("p1 treat blue; set pawn bt delhi; p1 end")
    for step in (evening.table.undo, evening.table.undo, evening.table.redo, evening.table.redo):
        step()
    assert evening.lines() == ["set pawn bt delhi", "p1 treat blue", "p1 end"]


def test_his_correction_outlives_the_undo_of_a_discard():
    evening = Evening(
        "set hand p1 atlanta; set hand p2 lima tokyo paris essen milan osaka miami;"
        "p1 give atlanta to=p2; p2 discard lima; set pawn bt delhi"
    )
    evening.table.undo()
    evening.play("p2 discard tokyo")
    assert (evening.referee.state.bt.city, evening.lines()[-1]) == ("delhi", "p2 discard tokyo")


@pytest.mark.parametrize("go_back", [PublicTable.undo, lambda table: history.jump(table, 4)], ids=["undo", "jump"])
def test_redo_everything_keeps_his_newest_correction(go_back):
    evening = Evening("p1 treat blue; set pawn bt delhi")
    go_back(evening.table)
    evening.play("set pawn bt tokyo")
    evening.do(history.jump, None)
    assert (evening.referee.state.bt.city, evening.lines()[-1]) == ("tokyo", "p1 treat blue")


@pytest.mark.parametrize("then", ["", "set cubes paris blue 1"])
def test_replaced_steps_do_not_show_whether_he_repeated_his_turn(then):
    def seen(city):
        evening = Evening(f"set turn bt; bt drive baghdad; bt end; {then}")
        evening.do(history.jump, 5)
        for line in filter(None, (f"bt drive {city}", "bt end", then, "set cubes lima yellow 1")):
            evening.play(line)
        views = [evening.seen()]
        for run in evening.table.sight.replaying_replaced()():
            evening.do(history.restore, run)
            views.append(evening.seen())
        return views

    assert seen("baghdad") == seen("riyadh")
    assert len(seen("baghdad")) == (2 if then else 1)


def test_replaced_steps_that_his_correction_contradicts_can_still_be_restored():
    evening = Evening("p1 treat blue; set turn bt; bt drive baghdad; bt end; set cubes paris blue 1")
    evening.do(history.jump, 5)
    evening.play("p1 end")
    evening.do(history.jump, 4)
    evening.play("set pawn bt tokyo")
    (run,) = evening.table.sight.replaying_replaced()()
    evening.do(history.restore, run)
    assert evening.lines()[-3:] == ["bt drive baghdad", "bt end", "set cubes paris blue 1"]


def _step(evening, kind, number, secret):
    """The table does the same in every evening. `secret` chooses for him, or is None if he corrects nothing."""
    table, state = evening.table, evening.table.state
    if kind == "play":
        evening.play(f"set cubes {('paris', 'essen')[number % 2]} blue {number % 3 + 1}")
    elif kind == "his turn" and state.turn != "bt":
        evening.play("set turn bt")
        city = secret.choice(("baghdad", "riyadh")) if secret else "baghdad"
        for line in (f"bt drive {city}", "bt drive cairo", "bt end", "set turn p1"):
            evening.play(line)
    elif kind == "undo" and len(table.sight.moves) > 3 and not table.sight.undo_needs_consent:
        table.undo()
    elif kind == "redo":
        table.redo()
    elif kind == "jump":
        steps = [step for step in table.sight.history()[3:] if not step.secret]
        step = steps[number % len(steps)] if steps else None
        if step:
            evening.do(history.jump, step.after if step.undone else step.before)
    elif kind == "restore" and (runs := table.sight.replaying_replaced()()):
        evening.do(history.restore, runs[number % len(runs)])
    elif kind == "correct" and secret:
        evening.play("set pawn bt cairo")
    elif kind == "correct and undo" and secret:
        evening.play("set pawn bt cairo")
        evening.his.undo()


@pytest.mark.parametrize("seed", range(20))
def test_two_evenings_that_differ_only_in_secret_look_the_same_at_every_step(seed):
    chance, secret = random.Random(seed), random.Random(-seed)
    plain, other = Evening(), Evening()
    kinds = ["play", "play", "his turn", "undo", "undo", "redo", "jump", "restore", "correct", "correct and undo"]
    for _ in range(30):
        kind, number = chance.choice(kinds), chance.randrange(60)
        _step(plain, kind, number, None)
        _step(other, kind, number, secret)
        assert plain.seen() == other.seen(), kind
    again = Referee.resume(other.journal, 1)
    assert (again.moves, again.replaced) == (other.referee.moves, other.referee.replaced)
