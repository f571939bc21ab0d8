"""The hands of a cards-only game whose player deck the app deals. The players say which cards leave them."""

from functools import partial

from companion.rules import Entry, State
from companion.rules.model.resolved_cards import MUTATIONS
from companion.rules.play.event import EVENTS
from companion.table.play import playing
from companion.table.prompt import Choice, ChoiceGrid, Prompt, by_color, word_choice
from companion.table.table import Menu, Mode, SharedTable
from companion.text import count, tr, who

_DISCARDS = "discards"
_MOST_IN_THE_TRAY = 7


def button(table: SharedTable) -> Choice:
    seat = "" if table.state.hides(table.state.turn) else table.state.turn
    return Choice("hands", tr("Hands"), lambda: table.open(Hands(table, seat)))


def tray(table: SharedTable) -> list[Choice]:
    """The current player's cards, as far as they fit and may be seen."""
    state = table.state
    cards = [] if state.hides(state.turn) else by_color(state.hands[state.turn])[:_MOST_IN_THE_TRAY]
    return [word_choice(state, "card", card, partial(open_with, table, state.turn, card)) for card in cards]


def open_with(table: SharedTable, seat: str, card: str) -> None:
    table.open(Hands(table, seat, card))


def playable_events(table: SharedTable) -> list[Choice]:
    state = table.state
    held = (event for event in EVENTS.values() if (seat := state.holder(event.id)) and not state.hides(seat))
    return [playing.event_card(table, event) for event in held if playing.can_start(state, event)]


def over_the_limit(state: State) -> list[str]:
    return [
        tr("{player} must discard {cards}", player=who(state, seat), cards=count(excess, "card"))
        for seat, hand in state.hands.items()
        if (excess := len(hand) - state.hand_limit(seat)) > 0
    ]


class Hands(Mode):
    """Shows one hand, or the discards. The ticked cards can be discarded, passed on or played."""

    table: SharedTable

    def __init__(self, table: SharedTable, seat: str, *ticked: str) -> None:
        super().__init__(table)
        self.seat, self.ticked = seat, list(ticked)

    def _cards(self) -> list[str]:
        if self.seat == _DISCARDS:
            return by_color(card for card in self.state.player_discard if card not in MUTATIONS)
        return by_color(self.state.hands.get(self.seat, ()))

    def _tick(self, card: str) -> None:
        self.ticked = [each for each in self._cards() if (each in self.ticked) != (each == card)]

    def prompt(self) -> Prompt:
        state, table = self.state, self.table
        cards = [
            word_choice(state, "card", card, partial(self._tick, card))._replace(chosen=card in self.ticked)
            for card in self._cards()
        ]
        seats = filter(table.sight.viewer.sees_hand, state.hands)
        names = {seat: who(state, seat) for seat in seats} | {_DISCARDS: tr("Discards")}
        prompt = Prompt(tr("Whose hand?"), grid=ChoiceGrid(cards, "" if cards or not self.seat else tr("No cards")))
        if self.seat:
            prompt.headline, prompt.detail = names[self.seat], tr("Tick the cards that are spent or passed on.")
        if not self.ticked:
            prompt.cards = [
                Choice(f"hand:{seat}", name, partial(table.open, Hands(table, seat)), chosen=seat == self.seat)
                for seat, name in names.items()
            ]
            prompt.buttons = [Choice("cancel", tr("Done"), table.close)]
            return prompt
        prompt.buttons = [self.cancel(), Choice("give", tr("Give to…"), self._ask_for_taker)]
        event = EVENTS.get(self.ticked[0]) if len(self.ticked) == 1 and self.seat != _DISCARDS else None
        if event:
            prompt.detail = tr(event.text)
        if event and event.in_game(state):
            prompt.buttons.append(Choice("play", tr("Play it"), partial(playing.start, table, event), primary=True))
        if self.seat != _DISCARDS:
            spend = partial(table.enter, Entry("spent", tuple(self.ticked)))
            prompt.buttons.append(Choice("spend", tr("Discard"), spend, primary=not (event and event.in_game(state))))
        return prompt

    def _ask_for_taker(self) -> None:
        state, table = self.state, self.table

        def give(seat: str) -> None:
            table.enter(*(Entry("holds", (seat, card)) for card in self.ticked))

        seats = [word_choice(state, "seat", seat, partial(give, seat)) for seat in state.hands if seat != self.seat]
        table.open(Menu(table, tr("Who takes the card?"), seats))
