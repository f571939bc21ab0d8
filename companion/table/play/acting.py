"""The modes in which players decide: their actions, a discard, and small decisions such as a tie."""

from functools import partial

from companion.rules import Entry, State, apply
from companion.rules.challenges.lab.actions import LabAction
from companion.rules.model.cities import CITIES
from companion.rules.model.message import Joined
from companion.rules.model.refusal import Forbidden
from companion.rules.play.engine import judge, legal_uses
from companion.rules.play.event import EVENTS, Event
from companion.rules.play.hands import HandLimit
from companion.rules.play.verb import VERBS, Travel, own_pawn
from companion.table.lab.modes import lab_buttons, lab_shortcuts, next_door_samples, sample_shortcuts
from companion.table.play import dealt, handover, playing, routes, treating, unseen_cards
from companion.table.play.dealt import awaited_openings
from companion.table.play.drawing import DrawingCards, choices_after, move_on, state_after
from companion.table.play.unspent import free_actions, left_unspent
from companion.table.prompt import MAP_SHORTCUTS, Choice, Prompt, word_choice
from companion.table.solo import cdc_draw
from companion.table.table import Menu, Mode, ScannedCard, Table
from companion.table.teams.turns import handover_hint, partner_acts_next
from companion.text import N_, Declined, listing, next_step, say, title, tr, trn, who

_LETTERS_IN_A_WAY, _LETTERS_IN_THE_TRAY = 30, 84
"""Ways whose words are longer than this are shown in place of the map."""
_SHORT_LABELS = {
    "cure": N_("Cure"),
    "build": N_("Build"),
    "give": N_("Give"),
    "take": N_("Take"),
    "cdc draw": N_("Draw"),
    "exchange": N_("Exchange"),
    "reassign": N_("Reassign"),
}


def entry_choice(table: Table, entry: Entry, label: str) -> Choice:
    """A choice that makes the entry at once."""
    return Choice(
        f"do:{' '.join((entry.verb, *entry.args))}", label, partial(table.enter, entry), repeats=entry.verb == "treat"
    )


def end_choice(table: Table, entry: Entry, label: str) -> Choice:
    """A choice that ends the actions. It asks first if that is probably a mistake."""
    return entry_choice(table, entry, label)._replace(
        act=partial(playing.end_actions, table, partial(table.enter, entry))
    )


class Acting(Mode):
    """A player's actions. `pawn` is the pawn that a tap on a city moves."""

    has_shortcuts = True

    def __init__(self, table: Table, pawn: str = "") -> None:
        super().__init__(table)
        self.own = own_pawn(table.state.turn)
        self.pawn = pawn or self.own
        # The drawn cards that take the hand's place after the last action are laid out afresh.
        self.tray = f"actions with {self.pawn}" if table.state.actions_left or free_actions(table.state) else ""

    def prompt(self) -> Prompt:
        state, table = self.state, self.table
        prompt = Prompt(next_step(state), targets=routes.free_destinations(state, self.pawn))
        prompt.cards = playing.hand_choices(table, state.turn)
        if self.pawn != self.own:
            prompt.headline = tr("Tap a city for {player}'s pawn", player=who(state, self.pawn))
            prompt.buttons = [self.cancel()]
            return prompt
        end = self._end_choice()
        samples, in_the_lab = sample_shortcuts(table), lab_shortcuts(table)
        on_the_map = samples or next_door_samples(table) or in_the_lab or treating.trips(table, prompt.targets)
        prompt.shortcuts = on_the_map[:MAP_SHORTCUTS]
        prompt.extras = self._shortcuts(samples_apart=bool(samples))
        prompt.extras += (choice for choice in in_the_lab if choice not in prompt.shortcuts)
        prompt.buttons = [*lab_buttons(table), Choice("actions", tr("Actions"), self._open_actions), end]
        if state.actions_left:
            prompt.detail = self._hint()
        elif free := free_actions(state):
            prompt.headline = tr("{player} still has a free action", player=who(state, state.turn))
            prompt.detail = listing(free, "or")
        elif draw := self._next_draw():
            prompt.headline = next_step(state_after(state, self.end))
            if "player" not in table.sight.dealt:
                prompt.cards, prompt.detail = (
                    choices_after(table, self.end, draw),
                    self.show_or_tap(tr("Show the card, or tap its city."), tr("Tap the card's city.")),
                )
        return prompt

    @property
    def end(self) -> Entry:
        return Entry("end", seat=self.state.turn)

    def _next_draw(self) -> Entry | None:
        """The draw that would follow the end of these actions, still without its cards."""
        return next(iter(awaited_openings(state_after(self.state, self.end))), None)

    def _hint(self) -> str:
        state = self.state
        if partner_acts_next(state):
            return handover_hint(state)
        if cdc_draw(state) and "player" not in self.table.sight.dealt:
            return self.show_or_tap(
                tr("Tap a city to go there, or show the card that the CDC draws."), tr("Tap a city to go there.")
            )
        return tr("Tap a city to go there.")

    def _end_choice(self) -> Choice:
        state, table = self.state, self.table
        spent = not state.actions_left and not free_actions(state)
        if partner_acts_next(state):
            choice = end_choice(table, self.end, tr("Hand over"))
        elif spent and "player" in table.sight.dealt and self._next_draw():
            choice = Choice("do:end", tr("Draw"), partial(dealt.end_and_draw, table, self.end))
        else:
            choice = end_choice(table, self.end, tr("End actions") if state.turn in state.roles else tr("End turn"))
        return choice._replace(primary=spent)

    def _open_actions(self) -> None:
        playing.open_actions(self.table, *handover.reopening(self.table))

    def _shortcuts(self, *, samples_apart: bool) -> list[Choice]:
        """The likeliest actions. `samples_apart` means that taking a sample has its own shortcuts on the map."""
        state, table = self.state, self.table
        shown = playing.without_hands(state) if state.hidden_hands and table.peeking != state.turn else state
        fleeting = (event for event in EVENTS.values() if event.fleeting and playing.can_start(shown, event))
        urgent = [
            Choice(f"verb:{e.name}", say(e.caption), partial(playing.start, table, e), primary=True) for e in fleeting
        ]
        if playing.can_start(state, VERBS["discard"]):
            urgent.append(
                Choice("verb:discard", tr("Discard"), partial(playing.start, table, VERBS["discard"]), primary=True)
            )
        if table.looked_at():
            urgent.append(Choice("look", tr("Look"), partial(playing.look, table), primary=True))
        own, others = [], []
        for verb in playing.actions_of(state):
            if verb.name != "treat" and not isinstance(verb, Travel | LabAction) and playing.can_start(shown, verb):
                label = tr(_SHORT_LABELS.get(verb.name, "")) or say(verb.caption)
                choice = playing.verb_choice(table, verb)._replace(label=label, detail="")
                if verb.name in ("cure", "capture"):
                    urgent.append(choice._replace(primary=True))
                elif verb.role:
                    own.append(choice)
                else:
                    others.append(choice)
        if len(routes.movable(state)) > 1:
            others.append(Choice("pawn", tr("Other pawn"), self._choose_pawn))
        treats = treating.here(table, samples_apart=samples_apart)
        once, more = [each for each in treats if each.repeats], [each for each in treats if not each.repeats]
        more.sort(key=lambda choice: (choice.kind == "color", len(choice.entries)))
        return [*once, *urgent, *own, *more, *treating.next_door(table), *others]

    def _choose_pawn(self) -> None:
        state, table = self.state, self.table
        pawns = [pawn for pawn in routes.movable(state) if pawn != self.own]
        if len(pawns) == 1:
            table.open(Acting(table, pawns[0]))
        else:
            choices = [word_choice(state, "seat", pawn, partial(table.open, Acting(table, pawn))) for pawn in pawns]
            table.open(Menu(table, tr("Move whose pawn?"), choices))

    def _draws(self, city: str) -> bool:
        """Take a tap after the last action as a drawn card, if it can be one."""
        state, table, here = self.state, self.table, self.state.pawns[self.own]
        if "player" in table.sight.dealt or not state.player_deck.holds(city) or not self._next_draw():
            return False
        if routes.ways(state, self.own, city):
            return False
        draw = partial(self._draw, ScannedCard("player", city))
        if city != here and city not in CITIES[here].links:
            move_on(table, self.end, ScannedCard("player", city))
            return True
        # A tap next to the pawn may be a move by someone who has miscounted.
        choices = [Choice("confirm", tr("It was drawn"), draw, primary=True)]
        if city != here and routes.may_overrule(state, self.own, city):
            choices.append(
                Choice("overrule", tr("Drive anyway"), partial(table.overrule, partial(self.tap_city, city)))
            )
        question = tr("Was the {card} card drawn?", card=title(city))
        table.open(Menu(table, question, choices, left_unspent(state) or tr("No action is left.")))
        return True

    def _draw(self, shown: ScannedCard) -> None:
        move_on(self.table, self.end, shown, confirmed=True)

    def tap_city(self, city: str) -> None:
        state, table = self.state, self.table
        if not (state.actions_left or state.overruling) and self.pawn == self.own and self._draws(city):
            return
        if city == state.pawns[self.pawn] and self.pawn == self.own:
            self._open_actions()
            return
        if state.overruling:
            table.enter(routes.drive(state, self.pawn, city))
            return
        ways = routes.ways(state, self.pawn, city)
        if not ways:
            reason = routes.why_not(state, self.pawn, city)
            if routes.may_overrule(state, self.pawn, city):
                raise Forbidden("no-route", Joined([reason]))
            raise Declined(reason)
        if len(ways) == 1 and not routes.cards_for(state, ways[0]):
            table.enter(*ways[0].entries)
            return
        choices = []
        for number, way in enumerate(ways):
            name, cost = routes.describe(state, way)
            choices.append(Choice(f"way:{number}", name, partial(table.enter, *way.entries), detail=cost))
        if len(ways) > 1:
            question = tr("Which way to {city}?", city=title(city))
        else:
            question = tr("Spend a card to reach {city}?", city=title(city))
        letters = max(len(text) for choice in choices for text in (choice.label, choice.detail))
        table.open(
            Menu(table, question, choices, as_grid=letters > min(_LETTERS_IN_A_WAY, _LETTERS_IN_THE_TRAY / len(ways)))
        )

    def scan(self, shown: ScannedCard) -> bool:
        state = self.state
        if shown.deck != "player" or not state.player_deck.holds(shown.card):
            return False
        if draw := cdc_draw(state):
            return DrawingCards(self.table, draw).scan(shown)
        if not state.actions_left:
            return move_on(self.table, self.end, shown)
        if "player" not in self.table.sight.dealt and self._next_draw():
            self.table.offer = Choice("end-and-draw", tr("Draw it anyway"), partial(self._draw, shown))
        raise Declined(
            trn(
                "{player} still has {n} action before drawing {card}.",
                "{player} still has {n} actions before drawing {card}.",
                state.actions_left,
                player=who(state, state.turn),
                card=title(shown.card),
            )
        )


def confirm_discard(table: Table, discard: Entry) -> None:
    """Ask before discarding a city that was tapped on the map, since the tap may have meant something else."""
    judge(table.state, discard)
    question = tr("Discard the {card} card?", card=title(discard.args[0]))
    table.confirm(question, "", tr("Discard it"), partial(table.enter, discard))


class PlayingOrDiscarding(Menu):
    """An event was named at the hand limit. Showing another card of the hand names that one instead."""


class Discarding(Mode):
    tray = "discard"

    @property
    def seat(self) -> str:
        assert isinstance(self.state.step, HandLimit)
        return self.state.step.seat

    def prompt(self) -> Prompt:
        state = self.state
        cards = [
            choice._replace(act=partial(self.choose, choice.value)) if choice.value else choice
            for choice in playing.hand_choices(self.table, self.seat)
            if choice.value in ("", *state.hands[self.seat])
        ]
        limit = state.hand_limit(self.seat)
        if self.table.cannot_see(self.seat):
            return Prompt(next_step(state), say(unseen_cards.on_the_phone(state, self.seat)), cards=cards)
        return Prompt(
            next_step(state),
            self.show_or_tap(
                tr("The hand limit is {limit}. Tap or show a card.", limit=limit),
                tr("The hand limit is {limit}. Tap a card.", limit=limit),
            ),
            cards=cards,
        )

    def choose(self, card: str) -> None:
        discard, event = Entry("discard", (card,), self.seat), EVENTS.get(card)
        if event and playing.can_start(self.state, event):
            play = Choice(f"verb:{event.name}", tr("Play it"), partial(playing.start, self.table, event), primary=True)
            choices = [play, entry_choice(self.table, discard, tr("Discard it"))]
            self.table.open(PlayingOrDiscarding(self.table, title(card), choices, tr(event.text)))
        else:
            self.table.enter(discard)

    def tap_city(self, city: str) -> None:
        if self.table.cannot_see(self.seat):
            raise unseen_cards.on_the_phone(self.state, self.seat)
        confirm_discard(self.table, Entry("discard", (city,), self.seat))

    def scan(self, shown: ScannedCard) -> bool:
        if shown.deck != "player" or shown.card not in self.state.hands[self.seat]:
            return False
        self.choose(shown.card)
        return True


def waits_for_the_shuffle(state: State, card: str) -> bool:
    """Whether this is an event that can be played as soon as an epidemic's discards are shuffled, and not before."""
    event = EVENTS.get(card)
    if not event or state.awaiting != "intensify" or playing.can_start(state, event):
        return False
    after = apply(state, Entry("intensify"))
    # At the hand limit, the card may as well be a discard.
    return after.awaiting != "discard" and playing.can_start(after, event)


class Deciding(Mode):
    """A step with a few plain entries, such as intensify or a tie for the strain."""

    def entries(self) -> list[Entry]:
        return list(legal_uses(self.state, VERBS[self.state.awaiting]))

    def prompt(self) -> Prompt:
        state, table, entries = self.state, self.table, self.entries()
        verb = VERBS[state.awaiting]
        prompt = Prompt(next_step(state), urgent=True)
        if verb.slots and verb.slots[-1].kind == "city":
            return Prompt(prompt.headline, tr(verb.hint), targets=frozenset(entry.args[-1] for entry in entries))
        if verb.slots:
            kind = verb.slots[0].kind
            prompt.cards = [word_choice(state, kind, entry.args[0], partial(table.enter, entry)) for entry in entries]
        elif "infection" in table.sight.dealt:
            prompt.headline = tr("Let the app shuffle the discards on top")
            prompt.buttons = [entry_choice(table, entries[0], tr("Shuffle"))._replace(primary=True)]
        else:
            prompt.buttons = [entry_choice(table, entries[0], say(verb.caption))._replace(primary=True)]
        if state.step.by_lot:
            prompt.buttons = [
                Choice("lot", tr("At random"), partial(table.enter, table.sight.lot(entries)), primary=True)
            ]
        events = [v for v in playing.own_interruptions(table) if isinstance(v, Event) and playing.can_start(state, v)]
        if state.hidden_hands and table.sight.viewer.is_shared:
            events = []
        prompt.extras = [playing.verb_choice(table, event)._replace(detail="") for event in events]
        if events:
            prompt.detail = tr("Last chance for {events}.", events=listing(say(event.caption) for event in events))
        return prompt

    def tap_city(self, city: str) -> None:
        entry = self.entries()[0]
        if not entry.args or entry.args[-1] not in CITIES:
            super().tap_city(city)
        self.table.enter(entry._replace(args=(*entry.args[:-1], city)))

    def scan(self, shown: ScannedCard) -> bool:
        state, entries = self.state, self.entries()
        if shown.deck == "player" and waits_for_the_shuffle(state, shown.card):
            self.table.enter(Entry("intensify"))
            playing.start(self.table, EVENTS[shown.card])
            return True
        if shown.deck != "infection" or entries != [Entry("intensify")]:
            return False
        # The bottom card passes the camera again on its way to the discard pile, which must not count as a draw.
        if (shown.card,) == state.infection_discard[-1:] and "infection" not in self.table.sight.dealt:
            raise Declined(
                tr("{card} is noted. If it is on top after the shuffle, tap Shuffled first.", card=title(shown.card))
            )
        if apply(state, entries[0]).awaiting not in ("infect", "bottom"):
            return False
        return move_on(self.table, entries[0], shown)
