from tests.scenario import play


def test_the_current_player_gets_two_more_actions_this_turn_only():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 borrowed-time
        set actions 0
        p2 event borrowed-time
        => actions_left = 2
        p1 end
        draw moscow tehran
        infect sydney
        infect jakarta
        => actions_left = 4
    """)


def test_it_is_refused_once_the_actions_step_has_ended():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 borrowed-time
        p1 end
        p2 event borrowed-time
        => refused: borrowed-time-too-late
    """)


def test_whoever_draws_it_cannot_go_on_acting():
    play("""
        game roles=scientist,researcher
        position
        p1 end
        draw borrowed-time lima
        p1 event borrowed-time
        => refused: borrowed-time-too-late
    """)


def test_it_may_be_played_for_the_hand_limit_within_the_actions_step():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 borrowed-time
        set hand p1 paris milan essen london madrid lima borrowed-time
        set hand p2 cairo
        p1 take cairo from=p2
        p1 event borrowed-time
        => actions_left = 5
        => awaiting = action
    """)
