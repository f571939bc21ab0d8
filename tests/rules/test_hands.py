from tests.scenario import play


def test_the_hand_limit_of_seven_comes_before_the_infections():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 paris milan essen london madrid lima cairo
        p1 end
        draw moscow tehran
        => awaiting = discard
        infect paris
        => refused: not-now
        p1 discard moscow
        => awaiting = discard
        p1 discard paris
        => awaiting = infect
        => player_discard = [moscow paris]
    """)


def test_events_count_and_may_be_played_instead_of_discarded():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 paris milan essen london madrid lima airlift
        p1 end
        draw moscow tehran
        p1 discard lima
        => awaiting = discard
        p1 event airlift p2 lima
        => awaiting = infect
    """)


def test_an_event_may_be_discarded_unplayed():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 paris milan essen london madrid lima airlift
        p1 end
        draw moscow tehran
        p1 discard airlift
        => player_discard = [airlift]
    """)


def test_nobody_discards_freely():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 paris milan essen london madrid lima cairo
        p1 discard paris
        => refused: discard-only-over-limit n=7
        set hand p2 tokyo
        p1 end
        draw moscow tehran
        p2 discard tokyo
        => refused: discard-only-over-limit n=7
        p1 discard tokyo
        => refused: card-not-in-hand saying Player 2 holds it
    """)


def test_two_players_over_the_limit_discard_in_either_order():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 paris milan essen london madrid lima cairo
        set hand p2 tokyo osaka seoul beijing manila taipei sydney re-examined-research
        set player-discard delhi
        p1 end
        draw moscow tehran
        p2 event re-examined-research p2 delhi
        p1 discard lima
        p2 discard delhi
        p1 discard paris
        => awaiting = infect
    """)
