"""Sentences for the players, each in their own language."""

from companion.rules.model.message import N_
from companion.rules.model.terms import told_apart
from companion.text.happenings import VERDICTS
from companion.text.names import (
    color_name,
    color_names,
    count,
    lab_place,
    listing,
    rate_space,
    role_text,
    status_name,
    terrorist_name,
    title,
    titles,
    unit_text,
    who,
)
from companion.text.sentences import Declined, next_step, say
from companion.text.translation import LANGUAGES, device_text, language, set_language, speaking, tr, trc, trn

__all__ = [
    "LANGUAGES",
    "N_",
    "VERDICTS",
    "Declined",
    "color_name",
    "color_names",
    "count",
    "device_text",
    "lab_place",
    "language",
    "listing",
    "next_step",
    "rate_space",
    "role_text",
    "say",
    "set_language",
    "speaking",
    "status_name",
    "terrorist_name",
    "title",
    "titles",
    "told_apart",
    "tr",
    "trc",
    "trn",
    "unit_text",
    "who",
]
