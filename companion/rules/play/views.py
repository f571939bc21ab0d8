"""What each viewer may know and enter. A screen is made from `view(state, viewer)`, which holds no secret to leak."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.rules.model.cards import UNKNOWN
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import CardsDrawn, Happening, Overruled
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.model.seats import BT, CDC, TEAMS, team_of
from companion.rules.model.state import State
from companion.rules.model.terrorist import HeldCard
from companion.rules.model.viewer import PLAYERS, TABLE, TERRORIST, Viewer
from companion.rules.play.engine import apply
from companion.rules.play.verb import VERBS

_OF_THE_TURN = ("draw", "also-drew", "infect", "bottom", "intensify", "strain", "missed-turn")


def is_secret(entry: Entry) -> bool:
    return entry.verb in VERBS and VERBS[entry.verb].secret


def keeps_secrets(state: State) -> bool:
    return bool(state.terrorist or (state.teams and state.teams.goals and not state.result))


def is_shown(entry: Entry) -> bool:
    return not is_secret(entry) and entry.verb != "goal"


def may(viewer: Viewer, entry: Entry) -> bool:
    """Return whether an entry is this viewer's to make. The rules still judge it."""
    owner = _owner(entry)
    if viewer == TERRORIST or is_secret(entry):
        return viewer == TERRORIST and owner == BT
    if viewer == TABLE:
        return False
    if not owner or viewer.is_shared:
        return True
    return viewer.knows(Viewer(owner)) if owner in TEAMS else viewer.plays(owner)


def is_out_of_turn(state: State, viewer: Viewer, entry: Entry) -> bool:
    """Return whether an entry that names no seat, such as a draw, is part of a turn that is not this viewer's."""
    if viewer.is_shared or entry.verb not in _OF_THE_TURN or viewer.plays(state.turn):
        return False
    return not (state.teams and state.turn and viewer.knows(Viewer(team_of(state.turn))))


def _owner(entry: Entry) -> str:
    """Return the seat or team whose entry it is, or "" if it names none, as with an infection."""
    if is_secret(entry):
        return BT
    if entry.verb in ("deal", "set hand", "name", "goal", "station", "pin-reset") and entry.args:
        return entry.args[0]
    return CDC if entry.verb == "cdc draw" else entry.seat


def public(state: State) -> State:
    """Return the view of the shared screen."""
    return view(state, PLAYERS)


def view(state: State, viewer: Viewer) -> State:
    """Return the state without what this viewer may not know. Each card that it may not see is `UNKNOWN`."""
    hidden, own = _hidden_hands(state, viewer), _own_hands(state, viewer)
    if not (hidden or own or keeps_secrets(state)):
        return state
    seen = state.copy()
    seen.own_hands += own
    seen.happenings = list(seen_happenings(state, viewer, state.happenings))
    if hidden:
        _hide_hands(seen, hidden)
    if seen.teams:
        for team in seen.teams.goals:
            if not viewer.knows(Viewer(team)):
                seen.teams.goals[team] = UNKNOWN
    if seen.terrorist and viewer != TERRORIST:
        _hide_terrorist(seen)
    return seen


def seen_happenings(after: State, viewer: Viewer, happenings: Iterable[Happening]) -> tuple[Happening, ...]:
    """Return what a viewer may know of the happenings that led to a state."""
    hidden, own = _hidden_hands(after, viewer), _own_hands(after, viewer)
    seen: list[Happening] = []
    for happening in happenings:
        if isinstance(happening, CardsDrawn) and happening.seat in hidden:
            seen.append(replace(happening, cards=_face_down(happening.cards)))
        elif isinstance(happening, CardsDrawn) and happening.seat in own:
            seen.append(replace(happening, face_down=UNKNOWN in happening.cards))
        elif isinstance(happening, Overruled) and hidden:
            seen.append(replace(happening, reason=None))
        elif viewer.knows(happening.audience):
            seen.append(happening)
    return tuple(seen)


def seen_entries(before: State, viewer: Viewer, entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Return what a viewer may know of entries that were made from a state. `before` is the whole state, not a view."""
    state, seen = before, []
    for entry in entries:
        if is_shown(entry) or viewer.knows(Viewer(_owner(entry))) or (entry.verb == "goal" and state.result):
            seen.append(_hiding_cards(entry, state.turn, _hidden_hands(state, viewer)))
        # Only the state can say whose hand a later `draw` fills, and whether this is a game with hidden hands.
        if state.hidden_hands or entry.verb == "game":
            state = apply(state, entry)
    return tuple(seen)


def _hidden_hands(state: State, viewer: Viewer) -> list[str]:
    if not state.hidden_hands or state.result:
        return []
    return [seat for seat in state.hands if state.hides(seat) and not viewer.sees_hand(seat)]


def _own_hands(state: State, viewer: Viewer) -> tuple[str, ...]:
    if not state.hidden_hands or viewer.is_shared:
        return ()
    return tuple(seat for seat in state.hands if state.hides(seat) and viewer.plays(seat))


def _face_down(cards: tuple[str, ...]) -> tuple[str, ...]:
    """Return drawn cards as others see them: those that go into the hand, and then those that are resolved."""
    resolved = [card for card in cards if card in EPIDEMICS or card in MUTATIONS]
    return (UNKNOWN,) * (len(cards) - len(resolved)) + tuple(resolved)


def _hiding_cards(entry: Entry, turn: str, hidden: list[str]) -> Entry:
    if entry.verb == "draw" and turn in hidden:
        return entry._replace(args=_face_down(entry.args))
    if entry.verb in ("deal", "set hand") and entry.args[0] in hidden:
        return entry._replace(args=(entry.args[0], *_face_down(entry.args[1:])))
    return entry


def _hide_hands(seen: State, hidden: list[str]) -> None:
    # A card that is missing from the deck's unseen cards would have to be in a hand.
    deck = seen.player_deck
    for seat in hidden:
        for card in seen.hands[seat]:
            if card != UNKNOWN:
                deck = deck.with_card(card)
        seen.hands[seat] = (UNKNOWN,) * len(seen.hands[seat])
    # The top pile's Bonus card may be among the hidden ones, so it need not come any more.
    bonus_cards, size = tuple(sorted(deck.bonus_cards)), seen.player_deck.size
    seen.player_deck = replace(deck, bonus_cards=bonus_cards, counted=size, unnamed=True)
    if seen.previous:
        seen.previous = _hiding_cards(seen.previous, seen.acting, hidden)


def _hide_terrorist(seen: State) -> None:
    terrorist = seen.bt
    # Cards that are already unknown are already back in the deck.
    seen.infection_deck = seen.infection_deck.hiding([held for held in terrorist.held if held.card != UNKNOWN])
    seen.terrorist = terrorist._replace(
        city=terrorist.last_seen if seen.terrorist_status == "captured" else terrorist.on_board,
        held=(HeldCard(UNKNOWN, 0),) * len(terrorist.held),
        free_drive=False,
    )
    if seen.turn == BT:
        seen.allowance = seen.actions_left = 0
        seen.marks = frozenset()
