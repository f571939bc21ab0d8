"""The last page of a game."""

from functools import partial

from companion.record.progress import Bookmark
from companion.table.prompt import Choice, Prompt, WholePage
from companion.table.table import Mode, Request
from companion.table.teams import scoring
from companion.text import VERDICTS, count, listing, say, tr, trn


class GameOver(Mode):
    """Shows the result. While the bookmark's page is 1, it shows the final board instead."""

    def prompt(self) -> Prompt:
        state, table = self.state, self.table
        headline = tr("The game is lost") if state.result == "loss" else tr(VERDICTS[state.result or ""])
        if table.sight.bookmark.page:
            back = Choice("result", tr("Result"), partial(table.sight.mark, Bookmark()), primary=True)
            return Prompt(headline, say(state.ending), buttons=[back])
        cured = sum(map(state.is_cured, state.diseases))
        facts = [count(state.turns, "turn"), trn("{n} cure", "{n} cures", cured), count(state.outbreaks, "outbreak")]
        if not state.board:
            facts = facts[:1]
        lines = [say(state.ending), listing((*facts, count(state.epidemics, "epidemic"))) + "."]
        more = []
        if state.terrorist:
            more = [Choice("reveal", tr("Where was he?"), partial(table.request, Request.REVEAL))]
        if state.teams and state.board and state.result == "win":
            if standings := scoring.standings(state):
                lines = [standings, say(state.ending)]
            else:
                more = [Choice("score", tr("Count prestige"), partial(scoring.ask_next, table), primary=True)]
        label = tr("See the board") if state.board else tr("Decks")
        board = Choice("board", label, partial(table.sight.mark, Bookmark(page=1)))
        replay = Choice("replay", tr("Replay"), partial(table.request, Request.REPLAY))
        again = Choice("again", tr("Play again"), partial(table.request, Request.SAME_AGAIN), primary=not more)
        return Prompt(headline, page=WholePage("ending", lines, [board, replay, *more, again]))
