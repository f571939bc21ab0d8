import pytest

from companion.rules.challenges.team import prestige
from tests.scenario import NINE_INFECTIONS, after, game, play, position

FOUR, SIX = "medic,archivist,researcher,scientist", "medic,archivist,researcher,scientist,pilot,generalist"
HANDS = ["lima paris", "tokyo osaka", "seoul essen", "milan cairo", "delhi lagos", "miami bogota"]
RED = "tokyo osaka seoul beijing manila"


def teams(lines, roles=FOUR, also=""):
    return position(lines, roles, with_=f"team{also}")


def dealt(roles):
    deals = (f"deal p{n} {hand}" for n, hand in enumerate(HANDS[: roles.count(",") + 1], 1))
    return after(game(roles, with_="team"), "; ".join((NINE_INFECTIONS, *deals)))


def standing(status, *colors):
    return "; ".join(f"set disease {color} {status}" for color in colors)


def test_it_takes_four_or_six_players_and_no_bio_terrorist():
    play(
        f"game roles=medic,pilot with=team; => refused: challenge-player-count saying 4 or 6; "
        f"game roles={FOUR} with=team,bio-terrorist; => refused: challenges-exclude"
    )


def test_each_pile_has_an_epidemic_and_a_bonus_card():
    # 48 cities and 8 events, less 8 dealt, in 4 piles of 12.
    assert dealt(FOUR).player_deck.piles == (14, 14, 14, 14)
    assert dealt(SIX).player_deck.size == 48 + 12 - 12 + 4 + 4
    start = "first t1; station t2 cairo; station t1 lima; p1 end; p2 end"
    after(dealt(FOUR), f"{start}; => odds.epidemic = 0.0714; draw bonus-3; draw bonus-4; => refused: one-bonus-a-pile")


def test_stations_are_placed_in_reverse_order_three_links_apart_with_the_pawns():
    after(
        dealt(SIX),
        """first p1; => refused: who-starts; first t2
        station t2 lima; => refused: team-station-order team=t1
        station t1 miami
        station t3 lima; => refused: team-station-distance n=3
        station t3 santiago; station t2 tokyo
        => pawns.p2 = miami; => pawns.p3 = tokyo; => stations = [atlanta]; => turn = p3""",
    )


def test_hidden_pocket_is_left_out():
    teams("p1 end; p2 end; draw hidden-pocket; => refused: not-in-player-deck", also=",virulent-strain")


def test_the_rate_marker_starts_on_the_third_space_and_stops_at_four():
    teams("=> infection_rate = 2; set epidemics 1; => infection_rate = 3; set epidemics 3; => infection_rate = 4")
    teams("set epidemics 6; => infection_rate = 4")


@pytest.mark.parametrize(("first", "second"), [(0, 4), (2, 4), (3, 3), (4, 2)])
def test_six_actions_are_split_with_at_most_four_each(first, second):
    drives = "".join(f"p1 drive {('miami', 'atlanta')[n % 2]}; " for n in range(first))
    teams(f"{drives}p1 end; => turn = p2; => actions_left = {second}")


def test_the_generalist_has_one_more_of_his_own():
    teams("set actions 0; p1 end; => actions_left = 3", "medic,generalist,pilot,archivist")
    teams("=> actions_left = 5; set actions 2; p1 end; => actions_left = 4", "generalist,medic,pilot,archivist")
    teams("set actions 0; p1 end; => actions_left = 2", "generalist,medic,pilot,archivist")


def test_the_epidemiologist_takes_one_card_a_turn_though_the_turn_comes_back_to_her_for_the_draw():
    roles, hand = "epidemiologist,medic,pilot,archivist", "set hand p2 lima paris"
    teams(f"{hand}; p1 consult lima from=p2; p1 end; p2 end; p1 consult paris from=p2; => refused: once-a-turn", roles)
    teams(f"{hand}; p1 end; p2 end; p1 consult paris from=p2; => hands.p1 = [paris]", roles)


def test_a_rival_station_is_named_as_the_reason_that_the_operations_expert_cannot_fly():
    lines = "set team-station t2 lima; set pawn p1 lima; set hand p1 paris; p1 deploy tokyo card=paris"
    teams(
        f"{lines}; => refused: deploy-from-station saying Lima has only a rival team's",
        "operations-expert,medic,pilot,archivist",
    )


def test_each_partner_draws_one_card_and_then_the_team_infects_once():
    teams(
        """set hand p1 lima paris tokyo osaka seoul essen milan; p1 end; p2 end
        draw cairo delhi; => refused: exact-number-of-cards; draw cairo; => awaiting = discard; p1 discard lima
        draw delhi; => hands.p2 = [delhi]; infect lima; infect paris; => turn = p3"""
    )


def test_sharing_takes_one_action_within_a_team_and_two_between_teams():
    teams("set hand p1 atlanta; p1 give atlanta to=p2; => actions_left = 3")
    teams(
        "set hand p3 lima; p1 take lima from=p3; => actions_left = 2; set hand p3 paris; set actions 1; "
        "p1 take paris from=p3; => refused: too-few-actions"
    )


def test_a_team_station_serves_only_its_team_and_a_regular_one_may_join_it():
    teams(
        f"""set team-station t1 lima; set team-station t2 cairo; set hand p1 {RED} cairo
        p1 shuttle cairo; => refused: shuttle-stations saying rival; p1 shuttle lima
        set pawn p1 cairo; p1 cure red {RED}; => refused: needs-station saying rival
        p1 build; => stations = [atlanta cairo]
        set pawn p1 lima; p1 cure red {RED}"""
    )


def test_a_team_station_is_never_moved():
    full = "set stations atlanta paris essen milan tokyo osaka; set team-station t1 lima"
    teams(f"{full}; set pawn p1 cairo; set hand p1 cairo; p1 build from=lima; => refused: no-station-to-move")


def test_with_six_players_a_cure_takes_one_card_fewer():
    teams("set hand p1 tokyo osaka seoul beijing; p1 cure red tokyo osaka seoul beijing", SIX)
    teams("set turn p4; set hand p4 tokyo osaka seoul; p4 cure red tokyo osaka seoul", SIX)


def test_awards_go_to_the_team_whose_turn_it_is_and_the_firsts_only_once():
    teams(
        f"""set strain red; set hand p1 {RED}; p1 cure red {RED}
        => awards.t1 = [cure-red first-cure cure-strain eradicate-red first-eradication eradicate-strain]
        set turn p4; set hand p4 paris milan essen london; p4 cure blue paris milan essen london
        => awards.t2 = [cure-blue eradicate-blue]""",
        also=",virulent-strain",
    )


def test_an_eradication_by_an_event_goes_to_the_team_that_played_it():
    lines = "set disease red cured; set cubes tokyo red 1; set hand p3 airlift; p3 event airlift p1 tokyo"
    teams(f"{lines}; => awards.t2 = [eradicate-red first-eradication]; => awards.t1 = []")


def test_three_eradications_win():
    teams(
        f"{standing('eradicated', 'blue', 'yellow')}; set cubes cairo black 1; set hand p1 {RED}; "
        f"p1 cure red {RED}; => result = win"
    )
    teams(f"{standing('cured', 'blue', 'yellow')}; set hand p1 {RED}; p1 cure red {RED}; => result = null")


def test_with_mutation_any_four_eradications_win():
    lines = f"{standing('eradicated', 'blue', 'purple')}; set hand p1 {RED}"
    teams(f"{lines}; p1 cure red {RED}; => result = null", also=",mutation")
    teams(f"{lines}; set disease black eradicated; p1 cure red {RED}; => result = win", also=",mutation")


@pytest.mark.parametrize(
    "so_far", [standing("eradicated", "blue", "yellow", "red"), standing("cured", "blue", "yellow", "red", "black")]
)
def test_with_mutation_removing_the_last_purple_cube_can_end_it_and_earns_its_award(so_far):
    lines = f"{so_far}; set cubes atlanta purple 2; set turn p2; p2 treat purple; => result = null; p2 treat purple"
    teams(f"{lines}; => result = win; => awards.t1 = [last-purple]", also=",worldwide-panic")


def test_a_bonus_card_is_played_only_on_its_holders_turn_and_does_what_was_entered():
    teams(
        "set hand p2 bonus-1; p2 bonus bonus-1; => refused: not-your-turn; set turn p2; "
        "p2 bonus bonus-1; => said: Correct the game"
    )
    state = teams("set hand p1 bonus-1; set cubes lima yellow 3; card bonus-1 amount 2")
    after(state, "card bonus-1 effect extra-actions; p1 bonus bonus-1; => actions_left = 6")
    after(
        state,
        "card bonus-1 effect remove-cubes; p1 bonus-remove bonus-1 lima:yellow lima:yellow; => cubes.lima.yellow = 1",
    )
    after(
        state,
        "card bonus-1 effect move-pawn; card bonus-1 actions 1; p1 bonus-move bonus-1 p2 lima; => actions_left = 3",
    )


def test_the_troubleshooter_discards_a_bonus_move_and_the_pilot_may_make_one():
    for role in ("troubleshooter", "pilot"):
        lines = "set hand p1 bonus-1; card bonus-1 effect move-pawn; p1 bonus-move bonus-1 p1 lima; => hands.p1 = []"
        teams(lines, f"{role},medic,archivist,scientist")


def test_bonus_cards_count_for_the_hand_limit_unless_the_house_says_not():
    lines = "set hand p1 bonus-1 paris tokyo osaka seoul essen milan; p1 end; p2 end; draw lima"
    teams(f"{lines}; => awaiting = discard")
    teams(f"card house-rules free-bonus 1; {lines}; => awaiting = draw")


def test_prestige_asks_for_what_is_not_entered_and_a_tie_is_shared():
    state = teams(
        f"""{standing("cured", "blue", "yellow", "black")}; set cubes sydney red 1; set hand p1 {RED}
        set hand p4 bonus-2
        set award eradicate-blue t2; set stations atlanta lima; p1 cure red {RED}; goal t1 goal-1; goal t2 goal-2"""
    )
    assert prestige.totals(state) is None
    numbers = {
        ("goal-1", "cure"): 3, ("goal-1", "station"): 1, ("awards", "first-cure"): 2, ("goal-1", "first-cure"): 0,
        ("goal-2", "eradication"): 5, ("goal-2", "station"): 0, ("bonus-2", "prestige"): 2,
    }  # fmt: skip
    assert {item[:2] for item in prestige.missing(state)} == set(numbers)
    state = after(state, "; ".join(f"card {card} {field} {n}" for (card, field), n in numbers.items()))
    assert prestige.totals(state) == {"t1": 3 + 2 * 1 + 2, "t2": 5 + 2}
    assert prestige.winners(prestige.totals(state)) == ["t1", "t2"]
