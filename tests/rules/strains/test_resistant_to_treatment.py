from tests.scenario import play


def test_treating_the_strain_takes_two_actions_of_one_turn():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set strain red
        set effect resistant-to-treatment
        set cubes atlanta red 3
        set cubes atlanta blue 1
        p1 treat red
        => actions_left = 2
        => cubes.atlanta.red = 2
        p1 treat blue
        => actions_left = 1
        p1 treat red
        => refused: too-few-actions n=2
    """)


def test_the_cure_ends_it():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set strain red
        set effect resistant-to-treatment
        set cubes atlanta red 3
        set hand p1 tokyo osaka seoul beijing
        p1 cure red tokyo osaka seoul beijing
        => effects = []
        p1 treat red
        => actions_left = 2
    """)


def test_the_medic_pays_two_and_clears_the_color():
    play("""
        game roles=medic,researcher with=virulent-strain
        position
        set strain red
        set effect resistant-to-treatment
        set cubes atlanta red 3
        p1 treat red
        => actions_left = 2
        => cubes.atlanta.red = 0
    """)


def test_mobile_hospital_costs_nothing_more():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set strain red
        set effect resistant-to-treatment
        set cubes atlanta red 3
        set pawn p1 miami
        set hand p2 mobile-hospital
        p2 event mobile-hospital
        p1 drive atlanta
        => actions_left = 3
        => cubes.atlanta.red = 2
    """)


def test_drawn_after_the_cure_it_does_not_stay_face_up():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set strain red
        set disease red cured
        p1 end
        draw resistant-to-treatment lima
        bottom lagos
        => effects = []
        => awaiting = intensify
    """)
