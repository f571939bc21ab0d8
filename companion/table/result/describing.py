"""What a way leaves behind, in a few words for each change."""

from collections.abc import Iterator

from companion.analysis.catching_up import STORED, Result, Way
from companion.rules import State, apply
from companion.rules.model.cities import CITIES
from companion.table.prompt import by_color, word_choice
from companion.text import color_name, count, lab_place, listing, title, titles, tr, who

_MOST_NAMED = 2
_MOST_PARTS = 5


def _names(state: State, cards: list[str]) -> str:
    return listing(word_choice(state, "card", card, None).label for card in by_color(cards))


def spent_cards(state: State, way: Way) -> list[str]:
    return [card for card in Result.between(state, way.after).cards if not way.after.holder(card)]


def changes(state: State, way: Way) -> list[str]:
    """The changes besides the spent cards, the weightiest first."""
    return list(_changes(state, way))


def _changes(state: State, way: Way, *, briefly: bool = False) -> Iterator[str]:
    after = way.after
    result = Result.between(state, after)
    if after.result == "win":
        yield tr("the game is won")
    for color, status in after.diseases.items():
        if status != state.diseases[color]:
            template = tr("{color} cured") if status == "cured" else tr("{color} eradicated")
            yield template.format(color=color_name(color))
    if result.captured:
        yield tr("the Bio-Terrorist captured")
    for seat, city in result.pawns.items():
        yield tr("{player} in {city}", player=who(state, seat), city=title(city))
    if briefly and len(result.cubes) > _MOST_NAMED:
        yield tr("{cubes} off the board", cubes=count(sum(result.cubes.values()), "cube"))
    else:
        for (city, color), number in result.cubes.items():
            yield tr("{n} {color} off {city}", n=number, color=color_name(color), city=title(city))
    for (place, color), number in result.samples.items():
        where = who(state, place) if place in state.roles else title(place) if place in CITIES else lab_place(place)
        yield tr("{n} {color} to {place}", n=number, color=color_name(color), place=where)
    for city in sorted(result.stations):
        yield tr("a station in {city}", city=title(city))
    for city in sorted(result.closed):
        yield tr("no station in {city}", city=title(city))
    for card, place in result.cards.items():
        if place == STORED:
            yield tr("{card} stored", card=title(card))
        elif place in state.hands:
            yield tr("{card} to {player}", card=title(card), player=who(state, place))


def summary(state: State, way: Way) -> str:
    """A headline. Many cubes or cards are only counted, since the map and the hand show which they are."""
    parts = list(_changes(state, way, briefly=True))
    if spent := spent_cards(state, way):
        cards = count(len(spent), "card") if len(spent) > _MOST_NAMED else _names(state, spent)
        parts.append(tr("{cards} spent", cards=cards))
    if parts[_MOST_PARTS:]:
        parts[_MOST_PARTS - 1 :] = ["…"]
    return sentence(parts) if parts else tr("Nothing has changed")


def sentence(parts: list[str]) -> str:
    text = " · ".join(parts)
    return text[:1].upper() + text[1:]


def differences(state: State, ways: list[Way]) -> list[list[str]]:
    """For each way, what tells it from the others."""
    facts, spent = [changes(state, way) for way in ways], [set(spent_cards(state, way)) for way in ways]
    common, always_spent, ever_spent = set(facts[0]).intersection(*facts), set.intersection(*spent), set().union(*spent)
    routes = [[city for city in way.passed if city not in way.after.pawns.values()] for way in ways]
    found = []
    for way, own, cards, route in zip(ways, facts, spent, routes, strict=True):
        parts = [fact for fact in own if fact not in common]
        extra, kept = list(cards - always_spent), list(ever_spent - cards)
        if kept and len(kept) < len(extra):
            parts.append(tr("{cards} kept", cards=_names(state, kept)))
        elif extra:
            parts.append(tr("{cards} spent", cards=_names(state, extra)))
        if route and any(set(route) != set(other) for other in routes):
            order = [city for trail in trails(state, way).values() for city in trail]
            parts.append(tr("via {cities}", cities=titles(sorted(route, key=order.index))))
        found.append(parts or [tr("nothing more")])
    return found


def trails(state: State, way: Way) -> dict[str, list[str]]:
    """The cities that each pawn stands in, one after the other."""
    found = {seat: [city] for seat, city in state.pawns.items()}
    for entry in way.entries:
        state = apply(state, entry)
        for seat, city in state.pawns.items():
            if city != found[seat][-1]:
                found[seat].append(city)
    return found
