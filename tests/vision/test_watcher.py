from itertools import chain

import numpy as np
import pytest

from tools.cameras.clips import Clip
from tools.cameras.video import table_with
from vision.qr.patterns import picture
from vision.reader import Reader
from vision.watcher import Watcher

PARIS, LIMA = "infection-paris", "infection-lima"
SPOT, ON_CODE, OUTSIDE = (600, 380), (550, 290), (600, 950)
LYING = {PARIS: SPOT}


@pytest.fixture
def clip():
    return Clip(seed=1, fps=15)


def views(clip, *parts):
    watcher = Watcher()
    results = [watcher.see(frame, index / clip.fps) for index, frame in enumerate(chain(*parts))]
    return [view for view in results if view]


def counted(clip, *parts):
    """Return the card of each showing, in order."""
    return list({card.showing: card.id for view in views(clip, *parts) for card in view.cards}.values())


def groups(view):
    return [[card.id for card in group.cards] for group in view.groups]


@pytest.mark.parametrize(
    ("empty_first", "first_showing"), [(0, []), (0.4, [PARIS])], ids=["there from the start", "laid down"]
)
class TestALyingCard:
    """A card that is there from the start was not put down, so its first showing is never reported."""

    def test_counts_once_under_a_passing_and_a_resting_hand(self, clip, empty_first, first_showing):
        passing = clip.sweep(LYING, (100, 300), (1100, 300), 1)
        resting = clip.hold(LYING, 6, hand=ON_CODE)
        nudged = clip.hold({PARIS: (612, 388)}, 0.5)
        parts = clip.hold({}, empty_first), clip.hold(LYING, 0.4), passing, clip.hold(LYING, 0.4), resting, nudged
        assert counted(clip, *parts) == first_showing

    def test_counts_once_when_the_light_goes_out(self, clip, empty_first, first_showing):
        parts = clip.hold({}, empty_first), clip.hold(LYING, 0.4), clip.hold(LYING, 3, light=0), clip.hold(LYING, 0.5)
        assert counted(clip, *parts) == first_showing

    def test_counts_once_when_the_focus_hunts(self, clip, empty_first, first_showing):
        parts = clip.hold({}, empty_first), clip.hold(LYING, 0.4), clip.hold(LYING, 2, blur=9), clip.hold(LYING, 0.5)
        assert counted(clip, *parts) == first_showing

    def test_counts_again_in_the_same_place_after_being_taken_away(self, clip, empty_first, first_showing):
        parts = [clip.hold(cards, 0.6) for cards in (LYING, {}, LYING)]
        assert counted(clip, clip.hold({}, empty_first), *parts) == [*first_showing, PARIS]

    def test_counts_again_when_shown_elsewhere_after_a_while(self, clip, empty_first, first_showing):
        hidden, elsewhere = clip.hold({}, 2, hand=ON_CODE), clip.hold({PARIS: (800, 400)}, 0.5)
        parts = clip.hold({}, empty_first), clip.hold(LYING, 0.4), hidden, elsewhere
        assert counted(clip, *parts) == [*first_showing, PARIS]


def test_a_flickering_lamp_does_not_hide_that_a_card_was_taken_away(clip):
    frames = chain(*(clip.hold(cards, 0.6) for cards in ({}, LYING, {}, LYING)))
    rows = np.arange(720, dtype=np.float32)[:, None, None] / 25
    banded = (np.uint8(frame * (0.86 + 0.14 * np.sin(rows + 1.3 * index))) for index, frame in enumerate(frames))
    assert counted(clip, banded) == [PARIS] * 2


def test_a_card_that_is_moved_about_counts_once(clip):
    there = 950, 400
    arrive, move = clip.slide(PARIS, OUTSIDE, SPOT, 0.4), clip.slide(PARIS, SPOT, there, 0.7)
    parts = clip.hold({}, 0.3), arrive, clip.hold(LYING, 0.4), move, clip.hold({PARIS: there}, 0.5)
    assert counted(clip, *parts) == [PARIS]


def test_a_card_that_never_rests_is_read(clip):
    shaking = [clip.hold({PARIS: (600 + 9 * (step % 3), 380)}, 1 / clip.fps) for step in range(12)]
    assert counted(clip, clip.hold({}, 0.3), *shaking) == [PARIS]


def test_lifting_a_card_off_a_pile_does_not_count_the_one_below(clip):
    pile = {PARIS: SPOT, LIMA: (590, 360)}
    parts = clip.hold({}, 0.3), clip.hold(LYING, 0.4), clip.hold(pile, 2), clip.hold(LYING, 0.5)
    assert counted(clip, *parts) == [PARIS, LIMA]


def test_a_city_from_a_pile_that_was_shuffled_away_counts_again(clip):
    cities = [f"infection-{city}" for city in ("essen", "milan", "cairo", "tokyo", "delhi", "osaka")]
    growing = [clip.hold({city: (600 + index % 2 * 20, 380)}, 0.4) for index, city in enumerate(cities)]
    again = clip.hold({cities[-1]: (620, 380)}, 0.4)
    assert counted(clip, clip.hold({}, 0.3), *growing, clip.hold({}, 0.6), again) == [*cities, cities[-1]]


def test_cards_laid_down_one_by_one_come_in_that_order(clip):
    parts = clip.hold({}, 0.3), clip.hold(LYING, 0.6), clip.hold({**LYING, LIMA: (250, 380)}, 0.4)
    assert groups(views(clip, *parts)[-1]) == [[PARIS], [LIMA]]


def test_cards_that_arrive_a_moment_apart_are_put_in_order(clip):
    parts = clip.hold({}, 0.4), clip.hold(LYING, 1 / clip.fps), clip.hold({**LYING, LIMA: (330, 380)}, 0.4)
    assert groups(views(clip, *parts)[-1]) == [[LIMA, PARIS]]


def test_a_foreign_code_is_reported_once(clip):
    frames = [table_with([])] * 5 + [table_with([np.asarray(picture("HELLO"))])] * 90
    assert [view.foreign for view in views(clip, frames)] == [("HELLO",)]


def test_a_card_rests_in_a_steady_hand_and_starts_again_when_it_is_moved(clip):
    trembling = [clip.hold({PARIS: (600 + 5 * (step % 3), 380)}, 1 / clip.fps) for step in range(20)]
    seen = [view.cards[0] for view in views(clip, clip.hold({}, 0.3), *trembling, clip.hold({PARIS: (700, 380)}, 0.6))]
    assert (max(card.seconds for card in seen) > 1, seen[-1].seconds < 0.6) == (True, True)
    assert (len({card.showing for card in seen}), len({card.rest for card in seen})) == (1, 2)


def test_a_card_that_appears_as_the_camera_finds_its_exposure_was_not_put_down(clip):
    assert counted(clip, clip.hold(LYING, 0.5, light=0.05), clip.hold(LYING, 1)) == []


def test_a_still_picture_is_hardly_read(clip, monkeypatch):
    reads, read = [], Reader.read
    monkeypatch.setattr(Reader, "read", lambda *arguments: reads.append(1) or read(*arguments))
    assert counted(clip, clip.hold({}, 0.2), clip.hold(LYING, 10)) == [PARIS]
    assert len(reads) <= 6
