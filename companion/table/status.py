"""The top of the game's screen: whose turn it is, the tracks, the supplies and what lies face up."""

from msgspec.structs import replace

from companion.referee.report import epidemic_odds
from companion.rules import State
from companion.rules.actions.cure import cards_for_cure
from companion.rules.model.cities import CITIES, PURPLE
from companion.rules.model.seats import BT, CDC
from companion.rules.model.state import MAX_OUTBREAKS, RATE_TRACK
from companion.rules.play.turn import epidemic_odds_known
from companion.scene.pieces import Button
from companion.scene.scenes import Figure, Marker, Progress, Reminders, Seat, Status, Vial
from companion.table.lab import panel
from companion.table.per_state import per_state
from companion.table.pictures import pawn
from companion.table.prompt import by_color, short_title
from companion.table.teams import awards, turns
from companion.table.terrorist import sightings
from companion.text import color_name, say, title, titles, tr, trc, who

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


@per_state
def status(state: State, key: str, *, with_odds: bool, knows_hands: bool) -> Status:
    """Build the status bar. `key` is the key of the button that the seats make together."""
    label = f"{who(state, state.turn)}, {title(state.role_name(state.turn))}" if state.turns else tr("Setting up")
    seats = tuple(_seat(state, seat, knows_hands) for seat in dict.fromkeys((*state.people, *state.hands)))
    outbreaks = Marker(
        tr("Outbreaks: {number} of {total}", number=state.outbreaks, total=MAX_OUTBREAKS),
        tuple(map(str, range(1, MAX_OUTBREAKS + 1))),
        state.outbreaks,
        state.outbreaks >= MANY_OUTBREAKS,
    )
    rates = (state.infection_rate if space == state.rate_marker else rate for space, rate in enumerate(RATE_TRACK))
    rate = Marker(tr("Infection rate: {rate}", rate=state.infection_rate), tuple(map(str, rates)), state.rate_marker)
    vials = tuple(vial(state, color) for color in state.diseases)
    figures = _figures(state, with_odds=with_odds and bool(state.board))
    return Status(Button(key, label), seats, outbreaks if state.board else None, rate, figures, vials)


def actions(state: State) -> tuple[int, int]:
    """How many actions are left, and how many the turn has, while someone is taking them."""
    if state.awaiting != "action":
        return 0, 0
    return state.actions_left, max(state.actions_left, state.allowance)


def _seat(state: State, seat: str, knows_hands: bool) -> Seat:
    shown = Seat(pawn(state, seat), who(state, seat), title(state.role_name(seat)), seat == state.turn)
    if seat == BT:
        return replace(shown, others=("",) * len(state.bt.held))
    hand = state.hands[seat]
    if not knows_hands:
        return shown
    if state.hides(seat):
        return replace(shown, others=("",) * len(hand))
    kinds = [CITIES[card].color if card in CITIES else "event" for card in by_color(hand)]
    colors = (color for color in dict.fromkeys(kinds) if state.diseases.get(color) == "active")
    toward = (Progress(color, kinds.count(color), cards_for_cure(state, seat, color)) for color in colors)
    best = min(toward, key=lambda each: each.needed - each.held, default=None)
    return replace(shown, progress=best, others=tuple(kind for kind in kinds if not best or kind != best.color))


def _figures(state: State, *, with_odds: bool) -> tuple[Figure, ...]:
    deck, epidemics = state.player_deck.size, f"{state.epidemics}/{state.difficulty}"
    cards = Figure(tr("Player deck"), "cards", str(deck), deck <= LOW_DECK)
    if not with_odds:
        return cards, Figure(trc("status bar", "Epidemics"), "biohazard", epidemics)
    odds = epidemic_odds(state)
    chance = tr("{percent}%", percent=percent(odds, epidemic_odds_known(state)))
    return cards, Figure(trc("status bar", "Epidemic"), "biohazard", chance, odds >= 0.5)


def vial(state: State, color: str) -> Vial:
    disease, left = state.diseases[color], state.supply.get(color)
    if left is None or disease == "eradicated":
        return Vial(color, disease, "")
    return Vial(color, disease, str(left), left <= LOW_SUPPLY)


def reminders(state: State, alarms: list[str]) -> Reminders:
    before = [tr("Strain: {color}", color=color_name(state.strain))] if state.strain else []
    before += sightings.reminders(state)
    if CDC in state.hands and state.board and state.turns:
        waiting = state.seats[0] if state.turn == CDC else CDC
        cards = titles(by_color(state.hands[waiting])) or tr("No cards")
        if not state.hides(waiting):
            before.append(tr("{name}: {text}", name=who(state, waiting), text=cards))
    before += turns.shared_actions(state)
    after = panel.reminders(state)
    names = [f"{title(effect.id)} {say(effect.lasts(state))}".strip() for effect in state.effects]
    explained = [
        tr("{name}: {text}", name=name, text=tr(effect.text)) for name, effect in zip(names, state.effects, strict=True)
    ]
    if not state.board and state.turns and state.diseases.get(PURPLE) in ("active", "cured"):
        explained.append(tr("In the infect step, a drawn city with purple also gets 1 purple."))
    brief = (f"{short_title(effect.id)} {say(effect.lasts(state))}".strip() for effect in state.effects)
    return Reminders(
        tuple(alarms),
        (*before, *explained, *after, *awards.named(state)),
        (*before, *brief, *after, *awards.counted(state)),
    )
