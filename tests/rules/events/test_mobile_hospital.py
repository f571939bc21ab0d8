from tests.scenario import play, position


def test_each_drive_removes_one_cube_from_the_city_entered():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 mobile-hospital
        p2 event mobile-hospital
        set cubes miami yellow 3
        set cubes atlanta blue 1
        p1 drive miami
        => cubes.miami.yellow = 2
        => cubes.atlanta.blue = 1
        p1 drive atlanta
        p1 drive miami
        => cubes.miami.yellow = 1
        => cubes.atlanta.blue = 0
    """)


def test_flights_remove_nothing():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 mobile-hospital
        p2 event mobile-hospital
        set cubes miami yellow 1
        set hand p1 miami
        p1 direct miami
        => cubes.miami.yellow = 1
    """)


def test_the_player_chooses_among_colors():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 mobile-hospital
        p2 event mobile-hospital
        set cubes miami yellow 1
        set cubes miami blue 1
        p1 drive miami
        => refused: mobile-hospital-choose-color saying blue or yellow
        p1 drive miami remove=red
        => refused: mobile-hospital-no-cube
        p1 drive miami remove=yellow
        => cubes.miami.blue = 1
        => cubes.miami.yellow = 0
    """)


def test_it_ends_with_the_turn():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 mobile-hospital
        p2 event mobile-hospital
        set cubes miami yellow 1
        p1 end
        draw moscow tehran
        infect sydney
        infect jakarta
        p2 drive miami remove=yellow
        => refused: option-not-in-play
        p2 drive miami
        => cubes.miami.yellow = 1
    """)


def test_the_containment_specialist_removes_first():
    play("""
        game roles=containment-specialist,researcher
        position
        set hand p2 mobile-hospital
        p2 event mobile-hospital
        set cubes miami yellow 2
        set cubes miami blue 2
        p1 drive miami remove=blue
        => cubes.miami.yellow = 1
        => cubes.miami.blue = 0
    """)


def test_the_medic_clears_first_and_leaves_no_choice():
    play("""
        game roles=medic,researcher
        position
        set hand p2 mobile-hospital
        p2 event mobile-hospital
        set disease yellow cured
        set cubes miami yellow 2
        set cubes miami blue 2
        p1 drive miami
        => cubes.miami.yellow = 0
        => cubes.miami.blue = 1
    """)


def test_it_follows_only_the_players_own_pawn():
    play("""
        game roles=dispatcher,researcher
        position
        set hand p2 mobile-hospital
        p2 event mobile-hospital
        set cubes miami yellow 1
        p1 drive miami pawn=p2 remove=yellow
        => refused: mobile-hospital-own-pawn
        p1 drive miami pawn=p2
        => cubes.miami.yellow = 1
    """)


def test_played_twice_it_still_removes_one():
    play("""
        game roles=contingency-planner,researcher
        position
        set hand p2 mobile-hospital
        p2 event mobile-hospital
        p1 store mobile-hospital
        p1 event mobile-hospital
        set cubes miami yellow 3
        p1 drive miami
        => cubes.miami.yellow = 2
    """)


def test_a_drive_too_far_is_refused_for_its_length():
    play("""
        game roles=scientist,researcher
        position
        set in-effect mobile-hospital
        set cubes paris blue 1
        set cubes paris black 1
        p1 drive paris
        => refused: drive-one-link
    """)


def test_a_drive_to_the_pawns_own_city_is_refused_for_that_reason():
    position(
        "set hand p1 mobile-hospital; p1 event mobile-hospital; "
        "p1 drive atlanta; => refused: already-there city=atlanta"
    )
