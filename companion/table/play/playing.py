"""Starting an action, an event or a card's use, and saying why one cannot be started."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from companion.rules import Entry, Refusal, State, legal, may, openings
from companion.rules.corrections.correction import Correction
from companion.rules.model.cards import BONUSES
from companion.rules.model.cities import CITIES, START, distances
from companion.rules.model.lab import LINES, SAMPLES, SEPARATOR
from companion.rules.play.engine import judge, legal_uses
from companion.rules.play.event import EVENTS, Event
from companion.rules.play.hands import whereabouts
from companion.rules.play.verb import VERBS, Action, ShowsCards, Travel, Verb, not_now, own_pawn
from companion.table.per_state import per_state
from companion.table.play import routes, unseen_cards
from companion.table.play.asking import ask, ask_before_spending
from companion.table.play.lacking import without_guesses
from companion.table.play.unspent import free_actions, left_unspent
from companion.table.prompt import Choice, by_color, word_choice
from companion.table.table import Menu, Table
from companion.text import Declined, count, next_step, say, title, tr, who

_ORDER = ("drive", "direct", "charter", "shuttle", "build", "treat", "give", "take", "cure")


@per_state
def can_start(state: State, verb: Verb) -> bool:
    return any(legal_uses(state, verb)) or any(opening.verb == verb.name for opening in openings(state))


def without_hands(state: State) -> State:
    """The state with its hidden hands empty. Buttons that are made from it give no card away."""
    shown = state.copy()
    shown.hands = {seat: () if state.hides(seat) else hand for seat, hand in state.hands.items()}
    return shown


def start(table: Table, verb: Verb) -> None:
    if table.unopened_mode.takes_over(verb):
        return
    state, seats = table.state, list(verb.seats(table.state))
    if seats and all(seats) and not _is_own(table, verb):
        raise Declined(tr("That is another player's move."))
    if table.draft and table.draft.verb != verb.name and table.drafted:
        raise Declined(tr("Finish naming these cards first, or undo them."))
    entries = _own(table, legal_uses(state, verb))
    if wishes := unseen_cards.wishes(table, verb):
        unseen_cards.choose_giver(table, wishes, entries)
    elif entries:
        ask_before_spending(table, [entry for entry in entries if entry.seat == state.turn] or entries)
    elif not (begun := _own(table, (opening for opening in openings(state) if opening.verb == verb.name))):
        raise why_not(state, verb)
    elif _shows_dealt_cards(table, verb):
        table.enter_to_reorder(begun[0].with_args(*table.sight.deal(begun[0])))
    else:
        table.set_draft(begun[0])


def _is_anyones(table: Table, verb: Verb) -> bool:
    """Where the app does not follow the hands, a seat that plays an event is taken to hold it."""
    return isinstance(verb, Event) and not table.knows_hands and table.sight.viewer.id in table.state.roles


def _is_own(table: Table, verb: Verb) -> bool:
    return _is_anyones(table, verb) or any(map(table.sight.viewer.plays, verb.seats(table.state)))


def _own(table: Table, entries: Iterable[Entry]) -> list[Entry]:
    viewer = table.sight.viewer
    claimed = (each._replace(seat=viewer.id) if _is_anyones(table, VERBS[each.verb]) else each for each in entries)
    return [entry for entry in claimed if may(viewer, entry)]


def _shows_dealt_cards(table: Table, verb: Verb) -> bool:
    return isinstance(verb, ShowsCards) and verb.reorders and verb.deck in table.sight.dealt


def end_actions(table: Table, end: Callable[[], None]) -> None:
    """End the actions, after a question if that gives up all of them or a free one."""
    state = table.state
    if reason := left_unspent(state):
        table.confirm(tr("End {player}'s actions?", player=who(state, state.turn)), reason, tr("End them anyway"), end)
    else:
        end()


def why_not(state: State, verb: Verb, *start: str) -> Refusal:
    """Return the rules' reason for refusing the likeliest use of a verb."""
    seat = next(iter(verb.seats(state)), state.turn)
    try:
        verb.check_moment(state, verb.entry(seat))
        likeliest = _likeliest(state, verb, seat)
        judge(state, likeliest._replace(args=(*start, *likeliest.args[len(start) :])))
    except Refusal as refusal:
        return without_guesses(state, verb, seat, refusal)
    return Declined(tr("{action} is not possible now.", action=say(verb.caption)))


def _likeliest(state: State, verb: Verb, seat: str) -> Entry:
    """Guess the entry that a player has in mind, so that its refusal gives a useful reason."""
    if not state.board:
        return verb.entry(seat).with_args(*(START for _ in verb.slots))
    here, hand = state.pawns[own_pawn(seat)], state.city_cards(seat)
    color = CITIES[here].color
    uncured = Counter(CITIES[card].color for card in hand if not state.is_cured(CITIES[card].color))
    if verb.name == "cure" and uncured:
        color = uncured.most_common(1)[0][0]
    city = next((station for station in state.stations if station != here), CITIES[here].links[0])
    guesses = {
        "city": city,
        "color": color,
        "cube": f"{here}:{color}",
        "seat": min(state.pawns, key=lambda other: (other == seat, distances(here)[state.pawns[other]])),
        "holder": seat,
        "event": next(iter(EVENTS)),
        "role": state.roles[own_pawn(seat)].id,
        "line": next(iter(state.lines), LINES[0]),
        "dish": SAMPLES[0],
        "lab place": SEPARATOR,
        "bonus": next((card for card in state.hands[seat] if card in BONUSES), BONUSES[0]),
        "card": hand[0] if hand and verb.challenge else here,
    }
    entry = verb.entry(seat)
    for slot in verb.slots:
        if slot.many and slot.kind == "card":
            cards = [card for card in hand if CITIES[card].color == color]
            entry = entry.with_args(*(cards or [here]))
        elif not slot.optional:
            word = guesses.get(slot.kind, here)
            entry = entry.with_option(slot.key, word) if slot.key else entry.with_args(word)
    return entry


def verb_choice(table: Table, verb: Verb) -> Choice:
    state = table.state
    choice = Choice(f"verb:{verb.name}", say(verb.caption), partial(start, table, verb), detail=tr(verb.hint))
    if isinstance(verb, Event):
        holder = who(state, next(iter(verb.seats(state))))
        choice = choice._replace(label=f"{say(verb.caption)} ({holder})", detail=tr(verb.text), value=verb.id)
    return choice._replace(dimmed=not (can_start(state, verb) or unseen_cards.wishes(table, verb)))


@per_state
def actions_of(state: State) -> list[Action]:
    """The current player's actions, the ordinary ones first."""
    actions = [verb for verb in VERBS.values() if isinstance(verb, Action) and verb.offered(state, state.turn)]
    ordinary = [verb for name in _ORDER for verb in actions if verb.name == name]
    return ordinary + [verb for verb in actions if verb not in ordinary and verb.name != "end"]


def open_actions(table: Table, *more: Choice) -> None:
    state = table.state
    choices, headline = [verb_choice(table, verb) for verb in actions_of(state)], next_step(state)
    if not state.actions_left and free_actions(state):
        headline = tr("{player} still has a free action", player=who(state, state.turn))
    table.open(Menu(table, headline, [*choices, *more], as_grid=True))


@per_state
def interruptions(state: State) -> list[Verb]:
    """The events in hands, and whatever else could be done now outside a player's actions."""
    held = [event for event in EVENTS.values() if any(event.seats(state))]
    others = (
        verb
        for verb in VERBS.values()
        if verb.seated
        and verb.in_game(state)
        and verb.name != state.awaiting
        and not isinstance(verb, Event | Correction)
        if not (state.awaiting == "action" and isinstance(verb, Action))
    )
    return [*held, *(verb for verb in others if any(legal_uses(state, verb)))]


def own_interruptions(table: Table) -> list[Verb]:
    """Those of the seats that this screen plays."""
    state = table.state
    may_ask = state.hidden_hands and state.awaiting != "action"
    asking = [verb for verb in VERBS.values() if unseen_cards.wishes(table, verb)] if may_ask else []
    return [verb for verb in dict.fromkeys((*interruptions(state), *asking)) if _is_own(table, verb)]


def look(table: Table) -> None:
    cards = enumerate(table.looked_at())
    shown = [word_choice(table.state, "card", card, None)._replace(key=f"top:{n}") for n, card in cards]
    table.open(Menu(table, tr("The top infection cards, first to last"), shown))


def event_card(table: Table, event: Event) -> Choice:
    choice = word_choice(table.state, "card", event.id, partial(start, table, event))
    return choice._replace(key=f"verb:{event.name}")


def could_interrupt(state: State) -> bool:
    """Whether anyone could play an event now. With hidden hands, that is so whenever the step allows one."""
    if state.step.in_setup:
        return False
    if state.hidden_hands:
        return state.step.allows_events() or state.awaiting == "intensify"
    return any(can_start(state, verb) for verb in interruptions(state))


def open_interruptions(table: Table, seat: str = "") -> None:
    state = table.state
    if state.hidden_hands and table.sight.viewer.is_shared and not seat:
        seats = [word_choice(state, "seat", each, partial(open_interruptions, table, each)) for each in state.hands]
        table.open(Menu(table, tr("Who plays an event?"), seats))
        return
    choices = [verb_choice(table, verb) for verb in own_interruptions(table) if not seat or seat in verb.seats(state)]
    if not choices:
        if seat and table.cannot_see(seat):
            raise unseen_cards.on_the_phone(state, seat)
        raise Declined(
            tr("{player} holds no event.", player=who(state, seat)) if seat else tr("Nobody holds an event.")
        )
    table.open(Menu(table, tr("Play an event"), choices, as_grid=True))


def uses(state: State, card: str) -> dict[str, list[Entry]]:
    """By verb, the legal actions that spend or pass on a city card."""
    found: dict[str, list[Entry]] = {}
    for entry in legal(state):
        verb = VERBS[entry.verb]
        if isinstance(verb, Action):
            named = (
                word
                for n, slot in enumerate(verb.form)
                if slot.kind in ("card", "bonus")
                for word in slot.values(entry, n)
            )
            flown_free = entry.verb == "direct" and entry.args[0] == card
            if verb.card(state, entry) == card or card in named or flown_free:
                found.setdefault(entry.verb, []).append(entry)
    return found


class UsingCard(Menu):
    """The uses of a city card. If it flies anywhere, a tap on a city that is more than a free move away flies there."""

    def __init__(self, table: Table, card: str, ways: dict[str, list[Entry]]) -> None:
        state = table.state
        choices = [Choice(f"verb:{name}", say(VERBS[name].caption), partial(ask, table, ways[name])) for name in ways]
        self.flights: dict[str, list[Entry]] = {}
        for name, entries in ways.items():
            if isinstance(verb := VERBS[name], Travel):
                for entry in entries:
                    pawn, city = verb.trip(state, entry)
                    if pawn == own_pawn(state.turn) and city != card:
                        self.flights.setdefault(city, []).append(entry)
        headline = tr("Use the {card} card", card=word_choice(state, "card", card, None).label)
        super().__init__(table, headline, choices, tr("Or tap a city to fly there with it.") if self.flights else "")

    def flights_to(self, city: str) -> list[Entry]:
        state, flights = self.state, self.flights.get(city, [])
        if city in routes.free_destinations(state, own_pawn(state.turn)):
            return []
        # Of two kinds of flight for the same card, the ordinary one keeps a role's power unspent.
        return [entry for entry in flights if entry.verb == "charter"] or flights

    def tap_city(self, city: str) -> None:
        if flights := self.flights_to(city):
            ask(self.table, flights)
        else:
            super().tap_city(city)


def use_card(table: Table, card: str, *, at_once: bool = False) -> None:
    """Use a card from a hand. With `at_once`, as after a scan, a card with only one use skips the menu."""
    state = table.state
    if event := EVENTS.get(card):
        # A tap may be made only to read the event, so it starts one only if a question comes before it is spent.
        asks_first = not _shows_dealt_cards(table, event) and (
            isinstance(event, ShowsCards) or len(list(islice(legal_uses(state, event), 2))) > 1
        )
        if (at_once or asks_first) and can_start(state, event):
            start(table, event)
        else:
            play = verb_choice(table, event)._replace(label=tr("Play it"), detail="", value="")
            table.open(Menu(table, title(card), [play._replace(primary=not play.dimmed)], tr(event.text)))
        return
    ways = uses(state, card)
    if at_once and len(ways) == 1:
        ask(table, next(iter(ways.values())))
    elif ways:
        table.open(UsingCard(table, card, ways))
    elif state.awaiting != "action" or state.turn not in state.hands:
        raise not_now(state)
    elif card in state.city_cards(state.turn) and card != state.pawns[own_pawn(state.turn)]:
        table.enter(Entry("direct", (card,), state.turn))
    else:
        raise Declined(
            tr("The {card} card has no use now; {whereabouts}.", card=title(card), whereabouts=whereabouts(state, card))
        )


def hand_choices(table: Table, seat: str) -> list[Choice]:
    state = table.state
    if table.cannot_see(seat) and state.hands[seat]:
        return [unseen_cards.hand_choice(state, seat)]
    if state.hides(seat) and table.peeking != seat and state.hands[seat]:
        label = tr("Look at {cards}", cards=count(len(state.hands[seat]), "card"))
        return [Choice("peek", label, partial(setattr, table, "peeking", seat))]
    cards = by_color(state.hands[seat])
    if stored := state.stored.get(seat):
        cards.append(stored)
    return [word_choice(state, "card", card, partial(use_card, table, card)) for card in cards]
