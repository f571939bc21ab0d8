"""Narrowing a verb's legal entries to one, by asking only where they differ."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from companion.rules import Entry, State
from companion.rules.actions.cure import price_of
from companion.rules.model.cards import BONUSES
from companion.rules.model.cities import CITIES
from companion.rules.model.slot import Slot
from companion.rules.play.engine import judge
from companion.rules.play.event import EVENTS, Event
from companion.rules.play.verb import VERBS
from companion.table.play.unspent import cards_spent
from companion.table.prompt import TRAY_SIZE, Choice, ChoiceGrid, Prompt, by_color, city_of, word_choice
from companion.table.table import Mode, ScannedCard, Table
from companion.table.teams.prices import shared_price
from companion.text import Declined, color_name, listing, say, title, tr, trn

_PRICE = -1
"""Among the positions of the answered slots, this says that the price has been accepted."""
_NAME_THEIR_CARDS = ("build", "charter", "bt charter")
"""These spend the card of the pawn's own city."""
_DECKS = {
    "card": "player",
    "event": "player",
    "bonus": "player",
    "infection card": "infection",
    "sequence": "sequence",
    "role": "role",
}


def answers(shown: ScannedCard, slot: Slot, words: list[str]) -> bool:
    """A card answers only a question about cards of its deck. It never stands for a city."""
    return _DECKS.get(slot.kind) == shown.deck and shown.card in words


def ask(table: Table, entries: Iterable[Entry], answered: frozenset[int] = frozenset()) -> None:
    """Enter one of these entries of one verb, after whatever questions tell them apart."""
    entries = list(entries)
    verb = VERBS[entries[0].verb]
    if _PRICE not in answered and (price := shared_price(table.state, entries)):
        table.confirm(*price, say(verb.caption), partial(ask, table, entries, answered | {_PRICE}))
        return
    form = verb.form
    for position, slot in sorted(enumerate(form), key=lambda item: not item[1].early):
        if position in answered:
            continue
        if slot.many:
            table.open(_picking_mode(entries[0], slot)(table, entries, position, answered))
            return
        if len({slot.values(entry, position) for entry in entries}) > 1:
            table.open(Asking(table, entries, position, answered))
            return
    table.enter(entries[0])


def _picking_mode(entry: Entry, slot: Slot) -> type["Picking"]:
    if slot.kind != "card":
        return PickingCubes
    return PickingCureCards if entry.verb == "cure" else PickingCards


def ask_before_spending(table: Table, entries: list[Entry]) -> None:
    """The same for a verb that was tapped. If no question would name the card that it spends, one is added."""
    state, verb = table.state, VERBS[entries[0].verb]
    shows_its_cards = any(slot.many and slot.kind == "card" for slot in verb.form)
    if not (isinstance(verb, Event) or shows_its_cards or verb.name in _NAME_THEIR_CARDS):
        spent = cards_spent(state, entries[0])
        only_bonus = spent == set(BONUSES).intersection(state.hands.get(state.turn, ()))
        if spent and not only_bonus and all(cards_spent(state, entry) == spent for entry in entries[1:]):
            names = listing(word_choice(state, "card", card, None).label for card in sorted(spent))
            question = tr("Spend the {card} card?", card=names)
            table.confirm(question, tr(verb.hint), say(verb.caption), partial(ask, table, entries))
            return
    ask(table, entries)


def offer(state: State, prompt: Prompt, slot: Slot, words: list[str], answer: Callable[[str], None]) -> Prompt:
    """Put a slot's possible words where they are easiest to tap: on the map, below it or on a sheet."""
    if slot.kind in ("card", "infection card", "city", "place"):
        words = by_color(words)
    choices = {word: word_choice(state, slot.kind, word, partial(answer, word), tr(slot.absent)) for word in words}
    prompt.targets = frozenset(filter(None, map(city_of, words)))
    if slot.kind == "infection card":
        prompt.deck = "infection"
    off_map = [choice for word, choice in choices.items() if not city_of(word)]
    if len(words) <= TRAY_SIZE and slot.kind not in ("role", "award"):
        prompt.cards = list(choices.values())
    elif slot.kind in ("city", "place"):
        prompt.cards = off_map
    else:
        prompt.grid = ChoiceGrid(list(choices.values()))
    return prompt


class Asking(Mode):
    def __init__(self, table: Table, entries: list[Entry], position: int, answered: frozenset[int]) -> None:
        super().__init__(table)
        self.entries, self.position, self.answered = entries, position, answered
        self.verb = VERBS[entries[0].verb]
        self.slot = self.verb.form[position]

    def values(self, entry: Entry) -> tuple[str, ...]:
        return self.slot.values(entry, self.position)

    def words(self) -> list[str]:
        return list(dict.fromkeys("".join(self.values(entry)) for entry in self.entries))

    def answer(self, word: str) -> None:
        self.go_on([entry for entry in self.entries if "".join(self.values(entry)) == word])

    def go_on(self, entries: list[Entry]) -> None:
        ask(self.table, entries, self.answered | {self.position})

    def bare_scene(self) -> Prompt:
        event = EVENTS.get(self.verb.name.removeprefix("event "))
        about = tr(event.text if event else self.verb.hint)
        detail = about if len(about) > 80 else tr("{name}: {text}", name=say(self.verb.caption), text=about)
        return Prompt(tr(self.slot.ask), detail, buttons=[self.cancel()])

    def prompt(self) -> Prompt:
        return offer(self.state, self.bare_scene(), self.slot, self.words(), self.answer)

    def tap_city(self, city: str) -> None:
        if city in self.words():
            self.answer(city)
            return
        if self.slot.kind in ("city", "card", "infection card"):
            # The rules say best why this city will not do.
            entry = self.entries[0]
            if self.slot.key:
                judge(self.state, entry.with_option(self.slot.key, city))
            else:
                args = (*entry.args[: self.position], city, *entry.args[self.position + 1 :])
                judge(self.state, entry._replace(args=args))
        raise Declined(tr("{city} is not one of the choices. {question}", city=title(city), question=tr(self.slot.ask)))

    def scan(self, shown: ScannedCard) -> bool:
        if answers(shown, self.slot, self.words()):
            self.answer(shown.card)
            return True
        return False


class Picking(Asking):
    """A slot of several words, in no order."""

    def __init__(self, table: Table, entries: list[Entry], position: int, answered: frozenset[int]) -> None:
        super().__init__(table, entries, position, answered)
        self.picked: list[str] = []

    def matching(self) -> list[Entry]:
        picked = sorted(self.picked)
        return [entry for entry in self.entries if sorted(self.values(entry)) == picked]

    def done(self) -> None:
        if not self.matching():
            entry = self.entries[0]
            if self.picked:
                judge(self.state, entry._replace(args=(*entry.args[: self.position], *self.picked)))
            raise Declined(tr("Nothing is chosen yet. {question}", question=tr(self.slot.ask)))
        self.go_on(self.matching())

    def done_button(self, label: str) -> Choice:
        ready = bool(self.matching())
        return Choice("done", label, self.done, primary=ready, dimmed=not ready)


class PickingCubes(Picking):
    """Cities on the map, tapped once for each cube."""

    focus = ""

    def words(self) -> list[str]:
        picked = Counter(self.picked)
        choices = (Counter(self.values(entry)) for entry in self.entries)
        return sorted({word for choice in choices if picked <= choice for word in choice - picked})

    def answer(self, word: str) -> None:
        self.picked.append(word)
        self.focus = ""
        if not self.words():
            self.done()

    def prompt(self) -> Prompt:
        prompt, words = self.bare_scene(), self.words()
        prompt.targets = frozenset(filter(None, map(city_of, words)))
        prompt.picked = tuple(filter(None, map(city_of, self.picked)))
        if self.focus:
            prompt.headline = tr("Which cube in {city}?", city=title(self.focus))
            in_focus = (word for word in words if city_of(word) == self.focus)
            prompt.cards = [word_choice(self.state, "cube", word, partial(self.answer, word)) for word in in_focus]
        if self.picked:
            prompt.buttons.append(self.done_button(trn("Take {n} cube", "Take {n} cubes", len(self.picked))))
        return prompt

    def tap_city(self, city: str) -> None:
        words = [word for word in self.words() if city_of(word) == city]
        if not words:
            if self.picked:
                raise Declined(tr("No further cube can be taken from {city}.", city=title(city)))
            raise Declined(tr("No cube can be taken from {city}.", city=title(city)))
        if len(words) == 1:
            self.answer(words[0])
        else:
            self.focus = city


class PickingCards(Picking):
    """The player ticks the cards for an action that takes several."""

    def __init__(self, table: Table, entries: list[Entry], position: int, answered: frozenset[int]) -> None:
        super().__init__(table, entries, position, answered)
        self.picked = self.proposal()
        self.scanning = False

    def proposal(self) -> list[str]:
        """Return the cards that are ticked at first: none, unless there is no choice."""
        return list(self.values(self.entries[0])) if len(self.entries) == 1 else []

    def words(self) -> list[str]:
        return by_color(list({card for entry in self.entries for card in self.values(entry)}))

    def answer(self, word: str) -> None:
        if word in self.picked:
            self.picked.remove(word)
        else:
            self.picked.append(word)

    def card_choices(self) -> list[Choice]:
        return [
            word_choice(self.state, "card", card, partial(self.answer, card))._replace(chosen=card in self.picked)
            for card in self.words()
        ]

    def prompt(self) -> Prompt:
        prompt = self.bare_scene()
        prompt.buttons.append(self.done_button(say(self.verb.caption)))
        prompt.grid = ChoiceGrid(self.card_choices())
        return prompt

    def is_complete(self) -> bool:
        """Return whether the scanned cards make an entry, and no other entry takes these cards and more."""
        picked = set(self.picked)
        return bool(self.matching()) and not any(picked < set(self.values(entry)) for entry in self.entries)

    def scan(self, shown: ScannedCard) -> bool:
        if shown.deck != "player" or shown.card not in self.words():
            return False
        self.picked = list({*self.picked, shown.card}) if self.scanning else [shown.card]
        self.scanning = True
        if self.is_complete():
            self.done()
        return True


class PickingCureCards(PickingCards):
    """The cards for a cure start from a proposal, and are shown with the price."""

    def proposal(self) -> list[str]:
        return list(self.values(min(self.entries, key=self._loss)))

    def _loss(self, entry: Entry) -> tuple[int, int, int]:
        """Spend few cards; keep those that other cures need, then those that fly to infected cities."""
        state, cards = self.state, self.values(entry)
        colors = [CITIES[card].color for card in cards]
        wanted_elsewhere = sum(color != entry.args[0] and not state.is_cured(color) for color in colors)
        return len(cards), wanted_elsewhere, sum(map(state.cubes_at, cards, colors))

    def is_complete(self) -> bool:
        return bool(self.matching())

    def prompt(self) -> Prompt:
        color, price = self.entries[0].args[0], price_of(self.state, self.entries[0])
        return Prompt(
            tr("Cure {color}: discard the ticked cards", color=color_name(color)),
            tr("Tap a card to change the choice.") if len(self.entries) > 1 else "",
            buttons=[self.cancel(), self.done_button(tr("Cure {color}", color=color_name(color)))],
            grid=ChoiceGrid(self.card_choices(), tr("It takes {cards}.", cards=price.describe())),
        )
