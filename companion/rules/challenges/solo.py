"""The solo game: one player, and the CDC with one action after each of their turns."""

from collections import Counter
from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from companion.rules.actions.cure import at_station, need_station
from companion.rules.model.cities import CITIES
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.seats import CDC
from companion.rules.model.slot import Slot
from companion.rules.model.solo import Solo
from companion.rules.model.state import Challenge, State, Step, forbid
from companion.rules.model.terms import ColorName, Title, Titles
from companion.rules.play.game import change_role, need_unused_role, unused_roles
from companion.rules.play.hands import HandLimit, need_city_card, take_played_card
from companion.rules.play.setup import Dealing, check_named_late, names_cards_late, take_named_late
from companion.rules.play.turn import Actions, NextTurn, deck_after, drawable, receive
from companion.rules.play.verb import Action, Moment, ShowsCards, not_now

PLAYER = "p1"
FACE_UP = {4: 8, 5: 12, 6: 14, 7: 16}
MOST_OF_A_COLOR = 6


class SoloChallenge(Challenge):
    id = "solo"
    box = "lab"
    text = N_("One player, helped by the CDC: it has its own cards, no pawn, and one action after each of your turns.")
    players = (1,)
    bars = ("dispatcher", "researcher", "epidemiologist", "local-liaison", "special-orders")
    excludes: ClassVar = dict.fromkeys(
        ("bio-terrorist", "team"), N_("The solo game has no second person to play against.")
    )

    def setup_notes(self, state: State) -> list[tuple[str, Phrase]]:
        cities = FACE_UP[state.difficulty]
        return [
            (
                "player",
                Message(
                    "Leave out Special Orders. The events go in only after {cities} cities are turned face up.",
                    cities=cities,
                ),
            )
        ]

    def on_new_game(self, state: State) -> None:
        state.solo = Solo()
        state.hands[CDC] = ()
        state.player_deck = replace(state.player_deck, events=4)
        state.steps.insert(state.steps.index(Dealing()) + 1, Removing())

    def cards_set_aside(self, state: State) -> int:
        return 0 if state.player_discard else FACE_UP[state.difficulty]

    def starters(self, state: State) -> dict[str, str]:
        return {PLAYER: PLAYER}

    def actions(self, seat: str, actions: int) -> int:
        return 1 if seat == CDC else actions

    def plan_turn(self, state: State, steps: list[Step]) -> list[Step]:
        return [Actions(), NextTurn()] if state.turn == CDC else steps

    def next_seat(self, state: State, seat: str) -> str:
        return PLAYER if state.turn == CDC else CDC


class Removing(Step, frozen=True):
    awaits = "remove"
    in_setup = True

    def run(self, state: State) -> bool:
        if state.board:
            return False
        state.steps.pop()
        return True

    def prompt(self, state: State) -> Phrase:
        return Message("Turn {n} city cards face up", n=FACE_UP[state.difficulty])


class Remove(ShowsCards):
    name = "remove"
    challenge = SoloChallenge.id
    deck = "player"
    slots = (Slot("city", many=True),)

    def check_moment(self, state: State, entry: Entry) -> None:
        if not names_cards_late(state) or state.player_discard:
            super().check_moment(state, entry)

    def cards_needed(self, state: State) -> int:
        return FACE_UP[state.difficulty]

    def check_cards(self, state: State, cards: tuple[str, ...]) -> None:
        if cards[-1] not in CITIES:
            raise Refusal(
                "remove-only-cities",
                Message("Only city cards are turned up; {card} goes into the deck afterwards.", card=Title(cards[-1])),
            )
        ((color, most),) = Counter(CITIES[card].color for card in cards).most_common(1)
        if most > MOST_OF_A_COLOR:
            forbid(
                state,
                "remove-color-limit",
                Message(
                    "That makes more than {n} {color} cards: start over with a new shuffle.",
                    n=MOST_OF_A_COLOR,
                    color=ColorName(color),
                ),
            )
        if names_cards_late(state):
            check_named_late(state, cards)
        else:
            deck_after(state, cards)

    def perform(self, state: State, entry: Entry) -> None:
        if names_cards_late(state):
            take_named_late(state, entry.args)
        else:
            state.steps.pop()
            state.player_deck = deck_after(state, entry.args)
        state.player_discard += entry.args
        state.note(Kind.CARD, Message("Face up in the discard pile: {cards}.", cards=Titles(entry.args)))


class CdcAction(Action):
    challenge = SoloChallenge.id
    for_cdc = True

    def open_to(self, state: State, seat: str) -> bool:
        return seat == CDC

    def may_come(self, moment: Moment) -> bool:
        return moment.turn == CDC and super().may_come(moment)


class Reassign(CdcAction):
    name = "reassign"
    label = N_("Reassign Role")
    hint = N_("With you at a station, take a new role. The old one leaves the game.")
    slots = (Slot("role", N_("To which role?")),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        if not (state.overruling or at_station(state, PLAYER)):
            return ()
        return [self.entry(seat, role) for role in unused_roles(state)]

    def check(self, state: State, entry: Entry) -> None:
        need_station(state, PLAYER, Message("Reassign Role"))
        need_unused_role(state, entry.args[0])
        if state.solo and entry.args[0] in state.solo.retired:
            forbid(
                state,
                "role-retired",
                Message("The {role} has left the game; only New Assignment brings it back.", role=Title(entry.args[0])),
            )

    def perform(self, state: State, entry: Entry) -> None:
        assert state.solo
        state.solo = Solo((*state.solo.retired, state.roles[PLAYER].id))
        change_role(state, PLAYER, entry.args[0])


class Exchange(CdcAction):
    name = "exchange"
    label = N_("Exchange Data")
    hint = N_("With you at a station, swap a CDC city card for one of yours in your city's color.")
    slots = (
        Slot("card", N_("Which of the CDC's cards?"), key="give"),
        Slot("card", N_("For which of yours?"), key="take"),
    )

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        if not (state.overruling or at_station(state, PLAYER)):
            return ()
        color = CITIES[state.pawns[PLAYER]].color
        wanted = [card for card in state.city_cards(PLAYER) if state.overruling or CITIES[card].color == color]
        return [
            Entry(self.name, (), seat, (("give", given), ("take", taken)))
            for given in state.city_cards(CDC)
            for taken in wanted
        ]

    def check(self, state: State, entry: Entry) -> None:
        taken, color = entry.option("take"), CITIES[state.pawns[PLAYER]].color
        need_station(state, PLAYER, Message("Exchange Data"))
        need_city_card(state, CDC, entry.option("give"))
        need_city_card(state, PLAYER, taken)
        if taken == entry.option("give"):
            raise Refusal("card-named-twice", Message("There is only one {card} card.", card=Title(taken)))
        if CITIES[taken].color != color:
            forbid(
                state,
                "exchange-card-color",
                Message(
                    "In a {color} city the CDC takes a {color} card; {card} is not one.",
                    color=ColorName(color),
                    card=Title(taken),
                ),
            )

    def perform(self, state: State, entry: Entry) -> None:
        given, taken = entry.option("give"), entry.option("take")
        for seat, card in ((CDC, taken), (PLAYER, given)):
            take_played_card(state, card)
            state.hands[seat] += (card,)
            if state.overruling:
                state.push(HandLimit(seat))
        state.note(
            Kind.ACTION,
            Message("The CDC swapped its {given_card} for {card}.", given_card=Title(given), card=Title(taken)),
        )


class CdcDraw(CdcAction, ShowsCards):
    name = "cdc draw"
    label = N_("Draw a card")
    hint = N_("The CDC takes the top player card. An epidemic is resolved.")
    seated = False
    needs_board = False
    deck = "player"
    slots = (Slot("card", N_("Draw 1 player card for the CDC"), unnamed=True),)

    def entry(self, seat: str, *args: str) -> Entry:
        return Entry(self.name, args)

    def seats(self, state: State) -> Iterable[str]:
        if state.board:
            return super().seats(state)
        return [CDC] if self.in_game(state) and state.awaiting == "draw" else ()

    def cost(self, state: State, entry: Entry) -> int:
        return super().cost(state, entry) if state.board else 0

    def check_moment(self, state: State, entry: Entry) -> None:
        if state.board:
            super().check_moment(state, entry._replace(seat=CDC))
            if not state.actions_left:
                forbid(state, "no-actions-left", Message("The CDC has had its action: end its turn, or undo."))
        # Without a board the CDC's turn passes by itself, so its draw is entered as the player's next turn begins.
        elif state.awaiting != "draw" or state.turns == 1:
            raise not_now(state)
        if not state.player_deck.size:
            raise Refusal("player-deck-empty", Message("The player deck is empty."))

    def unseen(self, state: State) -> Iterable[str]:
        return drawable(state)

    def judge(self, state: State, entry: Entry) -> None:
        super().judge(state, entry._replace(seat=CDC))

    def check_cards(self, state: State, cards: tuple[str, ...]) -> None:
        deck_after(state, cards)

    def perform(self, state: State, entry: Entry) -> None:
        receive(state, CDC, entry.args, deck_after(state, entry.args))
