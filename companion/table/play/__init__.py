"""The steps of a game: actions, draws, corrections, and the cards shown to the camera."""
