import numpy as np
import pytest

from tools.cameras import scenes
from vision.codes import CARDS, Scan, text_of
from vision.order import arrange
from vision.sighting import Sighting

IDS = tuple(card.id for card in CARDS)
GRID = [(column * 70, row * 95) for row in range(3) for column in range(3)]


def laid_out(places, roll=0, tilt=0, turns=None):
    """Return the camera's sightings of cards at places in millimetres, in a shuffled order."""
    camera, sightings = scenes.pose(2, (500, 200), roll, tilt, axis=0.4), []
    for index, (x, y) in enumerate(places):
        angle = np.radians(turns[index] if turns else 0)
        card = np.array([[np.cos(angle), -np.sin(angle), x], [np.sin(angle), np.cos(angle), y], [0, 0, 1]])
        sightings.append(Sighting(text_of(IDS[index]), scenes.code_quad(camera @ card)))
    return [sightings[index] for index in np.random.default_rng(3).permutation(len(places))]


@pytest.mark.parametrize("roll", [0, 30, 90, 180, 250])
@pytest.mark.parametrize("tilt", [0, 35])
def test_rows_are_read_as_the_player_sees_them(roll, tilt):
    assert arrange(laid_out(GRID, roll, tilt)) == Scan(IDS[:9])


@pytest.mark.parametrize(
    "places",
    [[(0, 8), (70, -6)], [(5, 0), (0, 95)], GRID[:4], [(index * 66, index % 2 * 9) for index in range(7)]],
    ids=["pair", "column", "short last row", "one long row"],
)
def test_untidy_rows_still_have_an_order(places):
    assert arrange(laid_out(places)) == Scan(IDS[: len(places)])


@pytest.mark.parametrize(
    ("places", "turns"),
    [
        ([(0, 60), (80, 0)], None),
        ([(0, 0), (70, 22), (140, 44), (210, 66)], None),
        ([(0, 0), (100, 0)], [0, 180]),
        ([(0, 0), (100, 0)], [0, 90]),
    ],
    ids=["rising diagonal", "stairs", "facing apart", "crossed"],
)
def test_no_order_is_claimed_without_clear_rows(places, turns):
    scan = arrange(laid_out(places, turns=turns))
    assert not scan.ordered
    assert set(scan.cards) == set(IDS[: len(places)])


def test_foreign_codes_take_no_part_in_the_order():
    stray = Sighting("hello", scenes.code_quad(scenes.pose(2, (530, 230), 77)))
    assert arrange([stray, *laid_out(GRID[:2])]) == Scan(IDS[:2], ("hello",))


def test_nine_photographed_cards_come_in_order(reader):
    scene = scenes.render("grid9", 0)
    assert arrange(reader.read(scene.frame)) == Scan(tuple(scene.shown))
