"""Handing a deck of the open game over to the app."""

from functools import partial

from companion.screen.box import Box
from companion.screen.controls import choice_button
from companion.screen.surface import Surface
from companion.screen.view import View
from companion.table.prompt import Choice
from companion.text import N_, tr

_DECKS = {"player": N_("Player deck"), "infection": N_("Infection deck"), "sequence": N_("Sequence deck")}


class DealingView(View):
    def _ask(self, deck: str) -> None:
        text = tr(
            "{deck}: the app shuffles the cards that nobody has seen, and keeps all that is known of their order. "
            "It then deals this deck for the rest of the game.",
            deck=tr(_DECKS[deck]),
        )
        self.shell.ask(tr("Let the app deal?"), text, tr("Let the app deal"), partial(self._take_over, deck))

    def _take_over(self, deck: str) -> None:
        self.shell.library.take_over(deck)
        self.shell.start_afresh()
        self.shell.tell(tr("{deck}: the app deals it from now on.", deck=tr(_DECKS[deck])))

    def _choice(self, deck: str, dealt: bool) -> Choice:
        if dealt:
            return Choice(f"deck:{deck}", tr(_DECKS[deck]), None, detail=tr("The app deals it."), chosen=True)
        detail = tr("It is on the table. Tap to let the app deal it.")
        return Choice(f"deck:{deck}", tr(_DECKS[deck]), partial(self._ask, deck), detail=detail)

    def build(self, box: Box) -> Surface:
        table = self.shell.table
        assert table
        page, _, body = self.page(box, tr("Who deals"))
        has_lab = any(challenge.id == "lab" for challenge in table.state.challenges)
        decks = [deck for deck in _DECKS if deck != "sequence" or has_lab]
        for cell, deck in zip(body.sized(560, 104 * len(decks)).rows(len(decks), 16), decks, strict=True):
            page.add_widget(choice_button(cell, self._choice(deck, deck in table.sight.dealt), self.shell.run))
        return page
