"""Who is let in, and as what. A code from the table lets one browser in, which is then known by its credential."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from time import time

from companion.record.guest_list import Guest, GuestList
from companion.record.storage_errors import StorageError
from companion.referee.library import Library
from companion.referee.lock import Lock, digest, phones
from companion.referee.referee import Referee
from companion.rules import PLAYERS, Viewer
from companion.rules.model.seats import BT
from companion.text import Declined, tr

MOST_TABLE_SCREENS = 8


def seat_of(key: str, referee: Referee | None) -> str:
    return next((seat for seat, each in phones(referee.lock).items() if each == key), "") if referee else ""


class Door:
    def __init__(self, library: Library, guest_list: GuestList) -> None:
        self._library, self.guest_list = library, guest_list
        self.guests = guest_list.now.guests
        self.invitations: dict[str, str] = {}
        """The codes that are on offer, each with its seat, or with "" for a table screen."""

    def viewer_of(self, key: str) -> Viewer | None:
        if key in self.table_screens():
            return PLAYERS
        return Viewer(seat) if (seat := seat_of(key, self._library.referee)) else None

    def table_screens(self) -> dict[str, int]:
        return {key: guest.table for key, guest in self.guests.items() if guest.table}

    def invite(self, seat: str, code: str = "") -> str:
        """A phone that had this seat is shut out from now on."""
        if seat and (referee := self._library.referee) and (lock := Lock(referee, seat)).has_phone:
            lock.set_phone("")
        code = code or secrets.token_urlsafe(16)
        self.invitations[code] = seat
        return code

    def is_spent(self, code: str) -> bool:
        return digest(code) in self.guest_list.now.spent_codes

    def redeem(self, code: str, key: str, language: str, away: Sequence[str]) -> str | None:
        """Give a browser what its code is for, in place of what it had. Return that seat, or None for no valid code.

        If there are too many table screens, the first of those that are `away` makes room.
        """
        found = next((each for each in self.invitations if secrets.compare_digest(digest(each), digest(code))), None)
        if found is None:
            return None
        seat, referee, numbers = self.invitations[found], self._library.referee, self.table_screens()
        numbers.pop(key, None)
        if not seat and len(numbers) >= MOST_TABLE_SCREENS:
            if not away:
                raise Declined(tr("There are {n} table screens already. Remove one first.", n=MOST_TABLE_SCREENS))
            del numbers[away[0]]
            self.remove(away[0])
        self.remove(key)
        if seat and referee:
            Lock(referee, seat).set_phone(key)
        number = 0 if seat else next(number for number in count(1) if number not in numbers.values())
        self.guests[key] = Guest(number, language)
        del self.invitations[found]
        self.guest_list.now.spent_codes.append(digest(found))
        self.guest_list.save()
        return seat

    def recognize(self, credential: str, language: str) -> None:
        """Take up a phone that only the game knows, such as one that was paired in database format 1."""
        key, referee = digest(credential), self._library.referee
        if referee and (lock := Lock(referee, BT)).has_seeded_phone(credential):
            lock.set_phone(key)
        if seat_of(key, referee):
            self.guests.setdefault(key, Guest(language=language))

    def note_presence(self, key: str) -> None:
        if guest := self.guests.get(key):
            guest.seen = time()
            self.guest_list.save()

    def remove(self, key: str) -> None:
        if (referee := self._library.referee) and (seat := seat_of(key, referee)):
            Lock(referee, seat).set_phone("")
        if self.guests.pop(key, None):
            self.guest_list.save()

    def keep_seats(self, last: Referee, present: set[str]) -> None:
        """The phones that are present follow their players into a new game, by name or else by seat.

        The Bio-Terrorist's seat is never given away, since he must first choose his PIN.
        """
        referee = self._library.referee
        if not referee or len(referee.moves) > 1 or phones(referee.lock):
            return
        before, now = last.state, referee.state
        for seat, key in phones(last.lock).items():
            name = before.names.get(seat)
            if name:
                seats = [each for each in now.roles if now.names.get(each) == name]
                is_clear = len(seats) == 1 and list(before.names.values()).count(name) == 1
            else:
                seats = [seat]
                is_clear = before.people == now.people == list(now.roles) and seat not in now.names
            if is_clear and key in present:
                with suppress(StorageError):
                    Lock(referee, seats[0]).set_phone(key)
