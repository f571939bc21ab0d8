"""The Courier's own tests. They run only in the copy of the app that `test_new_role` makes."""

from companion.record import format_entry
from companion.rules import legal
from companion.rules.play.game import Options
from companion.table.setup.lineup import Lineup
from tests.scenario import after, position, refused
from tools import bot, catalog, tables

ROLES = "courier,medic"
LINES = "set hand p1 lima paris tokyo airlift; set cubes atlanta blue 3; set cubes atlanta red 1"


def test_a_delivery_clears_the_city_for_two_cards():
    after(
        position(LINES, ROLES),
        """
        p1 deliver lima
        => refused: deliver-two-cards
        p1 deliver lima cairo
        => refused: card-not-in-hand
        p1 deliver lima tokyo
        => cubes.atlanta.blue = 0
        => cubes.atlanta.red = 0
        => hands.p1 = [paris airlift]
        => actions_left = 3
        """,
    )


def test_deliveries_are_listed_for_the_courier_alone():
    def deliveries(state):
        return [format_entry(entry) for entry in legal(state) if entry.verb == "deliver"]

    assert deliveries(position(LINES, ROLES)) == [
        "p1 deliver lima paris",
        "p1 deliver lima tokyo",
        "p1 deliver paris tokyo",
    ]
    assert deliveries(position("set hand p1 lima paris", ROLES)) == []
    assert deliveries(position(LINES, "medic,courier")) == []
    refused(position(LINES, "medic,courier"), "p1 deliver lima paris", "other-role")


def test_whole_games_can_be_played_with_the_courier():
    games = [bot.play(Options(("courier", "medic")), seed, whims=1) for seed in range(10)]
    assert "deliver" in [entry.verb for game in games for entry, _ in game]


def test_the_table_asks_the_actions_own_question():
    table = tables.position(LINES, ROLES)
    tables.tap(table, "actions", "verb:deliver")
    prompt = table.prompt()
    assert prompt.headline == "Deliver with which 2 cards?"
    assert [button.label for button in prompt.buttons] == ["Cancel", "Deliver medicine"]
    assert not any(choice.chosen for choice in prompt.grid.choices)
    tables.tap(table, "pick:tokyo", "done")
    assert table.notice == "A delivery takes 2 different cards."
    tables.tap(table, "pick:lima", "done")
    assert tables.last_move(table) == ["p1 deliver lima tokyo"]
    assert table.state.colors_at("atlanta") == []


def test_the_only_two_cards_are_ticked_and_asked_about_once():
    table = tables.position("set hand p1 lima paris; set cubes atlanta blue 1", ROLES)
    tables.tap(table, "actions", "verb:deliver", "done")
    assert tables.last_move(table) == ["p1 deliver lima paris"]


def test_the_cards_can_be_scanned():
    table = tables.position(LINES, ROLES)
    tables.tap(table, "actions", "verb:deliver")
    table.scan(["player-paris"])
    table.scan(["player-tokyo"])
    assert tables.last_move(table) == ["p1 deliver paris tokyo"]


def test_the_table_says_why_there_is_no_delivery():
    table = tables.position("set hand p1 lima paris", ROLES)
    tables.tap(table, "actions", "verb:deliver")
    assert table.notice == "Atlanta has no cubes."


def test_the_role_is_offered_and_its_card_is_read():
    assert "courier" in Lineup().available_roles()
    table = tables.position(LINES, ROLES)
    table.scan(["role-courier"])
    assert table.prompt().headline == "Courier"


def test_its_sentences_reach_the_translators():
    source = catalog.template()
    assert source.get("Courier", "name") and source.get("Deliver medicine")
