"""The sentences of setup's last page, which are the same at every level."""

from collections.abc import Container

from companion.rules import State
from companion.rules.model.resolved_cards import MUTATIONS
from companion.text import lab_place, title, tr


def first_sequence_card(state: State, dealt: Container[str]) -> list[str]:
    """The card is turned up just before this page, which would else hide its name."""
    lines = []
    for name, line in state.lines.items():
        card, place = title(line.sequence), lab_place(name)
        if "sequence" in dealt:
            lines.append(tr("{line} has the Sequence card {card}.", card=card, line=place))
        else:
            lines.append(tr("Put the {card} card on {line}.", card=card, line=place))
    return lines


def stacking(state: State) -> list[str]:
    deck, lines = state.player_deck, []
    if deck.cards.intersection(MUTATIONS):
        lines.append(tr("Now mix the {n} Mutation events into the player deck.", n=len(MUTATIONS)))
    cards = deck.size - deck.epidemics - deck.bonuses
    cutting = tr("Cut the {cards} cards into {piles} piles of these sizes.", cards=cards, piles=len(deck.piles))
    if deck.bonuses:
        shuffling = tr("Shuffle one epidemic and one Bonus card into each pile. Pile 1 goes on top.")
    else:
        shuffling = tr("Shuffle one epidemic into each pile. Pile 1 goes on top.")
    return [*lines, f"{cutting} {shuffling}"]
