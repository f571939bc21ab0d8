import pytest

from companion.rules.model.cities import CITIES
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.model.state import ROLES
from companion.rules.play.event import EVENTS
from companion.table.public import PublicTable
from companion.table.table import ScannedCard
from tools.tables import DEALT, NINE, choices, last_move, position, referee_for, tap
from vision.codes import CARDS


def test_every_card_of_the_rules_has_a_label():
    labelled = {ScannedCard.of(card.id)[:2] for card in CARDS}
    assert {("player", card) for card in (*CITIES, *EVENTS, *EPIDEMICS, *MUTATIONS)} <= labelled
    assert {("infection", card) for card in (*CITIES, "mutation")} <= labelled
    assert {("role", role) for role in ROLES} <= labelled


def test_showing_a_drawn_card_ends_a_turn_that_has_no_actions_left():
    table = position("set actions 0")
    table.scan(["player-paris"])
    table.scan(["player-lima"])
    assert table.state.hands["p1"] == ("paris", "lima")


@pytest.mark.parametrize(
    ("lines", "card", "message"),
    [
        ("", "player-paris", "Ana still has 4 actions"),
        ("", "infection-paris", "That is the Paris infection card. Next: Ana has 4 actions"),
        ("set hand p2 paris; p1 end", "player-paris", "Ben holds it"),
        ("set player-discard paris; set actions 0", "player-paris", "That is the Paris player card"),
        ("set infection-discard paris; p1 end; draw lima cairo", "infection-paris", "already in the infection discard"),
        ("set infection-top lima; p1 end; draw lima cairo", "infection-paris", "cannot be the top infection card"),
        ("p1 end", "player-chronic-effect", "cannot come off the deck"),
        ("p1 end; draw lima cairo", "infection-mutation-1", "not in the game"),
        ("p1 end", "sequence-big-red", "no part in this game"),
    ],
)
def test_a_card_that_cannot_be_there_gets_a_message_and_changes_nothing(lines, card, message):
    table = position(lines)
    before = len(table.sight.moves), table.sight.bookmark
    table.scan([card])
    assert message in table.notice
    assert (len(table.sight.moves), table.sight.bookmark) == before


def test_a_foreign_code_gets_a_message_and_changes_nothing():
    table = position("p1 end")
    before = table.state
    table.scan([], ["https://example.org"])
    assert "not one of this app's card labels" in table.notice
    assert table.state is before


def test_two_epidemics_in_one_draw_both_count():
    table = position("p1 end")
    table.scan(["player-epidemic-2", "player-epidemic-5"], ordered=False)
    assert last_move(table) == ["draw epidemic epidemic"]


def test_one_epidemic_shown_twice_counts_once_also_in_a_later_turn():
    table = position("p1 end")
    table.scan(["player-epidemic-2"])
    table.scan(["player-epidemic-2"])
    assert table.drafted == ("epidemic",)
    table.scan(["player-paris", "infection-lima"])
    tap(table, "do:intensify")
    table.scan(["infection-lima", "infection-cairo"])
    tap(table, "do:end", "confirm")
    table.scan(["player-epidemic-2"])
    assert "already been drawn" in table.notice
    assert table.drafted == ()


def test_an_undone_epidemic_can_be_shown_again():
    table = position("p1 end")
    table.scan(["player-epidemic-2", "player-paris"])
    table.undo()
    table.scan(["player-epidemic-2"])
    table.undo()
    table.scan(["player-epidemic-2"])
    assert table.drafted == ("epidemic",)


def test_the_next_infection_card_stands_for_the_shuffle_but_the_bottom_card_passing_again_does_not():
    table = position("set infection-discard paris; p1 end; draw epidemic cairo; bottom lima")
    table.scan(["infection-lima"])
    assert table.state.awaiting == "intensify"
    table.scan(["infection-tokyo"])
    assert table.state.awaiting == "intensify"
    table.scan(["infection-paris"])
    table.scan(["infection-lima"])
    assert (table.state.cubes_at("paris", "blue"), table.state.outbreaks) == (1, 1)


def test_nine_setup_cards_in_rows_are_taken_in_order_and_listed_for_a_check():
    table = PublicTable(referee_for("game roles=medic,scientist boxes=base"))
    table.scan([f"infection-{city}" for city in NINE])
    assert [table.state.cubes_at(city, CITIES[city].color) for city in NINE] == [3, 3, 3, 2, 2, 2, 1, 1, 1]
    assert [step.text for step in table.prompt().steps][2:4] == ["Put 3 red on Tokyo.", "Put 2 black on Cairo."]


def test_infection_cards_in_no_clear_order_are_asked_about():
    table = position("p1 end; draw lima cairo")
    table.scan(["infection-paris", "infection-tokyo"], ordered=False)
    assert table.state.infection_discard == ()
    table.tap_city("tokyo")
    assert table.state.infection_discard == ("tokyo", "paris")


def test_an_outbreak_is_still_told_after_the_order_of_three_cards_was_asked_for():
    table = position("set epidemics 3; set cubes paris blue 3; p1 end; draw lima tokyo")
    table.scan(["infection-cairo", "infection-lima", "infection-paris"], ordered=False)
    table.tap_city("paris")
    table.tap_city("cairo")
    assert table.prompt().steps[0].text.startswith("Blue outbreak in Paris!")
    assert table.state.infection_discard == ("paris", "cairo", "lima")


def test_a_whole_hand_shown_at_once_is_never_spent_on_flights():
    hand = ["player-paris", "player-london", "player-essen", "player-milan", "player-airlift"]
    table = position("set hand p1 paris london essen milan airlift; set pawn p1 miami")
    table.scan(hand)
    assert len(table.state.hands["p1"]) == 5
    assert "research station" in table.notice


def test_a_card_shown_again_beside_the_second_card_of_a_draw_is_not_discarded():
    table = position("set hand p1 paris london essen milan madrid cairo; p1 end")
    table.scan(["player-lima"])
    table.scan(["player-osaka", "player-lima"])
    assert (last_move(table), table.notice) == (["draw lima osaka"], "")


def test_a_stray_card_does_not_abandon_a_forecast_or_a_question():
    table = position("set hand p1 tokyo forecast airlift")
    tap(table, "pick:airlift")
    table.scan(["player-tokyo"])
    assert table.prompt().headline == "Airlift whom?"
    tap(table, "cancel", "pick:forecast")
    table.scan(["infection-lima"])
    table.scan(["player-tokyo"])
    assert (table.drafted, table.state.pawns["p1"]) == (("lima",), "atlanta")


def test_a_second_epidemic_in_a_badly_stacked_pile_can_be_overruled():
    first_turn = "first p1; p1 end; draw epidemic bogota; bottom lagos; intensify; infect lagos; infect paris; p2 end"
    table = PublicTable(referee_for(f"game roles=medic,scientist boxes=base; {DEALT}; {first_turn}"))
    table.scan(["player-tokyo"])
    table.scan(["player-epidemic-2"])
    tap(table, "another")
    assert "This pile's epidemic has been drawn" in table.notice
    tap(table, "overrule")
    assert last_move(table) == ["mixed player", "draw tokyo epidemic"]


def test_a_card_from_the_wrong_part_of_the_infection_deck_can_be_overruled():
    table = position("set infection-top lima; set infection-discard paris; p1 end; draw lima cairo")
    table.tap_city("osaka")
    tap(table, "overrule")
    assert table.state.cubes_at("osaka", "red") == 1


def test_a_held_city_card_with_one_use_is_that_use():
    table = position("set hand p1 tokyo")
    table.scan(["player-tokyo"])
    assert last_move(table) == ["p1 direct tokyo"]


def test_a_held_city_card_with_several_uses_asks_which():
    table = position("set hand p1 miami; set pawn p1 miami")
    table.scan(["player-miami"])
    assert set(choices(table)) == {"verb:build", "verb:charter", "cancel"}


def test_a_card_shown_over_the_hand_limit_is_discarded():
    table = position("set hand p1 paris milan essen london madrid lima; p1 end; draw cairo tokyo")
    table.scan(["player-lima"])
    assert last_move(table) == ["p1 discard lima"]


def test_an_event_shown_on_another_players_turn_asks_its_questions():
    table = position("set hand p2 airlift; p1 end")
    table.scan(["player-airlift"])
    tap(table, "pick:p1")
    table.tap_city("lagos")
    assert last_move(table) == ["p2 event airlift p1 lagos"]


def test_an_event_without_questions_is_played_by_its_scan():
    table = position("p1 end; draw one-quiet-night lima")
    table.scan(["player-one-quiet-night"])
    assert table.state.turn == "p2"


def test_no_event_comes_between_the_two_cards_of_a_draw():
    table = position("set hand p2 airlift; p1 end")
    table.scan(["player-epidemic-1"])
    table.scan(["player-airlift"])
    assert "Finish naming these cards first" in table.notice


def test_an_infection_card_that_is_already_discarded_counts_only_by_overruling():
    table = position("set infection-top lima; set infection-discard paris; p1 end; draw lima cairo")
    table.tap_city("paris")
    assert table.refused
    assert not table.state.cubes
    tap(table, "overrule")
    assert last_move(table) == ["overrule", "infect paris"]
