"""Update the app from a wheel, and go back if the new version does not start. None of this needs root.

An update is a virtual environment in the kiosk's own folder, which borrows the installed version's libraries. The link
`trial` names one that has yet to start, and `current` the last one that did. The installed version's `kiosk.launch`
chooses between them, so every later version must keep these names and call `confirm`.
"""

import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from device_sentences import Sentence as _
from kiosk.system import KioskError, ProgramFailed, flag_path, is_appliance, require_appliance, run, save_flag

WHEELS = "pandemic_companion-*.whl"
INSTALL_SECONDS = 1200


def _folder() -> Path:
    return flag_path("updates")


def _data() -> Path:
    """Return the folder of the saved games and the settings."""
    return _folder().parent.parent


def install(wheel: Path) -> None:
    """Install a wheel for the next start. A library that it newly needs is taken from a wheel in the same folder."""
    require_appliance(_("Only the installed kiosk can be updated."))
    try:
        with zipfile.ZipFile(wheel) as archive:
            whole = "kiosk/updates.py" in archive.namelist() and archive.testzip() is None
    except (OSError, zipfile.BadZipFile):
        whole = False
    if not whole:
        raise KioskError(_("{file} is damaged, or is no update for this app.").format(file=wheel.name))
    try:
        _folder().mkdir(exist_ok=True)
        _remove_unused()
        _link("trial", _build(wheel))
    except OSError as error:
        raise KioskError(_("Could not install the update: {reason}.").format(reason=error.strerror)) from error
    finally:
        _remove_unused()


def _build(wheel: Path) -> Path:
    failure = _("Could not install the update: {reason}.")
    release = Path(tempfile.mkdtemp(prefix="release.", dir=_folder()))
    run(failure, sys.executable, "-m", "venv", "--without-pip", str(release), timeout=INSTALL_SECONDS)
    libraries = [path for path in sys.path if path.endswith("-packages") and not Path(path).is_relative_to(_folder())]
    (next(release.glob("lib/*/site-packages")) / "installed.pth").write_text("\n".join(libraries))
    pip = (str(release / "bin/python"), "-m", "pip", "--isolated", "install", "--quiet", "--no-cache-dir", "--no-index")
    # The first call installs the app even if its version number is unchanged, and the second adds what it lacks.
    run(failure, *pip, "--no-deps", "--ignore-installed", str(wheel), timeout=INSTALL_SECONDS)
    try:
        run(failure, *pip, "--find-links", str(wheel.parent), "pandemic-companion", timeout=INSTALL_SECONDS)
    except ProgramFailed as error:
        if "satisfies the requirement" in error.stderr_line:
            library = error.stderr_line.partition("requirement ")[2].split()[0]
            raise KioskError(_("This update also needs a wheel of {library}.").format(library=library)) from error
        raise
    return release


def _link(name: str, release: Path) -> None:
    """Point a link at a release, once the release is safely on the disk."""
    os.sync()
    (_folder() / "next").unlink(missing_ok=True)
    (_folder() / "next").symlink_to(release.name)
    (_folder() / "next").replace(_folder() / name)
    os.sync()


def _remove_unused() -> None:
    used = {(_folder() / name).resolve() for name in ("current", "trial")}
    for release in _folder().glob("release.*"):
        if release.resolve() not in used:
            shutil.rmtree(release, ignore_errors=True)


def _copy_files(source: Path, target: Path) -> None:
    """Make the files in one folder the same as those in another. Subfolders are left alone."""
    target.mkdir(exist_ok=True)
    for path in target.iterdir():
        if path.is_file() and not (source / path.name).exists():
            path.unlink()
    for path in source.iterdir():
        if path.is_file():
            shutil.copy2(path, target)
    os.sync()


def choose() -> Path | None:
    """Return the update to start, or None for the installed version. Call this once a start, while no app runs."""
    trial = _folder() / "trial"
    games_before = trial / "games-before"
    if games_before.exists():
        # It has had its one try. It may have changed the games into a format that the old version cannot open.
        _copy_files(games_before, _data())
        _give_up(trial)
    elif trial.exists():
        try:
            _copy_files(_data(), trial / "copying")
            (trial / "copying").rename(games_before)
            os.sync()
        except OSError:
            _give_up(trial)
        else:
            return trial.resolve()
    current = _folder() / "current"
    return current.resolve() if current.exists() else None


def _give_up(trial: Path) -> None:
    trial.unlink()
    _remove_unused()
    save_flag("update-failed", True)


def on_trial() -> bool:
    """Return whether this process is an update that has yet to call `confirm`."""
    return is_appliance() and (_folder() / "trial").resolve() == Path(sys.prefix).resolve()


def confirm() -> None:
    (_folder() / "trial").replace(_folder() / "current")
    os.sync()
    shutil.rmtree(_folder() / "current/games-before", ignore_errors=True)
    _remove_unused()


def take_failure() -> bool:
    """Return whether an update has been given up, once for each such update."""
    failed = is_appliance() and flag_path("update-failed").exists()
    if failed:
        save_flag("update-failed", False)
    return failed
