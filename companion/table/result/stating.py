"""The actions step as a result: the players say what changed, and see it on the map before it is entered."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.analysis.catching_up import BOXED, GONE, SPENT, Result, Way, can_be_stated
from companion.rules import Entry, Happening, Kind
from companion.rules.events.government_grant import GovernmentGrant
from companion.rules.model.happenings import CubesRemoved, Cured, StationPlaced
from companion.rules.play.event import EVENTS, Event
from companion.rules.play.verb import VERBS, Verb
from companion.table.lab.modes import InTheLab, lab_buttons
from companion.table.play import handover, playing
from companion.table.prompt import Choice, Prompt, by_color, word_choice
from companion.table.result import describing, shortcuts, unchecked
from companion.table.result.statement import Statement
from companion.table.table import Menu, Mode, ScannedCard, Table
from companion.table.teams.turns import partner_acts_next
from companion.text import Declined, count, say, title, titles, tr, who

Act = Callable[[], None]
_LEFT_THE_HAND = (GONE, SPENT, BOXED)


def _hint(shortcut: Choice) -> str:
    """The rule of the action that a shortcut stands for, if it stands for one."""
    name = shortcut.key.removeprefix("add:").partition(":")[0]
    return tr(VERBS[name].hint) if name in VERBS else ""


class ChoosingWay(Menu):
    """The question between ways that leave different things behind."""

    MOST = 24

    def __init__(self, table: Table, ways: list[Way], choose: Callable[[Way], None]) -> None:
        self.ways = ways[: self.MOST]
        choices = [
            Choice(f"way:{n}", describing.sentence(parts), partial(choose, way), detail=count(way.actions, "action"))
            for n, (way, parts) in enumerate(
                zip(self.ways, describing.differences(table.state, self.ways), strict=True)
            )
        ]
        text = tr("There are more. Cancel, and tap the cards that were spent.") if ways[self.MOST :] else ""
        super().__init__(table, tr("Which was it?"), choices, text, as_grid=True)


class ChoosingStation(Menu):
    def __init__(self, table: Table, cities: list[str], choose: Callable[[str], None]) -> None:
        choices = [word_choice(table.state, "city", city, partial(choose, city)) for city in cities]
        super().__init__(table, tr("Which city's station was moved?"), choices)


class Accepting(Menu):
    """The offer to enter a result that the rules do not allow. The map goes on showing it."""

    def __init__(self, table: Table, way: Way, objection: str, accept: Act) -> None:
        choice = Choice("confirm", tr("Accept it"), accept, primary=True)
        super().__init__(table, tr("Accept it anyway?"), [choice], objection)
        self.way = way

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        prompt.preview, prompt.trails = self.way.after, describing.trails(self.state, self.way)
        return prompt


class Stating(Mode):
    topic = "result"
    tray = "result"
    has_shortcuts = True

    def __init__(self, table: Table, statement: Statement) -> None:
        super().__init__(table)
        self.statement, self.seat = statement, statement.seat
        if table.peeking == self.seat:
            statement.shows_hand = True

    # The prompt

    def prompt(self) -> Prompt:
        statement, state = self.statement, self.state
        prompt = Prompt(self.question(), tr("Tap each cube that left, then the pawn's city."), cards=self._cards())
        prompt.cities_repeat = True
        offer = shortcuts.shortcuts if statement.by_the_rules else unchecked.shortcuts
        prompt.extras, prompt.shortcuts = list(offer(self.table, statement)), shortcuts.samples(statement)
        more = Choice("more-choices", tr("More"), partial(self._open_more, prompt.extras))
        prompt.buttons = [*self.lab_choices(), more, self.done_choice()]
        if statement:
            found, way = statement.found, statement.way
            prompt.headline, prompt.detail = describing.summary(state, way), self.advice()
            prompt.preview, prompt.trails = way.after, describing.trails(state, way)
            if found.objection:
                prompt.headline, prompt.urgent = say(found.objection), True
        return prompt

    def question(self) -> str:
        return tr("Say what {player}'s turn changed", player=who(self.state, self.seat))

    def advice(self) -> str:
        found = self.statement.found
        if found.objection:
            return tr("Say more, undo a tap, or tap Done to accept it.")
        if found.likeliest > 1:
            return tr("{n} ways fit. Say more, or tap Done to choose.", n=found.likeliest)
        if not self.statement.by_the_rules:
            return tr("Tap Done if that is all.")
        if city := self.statement.city_without_action:
            return tr("No action is left for a cube. If one left {city}, tap it again.", city=title(city))
        actions = count(self.statement.way.actions, "action")
        if self.ends_with_a_card:
            return self.show_or_tap(
                tr("{actions}. Tap Done, or show a drawn card.", actions=actions),
                tr("{actions}. Tap Done.", actions=actions),
            )
        return tr("{actions}. Tap Done if that is all.", actions=actions)

    def _cards(self) -> list[Choice]:
        """The hand as it was, with the cards that came to it. Those that left it are ticked."""
        state, statement, seat = self.state, self.statement, self.seat
        if not statement.shows_hand and state.hands[seat]:
            return playing.hand_choices(self.table, seat)
        after, said = statement.way.after, statement.result.cards
        cards = [*by_color(state.hands[seat]), *filter(None, [state.stored.get(seat)])]
        cards += [card for card, place in said.items() if card not in cards and place in (seat, *_LEFT_THE_HAND)]
        cards += [card for card in (*after.hands[seat], after.stored.get(seat)) if card and card not in cards]
        return [
            word_choice(state, "card", card, partial(self.tap_card, card))._replace(
                chosen=after.holder(card) != seat or said.get(card) in _LEFT_THE_HAND
            )
            for card in cards
        ]

    def lab_choices(self) -> list[Choice]:
        return [each._replace(act=partial(self.enter_then, self._open_lab)) for each in lab_buttons(self.table)]

    def _open_lab(self) -> None:
        self.table.open(InTheLab(self.table))

    def done_choice(self) -> Choice:
        ready = self.has_begun and not self.statement.found.objection
        return Choice("do:end", tr("Done"), self.done, primary=ready)

    def _open_more(self, extras: list[Choice]) -> None:
        table, found = self.table, self.statement.found
        choices = [
            each._replace(act=partial(self._close_and, each.act), detail=_hint(each)) for each in extras if each.act
        ]
        if len(found.ways) > 1:
            other = partial(self._ask_way, found.ways, table.close)
            choices.append(Choice("ways", tr("Another way"), other, detail=tr("Choose among all that fit.")))
        choices += self.other_choices()
        table.open(Menu(table, self.question(), choices, as_grid=True))

    def other_choices(self) -> list[Choice]:
        single = partial(self.enter_then, partial(playing.open_actions, self.table))
        reopening = [] if self.statement else handover.reopening(self.table)
        detail = tr("Enter what is said so far, and then one action.")
        return [Choice("actions", tr("A single action"), single, detail=detail), *reopening]

    def _close_and(self, act: Act) -> None:
        self.table.close()
        act()

    # Inputs

    def tap_city(self, city: str) -> None:
        self.statement.tap_city(city)

    def tap_card(self, card: str) -> None:
        if card in EVENTS and not can_be_stated(EVENTS[card]) and self.statement.by_the_rules:
            self.enter_and(partial(playing.use_card, self.table, card))
        else:
            self.statement.toggle(card)
            self._ask_where([card])

    def _ask_where(self, cards: Sequence[str]) -> None:
        if GovernmentGrant.id in cards and self.statement.result.cards.get(GovernmentGrant.id) in _LEFT_THE_HAND:
            shortcuts.place_station(self.table, self.statement)

    def takes_over(self, verb: Verb) -> bool:
        if isinstance(verb, Event) and can_be_stated(verb) and self.state.holder(verb.id):
            self.table.close()
            self.spend([verb.id])
        elif self.statement:
            self.enter_and(partial(playing.start, self.table, verb))
        else:
            return False
        return True

    def spend(self, cards: Sequence[str]) -> None:
        self.statement.spend(cards)
        self._ask_where(cards)

    def are_spent(self, cards: Sequence[ScannedCard]) -> bool:
        """Whether showing these cards says that they left their hands."""
        return all(
            shown.deck == "player"
            and self.state.holder(shown.card)
            and (shown.card not in EVENTS or can_be_stated(EVENTS[shown.card]))
            for shown in cards
        )

    def spending(self, cards: Sequence[str]) -> str:
        """What showing these cards would say, or "" if it has all been said."""
        if all(self.statement.result.cards.get(card) not in (None, self.seat) for card in cards):
            return ""
        return tr("Spent or passed on: {cards}", cards=titles(cards))

    def scan(self, shown: ScannedCard) -> bool:
        if self.are_spent([shown]):
            self.spend([shown.card])
            return True
        if shown.deck == "player" and self.state.player_deck.holds(shown.card):
            text = tr("Before drawing {card}, say what {player}'s turn changed.")
            raise Declined(text.format(card=title(shown.card), player=who(self.state, self.seat)))
        return False

    # Entering it

    @property
    def has_begun(self) -> bool:
        return bool(self.statement) or self.state.actions_left < self.state.allowance

    @property
    def ends_with_a_card(self) -> bool:
        """Whether showing a drawn card enters the result."""
        return self.has_begun and "player" not in self.table.sight.dealt and not partner_acts_next(self.state)

    def ending(self) -> str:
        """What showing a drawn card would enter."""
        if not self.statement:
            return tr("{player}'s actions are over, and this card is drawn.", player=who(self.state, self.seat))
        return tr("{result}; then this card is drawn.", result=describing.summary(self.state, self.statement.way))

    def done(self, then: Act = lambda: None) -> None:
        """Enter the result and end the actions. `then` runs if the draw is next."""
        if self.statement:
            self.enter_then(partial(self.end, then))
        elif self.has_begun:
            self.end(then)
        else:
            playing.end_actions(self.table, partial(self.end, then))

    def end(self, then: Act = lambda: None) -> None:
        self.table.enter(Entry("end", seat=self.seat))
        if self.state.awaiting == "draw" and not self.table.opened:
            then()

    def enter_then(self, then: Act) -> None:
        """Enter what has been said. `then` runs if the player's actions simply go on."""
        before = self.state

        def go_on() -> None:
            if (self.state.turn, self.state.awaiting) == (before.turn, before.awaiting):
                then()

        self.enter_and(go_on)

    def enter_and(self, then: Act) -> None:
        """Enter what has been said, after any question. `then` runs unless that brings a sighting or the end."""
        found = self.statement.found
        if not self.statement:
            then()
        elif self.statement.lacks_a_moved_station:
            self._ask_station(partial(self.enter_and, then))
        elif found.likeliest > 1:
            self._ask_way(found.ways[: found.likeliest], partial(self.enter_and, then))
        elif found.objection:
            way = found.ways[0]
            self.table.open(Accepting(self.table, way, say(found.objection), partial(self._enter, way, then)))
        else:
            self._enter(found.ways[0], then)

    def _ask_station(self, then: Act) -> None:
        def choose(city: str) -> None:
            self.table.close()
            built = Result.between(self.state, self.statement.way.after).stations
            self.statement.add(Result(stations=built, closed=frozenset({city})))
            then()

        cities = [city for city in self.state.stations if city not in self.statement.result.closed]
        self.table.open(ChoosingStation(self.table, cities, choose))

    def _ask_way(self, ways: list[Way], then: Act) -> None:
        def choose(way: Way) -> None:
            self.statement.choose(way)
            then()

        self.table.open(ChoosingWay(self.table, ways, choose))

    def _enter(self, way: Way, then: Act) -> None:
        table = self.table
        table.close()
        if way.entries:
            table.enter(*way.entries)
            if table.opened:
                return
            happenings = table.sight.last.happenings
            table.recent.leave_out(each for each in happenings if self._is_on_the_board(each))
            # A player who has just spotted the Bio-Terrorist may want to capture him.
            if any(each.kind == Kind.SIGHTING for each in happenings):
                return
        if not self.state.result:
            then()

    def _is_on_the_board(self, happening: Happening) -> bool:
        """Whether the players have said that they already made this change."""
        if isinstance(happening, CubesRemoved):
            return (happening.city, happening.color) in self.statement.result.cubes
        return isinstance(happening, StationPlaced | Cured)
