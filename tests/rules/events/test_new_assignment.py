from tests.scenario import play


def test_a_chosen_player_takes_an_unused_role_and_stays_in_place():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 new-assignment
        set pawn p1 lima
        p2 event new-assignment p1 researcher
        => refused: role-in-use
        p2 event new-assignment p1 medic
        => roles.p1 = medic
        => pawns.p1 = lima
        => actions_left = 4
    """)


def test_the_role_comes_from_the_boxes_in_use():
    play("""
        game roles=scientist,researcher boxes=base,brink
        position
        set hand p2 new-assignment
        p2 event new-assignment p1 pilot
        => refused: needs-box saying In the Lab
    """)


def test_a_swap_to_the_generalist_gives_five_actions():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 new-assignment
        p1 drive miami
        p2 event new-assignment p1 generalist
        => actions_left = 4
    """)


def test_a_swap_from_the_generalist_keeps_five_for_this_turn_only():
    play("""
        game roles=generalist,researcher
        position
        set hand p2 new-assignment
        p2 event new-assignment p1 medic
        => actions_left = 5
        p1 end
        draw moscow tehran
        infect sydney
        infect jakarta
        p2 end
        draw riyadh karachi
        infect beijing
        infect manila
        => actions_left = 4
    """)


def test_another_players_swap_gives_the_current_player_nothing():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 new-assignment
        p2 event new-assignment p2 generalist
        => actions_left = 4
    """)


def test_a_swap_after_the_actions_step_gives_no_action():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 new-assignment
        p1 end
        p2 event new-assignment p1 generalist
        => actions_left = 0
    """)


def test_a_stored_event_is_discarded():
    play("""
        game roles=contingency-planner,researcher
        position
        set hand p2 new-assignment
        set stored p1 airlift
        p2 event new-assignment p1 medic
        => player_discard = [new-assignment airlift]
    """)


def test_samples_return_to_the_supply():
    play("""
        game roles=field-operative,researcher
        position
        set hand p2 new-assignment
        set cubes p1 red 2
        p2 event new-assignment p1 medic
        => supply.red = 24
    """)


def test_an_archivists_hand_drops_to_seven():
    play("""
        game roles=archivist,researcher
        position
        set hand p2 new-assignment
        set hand p1 paris milan essen london madrid lima cairo tokyo
        p2 event new-assignment p1 medic
        => awaiting = discard
        p1 discard tokyo
        => awaiting = action
    """)


def test_becoming_the_archivist_can_meet_the_hand_limit():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 new-assignment
        set hand p1 paris milan essen london madrid lima
        p1 end
        draw moscow tehran
        => awaiting = discard
        p2 event new-assignment p1 archivist
        => awaiting = infect
    """)


def test_a_new_medic_clears_cured_cubes_at_once():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 new-assignment
        set disease blue cured
        set cubes atlanta blue 2
        p2 event new-assignment p1 medic
        => diseases.blue = eradicated
    """)
