"""One measurement in a process of its own: `probe start|rest|memory app|bare [the app's arguments]`.

It imports next to nothing, since all that it does is counted on both sides of a ratio.
"""

import os
import sys
import time

SIZE = (1024, 600)
SETTLING = 1.5
RESTING = 3
PATIENCE = 60


def run_for(seconds):
    from kivy.base import EventLoop

    until = time.monotonic() + seconds
    while time.monotonic() < until:
        EventLoop.idle()
        EventLoop.window.mainloop()


def hub():
    from kivy.app import App

    return App.get_running_app().hub


def start(_is_app):
    """CPU seconds from the interpreter's start to the first frame."""
    return time.process_time()


def rest(_is_app):
    """The share of one core."""
    run_for(SETTLING)
    cpu, wall = time.process_time(), time.monotonic()
    run_for(RESTING)
    return (time.process_time() - cpu) / (time.monotonic() - wall)


def memory(is_app):
    """Resident megabytes. With a camera, that is once it reads cards and the web page has been served."""
    with_devices = is_app and "--no-camera" not in sys.argv
    deadline = time.monotonic() + PATIENCE
    while with_devices and not ((camera := hub().devices.camera) and camera.in_view()):
        assert time.monotonic() < deadline, "the camera has read no card"
        run_for(0.1)
    if with_devices:
        from http.client import HTTPConnection

        hub().devices.web.invite("")
        phone = HTTPConnection("127.0.0.1", int(sys.argv[sys.argv.index("--port") + 1]), timeout=PATIENCE)
        phone.request("GET", "/")
        assert phone.getresponse().status == 200
    run_for(RESTING)
    from tools.soak import resident_megabytes

    return resident_megabytes()


def main(measure, kind, *arguments):
    from companion.screen import window

    if kind == "app":
        # The app does this before anything imports Kivy's event loop, which here comes first.
        window.skip_unused_kivy()
    else:
        # The bare window is Kivy as it comes.
        del os.environ["KIVY_IMAGE"], os.environ["KIVY_TEXT"]
        window.skip_unused_kivy = lambda: None
    from kivy.base import EventLoop

    def in_place_of_the_loop():
        from kivy.graphics.opengl import glFinish

        flips = []
        EventLoop.window.bind(on_flip=flips.append)
        while not flips:
            EventLoop.idle()
        glFinish()
        assert kind == "bare" or hub().library.referee, "no game was resumed"
        print({"start": start, "rest": rest, "memory": memory}[measure](kind == "app"), flush=True)
        os._exit(0)

    EventLoop.mainloop = in_place_of_the_loop
    if kind == "app":
        from companion.cli import main as companion

        companion(["--size", "{}x{}".format(*SIZE), *arguments])
    else:
        window.open_window(SIZE, offscreen=True)
        from kivy.app import App

        App().run()


if __name__ == "__main__":
    main(*sys.argv[1:])
