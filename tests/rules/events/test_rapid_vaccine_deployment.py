from tests.scenario import play


def test_it_is_played_only_straight_after_a_cure():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 tokyo osaka seoul beijing
        set hand p2 rapid-vaccine-deployment airlift
        set cubes tokyo red 3
        set cubes osaka red 3
        set cubes sydney red 1
        set cubes jakarta red 1
        p2 event rapid-vaccine-deployment tokyo
        => refused: vaccine-after-cure
        p1 cure red tokyo osaka seoul beijing
        p1 drive miami
        p2 event rapid-vaccine-deployment tokyo
        => refused: vaccine-after-cure
    """)


def test_another_event_in_between_ends_the_moment():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 tokyo osaka seoul beijing
        set hand p2 rapid-vaccine-deployment airlift
        set cubes tokyo red 3
        set cubes osaka red 3
        set cubes sydney red 1
        set cubes jakarta red 1
        p1 cure red tokyo osaka seoul beijing
        p2 event airlift p1 lima
        p2 event rapid-vaccine-deployment tokyo
        => refused: vaccine-after-cure
    """)


def test_up_to_five_cubes_leave():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 tokyo osaka seoul beijing
        set hand p2 rapid-vaccine-deployment airlift
        set cubes tokyo red 3
        set cubes osaka red 3
        set cubes sydney red 1
        set cubes jakarta red 1
        p1 cure red tokyo osaka seoul beijing
        p2 event rapid-vaccine-deployment tokyo tokyo tokyo osaka osaka osaka
        => refused: vaccine-cube-limit n=5
        p2 event rapid-vaccine-deployment tokyo tokyo tokyo osaka osaka
        => cubes.tokyo.red = 0
        => cubes.osaka.red = 1
    """)


def test_one_city_alone_is_enough():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 tokyo osaka seoul beijing
        set hand p2 rapid-vaccine-deployment airlift
        set cubes tokyo red 3
        set cubes osaka red 3
        set cubes sydney red 1
        set cubes jakarta red 1
        p1 cure red tokyo osaka seoul beijing
        p2 event rapid-vaccine-deployment sydney
        => cubes.sydney.red = 0
    """)


def test_each_city_touches_another_and_two_separate_pairs_are_legal():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 tokyo osaka seoul beijing
        set hand p2 rapid-vaccine-deployment airlift
        set cubes tokyo red 3
        set cubes osaka red 3
        set cubes sydney red 1
        set cubes jakarta red 1
        p1 cure red tokyo osaka seoul beijing
        p2 event rapid-vaccine-deployment tokyo osaka sydney
        => refused: vaccine-linked-cities city=sydney
        p2 event rapid-vaccine-deployment tokyo osaka sydney jakarta
    """)


def test_each_city_loses_a_cube_of_the_cured_color():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 tokyo osaka seoul beijing
        set hand p2 rapid-vaccine-deployment airlift
        set cubes tokyo red 3
        set cubes osaka red 3
        set cubes sydney red 1
        set cubes jakarta red 1
        set cubes seoul blue 1
        p1 cure red tokyo osaka seoul beijing
        p2 event rapid-vaccine-deployment tokyo seoul
        => refused: no-cube color=red
        p2 event rapid-vaccine-deployment sydney sydney
        => refused: too-few-cubes n=1
    """)


def test_it_can_eradicate():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 tokyo osaka seoul beijing
        set hand p2 rapid-vaccine-deployment airlift
        set cubes tokyo red 3
        set cubes osaka red 3
        set cubes sydney red 1
        set cubes jakarta red 1
        set cubes tokyo red 0
        set cubes osaka red 0
        p1 cure red tokyo osaka seoul beijing
        p2 event rapid-vaccine-deployment sydney jakarta
        => diseases.red = eradicated
    """)
