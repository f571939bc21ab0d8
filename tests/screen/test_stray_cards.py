"""A card counts only when it was meant: clips go through the watcher to the running screens.

A few tests also run with learned cards in place of labels. With CARDS=learned, as in `make soak`, they all do.
"""

import os

import pytest

from tools.cameras.tabletop import MIDDLE, WIDTH, Tabletop, fan, teach, unlabelled
from tools.touching import screen, since, taps

GAME = "game roles=medic,scientist; name p1 Ana; name p2 Ben; position"
FOUR, SEVEN = "tokyo lima paris cairo", "tokyo lima paris essen milan cairo delhi"
OVER_THE_LIMIT = f"set hand p1 {SEVEN}; p1 end; draw osaka miami"
SHUFFLING = "set cubes tokyo red 3; set infection-discard paris lima tokyo; p1 end; draw epidemic milan; bottom lagos"
BLUES = "paris milan essen london madrid"


def held(cities):
    return [f"player-{city}" for city in cities.split()]


LEARNED = (
    *held(f"{SEVEN} london madrid osaka atlanta government-grant one-quiet-night epidemic-1"),
    *(f"infection-{card}" for card in ("tokyo", "lima", "paris", "cairo", "lagos", "mutation-1")),
)


learned_too = pytest.mark.parametrize("cards", ["labelled", "learned"])


@pytest.fixture
def cards():
    return os.environ.get("CARDS", "labelled")


@pytest.fixture
def table(app, cards):
    """Gives the finger, the camera, and a function for the entries made since."""

    def open_table(lines, game=GAME, at_the_start=()):
        finger = app(f"{game}; {lines}")
        if cards == "labelled":
            return finger, Tabletop(finger, at_the_start), since(finger)
        teach(finger.hub.learned, LEARNED)
        return finger, Tabletop(finger, at_the_start, unlabelled), since(finger)

    return open_table


def test_a_hand_that_drifts_into_view_plays_nothing(table):
    _, camera, made = table(f"set hand p1 {FOUR}")
    camera.film(3, lambda t: fan(held(FOUR), WIDTH - 500 * t)).film(4, fan(held(FOUR), WIDTH - 500))
    assert made() == []


@learned_too
def test_the_last_card_of_a_hand_that_is_picked_up_plays_nothing(table):
    _, camera, made = table(f"set hand p1 {FOUR}")
    camera.film(1.5, fan(held(FOUR), 300)).film(4, fan(held("tokyo"), 300))
    assert made() == []


@pytest.mark.parametrize("place", [(WIDTH - 110, 150), (0, 150), (400, 430)])
def test_a_card_at_the_edge_is_only_offered(table, cards, place):
    finger, camera, made = table("set hand p1 tokyo")
    camera.film(4, [("player-tokyo", *place)])
    assert made() == []
    # Without a label, a card is not read at all unless most of it is in the picture.
    if cards == "labelled" or place == (0, 150):
        finger.tap("card:yes")
        assert made() == ["p1 direct tokyo"]


def test_a_card_carried_slowly_across_plays_nothing(table):
    _, camera, made = table("set hand p1 tokyo")
    camera.film(5, lambda t: [("player-tokyo", WIDTH - 1100 * t, 150)]).film(1)
    assert made() == []


@pytest.mark.parametrize(("lines", "card"), [("set hand p1 tokyo", "player-tokyo"), ("p1 end", "player-epidemic-1")])
def test_a_card_that_lies_there_at_the_start_counts_only_once_it_is_put_down_again(table, lines, card):
    finger, camera, made = table(lines, at_the_start=[(card, *MIDDLE)])
    camera.film(5, [(card, *MIDDLE)])
    assert (made(), finger.client.table.drafted) == ([], ())
    camera.film(1.5).film(3.5, [(card, *MIDDLE)])
    assert made() or finger.client.table.drafted


def test_faces_glimpsed_in_a_shuffle_count_for_nothing_and_the_next_card_does(table):
    _, camera, made = table(SHUFFLING)
    camera.film(0.6, [("infection-tokyo", 420, 120)]).film(0.5).film(0.6, [("infection-lima", 460, 140)]).film(1.5)
    assert made() == []
    camera.put_down(2, "infection-lima")
    assert made() == ["intensify", "infect lima"]


def test_discards_spread_out_face_up_are_no_infections(table):
    finger, camera, made = table(SHUFFLING)
    discards = "infection-paris", "infection-lima", "infection-tokyo"
    camera.film(3, fan(discards, 230)).film(0.6).put_down(3, *discards)
    assert made() == []
    assert "Too many cards" in screen(finger)


@learned_too
def test_a_hand_in_view_at_the_limit_is_not_discarded(table):
    _, camera, made = table(OVER_THE_LIMIT)
    camera.film(4, fan(held(SEVEN), 60)).film(1)
    assert made() == []
    camera.put_down(3.5, *held("lima essen"))
    assert sorted(made()) == ["p1 discard essen", "p1 discard lima"]


def test_a_drawn_card_on_its_way_to_the_hand_is_not_discarded(table):
    finger, camera, made = table(OVER_THE_LIMIT)
    camera.film(4, [("player-osaka", *MIDDLE)])
    assert made() == []
    finger.tap("card:yes")
    assert made() == ["p1 discard osaka"]


def test_a_card_that_is_handed_over_is_not_taken_back(table):
    finger, camera, made = table("set hand p1 atlanta")
    finger.tap("verb:give")
    camera.put_down(4, "player-atlanta")
    assert made() == ["p1 give atlanta to=p2"]


def test_a_glimpsed_event_asks_nothing(table):
    _, camera, made = table("set hand p2 government-grant; p1 end; draw lima cairo")
    camera.put_down(0.6, "player-government-grant").put_down(2, "infection-paris")
    assert made() == ["infect paris"]


def test_an_infection_card_is_never_the_target_of_an_event_and_waits_for_the_question_to_close(table):
    finger, camera, made = table("set hand p2 government-grant; p1 end; draw lima cairo")
    camera.put_down(3.5, "player-government-grant").film(4, [("infection-paris", *MIDDLE)])
    assert (made(), finger.client.table.prompt().headline) == ([], "Build the station where?")
    finger.tap("cancel")
    camera.film(0.4, [("infection-paris", *MIDDLE)])
    assert made() == ["infect paris"]


def test_an_epidemic_named_by_touch_does_not_count_again_unless_the_players_say_so(table):
    finger, camera, made = table("p1 end")
    finger.tap("pick:epidemic")
    camera.put_down(2, "player-epidemic-3")
    assert (made(), finger.client.table.drafted) == ([], ("epidemic",))
    finger.tap("another")
    assert made() == ["draw epidemic epidemic"]


def test_a_mutation_card_named_by_touch_does_not_count_again(table):
    lines = "set epidemics 3; set infection-top mutation mutation lima; p1 end; draw essen milan"
    finger, camera, made = table(lines, GAME.replace("scientist", "scientist with=mutation"))
    taps(finger, "pick:mutation @tokyo")
    camera.put_down(2, "infection-mutation-1")
    assert made() == ["infect mutation", "bottom tokyo"]


def test_a_stray_card_leaves_the_menu_open(table):
    finger, camera, made = table("set hand p1 tokyo")
    finger.tap("menu")
    camera.film(4, [("player-tokyo", *MIDDLE)])
    assert finger.button("history")
    finger.tap("close")
    camera.film(4, [("player-tokyo", *MIDDLE)])
    assert made() == []


@learned_too
def test_draws_that_rest_two_seconds_count_also_on_a_growing_pile(table):
    _, camera, made = table("set actions 0")
    pile = [
        ("player-lima", 200, 130),
        ("player-essen", 210, 135),
        ("infection-paris", 600, 130),
        ("infection-cairo", 605, 140),
    ]
    for number in range(1, 5):
        camera.film(2, pile[:number])
    assert made() == ["p1 end", "draw lima essen", "infect paris", "infect cairo"]


@learned_too
def test_a_card_that_would_be_spent_says_so_and_counts_within_three_and_a_half_seconds(table):
    finger, camera, made = table("set hand p1 tokyo")
    camera.film(1, [("player-tokyo", *MIDDLE)])
    assert (made(), "Direct Flight: Tokyo" in finger.texts()) == ([], True)
    camera.film(2.5, [("player-tokyo", *MIDDLE)])
    assert made() == ["p1 direct tokyo"]


@pytest.mark.parametrize("cancel", ["lift", "tap"])
def test_a_card_that_would_be_spent_can_be_cancelled(table, cancel):
    finger, camera, made = table("set hand p1 tokyo")
    camera.film(2, [("player-tokyo", *MIDDLE)])
    if cancel == "tap":
        finger.tap("card:no")
    camera.film(4, [("player-tokyo", *MIDDLE)] if cancel == "tap" else [])
    assert (made(), "Direct Flight: Tokyo" in finger.texts()) == ([], False)


def test_a_card_that_lay_there_in_the_turn_before_is_not_played(table):
    finger, camera, made = table("set hand p2 tokyo; p1 end; draw lima cairo; infect paris")
    camera.film(0.8, [("player-tokyo", *MIDDLE)])
    finger.tap_city("essen")
    camera.film(4, [("player-tokyo", *MIDDLE)])
    assert made() == ["infect essen"]


def test_cards_laid_down_one_by_one_make_a_cure(table):
    _, camera, made = table(f"set hand p1 {BLUES}")
    for number in range(1, 6):
        camera.film(1.4, camera.spread(held(BLUES))[:number])
    camera.film(2.1, camera.spread(held(BLUES)))
    assert [sorted(entry.split()) for entry in made()] == [sorted(f"p1 cure blue {BLUES}".split())]


def test_an_event_without_questions_is_played_with_no_tap(table):
    _, camera, made = table("set hand p2 one-quiet-night")
    camera.put_down(3.5, "player-one-quiet-night")
    assert made() == ["p2 event one-quiet-night"]


def test_the_bio_terrorist_draws_only_a_card_that_rests(table):
    hunt = GAME.replace("scientist", "scientist with=bio-terrorist")
    finger, camera, made = table("set pawn bt cairo; set turn bt", hunt)
    taps(finger, "private " + "pin:1 " * 8 + "verb:bt_draw")
    camera.put_down(0.6, "infection-lima").put_down(2, "infection-paris")
    assert [entry for entry in made() if entry.startswith("bt")] == ["bt draw paris"]


def test_a_scanners_beep_counts_at_once(table):
    finger, _, made = table("set hand p1 tokyo")
    finger.beep("player-tokyo")
    assert made() == ["p1 direct tokyo"]


def test_a_card_that_was_cancelled_is_only_offered_after_a_nudge(table):
    finger, camera, made = table("set hand p1 tokyo")
    camera.film(2, [("player-tokyo", *MIDDLE)])
    finger.tap("card:no")
    camera.film(0.3, lambda part: [("player-tokyo", MIDDLE[0] + 35 * part, MIDDLE[1])])
    camera.film(4, [("player-tokyo", MIDDLE[0] + 35, MIDDLE[1])])
    assert (made(), finger.sees("card:yes")) == ([], True)


@pytest.mark.parametrize(
    ("lines", "card", "place"),
    [
        (SHUFFLING, "infection-lima", (0, 150)),
        (f"set hand p2 resilient-population; {SHUFFLING}", "infection-lima", MIDDLE),
        ("set actions 0", "player-lima", (0, 150)),
    ],
    ids=["a discard at the edge", "a search of the discards", "a player card at the edge"],
)
def test_a_card_that_may_lie_there_for_another_reason_ends_no_step_by_itself(table, lines, card, place):
    finger, camera, made = table(lines)
    camera.film(3, [(card, *place)])
    assert made() == []
    finger.tap("card:yes")
    assert made()


def test_cards_that_were_put_down_too_early_are_offered_once_they_are_due(table):
    finger, camera, made = table("set actions 1")
    lying = camera.spread(held("lima tokyo"))
    camera.film(2, lying)
    finger.tap_city("miami")
    camera.film(1, lying)
    assert made() == ["p1 drive miami"]
    finger.tap("card:yes")
    assert made()[1:] in (["p1 end", "draw lima tokyo"], ["p1 end", "draw tokyo lima"])


def test_an_infection_card_that_outwaited_a_discard_is_offered(table):
    finger, camera, made = table("set hand p1 tokyo lima paris essen milan cairo; p1 end; draw osaka miami")
    camera.film(14, [("infection-lagos", *MIDDLE)])
    finger.tap("pick:tokyo")
    camera.film(1, [("infection-lagos", *MIDDLE)])
    assert "Drawn: Lagos" in finger.texts()
    finger.tap("card:yes")
    assert made() == ["p1 discard tokyo", "infect lagos"]
