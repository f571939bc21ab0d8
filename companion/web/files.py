"""The page's files, which are served as they are."""

from functools import cache
from hashlib import sha256
from html import escape
from importlib.util import find_spec
from pathlib import Path
from string import Template

import msgspec

from companion.assets import ASSETS
from companion.web.messages import Words

PAGE = Path(__file__).parent / "page"
# Windows takes these from its registry, where other programs may have changed them.
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".png": "image/png",
    ".ttf": "font/ttf",
}


@cache
def files() -> dict[str, Path]:
    """Each file by its address."""
    own = {f"/{path.relative_to(PAGE).as_posix()}": path for path in PAGE.rglob("*")}
    shared = {f"/assets/{path.name}": path for path in ASSETS.iterdir()}
    return {address: path for address, path in sorted((own | shared | _fonts()).items()) if path.suffix in TYPES}


def _fonts() -> dict[str, Path]:
    """The window's own type, which comes with Kivy. Finding that package does not import it."""
    kivy = find_spec("kivy")
    fonts = Path(kivy.origin).parent.glob("data/fonts/Roboto-*.ttf") if kivy and kivy.origin else ()
    return {f"/assets/{path.name}": path for path in fonts}


@cache
def release() -> str:
    return sha256(b"".join(path.read_bytes() for path in files().values())).hexdigest()[:12]


def index(words: Words) -> str:
    page = Template((PAGE / "index.html").read_text(encoding="utf-8"))
    return page.substitute(language=escape(words.language), words=escape(msgspec.json.encode(words).decode()))
