"""Whatever the rules give, as a sentence in the language that is being spoken."""

from collections.abc import Container

from companion.rules.model.happenings import Ending, Happening
from companion.rules.model.message import ByDeck, Joined, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import State
from companion.text.happenings import ending_phrase, happening_phrase
from companion.text.translation import catalog


class Declined(Refusal):
    """Something outside the rules turns an input down, with a sentence that is already translated."""

    def __init__(self, text: str) -> None:
        super().__init__("declined", Joined([text]))
        self.args = (text,)


def say(
    subject: Phrase | Happening | Refusal | Ending | str | None, state: State | None = None, dealt: Container[str] = ()
) -> str:
    """Return the sentence in the current language. A happening needs its game's state, for the players' names.

    `dealt` has the decks that the app deals, whose cards nobody is told to handle.
    """
    if isinstance(subject, Happening):
        if state is None:
            raise TypeError("A happening is said with a state of its game.")
        subject = happening_phrase(subject, state)
    elif isinstance(subject, Refusal):
        subject = subject.message
    elif isinstance(subject, Ending):
        subject = ending_phrase(subject)
    if isinstance(subject, ByDeck) and subject.deck in dealt:
        subject = subject.dealt
    return subject.words(catalog()) if isinstance(subject, Phrase) else subject or ""


def next_step(state: State) -> str:
    """Return what the table is to do next."""
    return say(state.step.prompt(state))
