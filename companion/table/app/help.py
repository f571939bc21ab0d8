"""Help for whatever is on the screen."""

from collections.abc import Sequence
from functools import partial

from companion.scene.parts import Row, Text, Weight
from companion.scene.scenes import Sheet
from companion.table.page import Page, Session, Topic
from companion.text import tr

_ONE_COLUMN = 8


class HelpPage(Page):
    closes_for_cards = True

    def __init__(self, session: Session, topics: Sequence[Topic]) -> None:
        super().__init__(session)
        self.listed, self.shown = topics[: 2 * _ONE_COLUMN], topics[0]
        # Help over a secret page is secret too, and is hidden along with it.
        self._beneath = session.pages[-1]
        self.secret = self._beneath.secret

    def tick(self) -> None:
        if self.secret:
            self._beneath.tick()
            self.warning = self._beneath.warning

    def content(self) -> Sheet:
        index = tuple(
            self.button(
                f"topic:{topic.key}", topic.heading, partial(setattr, self, "shown", topic), primary=topic == self.shown
            )
            for topic in self.listed
        )
        aside = (Row(index, columns=1 if len(index) <= _ONE_COLUMN else 2),) if len(index) > 1 else ()
        heading, text = Text(self.shown.heading, Weight.HEADING, centered=False), Text(self.shown.text, centered=False)
        return self.sheet(tr("Help"), heading, text, aside=aside)
