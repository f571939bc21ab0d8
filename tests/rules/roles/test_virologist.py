from tests.scenario import play


def test_a_pair_of_one_color_replaces_a_card():
    play("""
        game roles=virologist,researcher
        position
        set hand p1 tokyo osaka seoul beijing lima lagos paris
        p1 cure red tokyo osaka seoul beijing lima paris
        => refused: cure-price saying no partner
        p1 cure red tokyo osaka seoul beijing lima
        => refused: cure-price
        p1 cure red tokyo osaka seoul beijing lima lagos
        => hands.p1 = [paris]
    """)


def test_several_pairs_may_be_of_one_color():
    play("""
        game roles=virologist,researcher
        position
        set hand p1 tokyo osaka seoul paris milan essen london
        p1 cure red tokyo osaka seoul paris milan essen london
        => diseases.red = eradicated
    """)


def test_no_card_is_paid_beyond_the_price():
    play("""
        game roles=virologist,researcher
        position
        set hand p1 tokyo osaka seoul beijing manila lima lagos
        p1 cure red tokyo osaka seoul beijing manila lima lagos
        => refused: cure-price saying these count as 6
    """)


def test_only_she_pays_in_pairs():
    play("""
        game roles=virologist,researcher
        position
        set hand p2 tokyo osaka seoul beijing lima lagos
        set turn p2
        p2 cure red tokyo osaka seoul beijing lima lagos
        => refused: cure-price
    """)


def test_a_card_removes_one_cube_of_its_color_from_any_city():
    play("""
        game roles=virologist,researcher
        position
        set disease red cured
        set cubes lima red 2
        set cubes lima yellow 1
        set hand p1 tokyo paris
        p1 suppress paris lima
        => refused: no-cube color=blue
        p1 suppress tokyo lima
        => cubes.lima.red = 1
        => cubes.lima.yellow = 1
        => player_discard = [tokyo]
        => actions_left = 3
    """)
