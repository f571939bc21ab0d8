from tests.scenario import play


def test_outbreaks_occur_but_start_no_chain():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 infection-zone-ban
        set cubes santiago yellow 3
        set cubes lima yellow 3
        p2 event infection-zone-ban
        p1 end
        draw moscow tehran
        infect lima
        => outbreaks = 1
        => cubes.bogota.yellow = 1
        => cubes.santiago.yellow = 3
        => said: No chain reaction in Santiago
    """)


def test_it_lasts_one_round():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 infection-zone-ban
        set cubes santiago yellow 3
        set cubes lima yellow 3
        p2 event infection-zone-ban
        p1 end
        draw moscow tehran
        infect sydney
        infect jakarta
        p2 end
        draw riyadh karachi
        infect santiago
        => outbreaks = 1
        infect paris
        => player_discard = [infection-zone-ban]
        p1 end
        draw mumbai chennai
        infect lima
        => outbreaks = 3
    """)


def test_it_cannot_be_played_once_an_epidemic_is_drawn():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 infection-zone-ban
        set cubes santiago yellow 3
        set cubes lima yellow 3
        p1 end
        draw epidemic paris
        p2 event infection-zone-ban
        => refused: card-being-resolved
    """)


def test_it_holds_for_an_epidemics_outbreak():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 infection-zone-ban
        set cubes santiago yellow 3
        set cubes lima yellow 3
        p2 event infection-zone-ban
        p1 end
        draw epidemic paris
        bottom santiago
        => outbreaks = 1
    """)
