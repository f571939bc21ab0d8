"""The modes in which players decide: their actions, a discard, and small decisions such as a tie."""

from functools import partial

from companion.rules import Entry, apply
from companion.rules.actions.treat import cubes_treated
from companion.rules.challenges.lab.actions import LabAction
from companion.rules.model.cities import CITIES
from companion.rules.model.message import Joined
from companion.rules.model.refusal import Forbidden
from companion.rules.play.engine import judge, legal_uses
from companion.rules.play.event import EVENTS, Event
from companion.rules.play.hands import HandLimit
from companion.rules.play.verb import VERBS, Travel, own_pawn
from companion.table.lab.modes import lab_buttons, sample_shortcuts
from companion.table.play import playing, routes
from companion.table.play.asking import ask
from companion.table.play.drawing import DrawingCards, move_on
from companion.table.play.unspent import cards_spent
from companion.table.prompt import Choice, Prompt, word_choice
from companion.table.solo import cdc_draw
from companion.table.table import Menu, Mode, ScannedCard, Table
from companion.table.teams.turns import partner_acts_next
from companion.text import N_, Declined, listing, next_step, say, title, tr, trn, who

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
        self.tray = f"actions with {self.pawn}"

    def prompt(self) -> Prompt:
        state, table = self.state, self.table
        prompt = Prompt(next_step(state), targets=routes.free_destinations(state, self.pawn))
        prompt.cards = playing.hand_choices(table, state.turn)
        if self.pawn != self.own:
            prompt.headline = tr("Tap a city for {player}'s pawn", player=who(state, self.pawn))
            prompt.buttons = [self.cancel()]
            return prompt
        label = tr("End turn")
        if partner_acts_next(state):
            label, prompt.detail = tr("Hand over"), tr("The team shares 6 actions, at most 4 each.")
        elif state.actions_left:
            prompt.detail = tr("Tap a city to go there.")
        elif "player" in table.sight.dealt or state.turn not in state.roles:
            prompt.detail = tr("Tap End turn.")
        else:
            prompt.detail = tr("Tap End turn, or show a drawn card.")
        end = end_choice(table, Entry("end", seat=state.turn), label)
        prompt.shortcuts = sample_shortcuts(table)
        prompt.extras = self._shortcuts(samples_apart=bool(prompt.shortcuts))
        prompt.buttons = [
            *lab_buttons(table),
            Choice("actions", tr("Actions"), partial(playing.open_actions, table)),
            end._replace(primary=not state.actions_left),
        ]
        return prompt

    def _shortcuts(self, *, samples_apart: bool) -> list[Choice]:
        """The likeliest actions. `samples_apart` means that taking a sample has its own shortcuts on the map."""
        state, table = self.state, self.table
        fleeting = (event for event in EVENTS.values() if event.fleeting and playing.can_start(state, event))
        shortcuts = [
            Choice(f"verb:{e.name}", say(e.caption), partial(playing.start, table, e), primary=True) for e in fleeting
        ]
        others = []
        for verb in playing.actions_of(state):
            if verb.name == "treat":
                plain = [entry for entry in legal_uses(state, verb) if not entry.options]
                shortcuts += (self._treat(entry, samples_apart) for entry in plain)
            elif not isinstance(verb, Travel | LabAction) and playing.can_start(state, verb):
                label = tr(_SHORT_LABELS.get(verb.name, "")) or say(verb.caption)
                choice = playing.verb_choice(table, verb)
                others.append(choice._replace(label=label, detail="", primary=verb.name in ("cure", "capture")))
        if playing.can_start(state, VERBS["discard"]):
            shortcuts.append(
                Choice("verb:discard", tr("Discard"), partial(playing.start, table, VERBS["discard"]), primary=True)
            )
        if len(routes.movable(state)) > 1:
            others.append(Choice("pawn", tr("Other pawn"), self._choose_pawn))
        if table.looked_at():
            others.insert(0, Choice("look", tr("Look"), self._look, primary=True))
        return sorted(shortcuts + others, key=lambda choice: (not choice.primary, choice.kind != "color"))

    def _treat(self, entry: Entry, samples_apart: bool) -> Choice:
        label = tr("Treat {cubes}", cubes=cubes_treated(self.state, entry))
        ways = [entry] if samples_apart else [entry, *VERBS["treat"].variants(self.state, entry)]
        choice = entry_choice(self.table, entry, label)._replace(act=partial(ask, self.table, ways))
        return choice._replace(kind="color", value=entry.args[0], primary=True)

    def _look(self) -> None:
        cards = enumerate(self.table.looked_at())
        shown = [word_choice(self.state, "card", card, None)._replace(key=f"top:{n}") for n, card in cards]
        self.table.open(Menu(self.table, tr("The top infection cards, first to last"), shown))

    def _choose_pawn(self) -> None:
        state, table = self.state, self.table
        pawns = [pawn for pawn in routes.movable(state) if pawn != self.own]
        if len(pawns) == 1:
            table.open(Acting(table, pawns[0]))
        else:
            choices = [word_choice(state, "seat", pawn, partial(table.open, Acting(table, pawn))) for pawn in pawns]
            table.open(Menu(table, tr("Move whose pawn?"), choices))

    def tap_city(self, city: str) -> None:
        state, table = self.state, self.table
        if city == state.pawns[self.pawn] and self.pawn == self.own:
            playing.open_actions(table)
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
        if len(ways) == 1 and not cards_spent(state, ways[0].entries[0]):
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
        table.open(Menu(table, question, choices, as_grid=len(choices) > 4))

    def scan(self, shown: ScannedCard) -> bool:
        state = self.state
        if shown.deck != "player" or not state.player_deck.holds(shown.card):
            return False
        if draw := cdc_draw(state):
            return DrawingCards(self.table, draw).scan(shown)
        if state.actions_left:
            raise Declined(
                trn(
                    "{player} still has {n} action. To draw {card}, tap End turn first.",
                    "{player} still has {n} actions. To draw {card}, tap End turn first.",
                    state.actions_left,
                    player=who(state, state.turn),
                    card=title(shown.card),
                )
            )
        return move_on(self.table, Entry("end", seat=state.turn), shown)


def confirm_discard(table: Table, discard: Entry) -> None:
    """Ask before discarding a city that was tapped on the map, since the tap may have meant something else."""
    judge(table.state, discard)
    question = tr("Discard the {card} card?", card=title(discard.args[0]))
    table.confirm(question, "", tr("Discard it"), partial(table.enter, discard))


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
        return Prompt(next_step(state), tr("The hand limit is {limit}. Tap or show a card.", limit=limit), cards=cards)

    def choose(self, card: str) -> None:
        discard, event = Entry("discard", (card,), self.seat), EVENTS.get(card)
        if event and playing.can_start(self.state, event):
            play = Choice(f"verb:{event.name}", tr("Play it"), partial(playing.start, self.table, event), primary=True)
            choices = [play, entry_choice(self.table, discard, tr("Discard it"))]
            self.table.open(Menu(self.table, title(card), choices, tr(event.text)))
        else:
            self.table.enter(discard)

    def tap_city(self, city: str) -> None:
        confirm_discard(self.table, Entry("discard", (city,), self.seat))

    def scan(self, shown: ScannedCard) -> bool:
        if shown.deck != "player" or shown.card not in self.state.hands[self.seat]:
            return False
        self.choose(shown.card)
        return True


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
        events = [v for v in playing.interruptions(state) if isinstance(v, Event) and playing.can_start(state, v)]
        if state.hidden_hands:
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
