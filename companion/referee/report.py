"""Where a game stands, as `companion check` prints it."""

from typing import Any

from companion.record import Replay
from companion.rules import State
from companion.rules.challenges.lab.lines import needs
from companion.rules.challenges.team.prestige import totals
from companion.rules.model.cards import UNKNOWN
from companion.rules.model.cities import CITIES
from companion.rules.model.seats import BT, CDC
from companion.rules.model.state import MAX_OUTBREAKS
from companion.rules.play.turn import cards_drawn, epidemic_odds_known
from companion.text import count, listing, next_step, say, title, titles, who


def epidemic_odds(state: State) -> float:
    return state.player_deck.epidemic_odds(cards_drawn(state))


def _terrorist(state: State, in_public: bool) -> dict[str, Any] | None:
    if not (terrorist := state.terrorist):
        return None
    facts = {"status": state.terrorist_status, "city": terrorist.city, "cards": len(terrorist.held)}
    return facts if in_public else facts | {"hand": terrorist.hand}


def as_json(played: Replay, *, in_public: bool = False) -> dict[str, Any]:
    state = played.state
    cubes: dict[str, dict[str, int]] = {}
    for (place, color), number in sorted(state.cubes.items()):
        cubes.setdefault(place, {})[color] = number
    reshuffled = state.infection_deck.stacked(state.infection_discard)
    return {
        "refused": played.refused and {"line": played.refused[0], "reason": played.refused[1]},
        "track": state.level,
        "result": state.result,
        "awaiting": state.awaiting,
        "turn": state.turn or None,
        "actions_left": None if in_public and state.turn == BT else state.actions_left,
        "outbreaks": state.outbreaks,
        "infection_rate": state.infection_rate,
        "epidemics": state.epidemics,
        "cubes": cubes,
        "supply": state.supply,
        "diseases": state.diseases,
        "stations": state.stations,
        "pawns": state.pawns,
        "roles": {seat: role.id for seat, role in state.roles.items()},
        "names": state.names,
        "hands": state.hands,
        "stored": state.stored,
        "effects": [effect.id for effect in state.effects],
        "player_deck": state.player_deck.size,
        "player_discard": state.player_discard,
        "infection_discard": state.infection_discard,
        "strain": state.strain,
        "lines": {
            name: {"sequence": line.sequence, "color": line.color, "tested": line.tested}
            for name, line in state.lines.items()
        },
        "awards": state.teams.awards if state.teams else {},
        "team_stations": state.teams.stations if state.teams else {},
        "prestige": totals(state),
        "terrorist": _terrorist(state, in_public),
        "odds": {
            "epidemic": epidemic_odds(state),
            "infection": (state.infection_deck if state.infection_deck.groups else reshuffled).odds(),
        },
        "odds_known": {"epidemic": epidemic_odds_known(state), "infection": state.infection_deck.top_is_known},
        "log": played.log,
    }


def _board_as_text(state: State) -> list[str]:
    lines = [
        f"Outbreaks {state.outbreaks} of {MAX_OUTBREAKS}, infection rate {state.infection_rate}, "
        f"{count(state.player_deck.size, 'player card')} left."
    ]
    for color, status in state.diseases.items():
        cities = ", ".join(f"{CITIES[city].name} {n}" for city, n in sorted(state.infected(color).items()))
        strain = ", the Virulent Strain" if color == state.strain else ""
        lines.append(f"{color.capitalize()} ({status}{strain}, {state.supply[color]} in supply): {cities or 'none'}")
    lines.append(f"Stations: {titles(state.stations)}")
    for seat, role in state.roles.items():
        lines.append(
            f"{who(state, seat)}, {title(role.id)}, in {title(state.pawns[seat])}: {titles(state.hands[seat])}"
        )
    if CDC in state.hands:
        lines.append(f"CDC: {titles(state.hands[CDC])}")
    return lines


def _decks_as_text(state: State) -> list[str]:
    lines = [
        f"Cards only: {state.epidemics} of {state.difficulty} epidemics drawn, infection rate {state.infection_rate}, "
        f"{count(state.player_deck.size, 'player card')} left."
    ]
    groups = state.infection_deck.groups
    for number, stack in enumerate(groups[:-1]):
        lines.append(f"{'Under that' if number else 'On top'}: {titles(stack.cards)}")
    lines.append(f"Rest of the infection deck: {count(len(groups[-1].cards) if groups else 0, 'card')}")
    lines.append(f"Infection discards: {titles(state.infection_discard)}")
    if state.strain:
        lines.append(f"The Virulent Strain: {state.strain}")
    return lines


def as_text(state: State) -> list[str]:
    if state.result:
        lines = [f"{'Won' if state.result == 'win' else 'Lost'} in turn {state.turns}. {say(state.ending)}"]
    else:
        lines = [f"{f'Turn {state.turns}' if state.turns else 'Setup'}. Next: {next_step(state)}."]
    if not state.roles:
        return lines
    lines += _board_as_text(state) if state.board else _decks_as_text(state)
    for name, line in state.lines.items():
        lines.append(f"{title(name)}: {title(line.sequence)}; still needs {listing(needs(state, name))}")
    lines += (
        f"{title(team)} has earned: {titles(awards)}"
        for team, awards in (state.teams.awards if state.teams else {}).items()
    )
    if terrorist := state.terrorist:
        place = f" in {title(terrorist.city)}" if terrorist.city else ""
        cards = count(len(terrorist.held), "card") if UNKNOWN in terrorist.hand else titles(terrorist.hand)
        status = "the winner" if state.result == "terrorist-win" else state.terrorist_status
        lines.append(f"The Bio-Terrorist, {status}{place}: {cards}")
    return lines + [f"In effect: {title(effect.id)} {say(effect.lasts(state))}".strip() for effect in state.effects]
