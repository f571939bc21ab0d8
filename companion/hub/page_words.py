"""The few texts that the web page needs beyond its scenes."""

from collections.abc import Sequence

from companion.rules.model.cities import COLORS, PURPLE
from companion.text import LANGUAGES, color_name, speaking, status_name, tr, trc
from companion.web.files import release
from companion.web.messages import Words


def preferred(languages: Sequence[str]) -> str:
    """The first of a browser's languages that the app speaks, or ""."""
    return next((code for each in languages if (code := each[:2].lower()) in LANGUAGES), "")


def words(language: str) -> Words:
    with speaking(language):
        return Words(language, _texts() | _names_of_pictures(), release())


def _texts() -> dict[str, str]:
    return {
        "title": tr("Pandemic companion"),
        "connecting": tr("Connecting…"),
        "reconnecting": tr("Reconnecting to the table…"),
        "lost": tr("Your last tap did not reach the table in time, and was not played."),
        "address": tr("Use the address in the code."),
        "cover": trc("hide the screen", "Cover"),
        "uncover": tr("Tap to uncover"),
        "map": tr("Map"),
        "whole map": tr("Whole map"),
        "photo": tr("Photo"),
        "sending": tr("Sending the photo…"),
        "too large": tr("The photo is too large: the limit is 25 MB."),
        "not sent": tr("The photo did not reach the table. Try again."),
        "no picture": tr("This screen cannot make pictures."),
    }


def _names_of_pictures() -> dict[str, str]:
    """What a screen reader says for a piece, or for a button that has only an icon."""
    return {
        **{color: color_name(color) for color in (*COLORS, PURPLE)},
        **{status: status_name(status) for status in ("active", "cured", "eradicated")},
        "station": tr("a research station"),
        "target": tr("can be chosen"),
        "code": tr("The code to scan"),
        "actions": tr("Actions"),
        "icon:backspace-outline": tr("Erase"),
        "icon:camera": tr("Camera"),
        "icon:chevron-left": tr("Back"),
        "icon:chevron-right": tr("Next"),
        "icon:close": tr("Close"),
        "icon:eye-off": tr("Hand the screen back."),
        "icon:flare": tr("Outbreak this turn"),
        "icon:help-circle-outline": tr("Help"),
        "icon:layers-triple": tr("Decks"),
        "icon:map-marker-path": tr("Possible hideouts"),
        "icon:menu": tr("Menu"),
        "icon:pause": tr("Pause"),
        "icon:percent": tr("Odds"),
        "icon:play": trc("a replay", "Play"),
    }
