"""Playing a record that follows only the cards, in all or in part."""

from collections.abc import Sequence

from companion.demo.by_result import ResultPlayer
from companion.rules import Entry, State, apply, new_game
from companion.rules.model.cards import MUTATION, UNKNOWN
from companion.rules.model.lab import LINES
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.play.engine import is_legal
from companion.rules.play.event import Event
from companion.rules.play.verb import VERBS
from companion.table.cards import implied
from companion.table.cards.following import Following
from companion.table.cards.lab import KeepingTheLab

_IN_THE_LAB = ("sampled", "process", "characterized", "tested", "sequence")


def _is_resolved(card: str) -> bool:
    return card in EPIDEMICS or card in MUTATIONS


def as_entered(entries: Sequence[Entry]) -> list[Entry]:
    """Rewrite a record as the screens make it.

    Ordinary cards are unnamed, and are entered only when a later card implies them. Other cards come one at a time.
    """
    written = state = new_game()
    entered, put_off = list[Entry](), list[Entry]()
    for original in entries:
        turn, written = written.turns, apply(written, original)
        entry, *later = (original,) if state.board else _unnamed(state, original)
        while put_off and (turn != state.turns or _is_due(state, put_off[0], entry)):
            entered.append(put_off.pop(0))
            state = apply(state, entered[-1])
        if later and not is_legal(state, entry):
            entry, later = original._replace(args=(entry.args[-1], *later[0].args)), []
        if entry.verb == "draw" and set(entry.args) == {UNKNOWN} and not state.board:
            put_off.append(entry)
        elif state.board or entry.verb not in ("deal", "remove"):
            entered.append(entry)
            state = apply(state, entry)
            put_off += later
    return entered


def _unnamed(state: State, entry: Entry) -> list[Entry]:
    if entry.verb in (*_IN_THE_LAB, "place") and entry.seat:
        return [entry._replace(seat=state.turn)]
    if entry.verb not in ("draw", "cdc draw"):
        return [entry]
    named = sorted(filter(_is_resolved, entry.args), key=EPIDEMICS.__contains__)
    first = entry._replace(args=(UNKNOWN, UNKNOWN, *named[:1])[-len(entry.args) :])
    return [first, *(Entry("also-drew", (card,)) for card in named[1:])]


def _is_due(state: State, put_off: Entry, entry: Entry) -> bool:
    if put_off.verb == "also-drew" and state.awaiting in ("intensify", "infect"):
        return True
    return entry.verb == "track" or not is_legal(state, entry)


class CardsPlayer(ResultPlayer):
    def play(self, entries: Sequence[Entry]) -> None:
        super().play(as_entered(entries))

    def _make(self, entries: Sequence[Entry]) -> int:
        entry, verb = entries[0], VERBS[entries[0].verb]
        if entry.verb == "track":
            return self._change_level(entry)
        if self.state.board or verb.secret or entry.verb in ("name", "goal", "card", "position", "first"):
            return super()._make(entries)
        self._accept_sequence_cards()
        self._pass_the_screen(to_terrorist=False)
        while self.state.step.in_setup and self.user.sees("next"):
            self.tap("next")
        in_the_lab = entry.verb in _IN_THE_LAB or (entry.verb == "cured" and self.state.lab)
        if in_the_lab:
            self._keep_the_lab(entry)
            return 1
        if self.user.sees("map") and not (self.scanning and entry.verb in ("draw", "infect")):
            self.tap("map")
        if entry.verb in ("draw", "intensify", "infect", "bottom", "also-drew"):
            return self._name_cards(entries)
        if isinstance(verb, Event):
            self._play_event(entry)
        elif not self._say(entry):
            return super()._make(entries)
        return 1

    def _change_level(self, entry: Entry) -> int:
        self._pass_the_screen(to_terrorist=False)
        self.tap("menu", "level", f"level:{entry.args[0]}")
        for city in entry.args[1:]:
            self.tap_city(city)
        self.tap_if_offered("done")
        self.tap_if_offered("stop")
        return 1

    def _name_cards(self, entries: Sequence[Entry]) -> int:
        """Name the next card that needs it. Return how many entries that makes, with those that it implies."""
        entry, state = entries[0], self.table.state
        if entry.verb in ("infect", "bottom"):
            self._name_infection(entry.args[0])
            return 1
        if entry.verb == "also-drew" or any(map(_is_resolved, entry.args)):
            for card in filter(_is_resolved, entry.args):
                self._name_player_card(card)
            return 1
        ahead = implied.ahead(state).entries
        following = entries[len(ahead) :][:1] if tuple(entries[: len(ahead)]) == ahead else ()
        just_drawn = entry.verb == "intensify" and following and following[0].args == state.infection_discard[-1:]
        by_a_card = self.scanning or entry.verb == "draw"
        if following and following[0].verb == "infect" and by_a_card and not just_drawn:
            self._name_infection(following[0].args[0])
            return len(ahead) + 1
        if entry.verb == "intensify":
            self.tap("do:intensify")
            return 1
        if state.teams and apply(state, entry).turns == state.turns and any(map(_is_resolved, entries[1].args)):
            self._name_player_card(entries[1].args[0])
            return 2
        self.tap("plain")
        return len(implied.ahead(state, same_turn=True).entries)

    def _name_infection(self, card: str) -> None:
        if self.scanning:
            self._show(self._card_id("infection", card))
            self.tap_if_offered("another")
        elif self.user.sees(f"pick:{card}"):
            self.tap(f"pick:{card}")
        else:
            self.tap("more-choices", "other", f"pick:{card}")

    def _name_player_card(self, card: str) -> None:
        turn = self.table.state.turn
        if self.scanning:
            self._show(self._card_id("player", card))
            self.tap_if_offered("another")
        else:
            if not self.user.sees(f"pick:{card}"):
                self.tap(f"kind:{'epidemic' if card in EPIDEMICS else MUTATION}")
            self.tap(f"pick:{card}")
        if self.table.opened:
            self.tap(f"pick:{turn}")

    def _play_event(self, entry: Entry) -> None:
        key = f"verb:{entry.verb}"
        if not self.user.sees(key):
            self.tap("events")
        self.tap(key)
        if self.table.draft:
            for card in entry.args:
                if self.scanning:
                    self._show(self._card_id("infection", card))
                else:
                    self._pick(card)
        self._answer(entry)

    def _say(self, entry: Entry) -> bool:
        """Tell the app a fact of the board. Return False if the entry is none."""
        match entry.verb, entry.args:
            case ("cured" | "eradicated") as verb, (color,):
                mode = self.table.mode
                direct = isinstance(mode, Following) and any(
                    choice.key == verb and choice.value == color for choice in mode.prompt().cards
                )
                self.tap(*((verb,) if direct else ("more-choices", "cures", f"{verb}:{color}")))
            case "captured", ():
                self.tap("more-choices", "capture")
            case "missed-turn", ():
                self.tap("more-choices", "missed")
                self.tap_if_offered("cancel")
            case "ended", (result, *cause):
                if not self.user.sees("ending"):
                    self.tap("more-choices")
                self.tap("ending", f"lost:{cause[0]}" if cause else "won")
                self.tap_if_offered("purple" if result == "terrorist-win" else "no-purple")
            case "cdc draw", (card,):
                self.tap("cdc")
                if card == UNKNOWN:
                    self.tap("plain")
                else:
                    self._name_player_card(card)
            case _:
                return False
        self._type_pin()
        return True

    def _keep_the_lab(self, entry: Entry) -> None:
        if self.user.sees("lab"):
            self.tap("lab")
        state, args = self.table.state, entry.args
        if entry.verb == "sampled":
            if isinstance(mode := self.table.opened, KeepingTheLab) and mode.into != args[1]:
                self.tap("other-dish")
            self.tap(f"sample:{args[0]}")
        elif entry.verb == "sequence":
            self.tap("verb:sequence")
        elif entry.verb == "process":
            self.tap(*(f"lab:{place}" for place in args))
            if isinstance(mode := self.table.opened, KeepingTheLab) and mode.dish:
                outcomes = [apply(state, way).cubes for way in mode.ways(*args)]
                self.tap(f"way:{outcomes.index(apply(state, entry).cubes)}")
        else:
            line = args[0] if args[0] in LINES else next(n for n, each in state.lines.items() if each.color == args[0])
            self.tap(f"lab:{line}", self._key(entry))
