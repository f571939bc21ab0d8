from tests.scenario import play


def test_the_citys_card_passes_either_way_for_an_action():
    play("""
        game roles=scientist,medic
        position
        set hand p1 atlanta
        p1 give atlanta to=p2
        => hands.p2 = [atlanta]
        => hands.p1 = []
        p1 take atlanta from=p2
        => hands.p1 = [atlanta]
        => actions_left = 2
    """)


def test_only_the_card_of_the_shared_city_passes():
    play("""
        game roles=scientist,medic
        position
        set hand p1 paris
        set hand p2 lima
        p1 give paris to=p2
        => refused: share-city-card city=atlanta
        p1 take lima from=p2
        => refused: share-city-card city=atlanta
    """)


def test_both_players_must_be_in_the_city():
    play("""
        game roles=scientist,medic
        position
        set hand p1 atlanta
        set pawn p2 miami
        p1 give atlanta to=p2
        => refused: same-city
        p1 give atlanta to=p1
        => refused: takes-two-players
    """)


def test_the_giver_must_hold_the_card():
    play("""
        game roles=scientist,medic
        position
        set hand p1 atlanta
        p1 take atlanta from=p2
        => refused: card-not-in-hand saying Player 1 holds it
    """)


def test_the_hand_limit_applies_to_the_receiver_at_once():
    play("""
        game roles=scientist,medic
        position
        set hand p1 atlanta
        set hand p2 paris milan essen london madrid lima cairo
        p1 give atlanta to=p2
        => awaiting = discard
        p1 drive miami
        => refused: not-now saying must discard
        p1 end
        => refused: not-now
        p2 discard atlanta
        => awaiting = action
        => actions_left = 3
    """)
