from tests.scenario import play


def test_once_a_turn_he_samples_a_cube_for_an_action():
    play("""
        game roles=field-operative,medic
        position
        set cubes atlanta blue 3
        p1 sample red
        => refused: no-cube
        p1 sample blue
        => cubes.atlanta.blue = 2
        => cubes.p1.blue = 1
        => supply.blue = 21
        => actions_left = 3
        p1 sample blue
        => refused: once-a-turn
    """)


def test_three_samples_replace_exactly_two_cards():
    play("""
        game roles=field-operative,medic
        position
        set cubes p1 red 4
        set hand p1 tokyo osaka seoul beijing manila
        p1 cure red tokyo osaka seoul beijing samples=3
        => refused: cure-price
        p1 cure red tokyo osaka seoul beijing samples=2
        => refused: samples-exact-number n=3
        p1 cure red tokyo osaka seoul
        => refused: cure-price
        p1 cure red tokyo osaka seoul samples=3
        => cubes.p1.red = 1
        => supply.red = 23
    """)


def test_the_samples_are_of_the_cures_color():
    play("""
        game roles=field-operative,medic
        position
        set cubes p1 blue 3
        set cubes p1 red 2
        set hand p1 tokyo osaka seoul
        p1 cure red tokyo osaka seoul samples=3
        => refused: too-few-samples n=3 color=red
    """)


def test_his_samples_serve_no_other_players_cure():
    play("""
        game roles=field-operative,medic
        position
        set cubes p1 red 3
        set hand p2 tokyo osaka seoul
        set turn p2
        p2 cure red tokyo osaka seoul samples=3
        => refused: samples-own-cure
    """)


def test_samples_do_not_prevent_eradication():
    play("""
        game roles=field-operative,medic
        position
        set disease blue cured
        set cubes atlanta blue 1
        p1 sample blue
        => diseases.blue = eradicated
        => cubes.p1.blue = 1
    """)


def test_he_returns_samples_whenever_an_event_could_be_played():
    play("""
        game roles=field-operative,medic
        position
        set cubes p1 red 2
        set turn p2
        p1 release red
        => actions_left = 4
        p2 end
        draw epidemic lima
        p1 release red
        => refused: card-being-resolved
        bottom lagos
        intensify
        p1 release red
        => supply.red = 24
        p1 release red
        => refused: no-sample color=red
    """)


def test_a_winning_cure_returns_its_samples_also_when_the_medic_clears_first():
    play("""
        game roles=medic,field-operative
        position
        set disease blue cured
        set disease yellow cured
        set disease black cured
        set cubes atlanta red 1
        set cubes p2 red 3
        set hand p2 tokyo osaka seoul
        set turn p2
        p2 cure red tokyo osaka seoul samples=3
        => result = win
        => supply.red = 24
    """)
