"""The shortcuts of a game with every action: each makes just what it names, and none makes it by accident."""

import pytest

from tools.cameras.tabletop import Tabletop
from tools.tables import SETUP
from tools.touching import GAME, HUNT, double_tap, screen, since, state_of, taps

BEN = f"{GAME}; set turn p2"
SOLO = "game roles=scientist with=solo; position"
TEAMS = "game roles=medic,scientist,pilot,archivist with=team; position"
LAB = "game roles=scientist,field-director with=lab; position; set sequence line-1 small-blue"
DIRECTOR = "game roles=field-director,medic; position; set cubes miami yellow 2"
SHUFFLING = "set infection-discard paris lima; p1 end; draw epidemic milan; bottom lagos"
PIN = "private " + "pin:1 " * 8
KEY = "role-bio-terrorist"


@pytest.mark.parametrize(
    ("record", "key", "entries"),
    [
        (f"{BEN}; set cubes atlanta blue 3", "treat:3 blue", ["p2 treat blue"] * 3),
        (f"{BEN}; set cubes atlanta blue 1; set cubes atlanta red 1", "treat:all", ["p2 treat blue", "p2 treat red"]),
        (
            f"{BEN}; set cubes bogota yellow 3",
            "trip:bogota",
            ["p2 drive miami", "p2 drive bogota", "p2 treat yellow", "p2 treat yellow"],
        ),
        (DIRECTOR, "treat:miami yellow", ["p1 treat yellow city=miami"]),
        (f"{SOLO}; set turn cdc", "@miami", ["cdc drive miami", "cdc end"]),
        (f"{TEAMS}; p1 drive miami; p1 drive bogota; p1 drive lima", "@santiago", ["p1 drive santiago", "p1 end"]),
    ],
)
def test_one_tap_makes_these_entries_and_one_undo_takes_them_back(user_at, record, key, entries):
    user = user_at(record)
    before, made = state_of(user), since(user)
    taps(user, key.replace(" ", "_"))
    assert made() == entries
    assert state_of(taps(user, "undo")) == before


def test_no_shortcut_treats_more_cubes_than_there_are_actions(user_at):
    user = user_at(f"{BEN}; set cubes atlanta blue 3; set cubes atlanta red 1; set actions 2")
    assert [user.sees(key) for key in ("treat:2 blue", "treat:3 blue", "treat:all")] == [True, False, False]


def test_a_trip_stops_where_the_bio_terrorist_is_spotted(user_at):
    user = user_at(f"{HUNT}; set pawn bt miami; set cubes miami yellow 1")
    made = since(user)
    taps(user, "trip:miami")
    assert made() == ["p1 drive miami"]


def test_after_the_last_action_a_tapped_card_is_drawn(user_at):
    user = user_at(f"{GAME}; set actions 0")
    made = since(user)
    taps(user, "@tokyo pick:epidemic")
    assert made() == ["p1 end", "draw tokyo epidemic"]


@pytest.mark.parametrize(("answer", "entries"), [("confirm", ["p1 end"]), ("overrule", ["overrule", "p1 drive miami"])])
def test_after_the_last_action_a_tap_next_door_asks_what_it_means(user_at, answer, entries):
    user = user_at(f"{GAME}; set actions 0")
    made = since(user)
    taps(user, "@miami")
    assert made() == []
    taps(user, answer)
    assert made() == entries


def test_a_double_tap_on_the_last_move_draws_nothing(app):
    finger = app(f"{GAME}; set actions 1")
    made = since(finger)
    double_tap(finger, "@miami")
    assert (made(), finger.client.table.opened) == (["p1 drive miami"], None)


def test_a_card_that_is_shown_with_actions_left_takes_a_tap(user_at):
    user = user_at(GAME)
    made = since(user)
    user.show("player-tokyo")
    assert made() == []
    taps(user, "end-and-draw")
    assert (made(), user.client.table.drafted) == (["p1 end"], ("tokyo",))


def test_a_turn_that_ended_by_itself_can_be_reopened(user_at):
    user = taps(user_at(f"{SOLO}; set turn cdc"), "@miami")
    assert state_of(user).turn == "p1"
    state = state_of(taps(user, "actions reopen"))
    assert (state.turn, state.pawns["p1"]) == ("cdc", "miami")


def test_the_cdc_waits_while_borrowed_time_could_give_it_more_actions(user_at):
    user = taps(user_at(f"{SOLO}; set hand p1 borrowed-time; set turn cdc"), "@miami")
    assert state_of(user).turn == "cdc"


def test_one_tap_deals_the_whole_setup(user_at):
    user = taps(user_at("game roles=medic,scientist", dealt=["player", "infection"]), "next next deal")
    state = state_of(user)
    assert (len(state.infection_discard), [len(hand) for hand in state.hands.values()]) == (9, [4, 4])
    assert state.awaiting == "first"


@pytest.mark.parametrize(
    ("hand", "key", "drawn"), [("", "deal", 2), ("airlift", "deal", 1), ("airlift", "deal-all", 2)]
)
def test_the_apps_infections_stop_only_where_an_event_could_be_played(user_at, hand, key, drawn):
    user = user_at(f"{GAME}; set hand p2 {hand}; p1 end; draw lima cairo", dealt=["infection"])
    assert len(state_of(taps(user, key)).infection_discard) == drawn


def test_an_event_that_follows_the_shuffle_stands_for_it(app):
    finger = app(f"{GAME}; set hand p2 one-quiet-night; {SHUFFLING}")
    camera, made = Tabletop(finger), since(finger)
    camera.put_down(1.5, "player-one-quiet-night")
    assert made() == []
    camera.put_down(3.5, "player-one-quiet-night")
    assert made() == ["intensify", "p2 event one-quiet-night"]


def test_such_an_event_is_only_offered_while_resilient_population_could_come_first(app):
    finger = app(f"{GAME}; set hand p2 one-quiet-night resilient-population; {SHUFFLING}")
    made = since(finger)
    Tabletop(finger).put_down(4, "player-one-quiet-night")
    assert made() == []


def test_the_lab_opens_for_a_builder_and_stays_open(user_at):
    user = user_at(f"{LAB}; set pawn p1 lima; set hand p1 lima paris; set cubes sample-1 blue 2")
    made = since(taps(user, "right"))
    taps(user, "verb:build process:sample-1:centrifuge: pick:paris")
    assert made() == ["p1 build", "p1 process sample-1 centrifuge", "p1 characterize line-1 paris"]
    assert not user.sees_map()


def test_samples_from_next_door_come_from_one_city_however_quick_the_taps(app):
    finger = taps(app(f"{LAB}; set turn p2; set cubes miami yellow 2; set cubes chicago blue 2"), "right")
    key, made = next(key for key in finger.buttons() if key.startswith("sample:sample-1")), since(finger)
    point = finger.button(key).center
    for _ in range(3):
        finger.touch(*point, after=0.4)
    assert len(made()) == 2
    assert len(set(made())) == 1


def test_the_bio_terrorist_gets_the_screen_once_in_setup(user_at):
    hands = "deal p1 chicago seoul airlift moscow; deal p2 london madrid milan lagos"
    user = taps(user_at(f"game roles=medic,scientist with=bio-terrorist; {SETUP}; {hands}"), f"{PIN} @bogota @riyadh")
    taps(user, "@baghdad")
    assert not user.scene().secret
    taps(user, "pick:p1")
    assert (state_of(user).awaiting, state_of(user).bt.city) == ("action", "baghdad")
    assert not user.client.table.state.bt.city


def with_a_key(app):
    finger = taps(app(f"{HUNT}; set hand bt lima; set turn bt"), PIN)
    camera = Tabletop(finger).put_down(3.5, KEY)
    return taps(finger, "hide close"), camera


def test_his_role_card_opens_nothing_until_he_makes_it_his_key(app):
    finger = taps(app(f"{HUNT}; set hand bt lima; set turn bt"), f"{PIN} hide close")
    Tabletop(finger).put_down(4, KEY)
    assert not finger.scene().secret


def test_his_key_card_must_rest_and_he_can_give_it_up(app):
    finger, camera = with_a_key(app)
    camera.put_down(1.5, KEY)
    assert not finger.scene().secret
    camera.put_down(3.5, KEY)
    assert finger.scene().secret
    assert "Lima" in screen(finger)
    taps(finger, "log only-pin close hide close")
    camera.put_down(4, KEY)
    assert not finger.scene().secret


def test_his_key_card_opens_nothing_in_a_players_turn(app):
    finger, camera = with_a_key(app)
    camera.put_down(3.5, KEY)
    taps(finger, "do:bt_end confirm")
    camera.put_down(4, KEY)
    assert state_of(finger).turn != "bt"
    assert not finger.scene().secret


def test_on_his_screen_a_resting_infection_card_is_his_draw(app):
    finger = taps(app(f"{HUNT}; set turn bt"), PIN)
    camera, made = Tabletop(finger), since(finger)
    camera.put_down(0.8, "infection-paris")
    assert made() == []
    camera.put_down(2.5, "infection-paris")
    assert made() == ["bt draw paris"]
