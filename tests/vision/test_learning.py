"""Cards without labels are learned from pictures, and read in others."""

import json

import cv2
import numpy as np
import pytest

from companion.cli import main
from companion.record.journal import default_path
from tools.cameras import card_scenes, drawn_cards
from vision.codes import text_of
from vision.learned.store import Store
from vision.qr.patterns import picture

# Milan and Madrid are both blue, so only their titles differ.
LEARNED = ("infection-madrid", "infection-milan", "infection-paris", "player-epidemic-1", "player-paris")


def photo(*cards, condition="learn", seed=1):
    faces = [drawn_cards.face(card) if isinstance(card, str) else card for card in cards]
    board = drawn_cards.board() if condition.endswith("board") else None
    return card_scenes.view(faces, condition, np.random.default_rng(seed), board)


def learn(folder, pictures, *flags):
    folder.mkdir()
    for name, frame in pictures.items():
        cv2.imwrite(str(folder / f"{name}.jpg"), frame)
    return main(["learn", str(folder), *flags])


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    folder = tmp_path_factory.mktemp("taught")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(folder))
        assert learn(folder / "pictures", {card: photo(card, seed=n) for n, card in enumerate(LEARNED)}) == 0
        return Store.beside(default_path()).pictures()


@pytest.fixture
def read(taught, tmp_path, capsys):
    Store.beside(default_path()).restore(taught)

    def scan(*frames):
        for number, frame in enumerate(frames):
            cv2.imwrite(str(tmp_path / f"{number}.jpg"), frame)
        capsys.readouterr()
        assert main(["scan", "--json", *(str(tmp_path / f"{number}.jpg") for number in range(len(frames)))]) == 0
        return [sorted(json.loads(line)["cards"]) for line in capsys.readouterr().out.splitlines()]

    return scan


def test_learned_cards_are_read_in_other_views(read):
    conditions = ("far", "tilted", "dim", "motion", "board")
    views = [photo(card, condition=each, seed=20) for card, each in zip(LEARNED, conditions, strict=True)]
    assert read(*views) == [[card] for card in LEARNED]


def test_two_epidemics_are_two_cards(read):
    assert read(photo("player-epidemic-1", "player-epidemic-2", condition="two")) == [
        ["player-epidemic-1", "player-epidemic-2"]
    ]


def test_nothing_is_read_on_the_board_or_in_a_card_that_was_not_learned(read):
    strangers = [photo(card, condition="near") for card in ("infection-montreal", "player-milan")]
    assert read(photo(condition="bare-board"), *strangers) == [[], [], []]


def test_a_card_is_not_read_with_its_title_hidden(read):
    face = drawn_cards.face("infection-milan").copy()
    face[90:430, 265:] = 140, 165, 220
    assert read(photo(face, condition="near")) == [[]]


def test_a_label_wins_over_the_print_and_mixes_with_learned_cards(read):
    labelled = drawn_cards.face("player-paris").copy()
    labelled[200:380, 20:200] = cv2.resize(np.asarray(picture(text_of("player-lima"), 6)), (180, 180))[..., None]
    assert read(photo(labelled, "infection-milan", condition="two")) == [["infection-milan", "player-lima"]]


def test_a_poor_or_mistaken_picture_is_refused_with_the_reason(read, tmp_path, capsys):
    pictures = {
        "infection-cairo": photo("infection-paris", seed=7),
        "infection-delhi": photo(),
        "infection-essen": cv2.blur(photo("infection-essen"), (13, 13)),
        "infection-lagos": photo("infection-lagos", "infection-lima", condition="two"),
        "infection-milan": photo("infection-tokyo"),
        "infection-osaka": photo("infection-osaka"),
        "paris": photo("infection-paris"),
    }
    assert learn(tmp_path / "more", pictures) == 1
    reasons = ("That is infection-paris", "No whole card", "blurred", "Several", "Another picture", "not a card's id")
    for line, reason in zip(capsys.readouterr().err.splitlines(), reasons, strict=True):
        assert reason in line
    assert Store.beside(default_path()).cards == {*LEARNED, "infection-osaka"}


def test_a_card_can_be_learned_anew(read, tmp_path):
    assert learn(tmp_path / "new", {"infection-milan": photo("infection-tokyo")}, "--replace") == 0
    assert read(photo("infection-tokyo", seed=5), photo("infection-milan", seed=5)) == [["infection-milan"], []]


def test_two_swapped_names_can_be_put_right(read, tmp_path):
    swapped = {"infection-milan": photo("infection-paris"), "infection-paris": photo("infection-milan")}
    assert learn(tmp_path / "new", swapped, "--replace") == 0
    seen = read(photo("infection-paris", seed=5), photo("infection-milan", seed=5))
    assert seen == [["infection-milan"], ["infection-paris"]]


def test_a_damaged_file_loses_only_its_own_card(read):
    next(default_path().parent.glob("learned-cards/infection-milan*")).write_bytes(b"damaged")
    assert read(photo("infection-milan", seed=5), photo("infection-paris", seed=5)) == [[], ["infection-paris"]]


def test_a_backup_carries_the_learned_cards_to_another_machine(read, taught, tmp_path, monkeypatch):
    assert main(["backup", str(tmp_path / "stick")]) == 0
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "other"))
    assert main(["restore", str(next((tmp_path / "stick").iterdir()))]) == 0
    assert Store.beside(default_path()).pictures() == taught
