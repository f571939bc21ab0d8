"""Moving about in the game's history: a jump to any point, and the stages of a fix."""

from collections.abc import Iterator
from functools import partial

from companion.referee.fixing import Onward, Refit
from companion.referee.sight import ReplacedRun
from companion.rules import State
from companion.table.narration import Announcer
from companion.table.prompt import Choice, FixBanner, Prompt
from companion.table.recent_changes import cube_changes, differences
from companion.table.table import SharedTable
from companion.text import Declined, listing, title, tr, who


def _pieces(before: State, now: State) -> Iterator[str]:
    """The stations and pawns to move after a jump. A single undo omits these, since it names the step."""
    for city in (city for city in before.stations if city not in now.stations):
        yield tr("Take the station off {city}.", city=title(city))
    if moved := [
        seat for seat in now.roles if seat in now.pawns and before.pawns.get(seat) not in (None, now.pawns[seat])
    ]:
        yield tr("Pawns: {places}.", places=listing(f"{who(now, seat)} ({title(now.pawns[seat])})" for seat in moved))


def _arrive(table: SharedTable, before: State, said: str = "") -> None:
    """Reset the table after a move through the history, and say what to change on the board."""
    table.close()
    table.checking = None
    table.recent.start_over(before)
    table.announcer = Announcer(table.sight)
    table.notice = " ".join((said, *differences(before, table.state), *_pieces(before, table.state))).strip()


def jump(table: SharedTable, cursor: int | None) -> None:
    """Move the game to a point in its history, or to the end if `cursor` is None."""

    def go() -> None:
        before = table.state
        table.sight.jump(cursor)
        _arrive(table, before, tr("The game is now at this point. History keeps every step."))

    _check_may_move(table)
    if cursor is None:
        go()
    else:
        table.take_back(cursor, go)


def restore(table: SharedTable, run: ReplacedRun) -> None:
    def go() -> None:
        before = table.state
        table.sight.restore(run.stored)
        _arrive(table, before, tr("Those steps are back. History keeps the ones that they replace."))

    _check_may_move(table)
    table.take_back(run.stored.start, go)


def _check_may_move(table: SharedTable) -> None:
    table.sight.check_shared()
    if table.sight.fix:
        raise Declined(tr("Finish or cancel the fix first."))


def begin_fix(table: SharedTable, cursor: int) -> None:
    def begin() -> None:
        table.sight.fixer.begin(cursor)
        _arrive(table, table.sight.state)

    _check_may_move(table)
    table.take_back(cursor, begin)


def cancel_fix(table: SharedTable) -> None:
    table.sight.check_shared()
    table.sight.fixer.cancel()
    _arrive(table, table.sight.state, tr("The fix is cancelled; the game is as it was."))


def _ask_to_drop(table: SharedTable) -> None:
    drop = partial(_go_on, table, Onward.DROP_THE_REST)
    table.confirm(
        tr("Drop every later step?"), tr("History keeps them, and can restore them."), tr("Drop the rest"), drop
    )


def _fixed(before: State, now: State) -> str:
    if cube_changes(before, now):
        return tr("Fixed. Change the cubes that the map marks, and play on.")
    return tr("Fixed. Play on.")


def _go_on(table: SharedTable, how: Onward) -> None:
    table.sight.check_shared()
    fixer = table.sight.fixer

    def finish(refit: Refit) -> None:
        fixer.take(refit)
        if not table.sight.fix:
            _arrive(table, refit.unfixed, _fixed(refit.unfixed, table.state))
        elif misfit := fixer.misfit():
            _arrive(table, table.sight.state, misfit[1])

    table.compute(fixer.refitting(how), finish)


def banner(table: SharedTable) -> FixBanner | None:
    if not (fix := table.sight.fix):
        return None
    fixer = table.sight.fixer
    cancel = Choice("fix:cancel", tr("Cancel the fix"), partial(table.take_back, fix.start, partial(cancel_fix, table)))
    if misfit := fixer.misfit():
        leave_out = partial(_go_on, table, Onward.LEAVE_ONE_OUT)
        return FixBanner(
            tr("This no longer fits: “{step}”", step=misfit[0]),
            [
                cancel,
                Choice("fix:drop", tr("Drop the rest"), partial(_ask_to_drop, table)),
                Choice("fix:skip", tr("Leave it out"), leave_out, primary=True),
            ],
        )
    go_on, wrong = partial(_go_on, table, Onward.KEEP_ALL), fixer.summary(0) or tr("The end of the actions.")
    if fixer.is_untouched:
        never = Choice("fix:go-on", tr("It never happened"), go_on)
        return FixBanner(tr("Enter what happened instead of “{step}”", step=wrong), [cancel, never])
    finish = Choice("fix:go-on", tr("Finish the fix"), go_on, primary=True)
    return FixBanner(tr("Fixing “{step}”", step=wrong), [cancel, finish])


def point_onward(table: SharedTable, prompt: Prompt) -> None:
    """Say how a fix goes on. The board is at the present, so the changes of an earlier turn are no chores."""
    fixer = table.sight.fixer
    if fixer.misfit():
        prompt.detail = tr("Enter a step that is missing, or tap Leave it out.")
    elif not fixer.is_untouched:
        prompt.detail = tr("The later steps then come back. Or enter more: {step}.", step=prompt.headline)
        prompt.headline = tr("Tap Finish the fix")
        prompt.buttons = [button._replace(primary=False) for button in prompt.buttons]
