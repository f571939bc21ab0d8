"""Two secret histories with the same public facts must look the same from the table."""

from functools import partial
from hashlib import sha256
from time import monotonic

import pytest

from companion.cli import main
from companion.record import parse_entry
from companion.referee.transfer import records
from companion.rules.play.views import public
from companion.scene.scenes import to_json
from tests.scenario import position
from tests.twins import Twins
from tools.touching import await_overlay, his_phone

GAME = "game roles=medic,scientist with=bio-terrorist; position"


def checked(record, tmp_path, capsys, *flags):
    (tmp_path / "game.txt").write_text(record, encoding="utf-8")
    status = main(["check", *flags, str(tmp_path / "game.txt")])
    return status, capsys.readouterr().out


@pytest.mark.parametrize("seed", range(6))
def test_the_public_check_is_byte_identical_after_every_step(seed, tmp_path, capsys):
    twins = Twins(seed)
    for steps in range(12, len(twins.steps) + 1):
        for flags in (("--json", "--as", "public"), ("--as", "public")):
            one, other = (checked(twins.record(game, steps), tmp_path, capsys, *flags) for game in (0, 1))
            assert one == other
            assert one[0] == 0
    assert len({checked(twins.record(game, 999), tmp_path, capsys, "--json", "--as", "bt") for game in (0, 1)}) == 2


@pytest.mark.parametrize(
    ("shared", "one", "other"),
    [
        ("set hand bt lima; set turn bt", "set pawn bt paris; bt direct lima", "set pawn bt lima; bt charter tokyo"),
        ("set pawn bt paris; set turn bt", "bt infect", "bt infect; bt drive essen; bt drive london"),
        ("set pawn bt atlanta", "set hand bt lima paris; p1 capture", "set hand bt paris lima; p1 capture"),
        ("", "set pawn bt paris; set terrorist captured", "set pawn bt lima; set terrorist captured"),
        ("", "set pawn bt paris; p1 capture", "set pawn bt miami; p1 capture"),
        ("set pawn bt paris; set turn bt", "bt drive lima", "bt infect osaka"),
    ],
)
def test_unseen_differences_do_not_show(shared, one, other, tmp_path, capsys):
    texts = (f"pandemic-record 1; {GAME}; {shared}; {lines}".replace(";", "\n") for lines in (one, other))
    assert len({checked(text, tmp_path, capsys, "--json", "--as", "public") for text in texts}) == 1


def everything_public(finger, painted):
    """Pixels of the game's screen and of the pages behind it, the lamps, and an export.

    Painting is slow, so `painted` keeps the pixels that each list of textures and quads gave.
    """
    from companion.hub.devices import lights_for

    def pixels():
        await_overlay(finger)
        runs = (run for surface in finger.surfaces() for run in surface.runs_at(monotonic()))
        quads = tuple((run.texture, bytes(run.quads)) for run in runs)
        if quads not in painted:
            painted[quads] = sha256(finger.picture().tobytes()).digest()
        return painted[quads], to_json(finger.scene())

    seen = [pixels(), lights_for(finger.client.table.state), records(finger.hub.library.journal.recent(-1))]
    visits = ["cards", "tab:Infection discard", "close", "help", "close", "menu", "history", "close"]
    if finger.client.table.state.turn == "bt":
        visits += ["undo", "close"]
    for key in visits:
        finger.tap(key)
        seen.append(pixels())
    for key in ("odds", "whereabouts"):
        if finger.button(key):
            finger.tap(key)
            seen.append(pixels())
    return seen


@pytest.mark.parametrize("seed", range(2))
def test_the_table_screen_is_pixel_identical(seed, app):
    twins, films, painted = Twins(seed, rounds=3), [], {}
    for game in (0, 1):
        finger, film = app(twins.steps[0][game][0]), []
        hub, client = finger.hub, finger.client
        hub.change(animations=False)
        hub.lock.choose_pin("1357")
        for lines in twins.steps[1:]:
            for entry in map(parse_entry, lines[game]):
                if entry.verb.startswith(("bt", "deal bt")):
                    his_phone(hub).enter(entry)
                    if game and entry.verb == "bt drive":
                        his_phone(hub).undo()
                        his_phone(hub).redo()
                    hub.changed()
                else:
                    client.play(client.table, partial(client.table.enter, entry))
            finger.settle()
            state = client.table.state
            if state.turns and (state.turn == "bt" or state.awaiting == "infect" or state.actions_left == 4):
                film.append(everything_public(finger, painted))
        films.append(film)
        finger.leave()
    assert len(films[0]) > 10
    assert [number for number, (one, other) in enumerate(zip(*films, strict=True)) if one != other] == []


def test_the_public_view_of_a_public_view_is_the_same():
    seen = public(position("set pawn bt cairo; set hand bt lima osaka", with_="bio-terrorist"))
    assert public(seen) == seen
