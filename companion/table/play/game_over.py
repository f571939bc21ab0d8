"""The last page of a game."""

from functools import partial

from companion.record.progress import Bookmark
from companion.rules import State
from companion.rules.model.seats import BT
from companion.table.prompt import Choice, Prompt, WholePage
from companion.table.table import Mode, Request
from companion.table.teams import scoring
from companion.text import VERDICTS, say, tr, who


def verdict(state: State) -> str:
    if state.teams and state.result == "win":
        return tr("The world is saved!")
    return tr("The game is lost") if state.result == "loss" else tr(VERDICTS[state.result or ""])


class GameOver(Mode):
    """Shows the result. While the bookmark's page is 1, it shows the final board instead."""

    def prompt(self) -> Prompt:
        state, table = self.state, self.table
        headline = verdict(state)
        if table.sight.bookmark.page:
            back = Choice("result", tr("Result"), partial(table.sight.mark, Bookmark()), primary=True)
            return Prompt(headline, say(state.ending), buttons=[back])
        more = []
        if state.terrorist:
            label = tr("Where was {player}?", player=who(state, BT)) if state.names.get(BT) else tr("The secret route")
            more = [Choice("reveal", label, partial(table.request, Request.REVEAL))]
        if state.teams and state.board and state.result == "win":
            is_counted = bool(scoring.standings(state))
            label = tr("Score sheet") if is_counted else tr("Count prestige")
            more = [Choice("score", label, partial(table.request, Request.SCORE), primary=not is_counted)]
        label = tr("See the board") if state.board else tr("Decks")
        board = Choice("board", label, partial(table.sight.mark, Bookmark(page=1)))
        replay = Choice("replay", tr("Replay"), partial(table.request, Request.REPLAY))
        is_next = not (state.terrorist or any(each.primary for each in more))
        again = Choice("again", tr("Play again"), partial(table.request, Request.SAME_AGAIN), primary=is_next)
        return Prompt(headline, page=WholePage("ending", choices=[board, replay, *more, again]))
