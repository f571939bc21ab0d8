"""What goes on the table before the first card is drawn."""

from collections.abc import Collection

from companion.rules import State
from companion.rules.model.cities import CITIES, COLORS, START
from companion.rules.model.state import CUBES, MAX_OUTBREAKS, RATE_TRACK
from companion.rules.play.event import EVENTS
from companion.scene.layout import DeckRecipe, Layout, MarkerTrack, Stack
from companion.scene.pieces import Tone
from companion.table.pictures import pawn
from companion.table.teams.blank_cards import blank_bonus_warning
from companion.text import say, title, titles, tr, trc


def layout(state: State, dealt: Collection[str]) -> Layout:
    """`dealt` has the decks that the app deals."""
    notes = _notes(state, "") if "sequence" in dealt else [*_notes(state, ""), *_notes(state, "sequence")]
    supplies = dict.fromkeys(COLORS, CUBES)
    for challenge in state.challenges:
        supplies |= challenge.extra_cubes()
    return Layout(
        START,
        title(START),
        () if state.teams else tuple(pawn(state, seat) for seat in state.roles),
        MarkerTrack(tr("Outbreak marker"), tuple(range(MAX_OUTBREAKS + 1)), state.outbreaks),
        MarkerTrack(tr("Infection rate marker"), RATE_TRACK, state.rate_marker),
        tuple(supplies.items()),
        tr("Cubes and vials") if state.lab else tr("Cubes and cure markers"),
        _in_the_box(tr("Infection deck")) if "infection" in dealt else _infection_deck(state),
        _dealt_player_deck(state) if "player" in dealt else _player_deck(state),
        tuple(notes),
    )


def _notes(state: State, deck: str) -> list[str]:
    notes = (note for challenge in state.challenges for note in challenge.setup_notes(state))
    return [say(text) for about, text in notes if about == deck]


def _in_the_box(name: str, *notes: str) -> DeckRecipe:
    return DeckRecipe(name, (), (tr("The app deals it. Leave the cards in the box."), *notes))


def _dealt_player_deck(state: State) -> DeckRecipe:
    warning = blank_bonus_warning(lambda card, field: state.card_values.get((card, field))) if state.teams else ""
    return _in_the_box(tr("Player deck"), *filter(None, [warning]))


def _cities() -> Stack:
    return Stack(len(CITIES), trc("stack of cards", "cities"), trc("stack of cards", "shuffle"), "earth")


def _infection_deck(state: State) -> DeckRecipe:
    return DeckRecipe(tr("Infection deck"), (_cities(),), tuple(_notes(state, "infection")))


def _player_deck(state: State) -> DeckRecipe:
    notes, used = _notes(state, "player"), state.player_deck.events
    aside = trc("stack of cards", "set aside")
    mixed = aside if state.solo else trc("stack of cards", "shuffle in")
    if state.chosen_events:
        notes.insert(0, tr("The events: {events}.", events=titles(state.chosen_events)))
    elif used < (in_boxes := sum(map(state.has, EVENTS.values()))):
        notes.insert(0, tr("Take the {used} events unseen from all {total}.", used=used, total=in_boxes))
    if banned := [unit for unit in state.without if unit in EVENTS]:
        notes.append(tr("Leave these events in the box: {events}.", events=titles(banned)))
    stacks = (
        _cities(),
        Stack(used, trc("stack of cards", "events"), mixed, "lightning-bolt", Tone.EVENT),
        Stack(state.difficulty, trc("stack of cards", "epidemics"), aside, "biohazard", Tone.EPIDEMIC),
    )
    return DeckRecipe(tr("Player deck"), stacks, tuple(notes))
