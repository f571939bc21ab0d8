"""The Bio-Terrorist's own table, which his phone and the passed screen both show."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from companion.referee.referee import Referee
from companion.referee.sight import PrivateSight
from companion.rules import Entry, Refusal, State, openings
from companion.rules.challenges.bio_terrorist.actions import TerroristAction, TerroristMove
from companion.rules.corrections.correction import Correction
from companion.rules.model.seats import BT
from companion.rules.play.engine import judge, legal_uses
from companion.rules.play.verb import VERBS, ShowsCards, Verb, not_now
from companion.table.lab.modes import outlook
from companion.table.play import correcting
from companion.table.play.acting import confirm_discard, end_choice, entry_choice
from companion.table.play.asking import ask, ask_before_spending
from companion.table.play.drawing import DrawingCards
from companion.table.play.unspent import cards_spent
from companion.table.prompt import Choice, Prompt, by_color, word_choice
from companion.table.table import Menu, Mode, ScannedCard, Table
from companion.table.terrorist import secret_log
from companion.text import Declined, say, title, titles, tr, trc, trn, who

_ACTIONS = [verb for verb in VERBS.values() if isinstance(verb, TerroristAction)]


def terrorists_verdict(state: State) -> str:
    return trc("to the Bio-Terrorist", "You win!") if state.result == "terrorist-win" else tr("You lose")


class PrivateTable(Table):
    def __init__(self, referee: Referee) -> None:
        super().__init__(PrivateSight(referee))
        self._has_had_screen = False
        self.planned_start = ""
        """A starting city that was chosen early, so that setup passes the screen only once. A restart asks again."""

    @property
    def unopened_mode(self) -> Mode:
        if draft := self.draft:
            return DrawingCards(self, draft)
        return TerroristActing(self) if self.state.turn == BT and not self.state.result else TerroristIdle(self)

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        # Nothing of his is ever overruled, since nobody could check it.
        if self.offer and self.offer.key == "unsaved":
            prompt.buttons.insert(0, self.offer)
        return prompt

    @property
    def is_awaited(self) -> bool:
        """Whether the game is waiting for the Bio-Terrorist."""
        state = self.state
        undealt = state.awaiting == "deal" and not state.bt.held
        return not state.result and (state.turn == BT or state.awaiting == "start" or undealt)

    @property
    def may_plan_start(self) -> bool:
        state = self.state
        return self._has_had_screen and bool(state.bt.held) and not state.turns and state.awaiting != "start"

    def take_screen(self) -> None:
        """The table's screen has been unlocked. In setup, there is nothing to decide before taking the cards."""
        self._has_had_screen = True
        if self.state.awaiting == "deal" and self.is_awaited and not self.draft:
            self.begin(VERBS["deal bt"])

    def start_as_planned(self) -> None:
        city, self.planned_start = self.planned_start, ""
        if city:
            self.do(partial(self.enter, Entry("bt start", (city,))))

    def draw(self, shown: ScannedCard) -> None:
        DrawingCards(self, Entry("bt draw")).scan(shown)

    @property
    def can_undo(self) -> bool:
        return bool(self.opened or self.draft) or (self.sight.last.secret and not self.state.result)

    def takes(self, card_ids: Sequence[str]) -> bool:
        """Whether a scan may be the Bio-Terrorist's.

        Only public facts decide this, since the players notice when their screen ignores a scan.
        """
        state = self.state
        return state.turn == BT or (state.awaiting == "deal" and any(each.startswith("infection") for each in card_ids))

    def scan(self, card_ids: Sequence[str]) -> None:
        """A card counts only after the Bio-Terrorist has tapped Draw, so that nobody else's scan can move for him."""
        self.do(partial(self._draw, card_ids))

    def _draw(self, card_ids: Sequence[str]) -> None:
        for shown in map(ScannedCard.of, card_ids):
            if not (isinstance(mode := self.mode, DrawingCards) and mode.scan(shown)):
                raise Declined(tr("A card was shown to the camera. To draw one, first tap Draw."))

    def begin(self, verb: Verb) -> None:
        state = self.state
        if isinstance(verb, ShowsCards):
            opening = verb.entry("")
            verb.check_moment(state, opening)
            if verb.deck in self.sight.dealt:
                self.enter(opening.with_args(*self.sight.deal(opening)))
            else:
                self.set_draft(opening)
        elif entries := list(legal_uses(state, verb)):
            ask_before_spending(self, entries)
        else:
            verb.check_moment(state, verb.entry(""))
            for candidate in verb.candidates(state, ""):
                judge(state, candidate)
            raise Declined(tr("You have no card for that. {hint}", hint=tr(verb.hint)))


class TerroristIdle(Mode):
    """The Bio-Terrorist's screen during setup and the players' turns."""

    table: PrivateTable

    def hand(self) -> list[Choice]:
        return [word_choice(self.state, "card", card, None) for card in by_color(self.state.bt.hand)]

    def dealt(self) -> str:
        return tr("You hold {cards}.", cards=titles(by_color(self.state.bt.hand)))

    def corrections(self) -> list[Choice]:
        verbs = (verb for verb in VERBS.values() if isinstance(verb, Correction) and verb.secret)
        return [correcting.choice(self.table, verb) for verb in verbs]

    def prompt(self) -> Prompt:
        state, table = self.state, self.table
        prompt = Prompt(tr("The others are setting up"), cards=self.hand())
        if state.turns:
            prompt.headline = tr("{player}'s turn", player=who(state, state.turn))
        prompt.detail = secret_log.warning(table.sight.moves)
        if state.bt.captured and not prompt.detail:
            prompt.detail = tr("You are captured. In your turn, draw a card and escape to its city.")
        if state.turns and not state.bt.city:
            prompt.detail = tr("The app does not know where you are: correct your place and your hand.")
        if state.result:
            prompt.headline, prompt.detail = terrorists_verdict(state), say(state.ending)
        elif state.terrorist_status == "out":
            prompt.headline, prompt.detail = tr("You are out"), tr("Purple has been eradicated.")
        elif state.awaiting == "start" or table.may_plan_start:
            prompt.picked = (table.planned_start,) if table.planned_start else ()
            prompt.headline = tr("Tap the city where you start")
            prompt.detail = self.dealt() + " " + tr("You are spotted wherever a player is.")
        elif table.is_awaited:
            prompt.headline = tr("Take the top 2 infection cards")
            prompt.buttons = [Choice("verb:deal bt", tr("Draw"), partial(table.begin, VERBS["deal bt"]), primary=True)]
        elif state.is_acting:
            prompt.buttons = self.corrections()
        return prompt

    def tap_city(self, city: str) -> None:
        if self.table.may_plan_start:
            self.table.planned_start = city
            return
        if self.state.awaiting != "start":
            raise not_now(self.state)
        self.table.enter(Entry("bt start", (city,)))


def _turn_headline(status: str, actions: int, free_drive: bool) -> str:
    if not actions and free_drive:
        return tr("{status}, with a free drive", status=status)
    if not actions:
        return tr("{status}, with no action left", status=status)
    if free_drive:
        return trn(
            "{status}, with {n} action and a free drive",
            "{status}, with {n} actions and a free drive",
            actions,
            status=status,
        )
    return trn("{status}, with {n} action", "{status}, with {n} actions", actions, status=status)


class TerroristActing(TerroristIdle):
    """The Bio-Terrorist's screen during his own turn."""

    tray = "his turn"
    has_shortcuts = True

    def prompt(self) -> Prompt:
        state, table = self.state, self.table
        if state.awaiting == "discard":
            cards = [
                each._replace(act=partial(table.enter, Entry("bt discard", (each.value,)))) for each in self.hand()
            ]
            return Prompt(tr("Discard a card: you may hold 7"), cards=cards)
        if state.awaiting == "close":
            lines = [
                entry_choice(table, entry, title(entry.args[0]))._replace(detail=outlook(state, entry.args[0])[0])
                for entry in legal_uses(state, VERBS["bt close"])
                if entry.args
            ]
            if not state.board:
                detail = tr("Enough stations are left.")
                lines.append(entry_choice(table, Entry("bt close"), tr("None"))._replace(detail=detail))
            return Prompt(tr("Close which research line?"), cards=lines)
        drives = frozenset(entry.args[0] for entry in legal_uses(state, VERBS["bt drive"]))
        free_drive = bool(drives and state.bt.free_drive)
        status = title(state.terrorist_status) if state.board or state.bt.captured else title(state.bt.city or BT)
        escapes = frozenset(entry.args[0] for entry in legal_uses(state, VERBS["bt escape"]))
        prompt = Prompt(_turn_headline(status, state.actions_left, free_drive), targets=drives | escapes)
        prompt.detail = secret_log.warning(table.sight.moves) or self._hint(free_drive=free_drive)
        prompt.cards = [each._replace(act=partial(self._use, each.value)) for each in self.hand()]
        if (here := Entry("bt infect")) in legal_uses(state, VERBS["bt infect"]):
            prompt.extras.append(entry_choice(table, here, tr("Infect"))._replace(kind="color", value="purple"))
        if not self._verb(VERBS["bt draw"]).dimmed:
            draw = partial(table.begin, VERBS["bt draw"])
            prompt.extras.append(
                Choice("verb:bt draw", tr("Draw"), draw, primary=state.bt.captured and not state.bt.hand)
            )
        end = end_choice(table, Entry("bt end"), tr("End turn"))._replace(primary=not state.actions_left and not drives)
        prompt.buttons = [Choice("actions", tr("Actions"), self._actions), end]
        return prompt

    def _hint(self, *, free_drive: bool) -> str:
        state = self.state
        if state.bt.captured and state.actions_left:
            if state.bt.hand:
                return tr("Tap a card to escape to its city, or draw another.")
            return tr("You can only draw. With a card, you can escape to its city.")
        if deeds := secret_log.rows(self.table.sight.moves)[-1].deeds:
            hint = secret_log.sentence(state, deeds)
        elif state.terrorist_status == "spotted":
            hint = tr("Leave this city before you infect or sabotage.")
        else:
            hint = tr("Tap a linked city: the first drive is free.") if free_drive else tr("Tap a city to go there.")
        if not state.board and not state.bt.captured:
            hint += " " + tr("Say so if you are in a player's city.")
        return hint

    def _verb(self, verb: Verb) -> Choice:
        possible = any(legal_uses(self.state, verb)) or verb.entry("") in openings(self.state)
        begin = partial(self.table.begin, verb)
        return Choice(f"verb:{verb.name}", say(verb.caption), begin, detail=tr(verb.hint), dimmed=not possible)

    def _actions(self) -> None:
        choices = [*map(self._verb, _ACTIONS), *self.corrections()]
        self.table.open(Menu(self.table, tr("Your actions"), choices, as_grid=True))

    def _use(self, card: str) -> None:
        choices = []
        for verb in _ACTIONS:
            spent = self.state.bt.city if verb.name == "bt charter" else None
            uses = [e for e in legal_uses(self.state, verb) if (spent or "".join(e.args)) == card]
            if uses and verb.name != "bt drive":
                choices.append(Choice(f"verb:{verb.name}", say(verb.caption), partial(ask, self.table, uses)))
        if not choices:
            raise Declined(tr("The {card} card has no use now.", card=title(card)))
        self.table.open(Menu(self.table, tr("Use the {card} card", card=title(card)), choices))

    def tap_city(self, city: str) -> None:
        state, table = self.state, self.table
        if state.awaiting == "discard":
            confirm_discard(table, Entry("bt discard", (city,)))
            return
        ways = []
        for verb in _ACTIONS:
            with suppress(Refusal):
                if isinstance(verb, TerroristMove):
                    judge(state, verb.entry("", city))
                    ways.append(verb.entry("", city))
        if not ways or ways[0].verb == "bt drive":
            # With no way there, the rules say why.
            table.enter(Entry("bt escape" if state.bt.captured else "bt drive", (city,)))
            return
        choices = [
            entry_choice(table, way, say(VERBS[way.verb].caption))._replace(
                detail=tr("the {card} card", card=titles(cards_spent(state, way)))
            )
            for way in ways
        ]
        table.open(Menu(table, tr("Spend a card to reach {city}?", city=title(city)), choices))
