from tests.scenario import play


def test_treat_returns_one_cube_of_any_color_present():
    play("""
        game roles=scientist,researcher
        position
        set cubes atlanta red 3
        set cubes atlanta blue 1
        p1 treat red
        => cubes.atlanta.red = 2
        => cubes.atlanta.blue = 1
        => supply.red = 22
        => actions_left = 3
    """)


def test_treat_needs_a_cube_here():
    play("""
        game roles=scientist,researcher
        position
        set cubes miami yellow 1
        p1 treat yellow
        => refused: no-cube color=yellow
        p1 treat yellow city=miami
        => refused: treat-own-city other_city=miami
    """)


def test_treat_clears_a_cured_color():
    play("""
        game roles=scientist,researcher
        position
        set disease blue cured
        set cubes atlanta blue 3
        set cubes paris blue 1
        p1 treat blue
        => cubes.atlanta.blue = 0
        => diseases.blue = cured
    """)


def test_the_last_cube_of_a_cured_color_eradicates_it():
    play("""
        game roles=scientist,researcher
        position
        set disease blue cured
        set cubes atlanta blue 2
        p1 treat blue
        => diseases.blue = eradicated
    """)


def test_the_last_cube_of_an_uncured_color_eradicates_nothing():
    play("""
        game roles=scientist,researcher
        position
        set cubes atlanta blue 1
        p1 treat blue
        => diseases.blue = active
    """)
