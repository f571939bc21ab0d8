"""The main mode at the level of cards. An infection card implies the ordinary draw before it."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from companion.referee.move import Move
from companion.rules import Entry, Forbidden, Refusal, State, apply, next_cards
from companion.rules.model.cards import MUTATION, UNKNOWN
from companion.rules.model.cities import CITIES, PURPLE
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.play.engine import judge, legal_uses
from companion.rules.play.event import EVENTS
from companion.rules.play.infection import BottomCard, Infections
from companion.rules.play.setup import SETUP_CUBES, SetupInfection
from companion.rules.play.turn import cards_drawn
from companion.rules.play.verb import VERBS, not_now
from companion.table.cards import hands, implied, menus, mishaps
from companion.table.cards.lab import lab_buttons
from companion.table.play import playing
from companion.table.play.drawing import check_copy
from companion.table.prompt import Choice, Prompt, by_color, word_choice
from companion.table.table import Menu, Mode, ScannedCard, SharedTable
from companion.text import Declined, color_name, count, next_step, title, tr, trn, who

STEPS = ("draw", "infect", "bottom", "intensify", "strain")


class Following(Mode):
    table: SharedTable
    topic = "cards"
    tray = "cards only"

    def __init__(self, table: SharedTable) -> None:
        super().__init__(table)
        self.deals_player = "player" in table.sight.dealt
        self.deals_infection = "infection" in table.sight.dealt

    def ahead(self) -> implied.Ahead:
        return implied.ahead(self.state, draws=not self.deals_player)

    def resolved_cards(self) -> list[str]:
        """The epidemics and Mutation events that the players could name now."""
        return [] if self.deals_player or self.state.step.in_setup else implied.resolved_cards(self.state)

    # The prompt

    def prompt(self) -> Prompt:
        state = self.state
        prompt = Prompt(next_step(state), layers=self._tappable_cards())
        if isinstance(state.step, SetupInfection):
            self._setup(prompt, state.step.number)
        elif state.awaiting == "draw":
            self._draw(prompt)
        elif isinstance(state.step, Infections):
            self._infect(prompt, state.step)
        else:
            self._resolve(prompt)
        if self.deals_infection and state.awaiting in ("infect", "bottom"):
            label = tr("Deal all") if state.step.in_setup else tr("Draw")
            prompt.buttons.append(Choice("deal", label, self._deal_infections, primary=True))
            prompt.detail = ""
        return prompt

    def _tappable_cards(self) -> list[Choice]:
        if self.deals_infection or self.state.awaiting in ("intensify", "strain"):
            return []
        ahead = self.ahead()
        if ahead.state.awaiting not in ("infect", "bottom"):
            return []
        cards = next_cards(ahead.state, Entry(ahead.state.awaiting))
        return [word_choice(self.state, "card", card, partial(self.name_infection, card)) for card in cards]

    def _setup(self, prompt: Prompt, number: int) -> None:
        prompt.deck = "infection"
        prompt.drawn = tuple(card for card in self.state.infection_discard if card in CITIES)
        prompt.detail = self.show_or_tap(tr("Show the card, or tap it."), tr("Tap the card."))
        prompt.cards = [
            word_choice(self.state, "card", card, None)._replace(key=f"had:{n}") for n, card in enumerate(prompt.drawn)
        ]
        due = enumerate(SETUP_CUBES[number - 1 :], number)
        prompt.cards += (Choice(f"gap:{n}", count(cubes, "cube"), None, "gap") for n, cubes in due)

    def _draw(self, prompt: Prompt) -> None:
        state, table = self.state, self.table
        player, ahead = who(state, state.turn), implied.ahead(state, same_turn=True)
        prompt.cards, prompt.buttons = self._tray_cards(), self._buttons()
        if not state.player_deck.has_at_least(cards_drawn(state)):
            prompt.headline = tr("{player} has the last turn", player=player)
            prompt.detail = tr("The player cards have run out. Say how the game ends.")
            prompt.buttons = [each._replace(primary=each.key == "ending") for each in prompt.buttons]
        elif self.deals_player:
            prompt.headline = tr("{player}'s turn", player=player)
            prompt.detail = tr("Tap Draw when the actions are over.")
            prompt.buttons.append(Choice("deal", tr("Draw"), self._deal_player_cards, primary=True))
        elif ahead.refusal:
            prompt.headline, prompt.urgent = tr("{player} will draw an epidemic", player=player), True
            prompt.detail = self.show_or_tap(tr("Show it, or tap Epidemic."), tr("Tap Epidemic."))
            prompt.buttons.insert(
                0, Choice("none", tr("None came"), partial(mishaps.epidemic_is_missing, table, ahead))
            )
        elif ahead.state.turns != state.turns or not isinstance(ahead.state.step, Infections):
            prompt.headline = tr("{player} draws, and infects nothing", player=player)
            prompt.detail = tr("Say whether an epidemic came.")
            prompt.buttons.append(
                Choice("plain", tr("No epidemic"), partial(table.enter, *ahead.entries), primary=True)
            )
        else:
            cards = ahead.state.step.total(ahead.state)
            prompt.headline = trn(
                "{player} draws, then infects {n} city", "{player} draws, then infects {n} cities", cards, player=player
            )
            prompt.detail = self.show_or_tap(
                tr("Show or tap the first infection card, or an epidemic."),
                tr("Tap the first infection card, or an epidemic."),
            )
            if self.deals_infection:
                prompt.detail = tr("Say whether an epidemic came.")
                prompt.buttons.append(Choice("plain", tr("No epidemic"), self._deal_infections, primary=True))

    def _infect(self, prompt: Prompt, step: Infections) -> None:
        state = self.state
        prompt.headline = tr(
            "{player} infects: card {n} of {total}",
            player=who(state, state.turn),
            n=len(step.drawn) + 1,
            total=step.total(state),
        )
        prompt.detail, prompt.drawn = self.show_or_tap(tr("Show the card, or tap it."), tr("Tap the card.")), step.drawn
        prompt.cards, prompt.buttons = self._tray_cards(), self._buttons()
        if state.strain and len(step.drawn) >= state.infection_rate:
            prompt.cards = [self._eradicated(state.strain)]

    def _resolve(self, prompt: Prompt) -> None:
        state, table = self.state, self.table
        prompt.urgent, prompt.buttons = True, [menus.more_button(table, self.name_infection)]
        if state.awaiting == "strain":
            prompt.detail = tr("Count them with the epidemic's cubes. In a tie, draw lots.")
            ways = legal_uses(state, VERBS["strain"])
            prompt.cards = [word_choice(state, "color", way.args[0], partial(table.enter, way)) for way in ways]
            return
        prompt.cards = menus.event_cards(table) if not self.deals_player else hands.playable_events(table)
        if isinstance(state.step, BottomCard):
            prompt.detail = self.show_or_tap(tr("Show the card, or tap it."), tr("Tap the card."))
            if state.step.color == PURPLE:
                prompt.cards.append(self._eradicated(PURPLE))
            else:
                prompt.cards = [each for each in self._resolved_choices() if each.value != "epidemic"] + prompt.cards
            return
        prompt.cards = self._resolved_choices() + prompt.cards
        if self.deals_infection:
            prompt.headline = tr("Let the app shuffle the discards on top")
        label = tr("Shuffle") if self.deals_infection else tr("Shuffled")
        prompt.buttons.append(Choice("do:intensify", label, partial(table.enter, Entry("intensify")), primary=True))

    def _eradicated(self, color: str) -> Choice:
        enter = partial(self.table.enter, Entry("eradicated", (color,)))
        return Choice("eradicated", tr("No card: {color} is eradicated", color=color_name(color)), enter, value=color)

    def _tray_cards(self) -> list[Choice]:
        if self.deals_player:
            return hands.tray(self.table)
        return self._resolved_choices() + menus.event_cards(self.table)

    def _resolved_choices(self) -> list[Choice]:
        """Epidemic and Mutation. After the draw they are offered only while its other card could still be one."""
        state, cards = self.state, self.resolved_cards()
        if state.awaiting != "draw":
            cards = [card for card in cards if _all_legal(state, implied.drawing(state, card))]
        elif not state.player_deck.has_at_least(cards_drawn(state)):
            return []
        return resolved_choices(self.table, cards, self.name_player_card, again=state.awaiting != "draw")

    def _buttons(self) -> list[Choice]:
        state, table = self.state, self.table
        buttons = lab_buttons(table)
        if self.deals_player:
            buttons.append(hands.button(table))
        if state.solo and state.awaiting == "draw" and state.turns > 1 and state.player_deck.size:
            buttons.append(Choice("cdc", tr("CDC draws"), partial(_cdc_draws, table)))
        if table.looked_at():
            buttons.append(Choice("look", tr("Look"), partial(playing.look, table)))
        if not state.player_deck.has_at_least(cards_drawn(state)) or not (buttons or self.deals_player):
            buttons.append(menus.ending_button(table))
        return [*buttons, menus.more_button(table, self.name_infection)]

    # The decks that the app deals

    def _deal_player_cards(self) -> None:
        table, turn = self.table, self.state.turns
        while self.state.awaiting == "draw" and self.state.turns == turn:
            VERBS["draw"].check_moment(self.state, Entry("draw"))
            draw = Entry("draw", tuple(table.sight.deal(Entry("draw"))))
            if len(draw.args) > 1 and all(card in MUTATIONS for card in draw.args):
                table.enter_to_reorder(draw)
                return
            table.enter(draw)

    def _deal_infections(self) -> None:
        """Deal this step's cards. It stops after a Mutation card, since purple may have been eradicated."""
        table = self.table
        if self.state.awaiting == "draw":
            table.enter(*implied.ahead(self.state, same_turn=True).entries)
        verb = self.state.awaiting
        while self.state.awaiting == verb and verb in ("infect", "bottom"):
            table.enter(Entry(verb, tuple(table.sight.deal(Entry(verb)))))

    # Naming a card

    def name_infection(self, card: str, copy: str = "") -> None:
        table, ahead = self.table, self.ahead()
        if self.deals_infection:
            raise Declined(tr("The app deals the infection deck in this game."))
        if ahead.refusal:
            if ahead.refusal.rule == "epidemic-must-come":
                table.offer = Choice("none", tr("None came"), partial(mishaps.epidemic_is_missing, table, ahead))
            raise ahead.refusal
        if ahead.state.awaiting not in ("infect", "bottom"):
            raise not_now(self.state)
        entry = Entry(ahead.state.awaiting, (card,))
        try:
            judge(ahead.state, entry)
        except Refusal as refusal:
            if isinstance(refusal, Forbidden) or card in ahead.state.infection_deck.cards:
                explain = partial(mishaps.infection_does_not_fit, table, ahead, entry, copy)
                table.offer = Choice("overrule", tr("It really is {card}", card=title(card)), explain)
            raise
        table.enter(*ahead.entries, entry, copies=copy)

    def name_player_card(self, card: str, copy: str = "") -> None:
        state, table = self.state, self.table
        after = implied.ahead(state, same_turn=True)
        if state.awaiting == "draw" and after.state.awaiting == "draw" and not after.refusal and not state.solo:
            # No infection card marks the end of a quiet turn, so the card may be the next player's.
            turns = ((state, ()), (after.state, after.entries))
            seats = [
                word_choice(state, "seat", then.turn, partial(self._draws, first, card, copy)) for then, first in turns
            ]
            table.open(Menu(table, tr("Who drew it?"), seats))
        else:
            self._draws((), card, copy)

    def _draws(self, first: Sequence[Entry], card: str, copy: str) -> None:
        table = self.table
        state = reduce(apply, first, self.state)
        entries = implied.drawing(state, card)
        try:
            Move.play(state, entries)
        except Refusal as refusal:
            if refusal.rule == "epidemic-must-come" and not first:
                # The other card is the pile's epidemic, which the players still have to name.
                table.set_draft(Entry("draw", (card,)), copy)
                return
            if refusal.rule in ("one-epidemic-a-pile", "all-epidemics-drawn"):
                explain = partial(mishaps.epidemic_is_early, table, [*first, *entries], copy)
                table.offer = Choice("overrule", tr("It really is {card}", card=title(card)), explain)
            elif refusal.rule == "not-now" and state.awaiting == "infect":
                text = tr(
                    "{player} has an infection card left to enter. It lies on the discards.",
                    player=who(state, state.turn),
                )
                raise Declined(text) from None
            raise
        table.enter(*first, *entries, copies=copy)

    def tap_city(self, city: str) -> None:
        self.name_infection(city)

    def scan(self, shown: ScannedCard) -> bool:
        state, table = self.state, self.table
        if shown.deck == "infection":
            if state.awaiting == "intensify" and (shown.card,) == state.infection_discard[-1:]:
                text = tr(
                    "{card} is noted. If it is on top after the shuffle, tap Shuffled first.", card=title(shown.card)
                )
                raise Declined(text)
            check_copy(table, shown, self.ahead().state)
            self.name_infection(shown.card, shown.copy)
        elif shown.deck != "player" or state.step.in_setup:
            return False
        elif self.deals_player:
            raise Declined(tr("The app deals the player deck in this game."))
        elif shown.card in EPIDEMICS or shown.card in MUTATIONS:
            check_copy(table, shown, state)
            self.name_player_card(shown.card, shown.copy)
        elif shown.card in EVENTS and not EVENTS[shown.card].needs_board:
            if menus.is_used_up(state, EVENTS[shown.card]):
                raise Declined(tr("{card} has already been played.", card=title(shown.card)))
            playing.start(table, EVENTS[shown.card])
        else:
            table.notice = tr("{card} needs no entry.", card=title(shown.card))
        return True


def _all_legal(state: State, entries: Sequence[Entry]) -> bool:
    try:
        Move.play(state, entries)
    except Refusal:
        return False
    return True


def resolved_choices(
    table: SharedTable, cards: Sequence[str], name: Callable[[str], None], *, again: bool = False
) -> list[Choice]:
    """One choice for the epidemics among these cards, and one for the Mutation events. Several open a list."""
    choices = []
    for kind, of_kind in (("epidemic", EPIDEMICS), (MUTATION, MUTATIONS)):
        named = [
            word_choice(table.state, "card", card, partial(name, card)) for card in by_color(cards) if card in of_kind
        ]
        if not named:
            continue
        label = tr("2nd epidemic") if again and kind == "epidemic" and not table.state.teams else title(kind)
        if named[0].value == kind:
            choices.append(named[0]._replace(label=label))
        else:
            menu = Menu(table, tr("Which card is it?"), named, as_grid=True, closes_for_cards=True)
            choices.append(Choice(f"kind:{kind}", f"{label}…", partial(table.open, menu), "card", kind))
    return choices


class CdcDrawing(Mode):
    """Asks what the CDC drew, since its card comes off the deck alone."""

    table: SharedTable

    def _name(self, card: str, copy: str = "") -> None:
        self.table.enter(Entry("cdc draw", (card,)), copies=copy)

    def prompt(self) -> Prompt:
        cards = resolved_choices(self.table, implied.resolved_cards(self.state), self._name)
        ordinary = Choice("plain", tr("An ordinary card"), partial(self._name, UNKNOWN), primary=True)
        return Prompt(tr("What did the CDC draw?"), cards=cards, buttons=[self.cancel(), ordinary])

    def scan(self, shown: ScannedCard) -> bool:
        if shown.deck != "player":
            return False
        check_copy(self.table, shown, self.state)
        self._name(shown.card if shown.card in implied.resolved_cards(self.state) else UNKNOWN, shown.copy)
        return True


def _cdc_draws(table: SharedTable) -> None:
    if "player" in table.sight.dealt:
        table.enter(Entry("cdc draw", tuple(table.sight.deal(Entry("cdc draw")))))
    else:
        table.open(CdcDrawing(table))
