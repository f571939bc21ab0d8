"""Turns that are entered by their results, and missed turns, on the screens."""

import pytest

from companion.demo.by_result import ResultPlayer
from companion.demo.user import User
from companion.hub.hub import Hub
from companion.record.journal import Journal
from companion.referee.saved import open_games
from companion.rules.play.game import Options
from tools.invariants import MIXED_GAMES, cast
from tools.playing_on import Forgetting, Remembering, gaps
from tools.soak.games import save, whole_game
from tools.tables import referee_for
from tools.touching import double_tap, screen, since, state_of, taps

BLUE = "chicago essen london madrid milan"
ON = "menu played-on"
CARDS = "@essen @osaka @sydney @seoul"


def game(lines="", roles="researcher,generalist", options="track=results"):
    return f"game roles={roles} {options}; name p1 Ana; name p2 Ben; position; {lines}"


def sit_down(record, journal=None, **options):
    journal = journal or Journal(None)
    return User(Hub(journal, referee_for(record, journal, **options)))


def headline(user):
    return user.client.table.prompt().headline


def test_a_result_is_only_shown_until_done_and_is_then_one_move(app):
    finger = app(game("set cubes miami yellow 2"))
    made = since(finger)
    double_tap(finger, "@miami", pause=0.2)
    taps(finger, "@bogota")
    assert "Ana in Bogotá · 2 yellow off Miami" in screen(finger)
    assert made() == []
    taps(finger, "do:end")
    assert made() == ["p1 drive miami", "p1 treat yellow", "p1 treat yellow", "p1 drive bogota", "p1 end"]
    assert "Take" not in screen(finger)
    taps(finger, "undo")
    assert made() == []


def test_a_bounce_of_the_finger_takes_no_second_cube(app):
    finger = app(game("set cubes miami yellow 2"))
    double_tap(finger, "@miami", pause=0.05)
    assert "1 yellow off Miami" in screen(finger)


def test_undo_takes_back_one_tap_of_a_result():
    user = taps(sit_down(game("set cubes miami yellow 2")), "@miami @miami undo")
    assert headline(user) == "Ana in Miami · 1 yellow off Miami"


def test_a_drawn_card_enters_the_result_and_counts():
    user = taps(sit_down(game()), "@chicago")
    user.show("player-lima", "player-tokyo")
    assert (state_of(user).pawns["p1"], set(state_of(user).hands["p1"])) == ("chicago", {"lima", "tokyo"})


def test_a_drawn_card_does_not_end_a_turn_of_which_nothing_was_said():
    user = sit_down(game())
    user.show("player-lima")
    assert (state_of(user).awaiting, user.client.table.draft) == ("action", None)


def test_a_drawn_card_ends_the_turn_from_the_lab():
    user = taps(sit_down(game(options="track=results with=lab")), "@chicago lab")
    user.show("player-lima", "player-tokyo")
    assert state_of(user).awaiting == "infect"


def test_the_app_asks_where_the_ways_spend_different_cards():
    user = taps(sit_down(game("set hand p1 atlanta delhi")), "@delhi do:end")
    ways = {choice.label: choice.key for choice in user.client.table.prompt().grid.choices}
    assert ways.keys() == {"Atlanta spent", "Delhi spent"}
    user.tap(ways["Delhi spent"])
    assert (state_of(user).hands["p1"], state_of(user).awaiting) == (("atlanta",), "draw")


def test_a_result_of_five_actions_gives_the_reason_and_can_be_accepted():
    user = taps(sit_down(game("set cubes bogota yellow 3")), "@bogota @bogota @bogota")
    assert headline(user) == "That takes 5 actions, and Ana has 4."
    taps(user, "do:end cancel")
    assert state_of(user).cubes
    taps(user, "do:end confirm")
    assert (state_of(user).cubes, state_of(user).awaiting) == ({}, "draw")


def test_a_card_that_is_taken_goes_into_the_cure_that_wins():
    cured = "; ".join(f"set disease {color} cured" for color in ("yellow", "black", "red"))
    hands = "set hand p1 chicago essen london madrid; set hand p2 atlanta"
    user = taps(sit_down(game(f"{cured}; {hands}", "generalist,medic")), "add:take cure:blue do:end")
    assert state_of(user).result == "win"


def test_a_shown_cure_leaves_the_actions_for_the_way_there_and_on():
    lines = f"set stations atlanta kinshasa; set pawn p1 khartoum; set hand p1 {BLUE}"
    user = sit_down(game(lines))
    user.show(*(f"player-{card}" for card in BLUE.split()))
    taps(user, "@miami do:end")
    assert (state_of(user).diseases["blue"], state_of(user).pawns["p1"]) == ("eradicated", "miami")


def test_a_seventh_station_asks_which_one_was_moved():
    lines = "set stations cairo lima tokyo essen paris delhi; set hand p1 atlanta"
    user = taps(sit_down(game(lines)), "add:build do:end @tokyo")
    assert set(state_of(user).stations) == {"atlanta", "cairo", "lima", "essen", "paris", "delhi"}


def test_samples_of_two_colors_take_one_cube_each():
    lines = "set cubes atlanta blue 3; set cubes atlanta red 2"
    user = sit_down(game(lines, options="track=results with=lab"))
    taps(user, "@atlanta sample:sample-1 @atlanta instead:red sample:sample-1 do:end")
    assert state_of(user).cubes == {
        ("atlanta", "blue"): 2,
        ("atlanta", "red"): 1,
        ("sample-1", "blue"): 1,
        ("sample-1", "red"): 1,
    }


def test_a_cube_treated_from_next_door_does_not_send_the_pawn_past_the_bio_terrorist():
    lines = "set pawn bt miami; set cubes miami yellow 1"
    user = sit_down(game(lines, "field-director,medic", "track=results with=bio-terrorist"))
    taps(user, "@miami @atlanta do:end")
    assert (state_of(user).cubes, state_of(user).terrorist_status) == ({}, "hidden")


def test_no_guess_names_a_card_of_a_hidden_hand():
    lines = "set hand p1 delhi; set hand p2 tokyo"
    user = sit_down(game(lines, "generalist,researcher", "track=results hands=hidden"))
    taps(user, "@delhi")
    assert "Delhi spent" not in repr(user.scene())
    taps(user, "peek")
    assert "Delhi spent" in headline(user)
    taps(user, "undo @tokyo @sydney")
    assert "Tokyo spent" not in repr(user.scene())


@pytest.mark.parametrize(("challenges", "players"), MIXED_GAMES, ids=str)
def test_the_first_turns_of_each_kind_of_game_play_by_result(challenges, players):
    entries = whole_game(Options(cast(challenges, players, 1), challenges=challenges), 1)
    ends = [number for number, entry in enumerate(entries) if entry.verb == "end"]
    first, *rest = entries[: ends[:6][-1] + 1]
    journal = Journal(None)
    player = ResultPlayer(User(Hub(journal, save(journal, [first.with_option("track", "results")]))))
    player.go_on(rest)
    assert len(player.restated) <= 1


# We played on


def test_missed_turns_order_no_cubes_and_the_game_then_goes_on_at_its_own_level():
    user = taps(sit_down(game(options="")), f"{ON} @chicago do:end @essen @osaka @sydney")
    prompt = user.client.table.prompt()
    assert (prompt.headline, prompt.steps, user.client.table.news()) == ("Which infection card came next?", [], "")
    taps(user, "@seoul caught-up")
    assert "24 blue, 24 yellow, 24 black and 22 red" in user.client.notice
    assert (headline(user), user.sees("actions")) == ("Ben has 5 actions", True)


def test_a_card_of_a_later_step_offers_to_catch_up():
    user = sit_down(game(options=""))
    assert not user.sees("played-on")
    user.show("infection-lima")
    assert taps(user, "played-on").sees("caught-up")


def test_a_forgotten_turn_is_read_off_the_board_even_after_a_restart(tmp_path):
    path = tmp_path / "games.sqlite3"
    user = sit_down(game(f"set hand p1 {BLUE}; set cubes lima yellow 2", options=""), Journal(path))
    taps(user, f"{ON} forgot @cairo @osaka @sydney @seoul").leave()
    user = User(Hub(*open_games(path)[:2]))
    taps(user, "caught-up cure pick:blue @lima do:end")
    state = state_of(user)
    assert (state.pawns["p1"], state.cubes_at("lima", "yellow"), state.is_cured("blue")) == ("lima", 1, True)
    assert (set(state.hands["p1"]), user.sees("caught-up")) == ({"cairo", "osaka"}, False)
    user.leave()


def test_an_undo_goes_back_into_the_catching_up_and_unforgets_a_turn():
    user = taps(sit_down(game(options="")), f"{ON} forgot {CARDS} caught-up @lima do:end undo")
    assert headline(user) == "Look at the board: what has Ana changed?"
    while state_of(user).awaiting != "action" or state_of(user).turn != "p1":
        taps(user, "undo")
    taps(user, f"@chicago do:end {CARDS} caught-up")
    assert headline(user) == "Ben has 5 actions"


@pytest.mark.parametrize(("answer", "outbreaks"), [("yes", 1), ("no", 0)])
def test_an_outbreak_after_a_forgotten_turn_is_a_question_that_no_card_passes(answer, outbreaks):
    user = taps(sit_down(game("set cubes lima yellow 3", options="")), f"{ON} forgot @essen @osaka @lima @seoul")
    user.beep("infection-seoul")
    state = state_of(taps(user, answer))
    assert (state.outbreaks, state.cubes_at("lima", "yellow"), state.infection_discard) == (outbreaks, 3, ("lima",))


def test_cubes_of_a_forgotten_turn_do_not_lose_the_game():
    cities = ("lima", "miami", "lagos", "bogota", "santiago", "khartoum", "kinshasa", "sao-paulo")
    user = sit_down(game("; ".join(f"set cubes {city} yellow 3" for city in cities), options=""))
    taps(user, f"{ON} forgot @essen @osaka @johannesburg no @miami do:end @johannesburg @seoul caught-up")
    assert (state_of(user).result, state_of(user).supply["yellow"]) == (None, 0)
    assert headline(user) == "Look at the board: what has Ana changed?"


def test_catching_up_ends_at_a_card_that_the_app_deals():
    user = sit_down(game(options=""), dealt=["infection"])
    taps(user, f"{ON} @chicago do:end @essen @osaka")
    assert not user.sees("caught-up")
    taps(user, ON)
    assert "The app deals the next card" in user.client.notice


@pytest.mark.parametrize(("group", "most_taps"), [(Remembering, 5), (Forgetting, 7)])
def test_seeded_groups_catch_up_with_their_tables(group, most_taps):
    missed = [gap for gap in gaps(0, 3) if not gap.has_deck_event]
    taps_made = 0
    for gap in missed:
        journal = Journal(None)
        player = group(User(Hub(journal, save(journal, gap.entered))))
        player.catch_up(gap)
        assert gap.is_closed_in(player.state)
        taps_made += player.user.taps
    assert 0 < taps_made <= most_taps * 3 * len(missed)
