"""Who may see a secret screen: its owner's PIN, and the phone that has taken a seat."""

import hashlib
import hmac
from collections.abc import Callable
from math import ceil
from time import monotonic
from typing import Protocol

from companion.rules import PLAYERS, State, Viewer
from companion.text import Declined, tr, trn

PIN_LENGTH = 4
FREE_TRIES = 5
FIRST_WAIT = 30
LONGEST_WAIT = 900


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def is_open(lock: dict[str, str], owner: str = "bt") -> bool:
    """Whether its owner has agreed that everything may be shown. With no PIN, there is nobody to ask."""
    return bool(lock.get(f"{owner} open")) or not lock.get(f"{owner} pin")


def phones(lock: dict[str, str]) -> dict[str, str]:
    """The seats that have a phone, each with the digest of its credential."""
    return {name.removesuffix(" phone"): key for name, key in lock.items() if name.endswith(" phone") and key}


def shared_viewer(lock: dict[str, str], state: State) -> Viewer:
    """The shared screen is not shown a hidden hand whose owner has a phone."""
    return Viewer(PLAYERS.id, frozenset(seat for seat in phones(lock) if seat in state.hands and state.hides(seat)))


class Keeper(Protocol):
    seed: str
    lock: dict[str, str]

    def keep_lock(self, lock: dict[str, str]) -> None: ...


class Lock:
    def __init__(self, keeper: Keeper, owner: str = "bt", clock: Callable[[], float] = monotonic) -> None:
        self._keeper, self.owner, self._clock = keeper, owner, clock
        # A restart must not be a way around the wait.
        self._last_miss = clock()

    def _keep(self, **changes: str) -> None:
        self._keeper.keep_lock(self._keeper.lock | {f"{self.owner} {name}": text for name, text in changes.items()})

    def _kept(self, name: str) -> str:
        return self._keeper.lock.get(f"{self.owner} {name}", "")

    def _matches(self, name: str, text: str) -> bool:
        return hmac.compare_digest(self._kept(name), digest(self._keeper.seed + text))

    @property
    def has_pin(self) -> bool:
        return bool(self._kept("pin"))

    @property
    def has_key_card(self) -> bool:
        """Whether its owner has chosen to let their role card stand for the PIN."""
        return bool(self._kept("key"))

    def set_key_card(self, wanted: bool) -> None:
        self._keep(key="yes" if wanted else "")

    @property
    def is_open(self) -> bool:
        return is_open(self._keeper.lock, self.owner)

    def set_open(self, agreed: bool) -> None:
        self._keep(open="yes" if agreed else "")

    def guards(self, game: object) -> bool:
        return self._keeper is game

    def choose_pin(self, pin: str) -> None:
        self._keep(pin=digest(self._keeper.seed + pin), misses="0", key="")

    def check_pin(self, pin: str) -> None:
        misses = int(self._kept("misses") or 0)
        if misses >= FREE_TRIES:
            wait = min(FIRST_WAIT * 2 ** min(misses - FREE_TRIES, 10), LONGEST_WAIT) - (self._clock() - self._last_miss)
            if wait > 0:
                raise Declined(
                    trn(
                        "Too many wrong PINs. Try again in {n} second.",
                        "Too many wrong PINs. Try again in {n} seconds.",
                        ceil(wait),
                    )
                )
        if not self._matches("pin", pin):
            self._last_miss = self._clock()
            self._keep(misses=str(misses + 1))
            raise Declined(tr("That is not the PIN."))
        if misses:
            self._keep(misses="0")

    @property
    def has_phone(self) -> bool:
        """A team has one if either partner has."""
        return any(map(Viewer(self.owner).plays, phones(self._keeper.lock)))

    def set_phone(self, key: str) -> None:
        self._keep(phone=key)

    def has_seeded_phone(self, credential: str) -> bool:
        """In database format 1, a phone's digest includes the game's seed."""
        return self._matches("phone", credential)
