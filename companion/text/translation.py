"""The language that is being spoken, and its catalog. The translations are model-made."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from companion.rules.model.message import Phrase
from device_sentences import Sentence

DOMAIN = "companion"
FOLDER = Path(__file__).parent / "catalogs"
LANGUAGES = {"en": "English", "de": "Deutsch", "fr": "Français", "es": "Español"}

_language = ContextVar("language", default="en")


def language() -> str:
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Make the sentences of this block in one language. Other threads and tasks keep theirs."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def set_language(code: str) -> None:
    """Speak a language from now on, in this thread or task."""
    _language.set(code)


def catalog() -> gettext.NullTranslations:
    return _translations(_language.get())


@cache
def _translations(code: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, FOLDER, [code], fallback=True)


def _fields(values: dict[str, object]) -> dict[str, object]:
    return {name: value.words(catalog()) if isinstance(value, Phrase) else value for name, value in values.items()}


def tr(text: str, /, **values: object) -> str:
    """Translate a text into the current language, and fill in its {fields}."""
    translated = catalog().gettext(text) if text else ""
    return translated.format_map(_fields(values)) if values else translated


def trn(one: str, several: str, n: int, /, **values: object) -> str:
    """Translate a text that depends on a number, which fills {n}."""
    return catalog().ngettext(one, several, n).format(n=n, **_fields(values))


def trc(context: str, text: str, /) -> str:
    """Do the same for a word that English uses in several senses, which the context tells apart."""
    return catalog().pgettext(context, text)


def device_text(said: object) -> str:
    """Translate a device's sentence, status or error. Any other text stays as it is."""
    if isinstance(said, Exception) and said.args and isinstance(said.args[0], Sentence):
        said = said.args[0]
    text = said if isinstance(said, str) else str(said)
    if not isinstance(text, Sentence):
        return text
    return tr(text.template, **{name: device_text(value) for name, value in text.values.items()})
