from tests.scenario import play


def test_he_makes_no_ordinary_move_and_does_not_build():
    play("""
        game roles=pilot,medic,dispatcher
        position
        set hand p1 atlanta lima
        set stations atlanta cairo
        p1 drive miami
        => refused: pilot-no-ordinary-moves
        p1 direct lima
        => refused: pilot-no-ordinary-moves
        p1 charter lima
        => refused: pilot-no-ordinary-moves
        p1 shuttle cairo
        => refused: pilot-no-ordinary-moves
        set pawn p1 lima
        p1 build
        => refused: pilot-cannot-build
    """)


def test_he_flies_up_to_three_links_for_an_action():
    play("""
        game roles=pilot,medic,dispatcher
        position
        p1 fly santiago
        => refused: pilot-range n=3
        p1 fly atlanta
        => refused: already-there
        p1 fly lima
        p1 fly santiago
        => actions_left = 2
        => pawns.p2 = atlanta
    """)


def test_the_passenger_starts_in_his_city():
    play("""
        game roles=pilot,medic,dispatcher
        position
        set pawn p3 miami
        p1 fly lima passenger=p3
        => refused: same-city
        p1 fly lima passenger=p1
        => refused: takes-two-players
        p1 fly lima passenger=p2
        => pawns.p2 = lima
    """)


def test_a_passengers_power_acts_only_where_they_land():
    play("""
        game roles=pilot,medic,dispatcher
        position
        set disease yellow cured
        set cubes miami yellow 1
        set cubes bogota yellow 2
        p1 fly bogota passenger=p2
        => cubes.miami.yellow = 1
        => cubes.bogota.yellow = 0
    """)


def test_the_dispatcher_moves_him_normally_and_may_send_him_to_a_pawn():
    play("""
        game roles=pilot,medic,dispatcher
        position
        set turn p3
        p3 fly lima
        => refused: other-role
        p3 drive miami pawn=p1
        p3 dispatch p1 to=p2
        => pawns.p1 = atlanta
    """)


def test_special_orders_move_him_normally():
    play("""
        game roles=pilot,medic,dispatcher
        position
        set turn p2
        set hand p2 special-orders
        p2 event special-orders p1
        p2 fly lima
        => refused: other-role
        p2 drive miami pawn=p1
    """)


def test_with_special_orders_he_flies_the_other_pawn_and_cannot_drive_it():
    play("""
        game roles=pilot,medic,dispatcher
        position
        set hand p1 special-orders
        p1 event special-orders p2
        p1 drive miami pawn=p2
        => refused: pilot-no-ordinary-moves
        p1 fly lima pawn=p3
        => refused: not-your-pawn
        p1 fly santiago pawn=p2
        => refused: pilot-range city=santiago distance=4 other_city=atlanta
        p1 fly lima pawn=p2 passenger=p3
        => said: Player 2 flew to Lima, with Player 3, moved by Player 1.
        => pawns.p1 = atlanta
        => pawns.p3 = lima
        p1 fly santiago pawn=p2 passenger=p1
        => refused: same-city
        p1 fly santiago pawn=p2
        => pawns.p2 = santiago
        => actions_left = 2
    """)


def test_his_flight_is_no_drive_for_mobile_hospital():
    play("""
        game roles=pilot,medic,dispatcher
        position
        set hand p1 mobile-hospital
        set cubes miami yellow 1
        p1 event mobile-hospital
        p1 fly miami
        => cubes.miami.yellow = 1
    """)


def test_he_may_play_government_grant():
    play("""
        game roles=pilot,medic,dispatcher
        position
        set hand p1 government-grant
        p1 event government-grant lima
        => stations = [atlanta lima]
    """)
