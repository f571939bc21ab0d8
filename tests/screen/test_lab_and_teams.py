import pytest

from companion.record import format_entry, parse_entry, replay
from companion.referee.my_box import MyBox
from companion.referee.transfer import records
from companion.rules.challenges.team import prestige
from companion.rules.model.cards import GOALS
from companion.rules.play.my_box import value
from tools.gallery import TEAM_WON
from tools.touching import screen, taps
from vision.codes import Scan


def test_teams_keep_two_of_three_roles_and_one_of_two_goals_in_private(app):
    finger = taps(app(), "level:actions with:team next decks goals:2")
    assert "My box" in finger.client.notice
    for goal in GOALS:
        for field in ("cure", "eradication", "station"):
            finger.hub.library.box.enter(goal, field, "2")
    taps(finger, "goals:2 done next")
    kept = []
    for pin in "12":
        assert not any(text.startswith(("Goal", "Which role")) for text in finger.texts())
        taps(finger, f"pin:{pin} " * 8)
        for offered in (2, 3, 2):
            keys = [key for key in finger.buttons() if key.startswith("pick:")]
            assert len(keys) == offered
            kept.append(keys[0].removeprefix("pick:"))
            finger.tap(keys[0])
        finger.tap("done")
    client = finger.client
    assert [role.id for role in client.table.state.roles.values()] == kept[1:3] + kept[4:]
    assert client.referee.state.teams.goals == {"t1": kept[0], "t2": kept[3]}
    assert set(client.table.state.teams.goals.values()) == {"?"}
    assert "goal" not in "".join(records(client.library.journal.recent(-1)).values()).lower()
    taps(finger, "menu goal:t2 " + "pin:1 " * 4)
    assert client.notice == "That is not the PIN."
    assert f"Team 2 has Goal {kept[3][-1]}" in taps(finger, "pin:2 " * 4).texts()


def test_a_team_game_with_nothing_entered_is_scored_by_asking(app):
    finger = taps(app(TEAM_WON), "score pick:goal-1 pick:goal-2 pick:goal-3")
    while finger.button("pick:1"):
        finger.tap("pick:1")
    # Team 1: a cure, an eradication, a station, the first cure twice over, a Bonus card.
    assert "Team 1 wins! In prestige, Team 1 has 6, Team 2 has 3 and Team 3 has 1." in taps(finger, "done").texts()


@pytest.mark.parametrize(
    "record",
    [
        """game roles=medic,pilot with=lab,bio-terrorist; position; set sequence line-1 small-red
        set sequence line-2 big-red
        set research line-2 red tested; set cubes growth red 2; set stations atlanta cairo; set pawn bt cairo
        set hand bt lima delhi; set turn bt; bt sabotage delhi; bt close line-2; bt end; set pawn bt lima""",
        """game roles=medic,pilot,scientist,archivist with=team; position; goal t2 goal-4; set team-station t1 lima
        set award first-cure t2; set hand p1 bonus-1 bonus-2; set cubes lima yellow 2; card bonus-1 name Swift help
        card bonus-1 effect move-pawn; card bonus-2 effect remove-cubes; card bonus-2 amount 2
        p1 bonus-move bonus-1 p3 tokyo; p1 bonus-remove bonus-2 lima:yellow lima:yellow""",
        """game roles=pilot,medic,scientist; position; set hand p1 special-orders; p1 event special-orders p2
        p1 fly lima pawn=p2 passenger=p3; p1 fly santiago pawn=p2; p1 fly london""",
        """game roles=operations-expert,medic; position; set hand p1 special-orders lima cairo
        p1 event special-orders p2; p1 deploy delhi card=cairo pawn=p2; set epidemics 2; set infection-top""",
        f"{TEAM_WON}; goal t2 goal-1; goal t1 goal-2; card goal-2 station 12; card goal-1 cure 3",
    ],
    ids=["lab", "team", "pilot under orders", "operations expert under orders", "score sheet"],
)
def test_the_rarer_entries_can_be_made_by_touch(app, record):
    from companion.demo.player import Player

    played = replay(f"pandemic-record 1\n{record}".replace(";", "\n"))
    assert not played.refused
    Player(app(), scanning=False).play(played.entries)


TEAMS = "game roles=medic,scientist,researcher,archivist with=team"


def test_two_cards_shown_together_in_a_team_draw_are_asked_about(app):
    finger = app(f"{TEAMS}; position; p1 end; p2 end")
    finger.show("player-paris", "player-lima")
    finger.tap_city("lima")
    assert [finger.client.table.state.hands[seat] for seat in ("p1", "p2")] == [("lima",), ("paris",)]


def test_naming_a_rivals_goal_gives_nothing_away_and_can_be_changed(app):
    finger = taps(app(f"{TEAMS}; position; goal t1 goal-3"), "menu goal:t2 " + "pin:1 " * 8 + "pick:goal-3")
    assert "Team 2 has Goal 3" in finger.texts()
    assert "Team 2 has Goal 5" in taps(finger, "change pick:goal-5").texts()


def test_setup_says_to_leave_hidden_pocket_out_of_a_team_game(app):
    assert any("Leave out Hidden Pocket" in text for text in taps(app(f"{TEAMS},virulent-strain"), "next").texts())


def test_two_samples_in_a_row_are_one_tap_each(app):
    finger = app("game roles=scientist,researcher with=lab; position; set cubes atlanta yellow 2")
    finger.tap("sample:sample-1")
    finger.tap("sample:sample-2")
    assert finger.client.table.state.cubes == {("sample-1", "yellow"): 1, ("sample-2", "yellow"): 1}


def test_goals_on_the_table_are_dealt_before_any_role_is_seen(app):
    finger = taps(app(), "level:actions with:team next next")
    assert "Deal the Goal cards first" in finger.texts()
    taps(finger, "goals-dealt look")
    assert {"Which role does Player 1 keep?", "Look at your Goal card first."} <= set(finger.texts())


def test_back_takes_a_teams_role_back_but_never_shows_another_teams_cards(app):
    finger = taps(app(), "level:actions with:team next next goals-dealt look")

    def offered():
        return [key for key in finger.buttons() if key.startswith("pick:")]

    three = offered()
    taps(finger, f"{three[0]} {three[1]} back back")
    assert offered() == three
    taps(finger, f"{three[2]} {three[0]} done look back")
    assert "For Team 2 only" in finger.texts()
    finger.tap("look")
    taps(finger, " ".join((*offered()[:2], "done")))
    assert [f"pick:{role.id}" for role in finger.client.table.state.roles.values()][:2] == [three[2], three[0]]


def test_a_wrong_number_is_changed_on_the_score_sheet_and_the_answers_can_be_kept(app):
    finger = taps(app(TEAM_WON), "score pick:goal-1 pick:goal-2 pick:goal-3 pick:5 earlier tens pick:12 rest-zero")
    assert prestige.totals(finger.client.table.state) == {"t1": 12, "t2": 0, "t3": 0}
    box = finger.hub.library.box
    assert box.value("goal-1", "cure") is None
    finger.tap("keep")
    assert (box.value("goal-1", "cure"), box.value("goal-2", "station"), box.value("goal-2", "cure")) == (
        "12",
        "0",
        None,
    )
    assert not finger.button("keep")


def test_my_box_fills_copies_and_resets_a_card(app):
    finger = taps(app(), "menu box tab:Bonus card:bonus-1 more:prestige rest-zero edit:text")
    finger.type("Fly to a #1 city, or don't.\n")
    taps(finger, "copy to:bonus-2 to:bonus-3 to:bonus-2 done reset agree close")
    box = MyBox(finger.hub.library.journal)
    assert (box.edited("bonus-1"), box.edited("bonus-2")) == ([], [])
    entries = [parse_entry(format_entry(entry)).args[1:] for entry in box.entries_for(["team"])]
    assert entries == [("text", "Fly to a #1 city, or don't."), ("prestige", "1"), ("amount", "0"), ("actions", "0")]
    assert (finger.texts().count("Complete"), finger.texts().count("Blank")) == (1, 9)


def test_a_sequence_card_keeps_a_spot_and_a_vial_and_a_reset_reaches_the_open_game(app):
    finger = taps(app("game roles=medic,pilot with=lab; position; set sequence line-1 small-red"), "wrong")
    assert "at least one spot" in taps(finger, "less:red " * 4).client.notice
    assert "at least one vial" in taps(finger, "vial:red").client.notice
    assert "Red (was 4)" in finger.texts()
    assert value(taps(finger, "use").client.table.state, "small-red", "red") == "1"
    assert "Changed" in taps(finger, "menu box").texts()
    assert value(taps(finger, "card:small-red reset agree use").client.table.state, "small-red", "red") == "4"


def test_only_a_table_with_a_scanner_is_told_to_show_a_card(app):
    finger = taps(app("game roles=medic,pilot"), "next next")
    assert "Tap the card's city." in finger.texts()
    finger.hub.on_beep(Scan(("infection-paris",)))
    finger.wait(0.05)
    assert "Show the card, or tap its city." in screen(finger)


@pytest.mark.parametrize("goals", [1, 2])
@pytest.mark.parametrize("again", ["again", "new start"])
def test_the_next_game_deals_as_many_goals_as_the_last(app, goals, again):
    finger = taps(app(), "level:actions with:team next decks")
    for goal in GOALS:
        for field in ("cure", "eradication", "station"):
            finger.hub.library.box.enter(goal, field, "2")

    def offered():
        return [key for key in finger.buttons() if key.startswith("pick:")]

    taps(finger, f"goals:{goals} done next")
    for pin in "12":
        taps(finger, f"pin:{pin} " * 8)
        for _ in range(3):
            finger.tap(offered()[0])
        finger.tap("done")
    lost = "position; set player-deck 0; p1 end; p2 end"
    finger.client.run(lambda: finger.client.table.enter(*(parse_entry(line.strip()) for line in lost.split(";"))))
    finger.wait(0.05)
    assert "The game is lost" in finger.texts()
    taps(finger, f"{again} " + "pin:1 " * 8)
    assert [key[:9] for key in offered()] == ["pick:goal"] * goals


def test_namesakes_are_numbered_in_the_form_and_on_the_board(app):
    finger = taps(app(), "level:actions next")
    for seat in ("p1", "p2"):
        finger.tap(f"name:{seat}")
        finger.type("Ana")
        finger.tap("done")
    assert {"Ana (1)", "Ana (2)"} <= set(finger.texts())
    assert {"Ana (1)", "Ana (2)"} <= set(taps(finger, "next").texts())
