"""The page as a renderer: it draws every kind of part, fits every size, and works without a finger or eyes."""

import subprocess
import sys
from typing import get_args, get_type_hints

import pytest

from companion.scene.parts import Part
from companion.scene.pieces import Look
from companion.scene.scenes import Game
from tests.web.evening import city, key
from tools import gallery, web_gallery
from tools.programs import need
from tools.running import ROOT
from tools.touching import GAME, taps

MARKUP = "<img src=x onerror=alert()>"


def test_every_kind_of_scene_part_has_both_renderers(window, evening):
    from companion.screen.drawings import buttons, game, sheet

    evening.begin(GAME)
    page = evening.table().page

    def in_the_page(module, table):
        return set(page.evaluate(f"import('/draw/{module}.js').then((module) => Object.keys(module.{table}))"))

    def names(kinds):
        return {kind.__name__ for kind in kinds}

    assert names(get_args(Part)) == names(sheet.DRAWINGS) == in_the_page("sheet", "DRAWINGS")
    assert names(get_args(get_type_hints(Game)["main"])) == names(game.MAINS) == in_the_page("game", "MAINS")
    assert set(Look) == set(buttons.LOOKS) == in_the_page("buttons", "LOOKS")


@pytest.mark.parametrize(
    ("sizes", "look", "every"),
    [
        ("360x640", "de", 1),
        ("1024x768", "en", 3),
        ("640x360,768x1024", "fr,light", 7),
        ("360x640,1366x1024", "es,large_text", 9),
    ],
)
def test_no_screen_has_clipped_text_or_a_small_nameless_or_hidden_button(sizes, look, every):
    need("chromium")
    screens = [*list(gallery.SCREENS)[::every], *web_gallery.SEAT_SCREENS]
    command = [sys.executable, "-m", "tools.web_gallery", sizes, "--look", look, "--only", *screens]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.stdout.splitlines() == [f"{len(screens)} screens"], run.stderr


def test_the_page_asks_for_nothing_outside_the_app(evening):
    evening.begin(GAME)
    table = taps(evening.table(), "menu phones screen:new")
    asked = table.page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert len(asked) > 20
    assert all(address.startswith(table.page.url) for address in asked)


def test_a_name_stays_text(evening):
    evening.begin()
    table = taps(evening.table(), "level:actions next name:p1")
    table.type(MARKUP)
    typed = table.client.pages[-1].text
    assert MARKUP.startswith(typed) and len(typed) > 10
    table.page.keyboard.press("Enter")
    table.reads(typed)
    assert not table.page.locator("#screen img").count()


def tab_to(device, selector):
    for _ in range(100):
        if device.page.locator(f"{selector}:focus").count():
            return
        device.page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {selector}.")


def test_a_turn_is_played_with_the_keyboard_alone(evening):
    evening.begin(GAME)
    table = evening.table()
    for selector in (city("miami"), key("do:end"), city("lima"), city("paris")):
        tab_to(table, selector)
        table.pause(1)
        table.page.keyboard.press("Enter")
        table.catch_up()
    assert evening.entries()[-3:] == ["p1 drive miami", "p1 end", "draw lima paris"]


def test_a_screen_reader_is_told_the_step_the_board_and_a_refusal(evening):
    evening.begin(f"{GAME}; set cubes atlanta blue 2; set pawn p2 cairo")
    ben = evening.phone("p2")
    page = ben.page
    assert page.get_by_role("heading", name="Ana has 4 actions").count() == 1
    assert page.get_by_role("status").text_content().strip() == "Ana has 4 actions"
    assert page.get_by_role("button", name="Atlanta, 2 blue, a research station, Ana").count() == 1
    assert page.get_by_role("button", name="Undo", disabled=True).count() == 1
    ben.tap_city("miami")
    assert "It is not your move." in page.get_by_role("alert").inner_text()


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_pawn_glides_unless_the_device_asks_for_less_motion(evening, motion, moves):
    evening.begin(GAME)
    table = evening.table(reduced_motion=motion)
    table.page.evaluate("() => { Element.prototype.animate = function () { window.animated = this.className } }")
    table.tap_city("miami")
    assert ("standing" in table.page.evaluate("window.animated ?? ''")) == moves


def test_a_cue_sounds_its_tune(evening):
    evening.begin(f"{GAME}; set cubes cairo black 3; p1 end")
    table = evening.table()
    table.page.evaluate("() => { window.tones = 0; OscillatorNode.prototype.start = () => { tones += 1 } }")
    table.page.evaluate("() => { OscillatorNode.prototype.stop = () => {} }")
    taps(table, "@paris @lima @cairo")
    evening.wait(lambda: table.page.evaluate("tones") > 0)
    assert table.heard("Cue")[-1]["name"] == "outbreak"
