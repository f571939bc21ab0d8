"""The Mutation challenge and its Worldwide Panic form."""

from typing import ClassVar

from companion.rules.board.cubes import place_at_setup
from companion.rules.challenges.purple import PurpleDisease
from companion.rules.model.cards import MUTATION
from companion.rules.model.cities import PURPLE
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, ByDeck, Message, Phrase, Plural
from companion.rules.model.resolved_cards import MUTATIONS
from companion.rules.model.state import State
from companion.rules.play.infection import BottomCard, order_cubes


def purple_is_gone(state: State) -> bool:
    """Return whether purple is eradicated. If it is, tell the players to discard the card."""
    gone = state.diseases[PURPLE] == "eradicated"
    if gone:
        state.note(Kind.BLOCKED, Message("Just discard the card: purple is eradicated."), PURPLE)
    return gone


class Mutation(PurpleDisease):
    id = "mutation"
    text = N_(
        "A fifth, purple disease turns up anywhere. Cure it too, or have none on the map with the other four cured."
    )
    cubes_a_card = 1
    cards_note = N_("The infection discards start out as the 2 Mutation cards.")

    def setup_notes(self, state: State) -> list[tuple[str, Phrase]]:
        return [
            ("infection", Message(self.cards_note)),
            ("player", Message("Keep the {n} Mutation events aside until the hands are dealt.", n=len(MUTATIONS))),
        ]

    def on_new_game(self, state: State) -> None:
        super().on_new_game(state)
        state.infection_discard = (MUTATION, MUTATION)

    def before_piles(self, state: State) -> None:
        for card in MUTATIONS:
            state.player_deck = state.player_deck.with_card(card)
        mix = Message("Now mix the {n} Mutation events into the player deck.", n=len(MUTATIONS))
        mixed = Message("The app has mixed the {n} Mutation events into the player deck.", n=len(MUTATIONS))
        state.note(Kind.CHORE, ByDeck("player", mix, mixed))

    def on_infection_card(self, state: State, card: str) -> None:
        if card == MUTATION and not purple_is_gone(state):
            text = Plural(
                "Mutation! The bottom card's city gets {n} purple cube.",
                "Mutation! The bottom card's city gets {n} purple cubes.",
                self.cubes_a_card,
            )
            state.note(Kind.CHORE, text, PURPLE)
            state.push(BottomCard(self.cubes_a_card, PURPLE))


class WorldwidePanic(Mutation):
    id = "worldwide-panic"
    box = "lab"
    also_needs = ("brink",)
    excludes: ClassVar = {Mutation.id: N_("Worldwide Panic is a harder form of Mutation: play one or the other.")}
    text = N_("A harder Mutation: purple starts on the map, spreads twice as fast, and is harder to cure.")
    purple_cubes = 24
    cubes_a_card = 2
    infected_cities = 2
    tests_need_purple = True
    cards_note = N_("The infection discards start out as the 2 Mutation cards whose title is red.")

    def on_setup_infection(self, state: State, city: str, number: int) -> None:
        if amount := {1: 1, 4: 2, 7: 3}.get(number):
            place = place_at_setup if state.board else order_cubes
            place(state, city, PURPLE, amount)

    def may_be_strain(self, color: str, allowed: bool) -> bool:
        return True
