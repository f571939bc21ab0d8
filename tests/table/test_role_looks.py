import json
from itertools import combinations
from math import dist

from companion.assets import ASSETS
from companion.rules.model.state import ROLES
from companion.table.role_looks import role_look
from tools.gallery import AA, contrast


def test_no_two_listed_roles_look_alike():
    listed = [look for look in map(role_look, ROLES) if look.emblem != role_look("courier").emblem]
    assert len(listed) >= 17
    for one, other in combinations(listed, 2):
        assert one.emblem != other.emblem
        assert dist(bytes.fromhex(one.color), bytes.fromhex(other.color)) > 40, (one, other)


def test_any_role_has_an_emblem_in_the_font_and_a_color_that_carries_dark_text():
    icons = json.loads((ASSETS / "icons.json").read_text())
    for color, emblem in map(role_look, [*ROLES, "courier"]):
        assert emblem in icons
        assert contrast([part / 255 for part in bytes.fromhex(color)], (0.03, 0.07, 0.1)) >= AA
