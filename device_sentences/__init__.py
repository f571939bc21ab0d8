"""Translatable sentences for vision, firmware_bridge and kiosk, which cannot import the app's translations."""

from typing import Self


class Sentence(str):
    """English text that remembers its template and values, so that the app can translate it for each reader."""

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        sentence = super().__new__(cls, template.format_map(values) if values else template)
        sentence.template, sentence.values = template, values
        return sentence

    def format(self, *_: object, **values: object) -> "Sentence":
        """Return the same template with its named fields filled in."""
        return Sentence(self.template, **values)
