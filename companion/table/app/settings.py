"""The settings: language, look, sound, and how much the app tells."""

from functools import partial

from companion.scene.parts import Row
from companion.scene.pieces import Button, Look
from companion.scene.scenes import Sheet
from companion.table.page import Page, Session
from companion.text import LANGUAGES, N_, Declined, tr

_SWITCHES = {
    "large_text": (N_("Large text"), N_("Wherever there is room for it.")),
    "light": (N_("Light theme"), N_("For a bright room.")),
    "animations": (N_("Animations"), N_("Pawns glide, and changes flash.")),
    "sound": (N_("Sound"), N_("The tones, the buzzer and the voice.")),
    "speech": (N_("Spoken announcements"), N_("Says what to do to the board.")),
    "odds": (N_("Odds"), N_("The chances of an epidemic, infections and outbreaks.")),
    "warnings": (N_("Warnings"), N_("Before a loss by cubes, cards or outbreaks.")),
    "whereabouts": (N_("Possible hideouts"), N_("A map of the Bio-Terrorist's possible hideouts.")),
}


def _speak(session: Session, language: str) -> None:
    if session.is_shared:
        session.host.change(language=language)
    else:
        session.own_language = language
        session.drop_worded_questions()


def languages(page: Page) -> Row:
    session = page.session
    return Row(
        tuple(
            page.button(f"language:{code}", name, partial(_speak, session, code), chosen=code == session.language)
            for code, name in LANGUAGES.items()
        )
    )


class SettingsPage(Page):
    def _toggle(self, name: str) -> None:
        host = self.session.host
        on = not getattr(host.settings, name)
        if name == "speech" and on and not host.devices.can_speak():
            raise Declined(tr("Announcements need the program espeak-ng, which is not installed."))
        host.change(**{name: on})
        if name == "speech":
            host.devices.say(tr("Spoken announcements"))

    def _switch(self, name: str) -> Button:
        (label, about), on = _SWITCHES[name], getattr(self.session.host.settings, name)
        return self.button(
            f"switch:{name}", tr(label), partial(self._toggle, name), look=Look.SWITCH, detail=tr(about), chosen=on
        )

    def content(self) -> Sheet:
        return self.sheet(tr("Settings"), languages(self), Row(tuple(map(self._switch, _SWITCHES)), columns=2))
