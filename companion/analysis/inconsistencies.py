"""What no longer adds up after corrections: things that no game played by the rules could show."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from companion.rules.model.message import Message, Phrase, Plural
from companion.rules.model.state import GameOver, State
from companion.rules.model.terms import ColorName, Count, Title


def inconsistencies(state: State) -> list[Phrase]:
    if state.result or state.step.in_setup:
        return []
    if not state.board:
        return list(_piles(state))
    return [*_diseases(state), *_pawns(state), *_cards(state), *_piles(state)]


def recounts(before: State, after: State) -> list[Phrase]:
    """Return the counts that a correction has changed in passing, which the table can check."""
    said: list[Phrase] = [
        Message("The supply should now hold {n} {color}.", n=supply, color=ColorName(color))
        for color, supply in after.supply.items()
        if supply != before.supply.get(color, supply)
    ]
    size = after.player_deck.size
    if size != before.player_deck.size and after.player_deck.counted is None:
        said.append(Message("The player deck should now have {cards}.", cards=Count(size, "card")))
    return said


def _diseases(state: State) -> Iterator[Phrase]:
    for color, status in state.diseases.items():
        if status == "eradicated" and state.infected(color):
            yield Message("{color} is marked eradicated, but has cubes on the map.", color=Title(color))
        if status == "cured" and not state.infected(color):
            yield Message(
                "{color} is cured and has no cube on the map, so it should be eradicated.", color=Title(color)
            )
    trial = state.copy()
    with suppress(GameOver):
        trial.check_for_win()
    if trial.result:
        yield Message("With these cures the game would already be won.")
    if len(state.lines) > len(state.stations):
        yield Message("More research lines are open than there are stations.")


def _pawns(state: State) -> Iterator[Phrase]:
    for seat, role in state.roles.items():
        city, trial = state.pawns[seat], state.copy()
        with suppress(GameOver):
            role.on_enter(trial, seat)
        for color in state.colors_at(city):
            if role.shields(state, city, color) and not trial.cubes_at(city, color):
                yield Message(
                    "{who} would have cleared {color} from {city}.",
                    who=state.player(seat),
                    color=ColorName(color),
                    city=Title(city),
                )


def _cards(state: State) -> Iterator[Phrase]:
    for seat, hand in state.hands.items():
        if state.awaiting == "action" and len(hand) > (limit := state.hand_limit(seat)):
            yield Message(
                "{who} holds {cards}; the limit is {limit}.",
                who=state.player(seat),
                cards=Count(len(hand), "card"),
                limit=limit,
            )
    deck = state.player_deck
    unseen = replace(deck, counted=None).size
    if deck.size < unseen:
        yield Plural(
            "{n} player card is missing: it should be in a hand or the discards.",
            "{n} player cards are missing: they should be in hands or the discards.",
            unseen - deck.size,
        )
    elif deck.size > unseen:
        yield Message("The player deck has more cards than are left unseen.")


def _piles(state: State) -> Iterator[Phrase]:
    deck = state.player_deck
    joining = deck.loose and deck.size > sum(deck.piles)
    if deck.piles and deck.size and deck.top_pile() is None and not joining:
        yield Message(
            "With {cards} in the player deck, the piles cannot have given {epidemics}.",
            cards=Count(deck.size, "card"),
            epidemics=Count(state.epidemics, "epidemic"),
        )
