"""Who is connected: a phone for each seat, and the table screens. The table lets them in and removes them here."""

from collections.abc import Iterator
from functools import partial

from companion.referee import pins
from companion.referee.lock import Lock, phones
from companion.rules import State
from companion.rules.model.seats import BT, team_of
from companion.scene.parts import Text, Tiles, Weight
from companion.scene.pieces import Badge, Button, Look, Tone
from companion.scene.scenes import Sheet
from companion.table.app.consent_page import ConsentPage
from companion.table.app.question import ask
from companion.table.host import Act, Web
from companion.table.page import Page, Session
from companion.table.pictures import pawn
from companion.table.seats.code_page import running_web, show_code
from companion.table.teams.goal_page import team_lock_page
from companion.text import N_, Declined, tr, who


def phones_button(page: Page) -> Button:
    session = page.session
    return page.opener("phones", tr("Phones"), lambda: PhonesPage(session, running_web(session)), icon="cellphone")


class PhonesPage(Page):
    help = N_(
        "A phone shows its player's hand, role and map, and can make that player's moves. Nobody needs one. With "
        "hidden hands, a hand that is on a phone is shown nowhere else. A table screen can do all that this one can. "
        "Tap a connected device to remove it."
    )
    outlasts_table = True

    def __init__(self, session: Session, web: Web) -> None:
        super().__init__(session)
        self.web = web

    def context(self) -> str:
        referee = self.session.referee
        return " ".join(phones(referee.lock) if referee else ())

    def _standing(self, key: str) -> str:
        if key == self.session.key:
            return tr("This screen")
        return tr("Connected") if self.web.is_connected(key) else tr("Asleep or away")

    def _entry(self, key: str, name: str, badge: Badge, guest: str, act: Act) -> Button:
        if guest:
            lines = self._standing(guest), tr("Tap to remove it.")
        else:
            lines = tr("Not connected"), tr("Tap for a code to scan.")
        return self.button(
            key, name, act, look=Look.ENTRY, detail="\n".join(lines), chosen=bool(guest), badges=(badge,)
        )

    def _ask_to_remove(self, question: str, key: str) -> None:
        text = tr("Everyone is told. It needs a new code to come back.")
        ask(self.session, question, text, tr("Remove it"), partial(self.web.remove, key))

    def _seats(self, state: State, taken: dict[str, str]) -> Iterator[Button]:
        for seat in state.people:
            act = partial(self._invite, seat)
            if key := taken.get(seat, ""):
                question = tr("Remove {player}'s phone?", player=who(state, seat))
                act = partial(self._ask_to_remove, question, key)
            yield self._entry(f"seat:{seat}", who(state, seat), Badge(pawn=pawn(state, seat)), key, act)

    def _invite(self, seat: str) -> None:
        """A phone is shown its seat's secrets, so their owner must agree to its code."""
        session, referee = self.session, self.session.referee
        assert referee
        if seat == BT:
            raise Declined(tr("The Bio-Terrorist finds the code on the secret screen, under Phone."))
        show = partial(show_code, session, seat, session.back)
        if not (teams := referee.state.teams):
            show()
            return
        team = team_of(seat)
        lock = Lock(referee, team)
        if lock.has_pin or lock.has_phone:
            session.open(ConsentPage(session, referee, team, N_("Another phone gets to see the team's Goal."), show))
        elif team in teams.goals:
            pins.check_handover(referee.state, team)
            session.open(team_lock_page(session, team, lock, show))
        else:
            show()

    def _table_screens(self) -> Iterator[Button]:
        badge = Badge("earth")
        for key, number in self.web.table_screens().items():
            name = tr("Table screen {number}", number=number)
            if key == self.session.key and not self.session.host.has_window:
                # It may be the last one that can let another in.
                yield self.button("screen:own", name, None, look=Look.ENTRY, detail=tr("This screen"), badges=(badge,))
                continue
            remove = partial(self._ask_to_remove, tr("Remove {device}?", device=name), key)
            yield self._entry(f"screen:{number}", name, badge, key, remove)
        invite = partial(show_code, self.session, "", self.session.back)
        yield self._entry("screen:new", tr("Another table screen"), Badge("plus"), "", invite)

    def content(self) -> Sheet:
        table, referee, heading = self.session.table, self.session.referee, tr("Phones and screens")
        if table and referee:
            return self.sheet(heading, Tiles((*self._seats(table.state, phones(referee.lock)), *self._table_screens())))
        later = Text(tr("Phones can take their seats once a game has been set up."), Weight.NOTE, Tone.MUTED)
        return self.sheet(heading, later, Tiles(tuple(self._table_screens())))
