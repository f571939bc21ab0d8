import shutil
from dataclasses import fields
from pathlib import Path

import pytest

from companion.record.settings import Settings, SettingsFile
from companion.record.storage_errors import StorageError

SAMPLE = Path(__file__).parent / "settings-format-1.json"


def test_settings_of_format_1_open_whole(tmp_path):
    opened = SettingsFile(Path(shutil.copy(SAMPLE, tmp_path)))
    switched = [field.name for field in fields(Settings) if getattr(opened.now, field.name) != field.default]
    assert (opened.warning, opened.now.language, len(switched)) == ("", "fr", 10)


def test_settings_that_an_editor_saved_with_a_bom_open(tmp_path):
    (tmp_path / "settings.json").write_text('{"version": 1, "light": true}', encoding="utf-8-sig")
    opened = SettingsFile(tmp_path / "settings.json")
    assert (opened.warning, opened.now) == ("", Settings(light=True))


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff\xfe\x00",
        b"[]",
        b'{"version": "1"}',
    ],
)
def test_damaged_settings_are_set_aside_and_never_overwritten(tmp_path, damage):
    (tmp_path / "settings.json").write_bytes(damage)
    opened = SettingsFile(tmp_path / "settings.json")
    assert opened.now == Settings()
    assert "damaged-1-settings.json" in opened.warning
    opened.change(light=True)
    assert (tmp_path / "damaged-1-settings.json").read_bytes() == damage
    assert SettingsFile(tmp_path / "settings.json").now.light


def test_a_newer_releases_settings_are_left_alone(tmp_path):
    (tmp_path / "settings.json").write_text('{"version": 2}')
    opened = SettingsFile(tmp_path / "settings.json")
    opened.change(light=True)
    assert "newer release" in opened.warning
    assert (tmp_path / "settings.json").read_text() == '{"version": 2}'


def test_a_setting_that_cannot_be_saved_holds_for_this_run(tmp_path):
    opened = SettingsFile(tmp_path / "settings.json")
    (tmp_path / "settings.new").mkdir()
    with pytest.raises(StorageError, match="holds until the app stops"):
        opened.change(light=True)
    assert opened.now.light
    (tmp_path / "settings.new").rmdir()
    opened.retry_save()
    assert SettingsFile(tmp_path / "settings.json").now.light


@pytest.mark.parametrize(("name", "value"), [("light", "3"), ("language", '"x"'), ("language", "[]"), ("odds", "null")])
def test_one_bad_setting_resets_only_itself_and_is_told_once(tmp_path, name, value):
    (tmp_path / "settings.json").write_text(f'{{"version": 1, "sound": false, "{name}": {value}}}')
    first, second = SettingsFile(tmp_path / "settings.json"), SettingsFile(tmp_path / "settings.json")
    assert first.now == second.now == Settings(sound=False)
    assert name in first.warning
    assert not second.warning
