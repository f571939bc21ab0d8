from tests.scenario import play


def test_she_looks_at_as_many_cards_as_the_rate_when_her_turn_starts():
    play("""
        game roles=scientist,troubleshooter
        position
        set epidemics 3
        p1 end
        draw moscow tehran
        infect sydney
        infect jakarta
        infect lima
        => said: look at the top 3 infection cards
    """)


def test_under_commercial_travel_ban_she_sees_one_card():
    play("""
        game roles=scientist,troubleshooter
        position
        set hand p1 commercial-travel-ban
        p1 event commercial-travel-ban
        p1 end
        draw moscow tehran
        infect lima
        => said: top 1 infection card
    """)


def test_rate_effect_shows_her_no_extra_card():
    play("""
        game roles=scientist,troubleshooter with=virulent-strain
        position
        set strain blue
        set effect rate-effect
        p1 end
        draw moscow tehran
        infect sydney
        infect jakarta
        => said: top 2 infection cards
    """)


def test_she_keeps_the_card_of_a_direct_flight_but_not_of_a_charter():
    play("""
        game roles=scientist,troubleshooter
        position
        set turn p2
        set hand p2 lima
        p2 direct cairo
        => refused: card-not-in-hand
        p2 direct lima
        => hands.p2 = [lima]
        p2 charter cairo
        => hands.p2 = []
    """)


def test_she_keeps_the_card_when_she_moves_another_pawn_by_special_orders():
    play("""
        game roles=scientist,troubleshooter
        position
        set turn p2
        set hand p2 lima special-orders
        p2 event special-orders p1
        p2 direct lima pawn=p1
        => hands.p2 = [lima]
        => pawns.p1 = lima
    """)


def test_whoever_moves_her_pays():
    play("""
        game roles=dispatcher,troubleshooter
        position
        set hand p1 lima
        p1 direct lima pawn=p2
        => player_discard = [lima]
    """)
