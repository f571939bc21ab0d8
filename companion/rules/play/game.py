"""The `game` line: who plays what with which boxes, and which of those choices are allowed."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from companion.rules.model.cards import BOXES
from companion.rules.model.cities import CITIES, COLORS
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.infection_deck import InfectionDeck
from companion.rules.model.level import Level
from companion.rules.model.message import N_, Listing, Message, Phrase
from companion.rules.model.player_deck import PlayerDeck
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import CHALLENGES, ROLES, UNITS, Challenge, Power, State, Step
from companion.rules.model.terms import Count, Title, Titles
from companion.rules.play.event import EVENTS
from companion.rules.play.form import check_word, unknown
from companion.rules.play.setup import setup_steps
from companion.rules.play.turn import in_actions_step
from companion.rules.play.verb import Verb

DIFFICULTIES = {4: N_("Introductory"), 5: N_("Standard"), 6: N_("Heroic"), 7: N_("Legendary")}
PLAYERS = (2, 3, 4, 5)
EVENTS_PER_PLAYER = 2
LONGEST_NAME = 40
MOST_GOALS_DEALT = 2
DECKS = ("player", "infection", "sequence")
_NEW_INFECTION_DECK = InfectionDeck().stacked(CITIES)


def dealt_decks(game: Entry) -> list[str]:
    """Return the decks that a `game` line leaves to the app's dealing. This changes no rule."""
    return [deck for deck in game.option("dealt").split(",") if deck]


def need_box(boxes: tuple[str, ...], box: str, what: Phrase) -> None:
    if box not in boxes:
        raise Refusal("needs-box", Message("{subject} needs the {box} box.", subject=what, box=Message(BOXES[box])))


def need_in_game(state: State, unit: type[Power]) -> None:
    need_box(state.boxes, unit.box, Title(unit.id))
    _check_bars(state.challenges, unit.id)
    if not state.has(unit):
        raise Refusal(
            "house-rule-ban", Message("{name} is left out of this game by a house rule.", name=Title(unit.id))
        )


def _check_bars(challenges: Iterable[Challenge], unit: str) -> None:
    for challenge in challenges:
        if unit in challenge.bars:
            raise Refusal(
                "barred-by-challenge",
                Message("{name} is left out of a {challenge} game.", name=Title(unit), challenge=Title(challenge.id)),
            )


def change_role(state: State, seat: str, role: str) -> None:
    state.note(
        Kind.CHORE,
        Message(
            "{player} is now the {role}: swap the role card and pawn.", player=state.player(seat), role=Title(role)
        ),
    )
    state.roles[seat].on_retire(state)
    state.roles = {**state.roles, seat: ROLES[role](seat)}
    if in_actions_step(state):
        # A player who has had the larger allowance at any time in a turn keeps it.
        gained = max(0, state.actions_for(state.turn) - state.allowance)
        state.allowance += gained
        state.actions_left += gained
    state.roles[seat].on_assign(state)


def unused_roles(state: State) -> list[str]:
    """Return the roles of this game that no player has."""
    left_out = {*state.power_ids, *state.without}
    for challenge in state.challenges:
        left_out.update(challenge.bars)
    return [name for name, role in ROLES.items() if name not in left_out and role.box in state.boxes]


def need_unused_role(state: State, role: str) -> None:
    need_in_game(state, ROLES[role])
    for holder in state.roles.values():
        if holder.id == role:
            raise Refusal(
                "role-in-use",
                Message(
                    "The role must be unused; {player} is the {role}.",
                    player=state.player(holder.seat),
                    role=Title(role),
                ),
            )


def plain_epidemics(boxes: tuple[str, ...]) -> tuple[str, ...]:
    return ("epidemic",) * (7 if "brink" in boxes else 6)


@dataclass(frozen=True)
class Options:
    roles: tuple[str, ...]
    epidemics: int = 4
    boxes: tuple[str, ...] = tuple(BOXES)
    challenges: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    events: tuple[str, ...] = ()
    hidden_hands: bool = False
    goals: int = 0
    level: Level = Level.ACTIONS

    @classmethod
    def of(cls, entry: Entry) -> "Options":
        given = dict(entry.options)

        def items(key: str) -> tuple[str, ...]:
            return tuple(given[key].split(",")) if given.get(key) else ()

        return cls(
            items("roles"),
            int(entry.option("epidemics", "4")),
            items("boxes") or tuple(BOXES),
            items("with"),
            items("without"),
            items("events"),
            entry.option("hands") == "hidden",
            int(entry.option("goals", "0")),
            Level(entry.option("track", Level.ACTIONS)),
        )

    def entry(self) -> Entry:
        lists = {
            "boxes": self.boxes,
            "epidemics": [str(self.epidemics)],
            "events": self.events,
            "goals": [str(self.goals)] if self.goals else [],
            "hands": ["hidden"] if self.hidden_hands else [],
            "roles": self.roles,
            "track": [] if self.level is Level.ACTIONS else [self.level.value],
            "with": self.challenges,
            "without": self.without,
        }
        return Entry("game", options=tuple((key, ",".join(items)) for key, items in lists.items() if items))

    @property
    def sizes(self) -> tuple[int, ...]:
        """The numbers of roles that these challenges are played with."""
        return next((CHALLENGES[name].players for name in self.challenges if CHALLENGES[name].players), PLAYERS)

    def check(self) -> None:
        for box in self.boxes:
            if box not in BOXES:
                raise unknown(box, "box", BOXES)
        need_box(self.boxes, "base", Message("Every game"))
        self._check_challenges()
        if self.epidemics not in DIFFICULTIES:
            raise Refusal("epidemic-count", Message("A game has 4 to 7 epidemics, not {n}.", n=self.epidemics))
        if self.epidemics == 7:
            need_box(self.boxes, "brink", Message("A Legendary game"))
        players = len(self.roles)
        for challenge in map(CHALLENGES.__getitem__, self.challenges):
            if challenge.players and players not in challenge.players:
                allowed = Listing(map(str, challenge.players), "or")
                raise Refusal(
                    "challenge-player-count",
                    Message(
                        "{challenge} is played with {numbers} roles, not {players}.",
                        challenge=Title(challenge.id),
                        numbers=allowed,
                        players=players,
                    ),
                )
        if players not in self.sizes:
            raise Refusal(
                "player-count", Message("A game has 2 to 4 players, or 5 with On the Brink, not {n}.", n=players)
            )
        if players >= 5:
            need_box(self.boxes, "brink", Message("A game for more than 4 players"))
        for role in self.roles:
            check_word("role", role)
            need_box(self.boxes, ROLES[role].box, Message("The {role}", role=Title(role)))
            _check_bars((CHALLENGES[name] for name in self.challenges), role)
            if self.roles.count(role) > 1:
                raise Refusal("role-named-twice", Message("There is only one {role}.", role=Title(role)))
        if self.goals and ("team" not in self.challenges or self.goals > MOST_GOALS_DEALT):
            raise Refusal("goals-dealt", Message("Only a team game has Goal cards, and each team is dealt one or two."))
        self._check_house_rules()

    def _check_house_rules(self) -> None:
        for name in self.events:
            check_word("event", name)
        for name in self.without:
            check_word("role or event", name)
            if name in self.roles or name in self.events:
                raise Refusal(
                    "banned-and-chosen", Message("{name} cannot be both left out and in the game.", name=Title(name))
                )
        named = (*self.without, *self.events)
        for name in named:
            need_box(self.boxes, UNITS[name].box, Title(name))
            if named.count(name) > 1:
                raise Refusal("named-twice", Message("{name} is listed twice.", name=Title(name)))
        for name in self.events:
            _check_bars(map(CHALLENGES.__getitem__, self.challenges), name)

    def _check_challenges(self) -> None:
        for name in self.challenges:
            if name not in CHALLENGES:
                raise unknown(name, "challenge", CHALLENGES)
            if self.challenges.count(name) > 1:
                raise Refusal("named-twice", Message("{name} is listed twice.", name=Title(name)))
            challenge = CHALLENGES[name]
            for box in (challenge.box, *challenge.also_needs):
                need_box(self.boxes, box, Title(name))
            for other, reason in challenge.excludes.items():
                if other in self.challenges:
                    raise Refusal("challenges-exclude", Message(reason))


class NoGame(Step, frozen=True):
    awaits = "game"
    in_setup = True

    def prompt(self, state: State) -> Phrase:
        return Message("A 'game' line that names the roles")


class Game(Verb):
    name = "game"
    slots = (
        Slot("list", key="roles"),
        Slot("number", key="epidemics", optional=True),
        Slot("list", key="with", optional=True),
        Slot("list", key="boxes", optional=True),
        Slot("list", key="without", optional=True),
        Slot("list", key="events", optional=True),
        Slot("list", key="dealt", optional=True),
        Slot("number", key="goals", optional=True),
        Slot("openness", key="hands", optional=True),
        Slot("level", key="track", optional=True),
    )

    def check(self, state: State, entry: Entry) -> None:
        Options.of(entry).check()
        for deck in dealt_decks(entry):
            if deck not in DECKS:
                raise unknown(deck, "deck", DECKS)

    def perform(self, state: State, entry: Entry) -> None:
        options = Options.of(entry)
        state.level = options.level
        if options.level is Level.CARDS:
            state.board = None
        state.boxes = tuple(box for box in BOXES if box in options.boxes)
        state.difficulty = options.epidemics
        state.without, state.chosen_events, state.hidden_hands = options.without, options.events, options.hidden_hands
        state.challenges = tuple(CHALLENGES[name] for name in sorted(options.challenges))
        state.roles = {f"p{number}": ROLES[role](f"p{number}") for number, role in enumerate(options.roles, 1)}
        state.hands = dict.fromkeys(state.roles, ())
        state.diseases = dict.fromkeys(COLORS, "active")
        state.infection_deck = _NEW_INFECTION_DECK
        events = [event.id for event in EVENTS.values() if event.box in state.boxes and state.has(event)]
        state.player_deck = PlayerDeck(
            cards=frozenset((*CITIES, *events)),
            events=len(events) if state.boxes == ("base",) else EVENTS_PER_PLAYER * len(state.roles),
            epidemic_cards=plain_epidemics(state.boxes),
        )
        state.steps = []
        state.push(*setup_steps())
        if state.board:
            state.board.on_new_game(state)
        for challenge in state.challenges:
            challenge.on_new_game(state)
        if state.teams:
            state.teams.goals_dealt = options.goals
        in_deck = len(events) if options.events else min(state.player_deck.events, len(events))
        if in_deck != state.player_deck.events:
            state.player_deck = replace(state.player_deck, events=in_deck)
        players, epidemics = Count(len(state.roles), "player"), Count(state.difficulty, "epidemic")
        if state.challenges:
            challenges = Titles(challenge.id for challenge in state.challenges)
            state.note(
                Kind.SETUP,
                Message(
                    "A game for {players} and {epidemics}, with {challenges}.",
                    players=players,
                    epidemics=epidemics,
                    challenges=challenges,
                ),
            )
        else:
            state.note(
                Kind.SETUP, Message("A game for {players} and {epidemics}.", players=players, epidemics=epidemics)
            )


class Name(Verb):
    name = "name"
    incidental = True
    after_the_end = True
    slots = (Slot("seat"), Slot("name"))

    def check_moment(self, state: State, entry: Entry) -> None:
        pass

    def check(self, state: State, entry: Entry) -> None:
        check_name(entry.args[1])

    def perform(self, state: State, entry: Entry) -> None:
        state.names = {**state.names, entry.args[0]: entry.args[1]}


def check_name(name: str, longest: int = LONGEST_NAME) -> None:
    # The zero-width joiners are not printable, but Persian names and emoji need them.
    printable = name.replace("\u200c", "").replace("\u200d", "").isprintable()
    if not name or len(name) > longest or name != " ".join(name.split()) or not printable:
        raise Refusal("name-form", Message("A name is one line of up to {n} characters.", n=longest))
