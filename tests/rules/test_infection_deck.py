from companion.rules.model.cities import CITIES
from tests.scenario import after, position

DRAW = "p1 end; draw moscow tehran"


def all_discarded_but(*cities):
    return f"set infection-discard {' '.join(city for city in CITIES if city not in cities)}"


def test_each_card_of_the_top_group_is_equally_likely():
    state = position("set infection-discard lima paris cairo")
    after(state, f"=> odds.infection.tokyo = {1 / 45}; => odds.infection.lima = 0")


def test_each_intensify_stacks_a_group_on_the_last():
    state = position("set infection-top lima paris; set infection-discard cairo; p1 end; draw epidemic milan")
    after(
        state,
        """
        bottom lima
        => refused: not-bottom-infection-card
        bottom lagos; intensify
        infect lima
        => refused: not-top-infection-card saying Cairo or Lagos
        infect cairo; infect lagos
        => odds.infection.lima = 0.5
        """,
    )


def test_an_empty_deck_is_made_anew_from_its_discard():
    state = position(f"{all_discarded_but('lima')}; {DRAW}; infect lima")
    after(state, f"=> infection_discard = []; => odds.infection.lima = {1 / 48}; infect lima; => cubes.lima.yellow = 2")


def test_an_empty_deck_is_made_anew_for_an_epidemic():
    position(f"{all_discarded_but()}; p1 end; draw epidemic lima; bottom paris; => infection_discard = [paris]")


def test_an_empty_deck_waits_until_a_card_is_needed():
    state = position(f"{all_discarded_but('lima', 'paris')}; {DRAW}; infect lima; infect paris")
    assert len(state.infection_discard) == 48


def test_forecast_sees_what_is_left_of_a_short_deck():
    state = position(f"{all_discarded_but('lima', 'paris')}; set hand p1 forecast")
    after(
        state,
        "p1 event forecast paris lima; p1 end; draw epidemic cairo; "
        "bottom paris; => refused: not-bottom-infection-card; bottom lima",
    )
