from tests.scenario import play


def test_he_holds_eight_cards():
    play("""
        game roles=archivist,scientist
        position
        set hand p1 paris milan essen london madrid lima cairo
        p1 end
        draw moscow tehran
        => awaiting = discard
        p1 discard lima
        => awaiting = infect
        p1 discard paris
        => refused: discard-only-over-limit n=8
    """)


def test_others_still_hold_seven():
    play("""
        game roles=archivist,scientist
        position
        set hand p2 paris milan essen london madrid lima
        set turn p2
        p2 end
        draw riyadh karachi
        => awaiting = discard
    """)


def test_once_a_turn_he_retrieves_his_citys_card_for_an_action():
    play("""
        game roles=archivist,scientist
        position
        set hand p1 miami
        set player-discard atlanta
        p1 retrieve
        => actions_left = 3
        => player_discard = []
        p1 direct miami
        p1 retrieve
        => refused: once-a-turn
    """)


def test_the_card_must_be_in_the_discard_pile():
    play("""
        game roles=archivist,scientist
        position
        set player-discard lima
        p1 retrieve
        => refused: not-in-player-discard
    """)


def test_he_cannot_discard_freely_in_order_to_retrieve():
    play("""
        game roles=archivist,scientist
        position
        set hand p1 atlanta
        p1 discard atlanta
        => refused: discard-only-over-limit
    """)


def test_a_ninth_card_is_discarded_at_once():
    play("""
        game roles=archivist,scientist
        position
        set hand p1 paris milan essen london madrid lima cairo tokyo
        set player-discard atlanta
        p1 retrieve
        => awaiting = discard
    """)
