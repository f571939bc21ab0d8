"""The window, which must be configured before anything else of Kivy is imported."""

import logging
import os
import sys
from types import ModuleType, SimpleNamespace
from typing import cast

from companion.assets import ASSETS
from kiosk import display

SMALLEST = (800, 480)


class NoWindow(Exception):
    pass


def has_display() -> bool:
    if driver := os.environ.get("SDL_VIDEODRIVER"):
        return driver not in ("offscreen", "dummy")
    if display.has_desktop():
        return True
    # Kivy can also drive a screen directly from the console.
    return "SSH_CONNECTION" not in os.environ and bool(display.connected_screens())


def skip_unused_kivy() -> None:
    """Import the parts of Kivy that would otherwise bring its widget styles and asyncio with them."""
    import kivy

    if "asyncio" not in sys.modules:
        # The clock imports asyncio for a kind of main loop that the app does not use, and that takes 6 MB.
        sys.modules["asyncio"] = cast(ModuleType, SimpleNamespace(wait_for=None))
        try:
            import kivy.clock
        finally:
            del sys.modules["asyncio"]

    import kivy.resources

    # Kivy parses the style.kv of this folder on import, and its own takes a quarter of its start.
    usual, kivy.kivy_data_dir = kivy.kivy_data_dir, str(ASSETS)
    import kivy.lang

    kivy.kivy_data_dir = usual


def open_window(
    size: tuple[int, int], *, offscreen: bool = False, fullscreen: bool = False, unthrottled: bool = False
) -> None:
    if offscreen:
        os.environ["SDL_VIDEODRIVER"] = "offscreen"
    # Kivy reports the absence of optional parts, such as a clipboard tool, as critical errors.
    logging.getLogger("kivy").addHandler(logging.NullHandler())
    logging.getLogger("kivy").propagate = False

    from kivy.config import Config

    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    Config.set("input", "mouse", "mouse,disable_multitouch")
    Config.set("kivy", "exit_on_escape", "0")
    graphics = {"width": size[0], "height": size[1], "minimum_width": SMALLEST[0], "minimum_height": SMALLEST[1]}
    for key, value in {**graphics, "multisamples": 0, "fullscreen": "auto" if fullscreen else 0}.items():
        Config.set("graphics", key, value)
    if unthrottled:
        Config.set("graphics", "maxfps", 0)
    if fullscreen:
        Config.set("graphics", "show_cursor", 0)

    skip_unused_kivy()
    try:
        from kivy.core.window import Window
    except SystemExit:
        Window = None
    if Window is None:
        raise NoWindow(
            "No window could be opened. It needs a working display and OpenGL; "
            "on Debian or Ubuntu: sudo apt-get install libgl1 libegl1 libgl1-mesa-dri"
        )
