import errno
import json
import os

import pytest

from kiosk import KioskError, sticks
from kiosk.sticks import Stick

STICK = Stick("/dev/sdb1", "HOLIDAY")


def volume(path, fstype=None, label=None, mountpoint=None, tran=None, children=()):
    return dict(path=path, fstype=fstype, label=label, mountpoint=mountpoint, tran=tran, children=children)  # noqa: C408


def listing(mountpoint):
    boot_disk = [volume("/dev/sda1", "vfat", "spare"), volume("/dev/sda2", "ext4", "rootfs", "/")]
    stick = [volume("/dev/sdb1", "exfat", "HOLIDAY", mountpoint), volume("/dev/sdb2", "vfat", "EFI")]
    disks = [
        volume("/dev/mmcblk0", tran="mmc", children=[volume("/dev/mmcblk0p1", "vfat")]),
        volume("/dev/sda", tran="usb", children=boot_disk),
        volume("/dev/sdb", tran="usb", children=stick),
        volume("/dev/sdc", "vfat", tran="usb"),
        volume("/dev/sdd", tran="usb"),
    ]
    return json.dumps({"blockdevices": disks})


@pytest.fixture
def folder(programs, tmp_path, monkeypatch):
    top, mounted = tmp_path / "media/HOLIDAY", tmp_path / "mounted"
    top.mkdir(parents=True)
    monkeypatch.setattr(sticks, "MOUNTED_UNDER", (str(top.parent),))
    programs.add("lsblk", f"if [ -s {mounted} ]; then echo '{listing(str(top))}'; else echo '{listing(None)}'; fi")
    programs.add("udisksctl", f'if [ "$1" = mount ]; then echo yes; fi >{mounted}')
    return top / "Pandemic"


def mounts(programs):
    return [call.split()[1] for call in programs.calls() if call.startswith("udisksctl")]


def test_only_sticks_are_found(folder):
    assert sticks.find() == [STICK, Stick("/dev/sdc", "USB stick")]


def test_saving_replaces_nothing_and_leaves_the_stick_safe_to_pull(folder, programs):
    assert sticks.save(STICK, {"game.txt": b"one"}) == ["Pandemic/game.txt"]
    sticks.save(STICK, {"game.txt": b"two", "../Ana: won?.txt": b"three"})
    saved = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert saved == {"game.txt": b"one", "game-2.txt": b"two", "-Ana- won-.txt": b"three"}
    assert mounts(programs) == ["mount", "unmount"] * 2


def test_a_stick_that_somebody_else_mounted_stays_mounted(folder, programs, tmp_path):
    (tmp_path / "mounted").write_text("yes")
    sticks.save(STICK, {"game.txt": b"one"})
    assert mounts(programs) == []


def test_a_full_stick_is_left_with_no_half_file(folder, programs, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(KioskError, match="is full"):
        sticks.save(STICK, {"labels.pdf": b"%PDF"})
    assert (list(folder.iterdir()), mounts(programs)) == ([], ["mount", "unmount"])


def test_a_stick_that_was_pulled_out(folder):
    with pytest.raises(KioskError, match="no longer plugged in"):
        sticks.save(Stick("/dev/sdz1", "GONE"), {"game.txt": b""})


def test_reading_gives_our_folder_and_the_top_and_leaves_the_stick_safe_to_pull(folder, programs):
    (folder / "deeper").mkdir(parents=True)
    names = ["Pandemic/new.txt", "Pandemic/old.txt", "NEWEST.TXT", "Pandemic/deeper/a.txt", "._new.txt", "labels.pdf"]
    for name, written in zip(names, (2, 1, 3, 4, 5, 6), strict=True):
        (folder.parent / name).write_text(name)
        os.utime(folder.parent / name, (written, written))
    assert list(sticks.read(STICK).items()) == [(name, name.encode()) for name in names[:3]]
    assert mounts(programs) == ["mount", "unmount"]


def test_only_plain_files_on_the_stick_itself_are_read(folder, tmp_path):
    (tmp_path / "secret.txt").write_text("seed")
    folder.symlink_to(tmp_path)
    (folder.parent / "link.txt").symlink_to(tmp_path / "secret.txt")
    (folder.parent / "folder.txt").mkdir()
    os.mkfifo(folder.parent / "pipe.txt")
    assert sticks.read(STICK) == {}


def test_reading_is_bounded(folder, monkeypatch):
    for number in range(sticks.MAX_FILES + 5):
        (folder.parent / f"{number}.txt").write_bytes(b"x" * 50)
    assert [*sticks.read(STICK, max_bytes=9).values()] == [b"x" * 10] * sticks.MAX_FILES
    monkeypatch.setattr(sticks, "MAX_TOTAL_BYTES", 150)
    assert len(sticks.read(STICK)) == 3


def test_a_failing_stick_is_a_sentence_and_is_unmounted(folder, programs, monkeypatch):
    def failing(folder):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(sticks.Path, "iterdir", failing)
    with pytest.raises(KioskError, match=r"^Could not read the USB stick: Input/output error\.$"):
        sticks.read(STICK)
    assert mounts(programs) == ["mount", "unmount"]
