"""The window's root widget: it draws a client's scenes, and passes touches and typing on."""

from time import monotonic
from typing import Any

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.widget import Widget

from companion.hub.client import Client
from companion.hub.hub import Hub
from companion.scene.scenes import Game, Notice, Scene
from companion.screen import lettering, theme
from companion.screen.atlas import ATLAS
from companion.screen.box import Box
from companion.screen.canvas import scale, whole_screen, window_measures
from companion.screen.drawings import camera
from companion.screen.drawings.game import draw_game
from companion.screen.drawings.sheet import draw_sheet
from companion.screen.hit_map import HitMap
from companion.screen.photograph import photograph
from companion.screen.quads import Painter
from companion.screen.sounds import Sounds
from companion.screen.surface import Surface
from companion.screen.tap_guard import Control, Point, TapGuard

TICK_SECONDS = 1 / 12
HOLD_SECONDS = 0.6
"""A finger that rests on a city for this long asks about it, and does not tap it."""
_KEYS = {8: "\b", 9: "\t", 13: "\n", 271: "\n"}


class Root(Widget):
    def __init__(self, hub: Hub, client: Client) -> None:
        super().__init__()
        self.hub, self.client = hub, client
        self.screen, self.taps, self.sounds = Surface(), TapGuard(), Sounds()
        self._painter, self._atlas = Painter(), ATLAS.texture
        self.canvas.add(self._painter.context)
        self.surfaces: list[Surface] = []
        self._hits = HitMap([], "")
        self._on_a_city: tuple[Any, float] | None = None
        """The touch that has come down on a city, and when."""
        self._context, self._drawn_for = "", object()
        self._refresh = Clock.create_trigger(self._draw, -1)
        self._repaint = Clock.create_trigger(self._paint, -1)
        self._next_frame = Clock.create_trigger(self._repaint)
        self._pump = Clock.create_trigger(lambda _elapsed: hub.pump())
        self._ticking = Clock.schedule_interval(self._tick, TICK_SECONDS)
        hub.on_post, client.on_change, client.undrawable = self._pump, self._refresh, lettering.undrawable
        client.photograph = photograph
        camera.Feed.latest = hub.devices.preview
        Window.bind(on_resize=self._on_resize, on_textinput=self._on_text, on_key_down=self._on_key)
        self._pump()
        self._refresh()

    def close(self) -> None:
        Window.unbind(on_resize=self._on_resize, on_textinput=self._on_text, on_key_down=self._on_key)
        for event in (self._ticking, self._refresh, self._repaint, self._next_frame, self._pump):
            event.cancel()
        self.hub.close()

    def _tick(self, _elapsed: float) -> None:
        self.hub.tick()
        self.notice_holding()
        for surface in self.surfaces:
            if surface.on_tick:
                before = surface.runs
                surface.on_tick()
                if surface.runs is not before:
                    self._repaint()

    def notice_holding(self) -> None:
        if self._on_a_city and self.taps.clock() - self._on_a_city[1] >= HOLD_SECONDS:
            (touch, _), self._on_a_city = self._on_a_city, None
            touch.ud["held"] = True
            self.client.hold_city(touch.ud.pop("press")[0].key)

    def _draw(self, _elapsed: float = 0) -> None:
        self.show(self.client.scene())

    def show(self, scene: Scene) -> None:
        style = scene.style
        window_measures.cache_clear()
        theme.look.light, theme.look.large_text, theme.look.animations = style.light, style.large_text, style.animations
        if (drawn_for := (style.light, style.large_text, style.language, tuple(Window.size))) != self._drawn_for:
            self._drawn_for = drawn_for
            self.screen.forget()
        if self._atlas is not ATLAS.texture:
            # Whatever was drawn from the last atlas would keep it in memory.
            self._atlas = ATLAS.texture
            self.screen.wipe()
        self._context = scene.context
        if self.screen.show(whole_screen(), _draw_scene, scene):
            self._repaint()
        self._note_layout()

    def _paint(self, _elapsed: float) -> None:
        self._catch_up()
        self._repaint.cancel()
        now, runs = monotonic(), []
        for surface in self.surfaces:
            runs += surface.runs_at(now) if surface.motion or surface.opacity != 1 else surface.runs
        self._painter.paint(runs)
        if self.is_animating(now):
            self._next_frame()

    def is_animating(self, now: float) -> bool:
        return any(surface.is_moving(now) for surface in self.surfaces if surface.motion)

    def _note_layout(self) -> None:
        self.surfaces = self.screen.shown()
        self._hits = HitMap(self.surfaces, self._context)
        self.taps.show(self._hits)

    def _catch_up(self) -> None:
        """Two inputs can come in one frame, and the second must not find the buttons from before the first."""
        if self._refresh.is_triggered:
            self._refresh.cancel()
            self._draw()

    def _surface_of(self, control: Control, point: Point) -> Surface | None:
        buttons = (each for each in reversed(self.surfaces) if each.button and each.button.key == control.key)
        return None if control.is_city else next((each for each in buttons if each.box.holds(*point)), None)

    def on_touch_down(self, touch: Any) -> bool:
        self._catch_up()
        point = _point(touch)
        if touch.is_mouse_scrolling or not self.taps.allows(point) or not self.client.touch():
            return True
        if control := self._hits(point):
            pressed = self._surface_of(control, point)
            touch.ud["press"] = control, pressed
            if control.is_city:
                self._on_a_city = touch, self.taps.clock()
            if pressed:
                pressed.opacity = 0.6
                self._repaint()
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if self._on_a_city and self._on_a_city[0] is touch:
            self._on_a_city = None
        if touch.ud.pop("held", False):
            self.client.hold_city("")
        if "press" not in touch.ud:
            return True
        control, pressed = touch.ud.pop("press")
        if pressed:
            pressed.opacity = 1
            self._repaint()
        self._catch_up()
        point = _point(touch)
        # A finger that has slid off, or a control that has changed under it, does nothing.
        if self._hits(point) == control:
            self.taps.note_release()
            self._act(control, point)
        return True

    def _act(self, control: Control, point: Point) -> None:
        surface = self._surface_of(control, point)
        if surface and surface.on_tap:
            surface.on_tap()
            self._repaint()
            self._note_layout()
        elif control.is_city:
            self.client.tap_city(control.key)
        else:
            self.client.pick(control.key)

    def _on_text(self, _window: Any, text: str) -> None:
        self.client.type(text)

    def _on_key(self, _window: Any, key: int, *_rest: Any) -> None:
        if key in _KEYS:
            self.client.type(_KEYS[key])

    def _on_resize(self, *_size: Any) -> None:
        self._refresh()


def _point(touch: Any) -> Point:
    return touch.x / scale(), (Window.height - touch.y) / scale()


def _draw_scene(on: Surface, scene: Scene) -> None:
    # The secret screen has surfaces of its own, so that no pawn glides from where it stood there.
    if isinstance(scene.content, Game):
        on.part(("game", scene.secret), on.box, draw_game, scene.content, scene.secret)
    else:
        on.part(scene.name, on.box, draw_sheet, scene.content)
    if scene.notice:
        on.part("notice", on.box, _draw_notice, scene.notice)
    if scene.style.dimmed:
        on.part("shade", on.box, _draw_shade)


def _draw_notice(on: Surface, notice: Notice) -> None:
    """A message above the prompt. Touches usually pass through it."""
    width = min(on.box.w - 120, on.width_of(notice.text, 17) + 4)
    height = on.height_of(notice.text, width, 17)
    box = Box(on.box.center[0] - width / 2 - 30, on.box.bottom - 128 - height, width + 60, height + 18)
    fill, edge = (theme.ALERT_BAR, theme.ALERT) if notice.refused else (theme.BUTTON, theme.LINK)
    on.framed(box, fill, edge, width=1.5)
    mark, words = box.inset(10, 9).cut_left(30, 4)
    icon, color = ("alert", theme.ALERT) if notice.refused else ("information-outline", theme.TEXT)
    on.icon(icon, *mark.center, 22, color)
    on.text(notice.text, words, 17)
    if notice.stops_taps:
        on.part("stop", box.inset(-12), Surface.cover)


def _draw_shade(on: Surface) -> None:
    on.fill(on.box, theme.faded(theme.BLACK, 0.75))
