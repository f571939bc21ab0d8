"""Where he could be, for all the table has seen: `narrow` `ANYWHERE` by each public move."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.rules.actions.move import Move
from companion.rules.board import cubes
from companion.rules.challenges.bio_terrorist.corrections import SetHisTurn
from companion.rules.challenges.bio_terrorist.turn import ACTIONS
from companion.rules.corrections.board import SetActions
from companion.rules.model.cities import CITIES, PURPLE
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import CubesPlaced, Happening, Outbreak, Sighting
from companion.rules.model.seats import BT
from companion.rules.model.state import HAND_LIMIT, GameOver, State
from companion.rules.play.verb import VERBS


class Lead(NamedTuple):
    """A city that he may be in, with what he would have left of his turn."""

    city: str
    actions: int = 0
    free_drive: bool = False


class Trail(NamedTuple):
    """More than a set of cities, since in his turn he may or may not have moved already."""

    leads: frozenset[Lead]

    @property
    def cities(self) -> frozenset[str]:
        return frozenset(lead.city for lead in self.leads)


ANYWHERE = Trail(frozenset(map(Lead, CITIES)))


def narrow(
    trail: Trail, before: State, after: State, happenings: Sequence[Happening], entries: Sequence[Entry]
) -> Trail:
    """The trail after one public move. A move of his own is one without entries."""
    if not before.terrorist or not after.terrorist:
        return ANYWHERE
    if before.turn == BT and not entries:
        leads = _HisMove(before, after).follow(trail.leads, happenings)
    else:
        leads = _staying(trail.leads, before, after, happenings, entries)
    reset = any(isinstance(VERBS[entry.verb], SetHisTurn | SetActions) for entry in entries)
    afresh = before.turn != BT or reset
    # Only a secret correction of his leaves no lead.
    return _settle(leads, after, afresh) or _settle(ANYWHERE.leads, after, afresh=True) or ANYWHERE


def _settle(leads: Iterable[Lead], state: State, afresh: bool) -> Trail | None:
    """Add the drives that he may since have made unseen, and keep what agrees with the board."""
    at_large = state.terrorist_status in ("hidden", "spotted") and not state.result
    if state.bt.on_board:
        leads = {lead for lead in leads if lead.city == state.bt.on_board}
    elif at_large:
        leads = {lead for lead in leads if lead.city not in state.pawns.values()}
    if state.turn != BT or state.result:
        leads = {Lead(lead.city) for lead in leads}
    elif afresh:
        leads = {Lead(lead.city, ACTIONS, True) for lead in leads}
    if at_large and not state.bt.on_board:
        leads = {further for lead in leads for further in _roaming(lead, state)}
    return Trail(frozenset(leads)) if leads else None


def _staying(
    leads: Iterable[Lead], before: State, after: State, happenings: Sequence[Happening], entries: Sequence[Entry]
) -> set[Lead]:
    if seen := [happening.city for happening in happenings if isinstance(happening, Sighting)]:
        return {lead for lead in leads if lead.city == seen[-1]} or {Lead(seen[-1], ACTIONS, True)}
    if before.bt.captured and not after.bt.captured and not entries:
        return set()
    if before.terrorist_status == after.terrorist_status == "hidden" and not after.result:
        entered = {entry.args[0] for entry in entries if isinstance(VERBS[entry.verb], Move)}
        return {lead for lead in leads if lead.city not in entered}
    return set(leads)


def _drives(lead: Lead) -> list[Lead]:
    if not lead.free_drive and not lead.actions:
        return []
    return [Lead(city, lead.actions - (not lead.free_drive)) for city in CITIES[lead.city].links]


def _roaming(lead: Lead, state: State) -> set[Lead]:
    """Where drives take him without meeting a pawn."""
    unseen = (onward for onward in _drives(lead) if onward.city not in state.pawns.values())
    return {lead, *(further for onward in unseen for further in _roaming(onward, state))}


class _Story(NamedTuple):
    """One reading of his move so far."""

    lead: Lead
    captured: bool
    discards: int = 0
    """How many of the cards that he discarded it accounts for."""
    sabotaged: bool = False
    landing: bool = False
    """He has flown in on a pawn, so the next thing to show is that he is spotted."""

    def acting(self, city: str, cards: int) -> "_Story":
        lead = Lead(city, self.lead.actions - 1, self.lead.free_drive)
        return _Story(lead, False, self.discards + cards, self.sabotaged)


class _HisMove:
    """Tries every reading of what showed, and keeps those that his actions and discards allow."""

    def __init__(self, before: State, after: State) -> None:
        self._before, self._after, self._pawns = before, after, set(before.pawns.values())
        self._razed = set(before.stations) - set(after.stations)
        # A draw from an empty deck shuffles away the record of what he discarded.
        self._restocked = after.infection_deck.shuffles != before.infection_deck.shuffles
        self._discards = after.infection_discard[len(before.infection_discard) :]
        gained = len(after.bt.held) - len(before.bt.held)
        self._draws = max(1, gained) if self._restocked else max(0, gained + len(self._discards))

    def follow(self, leads: Iterable[Lead], happenings: Sequence[Happening]) -> set[Lead]:
        drawn = (lead._replace(actions=lead.actions - self._draws) for lead in leads)
        stories = self._roam(_Story(lead, self._before.bt.captured) for lead in drawn)
        for kind, city in self._clues(happenings):
            read = self._sighted if kind == "sighting" else self._infecting
            stories = self._roam(following for story in stories for following in read(story, city))
        return {story.lead for story in stories if self._is_whole(story)}

    def _clues(self, happenings: Sequence[Happening]) -> Iterator[tuple[str, str]]:
        """The sightings, and the cities that he infected as opposed to those that it spread to."""
        board, spreading = self._before.copy(), 0
        for happening in happenings:
            if spreading:
                spreading -= 1
            elif isinstance(happening, Sighting):
                yield "sighting", happening.city
            elif isinstance(happening, CubesPlaced | Outbreak) and happening.color == PURPLE:
                city = happening.city if isinstance(happening, Outbreak) else happening.source or happening.cubes[0][0]
                yield "infection", city
                board = board.copy()
                with suppress(GameOver):
                    cubes.infect(board, [city], PURPLE, 1)
                spreading = len(board.happenings) - 1

    def _roam(self, stories: Iterable[_Story]) -> set[_Story]:
        found = set()
        for story in {story for story in stories if story.lead.actions >= 0}:
            held_up = story.captured or story.landing
            leads = {story.lead} if held_up else _roaming(story.lead, self._before)
            found |= {story._replace(lead=lead) for lead in leads}
            if len(self._before.bt.held) + self._draws > HAND_LIMIT:
                shed = range(story.discards, min(story.discards + ACTIONS, len(self._discards)) + 1)
                found |= {story._replace(lead=lead, discards=n) for lead in leads for n in shed}
        return found

    def _discarded(self, story: _Story, card: str) -> bool:
        return self._restocked or self._discards[story.discards : story.discards + 1] == (card,)

    def _sighted(self, story: _Story, city: str) -> Iterator[_Story]:
        here = story.lead.city
        if story.landing:
            if here == city:
                yield story._replace(landing=False)
            return
        if city in self._pawns and not story.captured:
            arrivals = (lead for lead in _drives(story.lead) if lead.city == city)
            yield from (story._replace(lead=lead) for lead in arrivals)
        if here == city and city in self._razed and not story.sabotaged:
            yield story.acting(city, cards=1)._replace(sabotaged=True)
        if self._discarded(story, city):
            charter = here == city and not story.captured
            for there in CITIES.keys() - {city} if charter else [city]:
                yield story.acting(there, cards=1)._replace(landing=there in self._pawns)

    def _infecting(self, story: _Story, city: str) -> Iterator[_Story]:
        here = story.lead.city
        if not story.captured and here not in self._pawns:
            if here == city:
                yield story.acting(here, cards=0)
            if self._discarded(story, city):
                yield story.acting(here, cards=1)

    def _is_whole(self, story: _Story) -> bool:
        # The infection that finds no cube ends the game with no clue to account for its card.
        unchecked = self._restocked or bool(self._after.result)
        accounted = unchecked or story.discards == len(self._discards)
        same_custody = story.captured == self._after.bt.captured
        same_stations = story.sabotaged == bool(self._razed)
        return accounted and same_custody and same_stations and not story.landing
