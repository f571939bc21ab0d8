"""What is lacking for an action that cannot be begun, said without naming a card or a city that nobody chose."""

from companion.rules import Refusal, State
from companion.rules.actions.cure import at_station
from companion.rules.model.message import Message, Phrase
from companion.rules.model.terms import Title
from companion.rules.play.hands import whereabouts
from companion.rules.play.verb import Verb, own_pawn


def without_guesses(state: State, verb: Verb, seat: str, refusal: Refusal) -> Refusal:
    """Reword the refusal of a guessed entry, if it is about the guess. It keeps its rule, and can be overruled."""
    reason = _lack(state, verb, seat, refusal.rule)
    return type(refusal)(refusal.rule, reason) if reason else refusal


def _lack(state: State, verb: Verb, seat: str, rule: str) -> Phrase | None:
    here, player = state.pawns.get(own_pawn(seat), ""), state.player(seat)
    match verb.name, rule:
        case "direct", "card-not-in-hand":
            return Message("A Direct Flight needs the card of another city, and {player} holds none.", player=player)
        case "give" | "take", "card-not-in-hand":
            return Message(
                "In {city} only the {city} card can be shared; {whereabouts}.",
                city=Title(here),
                whereabouts=whereabouts(state, here),
            )
        case "consult", "card-not-in-hand":
            return Message("No other player in {city} holds a city card.", city=Title(here))
        case "exchange", "card-not-in-hand" | "exchange-card-color":
            return Message("The CDC needs a city card, and you need one in the color of {city}.", city=Title(here))
        case "suppress", "no-cube" | "card-not-in-hand":
            return Message("No cube on the map has the color of a card that {player} holds.", player=player)
        case "cure" | "deploy" | "liaise" | "characterize" | "test", "card-not-in-hand":
            return Message("{player} holds no city card for that.", player=player)
        case "characterize", "characterize-vials" | "already-cured":
            return Message("{player} holds no city card for that.", player=player)
        case "shuttle", "shuttle-stations" if at_station(state, own_pawn(seat)):
            return Message("There is no other research station to fly to.")
        case "treat" | "sample", "no-cube":
            return Message("{city} has no cubes.", city=Title(here))
        case "dispatch", "already-there":
            return Message("All pawns are in one city already.")
        case "store", "not-in-player-discard":
            return Message("No event is in the player discard pile.")
        case "event remote-treatment", "no-cube":
            return Message("No cube is on the map.")
        case "event re-examined-research", "not-in-player-discard":
            return Message("No city card is in the player discard pile.")
        case "event resilient-population", "not-in-infection-discard":
            return Message("No city card is in the infection discard pile.")
    return None
