"""`set` entries state what is on the table. They trigger no power, eradication or win."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from companion.rules import cubes
from companion.rules.cities import CITIES
from companion.rules.entry import Entry, Refusal
from companion.rules.form import Slot
from companion.rules.game import need_unused_role, plain_epidemics
from companion.rules.lab import LINES
from companion.rules.language import later, tr, trn
from companion.rules.power import ROLES
from companion.rules.state import MAX_CUBES, MAX_OUTBREAKS, MAX_STATIONS, State, forbid
from companion.rules.turn import end_turn_effects, give_turn, in_actions_step
from companion.rules.verb import Moment, Verb, not_now
from companion.rules.words import count, hue, standing, title, titles

_RESOLVING = ("bottom", "strain", "intensify", "reveal", "place")


class Correction(Verb):
    awaited = "action"
    amid_cards: ClassVar[bool] = True
    """It is safe while a drawn card is being resolved."""

    def may_come(self, moment: Moment) -> bool:
        return False

    def seats(self, state: State) -> Iterable[str]:
        return ()

    def check_moment(self, state: State, entry: Entry) -> None:
        if state.awaiting == "action":
            return
        if self.secret or state.step.in_setup or not self.is_safe(state):
            raise not_now(state)
        forbid(state, str(not_now(state)))

    def is_safe(self, state: State) -> bool:
        """Whether the steps that are pending outside the actions step would survive it."""
        return self.amid_cards or not any(step.awaits in _RESOLVING for step in state.steps)

    def applies(self, state: State) -> bool:
        """Whether this game has the thing that it corrects."""
        return self.in_game(state)

    def present(self, state: State, entry: Entry) -> tuple[str, ...]:
        """For a correction that replaces a whole pile, what the pile has now."""
        return ()

    def perform(self, state: State, entry: Entry) -> None:
        state.say(
            "secret" if self.secret else "correction", tr("Corrected: {fact}.", fact=self.correct(state, *entry.args))
        )

    def correct(self, state: State, /, *args: str) -> str:
        """Change the state, and say what now holds."""
        raise NotImplementedError


def at_most(number: str, most: int, refusal: str) -> None:
    if int(number) > most:
        raise Refusal(tr(refusal, most=most, n=number))


def once_each(names: Iterable[str]) -> None:
    for name, copies in Counter(names).items():
        if copies > 1:
            raise Refusal(tr("{name} is named twice.", name=title(name)))


class SetCubes(Correction):
    name = "set cubes"
    label = later("Cubes")
    slots = (
        Slot("place", later("Correct the cubes where?")),
        Slot("color", later("Which color?")),
        Slot("number", later("How many are there?")),
    )

    def check(self, state: State, entry: Entry) -> None:
        place, color, number = entry.args
        if place in CITIES:
            at_most(number, MAX_CUBES, later("The cubes of one color in a city can be at most {most}, not {n}."))
        elif place not in state.roles:
            if not any(challenge.id == "lab" for challenge in state.challenges):
                raise Refusal(tr("This game has no lab."))
            if place in LINES and place not in state.lines:
                raise Refusal(tr("{line} has no Sequence card.", line=title(place)))
        elif not state.roles[place].keeps_samples:
            raise Refusal(tr("The {role} keeps no cubes.", role=title(state.roles[place].id)))
        cubes.need_supply(state, color, int(number) - state.cubes_at(place, color))

    def correct(self, state: State, /, *args: str) -> str:
        place, color, number = args
        cubes.shift(state, place, color, int(number) - state.cubes_at(place, color))
        place = state.who(place) if place in state.roles else title(place)
        return tr("{place} has {n} {color}", place=place, n=int(number), color=hue(color))


class SetPawn(Correction):
    name = "set pawn"
    label = later("A pawn")
    slots = (Slot("seat", later("Whose pawn?")), Slot("city", later("Where is it?")))

    def correct(self, state: State, /, *args: str) -> str:
        seat, city = args
        state.pawns[seat] = city
        return tr("{player} is in {city}", player=state.who(seat), city=title(city))


class SetStations(Correction):
    name = "set stations"
    label = later("Stations")
    slots = (Slot("city", later("Mark every city with a station"), many=True, optional=True),)

    def present(self, state: State, entry: Entry) -> tuple[str, ...]:
        return state.stations

    def check(self, state: State, entry: Entry) -> None:
        once_each(entry.args)
        at_most(str(len(entry.args)), MAX_STATIONS, later("The research stations can be at most {most}, not {n}."))

    def correct(self, state: State, /, *args: str) -> str:
        state.stations = args
        return tr("research stations in {cities}", cities=titles(args))


class SetDisease(Correction):
    name = "set disease"
    label = later("A cure")
    slots = (Slot("color", later("Which disease?")), Slot("status", later("How does it stand?")))

    def correct(self, state: State, /, *args: str) -> str:
        state.diseases[args[0]] = args[1]
        return tr("{color} is {status}", color=hue(args[0]), status=standing(args[1]))


class SetOutbreaks(Correction):
    name = "set outbreaks"
    label = later("Outbreaks")
    slots = (Slot("number", later("How many outbreaks?")),)

    def check(self, state: State, entry: Entry) -> None:
        at_most(
            entry.args[0],
            MAX_OUTBREAKS - 1,
            later("In a game that goes on, the outbreaks can be at most {most}, not {n}."),
        )

    def correct(self, state: State, /, *args: str) -> str:
        state.outbreaks = int(args[0])
        return count(state.outbreaks, "outbreak")


class SetEpidemics(Correction):
    name = "set epidemics"
    label = later("Epidemics drawn")
    amid_cards = False
    slots = (Slot("number", later("How many epidemics have been drawn?")),)

    def check(self, state: State, entry: Entry) -> None:
        most = 7 if state.player_deck.loose else state.difficulty
        at_most(entry.args[0], most, later("The epidemics drawn can be at most {most}, not {n}."))

    def correct(self, state: State, /, *args: str) -> str:
        if int(args[0]) > state.epidemics:
            # Each epidemic that the app has missed put a stack of cards on top.
            state.infection_deck = state.infection_deck.guessing(True)
        deck, state.epidemics = state.player_deck, int(args[0])
        # Plain epidemics are all alike, so the number drawn says which are left.
        unseen = plain_epidemics(state.boxes)[state.epidemics :] if deck.plain else deck.epidemic_cards
        left = min(state.difficulty - state.epidemics, len(unseen))
        state.player_deck = replace(deck, epidemic_cards=unseen, epidemics=left)
        return trn("{n} epidemic drawn", "{n} epidemics drawn", state.epidemics)


class SetTurn(Correction):
    name = "set turn"
    label = later("Whose turn")
    amid_cards = False
    slots = (Slot("holder", later("Whose turn is it?")),)

    def correct(self, state: State, /, *args: str) -> str:
        if args[0] != state.turn:
            end_turn_effects(state)
        give_turn(state, args[0])
        return tr("it is {player}'s turn", player=state.who(state.turn))


class SetActions(Correction):
    name = "set actions"
    label = later("Actions left")
    slots = (Slot("number", later("How many actions are left?")),)

    def is_safe(self, state: State) -> bool:
        return in_actions_step(state)

    def correct(self, state: State, /, *args: str) -> str:
        state.actions_left = int(args[0])
        return tr("{player} has {actions}", player=state.who(state.turn), actions=count(state.actions_left, "action"))


class SetRole(Correction):
    name = "set role"
    label = later("A role")
    slots = (Slot("seat", later("Whose role?")), Slot("role", later("Which role?")))

    def check(self, state: State, entry: Entry) -> None:
        need_unused_role(state, entry.args[1])

    def correct(self, state: State, /, *args: str) -> str:
        seat, role = args
        state.roles[seat].on_retire(state)
        state.roles[seat] = ROLES[role](seat)
        return tr("{player} is the {role}", player=state.who(seat), role=title(role))
