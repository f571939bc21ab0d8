"""An epidemic: increase, infect, intensify."""

from companion.rules.model.entry import Entry
from companion.rules.model.happenings import EpidemicBegan, Intensified
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.resolved_cards import EPIDEMICS, Epidemic
from companion.rules.model.state import MAX_CUBES, State, Step
from companion.rules.play.infection import BottomCard, shuffle_discard_on_top
from companion.rules.play.verb import Verb


class PlainEpidemic(Epidemic):
    id = "epidemic"
    text = N_(
        "The rate marker advances, the bottom infection card's city gets 3 cubes, and the discards go back on top."
    )


def begin_epidemic(state: State, card: str) -> None:
    before = state.rate_marker
    state.epidemics += 1
    state.emit(EpidemicBegan(card, state.rate_marker, state.infection_rate, advanced=state.rate_marker > before))
    state.push(BottomCard(MAX_CUBES), CardEffect(card), Intensifying())


class CardEffect(Step, frozen=True):
    card: str

    def run(self, state: State) -> bool:
        state.steps.pop()
        EPIDEMICS[self.card].after_infecting(state)
        return True


class Intensifying(Step, frozen=True):
    awaits = "intensify"

    def prompt(self, state: State) -> Phrase:
        return Message("Shuffle the infection discards and put them on top")


class Intensify(Verb):
    name = "intensify"
    exact = True
    label = N_("Shuffled")

    def perform(self, state: State, entry: Entry) -> None:
        state.steps.pop()
        state.emit(Intensified(len(state.infection_discard)))
        shuffle_discard_on_top(state)
