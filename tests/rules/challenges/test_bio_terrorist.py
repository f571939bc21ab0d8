import pytest

from companion.rules.model.cities import CITIES
from tests.scenario import NINE_INFECTIONS, after, game, play, position, refused

DEALS = "deal p1 chicago seoul airlift moscow; deal p2 london madrid milan lagos"
QUIET_TURN = "draw beijing manila; infect riyadh; infect tehran"


def his_turn(lines="", city="cairo", roles="scientist,researcher", also=""):
    return position(f"set pawn bt {city}; set turn bt; {lines}", roles, with_=f"bio-terrorist{also}")


def their_turn(lines, city="miami", roles="scientist,researcher"):
    return position(f"set pawn bt {city}; {lines}", roles, with_="bio-terrorist")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("game roles=medic,pilot with=bio-terrorist,mutation", "challenges-exclude"),
        ("game roles=medic,pilot with=worldwide-panic,bio-terrorist", "challenges-exclude"),
        ("game roles=medic,pilot with=bio-terrorist boxes=base,lab", "needs-box subject=bio-terrorist"),
        (
            "game roles=medic,pilot,scientist,archivist,generalist with=bio-terrorist",
            "challenge-player-count players=5",
        ),
    ],
)
def test_forbidden_games(line, reason):
    play(f"{line}; => refused: {reason}")


def test_he_counts_for_the_number_of_events_but_not_for_the_size_of_hands():
    after(game(with_="bio-terrorist"), f"{NINE_INFECTIONS}; {DEALS}; deal bt bogota riyadh; => player_deck = 50")


def test_setup_deals_him_two_infection_cards_and_he_starts_after_the_first_player_is_known():
    after(
        game(with_="bio-terrorist"),
        f"""deal bt bogota riyadh
        => refused: not-now
        {NINE_INFECTIONS}
        => supply.purple = 12
        deal bt paris riyadh
        => refused: infection-card-discarded
        deal bt riyadh
        => refused: exact-number-of-cards cards=2
        {DEALS}
        first p1
        => refused: not-now saying takes 2 infection cards
        deal bt bogota riyadh
        bt start lima
        => refused: not-now
        first p1
        p1 drive miami
        => refused: not-now
        bt start lima
        => turn = p1
        => actions_left = 4
        => terrorist.status = hidden
        => terrorist.hand = [bogota riyadh]""",
    )


def test_starting_beside_the_players_is_being_spotted():
    lines = f"{NINE_INFECTIONS}; deal bt bogota riyadh; {DEALS}; first p1; bt start atlanta; => said: Spotted"
    after(game(with_="bio-terrorist"), lines)


def test_his_turn_follows_each_players_infections_and_has_no_draw_or_infections_of_its_own():
    their_turn(
        f"""bt drive bogota; => refused: not-now
        p1 end; {QUIET_TURN}; => turn = bt; => actions_left = 2
        p2 drive chicago; => refused: not-now saying Bio-Terrorist's turn
        bt end; => turn = p2; => awaiting = action
        p2 end; draw lima osaka; infect lagos; infect essen; => turn = bt
        bt end; => turn = p1"""
    )


@pytest.mark.parametrize(
    "actions",
    [
        "bt drive algiers; bt draw lima; bt infect",
        "bt draw lima; bt drive algiers; bt infect",
        "bt draw lima; bt infect; bt drive algiers",
        "bt drive algiers; bt drive paris; bt drive milan",
    ],
)
def test_he_has_two_actions_and_a_drive_in_any_order(actions):
    state = his_turn(actions)
    refused(state, "bt draw osaka", "no-actions-left")
    refused(state, "bt drive istanbul", "no-actions-left")


def test_the_extra_action_can_only_be_a_drive():
    his_turn("bt draw lima; bt draw osaka; bt draw paris; => refused: terrorist-free-drive-only")


def test_a_drawn_card_comes_from_the_top_and_cannot_then_be_infected():
    his_turn(
        """set infection-top lima paris tokyo
        bt draw osaka; => refused: not-top-infection-card
        bt draw lima; bt end
        p2 end; draw essen milan
        infect lima; => refused: infection-card-held
        infect paris"""
    )


def test_his_eighth_card_forces_a_discard_without_effect():
    his_turn(
        """set hand bt lima paris tokyo osaka seoul essen milan
        bt discard lima; => refused: discard-only-over-limit n=7
        bt draw lagos; => awaiting = discard
        bt drive algiers; => refused: not-now
        bt discard lima
        => infection_discard = [lima]; => cubes.lima.purple = 0; => actions_left = 1"""
    )


def test_a_direct_flight_is_sighted_where_it_lands():
    his_turn(
        "set hand bt lima; bt direct tokyo; => refused: infection-card-not-in-hand; "
        "bt direct lima; => said: sighting in Lima"
    )


def test_a_charter_flight_is_sighted_where_it_leaves():
    his_turn(
        """set hand bt lima; bt charter tokyo; => refused: infection-card-not-in-hand saying Cairo
        set hand bt cairo; bt charter tokyo; => said: sighting in Cairo
        => terrorist.city = tokyo; => infection_discard = [cairo]"""
    )


def test_each_hidden_action_is_once_a_turn_and_he_may_infect_his_own_city_remotely():
    his_turn(
        """set hand bt cairo lima; set actions 4
        bt infect; bt infect; => refused: once-a-turn
        bt infect cairo; bt infect lima; => refused: once-a-turn
        => cubes.cairo.purple = 2; => cubes.cairo.black = 0; => infection_discard = [cairo]"""
    )


@pytest.mark.parametrize("action", ["bt infect", "bt infect paris", "bt sabotage paris"])
def test_no_hidden_action_while_spotted(action):
    refused(his_turn("set hand bt paris", "atlanta"), action, "terrorist-spotted")


def test_sabotage_takes_a_card_of_the_citys_color_and_returns_the_station():
    his_turn(
        """set hand bt lima delhi tehran; bt sabotage delhi; => refused: sabotage-needs-station
        set stations atlanta cairo algiers
        bt sabotage lima; => refused: sabotage-card-color color=black
        bt sabotage delhi; => stations = [atlanta algiers]; => infection_discard = [delhi]
        bt drive algiers; bt sabotage tehran; => refused: once-a-turn"""
    )


def test_a_blocked_infection_is_refused_and_costs_nothing():
    his_turn(
        "bt infect; => refused: city-shielded role=quarantine-specialist; => actions_left = 2",
        "miami",
        "quarantine-specialist,medic",
    )


def test_he_is_spotted_while_he_shares_a_city_whoever_moved():
    their_turn(
        """p1 drive miami; => said: Spotted; => terrorist.status = spotted
        p1 drive bogota; => said: off the board; => terrorist.status = hidden
        set turn bt; bt drive atlanta; => said: Spotted
        bt drive chicago; => terrorist.status = hidden"""
    )


def test_an_airlift_spots_him_and_a_pilot_flying_over_does_not():
    their_turn(
        """p1 fly lima; => terrorist.status = hidden
        set hand p2 airlift; p2 event airlift p2 miami; => terrorist.status = spotted
        p1 capture; => refused: capture-same-city city=lima""",
        roles="pilot,medic",
    )


def test_capture_takes_an_action_and_all_his_cards():
    their_turn(
        """set hand bt lima paris; p1 capture; => refused: capture-same-city
        p1 drive miami; p1 capture
        => actions_left = 2; => terrorist.status = captured; => infection_discard = [lima paris]
        => cubes.lima.purple = 0
        p1 capture; => refused: already-captured
        p1 drive bogota; => terrorist.status = captured"""
    )


def test_captured_he_can_only_draw_or_escape_and_then_finishes_his_turn():
    their_turn(
        f"""p1 drive miami; p1 capture; p1 end; {QUIET_TURN}
        bt drive bogota; => refused: terrorist-captured
        bt infect; => refused: terrorist-captured
        bt draw lima; bt direct lima; => refused: terrorist-captured
        bt draw tokyo; bt drive bogota; => refused: terrorist-captured
        bt end; set turn bt
        bt escape tokyo; => said: sighting in Tokyo
        bt escape lima; => refused: escape-needs-capture
        bt infect; bt drive osaka; => terrorist.city = osaka"""
    )


def test_no_event_is_played_in_his_turn():
    his_turn("set hand p1 airlift; p1 event airlift p1 cairo; => refused: no-events-now")


def test_no_player_can_move_his_pawn():
    their_turn(
        "set hand p1 airlift; p1 event airlift bt lima; => refused: not-for-terrorist; "
        "p1 dispatch p1 to=bt; => refused: not-for-terrorist"
    )


def test_only_an_infection_draw_places_both_colors():
    their_turn(
        """set cubes lima purple 1; set cubes paris purple 1
        p1 end; draw epidemic osaka; bottom paris; => cubes.paris.purple = 1; => cubes.paris.blue = 3
        intensify; infect paris; => cubes.paris.purple = 2; => outbreaks = 1
        infect lima; => cubes.lima.purple = 2; => cubes.lima.yellow = 1"""
    )


def test_a_purple_outbreak_flares_out_and_a_chain_gives_nothing_back():
    his_turn(
        """set cubes santiago purple 3; set cubes lima purple 3; bt infect
        => outbreaks = 2; => cubes.santiago.purple = 1; => cubes.lima.purple = 1
        => cubes.bogota.purple = 1; => cubes.mexico-city.purple = 1; => supply.purple = 8""",
        "santiago",
    )


def test_the_two_cubes_return_to_the_supply_before_the_outbreak_spreads():
    full = "; ".join(f"set cubes {city} purple 3" for city in ("osaka", "lima", "paris", "delhi"))
    his_turn(f"{full}; bt infect; => result = null; => supply.purple = 0", "osaka")


def test_he_wins_when_a_purple_cube_is_lacking():
    full = "; ".join(f"set cubes {city} purple 3" for city in ("osaka", "lima", "paris", "delhi"))
    his_turn(f"{full}; bt infect; => result = terrorist-win")


def test_everyone_loses_if_no_purple_is_on_the_board():
    their_turn("set player-deck 1; p1 end; => result = loss")
    their_turn("set player-deck 1; set cubes lima purple 1; p1 end; => result = terrorist-win")


def test_the_purple_cure_takes_any_colors_with_one_purple_city():
    their_turn(
        """set hand p1 lima paris tokyo cairo; set cubes osaka purple 1
        p1 cure purple lima paris tokyo cairo; => refused: cure-price saying at least 1
        set cubes lima purple 1; p1 cure purple lima paris tokyo cairo; => diseases.purple = cured"""
    )


def test_the_players_win_with_four_cures_once_no_purple_is_left():
    cured = "; ".join(f"set disease {color} cured" for color in ("blue", "yellow", "black"))
    their_turn(
        f"""{cured}; set cubes atlanta purple 1; set hand p1 tokyo osaka seoul beijing
        p1 cure red tokyo osaka seoul beijing; => result = null
        p1 treat purple; => result = win"""
    )


def test_eradicating_purple_puts_him_out_and_the_game_goes_on_without_his_turns():
    their_turn(
        f"""set disease purple cured; set cubes atlanta purple 2; set hand bt lima
        p1 treat purple; => terrorist.status = out; => result = null; => infection_discard = [lima]
        p1 drive miami; p1 capture; => refused: capture-same-city
        p1 end; {QUIET_TURN}; => turn = p2"""
    )


def test_purple_is_never_the_virulent_strain():
    lines = "set cubes lima purple 3; set cubes paris purple 3; bt end; p2 end; draw rate-effect osaka; bottom tokyo"
    his_turn(f"{lines}; => strain = red", also=",virulent-strain")


def test_a_round_long_event_lasts_through_his_turns():
    their_turn(
        """set hand p1 commercial-travel-ban; p1 event commercial-travel-ban
        p1 end; draw lima paris; infect tokyo; bt end
        p2 end; draw essen milan; infect osaka; => turn = bt; => infection_rate = 1
        bt end; => infection_rate = 2"""
    )


def test_his_entries_need_his_challenge():
    position(
        "bt end; => refused: needs-challenge challenge=bio-terrorist; "
        "p1 capture; => refused: needs-challenge challenge=bio-terrorist; set pawn bt lima; => refused: needs-challenge"
    )


def test_an_empty_infection_deck_is_reshuffled_only_when_he_needs_a_card():
    others = " ".join(city for city in CITIES if city != "lima")
    state = his_turn(f"set infection-discard {others}; set actions 3; bt draw lima; bt direct lima")
    assert len(state.infection_discard) == 48
    after(state, "bt draw paris; => said: shuffle its discard; => infection_discard = []")


def test_a_correction_of_his_that_changes_something_public_is_announced():
    his_turn("set infection-discard paris; set hand bt paris; => said: takes Paris")
    his_turn("set terrorist captured; set pawn bt lima; => said: no longer captured")
