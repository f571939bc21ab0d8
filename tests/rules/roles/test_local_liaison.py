from tests.scenario import play


def test_once_a_turn_she_sends_a_card_of_her_citys_color_for_an_action():
    play("""
        game roles=local-liaison,scientist
        position
        set hand p1 milan essen lima airlift
        set pawn p2 paris
        p1 liaise milan to=p2
        => hands.p2 = [milan]
        => actions_left = 3
        p1 liaise essen to=p2
        => refused: once-a-turn
    """)


def test_card_and_both_cities_share_one_color():
    play("""
        game roles=local-liaison,scientist
        position
        set hand p1 milan essen lima airlift
        set pawn p2 paris
        p1 liaise lima to=p2
        => refused: liaise-card-color color=blue
        p1 liaise airlift to=p2
        => refused: not-a-city-card
        set pawn p2 lima
        p1 liaise milan to=p2
        => refused: liaise-city-color color=blue
        p1 liaise lima to=p2
        => refused: liaise-card-color
    """)


def test_only_she_gives_and_only_on_her_turn():
    play("""
        game roles=local-liaison,scientist
        position
        set hand p1 milan essen lima airlift
        set pawn p2 paris
        set hand p2 london
        set turn p2
        p1 liaise milan to=p2
        => refused: not-your-turn
        p2 liaise london to=p1
        => refused: other-role
    """)


def test_the_receivers_hand_limit_applies():
    play("""
        game roles=local-liaison,scientist
        position
        set hand p1 milan essen lima airlift
        set pawn p2 paris
        set hand p2 tokyo osaka seoul beijing manila cairo delhi
        p1 liaise milan to=p2
        => awaiting = discard
    """)
