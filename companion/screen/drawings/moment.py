"""A great event of the game, as a band that comes and goes. Touches pass through it."""

from companion.scene.pieces import Tone
from companion.scene.scenes import Moment
from companion.screen import theme
from companion.screen.box import Box
from companion.screen.drawings import motion
from companion.screen.drawings.pieces import draw_vial
from companion.screen.surface import Surface

_BANDS = {
    Tone.EPIDEMIC: (theme.rgb("474f08"), theme.rgb("1b1f02"), theme.rgb("eef65a")),
    Tone.GOOD: (theme.rgb("0f5c3a"), theme.rgb("06281a"), theme.rgb("86f5bd")),
    Tone.SECRET: (theme.rgb("4a2385"), theme.rgb("1e0d3a"), theme.rgb("dcbcff")),
}


def add_moment(on: Surface, box: Box, moment: Moment | None) -> None:
    """A moment that had already passed when the screen appeared is not shown."""
    earlier, on.memory["moment"] = on.memory.get("moment"), moment and moment.id
    if not moment or not theme.look.animations:
        return
    is_new = on.on_screen and earlier != moment.id
    if is_new:
        on.memory["shown moment"] = moment.id
    if on.memory.get("shown moment") == moment.id:
        band = on.part("moment", box.sized(560, 132), _draw_moment, moment)
        if is_new:
            motion.come_and_go(band)


def _draw_moment(on: Surface, moment: Moment) -> None:
    top, bottom, accent = _BANDS[moment.tone]
    on.glow(on.box.inset(-130, -110), theme.faded(accent, 0.55))
    on.fill(on.box, accent, 18)
    on.shade(on.box.inset(2.5), top, bottom, 16)
    picture, words = on.box.inset(16, 14).cut_left(110, 12)
    on.glow(Box.around(*picture.center, 150, 124), theme.faded(accent, 0.4))
    if moment.vial:
        draw_vial(on, moment.vial.color, *picture.center, 92, moment.vial.status)
    else:
        on.icon(moment.icon, *picture.center, 92, accent)
    title, detail = words.cut_top(62)
    on.text(moment.title, title, 46, theme.WHITE, bold=True)
    on.text(moment.detail, detail, 22, accent)
