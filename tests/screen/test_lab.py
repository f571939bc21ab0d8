from time import monotonic

import pytest

from tools.gallery import LAB, LAB_FREE, LAB_READY
from tools.touching import taps


def spots(finger, line=0):
    return [(spot.takes, spot.cube) for spot in finger.scene().content.main.lines[line].spots]


def test_a_dish_shows_what_each_way_would_keep_and_lose(app):
    finger = taps(app(LAB), "right right lab")
    assert "4 lab actions at best." in finger.texts()
    taps(finger, "lab:sample-1")
    assert [(way.label, dict(way.cubes), way.detail) for way in finger.scene().content.tray.cards] == [
        ("Centrifuge: black", {"black": 1}, "Loses 2 red"),
        ("Centrifuge: red", {"red": 2}, "Loses 1 black"),
        ("Separator", {"black": 1, "red": 1}, "Loses 1 red"),
    ]
    assert taps(finger, "lab:separator").client.table.state.cubes_at("separator", "black") == 2
    assert "Loses 1 black" in taps(finger, "undo lab:sample-1").texts()


def test_a_card_of_the_hand_characterizes_and_gray_spots_take_its_color(app):
    finger = taps(app(LAB), "right right lab")
    assert spots(finger, 1) == [("blue", ""), *[("yellow", "")] * 3, *[("gray", "")] * 2]
    taps(finger, "pick:cairo")
    assert finger.client.notice == "The Sequence card on Line 2 is for yellow or blue, not black."
    taps(finger, "pick:paris")
    assert spots(finger, 1) == [*[("blue", "")] * 3, *[("yellow", "")] * 3]
    assert [slot.card and slot.card.label for slot in finger.scene().content.main.lines[1].slots] == ["Paris", None]


def test_a_line_that_no_card_fits_names_none(app):
    finger = taps(app(f"{LAB}; set hand p1 cairo"), "right right lab lab:line-2")
    assert finger.client.notice == "Ana holds no city card for that."


def test_a_card_with_two_uses_asks_which(app):
    finger = taps(app(f"{LAB}; set sequence line-2 small-red"), "right right lab pick:tokyo")
    assert {"Use the Tokyo card", "Line 2, closing the other"} <= set(finger.texts())
    assert "tokyo" in finger.client.table.state.hands["p1"]


def test_a_hidden_hand_stays_hidden_in_the_lab(app):
    finger = taps(app(LAB.replace("with=", "hands=hidden with=")), "right right lab")
    assert [card.key for card in finger.scene().content.main.hand] == ["peek"]


@pytest.mark.parametrize(("record", "line"), [(LAB, "line-2"), (LAB_READY, "line-1")])
def test_the_lab_looks_the_same_whatever_a_hidden_hand_holds(app, record, line):
    def seen(hand):
        hidden = f"{record.replace('with=', 'hands=hidden with=')}\nset hand p1 {hand}"
        finger = taps(app(hidden), "right right lab")
        return finger.scene().content, taps(finger, f"lab:{line}").client.notice, finger.scene().content

    fitting = seen("essen manila osaka seoul")
    assert fitting == seen("cairo delhi riyadh tehran")
    assert fitting[1] == "Look at your cards first."


def test_an_overruling_ends_with_its_question(app):
    finger = taps(app(f"{LAB}; set pawn p1 lima"), "right right lab lab:line-2 overrule cancel")
    assert not finger.client.table.state.overruling and not finger.scene().content.tray.cards


def test_an_overruled_card_goes_on_its_line(app):
    finger = taps(app(f"{LAB}; set pawn p1 lima"), "right right lab pick:lima overrule use:0")
    assert finger.client.table.state.lines["line-2"].color == "yellow"


def test_the_actions_can_be_ended_from_the_lab(app):
    finger = taps(app(f"{LAB}; set actions 1"), "right right lab")
    assert not finger.button("do:end")
    assert taps(finger, "pick:tokyo do:end").client.table.state.awaiting == "draw"


def test_a_finished_line_cures_and_says_what_a_swap_would_lose(app):
    finger = taps(app(LAB_READY), "right right lab verb:sequence pick:small-blue right")
    assert spots(finger)[:3] == [("blue", "blue"), ("any", "yellow"), ("red", "red")]
    assert "A swap loses 8 cubes, Taipei, Tokyo and the vial." in finger.texts()
    finger = taps(app(LAB_READY), "right right lab lab:line-1 done")
    assert finger.client.table.state.is_cured("red")


@pytest.mark.parametrize("way", ["", "lab", "actions"])
def test_nothing_says_to_end_the_actions_while_a_lab_action_is_free(app, way):
    game = taps(app(LAB_FREE), f"right {way}").scene().content
    assert "free" in game.instruction.headline


def test_cubes_travel_to_the_growth_dish_and_then_double(app):
    from companion.screen.canvas import Pose

    finger = taps(app(LAB), "right right lab")
    finger.hub.change(animations=True)
    began = monotonic()
    taps(finger, "process:centrifuge:growth:")
    moving = [each.motion for each in finger.surfaces() if each.motion and each.motion.began >= began]
    starts = [motion.pose(0) for motion in sorted(moving, key=lambda motion: motion.began)]
    assert [start.opacity for start in starts] == [1, 1, 0, 0]
    assert all(start.right < -100 for start in starts[:2])
    assert all(motion.pose(1) == Pose() for motion in moving)


def test_a_doubling_that_would_lose_is_warned_of_and_takes_another_tap(app):
    finger = taps(app(f"{LAB}; set cubes growth red 16"), "right right lab lab:centrifuge lab:growth")
    assert "Loses the game: too few red cubes" in finger.texts()
    assert not finger.client.table.state.result


def test_a_tap_that_would_close_the_other_line_warns_first(app):
    finger = taps(app(f"{LAB}; set hand p1 tokyo; set sequence line-2 small-red"), "right right lab lab:line-2")
    assert "Line 2, closing the other" in finger.texts()
    assert len(finger.client.table.state.lines) == 2


def test_a_sequence_card_is_checked_once_and_can_be_corrected_for_this_game_and_later_ones(app):
    finger = taps(
        app("game roles=medic,pilot with=lab; position; set sequence line-1 small-red"), "wrong more:red close lab"
    )
    assert spots(finger) == [("red", "")] * 5
    old = finger.client.referee.game
    taps(finger, "menu box card:small-red more:red close close close menu new start")
    assert finger.client.table.state.card_values == {("small-red", "red"): "6"}
    taps(finger, f"menu saved game:{old} lab")
    assert spots(finger) == [("red", "")] * 5
