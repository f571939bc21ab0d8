"""Working out what showing some cards to the camera would do, without doing it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from companion.rules import Entry, State, apply
from companion.rules.model.happenings import Kind
from companion.rules.model.resolved_cards import EPIDEMICS
from companion.rules.model.state import ROLES
from companion.rules.play.engine import cards_missing, legal_uses, showing
from companion.rules.play.event import EVENTS
from companion.rules.play.infection import BottomCard, Infections
from companion.rules.play.turn import CARDS_DRAWN
from companion.rules.play.verb import VERBS
from companion.table.cards import menus
from companion.table.cards.following import CdcDrawing, Following
from companion.table.cards.implied import resolved_cards
from companion.table.lab.modes import InTheLab
from companion.table.play import playing
from companion.table.play.acting import Acting, Deciding, Discarding, PlayingOrDiscarding, waits_for_the_shuffle
from companion.table.play.asking import Asking, PickingCards, answers
from companion.table.play.correcting import Correcting, Marking
from companion.table.play.dealt import awaited_openings
from companion.table.play.drawing import DrawingCards
from companion.table.result.stating import Stating
from companion.table.setup.instructions import SetupInstructions
from companion.table.solo import cdc_draw
from companion.table.table import ScannedCard, Table
from companion.text import color_name, listing, say, title, titles, tr, who

_RECENT_MOVES = 3


class Awaited(NamedTuple):
    """The cards that the game could draw next from one deck."""

    deck: str
    cards: Collection[str]
    most: int
    """The most cards that can be due at once."""
    implies: str = ""
    """A sentence about what else showing such a card would enter, such as the end of the actions."""
    evident: bool = True
    """If this is false, the implied step needs a tap to confirm it."""
    player_cards: Collection[str] = ()
    """Without a board, the epidemics and Mutation events that could come instead."""

    def takes(self, shown: ScannedCard) -> bool:
        if shown.deck == "player" and shown.card in self.player_cards:
            return True
        return shown.deck == self.deck and shown.card in self.cards


class Meaning(NamedTuple):
    text: str
    evident: bool = True
    """If this is false, the players must confirm it with a tap."""


def awaited(table: Table) -> Awaited | None:
    """Return the cards that the game waits to have drawn, if any."""
    if table.opened and not table.opened.closes_for_cards:
        if isinstance(table.opened, CdcDrawing):
            return Awaited("player", table.state.player_deck.cards, 1, player_cards=resolved_cards(table.state))
        return _marked(table.opened) if isinstance(table.opened, Marking) else None
    state, mode = table.state, table.unopened_mode
    if isinstance(mode, Following):
        return _followed(table, mode)
    if isinstance(mode, DrawingCards):
        implies = tr(mode.verb.slots[0].ask) if mode.verb.reorders else ""
        return _next_draw(table, state, mode.entry, implies)
    if isinstance(mode, SetupInstructions) and state.awaiting == "infect":
        return _next_draw(table, state, Entry("infect"), tr("The game is laid out."))
    if isinstance(mode, Deciding) and state.awaiting == "intensify":
        shuffled = _after(table, Entry("intensify"), tr("The discards are shuffled, and this card is on top."))
        if not shuffled:
            return None
        # The bottom card passes the camera again on its way to the discard pile.
        cards = set(shuffled.cards).difference(state.infection_discard[-1:])
        return shuffled._replace(cards=cards, evident=not _may_be_searching(state))
    if isinstance(mode, Stating) and mode.ends_with_a_card:
        return _after(table, Entry("end", seat=state.turn), mode.ending())
    if not isinstance(mode, Acting):
        return None
    if draw := cdc_draw(state):
        return _next_draw(table, state, draw, tr("The CDC draws this card."))
    if state.actions_left:
        return None
    ended = tr("{player}'s actions are over, and this card is drawn.", player=who(state, state.turn))
    return _after(table, Entry("end", seat=state.turn), ended)


def _may_be_searching(state: State) -> bool:
    """A player who holds Resilient Population looks through the discards before they are shuffled."""
    return state.hidden_hands or playing.can_start(state, EVENTS["resilient-population"])


def _followed(table: Table, mode: Following) -> Awaited:
    state, ahead, player_cards = table.state, mode.ahead().state, mode.resolved_cards()
    found = Awaited("infection", (), 0)
    if ahead.awaiting in ("infect", "bottom"):
        found = _next_draw(table, ahead, Entry(ahead.awaiting), "") or found
    if state.awaiting == "draw":
        implies = tr("{player}'s actions are over, and this card is drawn.", player=who(state, state.turn))
        found = found._replace(implies=implies)
    elif state.awaiting == "intensify":
        # As with a board, the bottom card passes the camera again, and Resilient Population means a search.
        found = found._replace(
            cards=set(found.cards).difference(state.infection_discard[-1:]),
            implies=tr("The discards are shuffled, and this card is on top."),
            evident=not menus.could_be_played(state, EVENTS["resilient-population"]),
        )
    return found._replace(player_cards=player_cards)


def _marked(mode: Marking) -> Awaited | None:
    deck = {"card": "player", "infection card": "infection"}.get(mode.slot.kind)
    return Awaited(deck, mode.words(), len(mode.words())) if deck else None


def _after(table: Table, entry: Entry, implies: str) -> Awaited | None:
    """Return the cards that the game would wait for after this entry."""
    state = apply(table.state, entry)
    return next((_next_draw(table, state, opening, implies) for opening in awaited_openings(state)), None)


def _next_draw(table: Table, state: State, draft: Entry, implies: str) -> Awaited | None:
    verb, step = showing(draft), state.step
    if verb.deck in table.sight.dealt:
        return None
    cards = list(verb.unseen(state))
    for named in verb.cards(draft):
        if named in cards and named != "epidemic":
            cards.remove(named)
    if verb.reorders or verb.secret or verb.deck == "sequence":
        most = cards_missing(state, draft)
    elif step.in_setup:
        most = len(cards)
    elif isinstance(step, Infections):
        most = step.total(state) - len(step.drawn)
    elif isinstance(step, BottomCard):
        most = sum(isinstance(each, BottomCard) for each in state.steps)
    else:
        # Two partners draw one card each, and may show them together.
        most = CARDS_DRAWN if draft.verb == "draw" else 1
    return Awaited(verb.deck, set(cards), most, implies)


def is_playable(table: Table, shown: ScannedCard) -> bool:
    """Whether a card is one that a player could put down on purpose: from a hand, or as an answer."""
    mode = table.opened
    if isinstance(mode, Asking | Correcting) and answers(shown, mode.slot, mode.words()):
        return True
    if shown.deck == "role":
        return shown.card.removesuffix("-lab") in ROLES
    if isinstance(table.mode, Following) and shown.deck == "player" and shown.card in EVENTS:
        return menus.could_be_played(table.state, EVENTS[shown.card])
    return shown.deck == "player" and bool(table.state.holder(shown.card)) and not table.state.step.in_setup


def meaning(table: Table, cards: Sequence[ScannedCard]) -> Meaning | None:
    """What playable cards would do, if they are one sensible set."""
    mode, names = table.mode, [shown.card for shown in cards]
    if isinstance(mode, PlayingOrDiscarding):
        mode = table.unopened_mode
    if isinstance(mode, Asking | Correcting):
        fitting = all(answers(shown, mode.slot, mode.words()) for shown in cards)
        if fitting and (len(cards) == 1 or isinstance(mode, PickingCards)):
            return Meaning(f"{mode.prompt().headline} {titles(names)}")
        return None
    if isinstance(mode, Following) and len(cards) == 1 and names[0] in EVENTS:
        # The app cannot tell a card that is played from one that was just drawn.
        return Meaning(tr("Play {card}", card=title(names[0])), evident=False)
    if isinstance(mode, Stating) and mode.are_spent(cards):
        text = mode.spending(names)
        return Meaning(text, len(cards) > 1 or not has_just_arrived(table, names[0])) if text else None
    if table.draft or not isinstance(mode, Acting | Stating | InTheLab | Deciding | Discarding | DrawingCards):
        return None
    if any(shown.deck != "player" for shown in cards):
        if len(cards) != 1:
            return None
        return Meaning(tr("Read about the {role}", role=title(names[0].removesuffix("-lab"))))
    if isinstance(mode, Discarding) and set(names) <= set(table.state.hands[mode.seat]):
        found = _discard(table.state, mode.seat, names)
    elif len(cards) > 1:
        found = _cure(table.state, set(names))
    else:
        found = _use(table, names[0])
    if found and not _is_only_a_question(table, names) and all(has_just_arrived(table, card) for card in names):
        return found._replace(evident=False)
    return found


def _is_only_a_question(table: Table, cards: list[str]) -> bool:
    """At the hand limit, an event only opens the choice between playing and discarding it."""
    mode, event = table.mode, EVENTS.get(cards[0])
    if not (event and isinstance(mode, Discarding) and len(cards) == 1):
        return False
    return event.id in table.state.hands[mode.seat] and playing.can_start(table.state, event)


def _discard(state: State, seat: str, cards: list[str]) -> Meaning | None:
    too_many = len(state.hands[seat]) - state.hand_limit(seat)
    if len(cards) == 1 and cards[0] in EVENTS and playing.can_start(state, EVENTS[cards[0]]):
        return Meaning(tr("Play or discard {card}", card=title(cards[0])))
    if len(cards) == 1 or (len(cards) == too_many and not EVENTS.keys() & cards):
        return Meaning(tr("Discard {cards}", cards=titles(cards)))
    return None


def _cure(state: State, cards: set[str]) -> Meaning | None:
    if not cards <= set(state.hands.get(state.turn, ())):
        return None
    cures = [entry for entry in legal_uses(state, VERBS["cure"]) if set(entry.args[1:]) <= cards]
    if not cures:
        return None
    exact = [entry for entry in cures if set(entry.args[1:]) == cards]
    return Meaning(tr("Cure {color}", color=color_name((exact or cures)[0].args[0])), evident=bool(exact))


def _use(table: Table, card: str) -> Meaning | None:
    state, mode = table.state, table.mode
    if isinstance(mode, Deciding) and waits_for_the_shuffle(state, card):
        text = tr("The discards are shuffled, and {card} is played.", card=title(card))
        return Meaning(text, evident=not _may_be_searching(state))
    if event := EVENTS.get(card):
        return Meaning(tr("Play {card}", card=title(card))) if playing.can_start(state, event) else None
    in_the_lab = mode.uses_of(card)[:1] if isinstance(mode, InTheLab) else []
    verbs = [entry.verb for entry in in_the_lab] or list(playing.uses(state, card))
    captions = listing((say(VERBS[verb].caption) for verb in verbs), "or")
    return Meaning(tr("{name}: {text}", name=captions, text=title(card))) if verbs else None


def has_just_arrived(table: Table, card: str) -> bool:
    """A card that was drawn or handed over a moment ago is likely to be on its way to its new owner."""
    moves, holder = table.sight.moves, table.state.holder(card)
    for number in reversed(range(1, len(moves))):
        before, move = moves[number - 1].state, moves[number]
        if before.turns < table.state.turns and number < len(moves) - _RECENT_MOVES:
            break
        if before.holder(card) != holder:
            return not before.step.in_setup and not any(each.kind == Kind.CORRECTION for each in move.happenings)
    return False


def needs_explaining(table: Table, shown: ScannedCard) -> bool:
    """Whether to say why a card does nothing. A card from a hand, or one just entered, needs no message."""
    state = table.state
    if (table.opened and not table.opened.closes_for_cards) or state.result or shown.deck == "role":
        return False
    if shown.deck == "player" and state.holder(shown.card):
        return False
    if shown.deck == "player" and not state.board and shown.card not in EPIDEMICS:
        return False
    if state.awaiting == "action" and shown.deck == "player" and not shown.copy and state.player_deck.holds(shown.card):
        return True
    entries = (entry for move in table.sight.moves[-_RECENT_MOVES:] for entry in move.entries)
    entered = {*table.drafted, *(word for entry in entries for word in entry.args)}
    if shown.card in entered and not (state.awaiting == "intensify" and shown.deck == "infection"):
        return False
    # Any discard may pass the camera during the shuffle, so only the epidemic's card gets a message.
    return state.awaiting != "intensify" or shown.card in state.infection_discard[-1:]
