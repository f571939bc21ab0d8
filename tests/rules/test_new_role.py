"""A new role is one module, its test and its translations. It is added to a copy of the app, so it cannot leak."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from companion.rules.model.state import ROLES

ROOT = Path(__file__).resolve().parents[2]
NEW_ROLE = Path(__file__).with_name("new_role")
DATA_FILES = ("vision/cards.csv", "vision/payloads.txt", "tests/vision/patterns.txt")
TEST_FILES = ("tests/__init__.py", "tests/scenario.py", "tests/vision/test_codes.py", "tests/table/test_scanning.py")


def run(copy, *arguments):
    environment = os.environ | {"PYTHONPATH": str(copy)}
    return subprocess.run([sys.executable, "-m", *arguments], cwd=copy, env=environment, capture_output=True, text=True)


def data(root):
    return [(root / name).read_text(encoding="utf-8").splitlines() for name in DATA_FILES]


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """Return a copy of the app with the Courier's module, and with the code that the tool gives its card."""
    copy = tmp_path_factory.mktemp("app")
    for package in ("companion", "vision", "tools", "device_sentences"):
        shutil.copytree(ROOT / package, copy / package)
    for name in (*TEST_FILES, DATA_FILES[-1]):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    shutil.copy(NEW_ROLE / "courier.py", copy / "companion/rules/roles")
    shutil.copy(NEW_ROLE / "courier_tests.py", copy / "tests/test_courier.py")
    added = run(copy, "tools.card_codes", "role-courier", "Courier", "base")
    assert added.returncode == 0, added.stderr
    return copy


def test_the_role_plays_and_its_code_is_valid_and_distinct(copy):
    labels = "tests/table/test_scanning.py::test_every_card_of_the_rules_has_a_label"
    tests = run(copy, "pytest", "-q", "tests/test_courier.py", "tests/vision/test_codes.py", labels)
    assert tests.returncode == 0, tests.stdout
    assert "courier" not in ROLES


def test_the_tool_adds_one_line_to_each_file_and_changes_no_released_code(copy):
    for released, now in zip(data(ROOT), data(copy), strict=True):
        assert now[:-1] == released
    assert data(copy)[0][-1].endswith(",role-courier,Courier,base,")


@pytest.mark.parametrize(("card", "reason"), [("role-medic", "already has the code"), ("Courier", "role-courier")])
def test_the_tool_refuses_a_known_or_malformed_id(copy, card, reason):
    before = data(copy)
    refusal = run(copy, "tools.card_codes", card, "Courier", "base")
    assert (refusal.returncode, reason in refusal.stderr, data(copy)) == (2, True, before)
