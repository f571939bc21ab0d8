from tests.scenario import play


def test_a_station_goes_to_any_city_without_one():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 government-grant
        p2 event government-grant atlanta
        => refused: station-already-there
        p2 event government-grant lima
        => stations = [atlanta lima]
    """)


def test_with_all_six_out_one_is_moved():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 government-grant
        set stations atlanta paris lima cairo tokyo delhi
        p2 event government-grant milan
        => refused: station-must-move
        p2 event government-grant milan from=paris
        => stations = [atlanta milan lima cairo tokyo delhi]
    """)
