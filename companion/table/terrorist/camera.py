"""What the camera does for the Bio-Terrorist on the table's screen: the key card, and a draw that needs no tap."""

from functools import partial

from companion.rules import Entry, openings
from companion.table.app.lock_page import LockPage
from companion.table.page import Session
from companion.table.play.camera_gate import SECONDS_TO_MOVE_ON, SECONDS_TO_SPEND, Effect
from companion.table.table import ScannedCard, Table
from companion.table.terrorist.private import PrivateTable
from companion.table.terrorist.private_pages import PrivatePage, open_with_key
from companion.text import title, tr
from vision.in_view import InView

KEY_CARD = "role-bio-terrorist"


def shown_table(session: Session) -> Table | None:
    """The table whose proposal belongs on the screen."""
    page = session.pages[-1]
    return page.table if isinstance(page, PrivatePage) else session.table


def takes_picture(session: Session, view: InView) -> bool:
    """Act on a picture from the camera, or return False if it holds nothing of this kind."""
    table = shown_table(session)
    if not (table and session.private_table):
        return False
    # Anyone could teach the camera another card as the key, so only its label opens the screen.
    if any(card.id == KEY_CARD and card.lesson for card in view.cards):
        return False
    return session.cards.for_one_card(view, table, partial(_effect, session, session.private_table))


def _effect(session: Session, table: PrivateTable, card_id: str) -> Effect | None:
    page, lock = session.pages[-1], session.host.lock
    if card_id != KEY_CARD:
        return _draw(session, table, card_id) if isinstance(page, PrivatePage) else None
    if not lock:
        return None
    if isinstance(page, PrivatePage):
        text, act = tr("Your role card becomes your key to this screen."), page.take_key
        if lock.has_key_card:
            return None
    elif not lock.has_key_card:
        return None
    elif isinstance(page, LockPage) and page.lock is lock and not page.choosing:
        text, act = page.text, page.unlock
    elif len(session.pages) == 1 and table.is_awaited:
        text, act = tr("The secret screen opens. Everyone else, look away."), partial(open_with_key, session)
    else:
        return None
    return Effect(text, SECONDS_TO_SPEND, partial(session.run, act))


def _draw(session: Session, table: PrivateTable, card_id: str) -> Effect | None:
    """While the secret screen is open, nobody else is there to show a card that is still in the deck."""
    shown, state, draw = ScannedCard.of(card_id), table.state, Entry("bt draw")
    if shown.deck != "infection" or "infection" in table.sight.dealt or table.draft or table.opened:
        return None
    if shown.card not in state.infection_deck.cards or draw not in openings(state):
        return None
    text = tr("You draw {card}.", card=title(shown.card))
    return Effect(text, SECONDS_TO_MOVE_ON, partial(session.play, table, partial(table.draw, shown)))
