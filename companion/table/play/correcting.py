"""Building a `set` entry by touch. Anything may be named, and the rules judge the whole at the end."""

from functools import partial

from companion.rules import Entry, State
from companion.rules.corrections.correction import Correction
from companion.rules.model.seats import SEATS, TEAMS
from companion.rules.model.slot import Slot
from companion.rules.play.engine import is_legal
from companion.rules.play.form import VOCABULARY
from companion.rules.play.verb import VERBS, Verb
from companion.table.play.asking import answers, offer
from companion.table.play.unseen_cards import on_the_phone
from companion.table.prompt import Choice, ChoiceGrid, Prompt, by_color, word_choice
from companion.table.table import Menu, Mode, ScannedCard, Table
from companion.text import Declined, say, title, tr, trn

_HIGHEST_NUMBER = {"set actions": 30, "set player-deck": 80}


def need_correctable(state: State) -> None:
    if state.result or state.step.in_setup:
        raise Declined(tr("Only a game under way can be corrected. Undo or History takes back a wrong entry."))


def is_offered(table: Table, verb: Verb) -> bool:
    """Whether a verb is a public correction of something that the app follows in this game."""
    state = table.state
    if verb.name in ("set hand", "set player-discard") and not table.knows_hands:
        return False
    return isinstance(verb, Correction) and verb.applies(state) and not verb.secret


def open_corrections(table: Table) -> None:
    state = table.state
    need_correctable(state)
    choices = [choice(table, verb) for verb in VERBS.values() if is_offered(table, verb)]
    table.open(Menu(table, tr("What is different on the table?"), choices, as_grid=True))


def choice(table: Table, verb: Verb) -> Choice:
    return Choice(f"verb:{verb.name}", say(verb.caption), partial(begin, table, Entry(verb.name)))


def begin(table: Table, entry: Entry) -> None:
    """Ask for the words that a correction still lacks. Outside a player's actions it is made by overruling."""

    def ask() -> None:
        VERBS[entry.verb].check_moment(table.state, entry)
        _go_on(table, entry)

    if table.drafted:
        raise Declined(tr("Finish naming these cards first, or undo them."))
    if table.state.is_acting:
        ask()
    else:
        table.overrule(ask)


def _go_on(table: Table, entry: Entry) -> None:
    form = VERBS[entry.verb].form
    if entry.verb == "set hand" and entry.args and table.cannot_see(entry.args[0]):
        raise on_the_phone(table.state, entry.args[0])
    if len(entry.args) == len(form):
        table.enter(entry)
    else:
        mode = Marking if form[len(entry.args)].many else Correcting
        table.open(mode(table, entry))


class Correcting(Mode):
    """Asks for the next word of a correction."""

    topic = "correct"

    def __init__(self, table: Table, entry: Entry) -> None:
        super().__init__(table)
        self.entry, self.form = entry, VERBS[entry.verb].form
        self.slot: Slot = self.form[len(entry.args)]

    def words(self) -> list[str]:
        state, kind = self.state, self.slot.kind
        if kind == "number":
            words = [str(number) for number in range(_HIGHEST_NUMBER.get(self.entry.verb, 24) + 1)]
        elif kind == "color":
            words = list(state.diseases)
        else:
            seats = (*(state.hands if kind == "holder" else state.roles), *(state.teams.awards if state.teams else ()))
            words = [word for word in VOCABULARY[kind]() if word in seats or word not in (*SEATS, *TEAMS)]
        if kind == "place":
            words = [word for word in words if is_legal(state, self.entry.with_args(word, "red", "0"))]
        if all(slot.optional for slot in self.form[len(self.entry.args) + 1 :]):
            words = [word for word in words if is_legal(state, self.entry.with_args(word))]
        return words

    def answer(self, word: str) -> None:
        if word:
            _go_on(self.table, self.entry.with_args(word))
        else:
            self.table.enter(self.entry)

    def prompt(self) -> Prompt:
        prompt = Prompt(
            tr(self.slot.ask), tr("A correction is logged, and Undo takes it back."), buttons=[self.cancel()]
        )
        words = self.words()
        if self.slot.optional:
            words.append("")
        return offer(self.state, prompt, self.slot, words, self.answer)

    def tap_city(self, city: str) -> None:
        if city not in self.words():
            raise Declined(
                tr("{city} is not one of the choices. {question}", city=title(city), question=tr(self.slot.ask))
            )
        self.answer(city)

    def scan(self, shown: ScannedCard) -> bool:
        wanted = answers(shown, self.slot, self.words())
        if wanted:
            self.answer(shown.card)
        return wanted


class Marking(Correcting):
    """Asks for a whole set, such as a hand or the stations. What the app has now starts out marked."""

    def __init__(self, table: Table, entry: Entry) -> None:
        super().__init__(table, entry)
        verb = VERBS[entry.verb]
        assert isinstance(verb, Correction)
        self.marked = list(verb.present(self.state, entry))

    def answer(self, word: str) -> None:
        if is_legal(self.state, self.entry.with_args(word, word)) and self.marked.count(word) == 1:
            self.marked.append(word)
        elif word in self.marked:
            self.marked = [other for other in self.marked if other != word]
        else:
            self.marked.append(word)

    def done(self) -> None:
        if not self.marked and not self.slot.optional:
            raise Declined(tr("Nothing is marked yet. {instruction}.", instruction=tr(self.slot.ask)))
        self.table.enter(self.entry.with_args(*self.marked))

    def prompt(self) -> Prompt:
        prompt = Prompt(
            tr(self.slot.ask),
            trn("{n} marked. Tap again to unmark.", "{n} marked. Tap again to unmark.", len(self.marked)),
        )
        prompt.deck = "infection" if self.slot.kind == "infection card" else ""
        prompt.buttons = [self.cancel(), Choice("done", tr("Done"), self.done, primary=True)]
        if self.slot.kind == "city":
            prompt.picked = tuple(self.marked)
        else:
            prompt.grid = ChoiceGrid([self._choice(word) for word in by_color(self.words())])
        return prompt

    def _choice(self, word: str) -> Choice:
        card, copies = word_choice(self.state, "card", word, partial(self.answer, word)), self.marked.count(word)
        return card._replace(chosen=copies > 0, label=f"{card.label} ({copies})" if copies > 1 else card.label)

    def scan(self, shown: ScannedCard) -> bool:
        wanted = answers(shown, self.slot, self.words())
        if wanted and shown.card not in self.marked:
            self.marked.append(shown.card)
        return wanted
