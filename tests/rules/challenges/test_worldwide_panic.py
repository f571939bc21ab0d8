from tests.scenario import play


def test_setup_adds_purple_to_the_first_fourth_and_seventh_cities():
    play("""
        game roles=researcher,medic with=worldwide-panic
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        => cubes.paris.purple = 1
        => cubes.paris.blue = 3
        => cubes.cairo.purple = 2
        => cubes.cairo.black = 2
        => cubes.osaka.purple = 3
        => cubes.osaka.red = 1
        => supply.purple = 18
        => infection_discard = [mutation mutation paris lima tokyo cairo miami delhi osaka essen sydney]
    """)


def test_a_mutation_card_places_two():
    play("""
        game roles=researcher,medic with=worldwide-panic
        position
        set infection-top mutation
        p1 end
        draw moscow tehran
        infect mutation
        bottom lima
        => cubes.lima.purple = 2
    """)


def test_two_on_a_city_with_two_make_three_and_one_outbreak():
    play("""
        game roles=researcher,medic with=worldwide-panic
        position
        set cubes santiago purple 2
        set infection-top mutation
        p1 end
        draw moscow tehran
        infect mutation
        bottom santiago
        => cubes.santiago.purple = 3
        => outbreaks = 1
        => cubes.lima.purple = 1
    """)


def test_two_on_a_city_with_three_make_one_outbreak():
    play("""
        game roles=researcher,medic with=worldwide-panic
        position
        set cubes santiago purple 3
        set infection-top mutation
        p1 end
        draw moscow tehran
        infect mutation
        bottom santiago
        => outbreaks = 1
        => cubes.lima.purple = 1
    """)


def test_an_infection_card_still_adds_one_purple():
    play("""
        game roles=researcher,medic with=worldwide-panic
        position
        set cubes lima purple 1
        p1 end
        draw moscow tehran
        infect lima
        => cubes.lima.purple = 2
    """)


def test_the_cure_needs_two_purple_cities():
    play("""
        game roles=researcher,medic with=worldwide-panic
        position
        set hand p1 tokyo osaka seoul beijing manila
        set cubes tokyo purple 3
        p1 cure purple tokyo osaka seoul beijing manila
        => refused: cure-price saying at least 2
        set cubes osaka purple 1
        p1 cure purple tokyo osaka seoul beijing manila
    """)


def test_purple_can_be_the_strain():
    play("""
        game roles=researcher,medic with=worldwide-panic,virulent-strain
        position
        set cubes lima purple 3
        set cubes paris purple 1
        p1 end
        draw unacceptable-loss lima
        bottom lagos
        => strain = purple
        => supply.purple = 16
    """)
