"""Putting in order the cards that the app has just shown: a Forecast, or two Mutation events drawn together."""

from collections import Counter
from functools import partial

from companion.rules.corrections.remarks import is_remark
from companion.rules.play.engine import showing
from companion.rules.play.verb import VERBS, ShowsCards
from companion.table.prompt import Choice, Prompt, city_of, word_choice
from companion.table.table import Mode, ScannedCard, SharedTable, Table
from companion.text import Declined, title, tr


def is_reordering(table: Table) -> bool:
    sight = table.sight
    shown = any(isinstance(VERBS[entry.verb], ShowsCards) for entry in sight.last.entries)
    return sight.bookmark.order is not None and shown


class Reordering(Mode):
    """The cards are already entered in the order that they lay in. A new order amends that move."""

    table: SharedTable

    def __init__(self, table: SharedTable) -> None:
        super().__init__(table)
        self.entry = next(entry for entry in reversed(table.sight.last.entries) if not is_remark(entry))
        self.verb = showing(self.entry)
        self.chosen = (table.sight.bookmark.order or "").split()
        self.left = list((Counter(self.entry.args) - Counter(self.chosen)).elements())

    def prompt(self) -> Prompt:
        question = tr(self.verb.slots[0].ask) if self.verb.reorders else tr("Which one is resolved first?")
        keep = Choice("done", tr("Keep the rest as it is") if self.chosen else tr("Keep this order"), self._finish)
        prompt = Prompt(question, tr("Tap the cards in their new order."), buttons=[keep], picked=tuple(self.chosen))
        prompt.targets = frozenset(filter(None, map(city_of, self.left)))
        unplaced = list(enumerate(self.chosen, 1))
        for number, card in enumerate(self.entry.args):
            choice = word_choice(self.state, "card", card, partial(self._choose, card))._replace(deck=self.verb.deck)
            if card in self.entry.args[:number]:
                choice = choice._replace(key=f"{choice.key} again")
            if placed := next((each for each in unplaced if each[1] == card), None):
                unplaced.remove(placed)
                choice = choice._replace(label=f"{placed[0]}. {choice.label}", act=None, chosen=True)
            prompt.cards.append(choice)
        return prompt

    def _choose(self, card: str) -> None:
        if card not in self.left:
            raise Declined(tr("{card} is not among the cards that are left.", card=title(card)))
        self.left.remove(card)
        self.chosen.append(card)
        if len(self.left) <= 1:
            self._finish()
        else:
            self._remember()

    def take_back_last(self) -> None:
        self.chosen.pop()
        self._remember()

    def _remember(self) -> None:
        sight = self.table.sight
        sight.mark(sight.bookmark._replace(order=" ".join(self.chosen)))

    def _finish(self) -> None:
        ordered, sight = self.entry._replace(args=(*self.chosen, *self.left)), self.table.sight
        sight.amend_last(ordered if entry == self.entry else entry for entry in sight.last.entries)
        self.table.recent.repeat_last_move()

    def tap_city(self, city: str) -> None:
        self._choose(city)

    def scan(self, shown: ScannedCard) -> bool:
        raise Declined(tr("Put the cards in order first."))
