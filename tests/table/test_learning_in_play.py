"""A card under the camera is learned when it is named by touch, and only if it is clear which card was meant."""

import cv2
import pytest

from companion.demo.user import User
from companion.hub.hub import Hub
from companion.record.journal import Journal
from companion.scene.parts import Text
from companion.scene.scenes import walk
from companion.table.review import history
from companion.table.terrorist.camera import KEY_CARD
from tools.cameras.tabletop import MIDDLE, Tabletop, teach, unlabelled
from tools.tables import referee_for
from tools.touching import since, taps
from vision.learned.store import Store

GAME = "game roles=medic,scientist; name p1 Ana; name p2 Ben; position"
INFECTING = "p1 end; draw essen milan"
PARIS, LIMA = ("infection-paris", *MIDDLE), ("infection-lima", 640, 200)


def open_table(lines=INFECTING, game=GAME, learned=(), store=None):
    store = store or Store()
    teach(store, learned)
    journal = Journal(None)
    user = User(Hub(journal, referee_for(f"{game}; {lines}", journal), learned=store))
    return user, Tabletop(user, face=unlabelled), store


def texts(user):
    return " ".join(each.text for each in walk(user.scene()) if isinstance(each, Text)) + user.client.notice


def test_cards_named_on_a_growing_pile_are_read_in_the_next_game():
    user, camera, store = open_table("p1 end")
    pile = [("player-essen", 100, 130), ("player-milan", 112, 138), PARIS, ("infection-madrid", 640, 200)]
    for number, (card, _, _) in enumerate(pile, 1):
        camera.film(0.8, pile[:number])
        user.tap_city(card.partition("-")[2])
    assert store.cards == {card for card, _, _ in pile}

    user, camera, _ = open_table("p1 end", store=store)
    made = since(user)
    for card in ("player-milan", "player-essen", "infection-madrid", "infection-paris"):
        camera.put_down(1.4, card)
    assert made() == ["draw milan essen", "infect madrid", "infect paris"]
    assert len(store.views_of("infection-paris")) == 2


def test_an_undo_unlearns_and_the_right_name_is_learned_instead():
    user, camera, store = open_table()
    made = since(user)
    camera.film(0.8, [PARIS])
    taps(user, "@milan undo")
    assert store.cards == set()
    user.tap_city("paris")
    assert store.cards == {"infection-paris"}
    camera.film(0.4, [("infection-paris", 390, 135)]).film(1.4, [("infection-paris", 390, 135)])
    assert made() == ["infect paris"]


def test_a_fix_unlearns_only_the_card_that_it_replaces():
    user, camera, store = open_table()
    camera.film(0.8, [PARIS])
    user.tap_city("milan")
    camera.film(0.8, [PARIS, LIMA])
    user.tap_city("lima")
    table = user.client.table
    history.begin_fix(table, len(table.sight.moves) - 2)
    taps(user, "@paris fix:go-on")
    assert (user.client.referee.fix, store.cards) == (None, {"infection-lima"})


def test_a_card_learned_under_a_wrong_name_is_forgotten_once_it_has_misled():
    user, camera, store = open_table()
    camera.film(0.8, [PARIS])
    user.tap_city("milan")
    user, camera, _ = open_table(store=store)
    camera.film(1.4, [PARIS])
    taps(user, "undo @paris")
    assert store.cards == set()


@pytest.mark.parametrize(
    "steps",
    [
        [[PARIS, LIMA], "paris"],
        [[PARIS], [], "lima"],
        ["paris", [PARIS], "lima"],
        [[PARIS], "lima", "paris"],
        [[PARIS], 30, "lima"],
    ],
    ids=["two cards", "taken away", "tapped first and then put down", "the top of a stack", "long ago"],
)
def test_nothing_is_learned_when_it_is_unclear_which_card_was_meant(steps):
    user, camera, store = open_table()
    for step in steps:
        if isinstance(step, list):
            camera.film(0.8, step)
        elif isinstance(step, str):
            user.tap_city(step)
        else:
            user.pause(step)
    assert store.cards == set()


@pytest.mark.parametrize(("learned", "new"), [([], set()), (["player-tokyo"], {"player-essen"})])
def test_a_card_after_a_flight_is_learned_only_if_it_cannot_be_the_spent_one(learned, new):
    user, camera, store = open_table("set hand p1 tokyo; set actions 1", learned=learned)
    user.beep("player-tokyo")
    user.tap("do:end")
    camera.film(0.8, [("player-essen", *MIDDLE)])
    user.tap_city("essen")
    assert (user.client.table.drafted, store.cards - set(learned)) == (("essen",), new)


def test_a_redo_names_no_card():
    user, camera, store = open_table()
    taps(user, "@paris undo")
    camera.film(0.8, [LIMA])
    user.tap("redo")
    assert store.cards == set()


def test_a_card_that_is_left_lying_after_the_guided_page_is_no_draw():
    user, camera, store = open_table()
    made = since(user)
    taps(user, "menu camera learn")
    camera.film(0.6, [PARIS])
    taps(user, "learn:infection-paris close close")
    camera.film(1.5, [("infection-paris", 392, 136)])
    assert (store.cards, made()) == ({"infection-paris"}, [])


def test_a_card_of_the_other_deck_is_not_learned():
    user, camera, store = open_table(learned=["player-madrid"])
    camera.film(0.8, [("player-paris", *MIDDLE)])
    user.tap_city("paris")
    assert store.cards == {"player-madrid"}


def test_the_bio_terrorists_card_is_not_learned():
    user, camera, store = open_table("set pawn bt cairo; set turn bt", GAME.replace(";", " with=bio-terrorist;", 1))
    taps(user, "private " + "pin:1 " * 8 + "verb:bt_draw")
    camera.film(0.8, [PARIS])
    user.tap_city("paris")
    assert (user.client.referee.state.bt.hand, store.cards) == (("paris",), set())


def test_a_learned_card_is_no_key_to_his_screen():
    hunt = GAME.replace(";", " with=bio-terrorist;", 1)
    user, camera, _ = open_table("set pawn bt cairo; set turn bt", hunt, learned=[KEY_CARD])
    taps(user, "private " + "pin:1 " * 8)
    user.show(KEY_CARD)
    user.tap("hide")
    camera.film(3.5, [(KEY_CARD, *MIDDLE)])
    assert (user.hub.lock.has_key_card, user.scene().secret) == (True, False)


def test_an_epidemic_that_is_put_down_again_counts_only_if_the_players_say_so():
    user, camera, _ = open_table("p1 end", learned=["player-epidemic-1"])
    made = since(user)
    camera.put_down(1.4, "player-epidemic-1").put_down(1.4, "player-epidemic-1")
    assert (made(), user.client.table.drafted) == ([], ("epidemic",))
    user.tap("another")
    assert made() == ["draw epidemic epidemic"]


def test_a_card_in_doubt_is_offered_and_waits_for_a_tap():
    user, camera, _ = open_table(learned=["infection-milan", "infection-madrid", "infection-paris"])
    made = since(user)
    covered = cv2.ellipse(unlabelled("infection-milan").copy(), (189, 170), (62, 60), 0, 0, 360, (140, 165, 220), -1)
    camera.face = lambda _card: covered
    camera.film(2, [PARIS])
    assert made() == []
    user.tap("card:infection-milan")
    assert made() == ["infect milan"]


def test_a_full_disk_is_told_and_the_game_goes_on(tmp_path):
    (tmp_path / "file").touch()
    user, camera, _ = open_table(store=Store(tmp_path / "file" / "cards"))
    made = since(user)
    camera.film(0.8, [PARIS])
    user.tap_city("paris")
    assert (made(), "cannot be changed" in user.client.notice) == (["infect paris"], True)


def test_the_guided_page_takes_one_tap_a_card_and_refuses_forgets_and_relearns():
    user, camera, store = open_table()
    made = since(user)
    taps(user, "menu camera learn learn:infection-paris")
    assert store.cards == set()
    for card in ("infection-paris", "infection-lima"):
        camera.film(0.4).film(0.8, [(card, *MIDDLE)])
        user.tap(f"learn:{card}")
    assert store.cards == {"infection-paris", "infection-lima"}
    camera.film(0.6).film(1.4, [PARIS])
    assert "Paris (infection card) is learned already" in texts(user)
    user.tap("learn:infection-milan")
    assert "That looks like Paris" in texts(user)
    first = store.views_of("infection-paris")
    taps(user, "learn:infection-paris agree")
    assert len(store.views_of("infection-paris")) == 1
    assert store.views_of("infection-paris") != first
    taps(user, "learn:infection-lima agree close close")
    camera.film(1.4, [PARIS])
    assert (store.cards, made()) == ({"infection-paris"}, [])
