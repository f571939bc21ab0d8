from tests.scenario import play


def test_five_cards_of_a_color_cure_it():
    play("""
        game roles=researcher,medic
        position
        set cubes lagos red 1
        set hand p1 tokyo osaka seoul beijing manila lima
        p1 cure red tokyo osaka seoul beijing manila
        => diseases.red = cured
        => hands.p1 = [lima]
        => player_discard = [tokyo osaka seoul beijing manila]
        => actions_left = 3
    """)


def test_a_cure_takes_exactly_five_cards():
    play("""
        game roles=researcher,medic
        position
        set cubes lagos red 1
        set hand p1 tokyo osaka seoul beijing manila taipei
        p1 cure red tokyo osaka seoul beijing
        => refused: cure-price saying exactly 5 red cards
        p1 cure red tokyo osaka seoul beijing manila taipei
        => refused: cure-price saying exactly 5
    """)


def test_every_card_is_a_held_city_of_the_color_named_once():
    play("""
        game roles=researcher,medic
        position
        set cubes lagos red 1
        set hand p1 tokyo osaka seoul beijing lima airlift
        p1 cure red tokyo osaka seoul beijing lima
        => refused: cure-price saying Lima is yellow
        p1 cure red tokyo osaka seoul beijing airlift
        => refused: not-a-city-card
        p1 cure red tokyo osaka seoul beijing tokyo
        => refused: card-named-twice
        p1 cure red tokyo osaka seoul beijing manila
        => refused: card-not-in-hand card=manila
    """)


def test_a_cure_needs_a_station_of_any_color():
    play("""
        game roles=researcher,medic
        position
        set cubes lagos red 1
        set hand p1 tokyo osaka seoul beijing manila
        set pawn p1 tokyo
        p1 cure red tokyo osaka seoul beijing manila
        => refused: needs-station
    """)


def test_a_disease_is_cured_once():
    play("""
        game roles=researcher,medic
        position
        set cubes lagos red 1
        set hand p1 tokyo osaka seoul beijing manila
        set disease red cured
        p1 cure red tokyo osaka seoul beijing manila
        => refused: already-cured
    """)


def test_a_cure_with_no_cube_on_the_map_eradicates():
    play("""
        game roles=researcher,medic
        position
        set hand p1 tokyo osaka seoul beijing manila
        p1 cure red tokyo osaka seoul beijing manila
        => diseases.red = eradicated
    """)


def test_the_fourth_cure_wins_with_cubes_on_the_map():
    play("""
        game roles=researcher,medic
        position
        set cubes lagos red 1
        set disease blue cured
        set disease yellow cured
        set disease black cured
        set hand p1 tokyo osaka seoul beijing manila
        p1 cure red tokyo osaka seoul beijing manila
        => result = win
        => awaiting = over
        p1 end
        => refused: game-over
        set outbreaks 1
        => refused: game-over
    """)
