import random
from dataclasses import replace

import pytest

from companion.rules import Refusal, apply, new_game
from companion.table.public import PublicTable
from companion.table.setup.lineup import Lineup
from tools.tables import DEALT, choices, referee_for, tap

ALL_BOXES = Lineup().toggle_box("brink").toggle_box("lab")


def test_random_roles_come_from_the_boxes_and_leave_picked_ones_alone():
    lineup = replace(Lineup(), players=4).with_role(2, "medic")
    dealt = [apply(new_game(), lineup.entries(random.Random(seed))[0]).roles for seed in range(40)]
    assert {roles["p3"].id for roles in dealt} == {"medic"}
    assert len({roles["p1"].id for roles in dealt}) == 6


def test_challenges_are_offered_by_box():
    assert Lineup().available_challenges() == []
    assert {"mutation", "virulent-strain"} <= set(Lineup().toggle_box("brink").available_challenges())
    assert "worldwide-panic" not in Lineup().toggle_box("brink").available_challenges()
    assert "worldwide-panic" in ALL_BOXES.available_challenges()


def test_a_forbidden_combination_is_explained():
    with pytest.raises(Refusal, match="one or the other"):
        ALL_BOXES.toggle_challenge("mutation").toggle_challenge("worldwide-panic")


def test_putting_a_box_away_drops_what_needed_it():
    lineup = replace(ALL_BOXES, players=5, epidemics=7).with_role(0, "archivist").toggle_challenge("mutation")
    lineup = lineup.toggle_box("brink").checked()
    assert (lineup.players, lineup.epidemics, lineup.challenges, lineup.roles[0]) == (4, 6, (), "")


def test_a_first_try_at_a_challenge_suggests_one_epidemic_fewer():
    assert "consider 5 epidemics" in replace(ALL_BOXES, epidemics=6).toggle_challenge("mutation").advice()


def test_the_layout_page_says_which_cards_go_in():
    for boxes, events in (("base", "all 5 events"), ("base,brink", "6 of the 13 events")):
        table = PublicTable(referee_for(f"game roles=medic,scientist,researcher boxes={boxes}"))
        tap(table, "next")
        assert events in " ".join(table.prompt().page.lines)


def test_the_last_page_has_the_piles_and_who_starts():
    table = PublicTable(referee_for(f"game roles=medic,scientist boxes=base epidemics=6\n{DEALT}"))
    assert "Cut the 45 cards into 6 piles" in table.prompt().page.lines[0]
    assert table.state.player_deck.piles == (9, 9, 9, 8, 8, 8)
    assert list(choices(table)) == ["pick:p1"]


@pytest.mark.parametrize("game", ["boxes=base", "with=virulent-strain,worldwide-panic"])
def test_with_both_decks_dealt_by_the_app_the_next_button_plays_to_the_end(game):
    table = PublicTable(referee_for(f"game roles=medic,scientist {game}", dealt=("player", "infection")))
    for _ in range(600):
        if table.state.awaiting == "discard":
            table.do(lambda: table.mode.choose(table.state.city_cards(table.state.turn)[0]))
        elif "do:end" in choices(table):
            tap(table, "do:end", "confirm")
        elif not table.state.result:
            table.press_next()
    assert table.state.result == "loss"


def test_undo_goes_back_to_the_first_page_and_redo_returns():
    table = PublicTable(referee_for(f"game roles=medic,scientist boxes=base\n{DEALT}\nfirst p1\np1 drive miami"))
    end, pages = table.state, []
    while table.can_undo:
        table.undo()
        pages.append(table.prompt().page and table.prompt().page.kind)
    assert [page for page in pages if page] == ["piles", "pieces", "roles"]
    assert table.state.cubes == {}
    while table.can_redo:
        table.redo()
    assert table.state == end


def test_the_base_box_cannot_be_put_away():
    with pytest.raises(Refusal, match="Every game needs the Pandemic box"):
        Lineup().toggle_box("base")


def test_decks_that_the_app_deals_need_no_handling_and_a_stray_scan_skips_no_page():
    table = PublicTable(
        referee_for("game roles=medic,pilot with=mutation,virulent-strain", dealt=("player", "infection"))
    )
    table.scan(["infection-paris"])
    tap(table, "next")
    text = " ".join(table.prompt().page.lines)
    assert "12 purple cubes" in text
    assert "Mutation" not in text
    assert "Virulent" not in text


def test_the_bio_terrorist_is_a_volunteer_or_drawn_at_random():
    lineup = ALL_BOXES.toggle_challenge("bio-terrorist")
    for index, name in enumerate(("Ana", "Ben", "Cleo")):
        lineup = lineup.with_name(index, name)

    def drawn(lineup):
        entries = (entry for seed in range(20) for entry in lineup.entries(random.Random(seed)))
        return {entry.args[1] for entry in entries if entry.args[:1] == ("bt",)}

    assert drawn(lineup) == {"Ana", "Ben", "Cleo"}
    assert drawn(lineup.with_role(0, "medic")) == {"Ben", "Cleo"}
    assert drawn(lineup.with_role(0, "bio-terrorist")) == {"Ana"}
    assert (lineup.warning(), "advises against five" in replace(lineup, players=5).warning()) == ("", True)
