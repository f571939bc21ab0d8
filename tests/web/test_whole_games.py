"""Whole games in Chromium, from the New game form on, by real touches on a tablet and on phones."""

import pytest
from PIL import Image

from companion.demo import BUNDLED
from companion.demo.cards_only import CardsPlayer
from companion.demo.player import comparable
from companion.record import replay
from tests.test_demo import GAMES
from tests.web.party import play_on, take_seat
from tools.browsers import PHONE, TABLET
from tools.cards_only import cards_only
from tools.touching import taps

UPRIGHT_TABLET = TABLET[::-1]


def recorded(path):
    return replay(path.read_text(encoding="utf-8"))


def set_up(evening, entries, size=TABLET):
    """Return the table, and the entries that follow the setup."""
    evening.begin()
    table = evening.table(size)
    end = 1 + max(n for n, entry in enumerate(entries) if entry.verb in ("first", "station", "bt start"))
    CardsPlayer(table).play(entries[:end])
    return table, entries[end:]


def check_result(evening, played, *devices):
    assert comparable(evening.hub.library.referee.state) == comparable(played.state)
    assert played.state.result
    for device in devices:
        device.catch_up()
        assert device.page.locator(".outcome").count() == 1


def authors(evening):
    return {move.author for move in evening.hub.library.referee.moves}


@pytest.mark.parametrize("size", [TABLET, PHONE], ids=["tablet", "phone"])
def test_a_cards_only_game_by_touch(evening, size):
    evening.begin()
    table = evening.table(size)
    CardsPlayer(table, scanning=False).play(cards_only(recorded(BUNDLED).entries))
    table.reads("You win!")
    taps(table, "logbook")
    table.reads("1 of 1")


def test_a_base_game_with_three_phones(evening):
    played = recorded(BUNDLED)
    table, rest = set_up(evening, played.entries)
    phones = {seat: take_seat(evening, table, seat) for seat in ("p1", "p2", "p3")}
    taps_before = table.taps
    play_on(table, phones, rest)
    check_result(evening, played, table, *phones.values())
    assert table.taps == taps_before
    assert authors(evening) == {"players", "p1", "p2", "p3"}

    cues = [cue["name"] for cue in table.heard("Cue")]
    assert cues[-1] == "win" and {"epidemic", "cure", "outbreak"} <= set(cues)
    assert phones["p1"].heard("Cue") == []

    with table.page.expect_download() as download:
        table.tap("picture")
    download.value.save_as(path := evening.shots / "keepsake.png")
    picture = Image.open(path).convert("RGB")
    assert picture.size == (1600, 1540)
    assert all(len(picture.crop(part).getcolors(10**6)) > 500 for part in ((0, 0, 1600, 660), (0, 660, 1600, 1460)))

    # The same people play again, and their phones keep their seats.
    table.tap("again")
    for phone in phones.values():
        phone.reads("The table is setting up")


def test_a_lab_game_on_an_upright_tablet_and_a_phone(evening):
    played = recorded(GAMES / "lab.txt")
    table, rest = set_up(evening, played.entries, UPRIGHT_TABLET)
    phones = {"p1": take_seat(evening, table, "p1")}
    play_on(table, phones, rest)
    check_result(evening, played, table, *phones.values())
    assert authors(evening) == {"players", "p1"}


def test_a_team_game_with_a_phone_in_each_team(evening):
    played = recorded(GAMES / "team.txt")
    table, rest = set_up(evening, played.entries)
    phones = {seat: take_seat(evening, table, seat) for seat in ("p1", "p4")}
    play_on(table, phones, rest)
    check_result(evening, played, table, *phones.values())
    assert authors(evening) == {"players", "p1", "p4"}


def test_a_game_with_the_bio_terrorist_on_his_phone(evening):
    played = recorded(GAMES / "bio-terrorist.txt")
    table, rest = set_up(evening, played.entries)
    taps(table, "menu private")
    CardsPlayer(table, scanning=False)._type_pin()
    table.tap("phone")
    his = evening.open(table.client.pages[-1].link).uncover()
    evening.wait(lambda: len(table.client.pages) == 1)
    phones = {"bt": his, "p2": take_seat(evening, table, "p2")}
    play_on(table, phones, rest)
    check_result(evening, played, table, phones["p2"])

    table.tap("reveal")
    his.reads("This shows everyone the whole secret route.")
    his.tap("agree")
    evening.wait(lambda: table.sees("route"))
    table.tap("route")
    table.reads("started in")
