"""`python -m tools.catalog` brings each language's .po file up to date with the source, and compiles it."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.rules.model.cities import CITIES, COLORS, PURPLE
from companion.rules.model.lab import GRAY
from companion.rules.model.seats import SEATS
from companion.rules.model.state import UNITS
from companion.rules.model.terms import english_title
from companion.rules.play.form import VOCABULARY
from companion.rules.play.my_box import EFFECTS, FIELDS
from companion.table.prompt import SHORT_NAMES
from companion.text import LANGUAGES as ALL_LANGUAGES
from companion.text.translation import DOMAIN, FOLDER
from vision.codes import CARDS

ROOT = Path(__file__).parent.parent
LANGUAGES = tuple(code for code in ALL_LANGUAGES if code != "en")

_APP_KEYWORDS = {"tr": None, "N_": None, "Message": None, "trn": (1, 2), "Plural": (1, 2)}
_APP_KEYWORDS |= dict.fromkeys(("trc", "NC_"), ((1, "c"), 2))
_DEVICE_KEYWORDS = {"_": None}
_KEYWORDS = {
    "companion": _APP_KEYWORDS,
    "firmware_bridge": _DEVICE_KEYWORDS,
    "kiosk": _DEVICE_KEYWORDS,
    "vision": _DEVICE_KEYWORDS,
}
_SHORT_NAME_HINT = (
    "For small cards, and for the map if the name has over 14 letters. Repeat the name if it is short enough."
)


def po_path(language):
    return FOLDER / f"{language}.po"


def mo_path(language):
    return FOLDER / language / "LC_MESSAGES" / f"{DOMAIN}.mo"


def _ids():
    """Return every id that `title` can be given."""
    named = (words for kind, words in VOCABULARY.items() if kind not in ("level", "result", "cause"))
    ids = {word for words in named for word in words()}.difference(SEATS)
    ids.update(UNITS, FIELDS, EFFECTS, *FIELDS.values())
    return ids | {"cdc", "epidemic", "event", "bonus", "mutation", "hidden", "spotted", "captured", "out"}


def _made_at_run_time():
    """Yield (file, context, text, comments) for the names that no call in the source spells out."""
    words, prompt = "companion/rules/model/terms.py", "companion/table/prompt.py"
    names = {*map(english_title, _ids())}
    yield from ((words, "name", name, ()) for name in sorted(names))
    yield from ((words, "color", color, ()) for color in (*COLORS, PURPLE, GRAY))
    on_labels = {card.name for card in CARDS}
    yield from (("vision/cards.csv", "name", name, ()) for name in sorted(on_labels - names))
    for card in sorted({*VOCABULARY["card"](), *VOCABULARY["infection card"]()}):
        name = english_title(card)
        yield prompt, "short", SHORT_NAMES.get(card, name), [f"{name}. {_SHORT_NAME_HINT}" if card in CITIES else name]


def _in_source():
    for package, keywords in _KEYWORDS.items():
        for path in sorted((ROOT / package).rglob("*.py")):
            found = extract_from_file("python", path, keywords, ["Translators:"], strip_comment_tags=True)
            for _, text, comments, context in found:
                yield path.relative_to(ROOT).as_posix(), context, text, comments


def template():
    """Return every text of the app, untranslated, in the order of the files where they first appear."""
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
    """Return the forms that a catalog has for a message, one for each English form. A missing one is empty."""
    found, wanted = catalog.get(message.id, message.context), len(forms(message.id))
    if found is None or found.fuzzy or forms(found.id) != forms(message.id) or len(forms(found.string)) != wanted:
        return ("",) * wanted
    return forms(found.string)


def update(language, texts):
    """Merge the template into a language's catalog and compile it. Return how many texts are untranslated."""
    catalog = read(language)
    catalog.update(texts, no_fuzzy_matching=True, update_creation_date=False)
    with po_path(language).open("wb") as file:
        write_po(file, catalog, width=120, ignore_obsolete=True)
    mo_path(language).parent.mkdir(parents=True, exist_ok=True)
    with mo_path(language).open("wb") as file:
        write_mo(file, catalog)
    return sum(1 for message in texts if message.id and not all(translation(catalog, message)))


if __name__ == "__main__":
    texts = template()
    for language in LANGUAGES:
        print(f"{language}: {update(language, texts)} of {len(texts)} untranslated")
