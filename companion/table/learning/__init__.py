"""Teaching the camera cards that have no labels: while playing, and on a screen of its own."""
