"""Rival teams of two: their setup, shared turn, stations, awards and endings."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from companion.rules.actions.move import by_city
from companion.rules.corrections.correction import Correction
from companion.rules.model.cards import BONUSES
from companion.rules.model.cities import COLORS, PURPLE, distances
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import CubesPlaced, CubesRemoved, Ending, EndReason, Kind, TurnBegan
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.price import Price
from companion.rules.model.refusal import Refusal
from companion.rules.model.seats import partners, team_of
from companion.rules.model.slot import Slot
from companion.rules.model.state import ACTIONS, Challenge, State, Step, forbid
from companion.rules.model.teams import Teams
from companion.rules.model.terms import Title
from companion.rules.play.infection import Infections
from companion.rules.play.my_box import HOUSE, value
from companion.rules.play.setup import FirstTurn
from companion.rules.play.turn import Actions, Drawing, NextTurn, announce_turn, end_turn_effects
from companion.rules.play.verb import VERBS, Verb

TEAM_ACTIONS = 6
STATION_GAP = 3


def teams_of(state: State) -> Teams:
    assert state.teams, "only the team game asks"
    return state.teams


def _award(state: State, *awards: str) -> None:
    if not state.board:
        return
    team, given = team_of(state.acting), {award for each in teams_of(state).awards.values() for award in each}
    for award in awards:
        if award not in given:
            teams_of(state).awards[team] += (award,)
            state.note(Kind.CHORE, Message("{team} takes the {award} award.", team=Title(team), award=Title(award)))


class Team(Challenge):
    id = "team"
    box = "lab"
    text = N_("Two or three rival teams of two. If the world is saved, prestige decides between them.")
    players = (4, 6)
    bars = ("hidden-pocket",)
    excludes: ClassVar = {"bio-terrorist": N_("The team game combines with neither the Bio-Terrorist nor the Lab.")}

    def setup_notes(self, state: State) -> list[tuple[str, Phrase]]:
        goals = (
            []
            if teams_of(state).goals
            else [("", Message("Deal a Goal card face down to each team that has none yet."))]
        )
        cures = [("", Message("With six players, a cure takes only 4 cards."))] if len(state.roles) == 6 else []
        return [
            ("", Message("Set out the awards, and give each team its station. Pawns stay off the board for now.")),
            (
                "player",
                Message("Keep {n} of the {total} Bonus cards aside, unseen.", n=state.difficulty, total=len(BONUSES)),
            ),
            *goals,
            *cures,
        ]

    def on_new_game(self, state: State) -> None:
        state.teams = Teams(awards={team_of(seat): () for seat in state.roles})
        state.rate_start = 2
        state.steps.insert(state.steps.index(FirstTurn()) + 1, PlacingStations())

    def before_piles(self, state: State) -> None:
        state.player_deck = replace(state.player_deck, bonus_cards=BONUSES)

    def starters(self, state: State) -> dict[str, str]:
        return {team: partners(team)[0] for team in teams_of(state).awards}

    def plan_turn(self, state: State, steps: list[Step]) -> list[Step]:
        first, second = partners(team_of(state.turn))
        actions = [Actions(), Handover(second), Actions()] if state.turn == first else [Actions()]
        return [*actions, PassDrawTo(first), Drawing(), PassDrawTo(second), Drawing(), Infections(), NextTurn()]

    def alters(self, state: State, verb: str) -> bool:
        return verb in ("give", "take")

    def action_cost(self, state: State, entry: Entry, cost: int) -> int:
        other = entry.option("to") or entry.option("from")
        return 2 if entry.verb in ("give", "take") and team_of(other) != team_of(entry.seat) else cost

    def hand_limit(self, state: State, seat: str, limit: int) -> int:
        if not int(value(state, HOUSE, "free-bonus") or 0):
            return limit
        return limit + len([card for card in state.hands[seat] if card in BONUSES])

    def stations_for(self, state: State, seat: str) -> Iterable[str]:
        return [city for team, city in teams_of(state).stations.items() if team == team_of(seat)]

    def price_cure(self, state: State, entry: Entry, price: Price) -> None:
        if len(state.roles) == 6:
            price.changes.append((-1, Message("six players")))

    def on_cure(self, state: State, entry: Entry) -> None:
        color = entry.args[0]
        _award(state, f"cure-{color}", "first-cure")
        if color == state.strain:
            _award(state, "cure-strain")

    def on_eradication(self, state: State, color: str) -> None:
        _award(state, f"eradicate-{color}", "first-eradication")
        if color == state.strain:
            _award(state, "eradicate-strain")

    def also_wins(self, state: State) -> Ending | None:
        gone = {color for color, status in state.diseases.items() if status == "eradicated"}
        if len(gone & set(COLORS)) >= 3 and not state.infected(PURPLE):
            if PURPLE in state.diseases:
                return Ending(EndReason.THREE_ERADICATED_NO_PURPLE)
            return Ending(EndReason.THREE_ERADICATED)
        return Ending(EndReason.FOUR_ERADICATED) if len(gone) >= 4 else None

    def outcome(self, state: State, result: str) -> str:
        took_purple = any(
            isinstance(each, CubesPlaced | CubesRemoved) and each.color == PURPLE for each in state.happenings
        )
        if result == "win" and took_purple and not state.infected(PURPLE) and not state.is_cured(PURPLE):
            _award(state, "last-purple")
        return result


class Handover(Step, frozen=True):
    seat: str

    def run(self, state: State) -> bool:
        state.steps.pop()
        end_turn_effects(state)
        share = min(ACTIONS, TEAM_ACTIONS - ACTIONS + state.unspent)
        state.turn, state.allowance = self.seat, state.actions_for(self.seat)
        # The turn comes back to the first partner for the draw, and a once-a-turn power must still be spent then.
        state.marks = state.marks.intersection(VERBS)
        state.actions_left = share + state.allowance - ACTIONS
        announce_turn(state, TurnBegan(self.seat, state.turns, handover=True))
        return True


class PassDrawTo(Step, frozen=True):
    seat: str

    def run(self, state: State) -> bool:
        state.steps.pop()
        state.turn = self.seat
        return True


def _team_to_place(state: State) -> str | None:
    """Return the next team to place its station. They go in reverse order, ending with the one that starts."""
    teams = list(teams_of(state).awards)
    first = teams.index(team_of(state.turn))
    order = (teams[first - back] for back in range(1, len(teams) + 1))
    return next((team for team in order if team not in teams_of(state).stations), None)


class PlacingStations(Step, frozen=True):
    awaits = "station"
    in_setup = True

    def run(self, state: State) -> bool:
        if state.board and _team_to_place(state):
            return False
        state.steps.pop()
        return True

    def prompt(self, state: State) -> Phrase:
        first, team = Title(team_of(state.turn)), Title(_team_to_place(state) or "")
        return Message("{first} will start. {team}: tap your station's city", first=first, team=team)


class Station(Verb):
    name = "station"
    exact = True
    challenge = Team.id
    hint = N_("At least 3 links from any other team's.")
    slots = (Slot("team"), Slot("city"))

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        ways = by_city(self.name, (_team_to_place(state) or "",), "")
        if not state.overruling:
            for there in teams_of(state).stations.values():
                ways = {city: way for city, way in ways.items() if distances(there)[city] >= STATION_GAP}
        return ways.values()

    def check(self, state: State, entry: Entry) -> None:
        team, city = entry.args
        if team != _team_to_place(state):
            raise Refusal(
                "team-station-order",
                Message(
                    "Teams place their stations in reverse order of play: {team} is next.",
                    team=Title(_team_to_place(state) or ""),
                ),
            )
        for other, there in teams_of(state).stations.items():
            if distances(there)[city] < STATION_GAP:
                forbid(
                    state,
                    "team-station-distance",
                    Message(
                        "It must be at least {n} links from {team}'s station in {city}.",
                        n=STATION_GAP,
                        team=Title(other),
                        city=Title(there),
                    ),
                )

    def perform(self, state: State, entry: Entry) -> None:
        team, city = entry.args
        teams_of(state).stations[team] = city
        state.pawns = {**state.pawns, **dict.fromkeys(partners(team), city)}
        state.note(Kind.CHORE, Message("Put {team}'s station and pawns in {city}.", team=Title(team), city=Title(city)))


class SetTeamStation(Correction):
    name = "set team-station"
    needs_board = True
    label = N_("A team station")
    challenge = Team.id
    slots = (Slot("team", N_("Which team's?")), Slot("city", N_("Where is it?")))

    def correct(self, state: State, /, *args: str) -> Phrase:
        teams_of(state).stations[args[0]] = args[1]
        return Message("{team}'s station is in {city}", team=Title(args[0]), city=Title(args[1]))


class SetAward(Correction):
    name = "set award"
    needs_board = True
    label = N_("An award")
    challenge = Team.id
    slots = (
        Slot("award", N_("Which award?")),
        Slot("team", N_("Who has it?"), optional=True, absent=N_("Nobody")),
    )

    def correct(self, state: State, /, *args: str) -> Phrase:
        award, *holder = args
        for team, awards in teams_of(state).awards.items():
            others = tuple(other for other in awards if other != award)
            teams_of(state).awards[team] = (*others, award) if team in holder else others
        if not holder:
            return Message("nobody has the {award} award", award=Title(award))
        return Message("{team} has the {award} award", team=Title(holder[0]), award=Title(award))
