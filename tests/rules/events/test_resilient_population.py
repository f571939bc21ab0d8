from tests.scenario import play


def test_a_discarded_infection_card_leaves_the_game():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 resilient-population
        set infection-discard lima paris
        p2 event resilient-population cairo
        => refused: not-in-infection-discard
        p2 event resilient-population lima
        => infection_discard = [paris]
        p1 end
        draw moscow tehran
        infect lima
        => refused: infection-card-not-in-game
    """)


def test_it_is_legal_just_before_intensify_but_not_before_the_bottom_card():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 resilient-population
        set infection-discard lima paris
        p1 end
        draw epidemic cairo
        p2 event resilient-population lima
        => refused: card-being-resolved
        bottom lagos
        p2 event resilient-population lagos
        intensify
        => odds.infection.lima = 0.5
        => cubes.lagos.yellow = 3
    """)


def test_it_cannot_remove_a_mutation_card():
    play("""
        game roles=scientist,researcher with=mutation
        position
        set hand p2 resilient-population
        p2 event resilient-population mutation
        => refused: not-a-city-card card=mutation
    """)
