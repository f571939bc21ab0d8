import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageOps

from companion.cli import main
from tools.running import ROOT
from vision.codes import text_of
from vision.pictures import load
from vision.qr.patterns import picture

CODE = picture(text_of("player-paris"), 6)


def scan(capsys, *paths):
    status = main(["scan", "--json", *map(str, paths)])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_cards_and_foreign_codes_are_listed(tmp_path, capsys):
    Image.fromarray(np.hstack([CODE, picture("HELLO", 6), picture(text_of("goal-1"), 6)])).save(tmp_path / "a.png")
    status, [line] = scan(capsys, tmp_path / "a.png")
    assert (status, line["file"]) == (0, str(tmp_path / "a.png"))
    assert (line["cards"], line["foreign"]) == (["player-paris", "goal-1"], ["HELLO"])
    assert isinstance(line["ms"], float)
    main(["scan", str(tmp_path / "a.png")])
    assert capsys.readouterr().out.endswith("a.png: player-paris goal-1; not a card: 'HELLO'\n")


def test_every_kind_of_picture_is_read(tmp_path, capsys):
    ink_on_nothing = Image.merge("LA", (Image.new("L", CODE.size), ImageOps.invert(CODE)))
    pictures = {
        "clear.png": ink_on_nothing,
        "deep.png": Image.fromarray(np.asarray(CODE, np.uint16) * 200 + 5000),
        "palette.png": CODE.convert("P"),
        "bits.png": CODE.convert("1"),
        "phone.heic": CODE.convert("RGB"),
        "gray.heic": CODE.convert("L"),
        "print.jpg": CODE.convert("CMYK"),
        "phone.jpg": ImageOps.pad(CODE.resize((900, 900)), (4000, 900)).convert("RGB"),
    }
    for name, image in pictures.items():
        image.save(tmp_path / name)
    _, lines = scan(capsys, *(tmp_path / name for name in pictures))
    assert [line["cards"] for line in lines] == [["player-paris"]] * len(pictures)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.heic"])
def test_a_phone_photo_is_turned_upright(tmp_path, name):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (40, 30)).save(tmp_path / name, exif=exif.tobytes())
    assert load(tmp_path / name).shape == (40, 30)


@pytest.mark.skipif(sys.platform != "linux", reason="The peak of memory is read from /proc.")
@pytest.mark.parametrize("size", [(9248, 6936), (12000, 9000), (16320, 12240)])
def test_the_largest_phone_photos_are_read_within_400_mb(tmp_path, size):
    photo = Image.new("L", size, 140)
    photo.paste(picture(text_of("player-paris"), size[0] // 1000), (size[0] - 900, size[1] - 900))
    photo.save(tmp_path / "a.jpg")
    code = "import sys; from companion.cli import main; main(sys.argv[1:]); print(open('/proc/self/status').read())"
    output = subprocess.check_output([sys.executable, "-c", code, "scan", tmp_path / "a.jpg"], cwd=ROOT, text=True)
    assert "a.jpg: player-paris\n" in output
    assert int(output.partition("VmHWM:")[2].split()[0]) * 1024 < 400_000_000


@pytest.mark.parametrize(("side", "progressive", "limit"), [(16000, False, 250), (65000, False, 250), (9000, True, 65)])
def test_a_photo_past_the_limit_is_refused_by_its_header(tmp_path, capsys, side, progressive, limit):
    Image.new("RGB", (258, 258)).save(file := tmp_path / "a.jpg", progressive=progressive)
    file.write_bytes(file.read_bytes().replace(b"\x08\x01\x02\x01\x02", b"\x08" + side.to_bytes(2) * 2))
    status, [line] = scan(capsys, file)
    assert status == 2
    assert line["error"].endswith(f"is {limit} megapixels.")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing.png", "No such file"),
        ("text.png", "not a JPEG, PNG or HEIC"),
        ("other.gif", "not a JPEG, PNG or HEIC"),
        ("cut.jpg", "damaged or cut short"),
        ("cut.heic", "damaged or cut short"),
        ("huge.png", "too large"),
    ],
)
def test_a_bad_picture_is_explained_and_the_rest_are_read(tmp_path, capsys, name, message):
    (tmp_path / "text.png").write_text("hello")
    CODE.save(tmp_path / "other.gif")
    CODE.save(tmp_path / "good.jpg")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "good.jpg").read_bytes()[:2000])
    CODE.save(tmp_path / "good.heic")
    (tmp_path / "cut.heic").write_bytes((tmp_path / "good.heic").read_bytes()[:-100])
    if name == "huge.png":
        Image.new("1", (9000, 9000)).save(tmp_path / name)
    status, (bad, good) = scan(capsys, tmp_path / name, tmp_path / "good.jpg")
    assert (status, bad["cards"], good["cards"]) == (2, [], ["player-paris"])
    assert message in bad["error"]
