"""An epidemic: increase, infect, intensify."""

from dataclasses import dataclass

from companion.rules.entry import Entry
from companion.rules.infection import BottomCard, shuffle_discard_on_top
from companion.rules.language import later, tr, trn
from companion.rules.power import EPIDEMICS, Epidemic
from companion.rules.state import MAX_CUBES, State, Step
from companion.rules.verb import Verb
from companion.rules.words import rate_space


class PlainEpidemic(Epidemic):
    id = "epidemic"
    text = later(
        "The rate marker advances, the bottom infection card's city gets 3 cubes, and the discards go back on top."
    )


def begin_epidemic(state: State, card: str) -> None:
    before = state.rate_marker
    state.epidemics += 1
    space, rate = rate_space(state.rate_marker), state.infection_rate
    if state.rate_marker > before:
        state.say(
            "epidemic",
            tr("Epidemic! Move the rate marker to {space}: the rate is {rate}.", space=space, rate=rate),
        )
    else:
        state.say("epidemic", tr("Epidemic! The rate marker stays on its last space: the rate is {rate}.", rate=rate))
    state.push(BottomCard(MAX_CUBES), CardEffect(card), Intensifying())


@dataclass(frozen=True)
class CardEffect(Step):
    card: str

    def run(self, state: State) -> bool:
        state.steps.pop()
        EPIDEMICS[self.card].after_infecting(state)
        return True


class Intensifying(Step):
    awaits = "intensify"

    def prompt(self, state: State) -> str:
        return tr("Shuffle the infection discards and put them on top")


class Intensify(Verb):
    name = "intensify"
    label = later("Shuffled")

    def perform(self, state: State, entry: Entry) -> None:
        state.steps.pop()
        state.say(
            "card",
            trn(
                "{n} infection card went back on top, shuffled.",
                "{n} infection cards went back on top, shuffled.",
                len(state.infection_discard),
            ),
        )
        shuffle_discard_on_top(state)
