from companion.rules import legal
from tests.scenario import play, position


def test_storing_a_discarded_event_takes_an_action():
    play("""
        game roles=contingency-planner,researcher
        position
        set player-discard airlift one-quiet-night commercial-travel-ban lima
        p1 store airlift
        => actions_left = 3
        => hands.p1 = []
        => stored.p1 = airlift
        => player_discard = [one-quiet-night commercial-travel-ban lima]
        set turn p2
        p2 store one-quiet-night
        => refused: other-role role=contingency-planner
    """)


def test_only_discarded_events_are_stored_one_at_a_time():
    play("""
        game roles=contingency-planner,researcher
        position
        set player-discard airlift one-quiet-night commercial-travel-ban lima
        p1 store forecast
        => refused: not-in-player-discard
        p1 store airlift
        p1 store one-quiet-night
        => refused: one-stored-event event=airlift
    """)


def test_a_stored_event_leaves_the_game_when_played():
    play("""
        game roles=contingency-planner,researcher
        position
        set player-discard airlift one-quiet-night commercial-travel-ban lima
        p1 store airlift
        p1 event airlift p2 lima
        => player_discard = [one-quiet-night commercial-travel-ban lima]
        p1 store airlift
        => refused: not-in-player-discard saying left the game
        p1 store one-quiet-night
    """)


def test_a_stored_event_is_outside_the_hand_limit():
    play("""
        game roles=contingency-planner,researcher
        position
        set player-discard airlift one-quiet-night commercial-travel-ban lima
        set hand p1 tokyo osaka seoul beijing manila
        p1 store airlift
        p1 end
        draw moscow tehran
        => awaiting = infect
        p1 event airlift p1 lima
    """)


def test_a_stored_lasting_event_runs_in_full_and_then_leaves_the_game():
    play("""
        game roles=contingency-planner,researcher
        position
        set player-discard airlift one-quiet-night commercial-travel-ban lima
        p1 store commercial-travel-ban
        p1 event commercial-travel-ban
        p1 end
        draw moscow tehran
        infect paris
        p2 end
        draw riyadh karachi
        infect milan
        => infection_rate = 2
        => player_discard = [airlift one-quiet-night lima]
        p1 store commercial-travel-ban
        => refused: not-in-player-discard saying left the game
    """)


def test_a_stored_event_that_was_played_is_said_to_have_left_the_game_while_its_effect_lasts():
    position(
        """set stored p1 one-quiet-night; p1 event one-quiet-night
        p1 store one-quiet-night; => refused: not-in-player-discard saying it has left the game""",
        "contingency-planner,medic",
    )


def test_a_discarded_city_card_is_not_offered():
    state = position("set player-discard airlift lima", "contingency-planner,researcher")
    assert [entry.args for entry in legal(state) if entry.verb == "store"] == [("airlift",)]
