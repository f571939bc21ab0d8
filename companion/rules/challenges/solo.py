"""The solo game: one player, and the CDC with one action after each of their turns."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from companion.rules.actions.cure import need_station
from companion.rules.cities import CITIES
from companion.rules.entry import Entry, Refusal
from companion.rules.form import CDC, Slot
from companion.rules.game import change_role, need_unused_role
from companion.rules.hands import HandLimit, need_city_card, seize
from companion.rules.language import later, tr
from companion.rules.power import ROLES, Challenge
from companion.rules.setup import Dealing
from companion.rules.state import State, Step, forbid
from companion.rules.turn import Actions, NextTurn, deck_after, drawable, receive
from companion.rules.verb import Action, ShowsCards
from companion.rules.words import hue, title, titles

PLAYER = "p1"
FACE_UP = {4: 8, 5: 12, 6: 14, 7: 16}
MOST_OF_A_COLOR = 6


class Solo(Challenge):
    id = "solo"
    box = "lab"
    text = later(
        "One player, helped by the CDC: it has its own cards, no pawn, and one action after each of your turns."
    )
    players = (1,)
    bars = ("dispatcher", "researcher", "epidemiologist", "local-liaison", "special-orders")
    excludes: ClassVar = dict.fromkeys(
        ("bio-terrorist", "team"), later("The solo game has no second person to play against.")
    )

    def setup_notes(self, state: State) -> list[tuple[str, str]]:
        cities = FACE_UP[state.difficulty]
        return [
            (
                "player",
                tr(
                    "Leave out Special Orders. The events go in only after {cities} cities are turned face up.",
                    cities=cities,
                ),
            )
        ]

    def on_new_game(self, state: State) -> None:
        state.hands[CDC] = ()
        state.player_deck = replace(state.player_deck, events=4)
        state.steps.insert(state.steps.index(Dealing()) + 1, Removing())

    def cards_set_aside(self, state: State) -> int:
        return FACE_UP[state.difficulty]

    def starters(self, state: State) -> dict[str, str]:
        return {PLAYER: PLAYER}

    def actions(self, seat: str, actions: int) -> int:
        return 1 if seat == CDC else actions

    def plan_turn(self, state: State, steps: list[Step]) -> list[Step]:
        return [Actions(), NextTurn()] if state.turn == CDC else steps

    def next_seat(self, state: State, seat: str) -> str:
        return PLAYER if state.turn == CDC else CDC


class Removing(Step):
    awaits = "remove"
    in_setup = True

    def prompt(self, state: State) -> str:
        return tr("Turn {n} city cards face up", n=FACE_UP[state.difficulty])


class Remove(ShowsCards):
    name = "remove"
    challenge = Solo.id
    deck = "player"
    slots = (Slot("city", many=True),)

    def cards_needed(self, state: State) -> int:
        return FACE_UP[state.difficulty]

    def check_cards(self, state: State, cards: tuple[str, ...]) -> None:
        if cards[-1] not in CITIES:
            raise Refusal(
                tr("Only city cards are turned up; {card} goes into the deck afterwards.", card=title(cards[-1]))
            )
        ((color, most),) = Counter(CITIES[card].color for card in cards).most_common(1)
        if most > MOST_OF_A_COLOR:
            forbid(
                state,
                tr(
                    "That makes more than {n} {color} cards: start over with a new shuffle.",
                    n=MOST_OF_A_COLOR,
                    color=hue(color),
                ),
            )
        deck_after(state, cards)

    def perform(self, state: State, entry: Entry) -> None:
        state.steps.pop()
        state.player_deck = deck_after(state, entry.args)
        state.player_discard += entry.args
        state.say("card", tr("Face up in the discard pile: {cards}.", cards=titles(entry.args)))


class CdcAction(Action):
    challenge = Solo.id
    for_cdc = True

    def open_to(self, state: State, seat: str) -> bool:
        return seat == CDC


class Reassign(CdcAction):
    name = "reassign"
    label = later("Reassign Role")
    hint = later("With you at a station, take a new role. The old one leaves the game.")
    slots = (Slot("role", later("To which role?")),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return (self.entry(seat, role) for role in ROLES)

    def check(self, state: State, entry: Entry) -> None:
        need_station(state, PLAYER, tr("Reassign Role"))
        need_unused_role(state, entry.args[0])
        if entry.args[0] in state.retired:
            forbid(
                state,
                tr("The {role} has left the game; only New Assignment brings it back.", role=title(entry.args[0])),
            )

    def perform(self, state: State, entry: Entry) -> None:
        state.retired += (state.roles[PLAYER].id,)
        change_role(state, PLAYER, entry.args[0])


class Exchange(CdcAction):
    name = "exchange"
    label = later("Exchange Data")
    hint = later("With you at a station, swap a CDC city card for one of yours in your city's color.")
    slots = (
        Slot("card", later("Which of the CDC's cards?"), key="give"),
        Slot("card", later("For which of yours?"), key="take"),
    )

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        for given in state.city_cards(CDC):
            entry = self.entry(seat).with_option("give", given)
            yield from (entry.with_option("take", taken) for taken in state.city_cards(PLAYER))

    def check(self, state: State, entry: Entry) -> None:
        taken, color = entry.option("take"), CITIES[state.pawns[PLAYER]].color
        need_station(state, PLAYER, tr("Exchange Data"))
        need_city_card(state, CDC, entry.option("give"))
        need_city_card(state, PLAYER, taken)
        if taken == entry.option("give"):
            raise Refusal(tr("There is only one {card} card.", card=title(taken)))
        if CITIES[taken].color != color:
            forbid(
                state,
                tr(
                    "In a {color} city the CDC takes a {color} card; {card} is not one.",
                    color=hue(color),
                    card=title(taken),
                ),
            )

    def perform(self, state: State, entry: Entry) -> None:
        given, taken = entry.option("give"), entry.option("take")
        for seat, card in ((CDC, taken), (PLAYER, given)):
            seize(state, card)
            state.hands[seat] += (card,)
            if state.overruling:
                state.push(HandLimit(seat))
        state.say(
            "action", tr("The CDC swapped its {given_card} for {card}.", given_card=title(given), card=title(taken))
        )


class CdcDraw(CdcAction, ShowsCards):
    name = "cdc draw"
    label = later("Draw a card")
    hint = later("The CDC takes the top player card. An epidemic is resolved.")
    seated = False
    deck = "player"
    slots = (Slot("card", later("Draw 1 player card for the CDC")),)

    def entry(self, seat: str, *args: str) -> Entry:
        return Entry(self.name, args)

    def check_moment(self, state: State, entry: Entry) -> None:
        super().check_moment(state, entry._replace(seat=CDC))
        if not state.actions_left:
            forbid(state, tr("The CDC has had its action: end its turn, or undo."))
        if not state.player_deck.size:
            raise Refusal(tr("The player deck is empty."))

    def unseen(self, state: State) -> Iterable[str]:
        return drawable(state)

    def judge(self, state: State, entry: Entry) -> None:
        super().judge(state, entry._replace(seat=CDC))

    def check_cards(self, state: State, cards: tuple[str, ...]) -> None:
        deck_after(state, cards)

    def perform(self, state: State, entry: Entry) -> None:
        receive(state, entry.args, deck_after(state, entry.args))
