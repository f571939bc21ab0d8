from tests.scenario import play


def test_no_move_leaves_strain_cubes_until_one_is_treated():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set strain blue
        set effect government-interference
        set cubes atlanta blue 3
        set hand p1 lima atlanta
        set stations atlanta cairo
        set cubes atlanta red 1
        p1 treat red
        p1 drive miami
        => refused: government-interference color=blue
        p1 direct lima
        => refused: government-interference
        p1 charter lima
        => refused: government-interference
        p1 shuttle cairo
        => refused: government-interference
        p1 treat blue
        p1 drive miami
    """)


def test_a_treat_frees_only_its_own_city_for_this_turn():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set strain blue
        set effect government-interference
        set cubes atlanta blue 3
        set cubes chicago blue 1
        p1 treat blue
        p1 drive chicago
        p1 drive atlanta
        => refused: government-interference
        p1 end
        draw moscow tehran
        infect sydney
        infect jakarta
        p2 drive miami
        => refused: government-interference
    """)


def test_other_colors_hold_nobody():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set strain blue
        set effect government-interference
        set cubes atlanta blue 3
        set pawn p1 lima
        set cubes lima yellow 3
        p1 drive santiago
    """)


def test_the_containment_specialists_removal_does_not_count():
    play("""
        game roles=containment-specialist,researcher with=virulent-strain
        position
        set strain blue
        set effect government-interference
        set cubes atlanta blue 3
        set pawn p1 miami
        p1 drive atlanta
        => cubes.atlanta.blue = 2
        p1 drive miami
        => refused: government-interference
    """)


def test_a_sample_does_not_count():
    play("""
        game roles=field-operative,researcher with=virulent-strain
        position
        set strain blue
        set effect government-interference
        set cubes atlanta blue 3
        p1 sample blue
        p1 drive miami
        => refused: government-interference
    """)


def test_rapid_vaccine_deployment_does_not_count():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set strain blue
        set effect government-interference
        set cubes atlanta blue 3
        set hand p1 paris milan essen london rapid-vaccine-deployment
        p1 cure blue paris milan essen london
        p1 event rapid-vaccine-deployment atlanta
        p1 drive miami
        => refused: government-interference
    """)


def test_removing_the_last_strain_cube_frees_the_pawn():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set strain blue
        set effect government-interference
        set cubes atlanta blue 3
        set cubes atlanta blue 2
        set hand p2 remote-treatment
        p2 event remote-treatment atlanta:blue atlanta:blue
        p1 drive miami
    """)


def test_mobile_hospital_counts():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set strain blue
        set effect government-interference
        set cubes atlanta blue 3
        set pawn p1 miami
        set hand p2 mobile-hospital
        p2 event mobile-hospital
        p1 drive atlanta
        p1 drive chicago
    """)


def test_the_dispatcher_moves_a_held_pawn_only_after_treating_there():
    play("""
        game roles=dispatcher,researcher,medic with=virulent-strain
        position
        set strain blue
        set effect government-interference
        set cubes atlanta blue 3
        set pawn p3 lima
        p1 drive miami pawn=p2
        => refused: government-interference
        p1 dispatch p2 to=p3
        => refused: government-interference
        p1 treat blue
        p1 dispatch p2 to=p3
    """)


def test_airlift_and_special_orders_wait_for_a_treat():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set strain blue
        set effect government-interference
        set cubes atlanta blue 3
        set hand p2 airlift special-orders
        p2 event special-orders p2
        p1 drive miami pawn=p2
        => refused: government-interference
        p2 event airlift p2 lima
        => refused: government-interference
        p1 treat blue
        p2 event airlift p2 lima
    """)


def test_it_holds_the_pilot_and_his_passenger():
    play("""
        game roles=pilot,researcher with=virulent-strain
        position
        set strain blue
        set effect government-interference
        set cubes atlanta blue 3
        p1 fly lima passenger=p2
        => refused: government-interference
        p1 treat blue
        p1 fly lima passenger=p2
    """)


def test_it_holds_a_pawn_that_the_field_director_moves():
    play("""
        game roles=field-director,researcher with=virulent-strain
        position
        set strain blue
        set effect government-interference
        set cubes atlanta blue 3
        set pawn p1 miami
        p1 guide p2 chicago
        => refused: government-interference
        p1 treat blue city=atlanta
        p1 guide p2 chicago
    """)


def test_it_holds_the_operations_expert():
    play("""
        game roles=operations-expert,researcher with=virulent-strain
        position
        set strain blue
        set effect government-interference
        set cubes atlanta blue 3
        set hand p1 lima
        p1 deploy tokyo card=lima
        => refused: government-interference
    """)
