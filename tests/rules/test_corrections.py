from tests.scenario import play


def test_a_position_is_an_empty_table_with_p1_to_act():
    play("""
        game roles=scientist,researcher
        position
        => supply.blue = 24
        => stations = [atlanta]
        => pawns.p2 = atlanta
        => hands.p1 = []
        => infection_discard = []
        => turn = p1
        => actions_left = 4
        position
        => refused: position-follows-game
    """)


def test_a_position_may_follow_names_but_not_infections():
    play("""
        game roles=scientist,researcher
        name p1 Ana
        infect paris
        position
        => refused: position-follows-game
    """)


def test_any_event_or_epidemic_may_come_in_a_position():
    play("""
        game roles=scientist,researcher
        position
        set hand p2 airlift forecast one-quiet-night government-grant resilient-population
        set epidemics 4
        p1 end
        draw borrowed-time epidemic
        => awaiting = bottom
    """)


def test_set_is_legal_only_while_an_action_is_awaited():
    play("""
        game roles=scientist,researcher
        position
        set actions 0
        set cubes lima yellow 1
        p1 end
        set cubes lima yellow 2
        => refused: not-now
    """)


def test_set_triggers_no_power_eradication_or_win():
    play("""
        game roles=medic,containment-specialist
        position
        set disease blue cured
        set disease yellow cured
        set disease black cured
        set disease red cured
        set cubes lima yellow 3
        set pawn p1 lima
        set pawn p2 lima
        => cubes.lima.yellow = 3
        set cubes lima yellow 0
        => diseases.yellow = cured
        => result = null
    """)


def test_set_cubes_trades_with_the_supply():
    play("""
        game roles=scientist,researcher
        position
        set cubes lima red 3
        set cubes lima red 1
        => supply.red = 23
        set cubes lima red 4
        => refused: too-many-cubes most=3
        set cubes lima purple 1
        => refused: no-such-disease color=purple
        set cubes p1 red 1
        => refused: role-keeps-no-cubes
    """)


def test_set_cubes_cannot_exceed_the_supply():
    play("""
        game roles=field-operative,researcher
        position
        set cubes p1 red 23
        set cubes lima red 2
        => refused: supply-too-small n=1
    """)


def test_set_hand_moves_cards_and_replaces_the_hand():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 lima cairo
        set player-discard paris
        set hand p2 lima paris
        => hands.p1 = [cairo]
        => player_discard = []
        set hand p1
        => hands.p1 = []
        p1 end
        draw cairo tokyo
    """)


def test_set_hand_takes_only_cards_that_can_be_held():
    play("""
        game roles=scientist,researcher boxes=base
        position
        set hand p1 epidemic
        => refused: card-is-never-kept
        set hand p1 lima lima
        => refused: named-twice
        set hand p1 borrowed-time
        => refused: needs-box saying On the Brink
        set hand p3 lima
        => refused: no-such-seat
    """)


def test_a_hand_set_over_the_limit_may_be_discarded_but_blocks_nothing():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 paris milan essen london madrid lima cairo tokyo osaka
        => awaiting = action
        p1 drive miami
        p1 discard tokyo
        => actions_left = 3
        p1 discard osaka
        p1 discard lima
        => refused: discard-only-over-limit
    """)


def test_set_player_discard_replaces_the_pile():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 lima
        set player-discard cairo
        set player-discard lima
        => player_discard = [lima]
        => hands.p1 = []
        p1 end
        draw cairo tokyo
    """)


def test_set_stations_replaces_up_to_six():
    play("""
        game roles=scientist,researcher
        position
        set stations lima cairo
        => stations = [lima cairo]
        set stations paris milan essen london madrid lima cairo
        => refused: too-many-stations most=6
        set stations lima lima
        => refused: named-twice
        set stations
        => stations = []
    """)


def test_set_outbreaks_stays_below_the_losing_number():
    play("""
        game roles=scientist,researcher
        position
        set outbreaks 7
        => outbreaks = 7
        set outbreaks 8
        => refused: too-many-outbreaks
    """)


def test_set_turn_gives_full_actions():
    play("""
        game roles=scientist,generalist
        position
        p1 drive miami
        set turn p2
        => actions_left = 5
        p2 end
        draw riyadh karachi
        infect sydney
        infect jakarta
        => turn = p1
    """)


def test_set_turn_ends_the_old_turns_events():
    play("""
        game roles=scientist,researcher
        position
        set hand p1 mobile-hospital
        p1 event mobile-hospital
        set turn p2
        => effects = []
    """)


def test_set_actions_may_exceed_the_allowance():
    play("""
        game roles=scientist,researcher
        position
        set actions 9
        p1 drive miami
        => actions_left = 8
    """)


def test_set_player_deck_counts_down():
    play("""
        game roles=scientist,researcher
        position
        set player-deck 99
        => refused: too-many-player-cards
        set player-deck 5
        p1 end
        draw moscow tehran
        => player_deck = 3
    """)


def test_set_infection_discard_returns_the_old_pile_to_the_deck():
    play("""
        game roles=scientist,researcher
        position
        set infection-discard lima
        set infection-discard paris
        => infection_discard = [paris]
        set infection-discard cairo cairo
        => refused: infection-card-copies
        set infection-discard mutation
        => refused: infection-card-copies
        p1 end
        draw moscow tehran
        infect lima
        infect paris
        => refused: infection-card-discarded
    """)


def test_set_infection_top_stacks_shuffled_groups():
    play("""
        game roles=scientist,researcher
        position
        set infection-discard lima
        set infection-top lima cairo
        set infection-top paris
        => infection_discard = []
        p1 end
        draw moscow tehran
        infect lima
        => refused: not-top-infection-card
        infect paris
        => odds.infection.lima = 0.5
    """)


def test_set_infection_discard_brings_back_a_removed_card():
    play("""
        game roles=scientist,researcher
        position
        set infection-discard lima
        set hand p1 resilient-population
        p1 event resilient-population lima
        set infection-discard lima
        => infection_discard = [lima]
    """)


def test_set_role_takes_an_unused_role_without_its_power():
    play("""
        game roles=scientist,researcher
        position
        set disease blue cured
        set cubes atlanta blue 1
        set role p1 researcher
        => refused: role-in-use
        set role p1 medic
        => roles.p1 = medic
        => cubes.atlanta.blue = 1
    """)


def test_set_stored_is_for_the_planner():
    play("""
        game roles=contingency-planner,researcher
        position
        set hand p2 airlift
        set stored p2 airlift
        => refused: role-stores-no-event
        set stored p1 airlift
        => hands.p2 = []
        => stored.p1 = airlift
        set stored p1
        => player_discard = [airlift]
    """)


def test_set_in_effect_lasts_until_the_named_seats_turn():
    play("""
        game roles=scientist,researcher
        position
        set in-effect airlift
        => refused: event-does-not-last
        set in-effect commercial-travel-ban p2
        => infection_rate = 1
        p1 end
        draw moscow tehran
        infect lima
        => infection_rate = 2
        => player_discard = [commercial-travel-ban]
    """)


def test_moving_a_face_up_card_ends_its_effect():
    play("""
        game roles=scientist,researcher
        position
        set in-effect commercial-travel-ban
        set player-discard commercial-travel-ban
        => infection_rate = 2
    """)


def test_set_strain_and_set_effect_need_the_challenge():
    play("""
        game roles=scientist,researcher
        position
        set strain red
        => refused: needs-challenge challenge=virulent-strain
        set effect slippery-slope
        => refused: needs-challenge challenge=virulent-strain
    """)


def test_set_effect_takes_a_continuing_card_once():
    play("""
        game roles=scientist,researcher with=virulent-strain
        position
        set effect hidden-pocket
        => refused: not-a-continuing-effect
        set effect lima
        => refused: not-a-continuing-effect
        set effect slippery-slope
        set effect slippery-slope
        => effects = [slippery-slope]
    """)
