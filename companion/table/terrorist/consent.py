"""What needs the Bio-Terrorist's consent: moving through the history, and showing his route."""

from companion.rules.model.seats import BT
from companion.table.app.consent_page import ConsentPage
from companion.table.host import Act
from companion.table.page import Session
from companion.text import N_


def ask_for_consent(session: Session, why: str, act: Act) -> None:
    """Run `act` once the Bio-Terrorist has agreed, by his PIN or on his phone. `why` is still to be translated.

    If he has no PIN, it runs at once, since the players must not be invited to choose one for him.
    """
    lock = session.host.lock
    if session.referee and lock and lock.has_pin:
        page = ConsentPage(session, session.referee, BT, why, act)
        page.lapses = True
        session.open(page)
    else:
        act()


def with_consent(session: Session, act: Act, why: str = "") -> None:
    def agreed() -> None:
        if session.host.lock:
            session.host.lock.set_open(False)
        session.show_game()
        act()

    undo = N_("This undo concerns the secret moves, and may take back a sighting or a card that has been seen.")
    ask_for_consent(session, why or undo, agreed)


def rewind(session: Session, act: Act) -> None:
    """Run an action that moves the game through its history, once the Bio-Terrorist agrees."""
    table = session.table
    assert table
    with_consent(session, lambda: session.play(table, act))
