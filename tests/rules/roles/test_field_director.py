from tests.scenario import play


def test_he_treats_in_his_city_or_a_linked_one():
    play("""
        game roles=field-director,medic,pilot
        position
        set cubes miami yellow 2
        set cubes bogota yellow 1
        set cubes atlanta blue 1
        p1 treat yellow city=miami
        p1 treat blue
        => cubes.miami.yellow = 1
        => actions_left = 2
        p1 treat yellow city=bogota
        => refused: treat-own-city
    """)


def test_once_a_turn_he_drives_a_pawn_in_or_next_to_his_city_for_free():
    play("""
        game roles=field-director,medic,pilot
        position
        set pawn p2 miami
        p1 guide p2 lima
        => refused: drive-one-link
        p1 guide p2 bogota
        => pawns.p2 = bogota
        => actions_left = 4
        set pawn p2 atlanta
        p1 guide p2 miami
        => refused: once-a-turn
    """)


def test_he_cannot_guide_a_far_pawn_himself_or_the_pilot():
    play("""
        game roles=field-director,medic,pilot
        position
        set pawn p2 bogota
        p1 guide p2 miami
        => refused: guide-nearby-pawn
        p1 guide p1 miami
        => refused: guide-other-pawn
        p1 guide p3 miami
        => refused: guide-not-pilot
    """)


def test_both_powers_may_be_used_in_one_turn():
    play("""
        game roles=field-director,medic,pilot
        position
        set cubes miami yellow 1
        p1 treat yellow city=miami
        set actions 0
        p1 guide p2 miami
    """)


def test_a_guided_pawn_uses_its_power():
    play("""
        game roles=field-director,medic,pilot
        position
        set disease yellow cured
        set cubes miami yellow 2
        p1 guide p2 miami
        => diseases.yellow = eradicated
    """)
