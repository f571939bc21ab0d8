from tests.scenario import play


def test_drive_follows_one_link_for_one_action():
    play("""
        game roles=scientist,researcher
        position
        p1 drive paris
        => refused: drive-one-link
        p1 drive chicago
        => pawns.p1 = chicago
        => actions_left = 3
    """)


def test_the_map_wraps_around_the_pacific():
    play("""
        game roles=scientist,researcher
        position
        set pawn p1 sydney
        p1 drive los-angeles
        p1 drive san-francisco
        p1 drive tokyo
        => pawns.p1 = tokyo
    """)


def test_direct_flight_discards_the_destinations_card():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 tokyo lima
        p1 direct tokyo
        => pawns.p1 = tokyo
        => hands.p1 = [lima]
        => player_discard = [tokyo]
    """)


def test_direct_flight_refusal_names_the_card_and_its_holder():
    play("""
        game roles=scientist,researcher
        position
        name p2 Ben
        set hand p2 tokyo
        p1 direct tokyo
        => refused: card-not-in-hand card=tokyo
        p1 direct tokyo
        => refused: card-not-in-hand saying Ben holds it
    """)


def test_charter_flight_discards_the_origins_card():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 atlanta tokyo
        p1 charter tokyo
        => hands.p1 = [tokyo]
        => player_discard = [atlanta]
        set hand p1 lima
        p1 charter lima
        => refused: card-not-in-hand card=tokyo
    """)


def test_shuttle_flight_needs_a_station_at_both_ends():
    play("""
        game roles=scientist,researcher
        position
        set stations atlanta cairo
        p1 shuttle lima
        => refused: shuttle-stations saying Lima has none
        p1 shuttle cairo
        p1 drive algiers
        p1 shuttle atlanta
        => refused: shuttle-stations saying Algiers has none
    """)


def test_no_move_goes_to_the_city_that_the_pawn_is_in():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 atlanta
        p1 direct atlanta
        => refused: already-there
        p1 charter atlanta
        => refused: already-there
        p1 shuttle atlanta
        => refused: already-there
    """)


def test_another_pawn_moves_only_by_a_power():
    play("""
        game roles=scientist,researcher
        position
        p1 drive miami pawn=p2
        => refused: not-your-pawn
    """)
