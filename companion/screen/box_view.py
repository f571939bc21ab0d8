"""My box: a touch editor for the values on the owner's own cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.rules.challenges.lab import bench
from companion.rules.model.cards import BONUSES, GOALS
from companion.rules.model.lab import SEQUENCES
from companion.rules.play.my_box import AWARDS, EFFECTS, FIELDS, HOUSE, MOST
from companion.screen import theme
from companion.screen.box import GAP, Box
from companion.screen.controls import Grid, add_from_right, choice_button
from companion.screen.keyboard_view import KeyboardView
from companion.screen.pieces import draw_spots, draw_vials
from companion.screen.surface import Surface
from companion.screen.view import FOOTER, View
from companion.table.lab.bench import has_lab
from companion.table.prompt import Choice
from companion.text import N_, color_name, say, title, tr

if TYPE_CHECKING:
    from companion.screen.shell import Shell

_SHELVES = {
    N_("Sequence"): tuple(SEQUENCES),
    N_("Goal"): GOALS,
    N_("Bonus"): BONUSES,
    N_("Other"): (AWARDS, HOUSE),
}
_LABELS = {
    "cure": N_("Each cure"),
    "eradication": N_("Each eradication"),
    "station": N_("Each regular station"),
    "prestige": N_("Prestige if kept"),
    "amount": N_("Cubes, or extra actions"),
    "actions": N_("Actions that it costs"),
    "free-bonus": N_("Bonus cards are outside the hand limit (1 for yes)"),
}


def shelf_of(card: str) -> str:
    return next(shelf for shelf, cards in _SHELVES.items() if card in cards)


class BoxView(View):
    tab = "Sequence"

    def build(self, box: Box) -> Surface:
        shell = self.shell
        page, beside, body = self.page(box, tr("My box"))
        self.add_tabs(page, beside, {shelf: shelf for shelf in _SHELVES}, 4)
        note, body = body.inset(10).cut_top(46)
        page.text(
            tr("Copy the values from your own cards, once. New games use them; saved games stay as they are."), note, 17
        )
        choices = [
            Choice(
                f"card:{card}",
                shell.box.value(card, "name") or title(card),
                partial(shell.open, EditorView(shell, card)),
            )
            for card in _SHELVES[self.tab]
        ]
        page.add_widget(Grid(body, choices, shell.run))
        return page


class EditorView(View):
    def __init__(self, shell: Shell, card: str, *, for_this_game: bool = False) -> None:
        super().__init__(shell)
        self.card, self.for_this_game = card, for_this_game

    def _set(self, field: str, text: str) -> None:
        if text:
            self.shell.box.enter(self.card, field, text)

    def _use_now(self) -> None:
        self.for_this_game = True
        self.shell.show_game()

    def on_close(self) -> None:
        table, entries = self.shell.table, self.shell.box.entries([self.card])
        if table and entries and self.for_this_game:
            table.do(partial(table.note, *entries))

    def _ways(self, field: str) -> list[Choice]:
        """The buttons that change a field."""
        now, change = self.shell.box.value(self.card, field), partial(self._set, field)
        if field == "name":
            keyboard = KeyboardView(self.shell, tr("The card's name"), now or "", change)
            return [Choice("edit:name", now or tr("Add a name"), partial(self.shell.open, keyboard))]
        if field == "effect":
            return [
                Choice(f"effect:{e}", title(e), partial(change, e), chosen=e == (now or EFFECTS[0])) for e in EFFECTS
            ]
        if field == "vials":
            on = set((now or "").split(","))
            toggled = {
                color: ",".join(c for c in theme.DISEASES if (c in on) != (c == color)) for color in theme.DISEASES
            }
            return [Choice(f"vial:{c}", title(c), partial(change, toggled[c]), chosen=c in on) for c in toggled]
        less, more = max(int(now or 0) - 1, 0), min(int(now or 0) + 1, MOST.get(field, 99))
        return [
            Choice(f"less:{field}", "\N{MINUS SIGN}", partial(change, str(less))),
            Choice(f"value:{field}", now or "?", None, "gap"),
            Choice(f"more:{field}", "+", partial(change, str(more))),
        ]

    def build(self, box: Box) -> Surface:
        page, beside, body = self.page(box, title(self.card))
        table = self.shell.table
        if table and (has_lab(table.state) if self.card in SEQUENCES else table.state.teams):
            add_from_right(
                page,
                beside,
                [
                    Choice(
                        "use",
                        tr("Done") if self.for_this_game else tr("Use in this game too"),
                        self._use_now,
                        primary=True,
                    )
                ],
                self.shell.run,
            )
        body = body.inset(12, 10)
        fields = list(FIELDS[self.card])
        wide = [field for field in fields if field in ("name", "effect", "vials", "free-bonus")]
        narrow = [field for field in fields if field not in wide]
        rows = body.rows(len(wide) + (len(narrow) + 1) // 2, 10, 64)
        cells = rows[: len(wide)] + [cell for row in rows[len(wide) :] for cell in row.columns(2, 24)]
        for cell, field in zip(cells, wide + narrow, strict=False):
            ways = self._ways(field)
            buttons, label = cell.cut_right(180 if ways[0].key.startswith("less") else cell.w - 90, GAP)
            name = tr("{award} (extra)", award=title(field)) if self.card in GOALS else title(field)
            page.text(tr(_LABELS[field]) if field in _LABELS else name, label, 17)
            for place, way in zip(buttons.columns(len(ways), 4), ways, strict=True):
                page.add_widget(choice_button(place, way, self.shell.run))
        return page


class SequenceView(View):
    """A Sequence card, large, the first time that it comes up: ours were counted from photographs."""

    def __init__(self, shell: Shell, card: str) -> None:
        super().__init__(shell)
        self.card = card

    def on_close(self) -> None:
        self.shell.box.mark_seen(self.card)

    def _correct(self) -> None:
        self.shell.back()
        self.shell.open(EditorView(self.shell, self.card, for_this_game=True))

    def build(self, box: Box) -> Surface:
        assert self.shell.table
        page, _, body = self.page(box, tr("Is this like your card?"))
        footer, body = body.cut_bottom(FOOTER)
        page.fill(footer, theme.BAR)
        answers: list[tuple[str, str, Callable[[], None]]] = [
            ("wrong", tr("Not like my card"), self._correct),
            ("right", tr("It matches"), self.shell.back),
        ]
        choices = [Choice(*answer, primary=answer[0] == "right") for answer in answers]
        add_from_right(page, footer.inset(8, 6), choices, self.shell.run)
        card, sequence = body.sized(640, 290), bench.sequence(self.shell.table.state, self.card)
        page.framed(card, theme.PANEL, theme.LINK, 14)
        head, spots = card.inset(24).cut_top(50, 10)
        vials, name = head.cut_right(240)
        page.text(title(self.card), name, 28, bold=True)
        draw_vials(page, vials, sequence.vials)
        words, spots = spots.cut_bottom(56)
        draw_spots(page, spots, Counter(sequence.spots), Counter())
        text = tr(
            "Vials: {colors}. Spots: {spots}.",
            colors=", ".join(map(color_name, sequence.vials)),
            spots=", ".join(map(say, bench.describe(sequence.spots))),
        )
        page.text(text, words, 19, theme.MUTED, centered=True)
        return page
