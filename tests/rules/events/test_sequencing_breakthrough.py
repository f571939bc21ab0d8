from tests.scenario import play


def test_the_next_cure_by_anyone_takes_one_card_fewer():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 sequencing-breakthrough
        p2 event sequencing-breakthrough
        p1 end
        draw moscow tehran
        infect sydney
        infect jakarta
        p2 end
        draw riyadh karachi
        infect beijing
        infect manila
        => player_discard = []
        set hand p1 tokyo osaka seoul beijing paris milan essen
        p1 cure red tokyo osaka seoul beijing
        => refused: cure-price
        p1 cure red tokyo osaka seoul
        => player_discard = [tokyo osaka seoul sequencing-breakthrough]
        p1 cure blue paris milan essen
        => refused: cure-price
    """)


def test_a_purple_cure_still_needs_a_purple_city():
    play("""
        game roles=scientist,researcher with=mutation
        position
        set hand p2 sequencing-breakthrough
        p2 event sequencing-breakthrough
        set hand p1 tokyo osaka seoul
        set cubes lima purple 1
        p1 cure purple tokyo osaka seoul
        => refused: cure-price saying at least 1
        set cubes tokyo purple 1
        p1 cure purple tokyo osaka seoul
    """)


def test_in_worldwide_panic_it_still_needs_two():
    play("""
        game roles=scientist,researcher with=worldwide-panic
        position
        set hand p2 sequencing-breakthrough
        p2 event sequencing-breakthrough
        set hand p1 tokyo osaka seoul
        set cubes tokyo purple 3
        p1 cure purple tokyo osaka seoul
        => refused: cure-price saying at least 2
        set cubes osaka purple 1
        p1 cure purple tokyo osaka seoul
    """)


def test_it_is_discarded_after_a_winning_cure_that_the_medic_completes():
    play("""
        game roles=medic,researcher
        position
        set hand p2 sequencing-breakthrough
        p2 event sequencing-breakthrough
        set disease blue cured
        set disease yellow cured
        set disease black cured
        set cubes atlanta red 1
        set hand p1 tokyo osaka seoul beijing
        p1 cure red tokyo osaka seoul beijing
        => result = win
        => effects = []
    """)
