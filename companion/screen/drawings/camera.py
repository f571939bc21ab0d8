"""The camera's picture, with an outline around each card that it reads."""

from collections.abc import Callable

from kivy.graphics.texture import Texture

from companion.scene.parts import Camera
from companion.screen import theme
from companion.screen.canvas import RADIUS
from companion.screen.surface import Surface
from vision.in_view import Preview


class Feed:
    """Pictures change too often to be part of a scene, so the window says where to fetch them."""

    latest: Callable[[], Preview | None] = staticmethod(lambda: None)


def draw_camera(on: Surface, _camera: Camera) -> None:
    on.fill(on.box, theme.BAR, RADIUS)
    on.icon("camera", *on.box.center, 64, theme.BUTTON)
    on.part("picture", on.box.inset(4), draw_picture)


def draw_picture(on: Surface) -> None:
    preview = Feed.latest()

    def follow() -> None:
        if Feed.latest() is not preview:
            on.redraw()

    on.on_tick = follow
    if not preview:
        return
    size, texture = (preview.width, preview.height), on.memory.get("texture")
    if not isinstance(texture, Texture) or tuple(texture.size) != size:
        texture = on.memory["texture"] = Texture.create(size=size, colorfmt="rgb")
        texture.flip_vertical()
    texture.blit_buffer(preview.rgb, colorfmt="rgb")
    zoom = min(on.box.w / preview.width, on.box.h / preview.height)
    frame = on.box.sized(preview.width * zoom, preview.height * zoom)
    on.fill(frame.inset(-1.5), theme.GO if preview.outlines else theme.LINK, 3)
    on.picture(frame, texture)
    for outline in preview.outlines:
        corners = [(frame.x + x * frame.w, frame.y + y * frame.h) for x, y in outline]
        on.line([*corners, corners[0]], theme.GO, 1.3)
