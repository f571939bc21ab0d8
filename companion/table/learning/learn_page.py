"""The page that lists the learned cards. A card that lies under the camera is learned by a tap on its name."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion.rules.model.cities import CITIES
from companion.scene.parts import Text, Tiles
from companion.scene.pieces import Button, Tone
from companion.scene.scenes import Sheet
from companion.table.app.question import ask
from companion.table.learning.tutor import SECONDS_TO_REST
from companion.table.page import Page, Session, Topic
from companion.table.pictures import card_style
from companion.table.table import ScannedCard
from companion.text import N_, device_text, title, tr, trc, trn
from vision.codes import CARDS, Card, Scan, copies_of
from vision.in_view import InView, LyingCard
from vision.learned.lesson import Flaw, Lesson, Refused, reason
from vision.learned.store import View

_TABS = {
    "infection": N_("Infection"),
    "player": N_("Cities"),
    "events": N_("Events"),
    "role": N_("Roles"),
    "lab": N_("Lab"),
}
_BY_ID = {card.id: card for card in CARDS}


def _tab_of(card_id: str) -> str:
    card = ScannedCard.of(card_id)
    if card.card in CITIES or card.deck == "role":
        return card.deck
    return "events" if card.deck in ("player", "infection") and not card.card.startswith("bonus") else "lab"


def _name(card_id: str) -> str:
    card = ScannedCard.of(card_id)
    return title(card.card) if card.copy else trc("name", _BY_ID[card_id].name)


def _full_name(card_id: str) -> str:
    """A city has two cards."""
    if _tab_of(card_id) == "infection":
        return tr("{city} (infection card)", city=_name(card_id))
    return tr("{city} (city card)", city=_name(card_id)) if _tab_of(card_id) == "player" else _name(card_id)


class LearnPage(Page):
    tab = "infection"
    help = N_(
        "Lay one card under the camera, take your hand away, and tap its name. From then on it is read without a "
        "label. One epidemic stands for all that look alike. Tap a ticked name to forget that card, or show the card "
        "first to learn it again. The app also learns while you play: put a drawn card down first, and then tap it."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._store = session.host.learned
        self._lying: list[LyingCard] = []
        self._taught: dict[int, View] = {}
        """What has been learned on this page, by the showing of its card."""
        self._turned_for: set[int] = set()
        self._shown: object = None

    def on_scan(self, scan: Scan) -> bool:
        return True

    def on_view(self, view: InView) -> None:
        self._lying = [card for card in (*view.cards, *view.unknown) if card.lesson and card.seconds >= SECONDS_TO_REST]
        card = self._waiting()
        if card and card.lesson and card.lesson.resembles and card.showing not in self._turned_for:
            self._turned_for.add(card.showing)
            if (tab := _tab_of(card.lesson.resembles)) in ("infection", "player"):
                self.tab = tab
        self.tick()

    def tick(self) -> None:
        if (shown := (self._status(), self.tab)) != self._shown:
            self._shown = shown
            self.session.refresh()

    def _unnamed(self) -> list[LyingCard]:
        """Cards that are known already may lie beside the one that is meant."""
        cards = [card for card in self._lying if card.showing not in self._taught]
        return [card for card in cards if not card.id] or cards

    def _waiting(self) -> LyingCard | None:
        return cards[0] if len(cards := self._unnamed()) == 1 else None

    def _status(self) -> Text:
        devices, card = self.session.host.devices, self._waiting()
        if card and card.id in self._store.cards:
            return Text(tr("{card} is learned already. Show the next card.", card=_full_name(card.id)))
        if card and card.lesson and card.lesson.flaw:
            return Text(device_text(reason(card.lesson.flaw)), tone=Tone.ALERT)
        if card:
            return Text(tr("Which card is it? Tap its name."), tone=Tone.GOOD)
        if self._unnamed():
            return Text(device_text(reason(Flaw.SEVERAL)), tone=Tone.ALERT)
        if self._lying:
            name = _full_name(self._taught[self._lying[-1].showing].card)
            return Text(tr("Learned {card}. Show the next card.", card=name))
        if not (devices.camera and devices.camera.preview()):
            problem = device_text(devices.camera_status)
            return Text(problem or tr("No camera is plugged in. Cards can always be tapped instead."), tone=Tone.ALERT)
        return Text(tr("Lay one card under the camera, on a plain surface."))

    def _is_learned(self, card_id: str) -> bool:
        return not self._store.cards.isdisjoint(copies_of(card_id))

    def _tap(self, card_id: str) -> None:
        lying, name = self._waiting(), _full_name(card_id)
        if not (lying and lying.lesson):
            if self._is_learned(card_id):
                text = tr("The camera will not read it until it is learned again.")
                ask(self.session, tr("Forget {card}?", card=name), text, tr("Forget"), partial(self._forget, [card_id]))
            else:
                self.session.tell(tr("First lay that card alone under the camera."), refused=True)
            return
        self.session.cards.count_as_named(lying)
        teach = partial(self._teach, lying.showing, lying.lesson, card_id)
        if card_id in self._store.cards and len(copies_of(card_id)) == 1 and not lying.lesson.flaw:
            text = tr("The card under the camera replaces what was learned.")
            question = tr("Learn {card} again?", card=name)
            ask(self.session, question, text, tr("Learn again"), partial(teach, anew=True))
        else:
            teach()

    def _teach(self, showing: int, lesson: Lesson, card_id: str, anew: bool = False) -> None:
        def learn() -> None:
            self._taught[showing] = lesson.teach(self._store, card_id, replace=anew)
            self.session.host.devices.cue("scan")

        try:
            self._change(learn)
        except Refused as refusal:
            text = device_text(reason(refusal.flaw))
            if refusal.other:
                text = tr(
                    "That looks like {card}. If it is not, have the app forget that card first.",
                    card=_full_name(refusal.other),
                )
            self.session.tell(text, refused=True)
            self.session.host.devices.cue("refusal")

    def _undo(self) -> None:
        _, view = self._taught.popitem()
        self.session.tell(tr("Forgot {card}.", card=_full_name(view.card)))
        self._change(partial(self._store.unlearn, view))

    def _forget(self, card_ids: list[str]) -> None:
        cards = {copy for card_id in card_ids for copy in copies_of(card_id)}
        self._taught = {showing: view for showing, view in self._taught.items() if view.card not in cards}
        self._change(partial(self._store.remove, [view for view in self._store.views if view.card in cards]))

    def _change(self, act: Callable[[], None]) -> None:
        try:
            act()
        except OSError as error:
            self.session.tell(tr("The learned cards cannot be changed: {reason}.", reason=error.strerror), refused=True)

    def _ask_to_forget(self, card_ids: list[str]) -> None:
        question = trn("Forget {n} card?", "Forget {n} cards?", len(card_ids))
        text = tr("The camera will not read them until they are learned again.")
        ask(self.session, question, text, tr("Forget"), partial(self._forget, card_ids))

    def _tile(self, card: Card, learned: bool) -> Button:
        word = ScannedCard.of(card.id).card
        style = card_style(word) if self.tab not in ("role", "lab") else {}
        return self.button(f"learn:{card.id}", _name(card.id), partial(self._tap, card.id), chosen=learned, **style)

    def content(self) -> Sheet:
        cards = [card for card in CARDS if _tab_of(card.id) == self.tab and copies_of(card.id)[0] == card.id]
        learned = [card.id for card in cards if self._is_learned(card.id)]
        forget = partial(self._ask_to_forget, learned) if learned else None
        return self.sheet(
            "",
            replace(self._status(), centered=False),
            Tiles(tuple(self._tile(card, card.id in learned) for card in cards)),
            tabs=self.tabs(_TABS),
            footer_tools=(self.tool("undo", "undo", tr("Undo"), self._undo if self._taught else None),),
            note=tr("{learned} of {total} learned", learned=len(learned), total=len(cards)),
            buttons=(self.button("forget", tr("Forget these"), forget),),
        )

    def topics(self, title: str) -> list[Topic]:
        return super().topics(tr("Learn cards"))
