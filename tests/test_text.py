"""One game, told in any language."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from companion.record import parse_entry, replay
from companion.rules import Refusal, apply
from companion.text import LANGUAGES, Declined, next_step, say, speaking, title
from tests.scenario import position

GAMES = sorted((Path(__file__).parent / "games").glob("*.txt"))


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_record_gives_one_state_and_a_log_in_each_language(path):
    games = []
    for code in LANGUAGES:
        with speaking(code):
            games.append(replay(path.read_text(encoding="utf-8")))
    english = games[0]
    assert english.state.result
    for game in games[1:]:
        assert (game.state, game.state.happenings) == (english.state, english.state.happenings)
        assert len(game.log) == len(english.log)
        assert game.log[-1] != english.log[-1]


def test_what_was_made_in_one_language_is_said_in_another():
    state = position("name p1 Ana {city}; p1 drive miami; p1 end")
    with pytest.raises(Refusal) as raised:
        apply(state, parse_entry("p1 end"))
    english = say(raised.value), next_step(state)
    with speaking("de"):
        assert str(raised.value) == english[0] == "Not now. Next: Draw 2 player cards for Ana {city}."
        assert "Ana {city}" in next_step(state) != english[1]
        assert next_step(state) in say(raised.value)
    assert next_step(state) == english[1]


def test_another_thread_keeps_its_own_language():
    def moscow(code):
        with speaking(code):
            return title("moscow")

    with speaking("de"), ThreadPoolExecutor(1) as other:
        assert (other.submit(moscow, "fr").result(), title("moscow")) == ("Moscou", "Moskau")


def test_a_declined_input_is_a_refusal_whose_sentence_stays_as_it_is():
    with speaking("de"), pytest.raises(Refusal) as raised:
        raise Declined("Not {now}.")
    assert (raised.value.rule, say(raised.value)) == ("declined", "Not {now}.")
