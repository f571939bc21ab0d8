from tests.scenario import play


def test_six_cards_come_in_the_new_order():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 forecast
        p2 event forecast tokyo osaka seoul beijing manila
        => refused: exact-number-of-cards cards=6
        p2 event forecast tokyo osaka seoul beijing manila tokyo
        => refused: card-named-twice
        p2 event forecast lima tokyo osaka seoul beijing manila
        => odds.infection.lima = 1.0
        p1 end
        draw moscow tehran
        infect tokyo
        => refused: not-top-infection-card
        infect lima
        infect tokyo
        => odds.infection.osaka = 1.0
    """)


def test_it_takes_all_of_a_small_shuffled_group_and_then_cards_beneath():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 forecast
        set infection-top lima cairo
        p2 event forecast tokyo osaka seoul beijing manila lima
        => refused: not-among-top-infection-cards n=6
        p2 event forecast tokyo osaka seoul beijing lima cairo
        => odds.infection.tokyo = 1.0
    """)


def test_the_rest_of_a_large_shuffled_group_stays_beneath_the_six():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 forecast
        set infection-top paris milan essen london madrid lima cairo
        p2 event forecast tokyo osaka seoul beijing manila lima
        => refused: not-among-top-infection-cards
        p2 event forecast paris milan essen london madrid lima
        set epidemics 5
        p1 end
        draw moscow tehran
        infect paris
        infect milan
        infect essen
        infect london
        p2 end
        draw riyadh karachi
        infect madrid
        infect lima
        => odds.infection.cairo = 1.0
    """)


def test_discarded_cards_are_not_seen():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 forecast
        set infection-discard lima
        p2 event forecast tokyo osaka seoul beijing manila lima
        => refused: infection-card-face-up
    """)


def test_the_six_cannot_be_the_bottom_card():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 forecast
        p2 event forecast lima tokyo osaka seoul beijing manila
        p1 end
        draw epidemic paris
        bottom lima
        => refused: not-bottom-infection-card
    """)


def test_both_mutation_cards_can_be_seen():
    play("""
        game roles=scientist,researcher with=mutation
        position
        set hand p2 forecast
        set infection-top mutation mutation
        p2 event forecast mutation tokyo osaka seoul beijing mutation
        => odds.infection.mutation = 1.0
    """)
