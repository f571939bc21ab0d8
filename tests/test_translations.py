import re
from functools import cache
from gettext import GNUTranslations
from string import Formatter

import pytest

from tools.catalog import LANGUAGES, ROOT, forms, mo_path, read, template, translation

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture(scope="module")
def texts():
    return [message for message in template() if message.id]


def fields(text):
    return {(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None}


@cache
def spelled_out_in_f_strings():
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "companion").rglob("*.py"))
    return [
        text for source in sources for text in re.findall(r"""(?:\{(?:tr|N_)\('|partial\(tr, ")(.+?)['"][,)]""", source)
    ]


def compiled(language):
    with mo_path(language).open("rb") as file:
        return GNUTranslations(file)


def test_every_text_is_translated(language, texts):
    catalog = read(language)
    assert [message.id for message in texts if not all(translation(catalog, message))] == []


def test_a_text_inside_an_f_string_or_a_partial_is_translated_too(language):
    """The catalog's maker misses some of those."""
    catalog = compiled(language)._catalog
    assert [text for text in spelled_out_in_f_strings() if text not in catalog] == []


def test_translations_keep_their_fields(language, texts):
    catalog, wrong = read(language), []
    for message in texts:
        optional = fields("{n}") if message.pluralizable else set()
        for english, translated in zip(forms(message.id), translation(catalog, message), strict=True):
            if translated and fields(translated) - optional != fields(english) - optional:
                wrong.append((english, translated))
    assert wrong == []


def test_the_compiled_file_matches_its_source(language):
    expected = {}
    for message in read(language):
        if message.id:
            key = f"{message.context}\x04" * bool(message.context) + forms(message.id)[0]
            for number, text in enumerate(forms(message.string)):
                expected[(key, number) if message.pluralizable else key] = text
    assert {key: text for key, text in compiled(language)._catalog.items() if key} == expected


def test_a_language_knows_its_plurals(language):
    catalog = compiled(language)
    assert [catalog.plural(n) for n in (0, 1, 2)] == [language != "fr", 0, 1]
