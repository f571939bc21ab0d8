from tests.scenario import play


def test_ordinary_epidemics_are_in_the_box():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        p1 end
        draw epidemic lima
        => refused: not-in-player-deck saying by its own name
    """)


def test_the_strain_has_most_cubes_after_the_first_epidemics_infection():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set cubes paris blue 2
        p1 end
        draw slippery-slope lima
        => strain = null
        bottom lagos
        => strain = yellow
        => awaiting = intensify
        => effects = [slippery-slope]
        => player_discard = []
    """)


def test_a_tie_is_settled_among_the_tied_colors_before_the_effect():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set cubes paris blue 1
        set cubes milan blue 2
        p1 end
        draw uncounted-populations lima
        bottom lagos
        => awaiting = strain
        intensify
        => refused: not-now
        strain red
        => refused: strain-most-cubes saying blue or yellow
        strain blue
        => cubes.paris.blue = 2
        => awaiting = intensify
    """)


def test_no_strain_is_named_without_a_tie():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        p1 end
        draw slippery-slope lima
        bottom lagos
        strain yellow
        => refused: not-now
    """)


def test_the_strain_stays_for_the_rest_of_the_game():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set cubes tokyo red 2
        p1 end
        draw slippery-slope unacceptable-loss
        bottom lagos
        intensify
        bottom osaka
        => strain = yellow
        => supply.yellow = 17
    """)


def test_samples_do_not_count():
    play("""
        game roles=field-operative,researcher with=virulent-strain
        position
        set cubes p1 red 5
        p1 end
        draw slippery-slope lima
        bottom lagos
        => strain = yellow
    """)


def test_purple_is_ignored_in_the_mutation_challenge():
    play("""
        game roles=scientist,researcher with=virulent-strain,mutation
        position
        set cubes lima purple 3
        set cubes paris purple 3
        set strain purple
        => refused: strain-not-purple
        p1 end
        draw slippery-slope lima
        bottom lagos
        => strain = yellow
    """)


def test_a_continuing_effect_starts_after_its_own_infection():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set strain yellow
        set cubes santiago yellow 1
        p1 end
        draw slippery-slope lima
        bottom santiago
        => outbreaks = 1
    """)


def test_each_card_comes_once():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set effect slippery-slope
        p1 end
        draw slippery-slope lima
        => refused: not-in-player-deck
        draw unacceptable-loss unacceptable-loss
        => refused: card-named-twice
    """)


def test_two_cards_come_with_in_the_lab():
    play("""
        game roles=scientist,researcher with=virulent-strain boxes=base,brink
        position
        set effect highly-contagious
        => refused: needs-box saying In the Lab
        p1 end
        draw highly-contagious lima
        => refused: not-in-player-deck
        draw resistant-to-treatment lima
        => refused: not-in-player-deck
    """)
