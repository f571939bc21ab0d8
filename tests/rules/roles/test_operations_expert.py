from tests.scenario import play


def test_he_builds_without_a_card_and_keeps_it():
    play("""
        game roles=operations-expert,scientist
        position
        set pawn p1 lima
        set hand p1 lima
        p1 build
        => hands.p1 = [lima]
        => stations = [atlanta lima]
        => actions_left = 3
    """)


def test_once_a_turn_he_flies_from_a_station_for_any_city_card():
    play("""
        game roles=operations-expert,scientist
        position
        set stations atlanta tokyo
        set hand p1 lima cairo airlift
        p1 deploy tokyo card=airlift
        => refused: not-a-city-card
        p1 deploy tokyo card=lima
        => pawns.p1 = tokyo
        => player_discard = [lima]
        => actions_left = 3
        p1 deploy paris card=cairo
        => refused: once-a-turn
    """)


def test_the_flight_is_back_on_his_next_turn():
    play("""
        game roles=operations-expert,scientist
        position
        set stations atlanta tokyo
        set hand p1 lima cairo
        p1 deploy tokyo card=lima
        p1 end
        draw moscow tehran
        infect sydney
        infect jakarta
        p2 end
        draw riyadh karachi
        infect beijing
        infect manila
        p1 deploy paris card=cairo
    """)


def test_the_flight_needs_a_station():
    play("""
        game roles=operations-expert,scientist
        position
        set pawn p1 lima
        set hand p1 cairo
        p1 deploy tokyo card=cairo
        => refused: deploy-from-station
    """)


def test_others_still_pay_to_build():
    play("""
        game roles=operations-expert,scientist
        position
        set pawn p2 lima
        set turn p2
        p2 build
        => refused: card-not-in-hand card=lima
    """)
