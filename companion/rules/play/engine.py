"""The one door into the rules: judge an entry, apply it, or list the legal ones."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Overruled
from companion.rules.model.message import Message
from companion.rules.model.refusal import Forbidden, Refusal, Unreadable
from companion.rules.model.seats import BT, SEATS, TEAMS
from companion.rules.model.state import GameOver, State
from companion.rules.model.terms import ColorName, Title
from companion.rules.play.event import Event
from companion.rules.play.form import unknown
from companion.rules.play.game import NoGame
from companion.rules.play.verb import VERBS, Moment, ShowsCards, Verb, not_now

_Subject = TypeVar("_Subject")
_WHO = ("seat", "holder", "side", "team", "place")


def new_game() -> State:
    """The state before a record's `game` line."""
    return State(steps=[NoGame()])


def judge(state: State, entry: Entry) -> None:
    """Raise a `Refusal` unless the entry is legal."""
    verb = VERBS.get(entry.verb)
    if verb is None:
        raise unknown(entry.verb, "entry", VERBS)
    words = verb.grammar.read(entry)
    if (state.awaiting == "game") != (entry.verb == "game"):
        raise Unreadable("one-game-line", Message("A record has one 'game' line, before every other entry."))
    if state.result and not verb.after_the_end:
        raise not_now(state)
    _check_in_game(state, verb, entry, words)
    _offering_overrule(verb.judge, state, entry)


def is_legal(state: State, entry: Entry) -> bool:
    return _passes(judge, state, entry)


def _passes(check: Callable[[State, Entry], None], state: State, entry: Entry) -> bool:
    try:
        check(state, entry)
    except Refusal:
        return False
    return True


def _with_overruling(state: State, overruling: bool) -> State:
    twin = state.copy()
    twin.overruling = overruling
    return twin


def _offering_overrule(check: Callable[[State, _Subject], None], state: State, subject: _Subject) -> None:
    """Make a check, whose refusal is `Forbidden` only if overruling would really get past it."""
    try:
        check(state, subject)
    except Forbidden as forbidden:
        try:
            check(_with_overruling(state, True), subject)
        except Refusal:
            raise Refusal(forbidden.rule, forbidden.message) from None
        raise


def _check_in_game(state: State, verb: Verb, entry: Entry, named: list[tuple[str, str]]) -> None:
    if not verb.in_game(state):
        raise Refusal(
            "needs-challenge",
            Message(
                "'{entry}' needs {challenge}, which this game is not played with.",
                entry=entry.verb,
                challenge=Title(verb.challenge),
            ),
        )
    for kind, word in [("holder", entry.seat), *named] if entry.seat else named:
        if word == BT and state.terrorist and kind in _WHO:
            if entry.verb != "name":
                raise Refusal("not-for-terrorist", Message("That is for a player's seat, not the Bio-Terrorist's."))
        elif kind in _WHO and word in SEATS and word not in (state.hands if kind == "holder" else state.roles):
            if word in state.hands:
                raise Refusal("cdc-has-no-pawn", Message("The CDC has no pawn and no role."))
            raise Refusal("no-such-seat", Message("This game has no seat {seat}.", seat=word))
        elif kind in _WHO and word in TEAMS and not (state.teams and word in state.teams.awards):
            raise Refusal("no-such-team", Message("This game has no team {team}.", team=word))
        if kind in ("color", "cube") and (color := word.rpartition(":")[2]) not in state.diseases:
            raise Refusal("no-such-disease", Message("This game has no {color} disease.", color=ColorName(color)))


def apply(state: State, entry: Entry) -> State:
    """The state after a legal entry, with what it caused in `happenings`. The given state is left as it was."""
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
        for power in after.powers:
            power.observe(after)
        while after.step.run(after):
            pass
    except GameOver:
        pass
    # A secret entry outside the Bio-Terrorist's turn keeps the pending overrule.
    if entry.verb != "overrule" and not (verb.secret and state.turn != BT):
        after.overruling = False
    if not incidental:
        after.previous = entry
    return after


def legal(state: State) -> list[Entry]:
    """Every legal entry, but for names, corrections, `overrule` and those that `openings` begins."""
    found: list[Entry] = []
    altered = _moves_are_altered(state)
    for verb in _verbs_to_try(state):
        for seat in verb.seats(state):
            if candidates := list(verb.candidates(state, seat)):
                found += _passing(state, verb, candidates, altered)
    return found


def legal_uses(state: State, verb: Verb, wanted: Callable[[Entry], bool] | None = None) -> Iterator[Entry]:
    """The legal entries of one verb. `wanted` spares the judging of those that the caller has no use for."""
    for seat in () if state.result or not verb.in_game(state) else verb.seats(state):
        if candidates := list(filter(wanted, verb.candidates(state, seat))):
            yield from _passing(state, verb, candidates, _moves_are_altered(state))


def _verbs_to_try(state: State) -> list[Verb]:
    if state.result:
        return []
    if state.overruling:
        return [verb for verb in VERBS.values() if verb.in_game(state)]
    return _verbs_at(Moment.of(state))


@lru_cache(maxsize=512)
def _verbs_at(moment: Moment) -> list[Verb]:
    challenges = ("", *moment.challenges)
    return [verb for verb in VERBS.values() if verb.challenge in challenges and verb.may_come(moment)]


def _moves_are_altered(state: State) -> bool:
    return any(power.alters_moves(state) for power in state.powers)


def _passing(state: State, verb: Verb, candidates: list[Entry], altered: bool) -> Iterable[Entry]:
    try:
        verb.check_moment(state, candidates[0])
    except Refusal:
        return ()
    if verb.exact and not state.overruling and not (altered and verb.moves_pawn):
        return candidates
    ways = (entry for candidate in candidates for entry in (candidate, *verb.variants(state, candidate)))
    return (entry for entry in ways if _passes(verb.judge, state, entry))


def openings(state: State) -> list[Entry]:
    """The entries that could be begun now and are finished by naming unseen cards; see `next_cards`."""
    found: list[Entry] = []
    for verb in _verbs_to_try(state):
        if isinstance(verb, ShowsCards):
            for seat in verb.seats(state):
                with suppress(Refusal):
                    verb.check_moment(state, verb.entry(seat))
                    found += verb.openings(state, seat)
    return found


def showing(entry: Entry) -> ShowsCards:
    verb = VERBS[entry.verb]
    assert isinstance(verb, ShowsCards)
    return verb


def cards_missing(state: State, entry: Entry) -> int:
    verb = showing(entry)
    return verb.cards_needed(state) - len(verb.cards(entry))


def with_card(state: State, entry: Entry, card: str) -> Entry:
    """An opening with one more card, or a refusal if that card cannot be there."""
    verb, longer = showing(entry), entry.with_args(card)
    _offering_overrule(verb.check_cards, state, verb.cards(longer))
    return longer


def next_cards(state: State, entry: Entry) -> list[str]:
    """The cards that could come next in an opening; none once it is complete."""
    if not cards_missing(state, entry):
        return []
    verb, possible = showing(entry), []
    for card in sorted(set(verb.unseen(state))):
        with suppress(Refusal):
            verb.check_cards(state, (*verb.cards(entry), card))
            possible.append(card)
    return possible
