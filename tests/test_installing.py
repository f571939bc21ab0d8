"""The wheel, installed outside the checkout. It borrows its dependencies, but not the project, from this Python."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.browsers import browser
from tools.programs import need
from tools.running import ROOT, without_screen
from tools.serving import serving

PACKAGES = ("companion", "device_sentences", "firmware_bridge", "kiosk", "vision")
# The kiosk's installer runs from a checkout, and catalogs are read in their compiled form.
NOT_NEEDED_TO_RUN = re.compile(r"kiosk/(files/.*|.*\.sh)|.*\.pot?")
ONLY_ON_THE_PICO = {"machine", "neopixel", "table_unit"}
RECORD = "pandemic-record 1\ngame roles=medic,scientist\nposition\np1 drive miami\n"


def run(*command, folder):
    environment = {name: value for name, value in without_screen().items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def source_files():
    if (ROOT / ".git").exists():
        names = run("git", "ls-files", "-z", "-co", "--exclude-standard", *PACKAGES, folder=ROOT).split("\0")
    else:
        found = (path for package in PACKAGES for path in (ROOT / package).rglob("*"))
        names = [path.relative_to(ROOT).as_posix() for path in found if "__pycache__" not in path.parts]
    return [name for name in names if (ROOT / name).is_file()]


def build_wheel(folder, files):
    for name in (*files, "pyproject.toml", "README.md"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-c", ROOT / "constraints.txt", ".", folder=folder)
    (wheel,) = folder.glob("*.whl")
    return wheel


def install(wheel, folder):
    """Return the folder of commands. A path in a .pth file is not searched for the editable install's own .pth."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    commands = Path(paths["scripts"])
    pip = (sys.executable, "-m", "pip", "--python", commands / "python")
    run(*pip, "install", "--no-deps", "--no-index", "--no-compile", wheel, folder=folder)
    Path(paths["purelib"], "borrowed.pth").write_text(f"{sysconfig.get_path('purelib')}\n")
    return commands


def imported_by(wheel):
    with zipfile.ZipFile(wheel) as archive:
        trees = [ast.parse(archive.read(name)) for name in archive.namelist() if name.endswith(".py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    return {module.partition(".")[0] for module in modules}


def provided_for(wheel):
    (info,) = (path for path in zipfile.Path(wheel).iterdir() if path.name.endswith(".dist-info"))
    needs = map(Requirement, metadata.PathDistribution(info).requires)
    declared = {canonicalize_name(each.name) for each in needs if not each.marker or each.marker.evaluate()}
    owners = metadata.packages_distributions()
    return {module for module, names in owners.items() if declared.intersection(map(canonicalize_name, names))}


def test_the_kiosks_installer_copies_every_package():
    copied = re.search(r"^sources=\((.*)\)$", (ROOT / "kiosk/install.sh").read_text(), re.MULTILINE)[1]
    assert set(copied.split()) == {*PACKAGES, "pyproject.toml", "constraints.txt", "README.md"}


def test_a_mac_gets_no_opencv_that_it_would_have_to_compile():
    """Version 5.1 has no wheel for macOS 14."""
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    for lines in (declared, (ROOT / "constraints.txt").read_text().splitlines()):
        needs = [Requirement(line) for line in lines if line.startswith("opencv")]
        (opencv,) = (each for each in needs if not each.marker or each.marker.evaluate({"sys_platform": "darwin"}))
        assert "5.0.0.93" in opencv.specifier
        assert "5.1.0.95" not in opencv.specifier


def test_make_finds_the_programs_where_windows_keeps_them():
    commands = run("make", "--dry-run", "--always-make", "run", "test", "lint", "OS=Windows_NT", folder=ROOT)
    assert ".venv/Scripts/companion" in commands
    assert ".venv/bin" not in commands


def test_the_wheel_is_complete_and_works_away_from_the_checkout(tmp_path):
    """This is a single test, since each worker of a parallel run would build a fixture's wheel again."""
    need("opengl")
    need("chromium")
    files = source_files()
    wheel = build_wheel(tmp_path / "source", files)
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {name for name in files if not NOT_NEEDED_TO_RUN.fullmatch(name)}
    assert imported_by(wheel) - provided_for(wheel) - sys.stdlib_module_names == {*PACKAGES, *ONLY_ON_THE_PICO}

    commands = install(wheel, tmp_path / "venv")
    shutil.rmtree(tmp_path / "source")
    (home := tmp_path / "home").mkdir()
    where = (
        f"import sys, {', '.join(PACKAGES)}; from companion.demo import BUNDLED; print(BUNDLED, *sys.path, sep='\\n')"
    )
    bundled, *searched = run(commands / "python", "-c", where, folder=home).splitlines()
    assert Path(bundled).is_relative_to(tmp_path / "venv")
    assert str(ROOT) not in searched
    assert json.loads(run(commands / "companion", "check", "--json", bundled, folder=home))["result"] == "win"

    (home / "short.txt").write_text(RECORD)
    figures = json.loads(run(commands / "companion", "demo", "--json", "short.txt", folder=home).splitlines()[-1])
    assert figures["taps"] > 0

    run(commands / "companion", "labels", "--pdf", "labels.pdf", "--box", "lab", folder=home)
    assert (home / "labels.pdf").read_bytes().startswith(b"%PDF")

    with serving(command=[commands / "companion"], folder=home) as served, browser() as chromium:
        page, failures = chromium.new_page(), []
        page.on("response", lambda response: response.ok or failures.append(response.url))
        page.on("pageerror", lambda error: failures.append(error))
        page.goto(served.next_link())
        page.get_by_role("button", name="Next").wait_for()
        assert page.evaluate("Promise.all([...document.fonts].map((font) => font.load())).then((all) => all.length)")
        assert failures == []
