from tests.scenario import play


def test_once_a_turn_she_takes_any_city_card_for_no_action():
    play("""
        game roles=epidemiologist,scientist
        position
        set hand p2 lima cairo airlift
        p1 consult airlift from=p2
        => refused: not-a-city-card
        p1 consult lima from=p2
        => hands.p1 = [lima]
        => actions_left = 4
        p1 consult cairo from=p2
        => refused: once-a-turn
    """)


def test_only_on_her_own_turn():
    play("""
        game roles=epidemiologist,scientist
        position
        set hand p2 lima cairo airlift
        set turn p2
        p1 consult lima from=p2
        => refused: not-your-turn player=p2
        set hand p1 paris
        p2 consult paris from=p1
        => refused: other-role role=epidemiologist
    """)


def test_only_in_the_same_city():
    play("""
        game roles=epidemiologist,scientist
        position
        set hand p2 lima cairo airlift
        set pawn p2 miami
        p1 consult lima from=p2
        => refused: same-city
    """)


def test_she_may_consult_with_no_action_left():
    play("""
        game roles=epidemiologist,scientist
        position
        set hand p2 lima cairo airlift
        set actions 0
        p1 consult lima from=p2
    """)


def test_she_may_consult_after_her_actions_but_not_inside_an_epidemic():
    play("""
        game roles=epidemiologist,scientist
        position
        set hand p2 lima cairo airlift
        p1 end
        draw epidemic paris
        p1 consult lima from=p2
        => refused: card-being-resolved
        bottom lagos
        intensify
        p1 consult lima from=p2
        => awaiting = infect
    """)


def test_the_hand_limit_applies_at_once():
    play("""
        game roles=epidemiologist,scientist
        position
        set hand p2 lima cairo airlift
        set hand p1 tokyo osaka seoul beijing manila paris milan
        p1 consult lima from=p2
        => awaiting = discard
    """)
