"""The files in format-1 are what people have saved. Add files for new kinds of line; never edit one."""

import json
from pathlib import Path

import pytest

from companion.cli import main

FROZEN = Path(__file__).with_name("format-1")
NAMES = ["bio-terrorist", "roles-and-events", "solo-lab", "strain", "team", "whole-game"]


@pytest.mark.parametrize("name", NAMES)
def test_a_record_of_format_1_still_ends_where_it_did(name, capsys):
    main(["check", "--json", str(FROZEN / f"{name}.txt")])
    report = json.loads(capsys.readouterr().out)
    expected = json.loads((FROZEN / f"{name}.json").read_text(encoding="utf-8"))
    assert report["refused"] is None
    assert {key: report[key] for key in expected} == expected
