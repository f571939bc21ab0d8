"""All that a viewer knows of one city."""

from collections.abc import Iterator

from companion.rules import State
from companion.rules.model.cities import CITIES
from companion.rules.model.state import MAX_CUBES
from companion.rules.play.hands import whereabouts
from companion.scene.board import Inspection
from companion.table.status import percent
from companion.text import color_name, listing, say, titles, tr, trn, who


def inspection(state: State, city: str, *, with_odds: bool) -> Inspection:
    facts = [
        *(_on_the_board(state, city) if state.board else ()),
        tr("Links: {cities}", cities=titles(CITIES[city].links)),
    ]
    if state.board:
        facts.append(_player_card(state, city))
    return Inspection(city, (*facts, _infection_card(state, city, with_odds)))


def _on_the_board(state: State, city: str) -> Iterator[str]:
    cubes = {color: state.cubes_at(city, color) for color in state.colors_at(city)}
    counts = (trn("{n} {color} cube", "{n} {color} cubes", n, color=color_name(color)) for color, n in cubes.items())
    yield f"{listing(counts)}." if cubes else tr("No cubes.")
    if MAX_CUBES in cubes.values():
        yield tr("One more cube sets off an outbreak.")
    here = [who(state, seat) for seat, place in state.places.items() if place == city]
    if city in state.stations or (state.teams and city in state.teams.stations.values()):
        here.append(tr("a research station"))
    if here:
        yield tr("Here: {pieces}.", pieces=listing(here))


def _player_card(state: State, city: str) -> str:
    holder = state.holder(city)
    if state.hidden_hands and (state.hides(holder) if holder else state.player_deck.holds(city)):
        return tr("Its player card is in a hand, or in the deck.")
    return tr("Its player card: {where}.", where=say(whereabouts(state, city)))


def _infection_card(state: State, city: str, with_odds: bool) -> str:
    if city in state.infection_discard:
        return tr("Its infection card is in the discards.")
    if city in state.infection_removed:
        return tr("Its infection card has left the game.")
    if not with_odds or not state.infection_deck.groups:
        return tr("Its infection card is not in the discards.")
    chance = percent(state.infection_deck.odds().get(city, 0), state.infection_deck.top_is_known)
    return tr("The chance that its infection card is next: {percent}%.", percent=chance)
