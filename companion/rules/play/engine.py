"""The engine judges an entry, applies it, or lists the legal ones."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain
from typing import TypeVar

from companion.rules.model.cards import UNKNOWN
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Overruled
from companion.rules.model.message import Message
from companion.rules.model.refusal import Forbidden, Refusal, Unreadable
from companion.rules.model.seats import BT, SEATS, TEAMS
from companion.rules.model.state import GameOver, Power, State
from companion.rules.model.terms import ColorName, Title
from companion.rules.play.event import Event
from companion.rules.play.form import COLOR_KINDS, unknown
from companion.rules.play.verb import VERBS, Action, Moment, ShowsCards, Verb, needs_board, not_now

_Subject = TypeVar("_Subject")
_Listed = tuple[Verb, bool, bool]
"""A verb, whether it is an ordinary action, and whether it is exact however often it was used in this turn."""


def judge(state: State, entry: Entry) -> None:
    """Raise a `Refusal` unless the entry is legal."""
    verb, named = _read(entry)
    if (state.steps[-1].awaits == "game") != (entry.verb == "game"):
        raise Unreadable("one-game-line", Message("A record has one 'game' line, before every other entry."))
    if state.result and not verb.after_the_end:
        raise not_now(state)
    if (verb.challenge or not state.board) and not verb.in_game(state):
        raise _not_in_game(state, verb)
    if entry.seat and entry.seat not in state.hands:
        _check_named(state, entry, "holder", entry.seat)
    for kind, word in named:
        _check_named(state, entry, kind, word)
    try:
        verb.judge(state, entry)
    except Forbidden as forbidden:
        _refuse_unless_overruling_helps(forbidden, verb.judge, state, entry)
        raise


@lru_cache(maxsize=1024)
def _read(entry: Entry) -> tuple[Verb, list[tuple[str, str]]]:
    """Check how an entry is written. Most entries come many times, so the answers are kept."""
    verb = VERBS.get(entry.verb)
    if verb is None:
        raise unknown(entry.verb, "entry", VERBS)
    return verb, verb.grammar.read(entry)


def is_legal(state: State, entry: Entry) -> bool:
    try:
        judge(state, entry)
    except Refusal:
        return False
    return True


def _with_overruling(state: State, overruling: bool) -> State:
    twin = state.copy()
    twin.overruling = overruling
    return twin


def _refuse_unless_overruling_helps(
    forbidden: Forbidden, check: Callable[[State, _Subject], None], state: State, subject: _Subject
) -> None:
    """Raise a plain `Refusal` in place of a `Forbidden` one if overruling would not get past the check."""
    try:
        check(_with_overruling(state, True), subject)
    except Refusal:
        raise Refusal(forbidden.rule, forbidden.message) from None


def _not_in_game(state: State, verb: Verb) -> Refusal:
    if verb.needs_board and not state.board:
        return needs_board()
    return Refusal(
        "needs-challenge",
        Message(
            "'{entry}' needs {challenge}, which this game is not played with.",
            entry=verb.name,
            challenge=Title(verb.challenge),
        ),
    )


def _check_named(state: State, entry: Entry, kind: str, word: str) -> None:
    """Refuse a seat, a team, a color or an unnamed card that this game does not have."""
    if word == UNKNOWN:
        if state.board:
            raise Refusal("unnamed-card", Message("This game follows the hands, so each card must be named."))
    elif kind in COLOR_KINDS:
        if (color := word.rpartition(":")[2]) not in state.diseases:
            raise Refusal("no-such-disease", Message("This game has no {color} disease.", color=ColorName(color)))
    elif word == BT and state.terrorist:
        if entry.verb != "name":
            raise Refusal("not-for-terrorist", Message("That is for a player's seat, not the Bio-Terrorist's."))
    elif word in SEATS and word not in (state.hands if kind == "holder" else state.roles):
        if word in state.hands:
            raise Refusal("cdc-has-no-pawn", Message("The CDC has no pawn and no role."))
        raise Refusal("no-such-seat", Message("This game has no seat {seat}.", seat=word))
    elif word in TEAMS and not (state.teams and word in state.teams.awards):
        raise Refusal("no-such-team", Message("This game has no team {team}.", team=word))


def apply(state: State, entry: Entry) -> State:
    """Return the state after a legal entry, with what it caused in `happenings`. The given state is left as it was."""
    judge(state, entry)
    verb, after = VERBS[entry.verb], state.copy()
    incidental = verb.incidental or verb.secret
    if not incidental:
        after.acting = entry.seat if isinstance(verb, Event) else state.turn
    if state.overruling:
        try:
            verb.judge(_with_overruling(state, False), entry)
        except Forbidden as refusal:
            after.emit(Overruled(refusal.rule, refusal.message))
    try:
        verb.enact(after, entry)
        for power in after.powers_with[Power.observe]:
            power.observe(after)
        while after.steps[-1].run(after):
            pass
    except GameOver:
        pass
    # A secret entry outside the Bio-Terrorist's turn keeps the pending overrule.
    if state.overruling and entry.verb != "overrule" and not (verb.secret and state.turn != BT):
        after.overruling = False
    if not incidental:
        after.previous = entry
    return after


def legal(state: State) -> list[Entry]:
    """Return every legal entry, except names, corrections, `overrule` and those that `openings` begins."""
    if state.result or state.overruling or not state.board:
        return [entry for verb in VERBS.values() for entry in legal_uses(state, verb)]
    found: list[Entry] = []
    turn, role = state.turn, state.roles.get(state.turn)
    present = _needs_met(state.power_ids, tuple(state.stored.values()), *state.hands.values())
    verbs = _verbs_to_try(
        state.steps[-1].awaits, "" if role else turn, state.actions_left > 0, role.id if role else "", present
    )
    unaltered = not state.altering_powers
    for verb, is_ordinary, is_exact in verbs:
        if is_exact and unaltered:
            found += verb.candidates(state, turn)
        elif is_ordinary:
            if candidates := verb.candidates(state, turn):
                found += candidates if _candidates_are_legal(state, verb) else _judged(state, verb, candidates)
        else:
            for seat in verb.seats(state):
                if listed := list(verb.candidates(state, seat)):
                    found += _legal_among(state, verb, listed)
    return found


def legal_uses(state: State, verb: Verb, wanted: Callable[[Entry], bool] | None = None) -> Iterator[Entry]:
    """Yield the legal entries of one verb. `wanted` saves judging those that the caller has no use for."""
    if state.result or not verb.in_game(state):
        return
    for seat in verb.seats(state):
        if candidates := list(filter(wanted, verb.candidates(state, seat))):
            yield from _legal_among(state, verb, candidates)


@lru_cache(maxsize=32)
def _needs_met(*in_play: Collection[str]) -> frozenset[str]:
    """Return those of the powers and cards that some verb needs. Most entries change none, so the answer is kept."""
    return _all_needs().intersection(chain(*in_play))


@cache
def _all_needs() -> frozenset[str]:
    return frozenset(verb.needs for verb in VERBS.values() if verb.needs)


@lru_cache(maxsize=1024)
def _verbs_to_try(awaiting: str, turn: str, has_actions: bool, role: str, present: frozenset[str]) -> list[_Listed]:
    """List the verbs that may have a legal entry, given the current role and the needs that are met."""
    return [
        listed
        for own_role, needs, listed in _verbs_at(Moment(awaiting, turn, has_actions))
        if (not needs or needs in present) and (not own_role or own_role == role)
    ]


@cache
def _verbs_at(moment: Moment) -> list[tuple[str, str, _Listed]]:
    verbs = [verb for verb in VERBS.values() if verb.may_come(moment) and not isinstance(verb, ShowsCards)]
    return [(verb.role, verb.needs, _listed(verb)) for verb in verbs]


def _listed(verb: Verb) -> _Listed:
    if isinstance(verb, Action) and verb.is_ordinary:
        return verb, True, verb.exact and not verb.once_a_turn
    return verb, False, False


def _legal_among(state: State, verb: Verb, candidates: list[Entry]) -> Iterable[Entry]:
    try:
        verb.check_moment(state, candidates[0])
    except Refusal:
        return ()
    return candidates if _candidates_are_legal(state, verb) else _judged(state, verb, candidates)


def _candidates_are_legal(state: State, verb: Verb) -> bool:
    # A verb is among the marks once it has had its one use of the turn.
    if not verb.exact or state.overruling or verb.name in state.marks:
        return False
    for power in state.altering_powers:  # noqa: SIM110 (any is slower)
        if power.alters(state, verb.name):
            return False
    return True


def _judged(state: State, verb: Verb, candidates: Iterable[Entry]) -> Iterator[Entry]:
    for power in () if state.overruling else state.powers_with[Power.rules_out]:
        if power.rules_out(state, verb.name):
            return
    if state.powers_with[Power.vary]:
        candidates = [entry for candidate in candidates for entry in (candidate, *verb.variants(state, candidate))]
    for entry in candidates:
        try:
            verb.judge(state, entry)
        except Refusal:
            continue
        yield entry


def openings(state: State) -> list[Entry]:
    """Return the entries that could be begun now and are finished by naming unseen cards; see `next_cards`."""
    found: list[Entry] = []
    for verb in () if state.result else _verbs_that_show_cards():
        if verb.in_game(state):
            for seat in verb.seats(state):
                with suppress(Refusal):
                    verb.check_moment(state, verb.entry(seat))
                    found += verb.openings(state, seat)
    return found


@cache
def _verbs_that_show_cards() -> list[ShowsCards]:
    return [verb for verb in VERBS.values() if isinstance(verb, ShowsCards)]


def showing(entry: Entry) -> ShowsCards:
    verb = VERBS[entry.verb]
    assert isinstance(verb, ShowsCards)
    return verb


def cards_missing(state: State, entry: Entry) -> int:
    verb = showing(entry)
    return verb.cards_needed(state) - len(verb.cards(entry))


def with_card(state: State, entry: Entry, card: str) -> Entry:
    """Return an opening with one more card, or a refusal if that card cannot be there."""
    verb, longer = showing(entry), entry.with_args(card)
    try:
        verb.check_cards(state, verb.cards(longer))
    except Forbidden as forbidden:
        _refuse_unless_overruling_helps(forbidden, verb.check_cards, state, verb.cards(longer))
        raise
    return longer


def next_cards(state: State, entry: Entry) -> list[str]:
    """Return the cards that could come next in an opening; none once it is complete."""
    if not cards_missing(state, entry):
        return []
    verb, possible = showing(entry), []
    for card in sorted(set(verb.unseen(state))):
        with suppress(Refusal):
            verb.check_cards(state, (*verb.cards(entry), card))
            possible.append(card)
    return possible
