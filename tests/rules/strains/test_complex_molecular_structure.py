from tests.scenario import play


def test_the_strain_takes_six_cards():
    play("""
        game roles=researcher,medic with=virulent-strain
        position
        set strain red
        set effect complex-molecular-structure
        set hand p1 tokyo osaka seoul beijing manila taipei
        p1 cure red tokyo osaka seoul beijing manila
        => refused: cure-price saying plus 1 for Complex Molecular Structure
        p1 cure red tokyo osaka seoul beijing manila taipei
    """)


def test_other_colors_take_five():
    play("""
        game roles=researcher,medic with=virulent-strain
        position
        set strain red
        set effect complex-molecular-structure
        set strain blue
        set hand p1 tokyo osaka seoul beijing manila
        p1 cure red tokyo osaka seoul beijing manila
    """)


def test_the_scientist_needs_five():
    play("""
        game roles=scientist,medic with=virulent-strain
        position
        set strain red
        set effect complex-molecular-structure
        set hand p1 tokyo osaka seoul beijing manila
        p1 cure red tokyo osaka seoul beijing
        => refused: cure-price
        p1 cure red tokyo osaka seoul beijing manila
    """)


def test_the_field_operative_needs_four_and_three_samples():
    play("""
        game roles=field-operative,medic with=virulent-strain
        position
        set strain red
        set effect complex-molecular-structure
        set hand p1 tokyo osaka seoul beijing
        set cubes p1 red 3
        p1 cure red tokyo osaka seoul samples=3
        => refused: cure-price
        p1 cure red tokyo osaka seoul beijing samples=3
    """)


def test_for_purple_the_extra_card_is_a_purple_city():
    play("""
        game roles=scientist,researcher with=virulent-strain,worldwide-panic
        position
        set strain red
        set effect complex-molecular-structure
        set strain purple
        set hand p1 tokyo osaka seoul beijing manila
        set cubes tokyo purple 1
        set cubes osaka purple 1
        p1 cure purple tokyo osaka seoul beijing manila
        => refused: cure-price saying at least 3
        set cubes seoul purple 1
        p1 cure purple tokyo osaka seoul beijing manila
    """)
