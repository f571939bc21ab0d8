"""Rival teams of two: their setup, shared turn, stations, awards and endings."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from companion.rules.actions.cure import Price
from companion.rules.cities import CITIES, COLORS, PURPLE, distances
from companion.rules.corrections import Correction
from companion.rules.entry import Entry, Refusal
from companion.rules.form import Slot
from companion.rules.infection import Infections
from companion.rules.language import later, tr
from companion.rules.my_box import HOUSE, value
from companion.rules.player_deck import BONUSES
from companion.rules.power import Challenge
from companion.rules.setup import FirstTurn
from companion.rules.state import ACTIONS, State, Step, forbid
from companion.rules.turn import Actions, Drawing, NextTurn, announce_turn, end_turn_effects
from companion.rules.verb import VERBS, Verb
from companion.rules.words import title

TEAM_ACTIONS = 6
STATION_GAP = 3


def team_of(seat: str) -> str:
    return f"t{(int(seat[1:]) + 1) // 2}"


def partners(team: str) -> tuple[str, str]:
    return f"p{2 * int(team[1:]) - 1}", f"p{2 * int(team[1:])}"


def _award(state: State, *awards: str) -> None:
    team, given = team_of(state.acting), {award for each in state.awards.values() for award in each}
    for award in awards:
        if award not in given:
            state.awards[team] += (award,)
            state.say("chore", tr("{team} takes the {award} award.", team=title(team), award=title(award)))


class Team(Challenge):
    id = "team"
    box = "lab"
    text = later("Two or three rival teams of two. If the world is saved, prestige decides between them.")
    players = (4, 6)
    bars = ("hidden-pocket",)
    excludes: ClassVar = {"bio-terrorist": later("The team game combines with neither the Bio-Terrorist nor the Lab.")}

    def setup_notes(self, state: State) -> list[tuple[str, str]]:
        goals = [] if state.goals else [("", tr("Deal a Goal card face down to each team that has none yet."))]
        return [
            ("", tr("Set out the awards, and give each team its station. Pawns stay off the board for now.")),
            (
                "player",
                tr("Keep {n} of the {total} Bonus cards aside, unseen.", n=state.difficulty, total=len(BONUSES)),
            ),
            *goals,
        ]

    def on_new_game(self, state: State) -> None:
        state.awards = {team_of(seat): () for seat in state.roles}
        state.rate_start = 2
        state.steps.insert(state.steps.index(FirstTurn()) + 1, Settling())

    def before_piles(self, state: State) -> None:
        state.player_deck = replace(state.player_deck, bonus_cards=BONUSES)

    def starters(self, state: State) -> dict[str, str]:
        return {team: partners(team)[0] for team in state.awards}

    def plan_turn(self, state: State, steps: list[Step]) -> list[Step]:
        first, second = partners(team_of(state.turn))
        actions = [Actions(), Handover(second), Actions()] if state.turn == first else [Actions()]
        return [*actions, ToDraw(first), Drawing(), ToDraw(second), Drawing(), Infections(), NextTurn()]

    def action_cost(self, state: State, entry: Entry, cost: int) -> int:
        other = entry.option("to") or entry.option("from")
        return 2 if entry.verb in ("give", "take") and team_of(other) != team_of(entry.seat) else cost

    def hand_limit(self, state: State, seat: str, limit: int) -> int:
        free = int(value(state, HOUSE, "free-bonus") or 0)
        return limit + free * sum(card in BONUSES for card in state.hands[seat])

    def stations_for(self, state: State, seat: str) -> Iterable[str]:
        return [city for team, city in state.team_stations.items() if team == team_of(seat)]

    def price_cure(self, state: State, entry: Entry, price: Price) -> None:
        if len(state.roles) == 6:
            price.changes.append((-1, tr("six players")))

    def on_cure(self, state: State, entry: Entry) -> None:
        color = entry.args[0]
        _award(state, f"cure-{color}", "first-cure", *["cure-strain"] * (color == state.strain))

    def on_eradication(self, state: State, color: str) -> None:
        _award(state, f"eradicate-{color}", "first-eradication", *["eradicate-strain"] * (color == state.strain))

    def also_wins(self, state: State) -> str:
        gone = {color for color, status in state.diseases.items() if status == "eradicated"}
        if len(gone & set(COLORS)) >= 3 and not state.infected(PURPLE):
            if PURPLE in state.diseases:
                return tr("Three diseases are eradicated, and no purple is left.")
            return tr("Three diseases are eradicated.")
        return tr("Four diseases are eradicated.") if len(gone) >= 4 else ""

    def outcome(self, state: State, result: str) -> str:
        took_purple = any(each.color == PURPLE and each.changes for each in state.happenings)
        if result == "win" and took_purple and not state.infected(PURPLE) and not state.is_cured(PURPLE):
            _award(state, "last-purple")
        return result


@dataclass(frozen=True)
class Handover(Step):
    seat: str

    def run(self, state: State) -> bool:
        state.steps.pop()
        end_turn_effects(state)
        share = min(ACTIONS, TEAM_ACTIONS - ACTIONS + state.unspent)
        state.turn, state.allowance = self.seat, state.actions_for(self.seat)
        # The turn comes back to the first partner for the draw, and a once-a-turn power must still be spent then.
        state.marks = state.marks.intersection(VERBS)
        state.actions_left = share + state.allowance - ACTIONS
        announce_turn(state, tr("{player} has the rest of the team's actions.", player=state.who(self.seat)))
        return True


@dataclass(frozen=True)
class ToDraw(Step):
    seat: str

    def run(self, state: State) -> bool:
        state.steps.pop()
        state.turn = self.seat
        return True


def _to_settle(state: State) -> str | None:
    """Teams place their stations in reverse order, ending with the one that starts."""
    teams = list(state.awards)
    first = teams.index(team_of(state.turn))
    order = (teams[first - back] for back in range(1, len(teams) + 1))
    return next((team for team in order if team not in state.team_stations), None)


class Settling(Step):
    awaits = "station"
    in_setup = True

    def run(self, state: State) -> bool:
        if _to_settle(state):
            return False
        state.steps.pop()
        return True

    def prompt(self, state: State) -> str:
        return tr("{team}: tap the city for your station", team=title(_to_settle(state) or ""))


class Station(Verb):
    name = "station"
    challenge = Team.id
    hint = later("At least 3 links from any other team's.")
    slots = (Slot("team"), Slot("city"))

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        return (self.entry("", _to_settle(state) or "", city) for city in CITIES)

    def check(self, state: State, entry: Entry) -> None:
        team, city = entry.args
        if team != _to_settle(state):
            raise Refusal(
                tr(
                    "Teams place their stations in reverse order of play: {team} is next.",
                    team=title(_to_settle(state) or ""),
                )
            )
        for other, there in state.team_stations.items():
            if distances(there)[city] < STATION_GAP:
                forbid(
                    state,
                    tr(
                        "It must be at least {n} links from {team}'s station in {city}.",
                        n=STATION_GAP,
                        team=title(other),
                        city=title(there),
                    ),
                )

    def perform(self, state: State, entry: Entry) -> None:
        team, city = entry.args
        state.team_stations[team] = city
        state.pawns.update(dict.fromkeys(partners(team), city))
        state.say("chore", tr("Put {team}'s station and pawns in {city}.", team=title(team), city=title(city)))


class SetTeamStation(Correction):
    name = "set team-station"
    label = later("A team station")
    challenge = Team.id
    slots = (Slot("team", later("Which team's?")), Slot("city", later("Where is it?")))

    def correct(self, state: State, /, *args: str) -> str:
        state.team_stations[args[0]] = args[1]
        return tr("{team}'s station is in {city}", team=title(args[0]), city=title(args[1]))


class SetAward(Correction):
    name = "set award"
    label = later("An award")
    challenge = Team.id
    slots = (
        Slot("award", later("Which award?")),
        Slot("team", later("Who has it?"), optional=True, absent=later("Nobody")),
    )

    def correct(self, state: State, /, *args: str) -> str:
        award, *holder = args
        for team, awards in state.awards.items():
            state.awards[team] = (*(other for other in awards if other != award), *[award] * (team in holder))
        if not holder:
            return tr("nobody has the {award} award", award=title(award))
        return tr("{team} has the {award} award", team=title(holder[0]), award=title(award))
