"""The gallery's screens, and those of the seats, as a browser draws them.

    python -m tools.web_gallery WxH[,WxH...] [DIR] [--look de,light,large_text] [--only NAME...]

prints each layout fault, and saves a picture of each screen in DIR.
"""

import argparse
import os
import time
from contextlib import closing
from pathlib import Path

from companion.demo.user import User
from companion.hub.page_words import words
from companion.referee.lock import Lock
from companion.rules import Viewer
from companion.scene.scenes import to_json
from companion.table.seats.photo_page import PhotoPage
from companion.text import tr
from companion.web.messages import Shown
from companion.web.server import Server
from tools import gallery
from tools.browsers import NAME, browser
from tools.gallery import CROWDED, HIS_TURN, LAB, MIDGAME, TEAMS
from tools.touching import taps
from vision.codes import Scan

FAULTS = Path(__file__).with_name("page_faults.js")
AWAIT_DRAWING = """async () => {
    while (!document.querySelector("#screen > *")) await new Promise((done) => setTimeout(done));
    document.querySelector(".cover")?.click();
}"""
HIDDEN = MIDGAME.replace("boxes=base", "hands=hidden")
UNNAMED = "game roles=medic,scientist,pilot,archivist with=bio-terrorist\nposition\nset pawn bt miami"
FULL_HAND = "set hand bt cairo paris lima tokyo essen ho-chi-minh-city johannesburg\nset turn bt"

# name: (the seat whose phone is shown, record, steps). A step is "who: taps", and "photo" sends one.
SEAT_SCREENS = {
    "seat-turn": ("p2", gallery.BUNDLED_TURN, ""),
    "seat-full-hand": ("p1", MIDGAME, ""),
    "seat-crowded": ("p1", CROWDED, ""),
    "seat-waiting": ("p5", CROWDED, ""),
    "seat-refused": ("p2", MIDGAME, "p2: @lima"),
    "seat-question": ("p1", MIDGAME, "p1: @london"),
    "seat-drawing": ("p1", MIDGAME, "p1: do:end confirm @lima"),
    "seat-event": ("p2", MIDGAME, "p2: events"),
    "seat-chain": ("p2", gallery.DRAWN, "table: @paris"),
    "seat-lab": ("p1", LAB, "p1: lab"),
    "seat-menu": ("p3", TEAMS, "p3: menu"),
    "seat-goal": ("p3", f"{TEAMS}\ngoal t2 goal-3", "p3: menu goal:t2"),
    "seat-setup": ("p2", gallery.BASE, ""),
    "seat-cards-only": ("p1", gallery.LAYERED, ""),
    "seat-asks": ("p2", f"{HIDDEN}\nset pawn p2 atlanta\nset turn p2", "p2: actions verb:take"),
    "seat-is-asked": ("p1", f"{HIDDEN}\nset pawn p2 atlanta\nset turn p2", "p2: actions verb:take"),
    "seat-photo": ("p1", f"{MIDGAME}\np1 end", "p1: photo"),
    "seat-won": ("p1", gallery.WHOLE_GAME, ""),
    "table-with-unseen-hands": ("table", HIDDEN, ""),
    "his-turn": ("bt", f"{UNNAMED}\n{FULL_HAND}", ""),
    "his-actions": ("bt", HIS_TURN, "bt: actions"),
    "his-question": ("bt", f"{UNNAMED}\nset pawn bt cairo\n{FULL_HAND}", "bt: @tokyo"),
    "his-log": ("bt", gallery.HUNT, "bt: log"),
    "his-consent": ("bt", HIS_TURN, f"table: {gallery.PIN} hide close undo"),
}


def table_scene(name, settings):
    hub, keys = gallery.prepared(*gallery.SCREENS[name], settings)
    with closing(hub):
        # A browser scrolls where the window turns pages.
        user = taps(User(hub), " ".join(key for key in keys.split() if key != "more"))
        while tr("Working…").encode() in to_json(user.scene()):
            time.sleep(0.005)
            user.step()
        return user.scene()


def seat_scene(name, settings):
    shown, record, steps = SEAT_SCREENS[name]
    hub, _ = gallery.prepared(record, "", settings)
    with closing(hub):
        users = {"table": User(hub)}
        for seat in hub.library.referee.state.people:
            Lock(hub.library.referee, seat).set_phone(seat)
            users[seat] = User(hub, hub.connect(Viewer(seat)))
        hub.seats_changed()
        who, _, keys = steps.partition(": ")
        if keys == "photo":
            client = users[who].client
            scan = Scan(("player-lima", "player-epidemic-1", "infection-paris"))
            client.open(PhotoPage(client, scan, client.scene().photo_for, print))
        elif keys:
            taps(users[who], keys)
        return users[shown].scene()


class Projector:
    """It stands in for the hub, and shows any scene to the page that connects."""

    def __init__(self, language):
        self.language, self.connection = language, None

    def post(self, act):
        act()

    def words(self, _languages):
        return words(self.language)

    def on_hello(self, connection, hello):
        connection.credential, self.connection = hello.credential, connection

    def on_input(self, connection, message):
        pass

    def on_closed(self, connection):
        pass


def main(sizes, folder=None, look="en", only=()):
    os.environ["PANDEMIC_KIOSK_STATE"] = os.devnull  # shows the appliance's controls; none is tapped
    settings = gallery.settings_for(look)
    names = only or [*gallery.SCREENS, *SEAT_SCREENS]
    scenes = {name: (seat_scene if name in SEAT_SCREENS else table_scene)(name, settings) for name in names}
    projector, find_faults = Projector(settings.now.language), FAULTS.read_text()
    server = Server("127.0.0.1", 0, NAME, projector)
    with browser() as chromium:
        page = chromium.new_page()
        page.on("pageerror", lambda error: print(f"error: {error}"))
        page.on("console", lambda message: print(f"console: {message.text}"))
        page.goto(f"http://{NAME}:{server.port}/")
        page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
        while not projector.connection:
            page.wait_for_timeout(10)
        for size in sizes.split(","):
            page.set_viewport_size(dict(zip(("width", "height"), map(int, size.split("x")), strict=True)))
            for name, scene in scenes.items():
                # Each screen is drawn afresh, as if it had just been opened.
                page.evaluate("document.getElementById('screen').replaceChildren()")
                projector.connection.send(Shown(scene, 0, 0))
                page.evaluate(AWAIT_DRAWING)
                if folder:
                    Path(folder, size).mkdir(parents=True, exist_ok=True)
                    page.screenshot(path=Path(folder, size, f"{name}.png"))
                for fault in page.evaluate(find_faults):
                    print(f"{name} at {size}: {fault}")
    server.stop()
    print(f"{len(scenes)} screens")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("sizes")
    parser.add_argument("folder", nargs="?")
    parser.add_argument("--look", default="en")
    parser.add_argument("--only", nargs="+", default=())
    main(**vars(parser.parse_args()))
