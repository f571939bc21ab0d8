from tests.scenario import play


def test_any_pawn_goes_to_any_other_city():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 airlift
        p2 event airlift p1 atlanta
        => refused: already-there
        p2 event airlift p3 lima
        => refused: no-such-seat
        p2 event airlift p1 sydney
        => pawns.p1 = sydney
    """)
