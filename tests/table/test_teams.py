import pytest

from companion.table.status import reminders
from tools.tables import last_move, position, tap


def team_game(lines="", roles="medic,scientist,pilot,archivist"):
    return position(lines, roles, "with=team")


def strip(table):
    return reminders(table.state, []).explained


@pytest.mark.parametrize(("partner", "total"), [("scientist", 6), ("generalist", 7)])
def test_the_teams_actions_are_counted_across_the_handover(partner, total):
    table = team_game(roles=f"medic,{partner},pilot,archivist")
    assert strip(table) == (f"Team 1: {total} of {total} actions left",)
    for city in ("miami", "bogota", "lima"):
        table.tap_city(city)
    assert strip(table) == (f"Team 1: {total - 3} of {total} actions left",)
    assert f"Ben has {total - 3} actions" in table.prompt().detail
    tap(table, "do:end")
    table.tap_city("miami")
    assert strip(table) == (f"Team 1: {total - 4} of {total} actions left",)


def test_awards_are_named():
    table = team_game("set award first-cure t2; set award cure-red t2")
    assert strip(table)[-1] == "Team 2's awards: First Cure and Cure Red"


def test_sharing_with_a_rival_shows_its_price_first_and_with_a_partner_does_not():
    table = team_game("set hand p1 atlanta")
    tap(table, "verb:give", "pick:p3")
    assert table.prompt().headline == "Sharing with another team costs 2 actions"
    assert table.state.actions_left == 4
    tap(table, "cancel", "verb:give", "pick:p2")
    assert last_move(table) == ["p1 give atlanta to=p2"]


def test_a_bonus_card_shows_its_price_and_its_text_before_any_question():
    card = "card bonus-1 text Fly far; card bonus-1 effect move-pawn; card bonus-1 actions 1; card bonus-1 prestige 3"
    table = team_game(f"set hand p1 bonus-1; {card}")
    tap(table, "verb:bonus-move")
    assert (table.prompt().headline, table.prompt().detail) == ("Bonus 1 costs 1 action and 3 prestige", "Fly far")
    tap(table, "confirm", "pick:p2")
    table.tap_city("lima")
    assert last_move(table) == ["p1 bonus-move bonus-1 p2 lima"]
