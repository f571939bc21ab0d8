"""What needs the Bio-Terrorist's PIN: moving through the history, and showing his route."""

from companion.table.app.lock_page import LockPage
from companion.table.host import Act
from companion.table.page import Session
from companion.text import tr


def ask_for_pin(session: Session, text: str, act: Act) -> None:
    """Run `act` once the Bio-Terrorist has entered his PIN.

    If he has none, it runs at once, since the players must not be invited to choose one for him.
    """
    lock = session.host.lock
    if lock and lock.has_pin:
        session.open(LockPage(session, lock, tr("The Bio-Terrorist must agree"), text, act))
    else:
        act()


def with_consent(session: Session, act: Act, why: str = "") -> None:
    def agreed() -> None:
        if session.host.lock:
            session.host.lock.set_open(False)
        session.show_game()
        act()

    undo = tr("This undo concerns the secret moves, and may take back a sighting or a card that has been seen.")
    ask_for_pin(session, why or undo, agreed)


def rewind(session: Session, act: Act) -> None:
    """Run an action that moves the game through its history, once the Bio-Terrorist agrees."""
    table = session.table
    assert table
    with_consent(session, lambda: session.play(table, act))
