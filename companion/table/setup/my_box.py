"""My box: an editor for the values on the owner's own cards."""

from functools import partial

from companion.referee.my_box import MyBox
from companion.rules import Entry
from companion.rules.model.cards import BONUSES, GOALS
from companion.rules.model.cities import COLORS, PURPLE
from companion.rules.model.lab import SEQUENCES
from companion.rules.play.my_box import AWARDS, EFFECTS, FIELDS, HOUSE, KNOWN, MOST, value
from companion.scene.parts import Form, Row, Text, Tiles, Weight
from companion.scene.pieces import Buttons, Look
from companion.scene.scenes import Sheet
from companion.table.app.keyboard import KeyboardPage, SentenceKeyboardPage
from companion.table.app.question import ask
from companion.table.page import Page, Session
from companion.text import N_, title, tr, trn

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


def _name(box: MyBox, card: str) -> str:
    return box.value(card, "name") or title(card)


def _progress(box: MyBox, card: str) -> str:
    if not box.edited(card):
        return tr("Unchanged") if card in (*SEQUENCES, HOUSE) else tr("Blank")
    if card in (*SEQUENCES, HOUSE):
        return tr("Changed")
    if blank := len(box.blank_numbers(card)):
        return trn("{n} number is missing", "{n} numbers are missing", blank)
    return tr("Complete")


class MyBoxPage(Page):
    def __init__(self, session: Session, tab: str = "Sequence") -> None:
        super().__init__(session)
        self.tab = tab

    def content(self) -> Sheet:
        box = self.session.library.box
        cards = (
            self.opener(
                f"card:{card}",
                _name(box, card),
                partial(CardEditorPage, self.session, card),
                detail=_progress(box, card),
                icon="pencil" if box.edited(card) else "",
            )
            for card in _TABS[self.tab]
        )
        note = tr("Copy the values from your own cards, once. New games use them; saved games stay as they are.")
        tabs = self.tabs({tab: tab for tab in _TABS})
        return self.sheet(tr("My box"), Text(note, Weight.NOTE, centered=False), Tiles(tuple(cards)), tabs=tabs)


class CopyPage(Page):
    """Gives the duplicates of a card its values."""

    def __init__(self, session: Session, card: str) -> None:
        super().__init__(session)
        self.card, self.box = card, session.library.box
        self._before: dict[str, dict[str, str]] = {}
        """What each duplicate had, which a second tap gives back."""

    def _copy_to(self, other: str) -> None:
        if other in self._before:
            self.box.replace(other, self._before.pop(other))
        else:
            self._before[other] = self.box.values(other)
            self.box.replace(other, self.box.values(self.card))

    def content(self) -> Sheet:
        others = []
        for other in _TABS[tab_of(self.card)]:
            if other != self.card:
                alike = self.box.values(self.card) == self.box.values(other)
                detail = tr("The same") if alike else self.box.value(other, "name") or _progress(self.box, other)
                copy = partial(self._copy_to, other)
                others.append(self.button(f"to:{other}", title(other), copy, detail=detail, chosen=alike))
        done = self.button("done", tr("Done"), self.session.back, primary=True)
        heading = tr("Tap each duplicate of {card}", card=_name(self.box, self.card))
        return self.sheet(heading, Tiles(tuple(others)), note=tr("A second tap takes a copy back."), buttons=(done,))


class CardEditorPage(Page):
    def __init__(self, session: Session, card: str, *, for_this_game: bool = False) -> None:
        super().__init__(session)
        self.card, self.for_this_game, self.box = card, for_this_game, session.library.box

    def _set(self, field: str, text: str) -> None:
        if text or field == "vials":
            self.box.enter(self.card, field, text)
        else:
            self.box.reset(self.card, field)

    def _use_now(self) -> None:
        self.for_this_game = True
        self.session.show_game()

    def on_close(self) -> None:
        if not (self.for_this_game and (table := self.session.table)):
            return
        entries = [
            Entry("card", (self.card, field, text))
            for field in FIELDS[self.card]
            if (text := self.box.value(self.card, field)) and text != value(table.state, self.card, field)
        ]
        if entries:
            table.do(partial(table.note, *entries))

    def _buttons(self, field: str) -> Buttons:
        now, change = self.box.value(self.card, field), partial(self._set, field)
        if field == "name":
            keyboard = partial(KeyboardPage, self.session, tr("The card's name"), now or "", change)
            return (self.opener("edit:name", now or tr("Add a name"), keyboard),)
        if field == "text":
            typing = partial(SentenceKeyboardPage, self.session, tr("What the card says"), now or "", change)
            return (self.opener("edit:text", now or tr("Add what the card says"), typing),)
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
        if self.card in GOALS:
            return tr("{award} (extra)", award=title(field))
        if field in self.box.edited(self.card) and (known := KNOWN.get((self.card, field))):
            if field == "vials":
                return tr("{name} (changed)", name=title(field))
            return tr("{name} (was {number})", name=title(field), number=known)
        return title(field)

    def _ask_to_reset(self) -> None:
        question = tr("Forget what you entered for {card}?", card=_name(self.box, self.card))
        ask(self.session, question, "", tr("Reset"), partial(self.box.reset, self.card))

    def _whole_card_buttons(self) -> Buttons:
        """They are dimmed and not left out, so that none moves under a finger."""
        box, card = self.box, self.card
        is_edited = bool(box.edited(card))
        buttons = [self.button("reset", tr("Reset"), self._ask_to_reset if is_edited else None, dimmed=not is_edited)]
        if card not in (AWARDS, HOUSE):
            buttons.append(self.opener("copy", tr("Copy to duplicates"), partial(CopyPage, self.session, card)))
        if card not in (*SEQUENCES, HOUSE):
            zero = partial(box.set_the_rest_to_zero, card) if box.blank_numbers(card) else None
            buttons.append(self.button("rest-zero", tr("The rest are 0"), zero, dimmed=not zero))
        return tuple(buttons)

    def content(self) -> Sheet:
        table, actions = self.session.table, []
        if table and (table.state.lab if self.card in SEQUENCES else table.state.teams):
            label = tr("Done") if self.for_this_game else tr("Use in this game too")
            actions.append(self.button("use", label, self._use_now, primary=True))
        rows = (Row(self._buttons(field), self._label(field)) for field in FIELDS[self.card])
        return self.sheet(
            title(self.card), Form(tuple(rows)), actions=tuple(actions), buttons=self._whole_card_buttons()
        )
