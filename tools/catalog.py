"""`python -m tools.catalog` brings each language's .po file up to date with the source, and compiles it."""

import re
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.rules.cities import CITIES, COLORS, PURPLE
from companion.rules.form import SEATS, VOCABULARY
from companion.rules.lab import GRAY
from companion.rules.my_box import EFFECTS, FIELDS
from companion.rules.power import UNITS
from companion.rules.words import english_title
from companion.table.scene import SHORT_NAMES
from vision.codes import CARDS

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "companion" / "languages"
PLURALS = {"de": "(n != 1)", "fr": "(n > 1)", "es": "(n != 1)"}
LANGUAGES = tuple(PLURALS)

_OURS = {"tr": None, "later": None, "trn": (1, 2), "trc": ((1, "c"), 2)}
_STANDARD = {"_": None, "gettext": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_KEYWORDS = {"companion": _OURS, "firmware_bridge": _STANDARD, "kiosk": _STANDARD, "vision": _STANDARD}
_HEADER = """\
# {name} for the Pandemic companion. The translations were made by a language model, and may be wrong.
# Keep every {{field}} as it is. After an edit, run: python -m tools.catalog
msgid ""
msgstr ""
"Language: {language}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"
"Plural-Forms: nplurals=2; plural={plural};\\n"

"""
_SHORT = "For small cards, and for the map if the name has over 14 letters. Repeat the name if it is short enough."


class _Undated(Catalog):
    """Babel stamps a catalog with the time and its own version, which would change the files on every run."""

    @property
    def mime_headers(self):
        kept = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")
        return [(name, value) for name, value in super().mime_headers if name in kept]


def po_path(language):
    return FOLDER / f"{language}.po"


def mo_path(language):
    return FOLDER / language / "LC_MESSAGES" / "companion.mo"


def _ids():
    """Everything that `title` can be given."""
    ids = {word for words in VOCABULARY.values() for word in words()}.difference(SEATS)
    ids.update(UNITS, FIELDS, EFFECTS, *FIELDS.values())
    return ids | {"cdc", "epidemic", "event", "bonus", "mutation", "hidden", "spotted", "captured", "out"}


def _made_at_run_time():
    words, scene = "companion/rules/words.py", "companion/table/scene.py"
    names = {*map(english_title, _ids())}
    yield from ((words, "name", name, ()) for name in sorted(names))
    yield from ((words, "color", color, ()) for color in (*COLORS, PURPLE, GRAY))
    on_labels = {card.name for card in CARDS if card.id.startswith(("player", "infection"))}
    yield from (("vision/cards.csv", "name", name, ()) for name in sorted(on_labels - names))
    for card in sorted({*VOCABULARY["card"](), *VOCABULARY["infection card"]()}):
        name = english_title(card)
        yield scene, "short", SHORT_NAMES.get(card, name), [f"{name}. {_SHORT}" if card in CITIES else name]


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


def update(language, texts):
    """Rewrite a language's files, and return how many texts it lacks."""
    old, new = read(language), _Undated(language, fuzzy=False)
    new._num_plurals, new._plural_expr = 2, PLURALS[language]
    for message in texts:
        if message.id:
            strings, before = translation(old, message), old.get(message.id, message.context)
            new.add(
                message.id,
                strings if message.pluralizable else strings[0],
                message.locations,
                auto_comments=message.auto_comments,
                user_comments=before.user_comments if before else (),
                context=message.context,
            )
    body = BytesIO()
    write_po(body, new, width=120, omit_header=True, include_lineno=False)
    header = _HEADER.format(name=Locale(language).english_name, language=language, plural=PLURALS[language])
    # Babel's guesses at each text's format are noise: the tests compare the fields.
    po_path(language).write_text(header + re.sub(r"(?m)^#, .*\n", "", body.getvalue().decode()), encoding="utf-8")
    mo_path(language).parent.mkdir(parents=True, exist_ok=True)
    with mo_path(language).open("wb") as file:
        write_mo(file, new)
    return sum(not all(forms(message.string)) for message in new if message.id)


if __name__ == "__main__":
    texts = template()
    for language in LANGUAGES:
        print(f"{language}: {update(language, texts)} of {len(texts)} untranslated")
