from tests.scenario import play


def test_any_holder_plays_an_event_on_any_turn_for_no_action():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 airlift
        p1 event airlift p1 lima
        => refused: card-not-in-hand saying Player 2 holds it
        p2 event airlift p1 lima
        => actions_left = 4
        => player_discard = [airlift]
        p2 event airlift p1 cairo
        => refused: card-not-in-hand saying discard pile
    """)


def test_events_are_legal_before_the_draw_and_before_and_between_infection_cards():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 airlift government-grant resilient-population
        p1 end
        p2 event airlift p1 lima
        draw paris milan
        p2 event government-grant lima
        infect cairo
        p2 event resilient-population cairo
        => awaiting = infect
    """)


def test_events_wait_while_an_epidemic_is_resolved():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 government-grant
        p1 end
        draw epidemic lima
        p2 event government-grant lima
        => refused: card-being-resolved
        bottom lagos
        p2 event government-grant lima
        => refused: card-being-resolved
        intensify
        p2 event government-grant lima
    """)


def test_events_are_legal_between_two_epidemics():
    play("""
        game roles=quarantine-specialist,researcher
        position
        set hand p2 airlift
        p1 end
        draw epidemic epidemic
        bottom lagos
        intensify
        p2 event airlift p1 tokyo
        => awaiting = bottom
        bottom tokyo
        => cubes.tokyo.red = 0
    """)


def test_an_event_drawn_with_an_epidemic_waits_for_it():
    play("""
        game roles=scientist,researcher
        position
        p1 end
        draw airlift epidemic
        p1 event airlift p1 lima
        => refused: card-being-resolved
        bottom lagos
        intensify
        p1 event airlift p1 lima
    """)


def test_no_event_is_played_during_setup():
    play("""
        game roles=scientist,researcher
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        deal p1 airlift lima cairo paris
        p1 event airlift p1 lima
        => refused: not-now saying Deal 4
    """)


def test_no_event_is_played_while_the_strain_is_chosen():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set hand p2 resilient-population
        set cubes paris blue 3
        p1 end
        draw slippery-slope lima
        bottom lagos
        p2 event resilient-population lagos
        => refused: card-being-resolved
    """)


def test_a_face_up_event_is_in_no_hand_and_no_discard():
    play("""
        game roles=contingency-planner,researcher
        position
        set hand p1 improved-sanitation
        p1 event improved-sanitation
        => hands.p1 = []
        => player_discard = []
        => effects = [improved-sanitation]
        p1 store improved-sanitation
        => refused: not-in-player-discard saying face up
    """)
