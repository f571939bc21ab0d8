from tools.tables import choices, last_move, position, tap


def ticked(table):
    return {choice.value for choice in table.prompt().grid.choices if choice.chosen}


def test_the_sheet_shows_how_the_price_came_about():
    table = position(
        "set strain blue; set effect complex-molecular-structure; set hand p1 paris milan essen london madrid",
        game="with=virulent-strain",
    )
    tap(table, "verb:cure")
    assert "5, less 1 for the Scientist, plus 1 for Complex Molecular Structure" in table.prompt().grid.text


def test_the_proposal_keeps_the_card_of_an_infected_city_and_can_be_changed():
    table = position("set hand p1 paris milan essen london madrid; set cubes paris blue 3")
    tap(table, "verb:cure")
    assert ticked(table) == {"milan", "essen", "london", "madrid"}
    tap(table, "pick:paris", "done")
    assert "exactly 4 blue cards" in table.notice
    tap(table, "pick:essen", "done")
    assert table.state.hands["p1"] == ("essen",)


def test_the_virologists_pair_is_proposed():
    table = position("set hand p1 tokyo osaka seoul beijing lima lagos paris", roles="virologist,medic")
    tap(table, "verb:cure")
    assert ticked(table) == {"tokyo", "osaka", "seoul", "beijing", "lima", "lagos"}


def test_the_field_operative_may_choose_between_samples_and_cards():
    table = position("set cubes p1 red 3; set hand p1 tokyo osaka seoul beijing manila", roles="field-operative,medic")
    tap(table, "verb:cure")
    assert {"pick:", "pick:3"} <= set(choices(table))
    tap(table, "pick:3")
    assert "less 2 for 3 samples" in table.prompt().grid.text
    tap(table, "done")
    assert len(table.state.hands["p1"]) == 2
    assert table.state.supply["red"] == 24


def test_a_cures_cards_shown_together_are_the_cure():
    table = position("set hand p1 paris milan essen london madrid")
    table.scan(["player-paris", "player-milan", "player-madrid", "player-essen"], ordered=False)
    assert last_move(table) == ["p1 cure blue paris milan essen madrid"]


def test_rapid_vaccine_deployment_is_pointed_out_after_a_cure_and_takes_a_tap_a_cube():
    table = position(
        "set cubes lima yellow 2; set cubes bogota yellow 1; set hand p2 rapid-vaccine-deployment;"
        "set hand p1 lagos miami khartoum kinshasa; p1 cure yellow lagos miami khartoum kinshasa"
    )
    tap(table, "verb:event rapid-vaccine-deployment")
    for city in ("lima", "bogota", "lima"):
        table.tap_city(city)
    assert table.state.diseases["yellow"] == "eradicated"
