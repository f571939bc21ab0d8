"""Several clients at one game: who made each move, and what a refusal may say."""

import pytest

from companion.demo.user import User
from companion.hub.hub import Hub
from companion.record import parse_entry
from companion.record.journal import Journal
from companion.record.settings import Settings
from companion.referee import archive
from companion.referee.referee import Referee
from companion.referee.saved import open_games
from companion.rules import Viewer
from companion.table.review import history
from tools.soak.damage import PAGE, as_format_1
from tools.tables import DEALT, referee_for
from tools.touching import GAME, HUNT, his_phone, taps

HIDDEN = f"game roles=medic,scientist hands=hidden; {DEALT}; first p1"


@pytest.fixture
def seats():
    """Opens a record, and gives the users of the shared screen and of the first player's own."""
    hubs = []

    def sit_down(record, journal=None):
        journal = journal or Journal(None)
        hubs.append(hub := Hub(journal, referee_for(record, journal)))
        return User(hub), User(hub, hub.connect(Viewer("p1")))

    yield sit_down
    for hub in hubs:
        hub.close()


def authors(moves):
    return [move.author for move in moves]


def test_a_move_keeps_its_author_through_a_fix_a_restore_a_backup_and_mending(seats, tmp_path):
    shared, ana = seats(GAME, Journal(tmp_path / "games"))
    taps(shared, "@miami")
    taps(ana, "@mexico-city")
    taps(shared, "@lima")
    referee, table = shared.client.referee, shared.client.table
    assert authors(referee.moves[4:]) == ["players", "p1", "players"]
    shared.client.play(table, lambda: history.begin_fix(table, 4))
    taps(ana, "@chicago")
    taps(shared, "fix:go-on")
    assert authors(referee.moves[4:]) == ["p1", "p1", "players"]
    table.sight.restore(referee.replaced[0])
    table.note(parse_entry("name p1 Zoe"))
    expected = ["players", "p1", "players", "p1", "p1", "players"]
    assert authors([*referee.moves[4:], *referee.replaced[0].moves]) == expected

    image = shared.hub.library.journal.image()
    (tmp_path / "damaged").write_bytes(bytes(PAGE) + image[PAGE:])
    mended, _, warning = open_games(tmp_path / "damaged")
    assert "damaged" in warning
    backup = archive.unpack(archive.pack(shared.hub.library.games(), {}, Settings(), {}))
    for game in (mended.load(1), backup.games[0]):
        assert authors([*game.moves[4:], *game.replaced[0].moves]) == expected


def test_his_moves_are_his(seats):
    shared, _ = seats(f"{HUNT}; set turn bt")
    his_phone(shared.hub).tap_city("baghdad")
    assert authors(shared.client.referee.moves[-2:]) == ["players", "bt"]


@pytest.mark.parametrize("damaged", [False, True])
def test_format_1_gives_secret_moves_to_him_and_the_rest_to_the_players(tmp_path, damaged):
    journal = Journal(None)
    referee_for(f"{HUNT}; p1 drive miami", journal)
    image = as_format_1(journal.image())
    (tmp_path / "games").write_bytes(bytes(PAGE) + image[PAGE:] if damaged else image)
    referee = Referee.resume(open_games(tmp_path / "games")[0], 1)
    assert authors(referee.moves) == ["players", "players", "bt", "players"]


def test_his_unseen_correction_leaves_a_seats_half_made_forecast(seats):
    shared, ana = seats(f"{HUNT}; set hand p1 forecast")
    taps(ana, "pick:forecast @lima")
    his_phone(shared.hub).enter(parse_entry("set pawn bt delhi"))
    assert ana.client.table.drafted == ("lima",)


def refusal(user, line):
    table = user.client.table
    table.do(lambda: table.enter(parse_entry(line)))
    assert table.refused
    return table.notice, bool(table.offer)


def test_a_refusal_does_not_say_that_a_card_is_in_a_hidden_hand(seats):
    shared, ana = seats(f"{HIDDEN}; p1 end")
    assert "hand" in refusal(shared, "draw london paris")[0]
    assert refusal(ana, "draw london paris")[0].startswith("That does not fit the game.")
    assert "Player 1 holds it" in refusal(ana, "draw chicago paris")[0]


def test_a_refusal_reads_the_same_wherever_a_hidden_card_is(seats):
    in_bens_hand, in_the_deck = (seats(record)[1] for record in (HIDDEN, HIDDEN.replace("london", "paris")))
    assert refusal(in_bens_hand, "p1 direct london") == refusal(in_the_deck, "p1 direct london")


@pytest.mark.parametrize("level", ["actions", "results"])
def test_hidden_hands_change_neither_the_buttons_nor_a_held_city(level):
    scenes = []
    for hand in ("atlanta paris london madrid tokyo", "lima lagos cairo delhi seoul"):
        journal = Journal(None)
        record = f"game roles=scientist,researcher hands=hidden track={level}; position; set hand p1 {hand}"
        hub = Hub(journal, referee_for(record, journal))
        hub.main.hold_city("paris")
        scenes.append(hub.main.scene())
        hub.close()
    assert scenes[0] == scenes[1]
