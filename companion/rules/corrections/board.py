"""The `set` entries that say how the board and the turn stand."""

from msgspec.structs import replace

from companion.rules.board import cubes
from companion.rules.corrections.correction import Correction, at_most, once_each
from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.lab import LINES
from companion.rules.model.message import N_, Message, Phrase, Plural
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import MAX_CUBES, MAX_OUTBREAKS, MAX_STATIONS, ROLES, State
from companion.rules.model.terms import ColorName, Count, Status, Title, Titles
from companion.rules.play.game import need_unused_role, plain_epidemics
from companion.rules.play.turn import end_turn_effects, give_turn, in_actions_step
from companion.rules.play.verb import needs_board


class SetCubes(Correction):
    name = "set cubes"
    label = N_("Cubes")
    slots = (
        Slot("place", N_("Correct the cubes where?")),
        Slot("color", N_("Which color?")),
        Slot("number", N_("How many are there?")),
    )

    def applies(self, state: State) -> bool:
        return bool(state.board or state.lab)

    def check(self, state: State, entry: Entry) -> None:
        place, color, number = entry.args
        if not state.board and (place in CITIES or place in state.roles):
            raise needs_board()
        if place in CITIES:
            at_most(
                number,
                MAX_CUBES,
                "too-many-cubes",
                N_("A city has at most {most} cubes of one color, not {n}."),
            )
        elif place not in state.roles:
            if not any(challenge.id == "lab" for challenge in state.challenges):
                raise Refusal("no-lab", Message("This game has no lab."))
            if place in LINES and place not in state.lines:
                raise Refusal("line-not-open", Message("{line} has no Sequence card.", line=Title(place)))
        elif not state.roles[place].keeps_samples:
            raise Refusal(
                "role-keeps-no-cubes", Message("The {role} keeps no cubes.", role=Title(state.roles[place].id))
            )
        cubes.need_supply(state, color, int(number) - state.cubes_at(place, color))

    def correct(self, state: State, /, *args: str) -> Phrase:
        place, color, number = args
        cubes.shift(state, place, color, int(number) - state.cubes_at(place, color))
        name = state.player(place) if place in state.roles else Title(place)
        return Message("{place} has {n} {color}", place=name, n=int(number), color=ColorName(color))


class SetPawn(Correction):
    name = "set pawn"
    needs_board = True
    label = N_("A pawn")
    slots = (Slot("seat", N_("Whose pawn?")), Slot("city", N_("Where is it?")))

    def correct(self, state: State, /, *args: str) -> Phrase:
        seat, city = args
        state.pawns = {**state.pawns, seat: city}
        return Message("{player} is in {city}", player=state.player(seat), city=Title(city))


class SetStations(Correction):
    name = "set stations"
    needs_board = True
    label = N_("Stations")
    slots = (Slot("city", N_("Mark every city with a station"), many=True, optional=True),)

    def present(self, state: State, entry: Entry) -> tuple[str, ...]:
        return state.stations

    def check(self, state: State, entry: Entry) -> None:
        once_each(entry.args)
        at_most(
            str(len(entry.args)),
            MAX_STATIONS,
            "too-many-stations",
            N_("There are at most {most} research stations, not {n}."),
        )

    def correct(self, state: State, /, *args: str) -> Phrase:
        state.stations = args
        return Message("research stations in {cities}", cities=Titles(args))


class SetDisease(Correction):
    name = "set disease"
    label = N_("A cure")
    slots = (Slot("color", N_("Which disease?")), Slot("status", N_("Is it active, cured or eradicated?")))

    def correct(self, state: State, /, *args: str) -> Phrase:
        state.diseases[args[0]] = args[1]
        return Message("{color} is {status}", color=ColorName(args[0]), status=Status(args[1]))


class SetOutbreaks(Correction):
    name = "set outbreaks"
    needs_board = True
    label = N_("Outbreaks")
    slots = (Slot("number", N_("How many outbreaks?")),)

    def check(self, state: State, entry: Entry) -> None:
        at_most(
            entry.args[0],
            MAX_OUTBREAKS - 1,
            "too-many-outbreaks",
            N_("A game that is not lost has at most {most} outbreaks, not {n}."),
        )

    def correct(self, state: State, /, *args: str) -> Phrase:
        state.outbreaks = int(args[0])
        return Count(state.outbreaks, "outbreak")


class SetEpidemics(Correction):
    name = "set epidemics"
    label = N_("Epidemics drawn")
    amid_cards = False
    slots = (Slot("number", N_("How many epidemics have been drawn?")),)

    def check(self, state: State, entry: Entry) -> None:
        most = 7 if state.player_deck.loose else state.difficulty
        at_most(entry.args[0], most, "too-many-epidemics", N_("At most {most} epidemics can have been drawn, not {n}."))

    def correct(self, state: State, /, *args: str) -> Phrase:
        if int(args[0]) > state.epidemics:
            # Each epidemic that the app has missed put a stack of cards on top.
            state.infection_deck = state.infection_deck.guessing(True)
        deck, state.epidemics = state.player_deck, int(args[0])
        # Plain epidemics are all alike, so the number drawn says which are left.
        unseen = plain_epidemics(state.boxes)[state.epidemics :] if deck.plain else deck.epidemic_cards
        left = min(state.difficulty - state.epidemics, len(unseen))
        state.player_deck = replace(deck, epidemic_cards=unseen, epidemics=left)
        return Plural("{n} epidemic drawn", "{n} epidemics drawn", state.epidemics)


class SetTurn(Correction):
    name = "set turn"
    label = N_("Whose turn")
    amid_cards = False
    slots = (Slot("holder", N_("Whose turn is it?")),)

    def correct(self, state: State, /, *args: str) -> Phrase:
        if args[0] != state.turn:
            end_turn_effects(state)
        give_turn(state, args[0])
        return Message("it is {player}'s turn", player=state.player(state.turn))


class SetActions(Correction):
    name = "set actions"
    needs_board = True
    label = N_("Actions left")
    slots = (Slot("number", N_("How many actions are left?")),)

    def is_safe(self, state: State) -> bool:
        return in_actions_step(state)

    def correct(self, state: State, /, *args: str) -> Phrase:
        state.actions_left = int(args[0])
        return Message(
            "{player} has {actions}", player=state.player(state.turn), actions=Count(state.actions_left, "action")
        )


class SetRole(Correction):
    name = "set role"
    label = N_("A role")
    slots = (Slot("seat", N_("Whose role?")), Slot("role", N_("Which role?")))

    def check(self, state: State, entry: Entry) -> None:
        need_unused_role(state, entry.args[1])

    def correct(self, state: State, /, *args: str) -> Phrase:
        seat, role = args
        state.roles[seat].on_retire(state)
        state.roles = {**state.roles, seat: ROLES[role](seat)}
        return Message("{player} is the {role}", player=state.player(seat), role=Title(role))
