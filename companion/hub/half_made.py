"""What a browser has begun to enter outlasts a restart: the cards that it has named, and the taps of a question."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.hub.client import Client
from companion.record.guest_list import Guest, Tap
from companion.record.storage_errors import StorageError
from companion.referee.lock import digest
from companion.referee.referee import Referee
from companion.referee.saving import Game, Saver
from companion.table.game_page import GamePage
from companion.table.public import PublicTable

MOST_TAPS = 100


class _NoMoves(Saver):
    """A move counts only once it is saved, so none can be made while this stands in for a game's saver."""

    def __init__(self, referee: Referee) -> None:
        vars(self).update(vars(referee.saver))
        self._moves, self._cursor = referee.moves, referee.cursor

    def save(self, game: Game, first: int | None = None) -> None:
        if game.moves is not self._moves or game.cursor != self._cursor:
            raise StorageError


class HalfMade:
    def __init__(self, client: Client, guest: Guest, *, is_main: bool) -> None:
        """The journal itself has the cards that the main client has named."""
        self._client, self._guest, self._is_main = client, guest, is_main
        self._taps: list[Tap] = []
        self._begun_after: object = None
        """The last move that the client knew of when it made the first of these taps."""

    @property
    def _is_amid_entry(self) -> bool:
        table = self._client.own_table
        return bool(table and (table.opened or (isinstance(table, PublicTable) and table.by_result.has_statement)))

    @property
    def _shows_game(self) -> bool:
        page = self._client.pages[-1]
        return isinstance(page, GamePage) and page.table is self._client.own_table

    def _last_move(self) -> object:
        table = self._client.own_table
        return table and table.sight.last

    def _position(self) -> str:
        referee = self._client.referee
        return digest(f"{referee.seed} {referee.cursor} {referee.last.saved()}") if referee else ""

    def tap(self, tap: Tap) -> None:
        """Pass a tap on. It is remembered if it begins an entry, or carries on one whose beginning is known."""
        client, begins = self._client, not self._is_amid_entry
        if begins:
            self._taps, self._begun_after = [], self._last_move()
        can_be_repeated = self._shows_game and (begins or self._taps)
        if tap.city:
            client.tap_city(tap.city)
        else:
            client.pick(tap.key)
        if can_be_repeated and self._shows_game and not client.refused:
            self._taps.append(tap)

    def note(self) -> bool:
        """Bring the guest's record up to date. Return whether that has changed it."""
        guest, table = self._guest, self._client.own_table
        # A hidden hand that someone was looking at must not lie open for whoever comes by later.
        is_over = not self._is_amid_entry or self._last_move() is not self._begun_after or (table and table.peeking)
        if is_over or len(self._taps) > MOST_TAPS:
            self._taps = []
        bookmark = table.sight.bookmark if table and not self._is_main else None
        if bookmark and not bookmark.draft and bookmark.order is None:
            bookmark = None
        before = guest.bookmark, guest.taps, guest.position
        now = bookmark, tuple(self._taps), self._position() if bookmark or self._taps else ""
        guest.bookmark, guest.taps, guest.position = now
        return now != before

    def take_up(self) -> None:
        """Put a new client where the guest's record says, if the game still stands as it did."""
        client, guest = self._client, self._guest
        if not (client.referee and client.own_table) or guest.position != self._position():
            return
        if guest.bookmark:
            client.own_table.sight.mark(guest.bookmark)
        with _without_moves(client.referee):
            for tap in guest.taps:
                self.tap(tap)
                if client.refused:
                    client.own_table.refuse("")
                    client.tell("")
                    break


@contextmanager
def _without_moves(referee: Referee) -> Iterator[None]:
    saver, referee.saver = referee.saver, _NoMoves(referee)
    try:
        yield
    finally:
        referee.saver = saver
