"""Handing a deck of the open game over to the app."""

from functools import partial

from companion.scene.parts import Row
from companion.scene.pieces import Button
from companion.scene.scenes import Sheet
from companion.table.app.question import ask
from companion.table.page import Page, Session
from companion.table.public import PublicTable
from companion.text import N_, tr

_DECKS = {"player": N_("Player deck"), "infection": N_("Infection deck"), "sequence": N_("Sequence deck")}


class DealingPage(Page):
    def __init__(self, session: Session, table: PublicTable) -> None:
        super().__init__(session)
        self.table = table

    def _ask(self, deck: str) -> None:
        text = tr(
            "{deck}: the app shuffles the cards that nobody has seen, and keeps all that is known of their order. "
            "It then deals this deck for the rest of the game.",
            deck=tr(_DECKS[deck]),
        )
        ask(self.session, tr("Let the app deal?"), text, tr("Let the app deal"), partial(self._take_over, deck))

    def _take_over(self, deck: str) -> None:
        self.session.library.take_over(deck)
        self.session.host.game_opened()
        self.session.tell(tr("{deck}: the app deals it from now on.", deck=tr(_DECKS[deck])))

    def _deck(self, deck: str) -> Button:
        if deck in self.table.sight.dealt:
            return self.button(f"deck:{deck}", tr(_DECKS[deck]), None, detail=tr("The app deals it."), chosen=True)
        if deck == "player" and not self.table.state.board:
            detail = tr("The app cannot take it over, since it does not know which cards have been drawn.")
            return self.button(f"deck:{deck}", tr(_DECKS[deck]), None, detail=detail)
        detail = tr("It is on the table. Tap to let the app deal it.")
        return self.button(f"deck:{deck}", tr(_DECKS[deck]), partial(self._ask, deck), detail=detail)

    def content(self) -> Sheet:
        decks = [deck for deck in _DECKS if deck != "sequence" or self.table.state.lab]
        return self.sheet(tr("Who deals"), Row(tuple(map(self._deck, decks)), columns=1))
