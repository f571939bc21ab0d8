"""Players' phones beside a table screen."""

from functools import partial

import pytest

from companion.demo.user import User
from companion.hub.hub import Hub
from companion.record import format_entry, parse_entry
from companion.record.journal import Journal
from companion.referee.lock import Lock
from companion.referee.transfer import records
from companion.rules import Viewer
from companion.scene.scenes import to_json
from companion.table.review import history
from tools.tables import SETUP, referee_for
from tools.touching import taps

OPEN = "game roles=medic,scientist; position"
HIDDEN = "game roles=medic,scientist hands=hidden; position"
SEVEN = "chicago london madrid milan lagos moscow seoul"


@pytest.fixture
def sit_down():
    """Opens a record, and gives the users of the table's screen and of the first two players' phones."""
    hubs = []

    def open_record(record, dealt=()):
        journal = Journal(None)
        referee = referee_for(record, journal, dealt)
        for seat in ("p1", "p2"):
            Lock(referee, seat).set_phone(seat)
        hubs.append(hub := Hub(journal, referee))
        return User(hub), User(hub, hub.connect(Viewer("p1"))), User(hub, hub.connect(Viewer("p2")))

    yield open_record
    for hub in hubs:
        hub.close()


def last_move(user):
    return [format_entry(entry) for entry in user.client.referee.last.entries]


def test_a_phone_does_not_draw_and_infect_for_the_player_after_a_quiet_night(sit_down):
    table, ana, _ = sit_down("game roles=medic,scientist track=cards; position; p1 event one-quiet-night")
    taps(ana, "pick:lima")
    assert (ana.client.notice, last_move(ana)) == ("That is another player's move.", ["p1 event one-quiet-night"])
    assert last_move(taps(table, "pick:lima")) == ["draw ? ?", "draw ? ?", "infect lima"]


def test_a_phone_enters_what_a_missed_turn_took_from_its_hidden_hand(sit_down):
    table, ana, ben = sit_down(f"{HIDDEN}; set hand p1 {SEVEN}; set hand p2 one-quiet-night; p1 end")
    taps(table, "menu played-on @paris @lima")
    assert last_move(taps(ana, "pick:london")) == ["p1 discard london"]
    assert last_move(taps(ben, "events verb:event_one-quiet-night")) == ["p2 event one-quiet-night"]
    assert table.sees("caught-up") and not ana.sees("caught-up")


def test_with_open_hands_the_table_catches_up_alone(sit_down):
    table, ana, _ = sit_down(OPEN)
    taps(table, "menu played-on")
    assert ana.scene().content.instruction.headline == "The table is catching up"


def test_a_wrong_card_in_a_hidden_hand_is_corrected_on_its_phone_so_that_the_real_one_can_be_drawn(sit_down):
    table, ana, ben = sit_down(f"{HIDDEN}; set hand p2 lima; p1 end")
    assert taps(ana, "@lima @paris").client.refused
    taps(ben, "menu correct pick:lima pick:lagos done")
    assert table.client.referee.state.hands["p2"] == ("lagos",)
    assert last_move(taps(ana, "@lima @paris")) == ["draw lima paris"]


def test_a_correction_that_was_being_asked_for_ends_with_the_game(sit_down):
    table, ana, _ = sit_down(f"{OPEN}; set outbreaks 7; set cubes lima yellow 3; p1 end; draw paris essen")
    taps(table, "menu correct verb:set_pawn")
    taps(ana, "@lima")
    assert table.sees("replay")


def test_an_overruling_does_not_outlast_its_question_when_a_phone_moves_on(sit_down):
    table, ana, _ = sit_down(f"{OPEN}; p1 end; draw paris essen; infect lima")
    taps(table, "menu correct verb:set_pawn")
    taps(ana, "@cairo")
    assert taps(table, "@karachi").client.refused
    assert last_move(table) == ["infect cairo"]


def test_a_hand_that_was_looked_at_is_covered_again_after_another_screens_move():
    journal = Journal(None)
    hub = Hub(journal, referee_for(f"{HIDDEN}; set hand p1 lima", journal))
    table = taps(User(hub), "peek")
    taps(User(hub, hub.connect()), "@miami")
    assert table.sees("peek")


def test_taking_back_an_ending_that_showed_the_hidden_hands_is_asked_about_and_noted(sit_down):
    table, _, ben = sit_down(f"{HIDDEN}; set hand p2 lima; set player-deck 0; p1 end")
    taps(table, "undo confirm")
    assert last_move(table)[-1] == "took-back ending"
    assert ben.client.table.recent_remarks()


def test_the_public_log_does_not_say_why_a_card_was_overruled(sit_down):
    def log(card):
        table, *_ = sit_down(f"{HIDDEN}; set hand p2 {card}; overrule; p1 direct lima")
        return list(records(table.hub.library.games()).values())

    assert log("lima") == log("tokyo")


def test_an_error_report_names_no_card_of_a_hidden_hand(sit_down):
    table, *_ = sit_down(f"{HIDDEN}; set hand p2 lima")
    table.client.rescue(KeyError("lima"))
    assert b"lima" not in b"".join(table.client.pages[-1].report.values())


def test_only_the_table_is_offered_its_check_when_a_card_does_not_fit(sit_down):
    record = "game roles=medic,scientist track=cards; position; draw ? epidemic; bottom lima; intensify"
    table, ana, _ = sit_down(record)
    for user in (table, ana):
        user.client.tap_city("paris")
        user.tap("overrule")
    assert table.sees("check") and ana.sees("mixed") and not ana.sees("check")


def test_a_jump_to_before_the_board_was_followed_names_no_pawn(sit_down):
    table, *_ = sit_down("game roles=medic,scientist track=cards; position; draw ? ?; infect lima; infect paris")
    table.client.referee.enter([parse_entry("track actions")])
    table.client.play(table.client.table, partial(history.jump, table.client.table, 3))
    assert table.client.referee.cursor == 3 and "Pawns" not in table.client.notice


@pytest.mark.parametrize("way_on", ["ben: done", "table: undo confirm"])
def test_no_move_cuts_short_a_forecast_that_is_being_put_in_order_on_a_phone(sit_down, way_on):
    users = dict(zip(("table", "ana", "ben"), sit_down(f"{OPEN}; set hand p2 forecast", ["infection"]), strict=True))
    taps(users["ben"], "events verb:event_forecast")
    assert taps(users["ana"], "@miami").client.refused
    assert users["ben"].sees("done")
    who, keys = way_on.split(": ")
    taps(users[who], keys)
    assert last_move(taps(users["ana"], "@miami")) == ["p1 drive miami"]


def test_a_forecast_shows_its_cards_as_infection_cards(sit_down):
    *_, ben = sit_down(f"{OPEN}; set hand p2 forecast", ["infection"])
    cards = taps(ben, "events verb:event_forecast").scene().content.tray.cards
    assert [card.infection for card in cards] == [True] * 6


RESULTS = "game roles=medic,scientist track=results; position; set cubes miami yellow 2"
QUIET_NIGHT = "events verb:event_one-quiet-night"
DROPPED = "What was begun here has been dropped."


def test_two_phones_name_their_starting_hands_at_the_same_time(sit_down):
    _, ana, ben = sit_down(f"game roles=medic,scientist hands=hidden; {SETUP}")
    taps(ben, "@chicago @london @madrid")
    taps(ana, "@milan @seoul @manila @taipei")
    assert last_move(taps(ben, "@lagos")) == ["deal p2 chicago london madrid lagos"]


def test_an_event_on_a_phone_leaves_a_half_stated_turn_as_it_is(sit_down):
    table, _, ben = sit_down(f"{RESULTS}; set hand p2 one-quiet-night")
    taps(table, "@miami")
    taps(ben, QUIET_NIGHT)
    assert last_move(taps(table, "do:end"))[:2] == ["p1 drive miami", "p1 treat yellow"]


def test_an_airlift_on_a_phone_drops_a_half_stated_turn_and_says_so(sit_down):
    table, _, ben = sit_down(f"{RESULTS}; set hand p2 airlift")
    taps(table, "@miami")
    taps(ben, "events verb:event_airlift pick:p1 @washington")
    assert last_move(ben) == ["p2 event airlift p1 washington"]
    assert DROPPED in table.client.notice
    assert not table.client.table.by_result.has_statement


def test_an_event_on_a_phone_leaves_a_half_named_draw_as_it_is(sit_down):
    table, _, ben = sit_down(f"{OPEN}; set hand p2 one-quiet-night; p1 end")
    taps(table, "@lima")
    taps(ben, QUIET_NIGHT)
    assert last_move(taps(table, "@paris")) == ["draw lima paris"]


def test_a_draw_that_another_screen_has_finished_is_not_taken_up_again(sit_down):
    table, ana, _ = sit_down(f"{OPEN}; p1 end")
    taps(table, "@lima")
    taps(ana, "@tokyo @paris")
    assert DROPPED in table.client.notice
    assert not table.client.table.draft


def test_a_consent_that_comes_after_another_move_undoes_nothing(sit_down):
    hunt = "game roles=medic,scientist with=bio-terrorist; position; set pawn bt cairo; set turn bt; bt end"
    table, _, ben = sit_down(hunt)
    table.hub.lock.choose_pin("1357")
    Lock(table.client.referee, "bt").set_phone("bt")
    his = User(table.hub, table.hub.connect(Viewer("bt")))
    taps(table, "undo")
    assert his.sees("agree")
    taps(ben, "@miami")
    assert not his.sees("agree")
    assert DROPPED in table.client.notice
    assert last_move(table) == ["p2 drive miami"]


def test_an_open_history_follows_a_phones_moves_and_an_open_step_closes(sit_down):
    table, ana, _ = sit_down(OPEN)
    taps(ana, "@miami @bogota")
    taps(table, "menu history step:3")
    taps(ana, "undo undo @washington")
    assert table.scene().name == "HistoryPage"
    shown = to_json(table.scene()).decode()
    assert "Washington" in shown and "Bogot" not in shown


def leave(user):
    Lock(user.client.referee, user.client.viewer.id).set_phone("")
    user.hub.seats_changed()


def test_a_phone_that_leaves_a_hidden_hand_resets_neither_a_statement_nor_the_form_for_a_new_game(sit_down):
    table, _, ben = sit_down(RESULTS.replace("track=", "hands=hidden track="))
    second = taps(User(table.hub, table.hub.connect()), "menu new")
    taps(table, "@miami")
    form = second.client.pages[-1]
    leave(ben)
    assert second.client.pages[-1] is form
    assert last_move(taps(table, "do:end"))[:2] == ["p1 drive miami", "p1 treat yellow"]
