import pytest

from companion.demo import BUNDLED
from companion.record import replay
from companion.record.journal import Journal
from tools.tables import referee_for
from tools.touching import GAME, await_text, screen, taps

WHOLE = BUNDLED.read_text(encoding="utf-8")
CURED = "set disease red eradicated; set disease black eradicated; set disease yellow eradicated"
WIN = f"position; {CURED}; set hand p1 paris milan essen london madrid; p1 cure blue paris milan essen london madrid"
LOSS = "position; set player-deck 1; p1 end"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.table.app.files._stick", lambda: None)
    (tmp_path / "documents" / "Pandemic").mkdir(parents=True)
    return tmp_path / "documents" / "Pandemic"


def test_same_again_keeps_the_players_and_the_game(app):
    finger = app(f"game roles=medic,pilot epidemics=6 with=virulent-strain; name p1 Ana; name p2 Ben; {LOSS}")
    old = finger.client.referee.game
    state = taps(finger, "again").client.referee.state
    assert finger.client.referee.game != old
    assert (state.names, state.difficulty) == ({"p1": "Ana", "p2": "Ben"}, 6)
    assert [challenge.id for challenge in state.challenges] == ["virulent-strain"]


def test_a_player_of_an_earlier_game_is_one_tap(app):
    journal = Journal(None)
    referee_for("game roles=medic,scientist; name p1 Wilhelmina", journal)
    finger = taps(app(journal=journal), "level:actions next name:p2 known:Wilhelmina next")
    assert finger.client.referee.state.names == {"p2": "Wilhelmina"}


def test_the_replay_rings_the_pawn_of_the_turn_that_it_names(app):
    finger = taps(app("\n".join(WHOLE.splitlines()[2:])), "replay")
    for _ in range(3):
        sheet = taps(finger, "later").scene().content
        (ringed,) = (each.pawn.seat for each in sheet.body[0].pawns if each.current)
        assert sheet.title.endswith(finger.client.table.state.names[ringed])


def test_a_finished_game_is_replayed_and_charted(app):
    finger = taps(app("\n".join(WHOLE.splitlines()[2:])), "replay")
    assert "18 cubes, 0 outbreaks and 0 epidemics" in screen(finger)
    assert "Turn 1: " in screen(taps(finger, "later"))
    await_text(taps(finger, "play"), "Turn 2: ")
    assert {"Cubes on the map", "Outbreaks"} <= set(taps(finger, "chart").texts())


def test_wins_are_counted_by_difficulty_challenge_and_role(app):
    journal = Journal(None)
    referee_for(f"game roles=medic,pilot epidemics=5; {WIN}", journal)
    referee_for(f"game roles=medic,scientist epidemics=5 with=virulent-strain; {LOSS}", journal)
    referee_for(f"game roles=medic,scientist epidemics=6; {LOSS}", journal)
    finger = taps(app(GAME, journal), "menu logbook")
    assert "Won: 1 of 3" in screen(finger)
    assert "Standard | 1 of 2 | Heroic | 0 of 1" in screen(taps(finger, "tab:Difficulty"))
    assert "No challenge | Beaten: Standard | Won: 1 of 2 | Virulent Strain | Not beaten yet | Won: 0 of 1" in screen(
        taps(finger, "tab:Challenge")
    )
    assert "Medic | 1 of 3 | Scientist | 0 of 2 | Pilot | 1 of 1" in screen(taps(finger, "tab:Role"))


def test_a_record_is_exported_by_touch(app, folder):
    finger = taps(app(f"{GAME}; p1 drive miami"), "menu saved export")
    await_text(finger, "Saved 1 file")
    (record,) = folder.iterdir()
    assert replay(record.read_text(encoding="utf-8")).entries == finger.client.referee.entries


def test_a_record_is_imported_by_touch_and_a_wrong_one_names_its_line(app, folder):
    (folder / "good.txt").write_text(WHOLE, encoding="utf-16")
    (folder / f"{'w' * 200}.txt").write_text(
        "pandemic-record 1\ngame roles=medic,scientist\nposition\np1 drive tokio\n"
    )
    finger = taps(app(), "menu saved import")
    await_text(finger, "Which record?")
    assert not any(surface.clipped for surface in finger.surfaces())
    await_text(taps(finger, f"file:{'w' * 200}.txt"), "Line 4: There is no city 'tokio'. Did you mean 'tokyo'?")
    assert not finger.hub.library.journal.listings()
    await_text(taps(finger, "file:good.txt"), "You win!")
    assert finger.client.referee.entries == replay(WHOLE).entries


def test_banned_roles_are_neither_offered_nor_dealt(app):
    banned = ("medic", "scientist", "researcher", "dispatcher", "operations-expert")
    finger = taps(
        app(),
        "level:actions house-rules tab:roles " + " ".join(f"pick:{role}" for role in banned) + " close next role:p1",
    )
    assert not finger.button("pick:medic")
    assert finger.button("pick:quarantine-specialist")
    roles = taps(finger, "back next next").client.referee.state.roles.values()
    assert {role.id for role in roles} == {"quarantine-specialist", "contingency-planner"}


@pytest.mark.parametrize(
    ("rule", "events"),
    [
        ("tab:events pick:airlift pick:forecast", {"government-grant", "one-quiet-night", "resilient-population"}),
        ("tab:chosen pick:airlift pick:forecast", {"airlift", "forecast"}),
    ],
)
def test_banned_and_chosen_events_decide_what_can_be_drawn(app, rule, events):
    finger = taps(
        app(), f"level:actions house-rules {rule} close next next next do:position stop do:end confirm kind:event"
    )
    assert {key[5:] for key in finger.buttons() if key.startswith("pick:")} == events


def test_a_hidden_hand_is_shown_only_when_its_owner_looks(app):
    finger = app(GAME.replace("boxes=base", "hands=hidden") + "; set hand p1 tokyo; set hand p2 lima")
    assert "Tokyo" not in screen(finger)
    assert "Lima" not in screen(taps(finger, "cards"))
    assert "Lima" in screen(taps(finger, "peek:p2"))
    assert "Tokyo" not in screen(finger)


@pytest.mark.parametrize(
    ("lines", "keys", "topic"),
    [("", "", "action"), ("; p1 end", "", "draw"), ("", "menu check", "check"), ("", "menu history", "screen")],
)
def test_help_opens_on_what_is_on_the_screen(app, lines, keys, topic):
    finger = taps(app(GAME + lines), f"{keys} help")
    shown = finger.client.pages[-1].shown
    assert shown.key == topic
    assert shown.text in finger.texts()


def test_the_tour_ends_at_the_new_game_and_leaves_no_game_behind(app):
    finger = taps(app(), "menu tour" + " next" * 5)
    assert "New game" in finger.texts()
    assert finger.hub.settings.toured
    assert not finger.hub.library.journal.listings()
