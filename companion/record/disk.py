"""Files that a pulled plug leaves whole, and damaged ones that are kept."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

_SUFFIXES = ("", "-wal", "-journal")


def write_draft(path: Path, data: bytes) -> Path:
    """Write what is to take a file's place, for its owner's eyes only."""
    draft = path.with_suffix(".new")
    try:
        draft.touch(0o600)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    return draft


def write_whole(path: Path, data: bytes) -> None:
    write_draft(path, data).replace(path)


def set_aside(path: Path) -> Path:
    """Move a damaged file out of the way, with the files that SQLite keeps beside it, and say where it went."""
    names = (path.with_name(f"damaged-{number}-{path.name}") for number in count(1))
    spare = next(name for name in names if not any(Path(f"{name}{suffix}").exists() for suffix in _SUFFIXES))
    for suffix in ("-shm", *reversed(_SUFFIXES)):
        if (file := Path(f"{path}{suffix}")).exists():
            file.rename(f"{spare}{suffix}")
    return spare


def read_database(path: Path) -> dict[str, bytes]:
    """A database and SQLite's files beside it, by suffix, without the empty ones.

    They are read until they hold still, since a running app may be in the middle of a step.
    """
    files = _read(path)
    while (again := _read(path)) != files:
        files = again
    return files


def _read(path: Path) -> dict[str, bytes]:
    files = {}
    for suffix in _SUFFIXES:
        with suppress(FileNotFoundError):
            if data := Path(f"{path}{suffix}").read_bytes():
                files[suffix] = data
    return files
