"""The real app, played until it is killed. It reports each input before making it, and each frame once drawn."""

import json
import os
import random
import sys

from companion.cli import main
from tools.soak import own_devices

UNDOS = 0.1


def play(pipe, seed):
    from kivy.app import App

    from companion.demo.player import Player
    from companion.record import format_entry
    from tools.bot import Bot
    from tools.soak.games import any_options
    from tools.soak.watched import WatchedFinger, play_new_game

    app, chance, intent = App.get_running_app(), random.Random(seed), {}
    client = app.hub.main

    def report(**facts):
        print(json.dumps(facts), file=pipe, flush=True)

    class Witness(WatchedFinger):
        def touch(self, x, y):
            report(input=intent)
            super().touch(x, y)

        def film(self, *groups):
            report(input=intent)
            super().film(*groups)

        def settle(self):
            super().settle()
            assert type(client.pages[-1]).__name__ != "ErrorPage", "the app met an unexpected exception"
            report(game=client.referee.game, shown=[format_entry(entry) for entry in client.referee.entries])

    assert client.referee and not client.notice, f"the game was not resumed without a word: {client.notice}"
    finger = Witness(app.hub, root=app.root)
    while True:
        referee, table = client.referee, client.table
        if referee.state.result:
            intent = {"new game": True}
            play_new_game(finger, [any_options(chance.random()).entry()])
        elif table.draft and finger.button("undo"):
            intent = {}
            finger.tap("undo")
        # With the Bio-Terrorist, how far an undo goes depends on what he has done unseen.
        elif chance.random() < UNDOS and finger.button("undo") and not referee.state.terrorist:
            intent = {"takes": len(referee.last.entries)}
            finger.tap("undo")
            if finger.sees("confirm"):
                intent = {}
                finger.tap("cancel")
        else:
            intent = {"adds": 1}
            entry = Bot(f"{seed} {finger.taps} {finger.scans}", 0.05).choose(referee.state)
            Player(finger, scanning=chance.random() < 0.7).go_on([entry])


if __name__ == "__main__":
    import companion.screen  # noqa: F401  It configures Kivy.

    # isort: split
    from kivy.base import EventLoop

    EventLoop.mainloop = lambda: play(os.fdopen(int(sys.argv[1]), "w"), sys.argv[2])
    sys.exit(main(own_devices()))
