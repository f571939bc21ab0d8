"""Aiming the camera, and checking that every card of a deck can be read."""

from functools import partial
from time import monotonic

from companion.scene.parts import Aim, Bar, Camera, Part, Row, Text, Weight
from companion.scene.pieces import Tone
from companion.scene.scenes import Sheet
from companion.table.app.labels import LabelsPage
from companion.table.learning.learn_page import LearnPage
from companion.table.page import Page, Session
from companion.text import N_, device_text, listing, title, tr, trc, trn
from vision.codes import CARDS, Scan, without_label

MEASURE_SECONDS = 0.25

_DECKS = ("infection", "player")
_TABS = {"aim": N_("Aim"), "deck": N_("Deck check")}


class CameraPage(Page):
    tab = "aim"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.deck, self.seen = _DECKS[0], set[str]()
        self._shown: object = None
        self._measured = 0.0

    def _advice(self) -> Text:
        devices = self.session.host.devices
        camera = devices.camera
        if not camera or not camera.preview():
            problem = device_text(devices.camera_status)
            return Text(problem or tr("No camera is plugged in. Cards can always be tapped instead."), tone=Tone.ALERT)
        if advice := camera.advice():
            return Text(device_text(advice), tone=Tone.ALERT)
        in_view = camera.in_view()
        names = [trc("name", card.name) for card in CARDS if card.id in in_view]
        if len(names) > 3:
            return Text(trn("Reading {n} card.", "Reading {n} cards.", len(names)))
        if names:
            return Text(tr("Reading {cards}.", cards=listing(names)))
        return Text(tr("Hold a card where you will show them in play."))

    def _gauges(self) -> tuple[Bar, ...]:
        camera = self.session.host.devices.camera
        light, focus, size = (camera.quality() if camera else None) or (None, None, None)
        figures = ((tr("Light"), light), (tr("Focus"), focus), (tr("Card size"), size))
        # The steps are coarse, so that a sensor's noise does not make them flicker.
        return tuple(Bar(name, min(1, int((figure or 0) * 10) / 20), "") for name, figure in figures)

    def tick(self) -> None:
        if camera := self.session.host.devices.camera:
            self.seen.update(camera.in_view())
        if monotonic() - self._measured < MEASURE_SECONDS:
            return
        self._measured = monotonic()
        if (shown := (self._advice(), self._gauges(), len(self.seen))) != self._shown:
            self._shown = shown
            self.session.refresh()

    def on_scan(self, scan: Scan) -> bool:
        """Nothing that is shown here reaches the game."""
        self.seen.update(scan.cards)
        self.session.host.devices.cue("scan" if scan.cards else "refusal")
        return True

    def _aim(self) -> tuple[Part, ...]:
        where = tr("Mount it beside the board, looking straight down, where no lamp is mirrored in the cards.")
        return Text(where, Weight.NOTE, centered=False), Aim(tr("30 to 40 cm"), self._gauges())

    def _deck_check(self) -> tuple[Part, ...]:
        boxes = self.session.table.state.boxes if self.session.table else ("base",)
        cards = [card for card in CARDS if card.box in boxes and card.id.startswith(self.deck)]
        unseen = [trc("name", card.name) for card in cards if self.seen.isdisjoint((card.id, without_label(card.id)))]
        decks = (
            self.button(f"deck:{deck}", title(deck), partial(setattr, self, "deck", deck), primary=deck == self.deck)
            for deck in _DECKS
        )
        tally = Text(
            tr("{seen} of {total} cards seen", seen=len(cards) - len(unseen), total=len(cards)), centered=False
        )
        if unseen:
            rest = Text(tr("Not yet: {cards}", cards=", ".join(unseen)), Weight.NOTE, Tone.MUTED, centered=False)
        else:
            rest = Text(tr("Every card of this deck can be read."), tone=Tone.GOOD, centered=False)
        row = Row((*decks, self.button("again", tr("Start over"), self.seen.clear)))
        return row, tally, rest

    def content(self) -> Sheet:
        learn = self.opener("learn", tr("Learn cards"), partial(LearnPage, self.session))
        labels = self.opener("labels", tr("Labels"), partial(LabelsPage, self.session))
        body = self._aim() if self.tab == "aim" else self._deck_check()
        return self.sheet(
            tr("Camera"), *body, aside=(Camera(), self._advice()), tabs=(*self.tabs(_TABS), learn, labels)
        )
