from tests.scenario import play


def test_setup_has_twelve_purple_and_two_discarded_mutation_cards():
    play("""
        game roles=researcher,medic with=mutation
        => supply.purple = 12
        => infection_discard = [mutation mutation]
        infect mutation
        => refused: mutation-starts-discarded
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        => supply.purple = 12
    """)


def test_mutation_events_join_the_deck_after_the_deal():
    play("""
        game roles=researcher,medic with=mutation
        infect paris
        infect lima
        infect tokyo
        infect cairo
        infect miami
        infect delhi
        infect osaka
        infect essen
        infect sydney
        deal p1 tokyo osaka seoul the-mutation-spreads
        => refused: card-is-never-dealt
        deal p1 tokyo osaka seoul beijing
        deal p2 paris milan essen london
        => player_deck = 51
    """)


def test_mutation_cards_enter_the_deck_with_the_first_intensify():
    play("""
        game roles=researcher,medic with=mutation
        position
        p1 end
        draw epidemic lima
        bottom lagos
        intensify
        => odds.infection.mutation = 0.6667
    """)


def test_a_mutation_card_puts_one_purple_on_the_bottom_city_and_counts_as_a_draw():
    play("""
        game roles=researcher,medic with=mutation
        position
        set infection-top mutation
        set hand p2 airlift
        p1 end
        draw moscow tehran
        infect mutation
        p2 event airlift p1 lima
        => refused: card-being-resolved
        bottom tokyo
        => cubes.tokyo.purple = 1
        => cubes.tokyo.red = 0
        => infection_discard = [mutation mutation tokyo]
        infect lima
        => turn = p2
    """)


def test_with_purple_eradicated_a_mutation_card_is_only_a_draw():
    play("""
        game roles=researcher,medic with=mutation
        position
        set disease purple eradicated
        set infection-top mutation
        p1 end
        draw moscow tehran
        infect mutation
        => awaiting = infect
        infect lima
        => turn = p2
    """)


def test_an_infection_card_for_a_purple_city_places_both_colors():
    play("""
        game roles=researcher,medic with=mutation
        position
        set cubes lima purple 1
        p1 end
        draw moscow tehran
        infect lima
        => cubes.lima.purple = 2
        => cubes.lima.yellow = 1
    """)


def test_purple_is_placed_though_the_cards_color_is_eradicated():
    play("""
        game roles=researcher,medic with=mutation
        position
        set disease yellow eradicated
        set cubes lima purple 1
        p1 end
        draw moscow tehran
        infect lima
        => cubes.lima.purple = 2
        => cubes.lima.yellow = 0
    """)


def test_both_colors_can_break_out_from_one_card():
    play("""
        game roles=researcher,medic with=mutation
        position
        set cubes santiago purple 3
        set cubes santiago yellow 3
        p1 end
        draw moscow tehran
        infect santiago
        => outbreaks = 2
        => cubes.lima.purple = 1
        => cubes.lima.yellow = 1
        => cubes.santiago.purple = 3
    """)


def test_the_cards_color_comes_before_purple():
    play("""
        game roles=researcher,medic with=mutation
        position
        set outbreaks 7
        set cubes santiago purple 1
        set cubes santiago yellow 3
        p1 end
        draw moscow tehran
        infect santiago
        => result = loss
        => cubes.santiago.purple = 1
    """)


def test_an_outbreak_into_a_purple_city_adds_no_purple():
    play("""
        game roles=researcher,medic with=mutation
        position
        set cubes santiago yellow 3
        set cubes lima purple 1
        p1 end
        draw moscow tehran
        infect santiago
        => cubes.lima.purple = 1
    """)


def test_an_epidemic_places_only_the_cards_color():
    play("""
        game roles=researcher,medic with=mutation
        position
        set cubes lagos purple 1
        p1 end
        draw epidemic lima
        bottom lagos
        => cubes.lagos.purple = 1
        => cubes.lagos.yellow = 3
    """)


def test_a_mutation_card_from_the_bottom_is_discarded_and_replaced():
    play("""
        game roles=researcher,medic with=mutation
        position
        set infection-discard
        p1 end
        draw epidemic lima
        bottom mutation
        => awaiting = bottom
        bottom lagos
        => cubes.lagos.yellow = 3
        => infection_discard = [mutation lagos]
    """)


def test_a_mutation_event_comes_before_an_epidemic_drawn_with_it():
    play("""
        game roles=researcher,medic with=mutation
        position
        set epidemics 2
        p1 end
        draw epidemic the-mutation-threatens
        => infection_rate = 2
        bottom lima
        => cubes.lima.purple = 3
        => infection_rate = 3
        bottom lagos
        => cubes.lagos.yellow = 3
    """)


def test_events_are_legal_between_a_mutation_event_and_an_epidemic():
    play("""
        game roles=researcher,medic with=mutation
        position
        set hand p2 government-grant
        p1 end
        draw epidemic the-mutation-threatens
        p2 event government-grant lima
        => refused: card-being-resolved
        bottom lima
        p2 event government-grant lima
    """)


def test_two_mutation_events_resolve_in_the_order_written():
    play("""
        game roles=researcher,medic with=mutation
        position
        set cubes lima purple 1
        p1 end
        draw the-mutation-spreads the-mutation-intensifies
        bottom lima
        bottom paris
        bottom cairo
        => cubes.lima.purple = 3
    """)


def test_two_mutation_events_resolve_in_the_other_order():
    play("""
        game roles=researcher,medic with=mutation
        position
        set cubes lima purple 1
        p1 end
        draw the-mutation-intensifies the-mutation-spreads
        bottom lima
        bottom paris
        bottom cairo
        => cubes.lima.purple = 2
    """)


def test_a_mutation_event_is_discarded_and_not_replaced():
    play("""
        game roles=researcher,medic with=mutation
        position
        p1 end
        draw the-mutation-intensifies lima
        => hands.p1 = [lima]
        => player_discard = [the-mutation-intensifies]
        => awaiting = infect
    """)


def test_the_purple_cure_takes_five_city_cards_with_one_purple_city():
    play("""
        game roles=researcher,medic with=mutation
        position
        set hand p1 tokyo osaka seoul lima paris cairo
        set cubes cairo purple 1
        p1 cure purple tokyo osaka seoul lima paris
        => refused: cure-price saying at least 1
        p1 cure purple tokyo osaka seoul cairo
        => refused: cure-price
        p1 cure purple tokyo osaka seoul lima cairo
        => diseases.purple = cured
    """)


def test_the_scientists_four_include_a_purple_city():
    play("""
        game roles=scientist,medic with=mutation
        position
        set hand p1 tokyo osaka seoul beijing
        set cubes lima purple 1
        p1 cure purple tokyo osaka seoul beijing
        => refused: cure-price
        set cubes tokyo purple 1
        p1 cure purple tokyo osaka seoul beijing
    """)


def test_the_field_operatives_three_include_a_purple_city():
    play("""
        game roles=field-operative,medic with=mutation
        position
        set hand p1 tokyo osaka seoul
        set cubes p1 purple 3
        p1 cure purple tokyo osaka seoul samples=3
        => refused: cure-price
        set cubes tokyo purple 1
        p1 cure purple tokyo osaka seoul samples=3
    """)


def test_four_cures_win_with_no_purple_on_the_map():
    play("""
        game roles=researcher,medic with=mutation
        position
        set disease blue cured
        set disease yellow cured
        set disease black cured
        set hand p1 tokyo osaka seoul beijing manila
        p1 cure red tokyo osaka seoul beijing manila
        => result = win
    """)


def test_with_four_cures_the_last_purple_cube_wins():
    play("""
        game roles=researcher,medic with=mutation
        position
        set disease blue cured
        set disease yellow cured
        set disease black cured
        set cubes atlanta purple 1
        set hand p1 tokyo osaka seoul beijing manila
        p1 cure red tokyo osaka seoul beijing manila
        => result = null
        p1 treat purple
        => result = win
    """)


def test_sampling_the_last_purple_cube_wins():
    play("""
        game roles=field-operative,medic with=mutation
        position
        set disease blue cured
        set disease yellow cured
        set disease black cured
        set disease red cured
        set cubes atlanta purple 1
        p1 sample purple
        => result = win
        => cubes.p1.purple = 1
    """)


def test_five_cures_win_with_purple_on_the_map():
    play("""
        game roles=researcher,medic with=mutation
        position
        set disease blue cured
        set disease yellow cured
        set disease black cured
        set disease red cured
        set cubes tokyo purple 1
        set hand p1 tokyo osaka seoul beijing manila
        p1 cure purple tokyo osaka seoul beijing manila
        => result = win
    """)


def test_purple_does_not_stand_in_for_one_of_the_four():
    play("""
        game roles=researcher,medic with=mutation
        position
        set disease blue cured
        set disease yellow cured
        set disease black cured
        set cubes tokyo purple 1
        set hand p1 tokyo osaka seoul beijing manila
        p1 cure purple tokyo osaka seoul beijing manila
        => result = null
    """)


def test_a_thirteenth_purple_cube_loses():
    play("""
        game roles=researcher,medic with=mutation
        position
        set cubes paris purple 3
        set cubes milan purple 3
        set cubes essen purple 3
        set cubes cairo purple 2
        set cubes lima purple 1
        p1 end
        draw moscow tehran
        infect lima
        => result = loss
    """)
