"""Making a record's entries on the screens as a person would, and checking that each came out as written."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate, groupby, takewhile

from companion.demo import Unreachable
from companion.demo.forms import FormFiller
from companion.demo.user import User
from companion.record import Replay, format_entry
from companion.referee import report
from companion.rules import Entry, State, apply
from companion.rules.challenges.bio_terrorist.actions import TerroristMove
from companion.rules.challenges.bio_terrorist.challenge import TerroristStart
from companion.rules.challenges.bio_terrorist.turn import TerroristDiscard, TerroristVerb
from companion.rules.challenges.lab.actions import LabAction, builder
from companion.rules.corrections.correction import Correction
from companion.rules.model.cities import CITIES
from companion.rules.model.happenings import Kind
from companion.rules.model.seats import CDC
from companion.rules.play.engine import legal_uses, showing
from companion.rules.play.event import EVENTS, Event
from companion.rules.play.game import Options
from companion.rules.play.verb import VERBS, Action, ShowsCards, Travel, own_pawn
from companion.table.lab.modes import InTheLab
from companion.table.play import card_meaning, handover, playing, routes
from companion.table.play.acting import waits_for_the_shuffle
from companion.table.play.asking import Asking, Picking, PickingCards
from companion.table.play.correcting import Correcting, Marking
from companion.table.play.drawing import DrawingCards, kind_of
from companion.table.play.playing import UsingCard
from companion.table.play.unspent import left_unspent
from companion.table.prompt import city_of
from companion.table.setup.instructions import SetupInstructions
from companion.table.table import Menu
from companion.table.terrorist.camera import KEY_CARD
from vision.codes import CARDS

_IDS = {card.id for card in CARDS}


def comparable(state: State) -> object:
    """A state, without the order of hands and discards, which the screens do not ask for."""
    facts = report.as_json(Replay(state))
    facts["hands"] = {seat: sorted(hand) for seat, hand in state.hands.items()}
    if state.terrorist:
        facts["terrorist"]["hand"] = sorted(state.bt.hand)
    unordered = {key: sorted(facts[key]) for key in ("stations", "player_discard", "infection_discard")}
    return facts | unordered, state.infection_deck, state.steps, state.marks


def _dealt_in_seat_order(entries: Sequence[Entry]) -> list[Entry]:
    """The hands go round the table as the screen asks for them, and the Bio-Terrorist's comes last."""
    ordered: list[Entry] = []
    for is_deal, group in groupby(entries, key=lambda entry: entry.verb in ("deal", "deal bt")):
        run = list(group)
        if is_deal:
            run.sort(key=lambda deal: (deal.verb, deal.args[0] == CDC, deal.args[0]))
        ordered += run
    return ordered


class Player(FormFiller):
    def __init__(self, user: User, *, scanning: bool = True, on_step: Callable[[], None] = lambda: None) -> None:
        super().__init__(user, on_step, scanning=scanning)

    def play(self, entries: Sequence[Entry]) -> None:
        """Play a whole record, starting from the New game form."""
        names = {}
        rest = list(entries[1:])
        while rest and rest[0].verb == "name":
            seat, name = rest.pop(0).args
            names[seat] = name
        self.on_step()
        self._choose_game(Options.of(entries[0]), names)
        self.go_on(rest)

    def go_on(self, entries: Sequence[Entry]) -> None:
        entries, done = _dealt_in_seat_order(entries), 0
        while done < len(entries):
            expected = self.state
            try:
                made = self._make(entries[done:])
                made += self._follow_handover(entries[done + made - 1 :])
                for entry in entries[done : done + made]:
                    expected = apply(expected, entry)
                if comparable(self.state) != comparable(expected):
                    raise Unreachable(self.user.client.notice or "the screens made something else of it")
            except Unreachable as fault:
                raise Unreachable(f"'{format_entry(entries[done])}' could not be made: {fault}") from None
            done += made

    def _follow_handover(self, entries: Sequence[Entry]) -> int:
        """Return 1 if the first of these entries has made the second by itself. An end that is too early is undone."""
        last = self.table.sight.last.entries
        if [entry.verb for entry in entries[:2]] == ["first", "bt start"] and self.state.bt.city:
            return 1
        if entries[0].verb == "end" or self._is_noted(entries[0]) or not handover.reopening(self.table):
            return 0
        if last[-1:] == tuple(entries[1:2]):
            return 1
        self._leave_the_lab()
        if not self.user.sees("reopen"):
            self.tap("actions" if self.user.sees("actions") else "more-choices")
        self.tap("reopen")
        return 0

    def _is_noted(self, entry: Entry) -> bool:
        return entry.verb in ("name", "goal", "card")

    def _leave_the_lab(self) -> None:
        self.tap_if_offered("map")

    def watch_the_ending(self) -> None:
        self._pass_the_screen(to_terrorist=False)
        if self.user.sees("reveal"):
            self.tap("reveal")
            if self.user.sees("pin:0"):
                self._unlock()
            while self.user.sees("miss"):
                self.tap("miss")
            self.tap("close")

    def _make(self, entries: Sequence[Entry]) -> int:
        """Make the first entry, and say how many were made with it."""
        entry, verb = entries[0], VERBS[entries[0].verb]
        if entry.verb == "overrule" and entries[1:]:
            return 1 + self._overrule(entries[1:])
        if entry.verb in ("bt swap", "mixed") and entries[1:]:
            # The screens make these on the way to the card that needs them.
            return 1 + self._make(entries[1:])
        self._accept_sequence_cards()
        self._pass_the_screen(to_terrorist=verb.secret)
        if self.user.sees("map") and not self._works_in_the_lab(entries):
            self._leave_the_lab()
        while (
            not self._is_noted(entry)
            and isinstance(self.table.mode, SetupInstructions)
            and not self.user.sees(self._key(entry))
            and not (self.scanning and entry.verb == "infect")
        ):
            self.tap("next")
        if made := self._shortcut(entries):
            return made
        if entry.verb == "name":
            self._rename(*entry.args)
        elif entry.verb == "goal":
            self._name_goal(*entry.args)
        elif entry.verb == "card":
            self._enter_value(*entry.args)
        elif entry.verb == "position":
            self.tap(self._key(entry), "stop")
        elif entry.verb == "station":
            self.tap_city(entry.args[1])
        elif made := self._show_held(entries):
            return made
        elif isinstance(verb, LabAction) and entry.seat == (builder(self.state) or self.state.turn):
            self._in_the_lab(entry)
        elif isinstance(verb, TerroristDiscard):
            self.tap(f"pick:{entry.args[0]}")
        elif entry.verb in ("bt infect", "bt sabotage") and entry.args:
            self.tap(f"pick:{entry.args[0]}", f"verb:{entry.verb}")
        elif isinstance(verb, TerroristMove | TerroristStart):
            self._terrorist_move(entry)
        elif isinstance(verb, Correction):
            self._correct(entry)
        elif isinstance(verb, ShowsCards):
            self._show_cards(entry)
            if entry.verb == "deal bt":
                self._plan_start(entries)
        elif self._event_implies_shuffle(entries):
            played = VERBS[entries[1].verb]
            if isinstance(played, ShowsCards):
                self._show_cards(entries[1])
            else:
                self._start(entries[1])
                self._answer(entries[1])
            return 2
        elif self._implied(entries) or self._draws_by_touch(entries):
            self._show_cards(entries[1])
            return 2
        elif self.user.sees(key := f"treat:{entry.option('city')} {''.join(entry.args)}") and entry.verb == "treat":
            self.tap(key)
            self._answer(entry)
        elif self.user.sees(self._key(entry)) and entry.options in ((), (("dish", entry.option("dish")),)):
            self.tap(self._key(entry))
            self._answer(entry)
        elif isinstance(verb, Travel) and (made := self._travel(entries)):
            return made
        else:
            self._choose(entry)
        return 1

    def _works_in_the_lab(self, entries: Sequence[Entry]) -> bool:
        verb = VERBS[entries[0].verb]
        shown = self.scanning and (isinstance(verb, Event) or self._implied(entries))
        return shown or isinstance(verb, LabAction) or (verb.name == "cure" and self.user.sees("verb:cure"))

    def _shortcut(self, entries: Sequence[Entry]) -> int:
        """Tap the button that makes the most of these entries at once, if there is one, and return how many."""
        if not isinstance(VERBS[entries[0].verb], Action):
            return 0
        choices = [choice for choice in self.table.prompt().choices() if choice.entries and self.user.sees(choice.key)]
        for choice in sorted(choices, key=lambda choice: -len(choice.entries)):
            if self._amount_to(choice.entries, entries):
                self.tap(choice.key)
                return len(choice.entries)
        return 0

    def _amount_to(self, offered: Sequence[Entry], entries: Sequence[Entry]) -> bool:
        """Whether the next entries are the offered ones, but for the order of Treats and the cities on a way."""
        wanted = entries[: len(offered)]
        if sorted(entry.verb for entry in wanted) != sorted(entry.verb for entry in offered):
            return False
        states = list(accumulate(wanted, apply, initial=self.state))
        if any(each.kind == Kind.SIGHTING for state in states[1:-1] for each in state.happenings):
            return False
        if self.state.terrorist:
            return tuple(wanted) == tuple(offered)
        return comparable(states[-1]) == comparable(reduce(apply, offered, self.state))

    def _overrule(self, entries: Sequence[Entry]) -> int:
        entry, verb = entries[0], VERBS[entries[0].verb]
        if isinstance(verb, Correction | ShowsCards):
            return self._make(entries)
        if entry.verb == "drive" and not entry.option("pawn") and self.table.state.actions_left:
            self.tap_city(entry.args[0])
        else:
            self._start(entry)
        self.tap("overrule")
        self._answer(entry)
        return 1

    def _show_held(self, entries: Sequence[Entry]) -> int:
        """Make an entry by showing the cards that it spends, if that saves a tap. Return how many entries were made."""
        entry, state = entries[0], self.table.state
        if not self.scanning or VERBS[entry.verb].secret or self.table.draft:
            return 0
        held = [card for hand in state.hands.values() for card in hand if card in CITIES]
        cards = []
        if entry.verb == "discard" and state.awaiting == "discard":
            return self._show_discards(entries)
        if entry.verb == "cure":
            if len(entry.args) > 2:
                cards = [card for card in entry.args[1:] if card in state.hands[state.turn]]
        elif entry.verb in ("characterize", "test") and self.user.sees("map"):
            if entry in InTheLab(self.table).uses_of(entry.args[1]):
                self._show(f"player-{entry.args[1]}")
                self._name_lab_card(entry)
                return 1
        elif state.awaiting == "action" and not self.table.opened:
            cards = [card for card in held if self._is_quicker_shown(card, entry)][:1]
        if not cards:
            return 0
        self._show(*(f"player-{card}" for card in cards))
        if isinstance(menu := self.table.opened, UsingCard):
            if self._flies(menu, entry):
                self.tap_city(entry.args[0])
            else:
                self.tap(f"verb:{entry.verb}")
        self._answer(entry)
        return 1

    def _is_quicker_shown(self, card: str, entry: Entry) -> bool:
        uses = playing.uses(self.table.state, card)
        if uses == {entry.verb: [entry]}:
            return True
        if entry not in uses.get(entry.verb, ()) or card_meaning.has_just_arrived(self.table, card):
            return False
        if isinstance(VERBS[entry.verb], Travel):
            return uses[entry.verb] == [entry] or self._flies(UsingCard(self.table, card, uses), entry)
        # A shortcut that asks nothing takes one tap, as the card's own menu does.
        return (
            not self.user.sees(f"verb:{entry.verb}") or len(list(legal_uses(self.table.state, VERBS[entry.verb]))) > 1
        )

    def _flies(self, menu: UsingCard, entry: Entry) -> bool:
        return isinstance(VERBS[entry.verb], Travel) and entry in menu.flights_to(entry.args[0])

    def _show_discards(self, entries: Sequence[Entry]) -> int:
        """All the cards that are too many are shown together."""
        state, seat = self.table.state, entries[0].seat
        discards = entries[: len(state.hands[seat]) - state.hand_limit(seat)]
        if not all(each.verb == "discard" and each.args[0] in CITIES for each in discards):
            discards = entries[:1]
        card = discards[0].args[0]
        if card not in CITIES and (card not in EVENTS or card_meaning.has_just_arrived(self.table, card)):
            return 0
        self._show(*(f"player-{each.args[0]}" for each in discards))
        if card in EVENTS:
            self.tap_if_offered(self._key(discards[0]))
        return len(discards)

    def _show(self, *card_ids: str) -> None:
        self.user.show(*card_ids)
        self.after_input()

    def _accept_sequence_cards(self) -> None:
        while self.user.sees("right"):
            self.tap("right")

    def _pass_the_screen(self, *, to_terrorist: bool) -> None:
        user = self.user
        if user.client.pages[-1].secret and not to_terrorist:
            self.tap("hide")
        if user.sees("pin:0") and not to_terrorist:
            self.tap("close")
        if to_terrorist and not user.client.pages[-1].secret:
            if not (user.sees("pin:0") or (self._has_key and user.sees("private"))):
                self.tap(*(["private"] if user.sees("private") else ["menu", "private"]))
            self._unlock()

    @property
    def _has_key(self) -> bool:
        return bool(self.scanning and (lock := self.user.hub.lock) and lock.has_key_card)

    def _unlock(self) -> None:
        if self._has_key:
            self._show(KEY_CARD)
        else:
            self._type_pin()

    def _plan_start(self, entries: Sequence[Entry]) -> None:
        """Once dealt, the Bio-Terrorist takes the key card and picks the start, as the screen suggests."""
        if self.scanning and not self._has_key:
            self._show(KEY_CARD)
        before = takewhile(lambda entry: entry.verb != "bt start", entries[1:])
        if all(entry.verb in ("deal", "first", "reveal") for entry in before):
            start = [entry for entry in entries if entry.verb == "bt start"][:1]
            if start and (table := self.user.client.private_table) and table.may_plan_start:
                self.tap_city(start[0].args[0])

    def _terrorist_move(self, entry: Entry) -> None:
        # A tap on a linked city means a drive.
        if entry.verb in ("bt direct", "bt charter") and entry.args[0] in self.table.prompt().targets:
            self._choose(entry)
            return
        self.tap_city(entry.args[0])
        if self.table.opened:
            self.tap(self._key(entry))

    def _key(self, entry: Entry) -> str:
        """The button that would make an entry at once."""
        if entry.verb in ("first", "strain", "place"):
            return f"pick:{entry.args[0]}"
        return f"do:{' '.join((entry.verb, *entry.args))}"

    def _implied(self, entries: Sequence[Entry]) -> bool:
        """Whether showing the next card makes this entry too."""
        state = self.table.state
        if not self.scanning or len(entries) < 2:
            return False
        if entries[0].verb == "end":
            # With actions left, the card saves a tap only where ending them would ask.
            if entries[1].verb != "draw" or not state.actions_left:
                return entries[1].verb == "draw"
            return (
                bool(left_unspent(state))
                and entries[1].args[0] in CITIES
                and state.player_deck.holds(entries[1].args[0])
            )
        following = entries[1].verb in ("infect", "bottom") and entries[1].args != state.infection_discard[-1:]
        return entries[0].verb == "intensify" and following

    def _event_implies_shuffle(self, entries: Sequence[Entry]) -> bool:
        if not self.scanning or entries[0].verb != "intensify" or len(entries) < 2:
            return False
        event, state = VERBS[entries[1].verb], self.table.state
        return bool(state.board) and isinstance(event, Event) and waits_for_the_shuffle(state, event.id)

    def _draws_by_touch(self, entries: Sequence[Entry]) -> bool:
        """Whether tapping the next card ends the actions too."""
        state = self.table.state
        if [entry.verb for entry in entries[:2]] != ["end", "draw"] or state.actions_left or left_unspent(state):
            return False
        card = entries[1].args[0]
        return state.player_deck.holds(card) and (card in CITIES or self._off_map_key(card) != "")

    def _off_map_key(self, card: str) -> str:
        return next(filter(self.user.sees, (f"pick:{card}", f"kind:{kind_of(card)}")), "")

    def _show_cards(self, entry: Entry) -> None:
        verb = showing(entry)
        # A card that the deck should not give is taken only after a tap on Draw.
        shown = self.scanning and not verb.reorders and entry.args[0] in verb.unseen(self.table.state)
        if entry.verb == "bt draw":
            shown = shown and entry.args[0] in self.table.state.infection_deck.cards
        if (verb.reorders or isinstance(verb, Action | TerroristVerb)) and not shown:
            self._start(entry)
        while (
            entry.verb == "deal"
            and isinstance(mode := self.table.mode, DrawingCards)
            and mode.entry.args != entry.args[:1]
        ):
            self.tap("skip")
        for card in verb.cards(entry):
            if self.scanning:
                self._show(self._card_id(verb.deck, card))
            else:
                if not (city_of(card) or self.user.sees(f"pick:{card}")):
                    self.tap(self._off_map_key(card) or "list")
                self._pick(card)
            self.tap_if_offered("end-and-draw")
            self.tap_if_offered("another")
            self.tap_if_offered("overrule")

    def _card_id(self, deck: str, card: str) -> str:
        """The id of a card's label. Of several copies, it takes the one that was shown longest ago."""
        if f"{deck}-{card}" in _IDS:
            return f"{deck}-{card}"
        copies = [each.id for each in CARDS if each.id.rpartition("-")[0] == f"{deck}-{card}"]
        sight = self.table.sight
        shown = " ".join((*(move.copies for move in sight.moves), sight.bookmark.copies)).split()
        latest = {copy: number for number, copy in enumerate(shown)}
        return min(copies, key=lambda copy: latest.get(copy, -1))

    def _travel(self, entries: Sequence[Entry]) -> int:
        """Make as many of these moves as one tap on a city can, and return how many that was."""
        start, state = self.table.state, self.state
        trips: list[tuple[str, str]] = []
        for entry in entries:
            verb = VERBS[entry.verb]
            if not isinstance(verb, Travel) or (trips and verb.trip(state, entry)[0] != trips[0][0]):
                break
            trips.append(verb.trip(state, entry))
            state = apply(state, entry)
            if any(happening.kind == Kind.SIGHTING for happening in state.happenings):
                break
        for length, (pawn, city) in reversed(list(enumerate(trips, 1))):
            ways = [way.entries for way in routes.ways(start, pawn, city)] if city != start.pawns[pawn] else []
            fitting = [way for way in ways if len(way) == length and self._amount_to(way, entries)]
            if fitting and (pawn == own_pawn(start.turn) or self.user.sees("pawn")):
                if pawn != own_pawn(start.turn):
                    self.tap("pawn")
                    if self.user.sees(f"pick:{pawn}"):
                        self.tap(f"pick:{pawn}")
                self.tap_city(city)
                if self.user.sees("way:0"):
                    self.tap(f"way:{ways.index(fitting[0])}")
                return length
        return 0

    def _start(self, entry: Entry) -> None:
        key, in_actions = f"verb:{entry.verb}", self.table.state.awaiting == "action"
        verb = VERBS[entry.verb]
        if self.scanning and isinstance(verb, Event) and not self.table.drafted:
            self._show(f"player-{verb.id}")
            if isinstance(self.table.opened, Menu):
                self.tap(key)
            return
        if entry.verb == "treat" and entry.option("city") and self.user.sees("next-door"):
            key = "next-door"
        if not self.user.sees(key):
            self.tap("actions" if in_actions and isinstance(verb, Action | TerroristVerb) else "events")
            if not self.table.prompt().grid:
                self.tap(f"pick:{entry.seat}")
        self.tap(key)

    def _choose(self, entry: Entry) -> None:
        state, verb = self.table.state, VERBS[entry.verb]
        if entry.verb == "discard" and state.awaiting == "discard":
            self.tap_if_offered("peek")
            self._pick(entry.args[0])
            if self.table.opened:
                self.tap(self._key(entry))
            return
        # A record may spell out what the screens leave unsaid, such as a player's own pawn.
        if entry not in (uses := list(legal_uses(state, verb))):
            wanted = comparable(apply(state, entry))
            alike = [use for use in uses if sorted(use.args) == sorted(entry.args)]
            entry = next((use for use in alike if comparable(apply(state, use)) == wanted), entry)
        self._start(entry)
        self._answer(entry)

    def _in_the_lab(self, entry: Entry) -> None:
        if not self.user.sees("map"):
            self.tap("lab" if self.user.sees("lab") else "free-lab")
        if self._shortcut([entry]) or self._show_held([entry]):
            return
        if entry.verb == "sequence":
            self.tap("verb:sequence")
            return
        if entry.verb != "process":
            self.tap_if_offered("peek")
            self.tap(f"pick:{entry.args[1]}")
            self._name_lab_card(entry)
            return
        state = self.table.state
        self.tap_if_offered("steps")
        self.tap(*(f"lab:{place}" for place in entry.args))
        if isinstance(mode := self.table.opened, InTheLab) and mode.dish:
            outcomes = [comparable(apply(state, way)) for way in mode.uses("process", *entry.args)]
            self.tap(f"way:{outcomes.index(comparable(apply(state, entry)))}")

    def _name_lab_card(self, entry: Entry) -> None:
        if isinstance(mode := self.table.opened, InTheLab) and mode.cards:
            ways = {choice.entries[0]: choice.key for choice in mode.prompt().choices() if choice.entries}
            self.tap(
                next(key for way, key in ways.items() if (way.args[:2], way.options) == (entry.args[:2], entry.options))
            )
        self._answer(entry)

    def _answer(self, entry: Entry) -> None:
        while isinstance(mode := self.table.opened, Asking):
            words = mode.values(entry)
            if isinstance(mode, PickingCards):
                self.tap(*(f"pick:{card}" for card in sorted(set(mode.picked) ^ set(words))))
            else:
                for word in words or [""]:
                    self._pick(word)
            if isinstance(mode, Picking) and self.table.opened is mode:
                self.tap("done")
            if self.table.opened is mode:
                return

    def _pick(self, word: str) -> None:
        key, city = f"pick:{word}", city_of(word)
        if city and not self.user.sees(key) and self.user.sees_map():
            self.tap_city(city)
            if city == word or not self.user.sees(key):
                return
        self.tap(key)

    def _correct(self, entry: Entry) -> None:
        key = f"verb:{entry.verb}"
        if not self.user.sees(key):
            self.tap(*(["actions"] if VERBS[entry.verb].secret else ["menu", "correct"]))
        self.tap(key)
        while isinstance(mode := self.table.opened, Correcting):
            words = entry.args[len(mode.entry.args) :]
            if isinstance(mode, Marking):
                for word in sorted({*mode.marked, *words}):
                    for _ in range(2):
                        if mode.marked.count(word) != words.count(word):
                            self._pick(word)
                self.tap("done")
            else:
                self._pick(str(int(words[0])) if mode.slot.kind == "number" else "".join(words[:1]))
            if self.table.opened is mode:
                return
