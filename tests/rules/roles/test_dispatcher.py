from tests.scenario import play


def test_any_pawn_is_sent_to_another_pawns_city():
    play("""
        game roles=dispatcher,medic,scientist
        position
        set pawn p3 lima
        p1 dispatch p2 to=p1
        => refused: already-there
        p1 dispatch p2 to=p3
        => pawns.p2 = lima
        p1 dispatch p1 to=p2
        => pawns.p1 = lima
        => actions_left = 2
    """)


def test_he_makes_the_four_moves_with_another_pawn_and_his_own_cards():
    play("""
        game roles=dispatcher,medic,scientist
        position
        set stations miami cairo
        set hand p1 tokyo cairo
        set hand p2 lima
        p1 drive miami pawn=p2
        p1 shuttle cairo pawn=p2
        p1 direct lima pawn=p2
        => refused: card-not-in-hand
        p1 charter paris pawn=p2
        p1 direct tokyo pawn=p2
        => pawns.p2 = tokyo
        => pawns.p1 = atlanta
        => hands.p1 = []
        => hands.p2 = [lima]
    """)


def test_a_charter_needs_the_card_of_the_moved_pawns_city():
    play("""
        game roles=dispatcher,medic,scientist
        position
        set pawn p2 lima
        set hand p1 atlanta
        p1 charter tokyo pawn=p2
        => refused: card-not-in-hand card=lima
    """)


def test_a_medic_that_he_moves_clears_cured_cubes():
    play("""
        game roles=dispatcher,medic,scientist
        position
        set disease yellow cured
        set cubes miami yellow 2
        p1 drive miami pawn=p2
        => diseases.yellow = eradicated
    """)


def test_the_power_is_his_alone():
    play("""
        game roles=dispatcher,medic,scientist
        position
        set pawn p3 lima
        set turn p2
        p2 dispatch p2 to=p3
        => refused: other-role role=dispatcher
        p2 drive miami pawn=p1
        => refused: not-your-pawn
    """)
