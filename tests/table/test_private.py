import pytest

from companion.record.journal import Journal
from companion.referee.lock import Lock
from companion.referee.saved import open_games
from companion.referee.transfer import records
from companion.rules import Refusal
from companion.table.public import PublicTable
from companion.table.table import Request
from companion.table.terrorist import secret_log
from companion.table.terrorist.private import PrivateTable
from companion.table.terrorist.reveal import rounds
from tools.tables import choices, last_move, referee_for, tap

GAME = "game roles=medic,scientist with=bio-terrorist; name p1 Ana; position"
HIS_TURN = "set pawn bt cairo; set hand bt lima; p1 end; draw essen milan; infect tokyo; infect osaka"


def tables(lines, **options):
    referee = referee_for(f"{GAME}; {lines}", **options)
    public, asked = PublicTable(referee), []
    public.on_request = asked.append
    public.asked = asked
    return public, PrivateTable(referee), referee


def test_a_walk_of_several_links_stops_where_he_is_spotted():
    public, _, _ = tables("set pawn bt miami")
    public.tap_city("bogota")
    assert last_move(public) == ["p1 drive miami"]
    assert public.prompt().headline == "Spotted! Put the Bio-Terrorist's pawn in Miami."
    assert "verb:capture" in choices(public)


def test_while_he_is_hidden_a_walk_asks_which_way_it_went():
    public, _, _ = tables("set pawn bt washington")
    public.tap_city("montreal")
    assert [choice.label for choice in public.prompt().cards] == ["Via Chicago", "Via Washington"]


def steps(public):
    prompt = public.prompt()
    return [step.text for step in prompt.steps] or [prompt.headline]


def test_the_table_is_told_each_change_once_and_also_what_he_takes_back():
    public, private, _ = tables("set stations atlanta cairo; set pawn bt cairo; set hand bt lima delhi; set turn bt")
    tap(private, "do:bt infect")
    assert steps(public) == ["Put 1 purple on Cairo."]
    public.do(public.recent.mark_read)
    tap(private, "pick:delhi", "verb:bt sabotage")
    assert steps(public) == ["Sabotage! Take the station off Cairo, and discard Delhi."]
    public.do(public.recent.mark_read)
    private.undo()
    tap(private, "confirm")
    assert steps(public) == [
        "The Bio-Terrorist took a move back.",
        "Put the station back in Cairo.",
        "The Bio-Terrorist gets the Delhi card back.",
    ]
    public.do(public.recent.mark_read)
    tap(private, "do:bt end", "confirm")
    assert steps(public) == ["Player 2 has 4 actions"]


def test_an_outbreak_that_the_table_has_not_followed_stays_listed_whatever_he_does():
    public, private, _ = tables("set cubes cairo black 3; set pawn bt seoul; p1 end; draw lima tokyo; infect paris")
    public.tap_city("cairo")
    outbreak = steps(public)
    tap(private, "do:bt infect")
    assert steps(public) == [*outbreak, "Put 1 purple on Seoul."]
    private.undo()
    assert steps(public) == [*outbreak, "The Bio-Terrorist took a move back.", "Seoul now has 0 purple."]


def test_the_tables_undo_passes_over_a_correction_that_he_made_unseen_and_keeps_it():
    public, private, _ = tables("set pawn bt cairo; p1 drive miami")
    tap(private, "verb:set pawn bt")
    private.tap_city("delhi")
    public.undo()
    tap(public, "confirm")
    assert (public.asked, public.state.pawns["p1"], private.state.bt.city) == ([], "atlanta", "delhi")


def test_a_false_ending_is_taken_back_only_with_his_consent_and_a_note_in_the_log():
    journal = Journal(None)
    public, _, _ = tables("set pawn bt cairo; set player-deck 0; p1 end", journal=journal)
    public.undo()
    assert public.asked == [Request.CONSENT]
    public.undo_with_consent()
    tap(public, "confirm")
    (exported,) = records(journal.recent(-1)).values()
    assert "Taken back: an ending" in exported
    assert "cairo" not in exported.lower()


def test_his_cards_are_offered_and_accepted_like_any_other_and_only_he_is_told():
    public, private, _ = tables("set pawn bt cairo; set hand bt lima; p1 end; draw essen milan")
    assert len(public.prompt().targets) == 48
    public.tap_city("lima")
    assert (public.notice, public.prompt().headline) == ("", "Put 1 yellow on Lima.")
    assert len(private.state.bt.hand) == 1
    assert "The table drew Lima" in private.prompt().detail
    public.undo()
    assert private.state.bt.hand == ("lima",)


def test_the_app_never_deals_a_card_that_he_holds():
    public, private, _ = tables("set pawn bt cairo; set infection-top lima paris; set turn bt", dealt=["infection"])
    tap(private, "verb:bt draw", "do:bt end", "confirm")
    tap(public, "do:end", "confirm")
    public.scan(["player-essen", "player-milan"])
    tap(public, "deal")
    assert {*private.state.bt.hand, public.state.infection_discard[0]} == {"lima", "paris"}
    assert private.state.bt.hand[0] not in public.state.infection_discard


def test_a_secret_scan_counts_only_after_he_has_asked_to_draw():
    _, private, _ = tables(HIS_TURN)
    private.scan(["infection-paris"])
    assert private.state.bt.hand == ("lima",)
    tap(private, "verb:bt draw")
    private.scan(["infection-paris"])
    assert private.state.bt.hand == ("lima", "paris")


def test_one_of_his_cards_straying_under_the_camera_is_not_named():
    public, _, _ = tables("set pawn bt cairo; set hand bt lima")
    public.scan(["infection-lima"])
    assert "Lima" not in public.notice != ""


@pytest.mark.parametrize("more", ["", "; bt drive algiers", "; bt drive algiers; bt end"])
def test_the_table_cannot_undo_into_his_turn_without_his_consent(more):
    public, _, referee = tables(HIS_TURN + more)
    before = referee.state
    public.undo()
    assert (public.asked, referee.state) == ([Request.CONSENT], before)
    public.undo_with_consent()
    assert (public.state.turn, public.state.awaiting) == (("bt", "action") if "end" in more else ("p1", "infect"))


def test_the_table_cannot_redo_his_moves_and_he_cannot_undo_the_tables():
    public, private, _ = tables(HIS_TURN + "; bt drive algiers")
    private.undo()
    assert (public.can_redo, private.can_redo, private.can_undo) == (False, True, False)


def test_an_undo_of_a_sighting_or_a_seen_card_warns_first():
    public, private, _ = tables("set pawn bt miami; p1 drive miami")
    public.undo()
    assert (public.prompt().headline, public.state.pawns["p1"]) == ("Take back a sighting?", "miami")
    _, private, _ = tables(HIS_TURN + "; bt draw paris", dealt=["infection"])
    private.undo()
    assert "cards that the app has shown" in private.prompt().headline
    tap(private, "confirm")
    assert private.state.bt.hand == ("lima",)


def test_the_table_is_told_what_to_change_for_all_of_his_turn():
    public, private, _ = tables(HIS_TURN)
    public.do(public.recent.mark_read)
    tap(private, "do:bt infect")
    private.tap_city("lima")
    tap(private, "do:bt direct lima", "do:bt end", "confirm")
    assert [step.text for step in public.prompt().steps] == [
        "Put 1 purple on Cairo.",
        "Airport sighting in Lima! Discard that infection card.",
    ]


def test_he_can_correct_his_own_place_and_hand_unseen():
    public, private, _ = tables(HIS_TURN)
    before = public.state, len(public.sight.moves)
    tap(private, "actions", "verb:set pawn bt")
    private.tap_city("delhi")
    tap(private, "actions", "verb:set hand bt", "pick:lima", "pick:paris", "done")
    assert (private.state.bt.city, private.state.bt.hand) == ("delhi", ("paris",))
    assert (public.state, len(public.sight.moves)) == before


def test_his_log_is_in_sentences():
    _, private, _ = tables(
        "name bt Max; set pawn bt seoul; set hand bt cairo; set pawn p2 beijing; set turn bt; bt infect cairo; "
        "bt infect; bt drive shanghai; bt end; p2 drive shanghai; p2 capture; set turn bt; bt draw lima; bt escape lima"
    )
    assert secret_log.lines(private.sight.moves) == [
        "Setup: Max was put in Seoul by a correction.",
        "Turn 1: Max infected Cairo from afar, infected Seoul, drove to Shanghai and was captured.",
        "Turn 2: Max drew Lima and escaped to Lima.",
    ]


def test_an_export_during_the_game_is_only_the_public_log():
    journal = Journal(None)
    tables(HIS_TURN + "; bt drive algiers", journal=journal)
    ((name, text),) = records(journal.recent(-1)).items()
    assert name.endswith("public-log.txt")
    assert not any(secret in text.lower() for secret in ("cairo", "lima", "algiers"))


def test_the_reveal_has_his_route_and_the_near_misses():
    _, _, referee = tables(
        "set pawn bt bogota; set player-deck 3; p1 drive miami; p1 drive washington; p1 end; draw essen milan;"
        "infect tokyo; infect osaka; bt drive lima; bt infect; bt end; p2 end"
    )
    first, _ = rounds(referee.entries)
    assert (first.paths["bt"], first.paths["p1"]) == (["bogota", "lima"], ["atlanta", "miami", "washington"])
    assert list(first.near_misses) == ["Ana in Miami, one link from Bogotá"]
    assert first.deeds == ["drove to Lima", "infected Lima"]


def test_wrong_pins_are_limited_and_a_restart_does_not_reset_the_count(tmp_path):
    now, journal = [0.0], Journal(tmp_path / "games")
    lock = Lock(referee_for(GAME, journal), clock=lambda: now[0])
    lock.choose_pin("1234")
    for _ in range(5):
        with pytest.raises(Refusal, match="not the PIN"):
            lock.check_pin("0000")
    journal.close()
    lock = Lock(open_games(tmp_path / "games")[1], clock=lambda: now[0])
    with pytest.raises(Refusal, match="30 seconds"):
        lock.check_pin("1234")
    now[0] = 31
    with pytest.raises(Refusal, match="not the PIN"):
        lock.check_pin("0000")
    with pytest.raises(Refusal, match="60 seconds"):
        lock.check_pin("1234")
    now[0] = 92
    lock.check_pin("1234")
