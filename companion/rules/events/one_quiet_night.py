from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.state import State
from companion.rules.play.event import LastingEvent


class OneQuietNight(LastingEvent):
    id = "one-quiet-night"
    exact = True
    needs_board = False
    text = N_("The next infect step that has not begun is skipped.")

    def lasts(self, state: State) -> Phrase:
        return Message("until an infect step is skipped")

    def skips_infections(self, state: State) -> bool:
        state.effects = tuple(effect for effect in state.effects if effect.id != self.id)
        state.note(Kind.BLOCKED, Message("One Quiet Night: draw no infection cards this turn."))
        return True
