"""Aiming the camera, and checking that every card of a deck can be read."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.screen import theme
from companion.screen.box import TOUCH, Box
from companion.screen.controls import choice_button
from companion.screen.surface import RADIUS, Surface
from companion.screen.view import View
from companion.table.prompt import Choice
from companion.text import device_text, listing, title, tr, trc, trn
from vision.codes import CARDS, Card, Scan

if TYPE_CHECKING:
    from companion.screen.shell import Shell

_DECKS = ("player", "infection")


class CameraView(View):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.deck = _DECKS[0]
        self.seen: set[str] = set()
        self._advice = self.advice()

    def advice(self) -> tuple[str, bool]:
        """What to say about the picture, and whether it is a complaint."""
        devices = self.shell.devices
        camera = devices.camera
        if not camera or not camera.preview():
            return device_text(devices.camera_status) or tr(
                "No camera is plugged in. Cards can always be tapped instead."
            ), True
        if advice := camera.advice():
            return device_text(advice), True
        in_view = camera.in_view()
        names = [trc("name", card.name) for card in CARDS if card.id in in_view]
        if len(names) > 3:
            return trn("Reading {n} card.", "Reading {n} cards.", len(names)), False
        return tr("Reading {cards}.", cards=listing(names)) if names else tr(
            "Hold a card where you will show them in play."
        ), False

    def tick(self) -> None:
        camera, before = self.shell.devices.camera, (self._advice, len(self.seen))
        self.seen.update(camera.in_view() if camera else ())
        self._advice = self.advice()
        if (self._advice, len(self.seen)) != before:
            self.shell.refresh()

    def on_scan(self, scan: Scan) -> bool:
        """Nothing that is shown here reaches the game."""
        self.seen.update(scan.cards)
        self.shell.devices.cue("scan" if scan.cards else "refusal")
        return True

    def cards(self) -> list[Card]:
        boxes = self.shell.table.state.boxes if self.shell.table else ("base",)
        return [card for card in CARDS if card.box in boxes and card.id.startswith(self.deck)]

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Camera and deck check"))
        left, right = body.inset(10).cut_left(400, 14)
        picture, words = left.cut_top(280, 6)
        page.fill(picture, theme.BAR, RADIUS)
        page.icon("camera", *picture.center, 64, theme.BUTTON)
        page.add_widget(self.shell.camera_preview(picture.inset(4)))
        advice, complaint = self._advice
        page.text(advice, words, 20, theme.ALERT if complaint else theme.TEXT, centered=True)

        tabs, right = right.cut_top(TOUCH + 2, 8)
        choices = [
            Choice(f"deck:{deck}", title(deck), partial(setattr, self, "deck", deck), primary=deck == self.deck)
            for deck in _DECKS
        ]
        for cell, choice in zip(
            tabs.columns(3), [*choices, Choice("again", tr("Start over"), self.seen.clear)], strict=True
        ):
            page.add_widget(choice_button(cell, choice, self.shell.run))
        cards = self.cards()
        unseen = [trc("name", card.name) for card in cards if card.id not in self.seen]
        tally, names = right.cut_top(30, 4)
        page.text(
            tr("{seen} of {total} cards seen", seen=len(cards) - len(unseen), total=len(cards)), tally, 20, bold=True
        )
        if unseen:
            page.text(tr("Not yet: {cards}", cards=", ".join(unseen)), names, 16, theme.MUTED, top=True, least=10)
        else:
            page.text(tr("Every card of this deck can be read."), names, 18, theme.GO, top=True)
        return page
