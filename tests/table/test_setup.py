import random
from dataclasses import replace

import pytest

from companion.rules import Refusal, apply, new_game
from companion.rules.model.seats import team_of
from companion.table.public import PublicTable
from companion.table.setup.lineup import Lineup
from companion.text import title
from tools.gallery import TEAM_DEALT
from tools.tables import DEALT, SETUP, choices, position, referee_for, tap

FOUR = "medic,scientist,researcher,archivist"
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


def laid_out(game, **options):
    table = PublicTable(referee_for(f"game {game}", **options))
    tap(table, "next")
    return table.prompt().page.parts[0]


def role_texts(game):
    cards = PublicTable(referee_for(f"game {game}")).prompt().page.parts[0].buttons
    return {card.label: card.detail for card in cards}


def test_the_layout_page_says_which_cards_go_in():
    base = laid_out("roles=medic,scientist,researcher boxes=base").player_deck
    assert ([stack.cards for stack in base.stacks], base.notes) == ([48, 5, 4], ())
    brink = laid_out("roles=medic,scientist,researcher boxes=base,brink epidemics=7").player_deck
    assert [stack.cards for stack in brink.stacks] == [48, 6, 7]
    assert brink.notes == ("Take the 6 events unseen from all 13.",)


@pytest.mark.parametrize(
    ("game", "pawns", "rate_marker"),
    [
        ("roles=medic,pilot with=bio-terrorist", 2, 0),
        ("roles=medic with=solo", 1, 0),
        (f"roles={FOUR} with=team", 0, 2),
    ],
)
def test_the_layout_has_only_the_pawns_that_start_in_atlanta(game, pawns, rate_marker):
    layout = laid_out(game)
    assert (layout.city, len(layout.pawns), layout.rate.marker) == ("atlanta", pawns, rate_marker)


def test_only_six_players_are_told_of_the_cheaper_cure():
    note = "With six players, a cure takes only 4 cards."
    assert note in laid_out(f"roles={FOUR},pilot,generalist with=team").notes
    assert note not in laid_out(f"roles={FOUR} with=team").notes


def test_blank_bonus_cards_are_counted_only_if_the_app_deals_them():
    game = f"roles={FOUR} with=team; card bonus-1 text Fly; card bonus-2 effect move-pawn; card bonus-3 prestige 2"
    assert "8 Bonus cards are blank" in laid_out(game, dealt=["player"]).player_deck.notes[-1]
    assert "blank" not in " ".join(laid_out(game).player_deck.notes)


def test_role_cards_fit_the_game():
    assert "Lab" not in role_texts("roles=epidemiologist,medic")["Epidemiologist"]
    in_the_lab = role_texts("roles=epidemiologist,local-liaison with=lab")
    assert all(words in in_the_lab["Epidemiologist"] for words in ("Lab version", "Process a Sample"))
    assert "Lab version" not in in_the_lab["Local Liaison"]
    assert list(role_texts("roles=medic with=solo")) == ["Medic", "CDC"]


def test_the_team_that_the_lot_picked_is_named_and_pawns_wait_for_their_station():
    table = PublicTable(referee_for(TEAM_DEALT))
    tap(table, "lot")
    assert f"Team {team_of(table.state.turn)[1]} will start." in table.prompt().headline
    assert table.state.places == {}
    table.tap_city("lima")
    assert list(table.state.places.values()) == ["lima", "lima"]


@pytest.mark.parametrize(("level", "record"), [("actions", DEALT), ("results", DEALT), ("cards", SETUP)])
def test_the_last_page_names_the_first_sequence_card_and_still_has_the_mutation_events(level, record):
    game = f"game roles=medic,scientist with=lab,mutation track={level}\n{record}"
    table = PublicTable(referee_for(game, dealt=["sequence"]))
    tap(table, "deal")
    lines = table.prompt().page.lines
    assert lines[0] == f"Line 1 has the Sequence card {title(table.state.lines['line-1'].sequence)}."
    assert "Now mix the 3 Mutation events into the player deck." in lines


@pytest.mark.parametrize(("dealt", "words"), [((), "face up"), (("player",), "is in effect")])
def test_nobody_is_told_to_handle_a_card_that_stays_in_the_box(dealt, words):
    table = position("set hand p1 commercial-travel-ban", dealt=dealt)
    tap(table, "pick:commercial-travel-ban", "verb:event commercial-travel-ban")
    assert words in table.prompt().headline
    assert words in table.news()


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
    (layout,) = table.prompt().page.parts
    text = " ".join((*layout.notes, *layout.player_deck.notes, *layout.infection_deck.notes))
    assert ("purple", 12) in layout.supplies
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
