"""The checks written inside a scenario must be able to fail."""

import pytest

from tests.scenario import position


@pytest.mark.parametrize(
    "lines",
    [
        "p1 drive lima",
        "p1 drive miami; => refused: drive-one-link",
        "p1 drive lima; => refused",
        "p1 drive lima; => refused: no-cube",
        "p1 drive lima; => refused: drive-one-link city=paris",
        "p1 drive lima; => refused: drive-one-link saying other words",
        "p1 drive miami; => said: other words",
        "=> cubes.lima.yellow = 1",
        "=> stations = []",
        "=> odds.epidemic = 0.5",
        "=> result = win",
    ],
)
def test_a_false_check_fails(lines):
    with pytest.raises((AssertionError, pytest.fail.Exception)):
        position(lines)
