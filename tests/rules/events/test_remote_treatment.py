from tests.scenario import play


def test_any_two_cubes_leave():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 remote-treatment
        set cubes lima yellow 3
        set cubes tokyo red 1
        p2 event remote-treatment lima:yellow
        => refused: exact-number-of-cubes cubes=2
        p2 event remote-treatment tokyo:red tokyo:red
        => refused: too-few-cubes
        p2 event remote-treatment lima:yellow lima:yellow tokyo:red
        => refused: exact-number-of-cubes
        p2 event remote-treatment lima:yellow lima:yellow
        => cubes.lima.yellow = 1
    """)


def test_it_is_legal_with_one_cube_on_the_map():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 remote-treatment
        set disease red cured
        set cubes tokyo red 1
        p2 event remote-treatment tokyo:red
        => diseases.red = eradicated
    """)


def test_it_is_legal_during_the_infect_step():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 remote-treatment
        set cubes lima yellow 2
        p1 end
        draw moscow tehran
        infect lima
        p2 event remote-treatment lima:yellow lima:yellow
        => cubes.lima.yellow = 1
    """)


def test_both_cubes_leave_even_if_the_first_wins_the_game():
    play("""
        game roles=scientist,researcher with=mutation
        position
        set hand p2 remote-treatment
        set disease blue cured
        set disease yellow cured
        set disease black cured
        set disease red cured
        set cubes lima purple 1
        set cubes tokyo red 1
        p2 event remote-treatment lima:purple tokyo:red
        => result = win
        => diseases.red = eradicated
    """)
