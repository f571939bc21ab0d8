"""`python -m tools.catalog` brings each language's .po file up to date with the source, and compiles it."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from companion.rules.model.cities import CITIES, COLORS, PURPLE
from companion.rules.model.lab import GRAY
from companion.rules.model.seats import SEATS
from companion.rules.model.state import UNITS
from companion.rules.model.terms import english_title
from companion.rules.play.form import VOCABULARY
from companion.rules.play.my_box import EFFECTS, FIELDS
from companion.table.prompt import SHORT_NAMES
from companion.text import LANGUAGES as SPOKEN
from companion.text.translation import DOMAIN, FOLDER
from vision.codes import CARDS

ROOT = Path(__file__).parent.parent
LANGUAGES = tuple(code for code in SPOKEN if code != "en")

_OURS = {"tr": None, "N_": None, "Message": None, "trn": (1, 2), "Plural": (1, 2)}
_OURS |= dict.fromkeys(("trc", "NC_"), ((1, "c"), 2))
_DEVICES = {"_": None}
_KEYWORDS = {"companion": _OURS, "firmware_bridge": _DEVICES, "kiosk": _DEVICES, "vision": _DEVICES}
_SHORT = "For small cards, and for the map if the name has over 14 letters. Repeat the name if it is short enough."


def po_path(language):
    return FOLDER / f"{language}.po"


def mo_path(language):
    return FOLDER / language / "LC_MESSAGES" / f"{DOMAIN}.mo"


def _ids():
    """Everything that `title` can be given."""
    ids = {word for words in VOCABULARY.values() for word in words()}.difference(SEATS)
    ids.update(UNITS, FIELDS, EFFECTS, *FIELDS.values())
    return ids | {"cdc", "epidemic", "event", "bonus", "mutation", "hidden", "spotted", "captured", "out"}


def _made_at_run_time():
    words, prompt = "companion/rules/model/terms.py", "companion/table/prompt.py"
    names = {*map(english_title, _ids())}
    yield from ((words, "name", name, ()) for name in sorted(names))
    yield from ((words, "color", color, ()) for color in (*COLORS, PURPLE, GRAY))
    on_labels = {card.name for card in CARDS if card.id.startswith(("player", "infection"))}
    yield from (("vision/cards.csv", "name", name, ()) for name in sorted(on_labels - names))
    for card in sorted({*VOCABULARY["card"](), *VOCABULARY["infection card"]()}):
        name = english_title(card)
        yield prompt, "short", SHORT_NAMES.get(card, name), [f"{name}. {_SHORT}" if card in CITIES else name]


def _in_source():
    for package, keywords in _KEYWORDS.items():
        for path in sorted((ROOT / package).rglob("*.py")):
            found = extract_from_file("python", path, keywords, ["Translators:"], strip_comment_tags=True)
            for _, text, comments, context in found:
                yield path.relative_to(ROOT).as_posix(), context, text, comments


def template():
    """Every text of the app, untranslated, in the order of the files where they first appear."""
    catalog = Catalog()
    for path, context, text, comments in sorted((*_in_source(), *_made_at_run_time()), key=lambda found: found[0]):
        catalog.add(text, locations=[(path, None)], auto_comments=comments, context=context)
    return catalog


def forms(text):
    return tuple(text) if isinstance(text, tuple | list) else (text,)


def read(language):
    if not po_path(language).exists():
        return Catalog(language)
    with po_path(language).open("rb") as file:
        return read_po(file, abort_invalid=True)


def translation(catalog, message):
    """The forms that a catalog has for a message, one for each English form. A missing one is empty."""
    found, wanted = catalog.get(message.id, message.context), len(forms(message.id))
    if found is None or found.fuzzy or forms(found.id) != forms(message.id) or len(forms(found.string)) != wanted:
        return ("",) * wanted
    return forms(found.string)


def _pybabel(*arguments):
    subprocess.run([sys.executable, "-m", "babel.messages.frontend", "--quiet", *arguments], check=True)


def update(language, pot):
    """Merge a template into a language's catalog, and compile that."""
    files = ("--locale", language, "--input-file", pot, "--output-file", po_path(language))
    _pybabel("update", *files, "--width=120", "--no-fuzzy-matching", "--ignore-obsolete", "--ignore-pot-creation-date")
    _pybabel("compile", "--input-file", po_path(language), "--output-file", mo_path(language))


if __name__ == "__main__":
    texts = template()
    with TemporaryDirectory() as folder:
        pot = Path(folder, f"{DOMAIN}.pot")
        with pot.open("wb") as file:
            write_po(file, texts, include_lineno=False)
        for language in LANGUAGES:
            update(language, pot)
            catalog = read(language)
            lacking = sum(not all(translation(catalog, message)) for message in texts if message.id)
            print(f"{language}: {lacking} of {len(texts)} untranslated")
