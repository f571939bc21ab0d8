"""The wording of each happening and each ending."""

from companion.rules.model.happenings import (
    Captured,
    CardDiscarded,
    CardPassed,
    CardsDrawn,
    CubesPlaced,
    CubesRemoved,
    Cured,
    CureDiscovered,
    Ending,
    EndReason,
    EpidemicBegan,
    Eradicated,
    EventPlayed,
    FlaredOut,
    GameEnded,
    HandDealt,
    Happening,
    InfectionCardDrawn,
    Intensified,
    Note,
    Outbreak,
    Overruled,
    PawnMoved,
    Sabotaged,
    SampleTaken,
    SeenAtAirport,
    Spotted,
    StationPlaced,
    TerroristMoved,
    TurnBegan,
)
from companion.rules.model.message import N_, Joined, Listing, Message, Phrase, Plural
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.model.seats import BT
from companion.rules.model.state import MAX_OUTBREAKS, State
from companion.rules.model.terms import ColorName, ColorNames, Count, LabPlace, RateSpace, Title, Titles
from companion.rules.play.verb import VERBS

VERDICTS = {
    "win": N_("You win!"),
    "loss": N_("The game is lost."),
    "terrorist-win": N_("The Bio-Terrorist wins!"),
}


def happening_phrase(happening: Happening, state: State) -> Phrase:
    for topic in (_turn, _board, _cards, _terrorist):
        if phrase := topic(happening, state):
            return phrase
    raise TypeError(f"{type(happening).__name__} has no wording.")


def _turn(happening: Happening, state: State) -> Phrase | None:
    match happening:
        case Note(message=message) | PawnMoved(message=message):
            return message
        case TurnBegan(seat) if seat == BT:
            return Message("The Bio-Terrorist's turn.")
        case TurnBegan(seat, handover=True):
            return Message("{player} has the rest of the team's actions.", player=state.player(seat))
        case TurnBegan(seat, number):
            return Message("Turn {n}: {player}.", n=number, player=state.player(seat))
        case Overruled(reason=None):
            return Message("A rule was overruled.")
        case Overruled(reason=reason):
            return Message("Overruled: {refusal}", refusal=reason)
        case GameEnded(result, ending):
            return Joined((ending_phrase(ending), Message(VERDICTS[result])))
    return None


def _board(happening: Happening, state: State) -> Phrase | None:
    match happening:
        case StationPlaced(city, ""):
            return Message("Put a research station in {city}.", city=Title(city))
        case StationPlaced(city, origin):
            return Message("Move the research station from {origin} to {city}.", origin=Title(origin), city=Title(city))
        case CubesPlaced(color, cubes):
            return Message("Put {cubes_on_cities}.", cubes_on_cities=_cubes_on_cities(color, cubes))
        case FlaredOut(city, _, n):
            return Message("It flares out: take {n} purple off {city}.", n=n, city=Title(city))
        case SampleTaken():
            return _sample(happening)
        case CubesRemoved(city, color, n, None):
            return Message("Take {n} {color} off {city}.", n=n, color=ColorName(color), city=Title(city))
        case CubesRemoved(city, color, n, reason):
            return Message(
                "Take {n} {color} off {city} ({reason}).", n=n, color=ColorName(color), city=Title(city), reason=reason
            )
        case Outbreak(city, _, n, chain=True):
            return Message("Chain reaction in {city}! Move the outbreak marker to {n}.", city=Title(city), n=n)
        case Outbreak(city, color, n):
            return Message(
                "{color} outbreak in {city}! Move the outbreak marker to {n}.",
                color=Title(color),
                city=Title(city),
                n=n,
            )
        case CureDiscovered(seat, color, cards):
            return Message(
                "{player} cured {color} with {cards}.",
                player=state.player(seat),
                color=ColorName(color),
                cards=Titles(cards),
            )
        case Cured(color):
            return Message("{color} is cured! Move its cure marker.", color=Title(color))
        case Eradicated(color):
            return Message("{color} is eradicated! Flip its cure marker.", color=Title(color))
        case EpidemicBegan(_, marker, rate, advanced=True):
            return Message(
                "Epidemic! Move the rate marker to {space}: the rate is {rate}.", space=RateSpace(marker), rate=rate
            )
        case EpidemicBegan(rate=rate):
            return Message("Epidemic! The rate marker stays on its last space: the rate is {rate}.", rate=rate)
    return None


def _sample(taken: SampleTaken) -> Phrase:
    city, color, dish = Title(taken.city), ColorName(taken.color), LabPlace(taken.dish)
    if taken.cubes == 1:
        return Message("Move 1 {color} from {city} to {dish}.", color=color, city=city, dish=dish)
    return Message(
        "Move 1 {color} from {city} to {dish}, and {n} to the supply.",
        color=color,
        city=city,
        dish=dish,
        n=taken.cubes - 1,
    )


def _cubes_on_cities(color: str, cubes: tuple[tuple[str, int], ...]) -> Phrase:
    """Return the cities in groups by how many cubes they get, the most first."""
    parts = []
    for amount in sorted({n for _, n in cubes}, reverse=True):
        cities = Titles(city for city, n in cubes if n == amount)
        parts.append(Message("{n} {color} on {cities}", n=amount, color=ColorName(color), cities=cities))
    return Listing(parts)


def _cards(happening: Happening, state: State) -> Phrase | None:
    match happening:
        case HandDealt(seat):
            return Message("{player} was dealt {cards}.", player=state.player(seat), cards=_drawn(happening))
        case CardsDrawn(seat):
            return Message("{player} drew {cards}.", player=state.player(seat), cards=_drawn(happening))
        case CardPassed(card, giver, taker):
            return Message(
                "{card} passed from {giver} to {taker}.",
                card=Title(card),
                giver=state.player(giver),
                taker=state.player(taker),
            )
        case CardDiscarded(seat, card):
            return Message("{player} discarded {card}.", player=state.player(seat), card=Title(card))
        case EventPlayed(seat, card):
            return Message("{player} played {card}.", player=state.player(seat), card=Title(card))
        case InfectionCardDrawn(card, from_bottom=True):
            return Message("Bottom infection card: {card}.", card=Title(card))
        case InfectionCardDrawn(card):
            return Message("Infection card: {card}.", card=Title(card))
        case Intensified(n):
            return Plural(
                "{n} infection card went back on top, shuffled.", "{n} infection cards went back on top, shuffled.", n
            )
    return None


def _drawn(drawn: CardsDrawn) -> Phrase:
    resolved = [card for card in drawn.cards if card in EPIDEMICS or card in MUTATIONS]
    kept = len(drawn.cards) - len(resolved)
    if drawn.face_down and kept:
        return Listing((Count(kept, "card"), *map(Title, resolved)))
    return Titles(drawn.cards)


def _terrorist(happening: Happening, state: State) -> Phrase | None:
    match happening:
        case TerroristMoved(_, city, verb):
            return Message(
                "The Bio-Terrorist went to {city} by {action}.", city=Title(city), action=VERBS[verb].caption
            )
        case Spotted(city):
            return Message("Spotted! Put the Bio-Terrorist's pawn in {city}.", city=Title(city))
        case SeenAtAirport(city):
            return Message("Airport sighting in {city}! Discard that infection card.", city=Title(city))
        case Sabotaged(city, card):
            return Message(
                "Sabotage! Take the station off {city}, and discard {card}.", city=Title(city), card=Title(card)
            )
        case Captured(seat):
            return Message("{player} captures the Bio-Terrorist and takes the black pawn.", player=state.player(seat))
    return None


def ending_phrase(ending: Ending) -> Phrase:
    city, colors = Title(ending.city), ColorNames(ending.colors, "or")
    match ending.reason:
        case EndReason.ALL_CURED:
            return Message("Every disease is cured.")
        case EndReason.FOUR_CURED:
            return Message("Four diseases are cured and no {color} is left.", color=colors)
        case EndReason.NEVER_APPEARED:
            return Message("No {colors} cube ever appeared, and every other disease is cured.", colors=colors)
        case EndReason.THREE_ERADICATED:
            return Message("Three diseases are eradicated.")
        case EndReason.THREE_ERADICATED_NO_PURPLE:
            return Message("Three diseases are eradicated, and no purple is left.")
        case EndReason.FOUR_ERADICATED:
            return Message("Four diseases are eradicated.")
        case EndReason.OUTBREAKS:
            return Message("The outbreak marker reached {n} in {city}.", n=MAX_OUTBREAKS, city=city)
        case EndReason.NO_CUBES:
            return Message("There is no {color} cube left for {city}.", color=colors, city=city)
        case EndReason.NO_CUBES_TO_GROW:
            return Message("The supply has too few {color} cubes for the growth dish.", color=colors)
        case EndReason.NO_CARDS:
            return Message("The player deck has {cards}, too few to draw.", cards=Count(ending.cards, "card"))
        case EndReason.TOLD_WIN:
            return Message("The diseases are beaten.")
        case EndReason.TOLD_OUTBREAKS:
            return Message("There were too many outbreaks.")
        case EndReason.TOLD_CUBES:
            return Message("The cubes of a color ran out.")
        case EndReason.TOLD_CARDS:
            return Message("The player cards ran out.")
