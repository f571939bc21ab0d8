"""What the players can say at the level of cards besides the cards themselves: events, cures and the ending."""

from collections.abc import Callable
from functools import partial

from companion.rules import Entry, State
from companion.rules.model.cities import CITIES
from companion.rules.model.seats import BT
from companion.rules.play.engine import is_legal
from companion.rules.play.event import EVENTS, Event
from companion.table.cards import mishaps
from companion.table.play import playing
from companion.table.prompt import Choice, ChoiceGrid, Prompt, by_color, word_choice
from companion.table.table import Menu, Mode, SharedTable
from companion.text import N_, Declined, status_name, title, tr

_DECK_EVENTS = ("forecast", "resilient-population", "one-quiet-night", "commercial-travel-ban")


def is_used_up(state: State, event: Event) -> bool:
    """A played event can come back only through a role that stores it."""
    if event.id in state.player_discard:
        return not any(role.keeps_event for role in state.roles.values())
    return event.id in state.power_ids or event.id in state.player_removed


def could_be_played(state: State, event: Event) -> bool:
    if event.needs_board or state.step.in_setup or is_used_up(state, event):
        return False
    return playing.can_start(state, event)


def event_cards(table: SharedTable) -> list[Choice]:
    """The events that touch a deck and could be played now, whoever holds them."""
    events = (EVENTS[name] for name in _DECK_EVENTS)
    return [playing.event_card(table, event) for event in events if could_be_played(table.state, event)]


def open_events(table: SharedTable) -> None:
    """List every event that the app keeps track of, with what it does."""
    state = table.state
    events = [event for event in EVENTS.values() if event.in_game(state) and state.has(event)]
    if "player" in table.sight.dealt and not (state.hidden_hands and table.sight.viewer.is_shared):
        events = [event for event in events if table.sight.viewer.plays(state.holder(event.id) or BT)]
    if not events:
        raise Declined(tr("Nobody holds an event that touches a deck."))
    choices = [
        Choice(
            f"verb:{event.name}",
            title(event.id),
            partial(_play, table, event),
            detail=tr(event.text),
            dimmed=not playing.can_start(state, event),
        )
        for event in events
    ]
    table.open(Menu(table, tr("Play an event"), choices, as_grid=True))


def _play(table: SharedTable, event: Event) -> None:
    if "player" in table.sight.dealt and not table.state.holder(event.id):
        if table.sight.viewer.unseen:
            raise Declined(tr("{card} is in no hand that this screen can see.", card=title(event.id)))
        raise Declined(tr("Nobody holds {card}.", card=title(event.id)))
    playing.start(table, event)


def more_button(table: SharedTable, name_infection: Callable[[str], None]) -> Choice:
    return Choice("more-choices", tr("More"), partial(_open_more, table, name_infection))


def _open_more(table: SharedTable, name_infection: Callable[[str], None]) -> None:
    state, choices = table.state, list[Choice]()
    if "infection" not in table.sight.dealt:
        other = partial(_list_infections, table, name_infection)
        choices.append(
            Choice("other", tr("Another card"), other, detail=tr("An infection card that should not come now."))
        )
    choices += mishaps.missed_turn(table)
    cures = partial(table.open, Curing(table))
    choices.append(Choice("cures", tr("Cures"), cures, detail=tr("Say what is cured or eradicated, if you like.")))
    if is_legal(state, Entry("captured")):
        detail = tr("The Bio-Terrorist discards every card.")
        choices.append(Choice("capture", tr("Capture"), partial(_capture, table), detail=detail))
    choices.append(ending_button(table)._replace(detail=tr("Say whether you won or lost.")))
    table.open(Menu(table, tr("What else?"), choices, as_grid=True, closes_for_cards=True))


def _list_infections(table: SharedTable, name: Callable[[str], None]) -> None:
    state = table.state

    def pick(card: str) -> None:
        table.close()
        name(card)

    cards = by_color({*CITIES, *state.infection_deck.cards, *state.infection_discard})
    choices = [word_choice(state, "card", card, partial(pick, card)) for card in cards]
    menu = Menu(table, tr("Which card is it?"), choices, closes_for_cards=True)
    menu.deck = "infection"
    table.open(menu)


def _capture(table: SharedTable) -> None:
    text = N_("This shows everyone the secret city and the secret cards.")
    agreed = partial(table.with_consent, text, partial(table.enter, Entry("captured")))
    table.confirm(tr("Was the Bio-Terrorist captured?"), tr(text), tr("Yes, captured"), agreed)


class Curing(Mode):
    """Each disease, with the next thing that can happen to it."""

    table: SharedTable
    closes_for_cards = True

    def prompt(self) -> Prompt:
        choices = []
        for color, status in self.state.diseases.items():
            for verb in ("cured", "eradicated"):
                reached = status in (verb, "eradicated")
                label = tr("{name}: {text}", name=title(color), text=status_name(verb))
                enter = None if reached else partial(self._enter, Entry(verb, (color,)))
                choices.append(Choice(f"{verb}:{color}", label, enter, "color", color, chosen=reached))
        choices.sort(key=lambda choice: choice.key.startswith("eradicated"))
        detail = tr("The app then asks for no cubes of an eradicated disease.")
        return Prompt(tr("Tap what has happened"), detail, grid=ChoiceGrid(choices), buttons=[self.cancel()])

    def _enter(self, entry: Entry) -> None:
        table, enter = self.table, partial(self.table.enter, entry)
        if self.state.terrorist and entry == Entry("eradicated", ("purple",)):
            table.with_consent(N_("This puts the Bio-Terrorist out of the game, and shows the secret cards."), enter)
        else:
            enter()


def ending_button(table: SharedTable) -> Choice:
    return Choice("ending", tr("Game over"), partial(ask_for_ending, table))


def ask_for_ending(table: SharedTable) -> None:
    causes = {"outbreaks": tr("Too many outbreaks"), "cubes": tr("Out of cubes"), "cards": tr("Out of player cards")}
    choices = [Choice("won", tr("We won"), partial(_end, table, "win"), primary=True)]
    choices += (
        Choice(f"lost:{cause}", tr("We lost"), partial(_lose, table, cause), detail=text)
        for cause, text in causes.items()
    )
    table.open(Menu(table, tr("How did the game end?"), choices, as_grid=True))


def _lose(table: SharedTable, cause: str) -> None:
    if not is_legal(table.state, Entry("ended", ("terrorist-win", cause))):
        _end(table, "loss", cause)
        return
    choices = [
        Choice("purple", tr("Yes"), partial(_end, table, "terrorist-win", cause), detail=tr("The Bio-Terrorist wins!")),
        Choice("no-purple", tr("No"), partial(_end, table, "loss", cause), detail=tr("Everyone loses.")),
    ]
    table.open(Menu(table, tr("Is any purple cube on the map?"), choices, as_grid=True))


def _end(table: SharedTable, *outcome: str) -> None:
    """An ending opens the game's secrets, so it takes the Bio-Terrorist's PIN. The table asks before it shows Goals."""
    enter = partial(table.enter, Entry("ended", outcome))
    if table.state.terrorist:
        table.with_consent(N_("This ends the game, and its record then holds the secret moves."), enter)
    else:
        enter()
