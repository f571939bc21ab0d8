from tests.scenario import play


def test_three_bottom_cities_get_one_purple_each():
    play("""
        game roles=scientist,researcher with=worldwide-panic
        position
        set hand p2 government-grant
        p1 end
        draw the-mutation-spreads lima
        bottom tokyo
        p2 event government-grant lima
        => refused: card-being-resolved
        bottom paris
        bottom cairo
        => cubes.tokyo.purple = 1
        => cubes.cairo.purple = 1
        => cubes.paris.blue = 0
        => awaiting = infect
    """)


def test_a_full_city_breaks_out():
    play("""
        game roles=scientist,researcher with=worldwide-panic
        position
        set cubes santiago purple 3
        p1 end
        draw the-mutation-spreads lima
        bottom santiago
        bottom lima
        => outbreaks = 1
        => cubes.lima.purple = 2
    """)


def test_with_purple_eradicated_it_does_nothing():
    play("""
        game roles=scientist,researcher with=worldwide-panic
        position
        set disease purple eradicated
        p1 end
        draw the-mutation-spreads lima
        => awaiting = infect
    """)
