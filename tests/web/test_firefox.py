from companion.demo import BUNDLED
from tests.web.party import play_on, take_seat
from tests.web.test_whole_games import check_result, recorded, set_up

BROWSER = "firefox-esr"


def test_a_whole_game_on_a_tablet_and_a_phone_in_firefox(evening):
    played = recorded(BUNDLED)
    table, rest = set_up(evening, played.entries)
    phone = take_seat(evening, table, "p2")
    play_on(table, {"p2": phone}, rest)
    check_result(evening, played, table, phone)
