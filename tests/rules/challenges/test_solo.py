import pytest

from companion.rules.model.cities import CITIES
from tests.scenario import NINE_INFECTIONS, after, game, play, position, refused

SPREAD = [
    city
    for four in zip(*(list(CITIES)[start : start + 12] for start in range(0, 48, 12)), strict=True)
    for city in four
]


def cdc(lines, role="medic", also=""):
    return position(f"set turn cdc; {lines}", role, with_=f"solo{also}")


@pytest.mark.parametrize(("epidemics", "cards"), [(4, 8), (5, 12), (6, 14), (7, 16)])
def test_setup_turns_cities_face_up_by_difficulty_and_deals_two_hands_of_four(epidemics, cards):
    after(
        game("medic", with_="solo", epidemics=epidemics),
        f"""{NINE_INFECTIONS}
        remove {" ".join(SPREAD[: cards - 1])}; => refused: exact-number-of-cards cards={cards}
        remove {" ".join(SPREAD[:cards])}
        deal cdc {" ".join(SPREAD[-4:])}; deal p1 {" ".join(SPREAD[-8:-4])}
        => player_deck = {48 + 4 - 8 - cards + epidemics}
        first cdc; => refused: cdc-has-no-pawn; first p1""",
    )


def test_more_than_six_of_a_color_is_redone():
    state, blue = after(game("medic", with_="solo"), NINE_INFECTIONS), list(CITIES)[:7]
    refused(state, f"remove {' '.join(blue)} lima", "remove-color-limit n=6 color=blue")
    after(state, f"remove {' '.join(blue[:6])} lima tokyo")


@pytest.mark.parametrize("role", ["dispatcher", "researcher", "epidemiologist", "local-liaison"])
def test_four_roles_are_left_out(role):
    play(f"game roles={role} with=solo; => refused: barred-by-challenge")
    cdc(f"cdc reassign {role}; => refused: barred-by-challenge")


def test_special_orders_and_the_bio_terrorist_are_left_out():
    cdc("set hand p1 special-orders; => refused: barred-by-challenge")
    play(
        "game roles=medic with=solo,bio-terrorist; => refused: challenges-exclude; game roles=medic,pilot with=solo; "
        "=> refused: challenge-player-count"
    )


def test_there_is_no_sharing_with_the_cdc():
    cdc("set turn p1; set hand p1 atlanta; p1 give atlanta to=cdc; => refused: cdc-has-no-pawn")


def test_the_cdc_has_one_action_and_draws_nothing_by_itself():
    cdc(
        "cdc drive miami; => pawns.p1 = miami; cdc drive bogota; => refused: no-actions-left; cdc end; => turn = p1; "
        "=> actions_left = 4"
    )
    cdc("set cubes atlanta blue 1; cdc treat blue; => refused: not-for-cdc")


def test_the_cdc_pays_for_flights_with_its_own_cards_even_for_the_pilot_or_troubleshooter():
    for role in ("pilot", "troubleshooter"):
        cdc(
            "set hand p1 lima; set hand cdc tokyo; cdc direct lima; => refused: card-not-in-hand; cdc direct tokyo; "
            "=> hands.cdc = []",
            role,
        )
    cdc("set hand cdc atlanta; cdc charter lima; => pawns.p1 = lima")


def test_a_reassigned_role_is_gone_except_for_new_assignment():
    cdc(
        """set pawn p1 lima; cdc reassign pilot; => refused: needs-station
        set pawn p1 atlanta; cdc reassign pilot; => roles.p1 = pilot
        set turn cdc; cdc reassign medic; => refused: role-retired
        set hand cdc new-assignment; cdc event new-assignment p1 medic"""
    )


def test_an_exchange_is_at_a_station_and_for_a_card_of_the_citys_color():
    cdc(
        """set hand cdc tokyo airlift; set hand p1 paris lima
        cdc exchange give=airlift take=paris; => refused: not-a-city-card
        cdc exchange give=tokyo take=lima; => refused: exchange-card-color color=blue
        set pawn p1 essen; cdc exchange give=tokyo take=paris; => refused: needs-station
        set pawn p1 atlanta; cdc exchange give=tokyo take=paris; => hands.p1 = [lima tokyo]"""
    )


def test_the_cdcs_draw_resolves_an_epidemic_without_infections_and_obeys_the_hand_limit():
    cdc(
        "cdc draw epidemic; bottom lima; intensify; => awaiting = action; cdc draw paris; => refused: no-actions-left; "
        "cdc end; => turn = p1"
    )
    cdc(
        "set hand cdc lima paris tokyo osaka seoul essen milan; cdc draw cairo; cdc end; => refused: not-now; "
        "cdc discard lima; cdc end"
    )


def test_the_cdc_cures_with_five_cards_and_no_station_whatever_the_players_role():
    cards = "tokyo osaka seoul beijing"
    cdc(
        f"set pawn p1 lima; set hand cdc {cards} manila; cdc cure red {cards}; => refused: cure-price; "
        f"cdc cure red {cards} manila",
        "scientist",
    )


def test_the_cdc_may_do_a_lab_action_without_a_station():
    cdc("set pawn p1 lima; cdc sequence; reveal big-red; cdc place line-1; => actions_left = 0", also=",lab")


def test_the_cdc_plays_events_at_any_time_and_two_events_can_help_it():
    cdc("set turn p1; set hand cdc airlift; cdc event airlift p1 lima")
    cdc("set hand p1 borrowed-time; p1 event borrowed-time; => actions_left = 3")
    cdc(
        "set hand p1 re-examined-research; set player-discard lima; "
        "p1 event re-examined-research cdc lima; => hands.cdc = [lima]"
    )
