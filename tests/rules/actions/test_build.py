from tests.scenario import play


def test_build_discards_the_citys_card():
    play("""
        game roles=scientist,researcher
        position
        set pawn p1 lima
        set hand p1 cairo
        p1 build
        => refused: card-not-in-hand card=lima
        set hand p1 lima
        p1 build
        => stations = [atlanta lima]
        => player_discard = [lima]
        => actions_left = 3
    """)


def test_a_city_has_one_station():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 atlanta
        p1 build
        => refused: station-already-there
    """)


def test_with_all_six_out_one_is_moved():
    play("""
        game roles=scientist,researcher
        position
        set stations atlanta paris lima cairo tokyo delhi
        set pawn p1 milan
        set hand p1 milan
        p1 build
        => refused: station-must-move
        p1 build from=essen
        => refused: no-station-to-move
        p1 build from=atlanta
        => stations = [milan paris lima cairo tokyo delhi]
    """)


def test_no_station_is_moved_while_the_supply_has_one():
    play("""
        game roles=scientist,researcher
        position
        set pawn p1 milan
        set hand p1 milan
        p1 build from=atlanta
        => refused: station-in-supply n=6
    """)
