"""The steps that wait for cards off a deck: scanned, tapped, or dealt by the app."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from companion.referee.move import Move
from companion.rules import Entry, Forbidden, Refusal, State, apply, next_cards
from companion.rules.model.cards import BONUSES, UNKNOWN
from companion.rules.model.cities import CITIES
from companion.rules.model.resolved_cards import EPIDEMICS
from companion.rules.play.engine import cards_missing, showing, with_card
from companion.rules.play.event import EVENTS
from companion.rules.play.form import VOCABULARY
from companion.rules.play.infection import Infections
from companion.rules.play.setup import SETUP_CUBES, SetupInfection
from companion.table.per_state import per_state
from companion.table.play import dealt, playing
from companion.table.play.dealt import awaited_openings
from companion.table.prompt import TRAY_SIZE, Choice, ChoiceGrid, Prompt, by_color, word_choice
from companion.table.table import Menu, Mode, ScannedCard, Table
from companion.text import N_, Declined, count, next_step, title, tr, who
from vision.codes import ANY_COPY

_MOST_NOTED = 7
_DEALT = {
    "player": N_("The app deals the player deck in this game."),
    "infection": N_("The app deals the infection deck in this game."),
    "sequence": N_("The app deals the Sequence deck in this game."),
}


def move_on(table: Table, entry: Entry, shown: ScannedCard, *, confirmed: bool = False) -> bool:
    """Make the entry that ends this step because a card of the next step was shown, and then take the card.

    Return False if the next step does not wait for a real card. `confirmed` means that the players have been asked.
    """
    after = apply(table.state, entry)
    if not (after.result or awaited_openings(after)):
        return False
    for opening in awaited_openings(after):
        if showing(opening).deck in table.sight.dealt:
            return False
        check_copy(table, shown, after)
        with_card(after, opening, shown.card)

    def enter() -> None:
        table.enter(entry)
        if not after.result:
            table.mode.scan(shown)

    if entry.verb == "end" and not confirmed:
        playing.end_actions(table, enter)
    else:
        enter()
    return True


def _scanned_copies(table: Table, moves: list[Move]) -> list[str]:
    return " ".join((table.sight.bookmark.copies, *(move.copies for move in moves))).split()


def _kind_label(kind: str) -> str:
    # "Event…" would be taken for the Events button, which plays one.
    return tr("Got an event") if kind == "event" else f"{title(kind)}…"


def kind_of(card: str) -> str:
    """The kind of a card that is not a city."""
    if card in EPIDEMICS:
        return "epidemic"
    if card in EVENTS:
        return "event"
    return "bonus" if card in BONUSES else "mutation"


def _kinds_off_map(possible: list[str]) -> list[list[str]]:
    """The cards that are not cities, by kind."""
    kinds: dict[str, list[str]] = {}
    for card in possible:
        if card not in CITIES:
            kinds.setdefault(kind_of(card), []).append(card)
    return [cards for _, cards in sorted(kinds.items())]


def _kind_choice(state: State, cards: list[str], act: Callable[[], None]) -> Choice:
    """Several cards of one kind share a choice, which opens a list."""
    if len(cards) == 1:
        return word_choice(state, "card", cards[0], act)
    kind = kind_of(cards[0])
    return Choice(f"kind:{kind}", _kind_label(kind), act, "card", cards[0])


def choices_after(table: Table, end: Entry, draw: Entry) -> list[Choice]:
    """Choices that end the actions and name a drawn card that is not on the map."""

    def name(cards: list[str]) -> None:
        table.enter(end)
        DrawingCards(table, draw).choose_among(cards)

    state = state_after(table.state, end)
    kinds = _kinds_off_map(_possible(state, draw))
    return [_kind_choice(state, cards, partial(name, cards)) for cards in kinds]


def check_copy(table: Table, shown: ScannedCard, state: State) -> None:
    """Refuse a second showing of one of several cards that are alike, such as the epidemics."""
    if not shown.copy:
        return
    moves = [
        move
        for move in table.sight.moves
        if shown.deck == "player" or move.state.infection_deck.shuffles == state.infection_deck.shuffles
    ]
    recent = [move for move in moves if move.state.turns >= state.turns - 1]
    if shown.copy.endswith(ANY_COPY):
        # Without labels, only time tells a second card from the first one put down again.
        if not shown.confirmed and shown.card in _named(table, recent):
            _doubt(table, shown, tr("This may be the {card} card that has just been drawn.", card=title(shown.card)))
        return
    if shown.copy in _scanned_copies(table, moves):
        raise Declined(tr("This very {card} card has already been drawn.", card=title(shown.card)))
    this_copy = shown.copy, state.infection_deck.shuffles if shown.deck == "infection" else 0
    if not shown.confirmed and (this_copy in table.doubted_copies or _was_tapped(table, shown, recent)):
        table.doubted_copies.add(this_copy)
        _doubt(table, shown, tr("This may be the {card} card that was already named by touch.", card=title(shown.card)))


def _doubt(table: Table, shown: ScannedCard, text: str) -> NoReturn:
    mode = table.mode

    def take() -> None:
        mode.scan(shown._replace(confirmed=True))

    table.offer = Choice("another", tr("It is another one"), take)
    raise Declined(text)


def _named(table: Table, moves: list[Move]) -> list[str]:
    """The cards that came up in these moves or in the draft."""
    drawing = ("draw", "also-drew", "cdc draw", "infect", "bottom")
    entries = [entry for move in moves for entry in move.entries if entry.verb in drawing]
    return [*table.drafted, *(card for entry in entries for card in entry.args)]


def _was_tapped(table: Table, shown: ScannedCard, moves: list[Move]) -> bool:
    """Whether a card like this one came up in these moves or in the draft, and no scan said which copy it was."""
    scanned = [ScannedCard.of(copy).card for copy in _scanned_copies(table, moves) if not copy.endswith(ANY_COPY)]
    return _named(table, moves).count(shown.card) > scanned.count(shown.card)


@per_state
def _possible(state: State, entry: Entry) -> list[str]:
    return by_color(next_cards(state, entry))


@per_state
def state_after(state: State, entry: Entry) -> State:
    return apply(state, entry)


class DrawingCards(Mode):
    """Collects the cards of one entry. It is `optional` if a player began it, as with a Forecast."""

    def __init__(self, table: Table, entry: Entry) -> None:
        super().__init__(table)
        self.entry, self.verb = entry, showing(entry)
        self.cards = self.verb.cards(entry)
        self.optional = entry.verb != table.state.awaiting
        self.dealt = self.verb.deck in table.sight.dealt

    @property
    def _hides_cards(self) -> bool:
        return self.state.hidden_hands and not self.state.own_hands

    def possible(self) -> list[str]:
        return [] if self.dealt else _possible(self.state, self.entry)

    def prompt(self) -> Prompt:
        state, table, possible = self.state, self.table, self.possible()
        prompt = Prompt(self._headline(), urgent=state.awaiting == "bottom", picked=self.cards)
        prompt.deck = self.verb.deck
        if self._hides_cards and self.verb.deck == "player":
            prompt.picked = ()
        prompt.targets = frozenset(possible).intersection(CITIES)
        prompt.cards = [self._noted(number, card) for number, card in enumerate(self.cards[-_MOST_NOTED:])]
        if self.optional or len(self.cards) > _MOST_NOTED // 2:
            label = tr("Cancel") if self.optional else tr("Start over")
            prompt.buttons.append(Choice("cancel", label, partial(table.set_draft, None)))
        if self.dealt:
            prompt.cards = self._progress()
            prompt.buttons += self._deal_buttons()
        elif len(self._already_drawn()) + len(self.cards) + len(possible) <= TRAY_SIZE and self.verb.deck != "sequence":
            prompt.cards = self._in_place(possible)
            prompt.buttons.append(self._other_cards(possible))
            prompt.detail = self.show_or_tap(tr("Show the card, or tap it below."), tr("Tap the card below."))
        elif self.verb.deck == "sequence":
            prompt.grid, prompt.detail = (
                ChoiceGrid(self._choices(possible)),
                self.show_or_tap(tr("Show the card, or tap it."), tr("Tap the card.")),
            )
            prompt.buttons.append(self._other_cards(possible))
        else:
            prompt.cards = self._off_map(possible) + prompt.cards + self._progress()
            prompt.buttons.append(Choice("list", tr("List"), partial(self._list, possible, possible)))
            prompt.detail = self.show_or_tap(tr("Show the card, or tap its city."), tr("Tap the card's city."))
        begun = awaited_openings(state)
        others = begun[begun.index(self.entry) + 1 :] if self.entry in begun else []
        if possible and others and table.sight.viewer.is_shared:
            label = tr("Skip to {player}", player=who(state, others[0].args[0]))
            prompt.extras.append(Choice("skip", label, partial(table.set_draft, others[0])))
        return prompt

    def _noted(self, number: int, card: str) -> Choice:
        key = f"noted:{number}"
        if self._hides_cards and self.entry.verb in ("deal", "draw"):
            return Choice(key, tr("Noted"), None, "gap")
        return word_choice(self.state, "card", card, None)._replace(key=key, chosen=True)

    def _already_drawn(self) -> tuple[str, ...]:
        """The infection cards that were already drawn in this step."""
        step = self.state.step
        return step.drawn if isinstance(step, Infections) and not self.optional else ()

    def _in_place(self, possible: list[str]) -> list[Choice]:
        """A card that has been named stays where it was, ticked, so that the others keep their places."""
        named = Counter((*self._already_drawn(), *self.cards))
        choices = []
        for card in by_color({*named, *possible}):
            choice = word_choice(self.state, "card", card, partial(self.add, card) if card in possible else None)
            choices.append(choice._replace(chosen=card in named))
        return choices

    def _deal_buttons(self) -> list[Choice]:
        state, step, deal = self.state, self.state.step, partial(dealt.deal, self.table, self.entry)
        if step.in_setup:
            return [Choice("deal", tr("Deal all"), deal, primary=True)]
        if isinstance(step, Infections) and not self.optional and step.total(state) - len(step.drawn) > 1:
            if not playing.could_interrupt(state):
                return [Choice("deal", tr("Draw all"), deal, primary=True)]
            rest = Choice("deal-all", tr("Draw all"), partial(deal, past_events=True))
            return [rest, Choice("deal", tr("Draw"), deal, primary=True)]
        return [Choice("deal", tr("Draw"), deal, primary=True)]

    def _headline(self) -> str:
        state = self.state
        if self.verb.reorders:
            return tr(
                "{question} ({number} of {total})",
                question=tr(self.verb.slots[0].ask),
                number=len(self.cards) + 1,
                total=self.verb.cards_needed(state),
            )
        if self.optional:
            return tr(self.verb.slots[0].ask)
        if self.entry.verb == "remove" and self.cards:
            return tr(
                "{instruction}: {cards} to go",
                instruction=next_step(state),
                cards=cards_missing(state, self.entry),
            )
        if self.dealt and state.step.in_setup and self.entry.verb in ("infect", "deal"):
            return tr("Let the app deal")
        if self.entry.verb == "deal":
            return tr(
                "Deal {cards} player cards to {player}",
                cards=self.verb.cards_needed(state),
                player=who(state, self.entry.args[0]),
            )
        return next_step(state)

    def _progress(self) -> list[Choice]:
        """The cards drawn so far in this step, and a gap for each that is still due."""
        state, step, deck = self.state, self.state.step, ""
        if isinstance(step, SetupInfection):
            drawn = [card for card in state.infection_discard if card in CITIES]
            gaps = [count(cubes, "cube") for cubes in SETUP_CUBES[len(drawn) :]]
        elif isinstance(step, Infections) and not self.verb.reorders:
            drawn, gaps = list(step.drawn), ["?"] * (step.total(state) - len(step.drawn))
        else:
            drawn, gaps = [], ["?"] * min(cards_missing(state, self.entry), _MOST_NOTED - len(self.cards))
        if self.dealt:
            shown = self.table.recent.cards_shown(("infection",) if self._hides_cards else ("infection", "player"))
            if not drawn:
                drawn, from_the_top = shown[: TRAY_SIZE - len(gaps)], self.table.recent.cards_shown(("infection",))
                deck = "infection" if from_the_top else "player"
        had = (word_choice(state, "card", card, None) for card in drawn if card != UNKNOWN)
        cards = (choice._replace(key=f"had:{n}", deck=deck) for n, choice in enumerate(had))
        return [*cards, *(Choice(f"gap:{n}", label, None, "gap") for n, label in enumerate(gaps))]

    def _choices(self, cards: list[str]) -> list[Choice]:
        return [word_choice(self.state, "card", card, partial(self.add, card)) for card in cards]

    def _off_map(self, possible: list[str]) -> list[Choice]:
        return [
            _kind_choice(self.state, cards, partial(self.choose_among, cards)) for cards in _kinds_off_map(possible)
        ]

    def choose_among(self, cards: list[str]) -> None:
        if len(cards) == 1:
            self.add(cards[0])
        else:
            self._list(cards, self.possible())

    def _list(self, cards: list[str], possible: list[str]) -> None:
        menu = Menu(self.table, tr("Which card is it?"), self._choices(cards), closes_for_cards=True)
        menu.buttons, menu.deck = [self._other_cards(possible)], self.verb.deck
        self.table.open(menu)

    def _other_cards(self, possible: list[str]) -> Choice:
        return Choice("other", tr("Another card"), partial(self._list_others, possible))

    def _list_others(self, possible: list[str]) -> None:
        """List the cards that should not be able to come now. The real deck decides, so each can be entered."""
        kind = {"player": "card", "infection": "infection card", "sequence": "sequence"}[self.verb.deck]
        cards = [card for card in VOCABULARY[kind]() if card not in possible and self._could_be_overruled(card)]
        if not cards:
            raise Declined(tr("No other card of this game can come now."))
        # Those that are not on the map come first, since the map has no way to name them.
        choices = self._choices(sorted(by_color(cards), key=CITIES.__contains__))
        text = tr("These should not come now, unless a deck is out of order or a card was entered wrongly.")
        menu = Menu(self.table, tr("Which card is it?"), choices, text, closes_for_cards=True)
        menu.deck = self.verb.deck
        self.table.open(menu)

    def _could_be_overruled(self, card: str) -> bool:
        try:
            with_card(self.state, self.entry, card)
        except Refusal as refusal:
            return isinstance(refusal, Forbidden) or self._fits_if_deck_is_mixed(card)
        return True

    def _fits_if_deck_is_mixed(self, card: str) -> bool:
        try:
            with_card(apply(self.state, self._mixed), self.entry, card)
        except Refusal:
            return False
        return not self.verb.secret

    @property
    def _mixed(self) -> Entry:
        return Entry("mixed", (self.verb.deck,))

    def add(self, card: str, copy: str = "") -> None:
        state, table = self.state, self.table
        if self.dealt:
            raise Declined(tr(_DEALT[self.verb.deck]))
        if card in self.cards and (card in CITIES or card in EVENTS):
            raise Declined(tr("{card} is already noted.", card=title(card)))
        try:
            longer = with_card(state, self.entry, card)
        except Refusal:
            if self._fits_if_deck_is_mixed(card):
                really = partial(self._add_out_of_order, card, copy)
                table.offer = Choice("overrule", tr("It really is {card}", card=title(card)), really)
            raise
        copies = f"{table.sight.bookmark.copies} {copy}".strip()
        if cards_missing(state, longer):
            table.set_draft(longer, copies)
        else:
            table.enter(longer, copies="" if self.verb.reorders else copies)

    def _add_out_of_order(self, card: str, copy: str) -> None:
        self.table.enter_amid_draft(self._mixed)
        DrawingCards(self.table, self.entry).add(card, copy)

    def tap_city(self, city: str) -> None:
        self.add(city)

    def scan(self, shown: ScannedCard) -> bool:
        playable = shown.card in EVENTS and self.state.holder(shown.card) and not self.state.step.in_setup
        if shown.deck != self.verb.deck or playable:
            return False
        if self.dealt:
            raise Declined(tr(_DEALT[self.verb.deck]))
        check_copy(self.table, shown, self.state)
        self.add(shown.card, shown.copy)
        return True
