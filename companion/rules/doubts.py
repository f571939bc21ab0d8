"""What no longer adds up after corrections: things that no game played by the rules could show."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from companion.rules.language import tr, trn
from companion.rules.state import GameOver, State
from companion.rules.words import count, hue, title


def doubts(state: State) -> list[str]:
    if state.result or state.step.in_setup:
        return []
    return [*_diseases(state), *_pawns(state), *_cards(state)]


def recounts(before: State, after: State) -> list[str]:
    """The counts that a correction has changed in passing, which the table can check."""
    said = [
        tr("The supply should now hold {n} {color}.", n=supply, color=hue(color))
        for color, supply in after.supply.items()
        if supply != before.supply[color]
    ]
    size = after.player_deck.size
    if size != before.player_deck.size and after.player_deck.counted is None:
        said.append(tr("The player deck should now have {cards}.", cards=count(size, "card")))
    return said


def _diseases(state: State) -> Iterator[str]:
    for color, status in state.diseases.items():
        if status == "eradicated" and state.infected(color):
            yield tr("{color} is marked eradicated, but has cubes on the map.", color=title(color))
        if status == "cured" and not state.infected(color):
            yield tr("{color} is cured and has no cube on the map, so it should be eradicated.", color=title(color))
    trial = state.copy()
    with suppress(GameOver):
        trial.check_for_win()
    if trial.result:
        yield tr("With these cures the game would already be won.")
    if len(state.lines) > len(state.stations):
        yield tr("More research lines are open than there are stations.")


def _pawns(state: State) -> Iterator[str]:
    for seat, role in state.roles.items():
        city, trial = state.pawns[seat], state.copy()
        with suppress(GameOver):
            role.on_enter(trial, seat)
        for color in state.colors_at(city):
            if role.shields(state, city, color) and not trial.cubes_at(city, color):
                yield tr(
                    "{who} would have cleared {color} from {city}.",
                    who=state.who(seat),
                    color=hue(color),
                    city=title(city),
                )


def _cards(state: State) -> Iterator[str]:
    for seat, hand in state.hands.items():
        if state.awaiting == "action" and len(hand) > (limit := state.hand_limit(seat)):
            yield tr(
                "{who} holds {cards}; the limit is {limit}.",
                who=state.who(seat),
                cards=count(len(hand), "card"),
                limit=limit,
            )
    deck = state.player_deck
    unseen = replace(deck, counted=None).size
    if deck.size < unseen:
        yield trn(
            "{n} player card is missing: it should be in a hand or the discards.",
            "{n} player cards are missing: they should be in hands or the discards.",
            unseen - deck.size,
        )
    elif deck.size > unseen:
        yield tr("The player deck has more cards than are left unseen.")
    joining = deck.loose and deck.size > sum(deck.piles)
    if deck.piles and deck.size and deck.top_pile() is None and not joining:
        yield tr(
            "With {cards} in the player deck, the piles cannot have given {epidemics}.",
            cards=count(deck.size, "card"),
            epidemics=count(state.epidemics, "epidemic"),
        )
