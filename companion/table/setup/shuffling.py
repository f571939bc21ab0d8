"""Choosing, for a new game, which decks the app deals."""

from dataclasses import replace
from functools import partial

from companion.scene.parts import Part, Row
from companion.scene.scenes import Sheet
from companion.table.page import Page, Session
from companion.table.setup.lineup import Lineup, LineupForm
from companion.table.setup.my_box import MyBoxPage
from companion.table.teams.blank_cards import blank_bonus_warning
from companion.text import N_, Declined, tr

_DECK_NAMES = {
    "player": N_("The player deck"),
    "infection": N_("The infection deck"),
    "sequence": N_("The sequence deck"),
}
_WAYS_TO_DEAL = {
    "table": (N_("On the table"), N_("You shuffle and draw. Show each card to the camera, or tap it on the screen.")),
    "app": (N_("Dealt by the app"), N_("The app shuffles and shows each card. Your cards stay in the box.")),
}
_TAPPED = N_("On the table"), N_("You shuffle and draw, and tap each card on the screen.")


def blank_cards(session: Session, lineup: Lineup) -> str:
    """A warning, if the app would deal Bonus cards of which it knows nothing."""
    deals_bonuses = "team" in lineup.challenges and "player" in lineup.dealt and not lineup.joining
    return blank_bonus_warning(session.library.box.value) if deals_bonuses else ""


class ShufflingPage(Page):
    def __init__(self, session: Session, form: LineupForm) -> None:
        super().__init__(session)
        self.form = form

    def content(self) -> Sheet:
        done = self.button("done", tr("Done"), self.session.back, primary=True)
        buttons, note = [done], blank_cards(self.session, self.form.lineup)
        if note:
            buttons.insert(0, self.opener("box", tr("My box"), partial(MyBoxPage, self.session, "Bonus")))
        return self.sheet(tr("Who shuffles?"), *self._decks(), note=note, buttons=tuple(buttons))

    def _decks(self) -> list[Part]:
        lineup, rows = self.form.lineup, list[Part]()
        ways_to_deal = _WAYS_TO_DEAL
        if not self.session.host.devices.reads_cards:
            ways_to_deal = {**ways_to_deal, "table": _TAPPED}
        for deck in lineup.decks():
            dealt = {"table": lineup.dealt - {deck}, "app": lineup.dealt | {deck}}
            ways = (
                self.button(
                    f"{deck}:{key}",
                    tr(label),
                    partial(self.form.change, partial(replace, dealt=dealt[key])),
                    chosen=dealt[key] == lineup.dealt,
                    detail=tr(about),
                )
                for key, (label, about) in ways_to_deal.items()
            )
            rows.append(Row(tuple(ways), tr(_DECK_NAMES[deck])))
        if "team" in lineup.challenges:
            labels = enumerate((tr("On the table"), tr("The app deals one"), tr("The app deals two")))
            goals = (
                self.button(f"goals:{n}", label, partial(self._deal_goals, n), chosen=n == lineup.goals)
                for n, label in labels
            )
            rows.append(Row(tuple(goals), tr("The Goal cards")))
        return rows

    def _deal_goals(self, goals: int) -> None:
        if goals and not self.session.library.box.knows_goals():
            raise Declined(tr("The app can deal Goal cards once all eight are entered under Menu, My box."))
        self.form.lineup = replace(self.form.lineup, goals=goals)
