"""Who may see a secret screen: its owner's PIN, and the one phone that the Bio-Terrorist has paired."""

import hashlib
import hmac
import secrets
from collections.abc import Callable
from math import ceil
from time import monotonic
from typing import Protocol

from companion.text import Declined, tr, trn

PIN_LENGTH = 4
FREE_TRIES = 5
FIRST_WAIT = 30
LONGEST_WAIT = 900


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def is_open(lock: dict[str, str], owner: str = "bt") -> bool:
    """Whether its owner has agreed that everything may be shown. With no PIN, there is nobody to ask."""
    return bool(lock.get(f"{owner} open")) or not lock.get(f"{owner} pin")


class Keeper(Protocol):
    seed: str
    lock: dict[str, str]

    def keep_lock(self, lock: dict[str, str]) -> None: ...


class Lock:
    def __init__(self, keeper: Keeper, owner: str = "bt", clock: Callable[[], float] = monotonic) -> None:
        self._keeper, self.owner, self._clock = keeper, owner, clock
        self._invitation = ""
        # A restart must not be a way around the wait.
        self._last_miss = clock()

    def _keep(self, **changes: str) -> None:
        self._keeper.keep_lock(self._keeper.lock | {f"{self.owner} {name}": text for name, text in changes.items()})

    def _kept(self, name: str) -> str:
        return self._keeper.lock.get(f"{self.owner} {name}", "")

    def _matches(self, name: str, text: str) -> bool:
        return hmac.compare_digest(self._kept(name), _digest(self._keeper.seed + text))

    @property
    def has_pin(self) -> bool:
        return bool(self._kept("pin"))

    @property
    def has_phone(self) -> bool:
        return bool(self._kept("phone"))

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
        self._keep(pin=_digest(self._keeper.seed + pin), misses="0", key="")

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

    def invite(self) -> str:
        """A token that pairs one phone. The phone paired before is shut out from now on."""
        self._keep(phone="")
        self._invitation = secrets.token_urlsafe(16)
        return self._invitation

    def withdraw_invitation(self) -> None:
        self._invitation = ""

    def pair(self, token: str) -> str | None:
        """The credential for the phone that brings the token, once."""
        if not self._invitation or not hmac.compare_digest(_digest(token), _digest(self._invitation)):
            return None
        credential = secrets.token_urlsafe(32)
        self._keep(phone=_digest(self._keeper.seed + credential))
        self._invitation = ""
        return credential

    def admits(self, credential: str) -> bool:
        return self._matches("phone", credential)
