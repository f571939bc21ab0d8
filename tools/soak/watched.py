"""A finger whose every input is drawn, and a player who goes from game to game. Import once the window is open."""

from kivy.base import EventLoop
from kivy.core.window import Window
from kivy.graphics.opengl import glFinish

from companion.demo.finger import Finger
from companion.demo.player import Player
from companion.table.setup.new_game import NewGamePage


class WatchedFinger(Finger):
    def step(self):
        EventLoop.idle()
        glFinish()
        Window.mainloop()


def play_new_game(finger, entries):
    """The player fills in a blank form, where the menu's would remember the last game."""
    finger.client.show_game()
    finger.client.open(NewGamePage(finger.client, None))
    finger.settle()
    Player(finger).play(entries)
