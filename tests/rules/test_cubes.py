from tests.scenario import play


def test_an_infection_adds_one_cube_and_discards_the_card():
    play("""
        game roles=scientist,researcher
        position
        set cubes paris blue 2
        p1 end
        draw moscow tehran
        infect paris
        => cubes.paris.blue = 3
        => outbreaks = 0
        => infection_discard = [paris]
        infect paris
        => refused: infection-card-discarded
    """)


def test_an_outbreak_gives_each_neighbor_one_cube_of_its_color():
    play("""
        game roles=scientist,researcher
        position
        set cubes miami yellow 3
        set cubes atlanta blue 3
        p1 end
        draw moscow tehran
        infect miami
        => outbreaks = 1
        => cubes.miami.yellow = 3
        => cubes.atlanta.yellow = 1
        => cubes.washington.yellow = 1
        => cubes.bogota.yellow = 1
        => cubes.mexico-city.yellow = 1
        => supply.yellow = 17
    """)


def test_each_city_of_a_ring_breaks_out_once():
    play("""
        game roles=scientist,researcher
        position
        set cubes lagos yellow 3
        set cubes kinshasa yellow 3
        set cubes khartoum yellow 3
        p1 end
        draw moscow tehran
        infect lagos
        => outbreaks = 3
        => cubes.johannesburg.yellow = 2
        => cubes.cairo.yellow = 1
        => cubes.sao-paulo.yellow = 1
    """)


def test_a_city_filled_by_one_outbreak_breaks_out_from_the_next():
    play("""
        game roles=scientist,researcher
        position
        set cubes lagos yellow 3
        set cubes kinshasa yellow 3
        set cubes khartoum yellow 2
        p1 end
        draw moscow tehran
        infect lagos
        => outbreaks = 3
    """)


def test_the_next_card_can_break_the_same_city_out_again():
    play("""
        game roles=scientist,researcher
        position
        set cubes santiago yellow 3
        set cubes lima yellow 3
        p1 end
        draw moscow tehran
        infect santiago
        infect lima
        => outbreaks = 4
        => cubes.bogota.yellow = 2
    """)


def test_a_cured_color_keeps_spreading_and_an_eradicated_one_does_not():
    play("""
        game roles=scientist,researcher
        position
        set disease blue cured
        set disease red eradicated
        p1 end
        draw moscow tehran
        infect paris
        infect tokyo
        => cubes.paris.blue = 1
        => cubes.tokyo.red = 0
        => turn = p2
    """)


def test_the_eighth_outbreak_loses_at_once():
    play("""
        game roles=scientist,researcher
        position
        set outbreaks 6
        set cubes santiago yellow 3
        set cubes tokyo red 3
        p1 end
        draw moscow tehran
        infect tokyo
        => result = null
        infect santiago
        => result = loss
        => outbreaks = 8
        => awaiting = over
    """)


def test_the_outbreak_counter_stops_at_eight():
    play("""
        game roles=scientist,researcher
        position
        set outbreaks 7
        set cubes santiago yellow 3
        set cubes lima yellow 3
        p1 end
        draw moscow tehran
        infect santiago
        => outbreaks = 8
        => result = loss
    """)


def test_an_empty_supply_is_fine_until_a_cube_is_needed():
    play("""
        game roles=scientist,researcher
        position
        set cubes paris red 3
        set cubes milan red 3
        set cubes essen red 3
        set cubes lima red 3
        set cubes cairo red 3
        set cubes delhi red 3
        set cubes lagos red 3
        set cubes miami red 2
        p1 end
        draw moscow tehran
        infect tokyo
        => supply.red = 0
        => result = null
        infect osaka
        => result = loss
    """)


def test_an_epidemic_short_of_cubes_loses():
    play("""
        game roles=scientist,researcher
        position
        set cubes paris red 3
        set cubes milan red 3
        set cubes essen red 3
        set cubes lima red 3
        set cubes cairo red 3
        set cubes delhi red 3
        set cubes lagos red 3
        set cubes miami red 1
        p1 end
        draw epidemic lima
        bottom tokyo
        => result = loss
        => supply.red = 0
    """)
