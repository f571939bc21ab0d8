from tools.tables import position, tap

INFECTING = "p1 end; draw lagos cairo"


def test_one_cube_is_the_headline_and_the_next_step_follows_it():
    table = position(INFECTING)
    table.tap_city("paris")
    prompt = table.prompt()
    assert prompt.headline == "Put 1 blue on Paris."
    assert prompt.detail.startswith("Next: Draw infection card 2 of 2.")


def test_a_blocked_cube_says_who_blocked_it():
    table = position(INFECTING, roles="quarantine-specialist,medic")
    table.tap_city("miami")
    assert table.prompt().headline == "No cube on Miami: the Quarantine Specialist blocks it."


def test_a_chain_of_outbreaks_is_a_list_of_changes_to_the_board():
    table = position(f"set cubes santiago yellow 3; set cubes lima yellow 3; {INFECTING}")
    table.tap_city("santiago")
    assert [step.text for step in table.prompt().steps] == [
        "Yellow outbreak in Santiago! Move the outbreak marker to 1.",
        "Chain reaction in Lima! Move the outbreak marker to 2.",
        "Put 1 yellow on Bogotá and Mexico City.",
    ]


def test_an_epidemic_is_walked_through_in_its_three_steps():
    table = position("p1 end")
    tap(table, "pick:epidemic")
    table.tap_city("paris")
    assert table.prompt().headline.startswith("Epidemic! Move the rate marker")
    table.tap_city("lima")
    assert [step.text for step in table.prompt().steps][1:] == [
        "Put 3 yellow on Lima.",
        "Shuffle the infection discards and put them on top.",
    ]


def test_an_undo_shows_the_cubes_to_take_back_and_repeats_no_old_chore():
    table = position(f"{INFECTING}; infect lima")
    table.tap_city("paris")
    table.undo()
    assert table.recent.cube_changes() == {("paris", "blue"): -1}
    assert table.prompt().headline == "Draw infection card 2 of 2"


def test_few_possible_cards_are_a_short_list():
    table = position(f"set infection-top lima paris tokyo; {INFECTING}")
    assert [choice.value for choice in table.prompt().cards] == ["paris", "lima", "tokyo"]


def test_steps_already_shown_are_marked_as_done_when_an_epidemic_goes_on():
    table = position("set cubes lima yellow 3; p1 end; draw slippery-slope tokyo", game="with=virulent-strain")
    table.tap_city("paris")
    tap(table, "pick:blue")
    assert [step.done for step in table.prompt().steps if "Paris" in step.text] == [True]


def test_a_mutation_event_shown_with_an_epidemic_keeps_its_cubes():
    table = position("p1 end; draw the-mutation-threatens epidemic", game="with=mutation")
    table.scan(["infection-lima", "infection-paris"])
    assert "Put 3 purple on Lima." in [step.text for step in table.prompt().steps if not step.done]


def test_the_next_button_puts_steps_away_and_never_ends_a_turn_with_actions_left():
    table = position(f"set cubes paris blue 3; {INFECTING}; infect lima")
    table.tap_city("paris")
    table.press_next()
    assert table.prompt().steps == []
    table.press_next()
    assert (table.state.turn, table.state.actions_left) == ("p2", 4)


def test_undoing_an_outbreak_says_what_to_take_back():
    table = position(f"set cubes santiago yellow 3; {INFECTING}; infect santiago")
    table.undo()
    assert table.notice.endswith("Take 1 yellow off again. Put the outbreak marker on 0.")


def test_a_card_that_the_app_deals_beside_an_epidemic_is_named():
    table = position("p1 end", dealt=["player"], seed="5")
    tap(table, "deal")
    prompt = table.prompt()
    assert table.state.awaiting == "bottom"
    assert "Madrid" in " ".join((prompt.headline, *(step.text for step in prompt.steps)))
