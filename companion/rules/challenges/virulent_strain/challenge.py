"""The challenge itself: choosing the strain, and what its epidemic cards share."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.rules.corrections.correction import Correction
from companion.rules.model.cities import CITIES, COLORS
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, ByDeck, Joined, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.resolved_cards import EPIDEMICS, Epidemic
from companion.rules.model.slot import Slot
from companion.rules.model.state import Challenge, Power, State, Step
from companion.rules.model.terms import ColorName, ColorNames, Title, Titles
from companion.rules.play.epidemic import CardEffect
from companion.rules.play.game import need_box
from companion.rules.play.verb import Verb


class VirulentStrain(Challenge):
    id = "virulent-strain"
    box = "brink"
    text = N_("The first epidemic marks the most widespread disease as the strain, and each epidemic makes it worse.")

    def on_new_game(self, state: State) -> None:
        cards = [card.id for card in EPIDEMICS.values() if isinstance(card, StrainCard) and state.has(card)]
        state.player_deck = replace(state.player_deck, epidemic_cards=tuple(cards), plain=False)

    def setup_notes(self, state: State) -> list[tuple[str, Phrase]]:
        cards = len(state.player_deck.epidemic_cards)
        barred = [card.id for card in EPIDEMICS.values() if card.box in state.boxes and not state.has(card)]
        notes = [
            Message(
                "For the epidemics, take {n} of the {total} Virulent Strain cards, unseen.",
                n=state.difficulty,
                total=cards,
            )
        ]
        if barred:
            notes.append(Message("Leave out {cards}.", cards=Titles(barred)))
        return [("player", Joined(notes))]


class StrainCard(Epidemic):
    box = "brink"

    def after_infecting(self, state: State) -> None:
        if state.strain is None:
            state.push(ChoosingStrain(), CardEffect(self.id))
        elif self.continuing:
            state.effects = (*(effect for effect in state.effects if effect.id != self.id), self)
            state.note(
                Kind.CHORE,
                ByDeck(
                    "player",
                    Message("Keep {card} face up. {effect}", card=Title(self.id), effect=Message(self.text)),
                    Message("{card} stays in effect. {effect}", card=Title(self.id), effect=Message(self.text)),
                ),
                state.strain,
            )
        else:
            state.note(Kind.CHORE, Joined((Title(self.id), Message(self.text)), ": "), state.strain)
            if state.board:
                state.board.on_card_effect(state, self)
            else:
                self.affect_markers(state, state.strain)

    def affect_markers(self, state: State, strain: str) -> None:
        """Carry out as much of the immediate effect as a game without a board keeps track of."""

    def change_board(self, state: State) -> None:
        assert state.strain
        self.affect_board(state, state.strain)

    def affect_board(self, state: State, strain: str) -> None:
        """Carry out the card's immediate effect on the board."""


def is_strain_city(state: State, card: str) -> bool:
    return card in CITIES and CITIES[card].color == state.strain


def most_widespread(state: State) -> list[str]:
    """Return the colors that tie for the most cubes on the map. Without a board, that is all of them."""
    cubes = {}
    for color in state.diseases:
        allowed = color in COLORS
        for power in state.powers_with[Power.may_be_strain]:
            allowed = power.may_be_strain(color, allowed)
        if allowed:
            cubes[color] = sum(state.infected(color).values())
    return [color for color in cubes if cubes[color] == max(cubes.values())]


def _declare(state: State, color: str) -> None:
    state.steps.pop()
    state.strain = color
    state.note(
        Kind.CHORE,
        ByDeck(
            "player",
            Message("{color} is the Virulent Strain: keep the card by its supply.", color=Title(color)),
            Message("{color} is the Virulent Strain.", color=Title(color)),
        ),
        color,
    )


class ChoosingStrain(Step, frozen=True):
    awaits = "strain"
    by_lot = True

    def run(self, state: State) -> bool:
        first, *tied = most_widespread(state)
        if not tied:
            _declare(state, first)
        return not tied

    def prompt(self, state: State) -> Phrase:
        if not state.board:
            return Message("Name the color with the most cubes on the map")
        return Message("Draw lots for the strain: {colors}", colors=ColorNames(most_widespread(state), "or"))


class Strain(Verb):
    name = "strain"
    slots = (Slot("color"),)

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return (self.entry("", color) for color in state.diseases)

    def check(self, state: State, entry: Entry) -> None:
        if entry.args[0] not in most_widespread(state):
            raise Refusal(
                "strain-most-cubes",
                Message(
                    "The strain is the color with the most cubes on the map: {colors}.",
                    colors=ColorNames(most_widespread(state), "or"),
                ),
            )

    def perform(self, state: State, entry: Entry) -> None:
        _declare(state, entry.args[0])


class SetStrain(Correction):
    challenge = VirulentStrain.id
    name = "set strain"
    label = N_("The strain")
    slots = (Slot("color", N_("Which color is the strain?")),)

    def check(self, state: State, entry: Entry) -> None:
        color = entry.args[0]
        if color not in COLORS and not any(
            power.may_be_strain(color, False) for power in state.powers_with[Power.may_be_strain]
        ):
            raise Refusal(
                "strain-not-purple", Message("{color} can be the strain only in Worldwide Panic.", color=Title(color))
            )

    def correct(self, state: State, /, *args: str) -> Phrase:
        state.strain = args[0]
        return Message("{color} is the Virulent Strain", color=ColorName(args[0]))


class SetEffect(Correction):
    challenge = VirulentStrain.id
    name = "set effect"
    label = N_("A strain effect")
    amid_cards = False
    slots = (Slot("card", N_("Which effect is face up?")),)

    def check(self, state: State, entry: Entry) -> None:
        card = EPIDEMICS.get(entry.args[0])
        if not card or not card.continuing:
            raise Refusal(
                "not-a-continuing-effect",
                Message("{card} is not a Virulent Strain card with a continuing effect.", card=Title(entry.args[0])),
            )
        need_box(state.boxes, card.box, Title(card.id))

    def correct(self, state: State, /, *args: str) -> Phrase:
        card, deck = EPIDEMICS[args[0]], state.player_deck
        if card not in state.effects:
            state.effects += (card,)
        if deck.holds(card.id):
            deck = deck.without(card.id)
            state.player_deck = replace(deck, epidemics=min(deck.epidemics, len(deck.epidemic_cards)))
        return Message("{card} is in effect", card=Title(card.id))
