"""Corrections of the Bio-Terrorist's place, cards, turn and capture."""

from collections.abc import Iterable

from companion.rules.challenges.bio_terrorist import hand
from companion.rules.challenges.bio_terrorist.turn import give_turn
from companion.rules.corrections.cards import InfectionCorrection
from companion.rules.corrections.correction import Correction
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.infection_deck import KNOWN
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import State
from companion.rules.model.terms import Title, Titles
from companion.rules.model.terrorist import CHALLENGE
from companion.rules.model.viewer import TERRORIST
from companion.rules.play.turn import end_turn_effects
from companion.rules.play.verb import Verb


class TerroristCorrection(Correction):
    challenge = CHALLENGE


class SetTerroristPawn(TerroristCorrection):
    name = "set pawn bt"
    label = N_("Correct my place")
    secret = True
    slots = (Slot("city", N_("Where are you?")),)

    def correct(self, state: State, /, *args: str) -> Phrase:
        if state.bt.captured:
            state.note(
                Kind.CHORE,
                Message("{player} made a correction, and is no longer captured.", player=state.terrorist_name()),
            )
        state.terrorist = state.bt._replace(city=args[0], captured=False)
        return Message("the Bio-Terrorist is in {city}", city=Title(args[0]))


class SetTerroristHand(TerroristCorrection, InfectionCorrection):
    name = "set hand bt"
    label = N_("Correct my hand")
    secret = True
    slots = (Slot("infection card", N_("Mark every card in your hand"), many=True, optional=True),)

    def present(self, state: State, entry: Entry) -> tuple[str, ...]:
        return state.bt.hand

    def correct(self, state: State, /, *args: str) -> Phrase:
        if seen := [card for card in sorted(args) if card in (*state.infection_discard, *state.infection_removed)]:
            state.note(
                Kind.CHORE,
                Message(
                    "{player} made a correction, and takes {cards}.", player=state.terrorist_name(), cards=Titles(seen)
                ),
            )
        hand.put_back(state, [card for card in state.bt.hand if card not in args])
        hand.take(state, [card for card in args if card not in state.bt.hand])
        return Message("the Bio-Terrorist holds {cards}", cards=Titles(args))


class SetTerroristTurn(TerroristCorrection):
    name = "set turn bt"
    label = N_("Bio-Terrorist's turn")
    amid_cards = False

    def check(self, state: State, entry: Entry) -> None:
        if state.terrorist_status == "out":
            raise Refusal("terrorist-out", Message("Purple is eradicated, so the Bio-Terrorist is out of the game."))

    def correct(self, state: State, /, *args: str) -> Phrase:
        end_turn_effects(state)
        give_turn(state)
        return Message("it is the Bio-Terrorist's turn")


class SetCustody(TerroristCorrection):
    name = "set terrorist"
    label = N_("Captured or free")
    slots = (Slot("custody", N_("Is the Bio-Terrorist captured?")),)

    def correct(self, state: State, /, *args: str) -> Phrase:
        state.terrorist = state.bt._replace(captured=args[0] == "captured")
        return Message("the Bio-Terrorist is captured") if state.bt.captured else Message("the Bio-Terrorist is free")


class Swap(Verb):
    """A card that he entered as his has turned up elsewhere, so he must hold another from the same part of the deck."""

    name = "bt swap"
    challenge = CHALLENGE
    secret = True
    slots = (Slot("infection card"), Slot("infection card"))

    def seats(self, state: State) -> Iterable[str]:
        return ()

    def check_moment(self, state: State, entry: Entry) -> None:
        pass

    def check(self, state: State, entry: Entry) -> None:
        hand.need_held(state, entry.args[0], Message("A swap"))
        if entry.args[1] not in stand_ins(state, entry.args[0]):
            raise Refusal(
                "swap-same-stack",
                Message(
                    "{card} is not in the part of the deck that {held} came from.",
                    card=Title(entry.args[1]),
                    held=Title(entry.args[0]),
                ),
            )

    def perform(self, state: State, entry: Entry) -> None:
        old, new = entry.args
        hand.put_back(state, [old])
        hand.take(state, [new])
        swapped = Message(
            "{old_card} turned up elsewhere, so {new_card} stands in for it in the secret hand.",
            old_card=Title(old),
            new_card=Title(new),
        )
        state.note(Kind.CORRECTION, swapped, audience=TERRORIST)


def stand_ins(state: State, card: str) -> list[str]:
    """Return the cards that he could be holding in place of one of his, for all that the table knows."""
    shuffles = {held.shuffle for held in state.bt.held if held.card == card} - {KNOWN}
    return [other for group in state.infection_deck.groups if group.shuffle in shuffles for other in group.cards]
