from tools.tables import choices, last_move, position, tap


def test_a_tap_next_door_drives_and_keeps_the_citys_card():
    table = position("set hand p1 chicago")
    table.tap_city("chicago")
    assert last_move(table) == ["p1 drive chicago"]


def test_several_drives_are_one_tap_and_one_undo():
    table = position()
    table.tap_city("london")
    assert last_move(table) == ["p1 drive washington", "p1 drive new-york", "p1 drive london"]
    table.undo()
    assert (table.state.pawns["p1"], table.state.actions_left) == ("atlanta", 4)


def test_a_way_may_mix_a_shuttle_with_drives():
    table = position("set stations atlanta tokyo")
    table.tap_city("osaka")
    assert last_move(table) == ["p1 shuttle tokyo", "p1 drive osaka"]


def test_the_only_flight_is_offered_with_its_cost():
    table = position("set hand p1 delhi")
    table.tap_city("delhi")
    assert choices(table)["way:0"].detail == "1 action, the Delhi card"
    tap(table, "way:0")
    assert last_move(table) == ["p1 direct delhi"]


def test_ways_that_cost_different_cards_are_offered_with_their_costs():
    table = position("set hand p1 london atlanta")
    table.tap_city("london")
    assert [(choice.label, choice.detail) for choice in table.prompt().cards] == [
        ("Via Washington and New York", "3 actions"),
        ("Direct Flight", "1 action, the London card"),
        ("Charter Flight", "1 action, the Atlanta card"),
    ]
    tap(table, "way:2")
    assert last_move(table) == ["p1 charter london"]


def test_the_medic_is_asked_when_one_way_clears_cubes():
    table = position("set disease blue cured; set cubes washington blue 2", roles="medic,scientist")
    table.tap_city("montreal")
    assert [choice.detail for choice in table.prompt().cards] == ["2 actions, removes 2 blue", "2 actions"]


def test_a_city_out_of_reach_says_what_is_missing_and_who_has_it():
    table = position("set hand p2 tokyo; set actions 2")
    table.tap_city("tokyo")
    assert table.notice == (
        "Tokyo is 3 links away, with 2 actions left. A Direct Flight to Tokyo needs the Tokyo card; Ben holds it."
    )
    assert table.state.pawns["p1"] == "atlanta"


def test_the_dispatcher_moves_another_pawn_over_several_links():
    table = position(roles="dispatcher,medic")
    tap(table, "pawn")
    table.tap_city("bogota")
    assert last_move(table) == ["p1 drive miami pawn=p2", "p1 drive bogota pawn=p2"]


def test_the_pilot_is_asked_about_a_passenger():
    table = position(roles="pilot,medic")
    table.tap_city("tokyo")
    assert [choice.detail for choice in table.prompt().cards] == ["1 action", "1 action, with Ben"]


def test_an_action_that_cannot_be_done_says_why():
    table = position("set hand p1 paris milan essen; set hand p2 atlanta")
    tap(table, "actions")
    reasons = {}
    for verb in ("cure", "charter", "treat", "shuttle"):
        assert choices(table)[f"verb:{verb}"].dimmed
        tap(table, f"verb:{verb}")
        reasons[verb] = table.notice
    assert "takes exactly 4 blue cards" in reasons["cure"]
    assert "needs the Atlanta card; Ben holds it" in reasons["charter"]
    assert "Atlanta has no cubes" in reasons["treat"]
    assert "no other research station" in reasons["shuttle"]


def test_under_special_orders_the_pilot_flies_the_other_pawn():
    table = position("set pawn p2 paris; set actions 1; set in-effect special-orders p2", roles="pilot,medic")
    tap(table, "pawn")
    table.tap_city("sydney")
    assert table.notice.startswith("The Pilot flies up to 3 links; Sydney is ")
    table.tap_city("lagos")
    assert last_move(table) == ["p1 fly lagos pawn=p2"]


def test_under_special_orders_the_operations_expert_sends_the_other_pawn_from_a_station():
    table = position("set hand p1 lima; set in-effect special-orders p2", roles="operations-expert,medic")
    tap(table, "pawn")
    table.tap_city("delhi")
    tap(table, "way:0")
    assert last_move(table) == ["p1 deploy delhi card=lima pawn=p2"]
