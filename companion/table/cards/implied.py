"""The entries that go without saying at the level of cards: ordinary draws, and the shuffle before the next card."""

from typing import NamedTuple

from companion.rules import Entry, Refusal, State, apply
from companion.rules.model.cards import UNKNOWN
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.play.engine import is_legal
from companion.rules.play.turn import Drawing, cards_drawn
from companion.table.table import ScannedCard, Table


class Ahead(NamedTuple):
    entries: tuple[Entry, ...]
    state: State
    refusal: Refusal | None = None
    """Why the next draw cannot be an ordinary one."""


def plain_draw(state: State) -> Entry:
    return Entry("draw", (UNKNOWN,) * cards_drawn(state))


def ahead(state: State, *, draws: bool = True, same_turn: bool = False) -> Ahead:
    """Go on to where an infection card is awaited, or as far as that goes. `draws` is False if the app deals them."""
    entries, turn = list[Entry](), state.turns
    while state.awaiting == "intensify" or (draws and state.awaiting == "draw"):
        if same_turn and state.turns != turn:
            break
        entry = Entry("intensify") if state.awaiting == "intensify" else plain_draw(state)
        try:
            state = apply(state, entry)
        except Refusal as refusal:
            return Ahead(tuple(entries), state, refusal)
        entries.append(entry)
    return Ahead(tuple(entries), state)


def resolved_cards(state: State) -> list[str]:
    """The player cards that need an entry when they are drawn, of those that have not come yet."""
    return [card for card in (*EPIDEMICS, *MUTATIONS) if state.player_deck.holds(card)]


def drawing(state: State, card: str) -> list[Entry]:
    """The entries that say that an epidemic or a Mutation event has just been drawn. They may be illegal."""
    if state.awaiting == "intensify" and state.teams:
        return [Entry("intensify"), *drawing(apply(state, Entry("intensify")), card)]
    if state.awaiting != "draw":
        return [Entry("also-drew", (card,))]
    draw = Entry("draw", (UNKNOWN, card)[-cards_drawn(state) :])
    partner_draws_next = len([step for step in state.steps if isinstance(step, Drawing)]) > 1
    # Which partner drew a card makes no difference to the decks, except where two piles meet.
    if partner_draws_next and not is_legal(state, draw) and is_legal(state, plain_draw(state)):
        return [plain_draw(state), draw]
    return [draw]


def in_drawing_order(table: Table, cards: list[ScannedCard]) -> list[ScannedCard]:
    """Sort cards that were shown together. Return none if only the players can say which came first.

    Without a board, the order within one stack of the infection deck makes no difference.
    """
    state = table.state
    if table.draft or state.step.in_setup or state.awaiting not in ("draw", "intensify", "infect"):
        return []
    resolved = [each for each in cards if each.deck == "player" and each.card in (*EPIDEMICS, *MUTATIONS)]
    infections = [each for each in cards if each.deck == "infection"]
    if len(resolved) > 1 or (resolved and len(infections) > 1):
        return []
    stacks = ahead(state).state.infection_deck.groups

    def depth(shown: ScannedCard) -> int:
        return next((number for number, stack in enumerate(stacks) if shown.card in stack.cards), len(stacks))

    return [*resolved, *sorted(infections, key=depth)]
