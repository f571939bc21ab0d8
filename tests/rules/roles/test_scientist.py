from tests.scenario import play


def test_her_cure_takes_exactly_four_cards():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 tokyo osaka seoul beijing manila
        p1 cure red tokyo osaka seoul
        => refused: cure-price saying less 1 for the Scientist
        p1 cure red tokyo osaka seoul beijing manila
        => refused: cure-price
        p1 cure red tokyo osaka seoul beijing
        => hands.p1 = [manila]
    """)


def test_others_still_need_five():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 tokyo osaka seoul beijing
        set turn p2
        p2 cure red tokyo osaka seoul beijing
        => refused: cure-price saying exactly 5
    """)
