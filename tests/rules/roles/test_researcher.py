from tests.scenario import play


def test_any_city_card_leaves_her_hand_on_either_turn():
    play("""
        game roles=researcher,scientist
        position
        set hand p1 lima cairo
        p1 give lima to=p2
        set turn p2
        p2 take cairo from=p1
        => hands.p2 = [lima cairo]
    """)


def test_cards_reach_her_by_the_ordinary_rule():
    play("""
        game roles=researcher,scientist
        position
        set hand p2 lima atlanta
        p1 take lima from=p2
        => refused: share-city-card
        p1 take atlanta from=p2
    """)


def test_she_shares_no_events_and_only_in_one_city():
    play("""
        game roles=researcher,scientist
        position
        set hand p1 airlift lima
        p1 give airlift to=p2
        => refused: not-a-city-card
        set pawn p2 lima
        p1 give lima to=p2
        => refused: same-city
    """)
