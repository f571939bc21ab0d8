"""What was seen cannot be unseen: taking it back asks, is told, and stays in the log. And who may choose a PIN."""

import pytest

from companion.record import format_record, parse_entry, replay
from companion.referee.dealer import Dealer
from companion.referee.lock import Lock
from tools.touching import GAME, HUNT, his_phone, screen, since, taps

PIN = "pin:1 " * 8
SEARCH = "Taken back: a move that searched for the Bio-Terrorist."
CARDS = "Taken back: cards that the app had shown."
TEAMS = "game roles=medic,scientist,pilot,archivist with=team; position; goal t1 goal-1; goal t2 goal-2"


def log(finger):
    return replay(format_record(finger.client.referee.entries), in_public=True).log


def test_a_search_is_not_taken_back_unasked_or_untold(app, monkeypatch):
    finger, cues = taps(app(HUNT), "@miami @bogota undo"), []
    monkeypatch.setattr(finger.hub.devices, "cue", cues.append)
    assert finger.client.table.state.pawns["p1"] == "bogota"
    finger.tap("confirm")
    assert (finger.client.table.state.pawns["p1"], finger.client.notice.startswith(SEARCH)) == ("miami", True)
    assert cues
    taps(finger, "undo confirm @chicago")
    assert SEARCH in screen(finger)
    assert log(finger).count(SEARCH) == 2
    assert SEARCH in screen(taps(finger, "menu history turn:0"))


@pytest.mark.parametrize("keys", ["jump", "fix"])
def test_the_history_is_no_way_around_it(app, keys):
    finger = taps(app(f"{HUNT}; p1 drive miami"), f"menu history ~Miami {keys} confirm")
    assert (finger.client.table.state.pawns["p1"], log(finger)[-1]) == ("atlanta", SEARCH)


def test_a_step_that_showed_nothing_is_undone_at_once_and_leaves_no_note(app):
    finger = taps(app(f"{GAME}; p1 drive miami; p1 end; draw lima tokyo"), "undo undo undo")
    assert finger.client.table.state.pawns["p1"] == "atlanta"
    assert not any("Taken back" in line for line in log(finger))


def test_a_card_that_the_app_dealt_comes_again_after_an_undo(app):
    finger = taps(app(f"{GAME}; p1 end; draw lima tokyo", dealt=["infection"]), "deal")
    dealt = finger.client.table.state.infection_discard
    taps(finger, "undo confirm undo undo @miami do:end @essen @milan deal")
    assert (finger.client.table.state.infection_discard, log(finger).count(CARDS)) == (dealt, 1)


def test_he_cannot_look_at_the_top_card_unseen(app):
    finger = app(f"{HUNT}; set turn bt", dealt=["infection"])
    taps(finger, f"private {PIN} verb:bt_draw undo confirm hide close")
    assert "cards that the app had shown to the Bio-Terrorist" in finger.client.notice
    assert "cards that the app had shown to the Bio-Terrorist" in log(finger)[-1]


def test_a_fix_does_not_change_what_the_app_deals(app):
    finger = app(f"{GAME}; p1 end; draw lima tokyo", dealt=["infection"])
    table = taps(finger, "deal").client.table
    dealt = table.state.infection_discard
    taps(finger, "menu history turn:1 step:6 fix confirm fix:go-on")
    assert (len(dealt), table.state.infection_discard) == (2, ())
    assert taps(finger, "deal").client.table.state.infection_discard == dealt


def test_a_forecast_of_the_apps_deck_is_spent_once_it_has_shown_the_cards(app):
    finger = app(f"{GAME}; set hand p1 forecast", dealt=["infection"])
    table = taps(finger, "pick:forecast verb:event_forecast").client.table
    assert (table.state.hands["p1"], finger.button("cancel")) == ((), None)
    top = [choice.value for choice in table.prompt().cards]
    taps(finger, f"pick:{top[5]} pick:{top[1]} undo pick:{top[2]} done")
    assert table.state.infection_deck.cards[:6] == [top[n] for n in (5, 2, 0, 1, 3, 4)]
    assert CARDS not in log(finger)
    taps(finger, "undo confirm")
    assert (table.state.hands["p1"], log(finger)[-1]) == (("forecast",), CARDS)


def test_two_mutation_events_that_the_app_deals_are_drawn_before_their_order_is_asked(app, monkeypatch):
    both = ["the-mutation-spreads", "the-mutation-intensifies"]
    monkeypatch.setattr(Dealer, "cards", lambda *_: both)
    finger = app("game roles=medic,scientist with=mutation; position; p1 end", dealt=["player"])
    made = since(finger)
    assert not taps(finger, "deal").button("cancel")
    finger.tap(f"pick:{both[1]}")
    assert made() == [f"draw {both[1]} {both[0]}"]


def test_an_infection_that_he_undoes_after_his_turn_is_taken_off_the_board(app):
    finger = app(f"{HUNT}; set turn bt; bt infect; bt end")
    his = his_phone(finger.hub)
    for _ in range(2):
        his.undo()
        finger.hub.changed()
        finger.settle()
    assert "Cairo now has 0 purple." in finger.texts()


@pytest.mark.parametrize("keys", ["menu history step:1 fix", "menu private"])
def test_nobody_chooses_his_pin_before_the_screen_is_passed_to_him(app, keys):
    finger = taps(app("game roles=medic,scientist with=bio-terrorist; infect lima"), keys)
    assert not finger.button("pin:0")


def test_in_an_imported_game_a_pin_is_chosen_only_in_its_owners_turn_and_is_logged(app):
    assert not taps(app(HUNT), "menu private").button("pin:0")
    finger = taps(app(TEAMS), "menu goal:t2")
    assert not finger.button("pin:0")
    assert "Goal 1" in screen(taps(finger, f"menu goal:t1 {PIN}"))
    assert log(finger)[-1] == "Team 1 has a new PIN."


def test_a_forgotten_pin_is_replaced_in_front_of_everyone(app):
    finger = app(f"{HUNT}; set turn bt")
    Lock(finger.client.referee).choose_pin("9999")
    taps(finger, "private " + "pin:2 " * 20 + f"forgot agree {PIN}")
    assert (finger.client.pages[-1].secret, finger.client.notice) == (False, "The Bio-Terrorist has a new PIN.")
    assert taps(finger, "private " + "pin:1 " * 4).client.pages[-1].secret
    taps(finger, "hide close undo " + "pin:1 " * 4)
    assert "The Bio-Terrorist has a new PIN." in log(finger)


def goal_page(app, record):
    finger = app(record)
    Lock(finger.client.referee, "t1").choose_pin("1111")
    return taps(finger, "menu goal:t1" + " pin:1" * 4)


def test_a_changed_goal_is_told_and_logged_without_naming_it(app):
    finger, told = taps(goal_page(app, TEAMS), "change pick:goal-5 close"), "Team 1 has named another Goal card."
    assert finger.client.referee.state.teams.goals["t1"] == "goal-5"
    assert told in finger.client.notice
    assert [line for line in log(finger) if "Goal" in line] == [told]


def test_naming_a_first_goal_or_the_same_one_again_is_no_change(app):
    finger = taps(goal_page(app, TEAMS.partition("; goal")[0]), "pick:goal-5 change pick:goal-5")
    assert finger.client.referee.state.teams.goals == {"t1": "goal-5"}
    assert not any("Goal" in line for line in log(finger))


def test_a_goal_that_the_app_dealt_cannot_be_changed(app):
    finger = goal_page(app, TEAMS.replace("with=team", "with=team goals=1"))
    assert "Team 1 has" in screen(finger)
    assert not finger.button("change")
    table = finger.client.table
    table.do(lambda: table.note(parse_entry("goal t1 goal-5")))
    assert (table.refused, finger.client.referee.state.teams.goals["t1"]) == (True, "goal-1")
