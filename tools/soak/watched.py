"""A finger whose every input is drawn, and a player who goes from game to game. Import once the window is open."""

from kivy.base import EventLoop
from kivy.core.window import Window
from kivy.graphics.opengl import glFinish

from companion.demo.finger import Finger
from companion.demo.player import Player
from companion.screen.lineup_view import LineupView
from companion.table.setup.lineup import Lineup


class WatchedFinger(Finger):
    def settle(self):
        EventLoop.idle()
        glFinish()
        Window.mainloop()


def play_new_game(finger, entries):
    """The player fills in a blank form, where the menu's would remember the last game."""
    finger.shell.show_game()
    finger.shell.open(LineupView(finger.shell, Lineup()))
    finger.settle()
    Player(finger).play(entries)
