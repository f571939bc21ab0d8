from tests.scenario import play


def test_a_turn_has_four_actions_and_end_is_always_written():
    play("""
        game roles=scientist,researcher
        position
        p1 drive miami
        p1 drive atlanta
        p1 drive miami
        p1 drive atlanta
        => awaiting = action
        p1 drive miami
        => refused: no-actions-left actions=0
        draw lima paris
        => refused: not-now
        p1 end
        => awaiting = draw
    """)


def test_only_the_current_player_acts():
    play("""
        game roles=scientist,researcher
        position
        p2 drive miami
        => refused: not-your-turn player=p1
        p2 end
        => refused: not-your-turn
    """)


def test_actions_then_two_cards_then_infections_then_the_next_seat():
    play("""
        game roles=scientist,researcher
        position
        infect paris
        => refused: not-now
        p1 end
        p1 drive miami
        => refused: not-now
        draw lima
        => refused: exact-number-of-cards cards=2
        draw lima paris cairo
        => refused: exact-number-of-cards
        draw lima paris
        => hands.p1 = [lima paris]
        => awaiting = infect
        infect lima
        => turn = p1
        infect paris
        => turn = p2
        => actions_left = 4
    """)


def test_the_turn_passes_from_the_fifth_seat_to_the_first():
    play("""
        game roles=scientist,researcher,medic,pilot,generalist
        position
        set turn p5
        p5 end
        draw lima paris
        infect sydney
        infect jakarta
        => turn = p1
    """)


def test_fewer_than_two_cards_to_draw_loses_with_end():
    play("""
        game roles=scientist,researcher
        position
        set player-deck 1
        => result = null
        p1 end
        => result = loss
    """)


def test_the_last_two_cards_can_be_drawn():
    play("""
        game roles=scientist,researcher
        position
        set player-deck 2
        p1 end
        draw moscow tehran
        infect sydney
        infect jakarta
        => result = null
        p2 end
        => result = loss
    """)


def test_a_card_that_is_elsewhere_cannot_be_drawn():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 lima
        set player-discard paris
        p1 end
        draw lima cairo
        => refused: not-in-player-deck saying holds it
        draw cairo paris
        => refused: not-in-player-deck saying discard pile
        draw cairo cairo
        => refused: card-named-twice
    """)


def test_cards_of_other_boxes_and_challenges_cannot_be_drawn():
    play("""
        game roles=scientist,researcher boxes=base
        position
        p1 end
        draw borrowed-time lima
        => refused: not-in-player-deck
        draw the-mutation-spreads lima
        => refused: not-in-player-deck
        draw slippery-slope lima
        => refused: not-in-player-deck
    """)
