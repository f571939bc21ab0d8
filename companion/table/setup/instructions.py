"""The pages of setup that give instructions and need no card."""

from functools import partial

from companion.record.progress import Bookmark
from companion.rules import Entry, State
from companion.rules.model.seats import CDC
from companion.rules.play.setup import SetupInfection, largest_city
from companion.table.play import checking
from companion.table.play.drawing import DrawingCards
from companion.table.prompt import Choice, Prompt, WholePage
from companion.table.setup.layout import layout
from companion.table.setup.role_cards import role_cards
from companion.table.setup.stacking import first_sequence_card, stacking
from companion.table.table import Mode, ScannedCard, SharedTable
from companion.text import listing, title, tr, who


def pages(state: State) -> tuple[str, ...]:
    """The pages to be read before the present step's entry."""
    if state.step == SetupInfection(1):
        return "roles", "pieces"
    return ("piles",) if state.awaiting == "first" and state.board else ()


class SetupInstructions(Mode):
    table: SharedTable

    def __init__(self, table: SharedTable, page: int) -> None:
        super().__init__(table)
        self.page = page

    def prompt(self) -> Prompt:
        table, kind = self.table, pages(self.state)[self.page]
        onward = Choice("next", tr("Next"), partial(table.sight.mark, Bookmark(page=self.page + 1)), primary=True)
        if kind == "roles":
            page = WholePage(kind, parts=[role_cards(self.state)])
            prompt = Prompt(tr("Take your role cards and pawns"), page=page, buttons=[onward])
        elif kind == "pieces":
            join = Choice("do:position", tr("Join a game under way"), partial(checking.join, table))
            page = WholePage(kind, parts=[layout(self.state, table.sight.dealt)])
            prompt = Prompt(tr("Lay out the game"), page=page, buttons=[join, onward])
        else:
            return self._first()
        if table.reads_cards and "infection" not in table.sight.dealt:
            prompt.detail = tr("To go on, you can also show the first infection card.")
        return prompt

    def _first(self) -> Prompt:
        """The last page: the epidemic piles, and a button for each player who may start."""
        state, table = self.state, self.table
        entries = table.sight.first_players()
        buttons = [
            Choice(
                f"pick:{entry.args[0]}",
                tr("{player} starts", player=who(state, entry.args[0])),
                partial(table.enter, entry),
                primary=not state.teams,
            )
            for entry in entries
        ]
        if state.teams:
            buttons.append(Choice("lot", tr("At random"), partial(table.enter, table.sight.lot(entries)), primary=True))
        why = self._why_first([entry.args[0] for entry in entries])
        if "player" in table.sight.dealt:
            # The map stays in view, with the list of what has just been dealt.
            return Prompt(tr("The app has stacked the player deck"), why, buttons=buttons)
        lines = [*first_sequence_card(state, table.sight.dealt), *stacking(state), why]
        return Prompt(tr("Stack the player deck"), page=WholePage("piles", lines), buttons=buttons)

    def _why_first(self, seats: list[str]) -> str:
        state = self.state
        if state.teams:
            return tr("Decide which team begins.")
        if CDC in state.hands:
            return tr("You play first, and the CDC has one action after each of your turns.")
        city = largest_city(state, seats[0]) or ""
        if not (city or self.table.cannot_see(seats[0])):
            return tr("Nobody holds a city, so choose who starts.")
        players = listing((who(state, seat) for seat in seats), "or")
        if len(seats) > 1:
            return tr("{players} starts: it is a tie for the most populous city.", players=players)
        if state.hidden_hands:
            return tr("{player} holds the most populous city, and starts.", player=players)
        return tr("{player} holds the most populous city, {city}, and starts.", player=players, city=title(city))

    def scan(self, shown: ScannedCard) -> bool:
        if self.state.awaiting != "infect" or shown.deck != "infection":
            return False
        return DrawingCards(self.table, Entry("infect")).scan(shown)
