from io import BytesIO

from PIL import Image, ImageChops

from companion.record import replay
from companion.record.journal import Journal
from companion.scene.parts import Medal, Outcome
from companion.scene.scenes import walk
from tools.gallery import LAYERED, WHOLE_GAME
from tools.soak.damage import as_format_1
from tools.tables import finished_game, referee_for
from tools.touching import GAME, await_text, screen, taps

BLUE = "paris milan essen london madrid"
CURED = "; ".join(f"set disease {color} cured" for color in ("yellow", "black", "red"))
WINNING = f"position; {CURED}; set hand p1 {BLUE}; p1 cure blue {BLUE}"
LOSING = "position; set player-deck 0; p1 end"


def parts(finger, kind):
    return [each for each in walk(finger.scene()) if isinstance(each, kind)]


def saved_picture(finger, folder):
    await_text(taps(finger, "picture"), "Saved 1 file")
    (file,) = folder.glob("*.png")
    picture = Image.open(BytesIO(file.read_bytes()))
    file.unlink()
    finger.leave()
    return picture


def test_the_history_shows_whose_turn_it_was_and_its_epidemics_and_cures(app):
    finger = taps(app(WHOLE_GAME), "menu history")
    turns = [finger.button(f"turn:{number}").button for number in range(1, finger.client.table.state.turns + 1)]
    assert [turn.pawn.seat for turn in turns[:4]] == ["p2", "p3", "p1", "p2"]
    badges = [badge for turn in turns for badge in turn.badges]
    assert sum(badge.icon == "biohazard" for badge in badges) == WHOLE_GAME.count("intensify")
    cures = [line.split()[2] for line in WHOLE_GAME.splitlines() if " cure " in line]
    assert [badge.color for badge in badges if badge.vial] == cures


def test_the_logbook_follows_a_player_through_all_three_levels(app):
    journal = Journal(None)
    referee_for(f"game roles=medic,pilot track=results; name p1 Ana; name p2 Ben; {WINNING}", journal)
    finished_game(journal, "roles=medic,pilot with=mutation epidemics=5", "ana Ben", "win")
    finished_game(journal, "roles=medic,pilot with=mutation epidemics=6", "Ben ANA", "win")
    referee_for(f"game roles=medic,pilot with=virulent-strain; name p1 Ana; name p2 Ben; {LOSING}", journal)
    finished_game(journal, "roles=medic,pilot with=bio-terrorist", "Ben Cleo Ana", "terrorist-win cubes")
    # The order of opening is not the order of playing.
    journal.reopen(4)
    finger = taps(app(GAME, journal), "menu logbook")
    assert "Ana | Won: 4 of 5" in screen(finger)
    assert "Ben | Won: 3 of 5" in screen(finger)
    assert "5 | games | 4 | won | 1 | won in a row | 3 | best streak | 1/1 | as Bio-Terrorist" in screen(
        taps(finger, "player:0")
    )
    earned = {medal.name: medal.standing for medal in parts(finger, Medal) if medal.earned}
    assert earned == {"No challenge": "Beaten: Introductory", "Mutation": "Beaten: Heroic"}
    assert "Virulent Strain | Not beaten yet | Won: 0 of 1" in screen(finger)
    assert "Medic | 2 of 3 | Pilot | 1 of 1 | Bio-Terrorist | 1 of 1" in screen(taps(finger, "tab:Role"))


def test_one_person_in_two_seats_and_a_team_game_without_a_board_each_count_once(app):
    journal = Journal(None)
    finished_game(journal, "roles=medic,pilot", "Ana Ana", "win")
    finished_game(journal, "roles=medic,pilot,scientist,archivist with=team", "Ana Ben Cleo Dmitri", "win")
    assert "Ana | Won: 2 of 2 | 2 wins in a row" in screen(taps(app(GAME, journal), "menu logbook"))


def test_saved_games_show_their_kind_and_one_is_exported_alone(app, folder):
    journal = Journal(None)
    referee_for("game roles=medic,pilot with=lab epidemics=6", journal)
    journal = Journal(None, as_format_1(journal.image()))
    finished_game(journal, "roles=medic,pilot with=mutation epidemics=5", "Ana Ben", "win")
    finger = taps(app(f"{GAME}; track results", journal), "menu saved")
    for kind in ("Heroic · Lab · Every action", "Standard · Mutation · Cards only", "Introductory · By result"):
        assert kind in finger.texts()
    await_text(taps(finger, "edit game:2 export"), "Saved 1 file")
    (file,) = folder.iterdir()
    assert replay(file.read_text(encoding="utf-8")).state.result == "win"


def test_a_game_without_a_board_claims_no_cure_or_outbreak_that_it_was_not_told_of(app, folder):
    finger = taps(app(LAYERED), "ending won")
    (poster,) = parts(finger, Outcome)
    assert (poster.vials, [fact.name for fact in poster.figures]) == ((), ["turns", "epidemics"])
    assert saved_picture(finger, folder).size == (1600, 740)


def test_the_picture_shows_the_names_as_text_and_leaves_the_screen_as_it_was(app, folder):
    pictures = []
    for name in ("../[b]A[/b]", "../A"):
        finger = app(f"game roles=medic,pilot; name p1 {name}; {WINNING}")
        before = finger.picture()
        await_text(taps(finger, "picture"), "Saved 1 file")
        finger.client.tell("")
        finger.settle()
        assert ImageChops.difference(before, finger.picture()).getbbox() is None
        (file,) = folder.parent.rglob("*.png")
        assert file.name.startswith("game-1-")
        pictures.append(Image.open(BytesIO(file.read_bytes())))
        file.unlink()
        finger.leave()
    # Only the name differs, and it lies in the left half of the poster, which is above the map.
    _, _, right, bottom = ImageChops.difference(*pictures).getbbox()
    assert (pictures[0].size, right < 800, bottom < 660) == ((1600, 1540), True, True)


def test_the_picture_is_the_same_wherever_the_bio_terrorist_was_and_whatever_anyone_held(app, folder):
    def ended(city, hand, purple="lima"):
        hunt = f"set pawn bt {city}; set hand bt {city}; set hand p2 {hand}; set cubes {purple} purple 1"
        finger = app(
            f"game roles=medic,pilot with=bio-terrorist hands=hidden; position; {hunt}; set player-deck 0; p1 end"
        )
        # The last rows hold the time of day.
        return saved_picture(finger, folder).crop((0, 0, 1600, 1460))

    first = ended("cairo", "paris")
    assert ImageChops.difference(first, ended("tokyo", "osaka")).getbbox() is None
    assert ImageChops.difference(first, ended("cairo", "paris", purple="miami")).getbbox()
