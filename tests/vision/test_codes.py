import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import zxingcpp

from vision.codes import CARDS, card_for, text_of
from vision.qr.patterns import modules, picture


def test_no_printed_pattern_ever_changes():
    """patterns.txt is what is stuck on people's cards. Add lines for new cards; never edit one."""
    lines = []
    for card in CARDS:
        bits = "".join("1" if dark else "0" for row in modules(text_of(card.id)) for dark in row)
        lines.append(f"{card.number} {card.id} {text_of(card.id)} {int(bits, 2):0111x}")
    assert lines == Path(__file__).with_name("patterns.txt").read_text().splitlines()


def test_a_stock_decoder_reads_every_code_as_its_card():
    for card in CARDS:
        [code] = zxingcpp.read_barcodes(picture(text_of(card.id), 3))
        assert re.fullmatch(f"PC{card.number:03}[0-9A-Z]{{5}}", code.text)
        assert (card_for(code.text), code.ec_level) == (card.id, "H")


def test_patterns_lie_far_apart():
    bits = np.array([modules(text_of(card.id)) for card in CARDS]).reshape(len(CARDS), -1)
    distances = (bits[:, None] != bits).sum(axis=2)
    assert distances[np.triu_indices(len(CARDS), 1)].min() >= 72


def test_one_wrong_character_is_no_card():
    text = text_of("player-paris")
    assert {card_for(text[:at] + "Z" + text[at + 1 :]) for at in range(len(text))} == {None}


def test_codes_need_no_image_library():
    script = "import sys, vision.codes; sys.exit(bool({'cv2', 'numpy', 'PIL'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
