"""How the table is drawn: its pieces, its moments, and holding a city."""

from time import monotonic

import pytest

from companion.rules.model.cities import CITIES
from companion.scene.scenes import Progress
from tools.touching import GAME, screen, since, taps

THREE = "game roles=medic,scientist,researcher boxes=base; position"
CURING = f"{GAME}; set cubes paris blue 1; set hand p1 paris milan essen london madrid"
OUTBREAK = f"{GAME}; set cubes lima yellow 3; set cubes bogota red 1; p1 end; draw paris milan"


class Speaker:
    def __init__(self):
        self.played = []

    def play(self, cue):
        self.played.append(cue)

    def hush(self):
        pass


@pytest.mark.parametrize("language", ["en", "de"])
def test_three_pawns_and_a_station_cover_no_name_in_any_city(app, language):
    from msgspec.structs import replace

    from companion.screen.box import Box
    from companion.screen.drawings.board import geometry, standing

    finger = app(THREE)
    finger.hub.change(language=language)
    finger.settle()
    ruler, board = finger.map(), finger.scene().content.main
    at = geometry.places(ruler.box)
    for city in CITIES:
        room = geometry.Room(ruler, replace(board, pawns=tuple(replace(each, city=city) for each in board.pawns)))
        size = standing.PAWN_WIDTH, standing.PAWN_HEIGHT
        pieces = [Box.around(*room.take(city, *size, side), *size) for side in (-1, -1, -1, 1)]
        for other in board.cities:
            name = geometry.name_box(ruler, geometry.name_of(other), at[other.id], bold=room.is_busy(other))
            assert not any(geometry.overlap(name, piece) for piece in pieces), (city, other.id)


def test_each_hand_shows_as_progress_to_its_owners_cure(app):
    seats = app(f"{GAME}; set hand p1 paris milan lima airlift; set hand p2 tokyo osaka").scene().content.top.seats
    assert [(seat.progress, seat.others) for seat in seats] == [
        (Progress("blue", 2, 5), ("yellow", "event")),
        (Progress("red", 2, 4), ()),
    ]


def test_a_hidden_hand_shows_only_its_size(app):
    game = "game roles=medic,scientist hands=hidden; position; set hand p1 "
    assert app(game + "paris milan").scene().content.top == app(game + "lima airlift").scene().content.top


def test_both_hands_show_in_a_solo_game(app):
    assert "Lima and Tokyo" in screen(app("game roles=medic with=solo; position; set hand cdc lima tokyo"))


def test_a_badge_belongs_to_the_color_that_changed(app):
    cities = {city.id: city for city in taps(app(OUTBREAK), "@lima").scene().content.main.cities}
    assert cities["bogota"].changes == (("yellow", 1),)


def test_the_chores_cover_neither_the_map_nor_the_tray(app):
    from companion.screen.drawings.board.geometry import overlap

    finger = taps(app(OUTBREAK), "@lima @tokyo")
    (dock,) = (each for each in finger.surfaces() if any("outbreak in Lima" in text for text in each.texts))
    assert finger.client.table.state.turn == "p2"
    others = [finger.map(), *(button for key, button in finger.buttons().items() if key != "steps")]
    assert not any(overlap(dock.box, other.box) for other in others)


def test_the_cubes_of_a_whole_infect_step_stay_through_the_handover(app):
    finger = taps(app(f"{GAME}; p1 end; draw paris milan"), "@lima @tokyo")
    assert "Put 1 yellow on Lima. Put 1 red on Tokyo." in screen(finger) and "Ben has 4 actions" in screen(finger)


def test_the_draw_and_the_infections_are_of_their_own_decks(app):
    finger = app(f"{GAME}; set infection-top lima; p1 end")
    assert finger.scene().content.deck == "player"
    game = taps(finger, "@paris @milan").scene().content
    assert game.deck == "infection" and [card.infection for card in game.tray.cards] == [True]


def test_a_moment_has_its_sound_and_takes_no_tap(app):
    finger = app(CURING)
    finger.hub.devices.speaker = speaker = Speaker()
    finger.hub.change(animations=True)
    made = since(finger)
    taps(finger, "verb:cure")
    if not made():
        taps(finger, "done")
    assert "Cured!" in screen(finger) and finger.root.is_animating(monotonic()) and speaker.played == ["cure"]
    taps(finger, "@washington")
    assert made()[1:] == ["p1 drive washington"] and "Cured!" not in screen(finger)


def test_a_resumed_game_does_not_repeat_its_last_moment(app):
    assert "Cured!" not in screen(app(f"{CURING}; p1 cure blue paris milan essen london madrid"))


def test_cubes_end_where_they_would_be_without_animations(app):
    from PIL import ImageChops

    finger = app(OUTBREAK)
    finger.hub.change(animations=False)
    at_once = taps(finger, "@lima").picture()
    finger.hub.change(animations=True)
    taps(finger, "undo @lima")
    assert finger.root.is_animating(monotonic())
    while finger.root.is_animating(monotonic()):
        finger.wait(0.05)
    finger.wait(0.05)
    assert not ImageChops.difference(at_once, finger.picture()).getbbox()


def test_holding_a_city_tells_of_it_and_moves_nobody(app):
    finger = app(f"{GAME}; set cubes miami yellow 3; set hand p2 miami; set infection-discard miami")
    made, touch = since(finger), finger.hold(*finger.city_point("miami"))
    finger.now += 1
    finger.root.notice_holding()
    finger.settle()
    for fact in ("3 yellow cubes.", "Its player card: Ben holds it.", "Its infection card is in the discards."):
        assert fact in screen(finger)
    finger.release(touch)
    assert made() == [] and "Ben holds it" not in screen(finger)


def test_a_route_offers_a_flight_and_a_drive_beside_four_drives(app):
    # Algiers is four links from Atlanta, and one from Cairo.
    finger = app(f"{GAME}; set hand p1 cairo")
    made = since(finger)
    taps(finger, "@algiers")
    assert made() == []
    ways = {button.button.label: key for key, button in finger.buttons().items() if key.startswith("way:")}
    finger.tap(ways["Fly to Cairo, and go on"])
    assert made() == ["p1 direct cairo", "p1 drive algiers"] and len(ways) == 2


def test_a_route_offers_a_drive_and_a_charter(app):
    finger = app(f"{GAME}; set hand p1 miami")
    made = since(finger)
    taps(finger, "@mumbai way:0")
    assert made() == ["p1 drive miami", "p1 charter mumbai"]
