from tests.scenario import play


def test_nine_cities_get_three_two_and_one_cubes():
    play("""
        game roles=scientist,researcher
        deal p1 tokyo osaka seoul beijing
        => refused: not-now
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        => cubes.paris.blue = 3
        => cubes.lima.yellow = 3
        => cubes.tokyo.red = 3
        => cubes.cairo.black = 2
        => cubes.miami.yellow = 2
        => cubes.delhi.black = 2
        => cubes.osaka.red = 1
        => cubes.essen.blue = 1
        => cubes.sydney.red = 1
        => awaiting = deal
        infect lagos
        => refused: not-now
    """)


def test_two_players_get_four_cards_in_any_seat_order():
    play("""
        game roles=scientist,researcher
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        deal p2 tokyo osaka seoul
        => refused: exact-number-of-cards cards=4
        deal p2 tokyo osaka seoul beijing
        deal p2 lima cairo paris milan
        => refused: already-dealt
        first p2
        => refused: not-now
        deal p1 lima cairo paris milan
        => awaiting = first
    """)


def test_three_players_get_three():
    play("""
        game roles=scientist,researcher,medic
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        deal p1 tokyo osaka seoul beijing
        => refused: exact-number-of-cards cards=3
        deal p1 tokyo osaka seoul
    """)


def test_four_players_get_two():
    play("""
        game roles=scientist,researcher,medic,pilot
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        deal p1 tokyo osaka seoul
        => refused: exact-number-of-cards cards=2
    """)


def test_five_players_get_two_and_ten_events():
    play("""
        game roles=scientist,researcher,medic,pilot,dispatcher
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        deal p1 lima cairo
        deal p2 paris milan
        deal p3 essen osaka
        deal p4 lagos miami
        deal p5 jakarta airlift
        first p5
        => player_deck = 52
    """)


def test_no_epidemic_is_dealt():
    play("""
        game roles=scientist,researcher
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        deal p1 tokyo osaka seoul epidemic
        => refused: card-is-never-dealt
    """)


def test_the_holder_of_the_most_populous_city_starts():
    play("""
        game roles=scientist,researcher
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        deal p1 lima cairo paris milan
        deal p2 tokyo osaka seoul beijing
        first p1
        => refused: largest-city-starts saying Player 2 with Seoul
        first p2
        => turn = p2
    """)


def test_on_a_tie_chicago_may_start():
    play("""
        game roles=scientist,researcher,medic
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        deal p1 chicago essen milan
        deal p2 lima osaka miami
        deal p3 london sydney madrid
        first p3
        => refused: largest-city-starts
        first p1
    """)


def test_on_a_tie_lima_may_start():
    play("""
        game roles=scientist,researcher
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        deal p1 chicago essen milan london
        deal p2 lima osaka miami sydney
        first p2
    """)


def test_with_no_city_in_any_hand_anyone_starts():
    play("""
        game roles=scientist,researcher,medic,pilot
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        deal p1 airlift one-quiet-night
        deal p2 government-grant resilient-population
        deal p3 borrowed-time mobile-hospital
        deal p4 new-assignment special-orders
        first p3
    """)


def test_the_base_box_alone_has_all_five_events():
    play("""
        game roles=scientist,researcher boxes=base
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        deal p1 tokyo osaka seoul borrowed-time
        => refused: not-in-player-deck
        deal p1 airlift one-quiet-night government-grant resilient-population
        deal p2 forecast tokyo osaka seoul
        => player_deck = 49
    """)


def test_an_expansion_brings_two_unseen_events_a_player():
    play("""
        game roles=scientist,researcher
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        deal p1 airlift borrowed-time improved-sanitation resilient-population
        deal p2 forecast tokyo osaka seoul
        => refused: all-events-drawn
        deal p2 tokyo osaka seoul beijing
        => player_deck = 48
        first p2
        p2 end
        draw forecast lima
        => refused: all-events-drawn
    """)
