"""My box: an editor for the values on the owner's own cards."""

from functools import partial

from companion.rules.model.cards import BONUSES, GOALS
from companion.rules.model.cities import COLORS, PURPLE
from companion.rules.model.lab import SEQUENCES
from companion.rules.play.my_box import AWARDS, EFFECTS, FIELDS, HOUSE, MOST
from companion.scene.parts import Form, Row, Text, Tiles, Weight
from companion.scene.pieces import Buttons, Look
from companion.scene.scenes import Sheet
from companion.table.app.keyboard import KeyboardPage
from companion.table.page import Page, Session
from companion.text import N_, title, tr

_TABS = {N_("Sequence"): tuple(SEQUENCES), N_("Goal"): GOALS, N_("Bonus"): BONUSES, N_("Other"): (AWARDS, HOUSE)}
_LABELS = {
    "cure": N_("Each cure"),
    "eradication": N_("Each eradication"),
    "station": N_("Each regular station"),
    "prestige": N_("Prestige if kept"),
    "amount": N_("Cubes, or extra actions"),
    "actions": N_("Actions that it costs"),
    "free-bonus": N_("Bonus cards are outside the hand limit (1 for yes)"),
}


def tab_of(card: str) -> str:
    return next(tab for tab, cards in _TABS.items() if card in cards)


class MyBoxPage(Page):
    tab = "Sequence"

    def content(self) -> Sheet:
        box = self.session.library.box
        cards = (
            self.opener(
                f"card:{card}", box.value(card, "name") or title(card), partial(CardEditorPage, self.session, card)
            )
            for card in _TABS[self.tab]
        )
        note = tr("Copy the values from your own cards, once. New games use them; saved games stay as they are.")
        tabs = self.tabs({tab: tab for tab in _TABS})
        return self.sheet(tr("My box"), Text(note, Weight.NOTE), Tiles(tuple(cards)), tabs=tabs)


class CardEditorPage(Page):
    def __init__(self, session: Session, card: str, *, for_this_game: bool = False) -> None:
        super().__init__(session)
        self.card, self.for_this_game, self.box = card, for_this_game, session.library.box

    def _set(self, field: str, text: str) -> None:
        if text:
            self.box.enter(self.card, field, text)

    def _use_now(self) -> None:
        self.for_this_game = True
        self.session.show_game()

    def on_close(self) -> None:
        table, entries = self.session.table, self.box.entries([self.card])
        if table and entries and self.for_this_game:
            table.do(partial(table.note, *entries))

    def _buttons(self, field: str) -> Buttons:
        now, change = self.box.value(self.card, field), partial(self._set, field)
        if field == "name":
            keyboard = partial(KeyboardPage, self.session, tr("The card's name"), now or "", change)
            return (self.opener("edit:name", now or tr("Add a name"), keyboard),)
        if field == "effect":
            return tuple(
                self.button(f"effect:{each}", title(each), partial(change, each), chosen=each == (now or EFFECTS[0]))
                for each in EFFECTS
            )
        if field == "vials":
            colors, marked = (*COLORS, PURPLE), set((now or "").split(","))
            return tuple(
                self.button(
                    f"vial:{color}",
                    title(color),
                    partial(change, ",".join(each for each in colors if each in marked ^ {color})),
                    chosen=color in marked,
                )
                for color in colors
            )
        less, more = max(int(now or 0) - 1, 0), min(int(now or 0) + 1, MOST.get(field, 99))
        return (
            self.button(f"less:{field}", "\N{MINUS SIGN}", partial(change, str(less)), repeats=True),
            self.button(f"value:{field}", now or "?", None, look=Look.GAP),
            self.button(f"more:{field}", "+", partial(change, str(more)), repeats=True),
        )

    def _label(self, field: str) -> str:
        if field in _LABELS:
            return tr(_LABELS[field])
        return tr("{award} (extra)", award=title(field)) if self.card in GOALS else title(field)

    def content(self) -> Sheet:
        table, actions = self.session.table, []
        if table and (table.state.lab if self.card in SEQUENCES else table.state.teams):
            label = tr("Done") if self.for_this_game else tr("Use in this game too")
            actions.append(self.button("use", label, self._use_now, primary=True))
        rows = (Row(self._buttons(field), self._label(field)) for field in FIELDS[self.card])
        return self.sheet(title(self.card), Form(tuple(rows)), actions=tuple(actions))
