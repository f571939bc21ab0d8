from tests.scenario import play


def test_the_current_player_moves_one_other_pawn_with_his_actions():
    play("""
        game roles=scientist,medic,researcher
        position
        set hand p3 special-orders
        p3 event special-orders p1
        => refused: special-orders-other-pawn
        p3 event special-orders p2
        p1 drive miami pawn=p2
        => pawns.p2 = miami
        => actions_left = 3
        p1 drive miami pawn=p3
        => refused: not-your-pawn
    """)


def test_the_current_player_pays_for_flights():
    play("""
        game roles=scientist,medic,researcher
        position
        set hand p3 special-orders
        p3 event special-orders p2
        set hand p1 lima cairo
        set hand p2 tokyo
        p1 direct tokyo pawn=p2
        => refused: card-not-in-hand
        p1 direct lima pawn=p2
        set pawn p2 cairo
        p1 charter paris pawn=p2
        => hands.p1 = []
    """)


def test_powers_that_are_part_of_movement_occur():
    play("""
        game roles=scientist,medic,researcher
        position
        set hand p3 special-orders
        set disease yellow cured
        set cubes miami yellow 2
        p3 event special-orders p2
        p1 drive miami pawn=p2
        => cubes.miami.yellow = 0
    """)


def test_it_ends_with_the_turn():
    play("""
        game roles=scientist,medic,researcher
        position
        set hand p3 special-orders
        p3 event special-orders p3
        p1 end
        draw moscow tehran
        infect sydney
        infect jakarta
        p2 drive miami pawn=p3
        => refused: not-your-pawn
    """)


def test_the_operations_expert_has_one_flight_for_either_pawn():
    play("""
        game roles=operations-expert,medic
        position
        set hand p1 special-orders lima cairo
        set disease red cured
        set cubes tokyo red 2
        p1 deploy tokyo card=lima pawn=p2
        => refused: not-your-pawn
        p1 event special-orders p2
        set pawn p2 miami
        p1 deploy tokyo card=lima pawn=p2
        => refused: deploy-from-station saying Miami has none
        set pawn p2 atlanta
        p1 deploy tokyo card=lima pawn=p2
        => pawns.p2 = tokyo
        => pawns.p1 = atlanta
        => hands.p1 = [cairo]
        => cubes.tokyo.red = 0
        p1 deploy paris card=cairo
        => refused: once-a-turn
    """)
