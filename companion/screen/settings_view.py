"""The settings: language, look, sound, and how much the app tells."""

from functools import partial

from companion.screen.box import Box
from companion.screen.controls import choice_button
from companion.screen.surface import Surface
from companion.screen.view import View
from companion.screen.voice import can_speak
from companion.table.prompt import Choice
from companion.text import LANGUAGES, N_, Declined, tr

_SWITCHES = {
    "large_text": (N_("Large text"), N_("Wherever there is room for it.")),
    "light": (N_("Light theme"), N_("For a bright room.")),
    "animations": (N_("Animations"), N_("Pawns glide, and changes flash.")),
    "sound": (N_("Sound"), N_("Off mutes the tones, the buzzer and the voice.")),
    "speech": (N_("Spoken announcements"), N_("Says what to do to the board.")),
    "odds": (N_("Odds"), N_("The chances of an epidemic, infections and outbreaks.")),
    "warnings": (N_("Warnings"), N_("Before a loss by cubes, cards or outbreaks.")),
    "whereabouts": (N_("Where he could be"), N_("A map of the Bio-Terrorist's possible hideouts.")),
}


def add_languages(view: View, page: Surface, box: Box) -> None:
    shell = view.shell
    for cell, (code, name) in zip(box.columns(len(LANGUAGES), 8), LANGUAGES.items(), strict=True):
        choice = Choice(
            f"language:{code}", name, partial(shell.change, language=code), chosen=code == shell.settings.language
        )
        page.add_widget(choice_button(cell, choice, shell.run))


class SettingsView(View):
    def _switch(self, name: str) -> None:
        on = not getattr(self.shell.settings, name)
        if name == "speech" and on and not can_speak():
            raise Declined(tr("Announcements need the program espeak-ng, which is not installed."))
        self.shell.change(**{name: on})
        if name == "speech":
            self.shell.devices.say(tr("Spoken announcements"))

    def build(self, box: Box) -> Surface:
        page, _, body = self.page(box, tr("Settings"))
        languages, body = body.inset(12).cut_top(52, 12)
        add_languages(self, page, languages)
        for cell, (name, (label, about)) in zip(body.grid(2, 4, 8), _SWITCHES.items(), strict=True):
            on = getattr(self.shell.settings, name)
            choice = Choice(
                f"switch:{name}", tr(label), partial(self._switch, name), "switch", detail=tr(about), chosen=on
            )
            page.add_widget(choice_button(cell, choice, self.shell.run))
        return page
