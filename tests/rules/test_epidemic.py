import pytest

from tests.scenario import play


def test_an_epidemic_increases_infects_and_intensifies():
    play("""
        game roles=scientist,researcher
        position
        set epidemics 2
        set infection-discard paris
        p1 end
        draw epidemic lima
        => infection_rate = 3
        => hands.p1 = [lima]
        intensify
        => refused: not-now
        bottom lagos
        => cubes.lagos.yellow = 3
        => infection_discard = [paris lagos]
        infect lagos
        => refused: not-now
        intensify
        => infection_discard = []
        => player_discard = []
        infect cairo
        => refused: not-top-infection-card
        infect paris
        infect lagos
        => outbreaks = 1
        => awaiting = infect
    """)


def test_an_epidemic_on_an_infected_city_fills_it_and_breaks_out_once():
    play("""
        game roles=scientist,researcher
        position
        set cubes santiago yellow 2
        p1 end
        draw epidemic lima
        bottom santiago
        => cubes.santiago.yellow = 3
        => cubes.lima.yellow = 1
        => outbreaks = 1
    """)


def test_cubes_of_another_color_cause_no_epidemic_outbreak():
    play("""
        game roles=scientist,researcher
        position
        set cubes santiago red 3
        p1 end
        draw epidemic lima
        bottom santiago
        => outbreaks = 0
        => cubes.santiago.yellow = 3
    """)


def test_an_epidemic_in_an_eradicated_color_still_intensifies():
    play("""
        game roles=scientist,researcher
        position
        set disease yellow eradicated
        p1 end
        draw epidemic lima
        bottom lagos
        => cubes.lagos.yellow = 0
        intensify
        => odds.infection.lagos = 1.0
    """)


def test_two_epidemics_resolve_one_after_the_other_in_full():
    play("""
        game roles=scientist,researcher
        position
        set epidemics 1
        set infection-discard paris
        p1 end
        draw epidemic epidemic
        => infection_rate = 2
        bottom lagos
        bottom cairo
        => refused: not-now
        intensify
        => infection_rate = 3
        bottom paris
        => refused: not-bottom-infection-card
        bottom cairo
        intensify
        => hands.p1 = []
        infect lagos
        => refused: not-top-infection-card
        infect cairo
        => outbreaks = 1
        => odds.infection.lagos = 0.5
    """)


def test_the_rate_track_is_2_2_2_3_3_4_4():
    play("""
        game roles=scientist,researcher
        position
        => infection_rate = 2
        set epidemics 1
        => infection_rate = 2
        set epidemics 2
        => infection_rate = 2
        set epidemics 3
        => infection_rate = 3
        set epidemics 4
        => infection_rate = 3
        set epidemics 5
        => infection_rate = 4
        set epidemics 6
        => infection_rate = 4
    """)


def test_the_seventh_epidemic_leaves_the_rate_at_four():
    play("""
        game roles=scientist,researcher epidemics=7
        position
        set epidemics 6
        p1 end
        draw epidemic lima
        => infection_rate = 4
        => said: stays on its last space
    """)


@pytest.mark.parametrize(
    ("drawn", "space"), list(enumerate(["second 2", "third 2", "first 3", "second 3", "first 4", "second 4"]))
)
def test_the_rate_markers_space_is_named_as_the_board_shows_it(drawn, space):
    play(f"""
        game roles=medic,scientist epidemics=7; position; set epidemics {drawn}
        p1 end; draw epidemic lima
        => said: Move the rate marker to the {space}:
    """)
