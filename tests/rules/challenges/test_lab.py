import pytest

from companion.analysis.lab_plans import fewest_actions
from companion.rules.challenges.lab.lines import needs
from companion.rules.model.lab import SEQUENCES
from companion.rules.model.message import Message
from tests.scenario import NINE_INFECTIONS, after, game, play, position, refused

READY = "set research line-1 red tested; set cubes line-1 red 4"


def lab(lines, card="small-red", roles="generalist,medic", also=""):
    return position(f"set sequence line-1 {card}; set actions 9; {lines}", roles, with_=f"lab{also}")


def test_setup_turns_up_one_sequence_card_before_the_first_player():
    deals = "deal p1 chicago seoul airlift moscow; deal p2 london madrid milan lagos"
    lines = f"{NINE_INFECTIONS}; {deals}; first p1; => refused: not-now; reveal big-red; first p1"
    after(game(with_="lab"), f"{lines}; => lines.line-1.sequence = big-red; => lines.line-2 = null")


def test_the_field_operative_is_left_out_and_the_team_game_does_not_combine():
    play("game roles=field-operative,medic with=lab; => refused: barred-by-challenge")
    play("game roles=pilot,medic,scientist,archivist with=lab,team; => refused: challenges-exclude")
    lab("set hand p1 new-assignment; p1 event new-assignment p1 field-operative; => refused: barred-by-challenge")


def test_lab_actions_need_a_station_and_any_will_do():
    lab("set pawn p1 lima; p1 sequence; => refused: needs-station; set stations lima; p1 sequence")


def test_a_new_station_gives_one_free_lab_action_at_once_or_never():
    ready = "set pawn p1 lima; set hand p1 lima tokyo; set cubes sample-1 red 1; p1 build"
    lab(
        f"{ready}; p1 characterize line-1 tokyo; => actions_left = 8; p1 process sample-1 separator; "
        "=> actions_left = 7"
    )
    lab(f"set cubes lima yellow 1; {ready}; p1 treat yellow; p1 characterize line-1 tokyo; => actions_left = 6")


def test_government_grant_gives_its_player_a_lab_action_wherever_they_are():
    lab(
        """set pawn p2 lima; set hand p2 government-grant tokyo; p1 end
        p2 event government-grant cairo; p2 characterize line-1 tokyo
        => lines.line-1.color = red; => awaiting = draw
        p2 sequence; => refused: not-now"""
    )


def test_a_treat_keeps_one_cube_as_a_sample_and_it_counts_against_the_supply():
    lab(
        "set cubes atlanta blue 3; p1 treat blue dish=sample-2; => cubes.sample-2.blue = 1; => supply.blue = 23",
        roles="medic,pilot",
    )
    position("set cubes atlanta blue 1; p1 treat blue dish=sample-1; => refused: option-not-in-play name=lab")


def test_cubes_removed_in_other_ways_never_reach_a_dish():
    lab(
        "set cubes miami yellow 2; p1 drive miami; => cubes.miami.yellow = 1; => supply.yellow = 23",
        roles="containment-specialist,medic",
    )


def test_cubes_in_the_lab_do_not_prevent_eradication():
    lab("set disease blue cured; set cubes atlanta blue 2; p1 treat blue dish=sample-1; => diseases.blue = eradicated")


def test_characterizing_takes_a_vials_color_once_and_never_a_cured_one():
    lab(
        """set hand p1 lima tokyo osaka paris; set disease blue cured
        p1 characterize line-1 lima; => refused: characterize-vials color=yellow
        p1 characterize line-1 paris; => refused: already-cured
        p1 characterize line-1 tokyo; => player_discard = []
        p1 characterize line-1 osaka; => refused: already-characterized""",
        "red-blue",
    )


def test_characterizing_the_other_line_alike_closes_the_first():
    lab(
        """set sequence line-2 big-red; set hand p1 tokyo osaka; p1 characterize line-1 tokyo; set cubes line-1 red 2
        p1 characterize line-2 osaka; => lines.line-1 = null; => player_discard = [tokyo]; => supply.red = 24"""
    )


def test_example_one_red_and_two_blue_into_the_centrifuge_or_the_separator():
    state = lab("set cubes sample-1 red 1; set cubes sample-1 blue 2; set cubes centrifuge black 1")
    refused(state, "p1 process sample-1 centrifuge", "centrifuge-one-color")
    after(
        state,
        "p1 process sample-1 centrifuge keep=blue; => cubes.centrifuge.blue = 2; => supply.red = 24; "
        "=> cubes.centrifuge.black = 1",
    )
    after(state, "p1 process sample-1 centrifuge keep=red; => cubes.centrifuge.red = 1; => supply.blue = 24")
    after(state, "p1 process sample-1 separator; => cubes.separator.red = 1; => supply.blue = 23")


def test_example_one_yellow_and_two_black_double_and_earlier_cubes_do_not():
    lab(
        """set cubes separator yellow 1; set cubes separator black 2; set cubes growth red 1
        p1 process separator growth; => cubes.growth.yellow = 2; => cubes.growth.black = 4; => cubes.growth.red = 1"""
    )


def test_doubling_without_enough_cubes_loses():
    lab("set cubes sample-1 red 20; set cubes centrifuge red 2; p1 process centrifuge growth; => result = null")
    lab("set cubes sample-1 red 21; set cubes centrifuge red 2; p1 process centrifuge growth; => result = loss")


@pytest.mark.parametrize("way", ["sample-1 growth", "sample-1 line-1", "growth separator", "centrifuge separator"])
def test_cubes_move_only_along_arrows(way):
    refused(lab(f"set research line-1 red; set cubes {way.split()[0]} red 1"), f"p1 process {way}", "process-arrows")


def test_gray_spots_take_the_cure_color_and_leftovers_go_to_the_supply():
    lab(
        """set cubes growth blue 4; set cubes growth red 4; p1 process growth line-1; => refused: line-not-characterized
        set research line-1 blue; p1 process growth line-1
        => cubes.line-1.blue = 3; => cubes.line-1.red = 3; => supply.blue = 21; => cubes.growth.red = 0""",
        "red-blue",
    )


def test_an_eradicated_colors_spot_takes_any_leftover_cube_of_the_players_choice():
    ready = "set research line-1 red; set disease blue eradicated; set cubes growth red 5; set cubes growth yellow 1"
    state = lab(f"{ready}; set cubes growth black 1", "red-blue")
    after(state, "p1 process growth line-1 keep=black; => cubes.line-1.black = 1; => cubes.line-1.yellow = 0")
    lab(
        f"""{ready}; set hand p1 tokyo osaka seoul manila
        p1 process growth line-1; p1 test line-1 tokyo; p1 cure red osaka seoul manila""",
        "red-blue",
    )


def test_cubes_of_an_eradicated_disease_in_the_lab_still_fill_spots():
    lines = "set research line-1 red; set disease blue eradicated; set cubes growth blue 2; p1 process growth line-1"
    lab(f"{lines}; => cubes.line-1.blue = 1", "red-blue")


def test_a_test_needs_a_cube_on_the_card_and_returns_a_cube_from_any_city_to_the_supply():
    lab(
        """set research line-1 red; set hand p1 tokyo lima osaka; set cubes sydney red 1
        p1 test line-1 tokyo sydney; => refused: line-not-ready
        set cubes line-1 red 1; p1 test line-1 lima sydney; => refused: test-card-color color=red
        p1 test line-1 tokyo; => refused: test-takes-cube
        p1 test line-1 tokyo sydney; => supply.red = 23; => lines.line-1.sequence = small-red
        p1 test line-1 osaka; => refused: already-tested"""
    )


def test_a_cure_needs_a_complete_line_and_three_cards_and_anyone_may_have_prepared_it():
    lab(
        """set hand p1 tokyo osaka seoul manila; set cubes sydney red 1; p1 cure red tokyo osaka seoul
        => refused: cure-needs-line color=red
        set research line-1 red tested; set cubes line-1 red 3; p1 cure red tokyo osaka seoul
        => refused: line-incomplete saying needs 1 red
        set cubes line-1 red 4; p1 cure red tokyo osaka seoul manila; => refused: cure-price saying exactly 3
        p1 cure red tokyo osaka seoul; => supply.red = 23
        reveal small-red; => refused: not-in-sequence-deck; reveal big-blue; => lines.line-1.color = null"""
    )


def test_changes_to_the_price_apply_to_three():
    lab(f"{READY}; set hand p1 tokyo osaka; p1 cure red tokyo osaka", roles="scientist,medic")
    lab(f"{READY}; set hand p1 tokyo lima lagos osaka; p1 cure red tokyo lima lagos osaka", roles="virologist,medic")
    effects = "set strain red; set effect complex-molecular-structure"
    lab(
        f"{READY}; {effects}; set hand p1 tokyo osaka seoul manila; p1 cure red tokyo osaka seoul manila",
        also=",virulent-strain",
    )


def test_rapid_vaccine_deployment_may_follow_the_new_sequence_card():
    lines = (
        "set hand p1 tokyo osaka seoul rapid-vaccine-deployment; set cubes sydney red 1; p1 cure red tokyo osaka seoul"
    )
    lab(f"{READY}; {lines}; reveal big-red; p1 event rapid-vaccine-deployment sydney; => diseases.red = eradicated")


def test_a_swap_keeps_cubes_and_cards_only_if_the_vial_still_matches():
    state = lab(
        "set hand p1 tokyo; p1 characterize line-1 tokyo; set cubes line-1 red 5; set cubes line-1 blue 1; p1 sequence",
        "red-blue",
    )
    after(
        state,
        "reveal small-red; p1 place line-1; => cubes.line-1.red = 4; => supply.blue = 24; => lines.line-1.color = red",
    )
    after(
        state,
        "reveal small-blue; p1 place line-1; => supply.red = 24; => player_discard = [tokyo]; "
        "=> lines.line-1.color = null",
    )


def test_the_sequence_discards_are_reshuffled_when_none_is_left():
    others = [card for card in SEQUENCES if card != "small-red"]
    spent = "; ".join(f"p1 sequence; reveal {card}; p1 place discard" for card in others)
    lab(f"set actions 20; {spent}; p1 sequence; reveal small-red; => refused: not-in-sequence-deck; reveal {others[0]}")


@pytest.mark.parametrize(
    ("role", "free", "again"),
    [
        ("researcher", "p1 sequence; reveal big-red; p1 place discard", "p1 sequence"),
        ("epidemiologist", "p1 process sample-1 separator", "p1 process separator growth"),
        ("local-liaison", "p1 characterize line-1 tokyo", "set cubes line-1 red 1; p1 test line-1 osaka"),
    ],
)
def test_three_roles_have_one_free_lab_action_a_turn(role, free, again):
    lab(
        f"set hand p1 tokyo osaka; set cubes sample-1 red 1; set actions 0; {free}; "
        f"{again}; => refused: no-actions-left actions=0",
        roles=f"{role},medic",
    )


def test_a_stations_free_action_is_spent_before_a_roles():
    lines = "set pawn p1 lima; set hand p1 lima; set cubes sample-1 red 1; p1 build"
    lab(
        f"{lines}; p1 process sample-1 separator; p1 process separator growth; => actions_left = 8",
        roles="epidemiologist,medic",
    )


def test_purple_is_characterized_with_a_purple_city_but_tested_and_cured_with_any_cards():
    lab(
        """set hand p1 lima paris tokyo cairo osaka; set cubes lima purple 2
        p1 characterize line-1 paris as=purple; => refused: characterize-purple-city
        p1 characterize line-1 lima as=purple
        set cubes line-1 red 4; set cubes line-1 blue 1; set cubes line-1 black 1; set cubes line-1 purple 2
        p1 test line-1 paris lima; p1 cure purple tokyo cairo osaka; => diseases.purple = cured""",
        "big-red",
        also=",mutation",
    )


def test_in_worldwide_panic_the_purple_test_card_is_a_purple_city_though_another_may_lose_the_cube():
    lab(
        """set research line-1 purple; set cubes line-1 red 1; set hand p1 lima paris
        set cubes lima purple 1; set cubes osaka purple 1
        p1 test line-1 paris osaka; => refused: test-purple-city; p1 test line-1 lima osaka""",
        "big-red",
        also=",worldwide-panic",
    )


def test_sabotage_closes_the_line_that_he_chooses_when_stations_are_too_few():
    ready = "set sequence line-2 big-red; set hand p1 tokyo; p1 characterize line-1 tokyo; set cubes line-1 red 2"
    his = "set pawn bt cairo; set hand bt delhi; set turn bt; bt sabotage delhi"
    lab(f"{ready}; set stations atlanta cairo lima; {his}; => awaiting = action", also=",bio-terrorist")
    lab(
        f"""{ready}; set stations atlanta cairo; {his}; => awaiting = close
        bt close line-1; => player_discard = [tokyo]; => supply.red = 24; => lines.line-2.sequence = big-red""",
        also=",bio-terrorist",
    )


def test_running_out_of_cards_wins_if_the_only_uncured_color_never_appeared():
    cured = "; ".join(f"set disease {color} cured" for color in ("blue", "yellow", "black"))
    lab(f"{cured}; set player-deck 1; p1 end; => result = win")
    lab(f"{cured}; set cubes atlanta red 1; p1 treat red; set player-deck 1; p1 end; => result = loss")


def test_a_corrected_sequence_card_is_the_one_played_with():
    lab("card small-red red 2; card small-red vials red,blue; set hand p1 paris; p1 characterize line-1 paris")
    lab(
        "card small-red red 10; => refused: card-value-too-large n=9; "
        "card small-red vials green; => refused: unknown-word"
    )


@pytest.mark.parametrize(
    ("cubes", "fewest"),
    [
        ("set cubes sample-1 red 1", None),
        ("set cubes sample-1 red 2", (5, "red")),
        ("set cubes sample-1 red 4", (4, "red")),
        ("set cubes sample-1 red 1; set cubes sample-2 red 1", (6, "red")),
        ("set research line-1 red tested; set cubes line-1 red 3; set cubes separator red 1", (1, "red")),
    ],
)
def test_the_fewest_lab_actions_to_finish_a_line(cubes, fewest):
    assert fewest_actions(lab(cubes), "line-1") == fewest


def test_a_color_with_cubes_in_the_lab_has_appeared():
    cured = "; ".join(f"set disease {color} cured" for color in ("blue", "yellow", "black"))
    lab(f"{cured}; set cubes growth red 4; set player-deck 1; p1 end; => result = loss")


def test_spots_of_two_eradicated_colors_are_both_counted():
    lines = "set research line-1 red tested; set cubes line-1 red 6; set disease blue eradicated"
    assert needs(lab(f"{lines}; set disease black eradicated", "big-red"), "line-1") == [Message("{n} any", n=2)]


def test_a_line_that_a_cure_has_emptied_waits_for_its_own_card():
    lab(
        f"""{READY}; set hand p1 tokyo osaka seoul government-grant; p1 cure red tokyo osaka seoul
        p1 event government-grant lima; p1 sequence; reveal big-red
        p1 place line-1; => refused: line-awaits-card"""
    )


def test_each_role_that_a_player_has_in_a_turn_brings_its_own_free_action():
    lab(
        """set hand p1 new-assignment; set cubes sample-1 red 1; p1 sequence; reveal big-red; p1 place discard
        p1 event new-assignment p1 epidemiologist; p1 process sample-1 separator; => actions_left = 9""",
        roles="researcher,medic",
    )
