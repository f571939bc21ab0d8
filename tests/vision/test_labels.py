import subprocess

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from companion.cli import main
from companion.record.journal import default_path
from companion.record.settings import SettingsFile
from companion.rules.model.cities import CITIES
from tools.cameras.video import render_pages
from tools.programs import need
from vision.codes import CARDS
from vision.labels import make_pdf
from vision.reader import decode
from vision.sheets import PAPERS, SLIPS, SMALL_SLIPS, STICKERS

DPI = 127
PIXELS_A_MM = DPI / 25.4
OPTIONS = [("--paper", *item) for item in SLIPS.items()] + [("--stickers", *item) for item in STICKERS.items()]


def printed(tmp_path, *options):
    assert main(["labels", "--pdf", str(tmp_path / "labels.pdf"), *options]) == 0
    return render_pages(tmp_path / "labels.pdf", DPI)


def test_every_slip_carries_its_own_code(labels):
    assert [[seen.card for seen in decode(image)[0]] for image in labels.values()] == [[card.id] for card in CARDS]


@pytest.mark.parametrize(("option", "name", "sheet"), OPTIONS, ids=[name for _, name, _ in OPTIONS])
def test_codes_are_30_mm_and_lie_within_their_labels(tmp_path, option, name, sheet):
    guide, *pages = printed(tmp_path, option, name, "--box", "lab")
    assert np.allclose(np.array(guide.shape[::-1]) / PIXELS_A_MM, PAPERS[sheet.paper], atol=0.3)
    assert decode(guide)[0] == []
    found = [{seen.card: seen for seen in decode(page)[0]} for page in pages]
    cards = [card for card in CARDS if card.box == "lab"]
    assert sum(map(len, found)) == len(cards)
    for index, card in enumerate(cards):
        page, slot = divmod(index, sheet.capacity)
        seen = found[page][card.id]
        assert seen.width / PIXELS_A_MM * 29 / 21 == pytest.approx(30, abs=0.5)
        centre = seen.centre / PIXELS_A_MM - sheet.corner(slot)
        assert (centre > 14.8).all() and (centre < np.array(sheet.label) - 14.8).all()


@pytest.mark.parametrize("name", STICKERS)
def test_sticker_measurements_add_up_to_the_page(name):
    sheet = STICKERS[name]
    far_corner = np.add(sheet.corner(sheet.capacity - 1), sheet.label)
    assert np.allclose(far_corner + sheet.margin, PAPERS[sheet.paper], atol=0.1)


def test_one_card_goes_on_a_partly_used_sheet_under_a_true_ruler(tmp_path):
    _, page = printed(tmp_path, "--card", "player-sao-paulo", "--stickers", "avery-l7120", "--skip", "6")
    [seen] = decode(page)[0]
    assert seen.card == "player-sao-paulo"
    assert np.allclose(seen.centre / PIXELS_A_MM, (65, 66), atol=0.5)
    widest = cv2.connectedComponentsWithStats(np.uint8(page < 200))[2][1:, cv2.CC_STAT_WIDTH].max()
    assert widest / PIXELS_A_MM == pytest.approx(100, abs=0.5)


def test_labels_name_the_card_and_its_deck(tmp_path):
    need("pdftoppm")
    main(["labels", "--pdf", str(tmp_path / "one.pdf"), "--card", "infection-sao-paulo"])
    text = subprocess.run(["pdftotext", tmp_path / "one.pdf", "-"], capture_output=True, encoding="utf-8").stdout
    assert "São Paulo\nInfection card · yellow" in text
    assert "faces only" in text


@pytest.mark.parametrize("name", ["a) Tj (b\\", "<b>x</b> &amp; %s {0}"])
def test_a_name_stays_text(tmp_path, name):
    need("pdftoppm")
    (tmp_path / "one.pdf").write_bytes(make_pdf([replace(CARDS[0], name=name)], SLIPS["a4"]))
    assert name in subprocess.run(["pdftotext", tmp_path / "one.pdf", "-"], capture_output=True, text=True).stdout


def test_pngs_are_named_by_id_and_have_a_quiet_zone(tmp_path):
    assert main(["labels", "--png", str(tmp_path / "new")]) == 0
    assert {path.stem for path in (tmp_path / "new").iterdir()} == {card.id for card in CARDS}
    image = cv2.imread(str(tmp_path / "new/sequence-big-red.png"), cv2.IMREAD_GRAYSCALE)
    assert [seen.card for seen in decode(image)[0]] == ["sequence-big-red"]
    module = len(image) // 29
    assert cv2.boundingRect(255 - image) == (4 * module, 4 * module, 21 * module, 21 * module)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "--pdf FILE or --png DIR"),
        (["--pdf", "x.pdf", "--card", "paris"], "Did you mean player-paris or infection-paris?"),
        (["--pdf", "x.pdf", "--stickers", "avery-6570", "--paper", "A4"], "comes on letter paper"),
        (["--pdf", "x.pdf", "--skip", "42"], "0 to 41"),
        (["--pdf", "missing/x.pdf", "--card", "goal-1"], "Cannot write missing/x.pdf"),
    ],
)
def test_bad_requests_are_explained(tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(tmp_path)
    assert main(["labels", *options]) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("paper", PAPERS)
def test_the_starter_is_one_sheet_whose_infection_labels_have_a_dark_band(tmp_path, paper):
    _guide, page = printed(tmp_path, "--starter", "--paper", paper)
    found = {seen.card: seen for seen in decode(page)[0]}
    cities = {f"infection-{city}" for city in CITIES}
    assert found.keys() == cities | {f"player-epidemic-{number}" for number in range(1, 8)}
    for card, seen in found.items():
        assert seen.width / PIXELS_A_MM * 29 / 21 == pytest.approx(SMALL_SLIPS[paper].code, abs=0.5)
        x, y = (seen.centre + np.array([0, 14.5 * PIXELS_A_MM])).astype(int)
        assert (page[y - 10 : y + 10, x - 50 : x + 50].mean() < 128) == (card in cities)


def test_labels_follow_the_apps_language_and_explain_the_numbers(tmp_path):
    need("pdftoppm")
    SettingsFile(default_path().with_name("settings.json")).change(language="de")
    main(["labels", "--pdf", str(tmp_path / "de.pdf"), "--card", "infection-milan", "--card", "goal-3"])
    text = subprocess.run(["pdftotext", tmp_path / "de.pdf", "-"], capture_output=True, encoding="utf-8").stdout
    guide, sheet, _ = text.split("\f")
    assert "Bonuskarten nummeriert ihr selbst" in guide
    assert {"Mailand", "Infektionskarte · Blau", "Ziel 3"} <= set(sheet.splitlines())
