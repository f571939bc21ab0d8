"""A verb judges, lists and carries out one kind of entry. It registers itself by having a `name`."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import ClassVar, NamedTuple

from companion.rules.model.entry import Entry
from companion.rules.model.message import Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.seats import BT, CDC
from companion.rules.model.slot import Slot
from companion.rules.model.state import UNITS, Power, State, forbid
from companion.rules.model.terms import Count, Title
from companion.rules.play.form import Grammar

VERBS: dict[str, "Verb"] = {}


class Moment(NamedTuple):
    """The few facts about a state that rule most verbs out."""

    awaiting: str
    turn: str
    """The current seat if it is the CDC or the Bio-Terrorist, and empty for a player."""
    has_actions: bool


@lru_cache(maxsize=2048)
def make_entry(verb: str, seat: str, args: tuple[str, ...], options: tuple[tuple[str, str], ...] = ()) -> Entry:
    """Return an entry. `legal` lists the same ones again and again, so they are kept."""
    return Entry(verb, args, seat, options)


class Verb:
    name: ClassVar[str]
    label: ClassVar[str] = ""
    hint: ClassVar[str] = ""
    slots: ClassVar[tuple[Slot, ...]] = ()
    seated: ClassVar[bool] = False
    challenge: ClassVar[str] = ""
    """The challenge that it belongs to, if any."""
    role: ClassVar[str] = ""
    """The role that the current player must have, if any."""
    needs_board: ClassVar[bool] = False
    """A game that has only cards does not have this verb."""
    secret: ClassVar[bool] = False
    """Only the Bio-Terrorist may know of such an entry."""
    incidental: ClassVar[bool] = False
    """It does not count as coming between an entry and one that must follow it at once."""
    after_the_end: ClassVar[bool] = False
    for_cdc: ClassVar[bool] = False
    awaited: ClassVar[str] = ""
    """The step that takes it, where that is not its own name."""
    exact: ClassVar[bool] = False
    """At the right moment all its candidates are legal, unless the table overrules or a power alters the verb."""
    moves_pawn: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" in vars(cls):
            VERBS[cls.name] = cls()

    @property
    def caption(self) -> Phrase:
        return Message(self.label)

    @cached_property
    def form(self) -> tuple[Slot, ...]:
        return (*self.slots, *(unit.adds_options[self.name] for unit in self._adding_options))

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.form, self.seated)

    @cached_property
    def _adding_options(self) -> list[type[Power]]:
        return [unit for unit in UNITS.values() if self.name in unit.adds_options]

    def entry(self, seat: str, *args: str) -> Entry:
        return make_entry(self.name, seat, args)

    @property
    def needs(self) -> str:
        """The id of the challenge or role that must be in play, or of the card that must be held, if there is one."""
        return self.challenge

    def in_game(self, state: State) -> bool:
        if self.needs_board and not state.board:
            return False
        return not self.challenge or self.challenge in state.power_ids

    def may_come(self, moment: Moment) -> bool:
        """Return False only if `seats` would find nobody while the table is not overruling."""
        return moment.awaiting == (self.awaited or self.name)

    def seats(self, state: State) -> Iterable[str]:
        """Return the seats that might make this entry now, with "" for the table. This only narrows the search."""
        return [""] if state.awaiting == (self.awaited or self.name) and self.in_game(state) else ()

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        """Return every legal entry of this verb. Unless the verb is `exact`, others may be among them."""
        return () if self.slots else [make_entry(self.name, seat, ())]

    def variants(self, state: State, entry: Entry) -> list[Entry]:
        """Return the same entry with the options that powers in play add."""
        if not state.powers_with[Power.vary] or not self._adding_options:
            return []
        return [variant for power in state.powers_with[Power.vary] for variant in power.vary(state, entry)]

    def judge(self, state: State, entry: Entry) -> None:
        self.check_moment(state, entry)
        self.check(state, entry)

    def check_moment(self, state: State, entry: Entry) -> None:
        """Refuse the verb if it cannot be used now at all. Only the entry's seat may be looked at."""
        if state.steps[-1].awaits != (self.awaited or self.name):
            raise not_now(state)

    def check(self, state: State, entry: Entry) -> None:
        pass

    def enact(self, state: State, entry: Entry) -> None:
        self.perform(state, entry)

    def perform(self, state: State, entry: Entry) -> None:
        raise NotImplementedError


class ShowsCards(Verb):
    """An entry that names unseen cards. There are too many to list, so it is built a card at a time."""

    deck: ClassVar[str]
    reorders: ClassVar[bool] = False
    """The players choose the order of the cards, rather than being told it by the deck."""

    def openings(self, state: State, seat: str) -> Iterable[Entry]:
        """Return the entries that could be begun now, without their cards."""
        return [self.entry(seat)]

    def unseen(self, state: State) -> Iterable[str]:
        return state.player_deck.unseen if self.deck == "player" else state.infection_deck.cards

    def cards_needed(self, state: State) -> int:
        return 1

    def cards(self, entry: Entry) -> tuple[str, ...]:
        return entry.args[len(self.slots) - 1 :]

    def check_cards(self, state: State, cards: tuple[str, ...]) -> None:
        """Refuse cards that cannot be the ones shown, or the first few of them."""
        raise NotImplementedError

    def check(self, state: State, entry: Entry) -> None:
        cards, needed = self.cards(entry), self.cards_needed(state)
        if len(cards) != needed:
            raise Refusal(
                "exact-number-of-cards",
                Message("This takes exactly {cards}, not {n}.", cards=Count(needed, "card"), n=len(cards)),
            )
        self.check_cards(state, cards)


class Action(Verb):
    """Something that the current player does in the actions step."""

    seated = True
    needs_board = True
    awaited = "action"
    base_cost: ClassVar[int] = 1
    once_a_turn: ClassVar[bool] = False

    def cost(self, state: State, entry: Entry) -> int:
        cost = self.base_cost
        for power in state.powers_with[Power.action_cost]:
            cost = power.action_cost(state, entry, cost)
        return cost

    def open_to(self, state: State, seat: str) -> bool:
        if self.challenge and not self.in_game(state):
            return False
        role = state.roles.get(seat)
        if role is None:
            return seat == CDC and self.for_cdc
        return not self.role or self.role == role.id

    def may_come(self, moment: Moment) -> bool:
        if moment.awaiting != "action" or moment.turn == BT or (self.base_cost and not moment.has_actions):
            return False
        return self.for_cdc or moment.turn != CDC

    @cached_property
    def is_ordinary(self) -> bool:
        """It has the usual timing and cost, so `may_come` alone says whether the current player may take it."""
        overridden = (
            getattr(type(self), name) is not getattr(Action, name)
            for name in ("seats", "open_to", "check_moment", "cost")
        )
        return self.base_cost <= 1 and not any(overridden)

    def offered(self, state: State, seat: str) -> bool:
        """Return whether it belongs in a player's list of actions."""
        return self.open_to(state, seat)

    def seats(self, state: State) -> Iterable[str]:
        ready = state.awaiting == "action" and (state.actions_left >= self.base_cost or state.overruling)
        return [state.turn] if ready and self.open_to(state, state.turn) else ()

    def card(self, state: State, entry: Entry) -> str | None:
        """Return the one card that this action discards, if any."""
        return None

    def check_moment(self, state: State, entry: Entry) -> None:
        if state.steps[-1].awaits != "action":
            raise not_now(state)
        check_turn(state, entry.seat)

    def judge(self, state: State, entry: Entry) -> None:
        self.check_moment(state, entry)
        if not self.open_to(state, entry.seat):
            if entry.seat == CDC:
                raise Refusal("not-for-cdc", Message("{action} is not for the CDC.", action=self.caption))
            if not self.role:
                raise Refusal("only-for-cdc", Message("{action} is only for the CDC.", action=self.caption))
            own_role = Title(state.roles[entry.seat].id)
            raise Refusal(
                "other-role",
                Message(
                    "Only the {role} can do that; {player} is the {own_role}.",
                    role=Title(self.role),
                    player=state.player(entry.seat),
                    own_role=own_role,
                ),
            )
        if self.once_a_turn and self.name in state.marks:
            forbid(state, "once-a-turn", Message("The {role} can do that only once a turn.", role=Title(self.role)))
        cost = self.cost(state, entry)
        if cost > state.actions_left:
            player, actions = state.player(entry.seat), Count(state.actions_left, "action")
            if state.actions_left:
                forbid(
                    state,
                    "too-few-actions",
                    Message(
                        "That takes {n} actions, and {player} has {actions} left.",
                        n=cost,
                        player=player,
                        actions=actions,
                    ),
                )
            else:
                forbid(
                    state,
                    "no-actions-left",
                    Message("{player} has {actions} left: end the actions, or undo.", player=player, actions=actions),
                )
        for key, _ in entry.options:
            self._check_option(state, entry, key)
        for power in state.powers_with[Power.check_entry]:
            power.check_entry(state, entry)
        self.check(state, entry)

    def _check_option(self, state: State, entry: Entry, key: str) -> None:
        for unit in self._adding_options:
            if unit.adds_options[self.name].key == key and not any(isinstance(power, unit) for power in state.powers):
                raise Refusal(
                    "option-not-in-play",
                    Message("{option}= needs {name}, which is not in play.", option=key, name=Title(unit.id)),
                )

    def enact(self, state: State, entry: Entry) -> None:
        cost = self.cost(state, entry)
        state.actions_left = state.actions_left - cost if cost < state.actions_left else 0
        if self.once_a_turn:
            state.marks |= {self.name}
        self.perform(state, entry)
        for power in state.powers_with[Power.after_entry]:
            power.after_entry(state, entry)


def own_pawn(seat: str) -> str:
    """Return the pawn that a seat moves. The CDC has none, and moves the solo player's."""
    return "p1" if seat == CDC else seat


def pawn_of(entry: Entry) -> str:
    if not entry.options and entry.seat != CDC:
        return entry.seat
    return entry.option("pawn") or own_pawn(entry.seat)


class Travel(Action):
    """An action that takes a pawn to a city, and so can be meant by a tap on the map."""

    moves_pawn = True

    def trip(self, state: State, entry: Entry) -> tuple[str, str]:
        """Return the pawn and where it goes."""
        return pawn_of(entry), entry.args[0]


def not_now(state: State) -> Refusal:
    if state.result:
        return Refusal("game-over", Message("The game is over."))
    return Refusal("not-now", Message("Not now. Next: {prompt}.", prompt=state.step.prompt(state)))


def needs_board() -> Refusal:
    return Refusal("needs-board", Message("This game follows only the cards, and not the board."))


def check_turn(state: State, seat: str) -> None:
    if state.turn not in state.hands:
        raise not_now(state)
    if seat != state.turn:
        raise Refusal(
            "not-your-turn",
            Message(
                "It is {player}'s turn; {other_player} can only play events.",
                player=state.player(state.turn),
                other_player=state.player(seat),
            ),
        )


def check_event_moment(state: State) -> None:
    step = state.steps[-1]
    if state.result or step.in_setup:
        raise not_now(state)
    if not step.allows_events():
        if step.no_events:
            raise Refusal("no-events-now", Message(step.no_events))
        forbid(
            state,
            "card-being-resolved",
            Message(
                "That must wait until the drawn card is resolved. Next: {prompt}.", prompt=state.step.prompt(state)
            ),
        )
