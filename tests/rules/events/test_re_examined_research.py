from tests.scenario import play


def test_a_chosen_player_takes_a_discarded_city_card():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 re-examined-research
        set player-discard tokyo airlift
        p2 event re-examined-research p1 airlift
        => refused: not-a-city-card
        p2 event re-examined-research p1 lima
        => refused: not-in-player-discard
        p2 event re-examined-research p1 tokyo
        => hands.p1 = [tokyo]
        => player_discard = [airlift re-examined-research]
    """)


def test_the_hand_limit_applies_at_once():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 re-examined-research
        set player-discard tokyo airlift
        set hand p1 paris milan essen london madrid lima cairo
        p2 event re-examined-research p1 tokyo
        => awaiting = discard
    """)
