"""What all event cards share: who may play one, when, and where the card goes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from companion.rules.model.cards import EVENT_CARDS
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import EventPlayed, Kind
from companion.rules.model.message import ByDeck, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.seats import BT
from companion.rules.model.state import Power, State
from companion.rules.model.terms import Title, english_title
from companion.rules.play.hands import need_card, take_played_card
from companion.rules.play.verb import VERBS, Moment, Verb, check_event_moment

EVENTS: dict[str, "Event"] = {}


@dataclass(frozen=True)
class Event(Power, Verb):
    was_stored: bool = False

    seated = True
    needs_board = True
    fleeting: ClassVar[bool] = False
    """Its moment passes with the next entry, so the screen points it out."""

    @classmethod
    def register(cls) -> None:
        EVENTS[cls.id] = VERBS[f"event {cls.id}"] = cls()
        EVENT_CARDS[cls.id] = cls.box

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "id" in vars(cls):
            cls.name, cls.label = f"event {cls.id}", english_title(cls.id)

    @property
    def caption(self) -> Phrase:
        return Title(self.id)

    @property
    def needs(self) -> str:
        return self.id

    def may_come(self, moment: Moment) -> bool:
        return moment.turn != BT

    def seats(self, state: State) -> Iterable[str]:
        if holder := state.holder(self.id):
            return [holder]
        if not state.board:
            return [state.turn] if state.turn in state.hands and self.in_game(state) and state.has(self) else ()
        return [state.turn] if state.overruling and state.turn in state.hands and state.has(self) else ()

    def check_moment(self, state: State, entry: Entry) -> None:
        check_event_moment(state)

    def judge(self, state: State, entry: Entry) -> None:
        if not state.board and not state.has(self):
            raise Refusal("card-not-in-play", Message("{card} is not part of this game.", card=Title(self.id)))
        if state.board and state.stored.get(entry.seat) != self.id:
            need_card(state, entry.seat, self.id)
        super().judge(state, entry)

    def enact(self, state: State, entry: Entry) -> None:
        played = type(self)(state.turn, was_stored=state.stored.get(entry.seat) == self.id)
        take_played_card(state, self.id)
        state.emit(EventPlayed(entry.seat, self.id))
        if not self.face_up:
            played.put_away(state)
        played.perform(state, entry)

    def put_away(self, state: State) -> None:
        if self.was_stored:
            state.player_removed += (self.id,)
            state.note(
                Kind.CHORE,
                ByDeck(
                    "player",
                    Message("Put {card} in the box: a stored event leaves the game.", card=Title(self.id)),
                    Message("{card} leaves the game, since it was a stored event.", card=Title(self.id)),
                ),
            )
        else:
            state.player_discard += (self.id,)
            if self.face_up:
                state.note(
                    Kind.CHORE,
                    ByDeck(
                        "player",
                        Message("Discard {card}: its effect has ended.", card=Title(self.id)),
                        Message("The effect of {card} has ended.", card=Title(self.id)),
                    ),
                )


class LastingEvent(Event):
    """An event that stays among the powers in play until it expires."""

    def perform(self, state: State, entry: Entry) -> None:
        self.begin(state)

    def begin(self, state: State) -> None:
        if not any(isinstance(effect, type(self)) and effect.seat == self.seat for effect in state.effects):
            state.effects += (self,)
        if self.face_up:
            state.note(
                Kind.CHORE,
                ByDeck(
                    "player",
                    Message("Leave {card} face up {until}.", card=Title(self.id), until=self.lasts(state)),
                    Message("{card} is in effect {until}.", card=Title(self.id), until=self.lasts(state)),
                ),
            )

    def expire(self, state: State) -> None:
        state.effects = tuple(effect for effect in state.effects if effect is not self)
        if self.face_up:
            self.put_away(state)


class TurnEvent(LastingEvent):
    def lasts(self, state: State) -> Phrase:
        return Message("until this turn ends")

    def on_turn_end(self, state: State) -> None:
        self.expire(state)


class RoundEvent(LastingEvent):
    face_up = True
    needs_board = False

    def lasts(self, state: State) -> Phrase:
        return Message("until {player}'s next turn", player=state.player(self.seat))

    def before_turn(self, state: State) -> None:
        if state.turn == self.seat:
            self.expire(state)
