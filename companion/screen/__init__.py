"""The Kivy screens. They draw a scene and pass touches on, and hold no rules."""

import os

# Otherwise Kivy eats the command line, writes to the home folder and takes over stderr.
os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
# Its other providers of images and text take time and memory, and the app uses none.
os.environ.update(KIVY_IMAGE="sdl2", KIVY_TEXT="sdl2")
