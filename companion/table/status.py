"""The top of the game's screen: whose turn it is, the tracks, the supplies and what lies face up."""

from collections.abc import Iterator

from companion.referee.report import epidemic_odds
from companion.rules import State
from companion.rules.model.seats import BT, team_of
from companion.rules.model.state import MAX_OUTBREAKS
from companion.rules.play.turn import epidemic_odds_known
from companion.scene.pieces import Button
from companion.scene.scenes import Figure, Reminders, Status
from companion.table.lab import panel
from companion.table.pictures import pawn
from companion.table.teams import scoring
from companion.table.terrorist import sightings
from companion.text import color_name, say, title, tr, trc, trn, who

LOW_SUPPLY = 5
LOW_DECK = 5
MANY_OUTBREAKS = 6


def percent(chance: float, known: bool = True) -> str:
    """Format a chance in percent. Only a certainty gives 0 or 100, and a guess is marked with ≈."""
    number = round(100 * chance)
    if not known:
        return f"≈{min(max(number, 1), 99)}"
    if chance and not number:
        return "<1"
    return ">99" if number == 100 and chance < 1 else str(number)


def status(state: State, key: str, *, with_odds: bool) -> Status:
    """Build the status bar. `key` is the key of the button that shows the current player."""
    if state.board:
        tracks, supplies = tuple(_tracks(state, with_odds)), tuple(_supply(state, color) for color in state.diseases)
    else:
        tracks, supplies = _card_tracks(state), ()
    if not state.turns:
        return Status(Button(key, tr("Setting up")), None, 0, 0, "", tracks, supplies)
    name = who(state, state.turn)
    player = Button(
        key, f"{name}, {title(team_of(state.turn))}" if state.teams else name, detail=title(state.role_name(state.turn))
    )
    if not state.board and state.turn != BT:
        return Status(player, pawn(state, state.turn), 0, 0, "", tracks, supplies)
    left, actions = state.actions_left, max(state.actions_left, state.allowance)
    return Status(player, pawn(state, state.turn), left, actions, trn("{n} left", "{n} left", left), tracks, supplies)


def _tracks(state: State, with_odds: bool) -> Iterator[Figure]:
    outbreaks = tr("{number} of {total}", number=state.outbreaks, total=MAX_OUTBREAKS)
    yield Figure(trc("status bar", "Outbreaks"), outbreaks, state.outbreaks >= MANY_OUTBREAKS)
    yield Figure(trc("status bar", "Rate"), str(state.infection_rate))
    if with_odds:
        odds = epidemic_odds(state)
        chance = tr("{percent}%", percent=percent(odds, epidemic_odds_known(state)))
        yield Figure(trc("status bar", "Epidemic"), chance, odds >= 0.5)
    else:
        yield Figure(
            trc("status bar", "Epidemic"), tr("{number} of {total}", number=state.epidemics, total=state.difficulty)
        )
    deck = state.player_deck.size
    yield Figure(trc("status bar", "Deck"), str(deck), deck <= LOW_DECK)


def _card_tracks(state: State) -> tuple[Figure, ...]:
    epidemics, deck = tr("{number} of {total}", number=state.epidemics, total=state.difficulty), state.player_deck.size
    return (
        Figure(trc("status bar", "Epidemics"), epidemics),
        Figure(trc("status bar", "Rate"), str(state.infection_rate)),
        Figure(trc("status bar", "Turn"), str(state.turns)),
        Figure(trc("status bar", "Deck"), str(deck), deck <= LOW_DECK),
    )


def _supply(state: State, color: str) -> Figure:
    disease, left = state.diseases[color], state.supply[color]
    name = {"cured": trc("status bar", "Cured"), "eradicated": trc("status bar", "Gone")}.get(disease, title(color))
    return Figure(name, str(left), left <= LOW_SUPPLY and disease != "eradicated", color, state.is_cured(color))


def reminders(state: State, alarms: list[str]) -> Reminders:
    before = [tr("Strain: {color}", color=color_name(state.strain))] if state.strain else []
    before += sightings.reminders(state)
    after = [*panel.reminders(state), *scoring.reminders(state)]
    names = [f"{title(effect.id)} {say(effect.lasts(state))}".strip() for effect in state.effects]
    explained = (
        tr("{name}: {text}", name=name, text=tr(effect.text)) for name, effect in zip(names, state.effects, strict=True)
    )
    return Reminders(tuple(alarms), (*before, *explained, *after), (*before, *names, *after))
